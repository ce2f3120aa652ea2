"""Short, Medium and Long, on the mat or as the actor names them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import MatOptions
from combat.mat.board.ruler import feet_between
from combat.mat.board.terrain import Terrain
from combat.mat.board.walls import Walls
from combat.mat.geometry.grid import CELL_FT, Cell, Grid
from combat.mat.geometry.polygons import region_of_cells, rings_of
from combat.mat.targeting.cover import EXPOSED, Cover, Shelter, cover_from
from combat.refusal import Refusal
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import BANDS, Band
from combat.rules.ffd6.character.settings import Settings
from combat.table.engine import bar
from combat.table.engine.prompts import Input

# Of a wide hazard, lines are drawn only to so many of the nearest cells.
_CELLS_TRIED = 24


def cells_in(settings: Settings, band: Band) -> int:
    """How far a move or a knockback of that band goes."""
    return {"short": settings.short, "medium": settings.medium, "long": 2 * settings.medium}[band]


def band_to(fighter: Fighter, cells: Sequence[Cell], named: Band | None = None) -> Band:
    settings = fighter.settings
    if not settings.measured or not cells:
        return named or "short"
    away = feet_between(fighter.vantage.bare_mat(), fighter.cells, cells) / CELL_FT
    return "short" if away <= settings.short else "medium" if away <= settings.medium else "long"


def reaches(reach: Band, band: Band) -> bool:
    return BANDS.index(band) <= BANDS.index(reach)


def check_range(
    fighter: Fighter, what: str, reach: Band, whom: str, cells: Sequence[Cell], named: Band | None
) -> None:
    if not fighter.settings.measured and named is None and list(cells) != fighter.cells:
        raise Refusal(
            "invalid", "Ranges are not measured here, so name the band: short, medium or long."
        )
    band = band_to(fighter, cells, named)
    if not reaches(reach, band) and not fighter.token.waived:
        there = f"{whom} is at {band.title()} range"
        raise Refusal("too_far", f"{there}, and {what} reaches only {reach.title()}.")


def band_inputs(fighter: Fighter) -> list[Input]:
    options = tuple((band, band.title()) for band in BANDS)
    choose = Input(name="band", label="Range", options=options, value="short")
    return [] if fighter.settings.measured else [choose]


def shelter_of(fighter: Fighter, target: Fighter, area: bool = False) -> Shelter:
    """With measuring off the mat is only a picture, and gives no cover."""
    if not fighter.settings.measured or fighter.id == target.id:
        return EXPOSED
    mat = fighter.vantage.open_mat(fighter.token, target.token)
    # One of a group does not shelter the next.
    mat = _emptied(mat) if area else mat
    return cover_from(mat, fighter.token.creature, target.token.creature)


def _emptied(mat: Mat) -> Mat:
    return replace(mat, creatures=())


def clear_line(fighter: Fighter, cells: Sequence[Cell]) -> bool:
    """Whether no wall or obstacle hides all of these cells. None at all means everywhere."""
    if not cells or not fighter.settings.measured or fighter.token.waived:
        return True
    mat, own = _emptied(fighter.vantage.open_mat()), fighter.token.creature
    nearest = sorted(cells, key=lambda cell: mat.grid.steps(own.at, cell))[:_CELLS_TRIED]
    return any(cover_from(mat, own, Creature("", "", at)).cover is not Cover.FULL for at in nearest)


def check_place(
    fighter: Fighter, what: str, reach: Band, where: str, cells: Sequence[Cell], named: Band | None
) -> None:
    check_range(fighter, what, reach, where, cells, named)
    if not clear_line(fighter, cells):
        raise Refusal("in_cover", f"{where} has full cover from {fighter.name}.")


def foe_of(
    fighter: Fighter,
    target: str | None,
    what: str,
    reach: Band,
    named: Band | None,
    ignores_cover: bool = False,
) -> Fighter:
    """A token that is in range and can be targeted."""
    if target is None:
        raise Refusal("invalid", f"Choose a target for {what}.")
    other = Fighter(fighter.vantage, fighter.vantage.token(target))
    if other.has("Fled"):
        raise Refusal("forbidden", f"{other.name} has run away.")
    check_range(fighter, what, reach, other.name, other.cells, named)
    shelter = shelter_of(fighter, other)
    if shelter.cover is Cover.FULL and not (fighter.token.waived or ignores_cover):
        raise Refusal(
            "in_cover", f"{other.name} has full cover ({shelter.reason}), and cannot be targeted."
        )
    return other


def bands_round(fighter: Fighter) -> tuple[bar.Band, ...]:
    settings, vantage = fighter.settings, fighter.vantage
    if not settings.measured:
        return ()
    options = vantage.state.table.options
    return _bands(vantage.grid, options, tuple(fighter.cells), settings.short, settings.medium)


# The bar is asked for after most commands, and its token has seldom moved.
@lru_cache(256)
def _bands(
    grid: Grid, options: MatOptions, own: tuple[Cell, ...], short: int, medium: int
) -> tuple[bar.Band, ...]:
    mat = Mat(grid, Walls(), Terrain(), options)
    near = grid.around(own[0], max(short, medium) + len(own) ** 0.5)
    away = {cell: feet_between(mat, own, [cell]) / CELL_FT for cell in near}
    return tuple(
        bar.Band(
            label=label,
            rings=rings_of(region_of_cells(grid, (c for c in away if away[c] <= cells))),
        )
        for label, cells in (("Short", short), ("Medium", medium))
    )
