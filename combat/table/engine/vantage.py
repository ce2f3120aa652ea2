"""The filter between a table's state and what one seat knows. Views are built from it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import Cell
from combat.mat.vision.fragments import Run
from combat.mat.vision.sight import Clarity, Gaze
from combat.refusal import Refusal
from combat.table.engine.world import Known, Rules
from combat.table.engine.zone_cells import cells_of, lying_on, of_the_rules
from combat.table.indexes.districts import standing_near
from combat.table.indexes.explored import explored_on
from combat.table.indexes.floors import passages_on
from combat.table.indexes.mats import apparent_walls_of, mat_of
from combat.table.indexes.occupancy import SharedSight, crowd_on, hidden_on, invisible_on, owned_on
from combat.table.indexes.optics import clarity_of
from combat.table.indexes.sight import (
    chart_of,
    charted_mat,
    gaze_of,
    is_explored,
    party_gaze,
    party_of,
    walls_on,
)
from combat.table.state.entities import Fight, Scene, Seat, Token, Wall
from combat.table.state.passages import Passage
from combat.table.state.state import State
from combat.table.state.zones import Zone

T = TypeVar("T")

# What anyone who sees a token can tell.
LOOKS: tuple[str, ...] = (
    "name",
    "at",
    "size",
    "side",
    "icon",
    "picture",
    "gait",
    "altitude_ft",
    "away",
    "thing",
    "riding",
)
LOOKS += ("owner", "everyone", "unclaimed")
# What is known of a friend on another floor.
FROM_AFAR = ("id", "name", "side", "icon", "picture", "thing", "owner", "shared_with", "everyone")


class Apparent(Token):
    """A token without its secrets. It must never be stored."""


class Vantage(Known):
    """Every lookup answers alike for what is not there and what the seat may not know."""

    @property
    def state(self) -> State:
        """For the code that decides what a view holds."""
        return self._state

    @property
    def scene(self) -> Scene:
        return self._state.scenes[self.seat.scene]

    @cached_property
    def chart(self) -> str | None:
        """Where this seat's knowledge of a fogged scene is kept."""
        return chart_of(self._state, self.seat)

    @cached_property
    def sight(self) -> SharedSight | None:
        """None where there is no fog, and nothing is invisible."""
        state, seat, chart = self._state, self.seat, self.chart
        invisible = not seat.is_gm and any(invisible_on(state.tokens, seat.scene))
        if not (chart or invisible):
            return None
        party = party_of(state, seat)

        def build() -> SharedSight:
            gaze = gaze_of(state, seat) if chart else None
            piercing = party_gaze(state, seat).piercing if invisible else None
            return SharedSight(state.tokens, seat.scene, self.grid, party, gaze, piercing)

        return state.derive((SharedSight, seat.scene, chart, party), build)

    @cached_property
    def gaze(self) -> Gaze | None:
        """None where there is no fog."""
        return self.sight.gaze if self.sight else None

    def of(self, seat: Seat) -> "Vantage":
        return Vantage(self._state, seat, self.rules)

    def sees(self, cell: Cell) -> bool:
        return self.gaze is None or self.gaze.sees(cell)

    def sight_of(self, viewer: Token, target: Token) -> Clarity:
        one, other = self.find(viewer.id), self.find(target.id)
        if one is None or other is None:
            return "unseen"
        # As given, so that a rule can ask about a place that one of them is not in yet.
        one = one.but(at=viewer.at, altitude_ft=viewer.altitude_ft, sight_ft=viewer.sight_ft)
        other = other.but(at=target.at, altitude_ft=target.altitude_ft)
        return clarity_of(self._state, one, other, self.chart, self.sees)

    def has_explored(self, cell: Cell) -> bool:
        centre = self.grid.centre(cell)
        return self.chart is None or is_explored(explored_on(self._state, self.chart), centre)

    def may_see(self, first: Cell, last: Cell, margin: float = 0) -> bool:
        """False only if nothing is in sight in the box of these cells, or in its margin."""
        sight = self.sight
        return sight is None or sight.may_see(first, last, margin)

    def knows(self, token: Token) -> bool:
        if not token.known_to(self.seat):
            return False
        sight = self.sight
        return sight is None or sight.takes_in(token)

    def __getitem__(self, token: str | Token) -> Token:
        token_id = token if isinstance(token, str) else token.id
        return self.find(token_id) or _blank(
            self.rules, id=token_id, scene=self.seat.scene, name="Something", at=(0, 0)
        )

    def find(self, token_id: str | None) -> Token | None:
        token = self._state.tokens.get(token_id or "")
        return self._apparent(token) if token and self.knows(token) else None

    def fighter(self, token_id: str | None) -> Token | None:
        token = self.afar.get(token_id or "")
        if token is None:
            return self.find(token_id)
        if token.obeys(self.seat):
            return token
        return _blank(self.rules, scene="", at=(0, 0), **{it: vars(token)[it] for it in FROM_AFAR})

    @cached_property
    def afar(self) -> Mapping[str, Token]:
        """Those that it knows on the fight's other floors, secrets and all: a player's friends."""
        state, seat = self._state, self.seat
        fight = state.fight_on(seat.scene)
        if not (fight and fight.spread):
            return {}
        if seat.is_gm:
            fighters = (state.tokens[slot.token] for slot in fight.slots)
            return {token.id: token for token in fighters if token.scene != seat.scene}
        party, others = party_of(state, seat), set(fight.scenes) - {seat.scene}
        owned = (token.id for scene in others for token in owned_on(state.tokens, scene))
        return {
            token.id: token
            for token in state.tokens.in_order(fight.fighters.intersection(owned))
            if token.obeys(seat) or not (token.hidden or party.isdisjoint(token.players))
        }

    def tokens(self, which: Callable[[Token], bool] | None = None) -> list[Token]:
        seen = self.in_view()
        return list(filter(which, seen if self.seat.is_gm else map(self._apparent, seen)))

    def tokens_near(self, cell: Cell, cells: int) -> list[Token]:
        near, sight = standing_near(self._state.tokens, self.seat.scene, cell, cells), self.sight
        # Who is in sight is known already, and to ask it of each again would be slow.
        seen = (it for it in near if sight is None or it.hidden or it.id in sight.ids)
        return [self._apparent(it) for it in seen if it.known_to(self.seat)]

    def in_view(self) -> list[Token]:
        """The tokens that it knows, secrets and all."""
        tokens, seat, sight = self._state.tokens, self.seat, self.sight
        if sight is None:
            return [token for token in tokens.values() if token.known_to(seat)]
        if hidden := self.hidden_tokens():
            return tokens.in_order([*sight.ids, *(token.id for token in hidden)])
        return list(sight.seen)

    def _apparent(self, token: Token) -> Token:
        return token if token.shown or token.obeys(self.seat) else self._looks[token.id]

    @cached_property
    def _looks(self) -> Mapping[str, Token]:
        return self._state.tokens.project(_looks_alone, self.seat.scene, given=(self.rules,))

    def hidden_tokens(self) -> list[Token]:
        tokens, seat = self.state.tokens, self.seat
        known = [token.id for token in hidden_on(tokens, seat.scene) if token.obeys(seat)]
        return tokens.in_order(known) if known else []

    @cached_property
    def fight(self) -> Fight | None:
        """Without the slots of tokens that the seat does not know."""
        fight = self._state.fight_on(self.seat.scene)
        if fight is None or self.seat.is_gm:
            return fight
        hidden = any(hidden_on(self._state.tokens, self.seat.scene))
        if self.sight is None and not (hidden or fight.spread):
            return fight
        known = {token.id for token in self.in_view()}.union(self.afar)
        slots = tuple(slot for slot in fight.slots if slot.token in known)
        ids = {slot.id for slot in slots}
        return fight.but(
            slots=slots,
            together=[slot for slot in fight.together if slot in ids],
            done=[slot for slot in fight.done if slot in ids],
            unaware=[token for token in fight.unaware if token in known],
        )

    def knowledge(self) -> Hashable:
        """Equal for two seats that know the same mat."""
        seat, sight = self.seat, self.sight
        hidden = not seat.is_gm and tuple(token.id for token in self.hidden_tokens())
        return seat.scene, seat.is_gm, self.chart, sight and sight.ids, hidden, tuple(self.afar)

    def shared(self, build: Callable[..., T], *arguments: Hashable) -> T:
        key = build, arguments, type(self), self.rules, self.knowledge()
        return self.state.derive(key, lambda: build(self, *arguments))

    def bare_mat(self) -> Mat:
        if chart := self.chart:
            return charted_mat(self.state, self.scene, chart)
        return mat_of(self.state, self.seat.scene)

    def mat(self) -> Mat:
        return self._peopled(self.hidden_tokens())

    def open_mat(self, *also: Token) -> Mat:
        named = {token.id for token in also}
        return self._peopled([token for token in self.hidden_tokens() if token.id in named])

    def _peopled(self, hidden: Sequence[Token]) -> Mat:
        """With the tokens in sight, and these hidden ones."""
        mat, tokens, scene = self.bare_mat(), self.state.tokens, self.seat.scene
        ids = {token.id for token in hidden}
        creatures: Sequence[Creature]
        if (sight := self.sight) is None:
            absent = (token for token in hidden_on(tokens, scene) if token.id not in ids)
            creatures = crowd_on(tokens, scene, mat.grid, less=absent)
        elif hidden:
            creatures = tuple(t.creature for t in tokens.in_order(sight.ids | ids) if not t.away)
        else:
            creatures = sight.crowd
        return replace(mat, creatures=creatures)

    def known_walls(self) -> Mapping[str, Run]:
        """As a player takes them to be."""
        if chart := self.chart:
            return walls_on(self.state, chart)
        return apparent_walls_of(self.state, self.seat.scene).whole

    def wall(self, wall_id: str) -> Wall:
        if self.seat.is_gm:
            wall = self.state.walls.get(wall_id)
            if wall and wall.scene == self.seat.scene:
                return wall
        elif run := self.known_walls().get(wall_id):
            looks = {"points": run.points, "kind": run.kind, "open": run.open, "grate": run.grate}
            top = {"height_ft": run.height_ft or None, "fence": run.fence}
            return Wall.read({"id": wall_id, "scene": self.seat.scene} | looks | top)
        raise Refusal("not_found", "There is no such wall.")

    def passages(self) -> list[Passage]:
        """The ends that it knows on this scene. Only the GM may be told where they lead."""
        ends = passages_on(self._state, self.seat.scene)
        if self.seat.is_gm:
            return ends
        return [end for end in ends if end.in_the_open and self.has_explored(end.at)]

    def knows_area(self, area: Zone) -> bool:
        """Under fog, a player is shown only those of its cells that are in sight."""
        if area.scene != self.seat.scene or (area.hidden and not self.seat.is_gm):
            return False
        if (caster := self._state.tokens.get(area.token or "")) is None:
            return True
        # A cloud's face is seen, though its bearer is not.
        if area.follows and not area.obscures:
            return self.knows(caster)
        return not caster.hidden or caster.obeys(self.seat)

    def cells_known(self, zone: Zone) -> tuple[Cell, ...] | None:
        """Those of a painted zone that are in sight, or None if the seat does not know of it."""
        if zone.scene != self.seat.scene or (zone.hidden and not self.seat.is_gm):
            return None
        if not zone.cells or self.gaze is None:
            return zone.cells
        if not self.may_see(*zone.corners):
            return None
        return tuple(filter(self.sees, zone.cells)) or None

    def zones(self, touching: Iterable[Cell] | None = None) -> list[Zone]:
        known = []
        for zone in self._state.zones.derive(of_the_rules, self.seat.scene):
            if zone.outline:
                in_sight = self.knows_area(zone) and any(map(self.sees, cells_of(self, zone) or ()))
                known += [zone] if in_sight else []
            elif (cells := self.cells_known(zone)) is not None:
                known.append(zone if cells == zone.cells else zone.but(cells=cells))
        return lying_on(self, known, touching)


def _looks_alone(token: Token, scene: str, rules: Rules) -> Token | None:
    if token.scene != scene:
        return None
    fields, looks = vars(token), rules.looks(token)
    return _blank(
        rules,
        **{
            name: fields[name]
            for name in ("id", "scene", "climb_from", "space", "shared_with", *LOOKS)
        },
        hp=min(token.hp, 1),
        conditions=tuple(each.but(source=None, save=None) for each in token.conditions),
        sheet=rules.blank_sheet | looks.sheet,
        details=looks.details,
    )


def _blank(rules: Rules, **fields: Any) -> Token:
    return Apparent(**{"hp": 1, "max_hp": 1, "move_points": 0, "sheet": rules.blank_sheet} | fields)


def as_gm(known: Known, deed: str) -> Vantage:
    """For a query that only the GM may ask."""
    if not (isinstance(known, Vantage) and known.seat.is_gm):
        raise Refusal("forbidden", f"Only the GM can {deed}.")
    return known
