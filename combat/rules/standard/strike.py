"""An attack or a healing once declared: its roll to hit, its damage, and how it is told."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from combat import sdk
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import BASIC_ATTACK, Attack, Trait, sheet_of
from combat.sdk import Draft, Part, Refusal, Result, Span, Step, Token, dice, quiet, strong
from combat.sdk.mat import Cover

Edge = Literal["advantage", "disadvantage"]
MAX_POOL = 30
_POOL_DICE = range(1, 11)


def roll_pool(count: int, keep: int, die: dice.Die) -> dice.Roll:
    return dice.roll_dice(_pool(count, keep), die)


def pool_chances(count: int, keep: int) -> dict[int, Fraction]:
    """The chance of each number of successes."""
    return dice.chances(dice.Expression(_pool(count, keep)))


def _pool(count: int, keep: int) -> dice.Dice:
    """Twelve meets both targets, and so is two successes."""
    if count < 1 or keep < 0:
        raise Refusal("invalid", "A pool needs at least one die, and cannot keep fewer than none.")
    if count > MAX_POOL:
        raise Refusal("too_large", f"A pool can have at most {MAX_POOL} dice.")
    targets = dice.Target(">=", 9), dice.Target(">=", 12)
    return dice.Dice(count, 12, keep=dice.Keep("kh", keep), successes=targets)


@dataclass(frozen=True)
class AttackRoll:
    kept: dice.Roll
    other: dice.Roll | None  # the roll set aside by luck
    total: int  # before the defender's minimum successes, which may be secret
    hit: bool
    critical: bool


@dataclass(frozen=True)
class ToHit:
    method: str  # the table's `attack_roll`
    attack: Attack
    trait: int
    luck: int = 0  # 1 keeps the better of two rolls, and -1 the worse
    footing: int = 0
    minimum: int = 0  # the defender's minimum successes

    @property
    def pool(self) -> int:
        count = self.attack.attribute + self.attack.skill - self.trait - self.footing
        return min(max(count, _POOL_DICE[0]), _POOL_DICE[-1])

    @property
    def penalty(self) -> int:
        """Taken from the result for poor footing, which takes a pool's dice instead."""
        return 0 if self.method == "pool" else self.footing

    def chance(self) -> Fraction | None:
        """None if the dice are too many to work out."""
        try:
            pool = (self.pool, self.attack.attribute) if self.method == "pool" else None
            outcomes = _outcomes(self.attack.attack, self.method == "d20", pool)
        except Refusal:
            return None
        once = sum((p for outcome, p in outcomes.items() if self._hits(*outcome)), Fraction(0))
        return {-1: once**2, 0: once, 1: 1 - (1 - once) ** 2}[self.luck]

    def throw(self, die: dice.Die) -> AttackRoll:
        rolls = sorted((self._roll(die) for _ in range(1 + abs(self.luck))), key=self._worth)
        kept = rolls.pop(-1 if self.luck > 0 else 0)
        hit, critical, _ = self._worth(kept)
        return AttackRoll(
            kept, rolls[0] if rolls else None, kept.total - self.penalty, hit, critical
        )

    def _roll(self, die: dice.Die) -> dice.Roll:
        if self.method == "pool":
            return roll_pool(self.pool, self.attack.attribute, die)
        return dice.roll(dice.parse(self.attack.attack), die)

    def _worth(self, rolled: dice.Roll) -> tuple[bool, bool, int]:
        natural = rolled.natural(20) if self.method == "d20" else None
        return self._hits(natural, rolled.total), natural == 20, rolled.total

    def _hits(self, natural: int | None, total: int) -> bool:
        if natural in (1, 20):
            return natural == 20
        return total - self.penalty - self.minimum >= (1 if self.method == "pool" else self.trait)


# A defender's card asks once for each skill and ability.
@lru_cache(32)
def _outcomes(
    text: str, naturals: bool, pool: tuple[int, int] | None
) -> dict[tuple[int | None, int], Fraction]:
    if naturals:
        return dice.chances_by_natural(dice.parse(text), 20)
    totals = pool_chances(*pool) if pool else dice.chances(dice.parse(text))
    return {(None, total): chance for total, chance in totals.items()}


class Guard(sdk.Model):
    """A defence, worked out."""

    means: str
    cost: int
    bonus: int  # added to the Trait
    minimum: int  # taken from the attacker's result


