"""Checks of Force, Finesse or a skill, and the GM's ruling on how long one takes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.actions.action import TurnAction, begin_slow
from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.basics.rolls import added, check_modifiers, roll_check
from combat.rules.ffd6.basics.steps import FighterStep, Typed, one_of
from combat.rules.ffd6.character.fighter import Fighter, note
from combat.rules.ffd6.character.gear import SKILLS, Speed
from combat.rules.ffd6.character.typos import check_roll
from combat.sdk import Draft, Known, Refusal, Result, Step
from combat.sdk.dice import Cup, Private, seen_by
from combat.sdk.sheets import no_repeats

DIFFICULTY = sdk.Input(name="difficulty", label="Difficulty", hints=("9",))

_SPEEDS: tuple[Speed, ...] = ("instant", "standard", "slow")
_TAKES = one_of("takes", "It takes", {speed: speed for speed in _SPEEDS})


class Attempt(FighterStep):
    tag = "ffd6.attempt"
    roll: str
    difficulty: int | None
    rolled: tuple[int, ...]
    to: sdk.Audience = sdk.EVERYONE

    @property
    def name(self) -> str:
        """As all are told while it waits."""
        return self.roll.title() if self.to == sdk.EVERYONE else "something private"

    @property
    def doing(self) -> str:
        return f"makes a check of {self.roll.title()}"

    def succeed(self, draft: Draft) -> None:
        """What comes of a plain check is for the GM to say."""
        return

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Result]:
        fighter, cup = Fighter(draft, self.token), Cup(draft, self.rolled)
        check = roll_check(draft, fighter, self.roll, cup, fighter.boon.modifier, to=self.to)
        note(draft, fighter.id, boon=None)
        told = check.told if self.difficulty is None else check.against(self.difficulty)
        real = *cup.mark(), *cup.left_over()
        draft.tell(fighter.token, f" {self.doing}\n", *told, *real, to=self.to)
        success = None if self.difficulty is None else check.total >= self.difficulty
        if success:
            self.succeed(draft)
        yield Result({"total": check.total, "success": success}, self.to)


class Checking(TurnAction):
    """An action that is one roll against a difficulty."""

    difficulty: Typed | None = Field(None, description="For the GM.")

    def check_means(self, fighter: Fighter) -> None:
        if self.difficulty is not None and not fighter.world.seat.is_gm:
            raise Refusal("forbidden", "Only the GM sets the difficulty.")


class MakeCheck(Checking):
    """Force, Finesse or a skill. In a fight, the GM rules how long a player's takes."""

    label = "a check"
    type: Literal["check"] = "check"
    skill: sdk.Name = "Finesse"
    takes: Speed = Field("instant", description="For the GM.")
    private: Private = False

    def title(self, fighter: Fighter) -> str:
        return "something private" if self.private else self.skill.title()

    def speed(self, fighter: Fighter) -> Speed:
        return self.takes if fighter.world.seat.is_gm else "instant"

    def check_aim(self, fighter: Fighter) -> None:
        check_roll(fighter.sheet, self.skill)

    def pay(self, draft: Draft, fighter: Fighter) -> None:
        if not _needs_ruling(draft):
            super().pay(draft, fighter)

    def card(self, fighter: Fighter) -> sdk.Preview:
        trained = ("Finesse", "Force", *(skill.name for skill in fighter.sheet.skills))
        untrained = self.skill.casefold() not in map(str.casefold, trained)
        skills = no_repeats((*trained, *SKILLS))
        ruling = (_TAKES, DIFFICULTY) if fighter.world.seat.is_gm else ()
        return sdk.Preview(
            headline=f"2d6{added(check_modifiers(fighter, self.skill))}",
            note=f"{self.skill.title()} is not on its sheet, so it adds nothing" * untrained,
            inputs=(sdk.Input(name="skill", label="Skill", hints=skills), *ruling, sdk.PRIVATE),
        )

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        attempt = Attempt(
            token=fighter.id,
            roll=self.skill,
            difficulty=self.difficulty,
            rolled=self.rolled,
            to=seen_by(draft, self.private),
        )
        if _needs_ruling(draft):
            return [RuleOnCheck(token=fighter.id, attempt=attempt, narration=self.narration)]
        return [attempt]


def _needs_ruling(draft: Draft) -> bool:
    return draft.fight is not None and not draft.seat.is_gm


class RuleOnCheck(FighterStep):
    tag = "ffd6.rule_on_check"
    attempt: Attempt
    narration: str | None

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        return [sdk.Ask("skill_ruling", self.token, for_gm=True)]

    def title(self, known: Known) -> str:
        attempt = self.attempt
        what = attempt.roll.title() if sdk.hears(known.seat, attempt.to) else attempt.name
        return f"{known[self.token].name}: a check of {what}"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        fighter = Fighter(known, token)
        choices = [sdk.choice("An instant action", "instant", best=True)]
        if turn.has_time(fighter, "standard"):
            choices.append(sdk.choice("A standard action", "standard"))
        if turn.has_time(fighter, "slow"):
            hasted = "finished at once by Haste" if turn.haste_left(fighter) else ""
            choices.append(sdk.choice("A slow action", "slow", hasted))
        text = f"“{self.narration}” " if self.narration else ""
        return sdk.Offer(
            text=f"{text}How long does it take?",
            choices=(*choices, sdk.choice("It cannot be done now", "decline")),
            inputs=(DIFFICULTY,),
        )

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        reply, fighter = replies[self.token], Fighter(draft, self.token)
        attempt = self.attempt.but(difficulty=reply.fields.get("difficulty"))
        speed = next((each for each in _SPEEDS if each == reply.choice), None)
        if speed is None:
            draft.tell("The GM turns down ", fighter.token, "’s check", kind="notice")
            return
        waits = speed == "slow" and not (turn.haste_left(fighter) or fighter.token.waived)
        turn.spend(draft, fighter.id, speed, waits)
        if waits:
            begin_slow(draft, fighter, attempt.name, [attempt])
        else:
            yield attempt
