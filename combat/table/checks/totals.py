"""How much a table may hold. One that is already past a limit plays on, but cannot add to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import ceil, dist
from typing import Any, NamedTuple

from pydantic_core import to_json

from combat.limits import MAX_LIGHTS, MAX_MARKS, MAX_NOTES, MAX_SEATS, MAX_SEGMENTS
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.indexes.occupancy import owned_on
from combat.table.state.collection import Changes
from combat.table.state.entities import KINDS, Chunk, Light, Mark, Note, Token, Wall
from combat.table.state.pages import Page
from combat.table.state.pictures import MAX_PICTURES, MAX_PLAYERS_PICTURES
from combat.table.state.props import Prop
from combat.table.state.saved_rolls import MAX_SAVED_ROLLS
from combat.table.state.state import State
from combat.table.state.zones import TRAP, Zone, in_section

MAX_TRAPS, MAX_AREAS, MAX_FIXTURES = 5_000, 100, 1_000
MAX_PASSAGES = 1_000
MAX_SEERS = 100
MAX_PAGES, MAX_PARTY_PAGES = 1_500, 500
MAX_WRITTEN, MAX_PARTY_WRITTEN = 2_000_000, 1_000_000  # characters

# Undo can bring back what a table no longer has room for, up to this many times its limit.
_SLACK = 2


class Limit(NamedTuple):
    what: str
    most: int
    collections: list[str]
    size: Callable[[Any], float] | None = None  # of one entity, if they are not simply counted
    # What counts against a player, who would otherwise learn of secrets from a refusal. It is None
    # where a player's commands can add little or nothing.
    known: Callable[[Vantage], int] | None = None

    def amount(self, state: State) -> float:
        held = (getattr(state, name) for name in self.collections)
        return sum(each.total(self.size) if self.size else len(each) for each in held)

    def refusal(self) -> Refusal:
        return Refusal("too_large", f"A table holds at most {self.most:,} {self.what}.")


def _length(wall: Wall) -> float:
    """Rounded to a binary fraction, so that a running total is exact."""
    return round(sum(dist(a, b) for a, b in pairwise(wall.points)) * 2**30) / 2**30


def _writing(thing: Mark | Note | Zone) -> int:
    if isinstance(thing, Zone):
        return len(str(thing.details.get("text"))) if thing.kind == TRAP else 0
    return len(thing.text or "")


def _written(page: Page) -> int:
    return len(page.text)


def _party_pages(what: str, most: int, size: Callable[[Page], int]) -> Limit:
    """Counted apart from the GM's, so that a refusal tells nothing of those."""

    def own(page: Page) -> int:
        return size(page) * page.party

    return Limit(what, most, ["pages"], own, lambda vantage: int(vantage.state.pages.total(own)))


def _lights(thing: Light | Prop) -> bool:
    return isinstance(thing, Light) or bool(thing.light_ft)


def _sheet_bytes(token: Token) -> int:
    return len(to_json(token.sheet))


def _own_tokens(vantage: Vantage) -> list[Token]:
    owned = owned_on(vantage.state.tokens, vantage.seat.scene)
    return [token for token in owned if token.obeys(vantage.seat)]


def _known_areas(vantage: Vantage) -> int:
    """Under fog, only their own are sure to be in a player's view."""
    own = {token.id for token in _own_tokens(vantage)}
    known = filter(vantage.knows_area, in_section(vantage.state.zones, "areas"))
    return sum(vantage.chart is None or area.token in own for area in known)


