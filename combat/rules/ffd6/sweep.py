"""A Group or Local power lands on all that it reaches. One roll serves for them all."""

from dataclasses import replace
from math import floor

from combat.mat.cover import Source
from combat.mat.grid import Cell
from combat.model import Json
from combat.rules.ffd6 import hazards
from combat.rules.ffd6.fighter import Fighter
from combat.rules.ffd6.hazard_kinds import OneTime, of_kind
from combat.rules.ffd6.landing import Rolled, announced, land_on
from combat.rules.ffd6.ranges import band_to, clear_line, reaches
from combat.rules.ffd6.steps import Step
from combat.rules.ffd6.strike import amount_of, caught, cover_against, element_of, within_reach
from combat.table import harm
from combat.table.draft import Draft, Part
from combat.table.story import quiet


def sweep(draft: Draft, rolled: Rolled) -> tuple[list[Fighter], list[Step | Json]]:
    """Gives those whom it reached, and what follows."""
    strike, power = rolled.strike, rolled.strike.power
    attacker = Fighter(draft, strike.token)
    near = within_reach(attacker, strike, [Fighter(draft, token) for token in draft.tokens()])
    victims = caught(attacker, strike, near)
    draft.tell(*announced(attacker, strike, None), quiet(f" · {power.target.title()}"))
    follows: list[Step | Json] = []
    struck: dict[str, Json] = {}
    for victim in victims:
        told: list[Part] = [attacker.token, f"’s {power.name} reaches ", victim.token]
        # A Limit Break that only an unseen victim earned would give that one away.
        scored = rolled if attacker.sees(victim) else replace(rolled)
        for each in land_on(draft, scored, victim, told):
            if isinstance(each, Step):
                follows.append(each)
            else:
                struck.setdefault(victim.id, {}).update(each)
    cells = [cell for victim in victims for cell in victim.cells]
    if power.target == "local":
        cells += _hazards_reached(draft, attacker, rolled)
    follows += hazards.on_being_struck(draft, element_of(attacker, strike), cells)
    if power.effect == "damage":
        _wear_cover(draft, attacker, rolled, near)
    return victims, [{"struck": struck}, *follows]


def _hazards_reached(draft: Draft, attacker: Fighter, rolled: Rolled) -> list[Cell]:
    """Local takes in everything in range, and not only everyone."""
    reach = rolled.strike.power.range
    lying = (f.cells for f, hazard in of_kind(draft, OneTime) if hazard.trigger == "element")
    return [
        cell
        for cells in lying
        if reaches(reach, band_to(attacker, cells)) and clear_line(attacker, cells)
        for cell in cells
    ]


def _wear_cover(draft: Draft, attacker: Fighter, rolled: Rolled, near: list[Fighter]) -> None:
    """Each durable thing that sheltered someone is worn once."""
    sheltering: dict[Source, Fighter] = {}
    for each in near:
        if source := cover_against(attacker, rolled.strike, each).source:
            sheltering.setdefault(source, each)
    damage = floor(amount_of(attacker, rolled.strike.power, rolled.throw.total))
    for source, behind in sheltering.items():
        # Wear on a crate would betray whoever hides behind it.
        harm.wear(draft, source, damage, draft.witnesses([behind.token]))
