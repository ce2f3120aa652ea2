"""Taking a fight back to an earlier moment as one more entry, and saying what that would lose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
    """Put a fight's scenes back as they were, but for notes, portraits and new heroes."""

    label = "a rewind"
    type: Literal["rewind"] = "rewind"
    to: Annotated[Whole, Field(ge=1)] = Field(description="A `seq`, as in a replay's `turns`.")
    scene: Id | None = Field(None, description="By default, the one that you look at.")

    def perform(self, draft: Draft) -> None:
        now, scene = draft.state, self.scene or draft.seat.scene
        then = as_at(now, self.to, draft.past)
        if (fight := then.fight_on(scene)) is None:
            raise Refusal("not_found", "There was no fight on that scene then.")
        draft.leave_undo_to_gm()
        since = [*map(codec.Earlier(now).read_back, draft.past(self.to))]
        scenes = _floors_fought_on(then, since, fight)
        draft.drop(*(each for each in now.fights.values() if {*each.scenes} & {*scenes}))
        _fetch_back(draft, then, scenes)
        draft.drop(*_rewound(draft.state, then, scenes))
        draft.put(*(_with_todays_owner(now, thing) for thing in _rewound(then, now, scenes)))
        _rejoin(draft, then, scenes)
        for each in scenes:
            _keep_notes(draft, each)
            _keep_heroes(draft, then, each)
        _reseat(draft, then, scene, scenes)
        _send_back(draft, then, scenes)
        draft.retraction = Retraction(struck=_standing(since, scenes))
        draft.tell(
            strong(draft.seat.name),
            " rewinds the fight to ",
            *_moment(draft, fight),
            ", and all since is taken back",
            kind="notice",
            to=draft.audience(lambda _: True, scenes),
        )


def _floors_fought_on(then: State, since: Iterable[Entry], fight: Fight) -> list[str]:
    """Its own, and those that it has reached since, with any fight that they had."""
    later = (it for entry in since for _, _, it in entry.changes if isinstance(it, Fight))
    spans = {each.scenes for each in (*then.fights.values(), *later)}
    found = set(fight.scenes)
    while more := {it for span in spans if found.intersection(span) for it in span} - found:
        found |= more
    return [scene for scene in then.scenes if scene in found]


def _rejoin(draft: Draft, then: State, scenes: Sequence[str]) -> None:
    """A passage out of these scenes comes back whole, or goes whole."""
    for end in (end for end in then.passages.values() if end.scene in scenes):
        if end.other not in draft.state.passages:
            draft.put(then.passages[end.other])
    ends = draft.state.passages
    draft.drop(*(end for end in ends.values() if end.other not in ends))


def _moment(draft: Draft, fight: Fight) -> list[Span]:
    title = [strong(draft.rules.order.title(fight))]
    if token := draft.state.tokens.get(fight.token or ""):
        title.append(strong(f" · {token.name}").but(audience=draft.witnesses([token])))
    return title


def _standing(entries: Iterable[Entry], scenes: Sequence[str]) -> tuple[int, ...]:
    """Of these entries, newest first, those that played there and are not struck out yet."""
    struck: dict[int, bool] = {}
    found = []
    for entry in entries:
        if retraction := entry.retraction:
            fates = dict.fromkeys(retraction.struck, True) | dict.fromkeys(
                retraction.restored, False
            )
            struck = fates | struck
        things = (thing for _, *sides in entry.changes for thing in sides)
        here = any(scene_of(thing) in scenes and not isinstance(thing, Seat) for thing in things)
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


def _rewound(state: State, other: State, scenes: Sequence[str]) -> Iterator[Entity]:
    """All that is on the scenes, but for the charts that only one of the two moments has."""
    things = [thing for scene in scenes for thing in things_on(state, scene)]
    for thing in things:
        if not isinstance(thing, Memory) or is_kept(other, chart_holding(thing)):
            yield thing
    tokens = {thing.id for thing in things if isinstance(thing, Token)}
    yield from (blow for blow in state.blows.values() if blow.token in tokens)


def _with_todays_owner(now: State, thing: Entity) -> Entity:
    if isinstance(thing, Scene) and (scene := now.scenes.get(thing.id)):
        return thing.but(**scene.model_dump(include={"name", "name_from_file", "below"}))
    if isinstance(thing, Scene):
        taken = any(each.below == thing.below for each in now.scenes.values())
        return thing.but(below=None) if taken else thing
    if not isinstance(thing, Token):
        return thing
    if today := now.tokens.get(thing.id):
        return _as_today(thing, today)
    return with_todays_players(now, thing)


def _as_today(old: Token, today: Token) -> Token:
    kept = {"owner", "shared_with", "everyone", "unclaimed", "picture", "icon"}
    return old.but(**today.model_dump(include=kept))


def _fetch_back(draft: Draft, then: State, scenes: Sequence[str]) -> None:
    """Those who have gone on to another scene leave it, and any fight there."""
    for old in then.tokens.values():
        token = draft.state.tokens.get(old.id)
        if token and old.scene in scenes and token.scene not in scenes:
            with draft.on(token.scene):
                take_off(draft, token)


def _send_back(draft: Draft, then: State, scenes: Sequence[str]) -> None:
    """Those who have come since from another scene return to it."""
    for token in draft.start.tokens.values():
        old = then.tokens.get(token.id)
        if old and token.scene in scenes and old.scene in draft.state.scenes.keys() - scenes:
            auras = (area for area in then.zones.values() if area.follows and area.token == old.id)
            draft.put(*auras)
            at = old.at if grid_of(draft.state.scenes[old.scene]).holds(old.at) else None
            returning = _as_today(old, token)
            travel(draft, [returning], old.scene, at)


def _reseat(draft: Draft, then: State, scene: str, scenes: Sequence[str]) -> None:
    state = draft.state
    here = (token for token in state.tokens.values() if token.scene in scenes)
    playing = {token.owner: token.scene for token in here if not token.everyone}
    for seat in state.seats.values():
        old = seat_then(then, seat)
        was = old.scene if old else playing.get(seat.id, seat.scene)
        if seat.is_player and (was in scenes or seat.scene in scenes) and was in state.scenes:
            draft.put(seat.but(scene=was))
    table = state.table.but(settings=then.table.settings, options=then.table.options)
    if then.stage != state.stage and (then.stage in scenes or state.stage in scenes):
        table = table.but(stage=then.stage if then.stage in state.scenes else scene)
    draft.seat = draft.seat.but(scene=scene)
    draft.put(table, draft.seat)


_NOUNS = {
    "traps": "trap",
    "lights": "light",
    "props": "prop",
    "marks": "drawing",
    "walls": "wall",
    "areas": "area",
    "fixtures": "hazard",
    "passages": "passage end",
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
