"""The table as one seat may ask about it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.vision.seen_walls import Run
from combat.refusal import Refusal
from combat.table.indexes.apparent_walls import masonry_of
from combat.table.indexes.mats import grid_of, mat_of
from combat.table.indexes.occupancy import Outlook, crowd_on, hidden_on
from combat.table.indexes.sight import chart_of, charted_mat, gaze_of, party_of, walls_on
from combat.table.state.entities import Area, Fight, Scene, Seat, Token, Wall
from combat.table.state.log import EVERYONE, GM, ONLOOKERS, Audience, both, witnesses
from combat.table.state.state import State
from combat.table.state.zones import Fixture

if TYPE_CHECKING:
    from combat.table.engine.ruleset import RuleSet


T = TypeVar("T")


class Vantage:
    """Every lookup answers alike for what is not there and what the seat may not know."""

    def __init__(self, state: State, seat: Seat, rules: "RuleSet") -> None:
        self.state = state
        self.seat = seat
        self.rules = rules
        self._last_outlook: tuple[State, Seat, Outlook | None] | None = None

    @property
    def scene(self) -> Scene:
        return self.state.scenes[self.seat.scene]

    @property
    def grid(self) -> Grid:
        return grid_of(self.scene)

    @property
    def fight(self) -> Fight | None:
        return self.state.fights.get(self.seat.scene)

    @property
    def chart(self) -> str | None:
        """Where this seat's knowledge of a fogged scene is kept."""
        return chart_of(self.state, self.seat)

    def of(self, seat: Seat) -> "Vantage":
        return Vantage(self.state, seat, self.rules)

    @property
    def outlook(self) -> Outlook | None:
        """None where there is no fog."""
        state, seat, last = self.state, self.seat, self._last_outlook
        # A draft's state and seat change.
        if last is None or last[0] is not state or last[1] is not seat:
            last = self._last_outlook = state, seat, _outlook(state, seat)
        return last[2]

    def sees(self, cell: Cell) -> bool:
        """Whether a creature there would be in sight."""
        outlook = self.outlook
        return outlook is None or outlook.gaze.sees(cell)

    def may_see(self, first: Cell, last: Cell, margin: float = 0) -> bool:
        """False only if nothing is in sight in the box of these cells, or in its margin."""
        outlook = self.outlook
        return outlook is None or outlook.may_see(first, last, margin)

    def knows(self, token: Token) -> bool:
        if not token.known_to(self.seat):
            return False
        outlook = self.outlook
        return outlook is None or outlook.takes_in(token)

    def known_tokens(self) -> list[Token]:
        tokens, seat, outlook = self.state.tokens, self.seat, self.outlook
        if outlook is None:
            return [token for token in tokens.values() if token.known_to(seat)]
        if hidden := self.hidden_tokens():
            return tokens.in_order([*outlook.ids, *(token.id for token in hidden)])
        return list(outlook.seen)

    def hidden_tokens(self) -> list[Token]:
        """Those that the seat knows."""
        tokens, seat = self.state.tokens, self.seat
        known = [token.id for token in hidden_on(tokens, seat.scene) if token.obeys(seat)]
        return tokens.in_order(known) if known else []

    def knowledge(self) -> Hashable:
        """Equal for two seats that know the same mat."""
        seat, outlook = self.seat, self.outlook
        hidden = not seat.is_gm and tuple(token.id for token in self.hidden_tokens())
        return seat.scene, seat.is_gm, self.chart, outlook and outlook.ids, hidden

    def shared(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """`build(self, *arguments)`, worked out once for all the seats that know the same mat."""
        key = build, arguments, type(self), self.rules, self.knowledge()
        return self.state.derive(key, lambda: build(self, *arguments))

    def bare_mat(self) -> Mat:
        """The walls and ground that the seat knows."""
        if chart := self.chart:
            return charted_mat(self.state, self.scene, chart)
        return mat_of(self.state, self.seat.scene)

    def known_mat(self) -> Mat:
        return self._peopled(self.hidden_tokens())

    def open_mat(self, *also: Token) -> Mat:
        """Without the hidden tokens, but for those named, so that all may be told the outcome."""
        named = {token.id for token in also}
        return self._peopled([token for token in self.hidden_tokens() if token.id in named])

    def _peopled(self, hidden: Sequence[Token]) -> Mat:
        """With the tokens in sight, and these hidden ones."""
        mat, tokens, scene = self.bare_mat(), self.state.tokens, self.seat.scene
        ids = {token.id for token in hidden}
        creatures: Sequence[Creature]
        if (outlook := self.outlook) is None:
            absent = (token for token in hidden_on(tokens, scene) if token.id not in ids)
            creatures = crowd_on(tokens, scene, mat.grid, less=absent)
        elif hidden:
            creatures = tuple(t.creature for t in tokens.in_order(outlook.ids | ids) if not t.away)
        else:
            creatures = outlook.crowd
        return replace(mat, creatures=creatures)

    def audience(self, knows: Callable[["Vantage"], bool]) -> Audience:
        """The GM, and the players on this scene who know something."""
        return self._audience(knows, each_player=True)

    def witnesses(self, tokens: Iterable[Token] = ()) -> Audience:
        """Those who know of all these tokens."""
        tokens = list(tokens)
        allowed = witnesses(tokens)
        each_player = allowed != EVERYONE or self.state.table.own_sight
        return both(allowed, self._audience(lambda seat: all(map(seat.knows, tokens)), each_player))

    def _audience(self, knows: Callable[["Vantage"], bool], each_player: bool) -> Audience:
        """One spectator is asked for them all, and unless `each_player`, for the players too."""
        everyone = self.state.seats.derive(_hearers, self.state.stage)
        answers: dict[str | None, bool] = {}
        told = []
        for seat in everyone:
            if seat.scene == self.seat.scene:
                asked = seat.id if each_player and seat.is_player else None
                if asked not in answers:
                    answers[asked] = knows(self.of(seat))
                if answers[asked]:
                    told.append(seat.id)
        if len(told) == len(everyone):
            return EVERYONE
        return (*GM, ONLOOKERS, *filter(None, told)) if any(told) else GM

    def token(self, token_id: str) -> Token:
        token = self.state.tokens.get(token_id)
        if token is None or not self.knows(token):
            raise Refusal("not_found", "There is no such token.")
        return token

    def own_token(self, token_id: str) -> Token:
        token = self.token(token_id)
        if not token.obeys(self.seat):
            raise Refusal("forbidden", f"{token.name} is not your token.")
        return token

    def hidden_on(self, cells: Sequence[Cell]) -> Token | None:
        """A hidden token, of those that this seat knows, on one of these cells."""
        grid = self.grid
        hidden = self.hidden_tokens()
        return next((t for t in hidden if set(grid.footprint(t.at, t.size)) & set(cells)), None)

    def known_walls(self) -> Mapping[str, Run]:
        """As a player takes them to be."""
        if chart := self.chart:
            return walls_on(self.state, chart)
        return masonry_of(self.state, self.seat.scene).whole

    def wall(self, wall_id: str) -> Wall:
        if self.seat.is_gm:
            wall = self.state.walls.get(wall_id)
            if wall and wall.scene == self.seat.scene:
                return wall
        elif run := self.known_walls().get(wall_id):
            looks = {"points": run.points, "kind": run.kind, "open": run.open, "grate": run.grate}
            return Wall.read({"id": wall_id, "scene": self.seat.scene} | looks)
        raise Refusal("not_found", "There is no such wall.")

    def knows_area(self, area: Area) -> bool:
        """Under fog, a player is shown only those of its cells that are in sight."""
        caster = self.state.tokens.get(area.token or "")
        if area.scene != self.seat.scene or caster is None:
            return area.scene == self.seat.scene
        return self.knows(caster) if area.follows else not caster.hidden or caster.obeys(self.seat)

    def cells_known(self, fixture: Fixture) -> tuple[Cell, ...] | None:
        """Those of a fixture that are in sight, or None if the seat does not know of it."""
        if fixture.scene != self.seat.scene or (fixture.hidden and not self.seat.is_gm):
            return None
        if not fixture.cells or self.outlook is None:
            return fixture.cells
        if not self.may_see(*fixture.corners):
            return None
        return tuple(filter(self.sees, fixture.cells)) or None

    def fixtures(self) -> list[Fixture]:
        """As far as the seat knows them."""
        known = ((each, self.cells_known(each)) for each in self.state.fixtures.values())
        return [
            each if cells == each.cells else each.but(cells=cells)
            for each, cells in known
            if cells is not None
        ]

    def fixture(self, fixture_id: str) -> Fixture:
        fixture = self.state.fixtures.get(fixture_id)
        if fixture is None or self.cells_known(fixture) is None:
            raise Refusal("not_found", "There is no such thing on the mat.")
        return fixture

    def check_on_mat(self, *cells: Cell | None) -> None:
        grid = self.grid
        for cell in cells:
            if cell and not grid.holds(cell):
                size = f"{grid.width} by {grid.height}"
                raise Refusal("invalid", f"{list(cell)} is off the map, which is {size}.")


def _outlook(state: State, seat: Seat) -> Outlook | None:
    if (chart := chart_of(state, seat)) is None:
        return None
    party = party_of(state, seat)

    def look() -> Outlook:
        grid = grid_of(state.scenes[seat.scene])
        return Outlook(state.tokens, seat.scene, grid, gaze_of(state, seat), party)

    return state.derive((Outlook, chart, party), look)


def _hearers(seats: Iterable[Seat], stage: str) -> list[Seat]:
    """The log is also read by those who have yet to join."""
    newcomer = Seat(id="", name="", role="player", scene=stage)
    return [*(seat for seat in seats if not seat.is_gm), newcomer]
