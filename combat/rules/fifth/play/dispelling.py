"""Ending spells that lie on a creature or on the mat."""

from combat import sdk
from combat.rules.fifth.blocks.features import Dispel
from combat.rules.fifth.blocks.formulas import number
from combat.rules.fifth.creatures.stored import CONCENTRATING, Use, mark_of
from combat.rules.fifth.play.d20 import d20_of, throw
from combat.rules.fifth.play.effects import Doing, Steps, named, start
from combat.rules.fifth.play.laying import end_with_its_spell
from combat.rules.fifth.play.marks import let_go_if_idle, use_of_area
from combat.rules.fifth.play.saves import verdict
from combat.sdk import Token, Zone, dice, quiet
from combat.sdk.areas import volume_known, with_effects

BASE_DC = 10


@start.register
def _dispel(effect: Dispel, doing: Doing) -> Steps:
    draft, user = doing.draft, doing.user
    most = number(effect.level, {"slot": doing.use.level or 0})
    if user is None:
        return ()
    if effect.looks:
        for area in _areas(doing):
            use = use_of_area(area)
            weak = use is None or (use.level or 0) <= most
            if area.effect and area.effect.look in effect.looks and weak:
                end_with_its_spell(draft, area)
        return ()
    # What it does must not depend on anyone of whom its user knows nothing.
    bearers = [
        it for it in _bearers(doing) if draft.is_aware(user.token, it) or not user.token.owner
    ]
    spells = [(token, *spell) for token in bearers for spell in _spells_on(token)]
    for token, name, use in spells:
        if _overcomes(doing, use, most):
            sdk.end_condition(draft, token, name, named(doing.use))
            let_go_if_idle(draft, use)
    auras = {each.id for each in bearers}
    own = (area for area in with_effects(draft.state.zones) if area.follows and area.token in auras)
    areas = {it.id: it for it in (*own, *(() if spells else _areas(doing)))}.values()
    magic = [(area, use) for area in areas if (use := use_of_area(area)) and "spell" in use.tags]
    for area, use in magic:
        if draft.zone(area.id) and _overcomes(doing, use, most):
            end_with_its_spell(draft, area)
    if not (spells or magic):
        draft.tell(user.token, " finds no spell to end there")
    return ()


def _cells(doing: Doing) -> set[sdk.Cell]:
    grid, aimed = doing.draft.grid, doing.aimed
    if aimed is None:
        return {cell for it in doing.targets for cell in grid.footprint(it.at, it.fills)}
    return {*aimed.cells, *filter(None, [aimed.aim.centre])}


def _bearers(doing: Doing) -> list[Token]:
    """At any height, and its user too, whom an area would leave out."""
    if doing.aimed is None:
        return list(doing.targets)
    cells, grid = _cells(doing), doing.draft.grid
    present = (each for each in doing.draft.tokens() if not each.away)
    return [each for each in present if not cells.isdisjoint(grid.footprint(each.at, each.fills))]


def _areas(doing: Doing) -> list[Zone]:
    draft, cells = doing.draft, _cells(doing)
    shown = (it for it in with_effects(draft.state.zones, draft.scene.id) if not it.hidden)
    return [area for area in shown if not cells.isdisjoint(volume_known(draft, area))]


def _spells_on(token: Token) -> list[tuple[str, Use]]:
    """Not what an instant's spell has left behind, nor what comes of standing in an area."""
    return [
        (held.name, mark.use)
        for held in token.conditions
        if held.name != CONCENTRATING
        and (mark := mark_of(held))
        and "spell" in mark.use.tags
        and (mark.use.rounds or not held.ends)
        and not (mark.follows or mark.inside or mark.use.area)
    ]


def _overcomes(doing: Doing, spell: Use, most: int) -> bool:
    draft, user, level = doing.draft, doing.user, spell.level or 0
    if level <= most or user is None:
        return level <= most
    ability = user.sheet.casting.ability
    tags, needs = {"check", ability}, BASE_DC + level
    d20 = d20_of(user, "check", user.check_bonus(ability), tags)
    made = throw(draft, user.token.id, d20, needs, tags, dice.Cup(draft, ()), doing.use.sums_to)
    against = quiet(f" against {needs}", spell.sums_to)
    told = user.token, "’s check to dispel ", verdict(made.passed), named(spell)
    draft.tell(*told, *dice.only_for(made.sums_to, ["\n"]), *made.told(against))
    return made.passed
