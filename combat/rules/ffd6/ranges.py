"""Short, Medium and Long, on the mat or as the actor names them."""

from collections.abc import Sequence

from combat.mat.cover import EXPOSED, Shelter, cover_from
from combat.mat.grid import CELL_FT, Cell
from combat.mat.mat import Mat
from combat.mat.regions import region_of_cells, rings_of
from combat.mat.ruler import feet_between
from combat.refusal import Refusal
from combat.rules.ffd6.fighter import Fighter
from combat.rules.ffd6.gear import BANDS, Band
from combat.rules.ffd6.settings import Settings
from combat.table import bar
from combat.table.prompts import Input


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
    mat = Mat(mat.grid, mat.walls, mat.terrain, mat.options) if area else mat
    return cover_from(mat, fighter.token.creature, target.token.creature)


def bands_round(fighter: Fighter) -> list[bar.Band]:
    settings, mat = fighter.settings, fighter.vantage.bare_mat()
    if not settings.measured:
        return []
    own = fighter.cells
    near = mat.grid.around(own[0], max(settings.short, settings.medium) + len(own) ** 0.5)
    away = {cell: feet_between(mat, own, [cell]) / CELL_FT for cell in near}
    return [
        bar.Band(
            label=label,
            rings=rings_of(region_of_cells(mat.grid, (c for c in away if away[c] <= cells))),
        )
        for label, cells in (("Short", settings.short), ("Medium", settings.medium))
    ]
