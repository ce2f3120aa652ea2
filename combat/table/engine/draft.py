"""The table as it really is, and the copy of it that a command changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, reduce
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from pydantic_core import to_jsonable_python

from combat.dice.chance import Chance
from combat.mat.board.mat import Mat
from combat.mat.geometry.grid import Cell
from combat.mat.vision.fans import Fan
from combat.mat.vision.sight import Clarity
from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.events import Event, TokenEvent
from combat.table.engine.vantage import Apparent, Vantage
from combat.table.engine.world import Known, Leave, World
from combat.table.engine.zone_cells import lying_on, of_the_rules
from combat.table.indexes.floors import floors_of, has_eyes_on, has_floors
from combat.table.indexes.mats import mat_of
from combat.table.indexes.occupancy import crowd_on, owned_on, tokens_on
from combat.table.indexes.optics import clarity_of
from combat.table.state.entities import Entity, Fight, Scene, Seat, Token
from combat.table.state.entry import Change, Entry, Key, Retraction, UndoBy
from combat.table.state.log import (
    EVERYONE,
    GM,
    ONLOOKERS,
    Audience,
    Cue,
    LineKind,
    LogLine,
    Span,
    both,
    either,
    strong,
    witnesses,
)
from combat.table.state.state import State
from combat.table.state.zones import Zone
from combat.table.storage.codec import Past, out_of_reach

# What a log line is made of. A token gives its name, and keeps the line among those who know it.
Part = str | Span | Token

# The seats that have yet to be sent the table as it stands, each with the last entry that it was.
Behind = Callable[[], Mapping[str, int]]


class Glimpse(NamedTuple):
    """For players to look around on the way of a walk."""

    state: State  # as it began
    places: list[Token]  # the walker at each step, and at its end
    fans: list[Fan]  # held, so that none is swept twice


class Truth(World):
    """Nothing read from it reaches a seat without an audience."""

    _known: Vantage | None = None
    _watched: Mapping[str, Audience] = MappingProxyType({})  # by token, from another floor

    @property
    def state(self) -> State:
        return self._state

    @property
    def scene(self) -> Scene:
        return self._state.scenes[self.seat.scene]

    @property
    def seats(self) -> Mapping[str, Seat]:
        return self._state.seats

    @property
    def fight(self) -> Fight | None:
        return self._state.fight_on(self.seat.scene)

    @property
    def fighting_elsewhere(self) -> bool:
        return any(self.seat.scene not in fight.scenes for fight in self._state.fights.values())

    def known(self, seat: Seat | None = None) -> Vantage:
        """What a seat knows now: by default, the one that sent the command."""
        if seat:
            own = seat.id == self.seat.id and seat.role == self.seat.role
            return Vantage(self._state, seat, self.rules, self.leave if own else None)
        last = self._known
        if last is None or last.state is not self._state or last.seat is not self.seat:
            last = self._known = self.known(self.seat)
        return last

    def _known_on(self, seat: Seat, scene: str) -> Vantage:
        return self.known(seat if seat.scene == scene else seat.but(scene=scene))

    def player_of(self, token: Token) -> Vantage | None:
        """What its player knows, or would if they were looking. None if only the GM plays it."""
        acting = self.seat.id if self.seat.id in token.players else token.owner
        seat = self._state.seats.get(acting or "")
        return Vantage(self._state, seat.but(scene=token.scene), self.rules) if seat else None

    def is_aware(self, token: Token, other: Token) -> bool:
        """Whether whoever plays a token knows that the other is there."""
        player = self.player_of(token)
        return player.knows(other) if player else not other.hidden

    def __getitem__(self, token: str | Token) -> Token:
        return self._state.tokens[token if isinstance(token, str) else token.id]

    def find(self, token_id: str | None) -> Token | None:
        token = self._state.tokens.get(token_id or "")
        return token if token and token.scene == self.seat.scene else None

    def fighter(self, token_id: str | None) -> Token | None:
        token = self._state.tokens.get(token_id or "")
        return token if token and token.scene in self.floors else None

    def tokens(self, which: Callable[[Token], bool] | None = None) -> list[Token]:
        if which:
            return self.state.tokens.in_order(tokens_on(self.state.tokens, self.seat.scene, which))
        return [token for token in self.state.tokens.values() if token.scene == self.seat.scene]

    def owned_tokens(self) -> list[Token]:
        return list(owned_on(self._state.tokens, self.seat.scene))

    def zone(self, zone_id: str | None) -> Zone | None:
        zone = self._state.zones.get(zone_id or "")
        return zone if zone and zone.scene == self.seat.scene else None

    def zones(self, touching: Iterable[Cell] | None = None) -> list[Zone]:
        return lying_on(self, self._state.zones.derive(of_the_rules, self.seat.scene), touching)

    def sight_of(self, viewer: Token, target: Token) -> Clarity:
        return clarity_of(self._state, viewer, target)

    def bare_mat(self) -> Mat:
        return mat_of(self._state, self.seat.scene)

    def mat(self) -> Mat:
        mat = self.bare_mat()
        return replace(mat, creatures=crowd_on(self._state.tokens, self.seat.scene, mat.grid))

    def open_mat(self, *also: Token) -> Mat:
        named = {token.id for token in also}
        here = (
            it for it in self.state.seats.values() if has_eyes_on(self._state, it, self.scene.id)
        )
        viewers = (self._known_on(seat, self.scene.id) for seat in here)
        sights = {viewer.sight for viewer in viewers if viewer.sight}
        creatures = tuple(
            # What gives cover is named to all.
            token.creature
            if token.hidden or all(token.id in sight.ids for sight in sights)
            else replace(token.creature, name="a creature")
            for token in self.tokens()
            if not token.away and (not token.hidden or token.id in named)
        )
        return replace(self.bare_mat(), creatures=creatures)

    def audience(self, knows: Callable[[Known], bool], scenes: Iterable[str] = ()) -> Audience:
        """The GM, and the players who know something on this scene, or on any of those given."""
        return self._audience(knows, True, tuple(scenes) or (self.seat.scene,))

    def witnesses(self, tokens: Iterable[Token] = ()) -> Audience:
        """Those who know of all these tokens."""
        tokens = list(tokens)
        allowed = witnesses(tokens)
        each_player = allowed != EVERYONE or self.state.table.own_sight
        scene = self._floor_of(tokens[0]) if tokens else self.seat.scene
        heard = self._audience(lambda seat: all(map(seat.knows, tokens)), each_player, (scene,))
        return both(allowed, either(heard, self.watchers(tokens)) if self._watched else heard)

    def watchers(self, tokens: Iterable[Token]) -> Audience:
        """Those who are watching all these tokens fall from a floor above."""
        each = [self._watched.get(token.id, ()) for token in tokens]
        return reduce(both, each) if each else ()

    def _floor_of(self, token: Token) -> str:
        """Where what happens to it is seen: here, unless it is on another floor."""
        here = self.seat.scene
        return (
            token.scene
            if token.scene == here or token.scene in floors_of(self._state, here)
            else here
        )

    def _audience(
        self, knows: Callable[[Known], bool], each_player: bool, scenes: tuple[str, ...]
    ) -> Audience:
        """One spectator is asked for them all, and unless `each_player`, for the players too.

        A player hears what their token sees on a floor that they are not looking at.
        """
        everyone = self.state.seats.derive(_hearers, self.state.stage)
        answers: dict[tuple[str, str | None], bool] = {}
        told = []
        for seat in everyone:
            for scene in scenes:
                if has_eyes_on(self._state, seat, scene):
                    asked = scene, seat.id if each_player and seat.is_player else None
                    if asked not in answers:
                        answers[asked] = knows(self._known_on(seat, scene))
                    if answers[asked]:
                        told.append(seat.id)
                        break
        if len(told) == len(everyone):
            return EVERYONE
        return (*GM, ONLOOKERS, *filter(None, told)) if any(told) else GM


class Draft(Truth):
    """A refusal throws it away."""

    def __init__(
        self, truth: Truth, chance: Chance, past: Past = out_of_reach, behind: Behind = dict
    ) -> None:
        super().__init__(truth.state, truth.seat, truth.rules, truth.leave)
        self.past = past
        self._behind = behind
        self.retraction: Retraction | None = None
        self.undo_by: UndoBy = "seat"
        self.undoes: int | None = None
        self.redoes: int | None = None
        self._chance = chance
        self.start = truth.state
        self.events: list[tuple[str, Event]] = []  # by scene, those that are not yet answered
        self.steps_played = 0
        self.glimpses: list[Glimpse] = []
        self._undoable: set[Key] | None = None
        self._touched: dict[Key, None] = {}
        self._story: list[LogLine] = []
        self._cues: list[Cue] = []
        self._beat: int | None = None

    @cached_property
    def behind(self) -> Mapping[str, int]:
        return self._behind()

    def new_id(self) -> str:
        return self._chance.new_id()

    def die(self, sides: int) -> int:
        self.leave_undo_to_gm()
        return self._chance.die(sides)

    def leave_undo_to_gm(self) -> None:
        """For a command that rolled dice or revealed something."""
        if self.undo_by == "seat":
            self.undo_by = "gm"

    def keep_what_follows(self) -> None:
        """Undo will leave alone whatever is first changed from here on."""
        self._undoable = set(self._touched)

    @contextmanager
    def on(self, scene: str) -> Iterator[None]:
        """Act for a while on another scene than the one that the seat looks at."""
        seat, self.seat = self.seat, self.seat.but(scene=scene)
        try:
            yield
        finally:
            self.seat = seat

    @contextmanager
    def beat(self, number: int) -> Iterator[None]:
        """Screens hold back what is told and cued meanwhile, until they come to this beat."""
        self._beat = number
        try:
            yield
        finally:
            self._beat = None

    @contextmanager
    def only_to(self, audience: Audience) -> Iterator[None]:
        """Nobody else is told or shown what happens meanwhile."""
        lines, cues = len(self._story), len(self._cues)
        yield
        self._story[lines:] = [
            line.but(audience=both(audience, line.audience)) for line in self._story[lines:]
        ]
        self._cues[cues:] = [
            cue.but(audience=both(audience, cue.audience)) for cue in self._cues[cues:]
        ]

    @contextmanager
    def watching(self, tokens: Iterable[Token]) -> Iterator[None]:
        """Those who know these tokens now are told meanwhile what befalls them, on any floor."""
        was = self._watched
        self._watched = {**was, **{token.id: self.witnesses([token]) for token in tokens}}
        try:
            yield
        finally:
            self._watched = was

    @contextmanager
    def in_one_line(self) -> Iterator[None]:
        """What is told meanwhile to the same audience is joined, so that it cannot fill the log."""
        first = len(self._story)
        yield
        joined: dict[object, LogLine] = {}
        for line in self._story[first:]:
            alike = line.id if line.blow or line.kind == "round" else (line.kind, line.audience)
            if so_far := joined.get(alike):
                spans = (*so_far.spans, Span(text="\n"), *line.spans)
                line = so_far.model_copy(
                    update={"spans": spans, "about": so_far.about + line.about}
                )
            joined[alike] = line
        self._story[first:] = joined.values()

    @contextmanager
    def by_the_rules(self) -> Iterator[None]:
        """No rule is bent meanwhile, though the command was sent `anyway`."""
        leave = self.leave or Leave()
        was, leave.open = leave.open, False
        try:
            yield
        finally:
            leave.open = was

    def snapshot(self) -> Truth:
        """Things as they stand, which later changes leave alone."""
        return Truth(self._state, self.seat, self.rules)

    def announce(self, event: Event) -> None:
        """The rules answer it once the step or command under way is done."""
        scene = self._floor_of(event.token) if isinstance(event, TokenEvent) else self.seat.scene
        self.events.append((scene, event))

    def put(self, *entities: Entity) -> None:
        if any(isinstance(each, Apparent) for each in entities):
            raise TypeError("That token came from what a seat knows. Take it from the draft.")
        self.apply([Change((each.collection, each.id), None, each) for each in entities])

    def change_sheet(self, token: str | Token, **fields: object) -> None:
        sheet = self[token].sheet | to_jsonable_python(fields, by_alias=True)
        self.put(self[token].but(sheet=self.rules.sheet.read(sheet).as_json()))

    def drop(self, *entities: Entity) -> None:
        self.apply([Change((each.collection, each.id), each, None) for each in entities])

    def apply(self, changes: list[Change]) -> None:
        self._touched.update(dict.fromkeys(change.key for change in changes))
        self._state = self._state.apply(changes)

    def tell(
        self,
        *parts: Part,
        kind: LineKind = "action",
        to: Audience | None = None,
        blow: str | None = None,
        rulings: Mapping[str, str] | None = None,
        harmless: bool = False,
        about: Iterable[Token] = (),
    ) -> None:
        """Whoever it is meant for, a line reaches only those who know the tokens that it names.

        `about` has those that are named by a span with an audience of its own.
        """
        tokens = [part for part in parts if isinstance(part, Token)]
        audience = EVERYONE if to is None else to
        if not tokens and to is None and kind == "round":
            audience = self._audience(lambda _: True, False, self.floors)
        elif tokens or (to is None and kind == "action"):
            audience = both(audience, self.witnesses(tokens))
        spans = tuple(map(_span, parts))
        line = LogLine(
            id=self.new_id(),
            kind=kind,
            spans=spans,
            audience=audience,
            blow=blow,
            rulings=tuple((rulings or {}).items()),
            harmless=harmless,
            beat=self._beat,
            seq=self.start.seq + 1,
            about=tuple(dict.fromkeys(token.id for token in (*tokens, *about))),
        )
        self._story.append(line)

    def cue(self, play: Json, to: Audience) -> None:
        timed = play | {"beat": self._beat} if self._beat else play
        self._cues.append(Cue(play=timed, audience=self._watching(to)))

    def _watching(self, audience: Audience) -> Audience:
        """Less the players who look at another floor, on which it would be drawn."""
        state, scene = self._state, self.seat.scene
        seats = state.seats.values() if has_floors(state) else ()
        away = {s.id for s in seats if s.scene != scene and not s.is_gm}
        if away and audience == EVERYONE:
            audience = (*GM, ONLOOKERS, *state.seats)
        return tuple(each for each in audience if each not in away)

    def changes(self) -> tuple[Change, ...]:
        touched = (Change(key, self.start.find(key), self.state.find(key)) for key in self._touched)
        return tuple(change for change in touched if change.before != change.after)

    def entry(self, label: str, result: Json) -> Entry:
        changes = self.changes()
        undoable = self._touched if self._undoable is None else self._undoable
        return Entry(
            seq=self.start.seq + 1,
            seat=self.seat.id,
            label=label,
            changes=changes,
            story=tuple(self._story),
            cues=tuple(self._cues),
            result=result,
            undo_by=self.undo_by,
            undoes=self.undoes,
            redoes=self.redoes,
            lasting=sum(change.key not in undoable for change in changes),
            retraction=self.retraction,
            rules_version=self.rules.version,
        )


def _span(part: Part) -> Span:
    if isinstance(part, Token):
        return strong(part.name)
    return part if isinstance(part, Span) else Span(text=part)


def rehearsal(known: Known) -> Draft:
    """A copy of the truth to try things on, with dice that do not count. It is the GM's alone."""
    if not (isinstance(known, Vantage) and known.seat.is_gm):
        raise Refusal("forbidden", "Only the GM can see how that would play out.")
    return Draft(Truth(known.state, known.seat, known.rules), Chance(Random(0)))


def _hearers(seats: Iterable[Seat], stage: str) -> list[Seat]:
    """The log is also read by those who have yet to join."""
    newcomer = Seat(id="", name="", role="player", scene=stage)
    return [*(seat for seat in seats if not seat.is_gm), newcomer]
