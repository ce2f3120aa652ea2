"""A feature may be sent a creature where it wants a place, or a place where it wants a creature."""

from math import hypot
from typing import NamedTuple

from combat.rules.fifth.blocks.features import Feature, Lay, Steer
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.play.laying import beside
from combat.sdk import Cell, Known, Refusal, Token
from combat.sdk.mat import CELL_FT


class Pointed(NamedTuple):
    targets: list[Token]
    centre: Cell | None = None
    toward: Cell | None = None
    altitude_ft: int | None = None


def brings_its_area(feature: Feature) -> bool:
    """It can be aimed at an empty place, though it strikes a creature."""
    return any(isinstance(it, Steer) or (isinstance(it, Lay) and it.area) for it in feature.effects)


def as_it_takes_it(known: Known, user: Token, feature: Feature, sent: Pointed) -> Pointed:
    first = next(iter(sent.targets), None)
    if feature.aim == "creature" and sent.centre and not first:
        return _at_whoever_is_there(known, user, feature, sent.centre)._replace(toward=sent.toward)
    if feature.aim == "place" and first and not sent.centre:
        on_it = any(isinstance(each, Steer) for each in feature.effects)
        return sent._replace(centre=first.at if on_it else beside(known, first, user.at, user))
    if feature.area is None:
        return sent
    if first and not sent.centre:
        raised = first.altitude_ft if feature.range_ft and first.altitude_ft else None
        sent = sent._replace(centre=first.at, altitude_ft=sent.altitude_ft or raised)
    if feature.area.shape == "line" and feature.range_ft and sent.centre and not sent.toward:
        start, toward = _across(known, user, sent.centre, least(feature.area.feet) // CELL_FT)
        return sent._replace(centre=start, toward=toward)
    return sent


def _at_whoever_is_there(known: Known, user: Token, feature: Feature, cell: Cell) -> Pointed:
    grid = known.grid

    def steps(token: Token) -> int:
        return min(grid.steps(cell, each) for each in grid.footprint(token.at, token.fills))

    near = [each for each in known.tokens() if not each.away and steps(each) <= 1]
    there = sorted((each for each in near if not steps(each)), key=lambda it: (it.thing, it.down))
    if there:
        return Pointed(there[:1])
    if brings_its_area(feature):
        foes = [each for each in near if each.side != user.side and not (each.down or each.thing)]
        return Pointed(foes[:1], cell)
    if feature.automated:
        raise Refusal("invalid", f"centre: nobody is there, and {feature.name} needs a creature.")
    return Pointed([])


def _across(known: Known, user: Token, middle: Cell, length: int) -> tuple[Cell, Cell]:
    """A wall through a cell that faces its caster: the cell before its first, and that cell."""
    dx, dy = middle[0] - user.at[0], middle[1] - user.at[1]
    along = (0, 1) if abs(dx) >= abs(dy) and hypot(dx, dy) else (1, 0)
    room = middle[0] * along[0] + middle[1] * along[1]
    if room == 0:
        return middle, (middle[0] + along[0], middle[1] + along[1])
    back = min(length // 2 + 1, room)
    return (middle[0] - back * along[0], middle[1] - back * along[1]), middle
