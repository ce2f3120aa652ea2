"""A blast as it was cast, kept while it waits."""

from collections.abc import Sequence
from dataclasses import replace

from combat.mat.areas import Spread
from combat.mat.grid import Cell
from combat.mat.mat import Creature, Crowd
from combat.mat.shapes import Shape, Template
from combat.model import Model
from combat.rules.standard.reactions import Plight
from combat.table import prompts
from combat.table.entities import Token
from combat.table.vantage import Vantage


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

    def spread(self, vantage: Vantage, caster: Token | None, *also: Token) -> Spread:
        template = Template(self.shape, self.centre, self.radius_ft, self.toward)
        creature = caster.creature if caster else None
        mat = vantage.open_mat(*also)
        if markers := _markers(vantage, also):
            standing = mat.creatures
            occupants = {marker.at: marker for marker in markers} | mat.occupants
            mat = replace(mat, creatures=Crowd(lambda: (*markers, *standing), occupants))
        return Spread(mat, template, creature, self.ignores_cover)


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
    return [Plight(vantage, t, s, charge.difficulty) for t, s in zip(tokens, spreads, strict=True)]
