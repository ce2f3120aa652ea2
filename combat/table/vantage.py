"""The table as one seat may ask about it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from combat.mat.bricks import Run
from combat.mat.grid import Cell, Grid
from combat.mat.mat import Mat
from combat.mat.sight import Gaze
from combat.refusal import Refusal
from combat.table.entities import Area, Fight, Scene, Seat, Token, Wall
from combat.table.fixtures import Fixture
from combat.table.masonry import masonry_of
from combat.table.mats import grid_of, mat_of
from combat.table.sight import chart_of, charted_mat, gaze_of, party_of, walls_on
from combat.table.state import State
from combat.table.story import EVERYONE, GM, ONLOOKERS, Audience, both, witnesses

if TYPE_CHECKING:
    from combat.table.ruleset import RuleSet


class _Outlook(NamedTuple):
    state: State
    seat: Seat
    gaze: Gaze | None  # None where there is no fog
    party: frozenset[str]


class Vantage:
    """Every lookup answers alike for what is not there and what the seat may not know."""

    def __init__(self, state: State, seat: Seat, rules: "RuleSet") -> None:
        self.state = state
        self.seat = seat
        self.rules = rules
        self._last_outlook: _Outlook | None = None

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

    def sees(self, cell: Cell) -> bool:
        """Whether a creature there would be in sight."""
        gaze = self._outlook().gaze
        return gaze is None or gaze.sees(cell)

    def knows(self, token: Token) -> bool:
        if not token.known_to(self.seat):
            return False
        outlook = self._outlook()
        if outlook.gaze is None or token.owner in outlook.party:
            return True
        return outlook.gaze.sees_creature(token.at, token.size)

    def _outlook(self) -> _Outlook:
        state, seat, last = self.state, self.seat, self._last_outlook
        # A draft's state and seat change.
        if last is None or last.state is not state or last.seat is not seat:
            gaze = gaze_of(state, seat) if self.chart else None
            last = self._last_outlook = _Outlook(state, seat, gaze, party_of(state, seat))
        return last

    def known_tokens(self) -> list[Token]:
        return [token for token in self.state.tokens.values() if self.knows(token)]

    def knowledge(self) -> Hashable:
        """Equal for two seats that know the same mat."""
        tokens = tuple(token.id for token in self.known_tokens())
        return self.seat.scene, self.seat.is_gm, self.chart, tokens

    def bare_mat(self) -> Mat:
        """The walls and ground that the seat knows."""
        if chart := self.chart:
            return charted_mat(self.state, self.scene, chart)
        return mat_of(self.state, self.seat.scene)

    def known_mat(self) -> Mat:
        return replace(self.bare_mat(), creatures=tuple(t.creature for t in self.known_tokens()))

    def open_mat(self, *also: Token) -> Mat:
        """Without the hidden tokens, but for those named, so that all may be told the outcome."""
        named = {token.id for token in also}
        present = (token for token in self.known_tokens() if not token.hidden or token.id in named)
        return replace(self.bare_mat(), creatures=tuple(token.creature for token in present))

    def audience(self, knows: Callable[["Vantage"], bool]) -> Audience:
        """The GM, and the players on this scene who know something."""
        players = [seat for seat in self.state.seats.values() if not seat.is_gm]
        # The log is also read by those who have yet to join.
        newcomer = Seat(id="", name="", role="player", scene=self.state.stage)
        here = (seat for seat in (*players, newcomer) if seat.scene == self.seat.scene)
        told = [seat.id for seat in here if knows(self.of(seat))]
        if len(told) > len(players):
            return EVERYONE
        return (*GM, ONLOOKERS, *filter(None, told)) if any(told) else GM

    def witnesses(self, tokens: Iterable[Token] = ()) -> Audience:
        """Those who know of all these tokens."""
        tokens = list(tokens)
        return both(witnesses(tokens), self.audience(lambda seat: all(map(seat.knows, tokens))))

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
        hidden = (token for token in self.known_tokens() if token.hidden)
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
        seen = tuple(filter(self.sees, fixture.cells))
        return seen if seen or not fixture.cells else None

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
