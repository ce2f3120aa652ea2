"""What a save, an area's damage and a fall are. A rule set can bring its own."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from combat.dice.notation import parse
from combat.dice.odds import chances
from combat.dice.rolling import roll
from combat.refusal import Refusal
from combat.table.engine.blows import blows_to, deal_damage
from combat.table.engine.draft import Draft, Part
from combat.table.engine.rolls import (
    Cup,
    arithmetic,
    leading_to_total,
    only_for,
    show_faces,
    sums_known_to,
)
from combat.table.engine.steps import Outcome, Replies, Step
from combat.table.engine.world import Known, World
from combat.table.state.area_effects import AREA_KINDS, Effect, ReadyArea
from combat.table.state.entities import Table, Token
from combat.table.state.log import Audience, Span, both, strong
from combat.table.state.zones import Zone

FALL_STEP_FT, MOST_FALL_STEPS = 10, 20


class Throw(NamedTuple):
    """A save that has been rolled."""

    total: int
    told: Sequence[Part]


class Harm(NamedTuple):
    """Damage on its way to one token, before its armour or resistances."""

    amount: int
    full: int  # what it would be with no save
    damage_type: str | None
    dice_to: Audience  # those who may know how it was rolled


class Caught(NamedTuple):
    """Those on whom a lasting area acts."""

    area: Zone
    victims: tuple[str, ...]
    named_to: Audience  # those who may know what it is
    sums_to: Audience  # those who may know its dice and its difficulty
    prompts: bool  # whether it can wait for answers


class Perils:
    """By default a save is a d20, and a fall deals 1d6 for each 10 ft, to at most 20d6."""

    difficulty: ClassVar[int] = 12  # of a save that names none
    asks: ClassVar[bool] = True  # players roll their own saves, at a prompt
    harms_the_fallen: ClassVar[bool] = False  # areas act on those at 0 HP too
    area_kinds: ClassVar[Mapping[str, ReadyArea]] = AREA_KINDS
    damage_types: ClassVar[Sequence[str]] = ()  # to suggest

    def checks(self, table: Table) -> Mapping[str, str]:
        """The saves that an area can call for, each with its label. The first is the usual."""
        return {"save": "Save"}

    def check_effect(self, known: Known, effect: Effect) -> None:
        """Refuse what these rules would misread."""
        checks = self.checks(known.table)
        if effect.save and effect.save.check and effect.save.check not in checks:
            raise Refusal("invalid", f"effect.save.check: choose from {', '.join(checks)}.")

    def act(self, draft: Draft, caught: Caught) -> Iterable[Step] | None:
        """Steps in place of the usual save, damage and condition, or None to leave it to those."""
        return None

    def dice(self, world: World, token: Token, check: str) -> str:
        """What the token rolls to save, with its bonuses."""
        return "1d20"

    def chance(self, known: Known, token: Token, check: str, difficulty: int) -> Fraction | None:
        """Of its saving, if that can be worked out."""
        try:
            totals = chances(parse(self.dice(known, token, check)))
        except Refusal:
            return None
        return sum((odds for total, odds in totals.items() if total >= difficulty), Fraction(0))

    def save(self, draft: Draft, token: Token, check: str, cup: Cup) -> Throw:
        """It succeeds if its total meets the difficulty."""
        rolled, known = roll(parse(self.dice(draft, token, check)), cup.die), sums_known_to(token)
        show_faces(draft, rolled, token.id, both(known, draft.witnesses([token])))
        sums = only_for(known, [": ", *leading_to_total(rolled), str(rolled.total)])
        return Throw(rolled.total, [self.checks(draft.table).get(check, check), *sums])

    def hurt(self, draft: Draft, token: Token, harm: Harm, *told: Part) -> str:
        """Deal an area's damage, and tell it after `told`. Returns the blow."""
        amount = strong(" ".join(filter(None, [str(harm.amount), harm.damage_type, "damage"])))
        return deal_damage(
            draft, token, harm.amount, *told, amount, full=harm.full, dice_to=harm.dice_to
        )

    def fall_dice(self, table: Table) -> str | None:
        """What each 10 ft of a fall deals."""
        return "1d6"

    def fall(self, draft: Draft, token: Token, feet: int) -> Outcome:
        """Tell of the fall, and deal what it does."""
        steps, dice = min(feet // FALL_STEP_FT, MOST_FALL_STEPS), self.fall_dice(draft.table)
        told = token, f" falls {draft.distance(feet)}"
        if not (steps and dice) or token.thing:
            draft.tell(*told)
            return None
        rolls = [roll(parse(dice), draft.die) for _ in range(steps)]
        amount = max(0, sum(each.total for each in rolls))
        _, *sums = (part for each in rolls for part in (Span(text=" + "), *arithmetic(each)))
        deal_damage(draft, token, amount, *told, "\n", *sums, " = ", strong(f"{amount} damage"))
        return None


class Landing(Step):
    """The answer to `Fell`."""

    tag = "core.landing"
    token: str
    feet: int
    blow: str | None = None

    def run(self, draft: Draft, replies: Replies) -> Outcome:
        earlier = {blow.id for blow in blows_to(draft, self.token)}
        outcome = list(draft.rules.perils.fall(draft, draft[self.token], self.feet) or ())
        dealt = (blow for blow in blows_to(draft, self.token) if blow.id not in earlier)
        draft.put(*(blow.but(cause=self.blow) for blow in dealt))
        return outcome
