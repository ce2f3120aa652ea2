"""The table as one seat may ask about it."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from combat.mat.grid import Cell, Grid
from combat.mat.mat import Mat
from combat.refusal import Refusal
from combat.table.entities import Area, Fight, Scene, Seat, Token, Wall
from combat.table.mats import grid_of, mat_of
from combat.table.state import State

if TYPE_CHECKING:
    from combat.table.ruleset import RuleSet


class Vantage:
    """Every lookup answers alike for what is not there and what the seat may not know."""

    def __init__(self, state: State, seat: Seat, rules: "RuleSet") -> None:
        self.state = state
        self.seat = seat
        self.rules = rules

    @property
    def scene(self) -> Scene:
        return self.state.scenes[self.seat.scene]

    @property
    def grid(self) -> Grid:
        return grid_of(self.scene)

    @property
    def fight(self) -> Fight | None:
        return self.state.fights.get(self.seat.scene)

    def known_tokens(self) -> list[Token]:
        return [token for token in self.state.tokens.values() if token.known_to(self.seat)]

    def knowledge(self) -> Hashable:
        """Equal for two seats that know the same mat."""
        return self.seat.scene, self.seat.is_gm, tuple(token.id for token in self.known_tokens())

    def known_mat(self) -> Mat:
        return mat_of(self.state, self.seat.scene, self.known_tokens())

    def open_mat(self, *also: Token) -> Mat:
        """Without the hidden tokens, but for those named, so that all may be told the outcome."""
        here = (token for token in self.state.tokens.values() if token.scene == self.seat.scene)
        named = {token.id for token in also}
        return mat_of(
            self.state, self.seat.scene, (t for t in here if not t.hidden or t.id in named)
        )

    def token(self, token_id: str) -> Token:
        token = self.state.tokens.get(token_id)
        if token is None or not token.known_to(self.seat):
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

    def wall(self, wall_id: str) -> Wall:
        wall = self.state.walls.get(wall_id)
        if wall is None or wall.scene != self.seat.scene:
            raise Refusal("not_found", "There is no such wall.")
        return wall

    def knows_area(self, area: Area) -> bool:
        caster = self.state.tokens.get(area.token or "")
        return area.scene == self.seat.scene and (caster is None or caster.known_to(self.seat))

    def check_on_mat(self, *cells: Cell | None) -> None:
        grid = self.grid
        for cell in cells:
            if cell and not grid.holds(cell):
                size = f"{grid.width} by {grid.height}"
                raise Refusal("invalid", f"{list(cell)} is off the map, which is {size}.")
