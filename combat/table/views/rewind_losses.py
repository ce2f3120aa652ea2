"""What a rewind would take back besides moves and blows, in words for the GM."""

from collections import Counter
from collections.abc import Iterable, Iterator

from combat.model import count_of
from combat.table.state.entities import Chunk, Entity, Scene, Seat, Table, Token, Wall
from combat.table.state.entry import Change
from combat.table.state.zones import section_of

_NOUNS = {
    "traps": "trap",
    "lights": "light",
    "marks": "drawing",
    "walls": "wall",
    "areas": "area",
    "fixtures": "hazard",
}
_MOVED = "Back to the scene that they were on"
_MOST_NAMED = 8


def losses(changes: Iterable[Change]) -> list[str]:
    named: dict[str, list[str]] = {}
    counted: Counter[tuple[str, str]] = Counter()
    for _, now, then in changes:
        collection = section_of(now or then)
        if isinstance(now, Token) and (fate := _token_fate(now, then)):
            named.setdefault(fate, []).append(now.name)
        elif isinstance(now, Seat) and isinstance(then, Seat) and now.is_player:
            named.setdefault(_MOVED, []).append(now.name)
        elif collection in _NOUNS and not _only_swings(now, then):
            fate = "Removed" if then is None else "Put back as before"
            counted[fate, _NOUNS[collection]] += 1
        for what in _whole(now, then):
            named.setdefault("Put back as before", []).append(what)
    lines = {fate: _shortened(names) for fate, names in named.items()}
    for (fate, noun), number in counted.items():
        lines.setdefault(fate, []).append(count_of(number, noun))
    return [f"{fate}: {', '.join(names)}" for fate, names in lines.items()]


def _token_fate(now: Token, then: Entity | None) -> str | None:
    if not isinstance(then, Token):
        return "Removed"
    if now.scene != then.scene:
        return _MOVED
    edited = (now.name, now.max_hp, now.sheet) != (then.name, then.max_hp, then.sheet)
    return "Sheet as it was" if edited else None


def _only_swings(now: Entity | None, then: Entity | None) -> bool:
    return isinstance(now, Wall) and isinstance(then, Wall) and now.but(open=then.open) == then


def _whole(now: Entity | None, then: Entity | None) -> Iterator[str]:
    if type(now or then) is Chunk:  # and not what players remember of one
        yield "the terrain"
    elif isinstance(now, Scene) and isinstance(then, Scene):
        if now.but(departures=then.departures) != then:
            yield "the scene’s own settings"
    elif isinstance(now, Table) and isinstance(then, Table) and now.but(stage=then.stage) != then:
        yield "the rules’ settings"


def _shortened(names: list[str]) -> list[str]:
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return names
