"""What an entry takes back or puts out of sight, and which seats were never sent it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from pydantic import Field

from combat.model import Model
from combat.table.state.log import EVERYONE, GM, Audience, Line, both


class Unsent(Model):
    """Of a seat with no screen open."""

    since: int  # the latest entry that it was sent
    tokens: tuple[str, ...] = ()  # of the retraction's, those that it did not know then
    skip_from: int | None = None  # its replay leaves out the table from this entry on


class Retraction(Model):
    struck: tuple[int, ...] = ()  # entries that are taken back
    restored: tuple[int, ...] = ()  # entries that stand again
    skipped: tuple[int, ...] = ()  # entries that stay, and that undo passes over from now on
    tokens: tuple[str, ...] = ()  # that players can no longer see
    # By collection and id, what this entry hid or covered. Its changes have how each now looks.
    hidden: tuple[tuple[str, str], ...] = ()
    seats: tuple[str, ...] = ()  # all but the GM's. Whoever joins later was sent none of it
    unsent: dict[str, Unsent] = Field(default_factory=dict)

    def amend(self, line: Line) -> Line:
        """A line of this entry or an earlier one, as it reads from now on."""
        if line.seq in self._restored:
            line = line.but(struck=False, had_by=EVERYONE)
        if line.seq in self._struck and line.kind != "chat":
            line = line.but(struck=True, had_by=self._readers(line, None))
        if named := set(line.about).intersection(self.tokens):
            line = line.but(kept_by=both(line.kept_by, self._readers(line, named)))
        return line

    def _readers(self, line: Line, named: set[str] | None) -> Audience:
        """Those who were sent the line, or who already knew the tokens that it names."""

        def has(unsent: Unsent | None) -> bool:
            if unsent is None or unsent.since >= line.seq:
                return True
            return named is not None and named.isdisjoint(unsent.tokens)

        return (*GM, *(seat for seat in self.seats if has(self.unsent.get(seat))))

    @cached_property
    def _struck(self) -> frozenset[int]:
        return frozenset(self.struck)

    @cached_property
    def _restored(self) -> frozenset[int]:
        return frozenset(self.restored)


class Amendments:
    """Many retractions by their `seq`, for lines that are read from disk."""

    def __init__(self, retractions: Iterable[tuple[int, Retraction]]) -> None:
        self._bearing_on: dict[int | str, dict[int, Retraction]] = defaultdict(dict)
        for seq, each in retractions:
            subjects: tuple[int | str, ...] = (*each.struck, *each.restored, *each.tokens)
            for subject in subjects:
                self._bearing_on[subject][seq] = each

    def amend(self, line: Line) -> Line:
        bearing: dict[int, Retraction] = {}
        subjects: tuple[int | str, ...] = (line.seq, *line.about)
        for subject in subjects:
            bearing |= self._bearing_on.get(subject, {})
        for seq in sorted(bearing):
            if seq >= line.seq:
                line = bearing[seq].amend(line)
        return line
