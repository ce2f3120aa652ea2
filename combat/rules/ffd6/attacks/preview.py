"""The card that previews an attack, a spell, an ability or an item."""

from combat.rules.ffd6.attacks.strike import Odds, Strike, base_of, caught, damage_of, element_of
from combat.rules.ffd6.basics.damage import work_out
from combat.rules.ffd6.basics.ranges import band_inputs, band_to, shelter_of
from combat.rules.ffd6.basics.rolls import added
from combat.rules.ffd6.character.fighter import Fighter
from combat.sdk import Input, Preview
from combat.sdk.dice import percent
from combat.sdk.mat import Cover

LARGEST_GROUP = 12
_USUAL_ROLL = 7

_ENHANCED = Input(
    name="enhanced",
    label="Roll",
    options=(("false", "2d6"), ("true", "enhanced: 3d6")),
    value="false",
)
_COVER = Input(
    name="ignores_cover",
    label="Cover",
    options=(("false", "counts"), ("true", "is ignored")),
    value="false",
)


def card_for(fighter: Fighter, strike: Strike, teamwork: bool = False) -> Preview:
    power = strike.power
    inputs = band_inputs(fighter) if power.target in ("single", "group") else []
    if power.to_hit and not power.enhanced:
        inputs.append(_ENHANCED)
    card = Preview(headline="", rows=tuple(_what_it_does(fighter, strike)), inputs=tuple(inputs))
    known = [Fighter(fighter.world, token) for token in fighter.world.tokens()]
    target = next((each for each in known if each.id == strike.target), None)
    if power.target == "local" or (target and power.target == "group"):
        return _against_many(card, strike, caught(fighter, strike, known))
    if target is None:
        return card
    if fighter.world.seat.is_gm and shelter_of(fighter, target).cover is not Cover.NONE:
        card = card.but(inputs=(*card.inputs, _COVER))
    return _against_one(card, fighter, strike, target, teamwork)


def _dice(strike: Strike) -> str:
    return "3d6" if strike.enhanced or strike.power.enhanced else "2d6"


def _what_it_does(fighter: Fighter, strike: Strike) -> list[tuple[str, str]]:
    power, rows = strike.power, []
    if strike.has_amount:
        dice = f" + {_dice(strike)}" if power.dice else ""
        amount = f"{base_of(fighter, power)[1]}{dice} {element_of(fighter, strike) or ''}"
        rows.append((power.effect.title(), amount.strip()))
    if power.status:
        rows.append(("Status", power.status))
    if power.knockback:
        rows.append(("Knockback", power.knockback.title()))
    if power.mp:
        rows.append(("MP", f"{power.mp} of {fighter.sheet.mp}"))
    return rows


def _against_many(card: Preview, strike: Strike, victims: list[Fighter]) -> Preview:
    kind, many = strike.power.target, len(victims) > LARGEST_GROUP
    names = ", ".join(each.name for each in victims[:LARGEST_GROUP]) or "nobody"
    return card.but(
        headline=f"reaches {len(victims)}",
        note=f"A Group is meant to be at most {LARGEST_GROUP}." if many and kind == "group" else "",
        rows=(*card.rows, (kind.title(), f"{names}…" if many else names)),
        tokens={each.id: "" for each in victims},
    )


def _against_one(
    card: Preview, fighter: Fighter, strike: Strike, target: Fighter, teamwork: bool
) -> Preview:
    odds, power = Odds.of(fighter, strike, target), strike.power
    rows = [("Range", band_to(fighter, target.cells, strike.band).title())]
    headline = "never misses" if power.hostile else ""
    if odds.avd is not None:
        known = target.readable or fighter.boon.no_avd
        avd = f"AVD {odds.avd}" if known else "AVD"
        rows.append(("Roll", f"{_dice(strike)}{added(odds.modifiers)} to beat {avd}"))
        headline = f"{percent(odds.chance)} to hit" if known else "odds unknown"
    if teamwork:
        rows.append(("Teamwork", "the dice must also share a number: about half the time, for two"))
    rows += card.rows
    if power.effect == "damage" and target.readable:
        usual = damage_of(fighter, strike, odds, _USUAL_ROLL, teamwork=teamwork)
        taken = work_out(usual, target).taken
        label = f"On a {_USUAL_ROLL}" if power.dice else "It takes"
        rows.append((label, f"{taken} damage" if taken >= 0 else f"heals it by {-taken}"))
    note = f"unlucky: half cover · {odds.shelter.reason}" if odds.unlucky else ""
    return card.but(headline=headline, rows=rows, note=note)
