"""Taking a fight back to an earlier moment as one more entry, and saying what that would lose."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.mat import Creature
from combat.mat.movement.places import gather, walks_from
from combat.model import Id, Whole, count_of
from combat.refusal import Refusal
from combat.table.commands.tokens.editing import take_off
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.mats import grid_of
from combat.table.indexes.seating import seat_then, with_todays_players
from combat.table.indexes.sight import is_kept
from combat.table.play.placement import fitted
from combat.table.play.travel import travel
from combat.table.state.entities import (
    HEROES,
    Chunk,
    Entity,
    Fight,
    Scene,
    Seat,
    Table,
    Token,
    Wall,
)
from combat.table.state.entry import Change, Entry, Retraction
from combat.table.state.log import Span, strong
from combat.table.state.memories import Memory, chart_holding
from combat.table.state.state import State, on_scene, scene_of, things_on
from combat.table.state.zones import section_of
from combat.table.storage import codec
from combat.table.storage.codec import as_at


class Rewind(Command):
    """Put a fight's scene back as it was, but for its notes, portraits and new heroes."""

    label = "a rewind"
    type: Literal["rewind"] = "rewind"
    to: Annotated[Whole, Field(ge=1)] = Field(description="A `seq`, as in a replay's `turns`.")
    scene: Id | None = Field(None, description="By default, the one that you look at.")

    def perform(self, draft: Draft) -> None:
        now, scene = draft.state, self.scene or draft.seat.scene
        then = as_at(now, self.to, draft.past)
        if scene not in then.fights:
            raise Refusal("not_found", "There was no fight on that scene then.")
        draft.leave_undo_to_gm()
        _fetch_back(draft, then, scene)
        draft.drop(*_rewound(draft.state, then, scene))
        draft.put(*(_with_todays_owner(now, thing) for thing in _rewound(then, now, scene)))
        _keep_notes(draft, scene)
        _keep_heroes(draft, then, scene)
        _reseat(draft, then, scene)
        _send_back(draft, then, scene)
        since = map(codec.Earlier(now).read_back, draft.past(self.to))
        draft.retraction = Retraction(struck=_standing(since, scene))
        draft.tell(
            strong(draft.seat.name),
            " rewinds the fight to ",
            *_moment(draft, then.fights[scene]),
            ", and all since is taken back",
            kind="notice",
            to=draft.witnesses(),
        )


def _moment(draft: Draft, fight: Fight) -> list[Span]:
    title = [strong(draft.rules.order.title(fight))]
    if token := draft.state.tokens.get(fight.token or ""):
        title.append(strong(f" · {token.name}").but(audience=draft.witnesses([token])))
    return title


def _standing(entries: Iterable[Entry], scene: str) -> tuple[int, ...]:
    """Of these entries, newest first, those that played on the scene and are not struck out yet."""
    struck: dict[int, bool] = {}
    found = []
    for entry in entries:
        if retraction := entry.retraction:
            fates = dict.fromkeys(retraction.struck, True) | dict.fromkeys(
                retraction.restored, False
            )
            struck = fates | struck
        things = (thing for _, *sides in entry.changes for thing in sides)
        here = any(scene_of(thing) == scene and not isinstance(thing, Seat) for thing in things)
        if here and entry.undo_by != "nobody" and not struck.get(entry.seq):
            found.append(entry.seq)
    return tuple(reversed(found))


def _keep_notes(draft: Draft, scene: str) -> None:
    """The GM's notes are not play. One that would lie off a smaller map moves to its edge."""
    if scene not in draft.start.scenes:
        return
    draft.drop(*on_scene(draft.state.notes, scene))
    grid = grid_of(draft.state.scenes[scene])
    for note in on_scene(draft.start.notes, scene):
        resized = grid != grid_of(draft.start.scenes[scene])
        within = min(note.at[0], grid.width), min(note.at[1], grid.height)
        draft.put(note.but(at=within) if resized else note)


def _keep_heroes(draft: Draft, then: State, scene: str) -> None:
    """Those made since join the fight, where they stand or as near as there is room."""
    for token in draft.start.tokens.values():
        hero = token.owner or token.unclaimed or token.everyone or token.side == HEROES
        if hero and token.scene == scene and token.id not in then.tokens:
            with draft.on(scene):
                _join_fight(draft, token)


def _join_fight(draft: Draft, token: Token) -> None:
    mat, token = draft.mat(), token.but(riding=None, space=None)
    start = token.at if mat.grid.holds(token.at) else draft.tokens()[0].at
    cells = list(walks_from(mat, Creature("", "", start)))
    places = gather(mat, [token.creature], cells, draft.claims().keys())
    if places is None:
        raise Refusal("occupied", f"{token.name} would have nowhere to stand. Move them first.")
    kept = token.refilled().but(
        at=places[token.id], climb_from=None, away=False, details=draft.rules.carried(token)
    )
    draft.put(kept := fitted(draft, kept))
    turns.join(draft, [kept])


def _rewound(state: State, other: State, scene: str) -> Iterator[Entity]:
    """All that is on the scene, but for the charts that only one of the two moments has."""
    things = things_on(state, scene)
    for thing in things:
        if not isinstance(thing, Memory) or is_kept(other, chart_holding(thing)):
            yield thing
    tokens = {thing.id for thing in things if isinstance(thing, Token)}
    yield from (blow for blow in state.blows.values() if blow.token in tokens)


def _with_todays_owner(now: State, thing: Entity) -> Entity:
    if isinstance(thing, Scene) and (scene := now.scenes.get(thing.id)):
        return thing.but(name=scene.name, name_from_file=scene.name_from_file)
    if not isinstance(thing, Token):
        return thing
    if today := now.tokens.get(thing.id):
        return _as_today(thing, today)
    return with_todays_players(now, thing)


def _as_today(old: Token, today: Token) -> Token:
    kept = {"owner", "shared_with", "everyone", "unclaimed", "picture", "icon"}
    return old.but(**today.model_dump(include=kept))


def _fetch_back(draft: Draft, then: State, scene: str) -> None:
    """Those who have gone on to another scene leave it, and any fight there."""
    for old in then.tokens.values():
        token = draft.state.tokens.get(old.id)
        if token and old.scene == scene != token.scene:
            with draft.on(token.scene):
                take_off(draft, token)


def _send_back(draft: Draft, then: State, scene: str) -> None:
    """Those who have come since from another scene return to it."""
    for token in draft.start.tokens.values():
        old = then.tokens.get(token.id)
        if old and token.scene == scene != old.scene and old.scene in draft.state.scenes:
            auras = (area for area in then.zones.values() if area.follows and area.token == old.id)
            draft.put(*auras)
            at = old.at if grid_of(draft.state.scenes[old.scene]).holds(old.at) else None
            returning = _as_today(old, token)
            travel(draft, [returning], old.scene, at)


def _reseat(draft: Draft, then: State, scene: str) -> None:
    state = draft.state
    playing = {token.owner for token in on_scene(state.tokens, scene) if not token.everyone}
    for seat in state.seats.values():
        old = seat_then(then, seat)
        was = old.scene if old else scene if seat.id in playing else seat.scene
        if seat.is_player and scene in (was, seat.scene) and was in state.scenes:
            draft.put(seat.but(scene=was))
    table = state.table.but(settings=then.table.settings, options=then.table.options)
    if then.stage != state.stage and scene in (then.stage, state.stage):
        table = table.but(stage=then.stage if then.stage in state.scenes else scene)
    draft.seat = draft.seat.but(scene=scene)
    draft.put(table, draft.seat)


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
