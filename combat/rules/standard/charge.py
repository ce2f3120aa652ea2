"""A blast as it was cast, kept while it waits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from combat.mat.board.mat import Creature, Crowd, Mat
from combat.mat.geometry.grid import Cell
from combat.mat.targeting.areas import Spread
from combat.mat.targeting.shapes import Shape, Template
from combat.model import Model
from combat.rules.standard.reactions import Plight
from combat.rules.standard.settings import settings_of
from combat.table.engine import prompts
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Token
from combat.table.state.log import EVERYONE, Audience


class Charge(Model):
    name: str
    shape: Shape
    centre: Cell
    radius_ft: float
    toward: Cell | None
    ignores_cover: bool
    difficulty: int
    damage: str
    caught: tuple[str, ...]
    rolled: tuple[int, ...] = ()
    dice_to: Audience = EVERYONE
    improvised: bool = False  # its caster's sheet has no such blast

    def spread(self, vantage: Vantage, caster: Token | None, *also: Token) -> Spread:
        mat = vantage.open_mat(*also)
        if markers := _markers(vantage, also):
            standing = mat.creatures
            occupants = {marker.at: marker for marker in markers} | mat.occupants
            mat = replace(mat, creatures=Crowd(lambda: (*markers, *standing), occupants))
        return self._on(mat, caster)

    def without_divers(self, vantage: Vantage, caster: Token | None) -> Spread:
        """As it would be if all who may dive away did."""
        mat, tokens = vantage.open_mat(), vantage.state.tokens
        caught = self.caught if settings_of(vantage).blast == "way_out" else ()
        divers = {each for each in caught if each in tokens and not tokens[each].helpless}
        staying = tuple(creature for creature in mat.creatures if creature.id not in divers)
        return self._on(replace(mat, creatures=staying), caster)

    def _on(self, mat: Mat, caster: Token | None) -> Spread:
        template = Template(self.shape, self.centre, self.radius_ft, self.toward)
        return Spread(mat, template, caster.creature if caster else None, self.ignores_cover)


def _markers(vantage: Vantage, present: Sequence[Token]) -> list[Creature]:
    """Places that the seat knows are taken. Lying down, they can be passed and give no cover."""
    hidden = [token for token in vantage.hidden_tokens() if token not in present]
    cells = [cell for token in hidden for cell in vantage.grid.footprint(token.at, token.size)]
    cells += prompts.claimed_cells(vantage)
    return [Creature(f"taken {cell}", "", cell, standing=False) for cell in cells]


def plights(
    vantage: Vantage, charge: Charge, caster: Token | None, tokens: Sequence[Token]
) -> list[Plight]:
    shared = charge.spread(vantage, caster)
    spreads = (
        charge.spread(vantage, caster, token) if token.hidden else shared for token in tokens
    )
    without_divers = cache(lambda: charge.without_divers(vantage, caster))
    return [
        Plight(vantage, token, spread, without_divers, charge.difficulty)
        for token, spread in zip(tokens, spreads, strict=True)
    ]
