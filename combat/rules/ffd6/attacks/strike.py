"""An attack, spell, ability or item once declared, and its odds against a target."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from combat.rules.ffd6.basics.damage import Damage
from combat.rules.ffd6.basics.hindrances import hindrances
from combat.rules.ffd6.basics.ranges import band_to, reaches, shelter_of
from combat.rules.ffd6.basics.rolls import TWO_SIXES, DiceRoll, Modifiers, added, chance, total_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import Band, Item, Power
from combat.sdk import EVERYONE, Audience, BentBy, Model, tidy
from combat.sdk.mat import EXPOSED, Cover, Shelter, stops

Source = Literal["weapon", "spell", "ability", "item", "limit"]

AGAINST_FLYERS = -4


class Strike(Model):
    token: str
    target: str | None  # a token, or a fixture that is struck for its own sake
    source: Source
    power: Power
    band: Band | None = None  # as named, where nothing is measured
    enhanced: bool = False
    rolled: tuple[int, ...] = ()
    counter: bool = False
    redirected: bool = False  # the target stepped in, so neither range nor cover is its own
    ignores_cover: bool = False
    bent_by: BentBy = None  # so that its range and cost are not held against it as it lands
    heft: int | None = None  # the Finesse check of a throw
    dice_to: Audience = EVERYONE
    weapon: Item | None = None  # of a blow that waits for its team, as the sheet then had it

    @property
    def single(self) -> bool:
        return self.power.target in ("single", "self")

    @property
    def offensive(self) -> bool:
        """Against a foe, a spell that only seals is as much an attack as one that burns."""
        return self.power.hostile or self.power.effect == "none"

    def turned_on(self, friend: Fighter) -> "Strike":
        return self.but(target=friend.id, redirected=self.single)

    @property
    def needs_it_standing(self) -> bool:
        """A slow power is not wasted on the fallen, unless it heals."""
        slow = self.power.speed == "slow" and self.source != "limit"
        return slow and self.power.target == "single" and self.power.effect != "healing"

    @property
    def has_amount(self) -> bool:
        return self.power.effect in ("damage", "healing")

    @property
    def rolls(self) -> bool:
        return self.power.to_hit or (self.power.dice and self.has_amount)

    def cover_against(self, attacker: Fighter, target: Fighter) -> Shelter:
        if self.redirected or self.ignores_cover or self.power.ignores_cover:
            return EXPOSED
        shelter = shelter_of(attacker, target, area=not self.single)
        passed = shelter.cover is Cover.FULL and not stops(shelter, self._bent_for(target))
        return EXPOSED if passed else shelter

    def _bent_for(self, target: Fighter) -> BentBy:
        return self.bent_by if target.id == self.target else None

    def within_reach(self, attacker: Fighter, tokens: list[Fighter]) -> list[Fighter]:
        """Those of the tokens that a Group or Local power would reach if they had no cover."""
        power = self.power
        if power.target == "group":
            chosen = attacker.world.find(self.target)
            tokens = [each for each in tokens if chosen and each.token.side == chosen.side]
        else:
            tokens = [each for each in tokens if each.id != attacker.id]
        return [
            each
            for each in tokens
            if not each.has("Fled")
            and (power.effect == "healing" or not each.token.down)
            and not each.token.thing
            and (self._bent_for(each) or reaches(power.range, band_to(attacker, each)))
        ]

    def caught(self, attacker: Fighter, tokens: list[Fighter]) -> list[Fighter]:
        """Those of the tokens that a Group or Local power reaches."""
        near = self.within_reach(attacker, tokens)
        return [each for each in near if self.cover_against(attacker, each).cover is not Cover.FULL]

    def element(self, attacker: Fighter) -> str | None:
        return (attacker.boon.element if self.source == "weapon" else None) or self.power.element

    def base(self, attacker: Fighter) -> tuple[Fraction, str]:
        """What it deals before its dice, and the sum that gives it."""
        power = self.power
        parts = [f"PWR {attacker.pwr} × {tidy(power.multiplier)}"] if power.multiplier else []
        parts += [str(power.bonus)] if power.bonus or not parts else []
        # With no roll to hit, what a description earned goes here.
        described = 0 if power.to_hit else attacker.boon.modifier
        base = attacker.pwr * Fraction(str(power.multiplier)) + power.bonus + described
        return base, " + ".join(parts) + added([("description", described)])

    def amount(self, attacker: Fighter, dice: int) -> Fraction:
        """The damage or healing rolled, when the dice add up to so much."""
        return max(Fraction(0), self.base(attacker)[0] + (dice if self.power.dice else 0))


def as_power(power: Power) -> Power:
    """Without what only its own kind has."""
    return Power.read(power.model_dump(include=set(Power.model_fields)))


def blow_with(item: Item) -> Power:
    return Power(
        name=item.name,
        speed="standard",
        range=item.range,
        multiplier=item.multiplier,
        element=item.element,
        against="arm",
        to_hit=True,
        enhanced="enhanced" in item.properties,
        knockback=item.knockback,
    )


def weapon_strike(fighter: Fighter, target: str | None, **fields: Any) -> Strike:
    power = blow_with(fighter.weapon)
    fields["bent_by"] = fighter.world.bent_by
    return Strike(token=fighter.id, target=target, source="weapon", power=power, **fields)


@dataclass(frozen=True)
class Odds:
    """One strike against one target."""

    modifiers: Modifiers
    avd: int | None  # None if it cannot miss
    crit_from: int | None  # None if it cannot be critical
    enhanced: bool
    shelter: Shelter
    unlucky: bool

    @classmethod
    def of(cls, attacker: Fighter, strike: Strike, target: Fighter) -> "Odds":
        power, boon = strike.power, attacker.boon
        band = "short" if strike.redirected else band_to(attacker, target, strike.band)
        shelter = strike.cover_against(attacker, target)
        can_crit = power.to_hit and strike.source != "spell"
        modifiers = [
            ("ACC", attacker.sheet.acc),
            *((status.name, status.acc) for status in attacker.statuses),
            ("flying", AGAINST_FLYERS * (power.range == "short" and target.flying)),
            ("Long range", -attacker.settings.long_penalty * (band == "long")),
            *hindrances(attacker, "melee" if power.range == "short" else "ranged"),
            ("description", boon.modifier),
        ]
        return cls(
            modifiers=modifiers,
            avd=(0 if boon.no_avd else target.avd) if power.to_hit else None,
            crit_from=attacker.sheet.crit_from if can_crit else None,
            enhanced=strike.enhanced or power.enhanced,
            shelter=shelter,
            unlucky=power.to_hit and strike.single and shelter.cover is Cover.HALF,
        )

    def total(self, throw: DiceRoll) -> int:
        return throw.total + total_of(self.modifiers)

    def hits(self, throw: DiceRoll) -> bool:
        return self.avd is None or throw.pair == TWO_SIXES or self.total(throw) > self.avd

    def critical(self, throw: DiceRoll) -> bool:
        return self.crit_from is not None and throw.pair >= self.crit_from and self.hits(throw)

    @property
    def chance(self) -> Fraction:
        return chance(self.hits, self.enhanced, self.unlucky)


def damage_of(
    attacker: Fighter,
    strike: Strike,
    odds: Odds,
    dice: int,
    critical: bool = False,
    teamwork: bool = False,
) -> Damage:
    return Damage(
        strike.amount(attacker, dice),
        strike.power.against,
        strike.element(attacker),
        critical,
        tuple((each.name, each.percent) for each in attacker.statuses if each.percent),
        single=strike.single and not teamwork,
        half_cover=not strike.single and odds.shelter.cover is Cover.HALF,
        attack=True,
    )
