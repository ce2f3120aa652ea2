"""Which lines of a stat block are its name, its statistics and its entries."""

import re
from dataclasses import dataclass, field

from combat.rules.fifth.reading.entries import Entry, Section
from combat.rules.fifth.reading.headings import Before, head_of, lists_spells, section_of, unrun
from combat.rules.fifth.reading.labels import (
    NUMERIC,
    SCORES,
    Statistic,
    after_name,
    begins_scores,
    is_kind,
    label_at,
    label_first,
    statistics_in,
)
from combat.rules.fifth.reading.markup import Line
from combat.rules.fifth.reading.shorthand import is_shorthand
from combat.rules.fifth.reading.wording import sentences
from combat.sdk import Refusal

_UNFINISHED = (",", ";", " and", " or", " from", "assive", "erception")
_BONUSES = re.compile(
    r"(?:[A-Za-z ]{0,20}[-+−–]\d{1,2}\b[,;]?)++(?<=[,;\d])(?:(?<=,)[A-Za-z ]{0,20})?"
)
_LONGEST_WRAP = 80  # characters, of a line that may be the rest of a statistic


@dataclass
class Layout:
    names: list[Line] = field(default_factory=list)  # all that stands above the statistics
    statistics: list[Statistic] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    legendary: str = ""  # what is said before the legendary actions
    unread: list[str] = field(default_factory=list)


def layout_of(lines: list[Line]) -> Layout:
    reader = _Reader()
    for line in lines:
        for piece in unrun(line):
            reader.take(piece)
    reader.close_entry()
    return reader.layout


class _Reader:
    def __init__(self) -> None:
        self.layout = Layout()
        self.given: set[str] = set()  # kinds of statistic
        self.section: Section | None = None  # until an entry or a section begins
        self.heading: str | None = None
        self.body: list[str] = []
        self.before = Before()
        self.open = False  # the last line was a statistic, which may run on

    def take(self, line: Line) -> None:
        text = line.text
        if not text:
            self.before = self.before._replace(gap=True)
            return
        section = section_of(line, self.before) if self.given - {"name"} else None
        if section and not (text.lower().startswith("abilities") and "scores" not in self.given):
            self.close_entry()
            self.section, self.open, self.before = section, False, Before()
            self.layout.legendary += f"{text} " * (section == "legendary")
            return
        if self.heading and self.body and self.before.gap and re.fullmatch(r"\d{1,3}", text):
            self.layout.unread.append(text)  # the number of a page
            return
        if not self._statistic(line if self.section else line._replace(text=label_first(text))):
            self._prose(line)
        listing = self.heading is not None and (self.before.listing or lists_spells(text))
        self.before = Before(text, False, listing)

    def _add(self, statistics: list[Statistic]) -> None:
        self.close_entry()
        self.layout.statistics += statistics
        self.given |= {each.kind for each in statistics}
        self.open = True

    def _run_on(self, text: str) -> None:
        kind, label, value = self.layout.statistics.pop()
        joined = f"{value} {text}".strip()
        self.layout.statistics.append(Statistic(kind, label, joined))

    def _statistic(self, line: Line) -> bool:
        text, label = line.text, label_at(line.text)
        last = self.layout.statistics[-1] if self.open else None
        if self.section is not None and not self.open:
            return self._out_of_place(line, label)
        if (
            last
            and label
            and label.lastgroup == last.kind
            and text[0].islower()
            and ":" not in text
        ):
            self._run_on(text)  # "Common plus two other" and then "languages"
        elif label and label.lastgroup == "other":
            self.layout.unread.append(text)
        elif label:
            self._add(statistics_in(text))
        elif last and self._continues(last, line):
            self._run_on(text)
        elif begins_scores(text) or (self.given - {"name"} and SCORES.fullmatch(text)):
            self._add([Statistic("scores", "", text)])
        elif is_kind(text) and self.layout.names and "kind" not in self.given:
            self._add([Statistic("kind", "", text)])
        elif not self.given - {"name"}:
            name, statistics = after_name(text)
            self.layout.names.append(line._replace(text=name))
            self._add(statistics)
            self.open = bool(statistics)
        else:
            return False
        return True

    def _continues(self, last: Statistic, line: Line) -> bool:
        text, head = line.text, head_of(line, Before())
        if last.kind in ("saves", "skills") and _BONUSES.fullmatch(text):
            return True
        if (head and head[1] and not head[0].endswith(" ft")) or last.kind in ("scores", "name"):
            return False
        if not last.value:
            return not re.fullmatch(r"STR|Str", text)
        if self.before.gap or len(text) > _LONGEST_WRAP or line.titled:
            return False
        if is_kind(text) and "kind" not in self.given:
            return False
        if SCORES.fullmatch(text):
            return last.value.endswith(_UNFINISHED) and not begins_scores(text)
        if last.value.endswith(_UNFINISHED) or text[0] == "+":
            return True
        prose = text.endswith(".") and not text.endswith("ft.")
        return not prose and last.kind not in ("challenge", "proficiency", "hp", "xp")

    def _out_of_place(self, line: Line, label: re.Match[str] | None) -> bool:
        """Notes may give a statistic among the entries. A second creature is refused."""
        text, kind, earlier = line.text, label and label.lastgroup, label_at(self.before.text)
        if kind == "hp" and earlier and earlier.lastgroup == "ac" and "hp" in self.given:
            raise Refusal("invalid", "text: this is more than one stat block. Paste one at a time.")
        meant = self.before.closed or line.bold or text[:2].isupper() or (label and ":" in label[0])
        # A line of notes ends in no full stop.
        meant = meant or (label and len(self.body) == 1 and is_shorthand(sentences(self.body[0])))
        if meant and label and kind == "other" and ":" in label[0]:
            self.layout.unread.append(text)
            return True
        if not meant or text.endswith(".") != text.endswith("ft."):
            return False
        if "scores" not in self.given and begins_scores(text):
            self._add([Statistic("scores", "", text)])
        elif kind not in (None, "other", "name", *self.given) and (
            kind in NUMERIC or self.section == "trait"
        ):
            self._add(statistics_in(text))
        return self.open

    def _prose(self, line: Line) -> None:
        before, self.open = self.before._replace(gap=self.before.gap or self.open), False
        head = head_of(line, before)
        # A heading on a line of its own is not followed by another.
        if head and (head[1] or self.body or self.heading is None or line.titled):
            self.close_entry()
            self.heading, self.body = head[0], [*filter(None, head[1:])]
            self.section = self.section or "trait"
        elif self.heading is not None:
            self.body.append(f"\n{line.text}" if before.apart else line.text)
        elif self.section == "legendary":
            self.layout.legendary += f"{line.text} "
        else:
            self.layout.unread.append(line.text)

    def close_entry(self) -> None:
        if self.heading is not None:
            text = " ".join(self.body).replace(" \n", "\n").strip()
            self.layout.entries.append(Entry(self.section or "trait", self.heading, text))
        self.heading, self.body, self.before = None, [], self.before._replace(listing=False)