class Strike(Step):
    tag = "standard.strike"
    token: str
    target: str
    attack: Attack
    method: str  # the table's `attack_roll`, for which the dice were checked
    trait: Trait
    feet: float
    cover: Cover
    reason: str | None
    edge: Edge | None
    footing: int
    rolled: tuple[int, ...] = ()
    ruled: bool | None = None
    guard: Guard | None = None
    dice_to: sdk.Audience = sdk.EVERYONE

    def to_hit(self, world: sdk.World) -> ToHit:
        settings, covered = settings_of(world), self.cover is Cover.HALF
        trait = getattr(sheet_of(world[self.target]), self.trait)
        trait += settings.cover_bonus if covered and settings.half_cover == "bonus" else 0
        unlucky = self.edge == "disadvantage" or (covered and settings.half_cover == "unlucky")
        return ToHit(
            self.method,
            self.attack,
            trait + (self.guard.bonus if self.guard else 0),
            luck=(self.edge == "advantage") - unlucky,
            footing=self.footing,
            minimum=self.guard.minimum if self.guard else 0,
        )

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Result]:
        play = self._heal if self.attack.heals else self._strike
        return play(draft, draft[self.token], draft[self.target])

    def _heal(self, draft: Draft, healer: Token, target: Token) -> Iterator[Result]:
        cup, audience = dice.Cup(draft, self.rolled), draft.witnesses([healer, target])
        rolled = dice.roll(dice.parse(self.attack.damage), cup.die)
        healing = max(0, rolled.total)
        told: list[Part] = [healer, " heals ", target, quiet(f" · {self.attack.name}")]
        told += [*self._privacy, "\n", *dice.only_for(self.dice_to, dice.leading_to_total(rolled))]
        real = dice.only_for(self.dice_to, (*cup.mark(), *cup.left_over()))
        sdk.heal(draft, target, healing, *told, notes=real)
        dice.show_faces(draft, rolled, healer.id, sdk.both(self.dice_to, audience))
        for gained in self._conditions:
            sdk.inflict(draft, draft[target], gained)
        yield Result({"healed": healing}, audience)

    def _strike(self, draft: Draft, attacker: Token, target: Token) -> Iterator[Result]:
        attack, cup, to_hit = self.attack, dice.Cup(draft, self.rolled), self.to_hit(draft)
        throw, dice_to = to_hit.throw(cup.die), self.dice_to
        hit = throw.hit if self.ruled is None else self.ruled
        told: list[Part] = [attacker, " attacks ", target]
        told += [quiet(f" · {attack.name}")] if attack.name != BASIC_ATTACK else []
        told += [*self._privacy, *self._notes(draft, target), "\n"]
        told += dice.only_for(dice_to, (*_roll_told(to_hit, throw, target), " · "))
        verdict = ("critical hit" if throw.critical else "hit") if hit else "miss"
        told += [Span(text=verdict, style="good" if hit else "strong")]
        told += [quiet(" · the GM’s ruling")] if self.ruled is not None else []
        damage = 0
        if hit:
            usual = dice.parse(attack.damage)
            rolled = dice.roll(dice.doubled(usual) if throw.critical else usual, cup.die)
            damage = max(0, rolled.total)
            sums = dice.only_for(dice_to, dice.leading_to_total(rolled))
            told += ["\n", *sums, strong(f"{damage} damage")]
        told += dice.only_for(dice_to, (*cup.mark(), *(cup.left_over() if hit else ())))
        audience = draft.witnesses([attacker, target])
        dice.show_faces(draft, throw.kept, attacker.id, sdk.both(dice_to, audience))
        shot = {"kind": "attack", "token": attacker.id, "target": target.id, "hit": hit}
        draft.cue(shot, audience)
        if hit and audience != draft.witnesses([target]):
            draft.tell(target, " takes ", strong(f"{damage} damage"), " from something unseen")
        blow = sdk.deal_damage(
            draft,
            target,
            damage,
            *told,
            full=damage if hit else attack.damage,
            missed=not hit,
            would_give=() if hit else self._conditions,
            dice_to=dice_to,
        )
        with sdk.effects_of(draft, blow):
            for gained in self._conditions if hit else ():
                sdk.inflict(draft, target, gained)
        yield Result({"hit": hit, "critical": hit and throw.critical, "damage": damage}, audience)
        sees_dice = sdk.both(audience, dice_to)
        sees_minimum = sdk.both(sees_dice, sdk.readers(target))
        yield Result({"total": throw.total - to_hit.minimum}, sees_minimum)
        yield Result({"total": throw.total}, sees_dice)

    @property
    def _conditions(self) -> list[sdk.Condition]:
        name, rounds = self.attack.condition, self.attack.rounds
        return [sdk.condition(name, rounds, source=self.token)] if name else []

    @property
    def _privacy(self) -> list[Span]:
        return [] if self.dice_to == sdk.EVERYONE else [quiet(" · dice in private")]

    def _notes(self, draft: Draft, target: Token) -> list[Part]:
        settings = settings_of(draft)
        effect = "Unlucky" if settings.half_cover == "unlucky" else f"+{settings.cover_bonus}"
        notes = [
            quiet(f"\n{effect}: half cover ({self.reason})") if self.cover is Cover.HALF else None,
            quiet(f"\nWith {self.edge}") if self.edge else None,
            quiet(f"\nPoor footing −{self.footing}") if self.footing else None,
        ]
        if guard := self.guard:
            worth = quiet(f" · {guard.bonus:+} for {guard.cost} Essence", sdk.readers(target))
            notes += [quiet(f"\nActive Defence with {guard.means}"), worth]
        return [note for note in notes if note]


def _roll_told(to_hit: ToHit, throw: AttackRoll, target: Token) -> list[Span | str]:
    told: list[Span | str] = []
    told += [*dice.arithmetic(throw.other, kept=False), quiet(" or ")] if throw.other else []
    told += [*dice.arithmetic(throw.kept), f" − {to_hit.penalty}" if to_hit.penalty else ""]
    pooled = to_hit.method == "pool"
    told += [f" = {throw.total}" if pooled else dice.equals(throw.kept, throw.total)]
    told += [f" success{'' if throw.total == 1 else 'es'}"] if pooled else []
    if to_hit.minimum:
        rest = throw.total - to_hit.minimum
        less = f" − {to_hit.minimum} = {max(0, rest) if pooled else rest}"
        told += [Span(text=less, audience=sdk.readers(target))]
    return told if pooled else [*told, quiet(f" against {to_hit.trait}", sdk.readers(target))]