# An import is held to these too, with the slack that undo has.
LIMITS = [
    Limit("tables", 1, ["tables"]),
    Limit("seats", MAX_SEATS, ["seats"], known=lambda vantage: len(vantage.state.seats)),
    Limit("tokens", 5_000, ["tokens"]),
    Limit("saved creatures", 500, ["library"]),
    Limit("compendium entries", 5_000, ["references"]),
    Limit("saved rolls", MAX_SAVED_ROLLS * MAX_SEATS, ["saved_rolls"]),
    Limit("scenes", 200, ["scenes"]),
    Limit("wall segments", MAX_SEGMENTS, ["walls"], lambda wall: len(wall.points) - 1),
    Limit("cells of wall", 400_000, ["walls"], _length),
    Limit("drawings", MAX_MARKS, ["marks"]),
    Limit("points of pen strokes", 200_000, ["marks"], lambda mark: len(mark.points)),
    Limit("notes", MAX_NOTES, ["notes"]),
    Limit("traps", MAX_TRAPS, ["zones"], lambda zone: zone.kind == TRAP),
    Limit("cells of trap", 100_000, ["zones"], lambda zone: len(zone.cells) * (zone.kind == TRAP)),
    Limit("characters of writing", 5_000_000, ["marks", "notes", "zones"], _writing),
    Limit("pages", MAX_PAGES + MAX_PARTY_PAGES, ["pages"]),
    Limit("characters in pages", MAX_WRITTEN + MAX_PARTY_WRITTEN, ["pages"], _written),
    Limit("pictures", MAX_PICTURES + MAX_PLAYERS_PICTURES, ["pictures"]),
    Limit("passages", MAX_PASSAGES, ["passages"], lambda _: 1 / 2),
    Limit("lights", MAX_LIGHTS, ["lights", "props"], _lights),
    Limit("props", 20_000, ["props"]),
    Limit("cells under props", 200_000, ["props"], lambda it: ceil(it.size[0]) * ceil(it.size[1])),
    # Each player is held only to the areas and objects that they know.
    Limit("zones", MAX_TRAPS + (MAX_AREAS + MAX_FIXTURES) * MAX_SEATS, ["zones"]),
]
# Players can take a table past these, each by what they know, so an import is not held to them.
PLAY_LIMITS = [
    Limit("pages of the GM’s", MAX_PAGES, ["pages"], lambda page: not page.party),
    Limit(
        "characters in the GM’s pages",
        MAX_WRITTEN,
        ["pages"],
        lambda it: _written(it) * (not it.party),
    ),
    _party_pages("pages of the party’s", MAX_PARTY_PAGES, lambda _: 1),
    _party_pages("characters in the party’s pages", MAX_PARTY_WRITTEN, _written),
    Limit(f"painted blocks of {Chunk.SIDE} × {Chunk.SIDE} cells", 40_000, ["terrain"]),
    Limit("cells of hazard", 250_000, ["zones"], lambda it: len(it.cells) * (it.kind != TRAP)),
    Limit(
        "hazards and objects",
        MAX_FIXTURES,
        ["zones"],
        lambda zone: zone.section == "fixtures",
        lambda vantage: sum(zone.section == "fixtures" for zone in vantage.zones()),
    ),
    Limit("areas", MAX_AREAS, ["zones"], lambda zone: zone.section == "areas", _known_areas),
    Limit(
        "bytes of tokens’ sheets",
        20_000_000,
        ["tokens"],
        _sheet_bytes,
        lambda vantage: sum(map(_sheet_bytes, _own_tokens(vantage))),
    ),
]


def check_totals(draft: Draft) -> None:
    gm, state, start = draft.seat.is_gm, draft.state, draft.start
    limits = PLAY_LIMITS if draft.undoes or draft.redoes else LIMITS + PLAY_LIMITS
    for limit in _passed((each for each in limits if gm or each.known), state, start):
        if gm or (limit.known and limit.known(draft.known()) > limit.most):
            raise limit.refusal()
    if gm and (seers := _most_seers(state)) > MAX_SEERS and seers > _most_seers(start):
        holder = "A scene with fog by sight"
        raise Refusal("too_large", f"{holder} holds at most {MAX_SEERS:,} players’ tokens.")


def check_counts(state: State, before: State) -> None:
    """What no entry may go beyond, whatever made it."""
    for limit in _passed(LIMITS, state, before, _SLACK):
        raise limit.refusal()


def _passed(
    limits: Iterable[Limit], state: State, before: State, slack: int = 1
) -> Iterator[Limit]:
    changed = {name for name in KINDS if getattr(state, name) is not getattr(before, name)}
    for limit in limits:
        if not changed.isdisjoint(limit.collections):
            amount = limit.amount(state)
            if amount > limit.most * slack and amount > limit.amount(before):
                yield limit


def _most_seers(state: State) -> int:
    owned = state.tokens.fold(_owned).items()
    return max((count for scene, count in owned if _has_sight(state, scene)), default=0)


def _has_sight(state: State, scene: str) -> bool:
    return scene in state.scenes and state.scenes[scene].fog == "sight"


def _owned(last: Counter[str] | None, changes: Changes[Token]) -> Counter[str]:
    """How many players' tokens each scene has."""
    before, after = (
        Counter(token.scene for sides in changes.values() if (token := sides[side]) and token.owner)
        for side in (0, 1)
    )
    return last if last is not None and before == after else (last or Counter()) + after - before
