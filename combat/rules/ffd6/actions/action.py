"""What every action shares: it is checked, begins the turn, costs its time, and is played."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.actions.description import Judge
from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.basics.steps import check_d6s, concerned, one_of
from combat.rules.ffd6.character.fighter import Fighter, Slow, note
from combat.rules.ffd6.character.gear import Speed
from combat.rules.ffd6.character.sheet import SET_BY_HAND
from combat.sdk import Draft, Known, Result, Span, Step, quiet, strong
from combat.sdk.dice import Rolled
from combat.sdk.waiting import keep

NARRATION = sdk.Input(name="narration", label="Describe it", hints=("optional",))
_HASTEN = one_of("hasten", "Haste", {"true": "finish it at once", "false": "let it take its time"})


class TurnAction(sdk.Action):
    judged: ClassVar[bool] = False  # it has a roll that a description can change

    token: sdk.Id
    narration: sdk.Words | None = None
    rolled: Rolled = ()
    hasten: bool = Field(True, description="With Haste, finish a slow action at once.")

    @abstractmethod
    def title(self, fighter: Fighter) -> str: ...

    def speed(self, fighter: Fighter) -> Speed:
        return "standard"

    def check_means(self, fighter: Fighter) -> None:
        """Refuse what could not be done to any target."""
        return

    def check_aim(self, fighter: Fighter) -> None:
        return

    def card(self, fighter: Fighter) -> sdk.Preview:
        return sdk.Preview(headline="")

    @abstractmethod
    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        """Pay what it costs beside its time, and give what happens."""

    def is_spell(self, fighter: Fighter) -> bool:
        return False

    def check_ready(self, fighter: Fighter) -> None:
        turn.check_time(fighter, self.speed(fighter))
        self.check_means(fighter)
        fighter.world.check_not_waiting()

    def check(self, known: Known) -> None:
        fighter = Fighter(known, self.token)
        self.check_ready(fighter)
        self.check_aim(fighter)

    def steps(self, draft: Draft) -> Sequence[Step | Result]:
        check_d6s(draft, self.rolled)
        if held := self._held_up(draft):
            draft.tell(held, kind="notice", to=(*sdk.GM, draft.seat.id))
            return [Result({"held": held}, sdk.EVERYONE)]
        fighter = Fighter(draft, self.token)
        title, waits = self.title(fighter), self.waits(fighter)
        self.pay(draft, fighter)
        if self.narration:
            draft.tell(fighter.token, Span(text=f": “{self.narration}”", style="narration"))
        judging = self._judging(draft, fighter, title)
        return [*judging, *self.scheduled(draft, fighter, waits)]

    def pay(self, draft: Draft, fighter: Fighter) -> None:
        """Its time."""
        turn.spend(draft, fighter.id, self.speed(fighter), self.waits(fighter))

    def waits(self, fighter: Fighter) -> bool:
        """Whether it lands only at the start of the next turn."""
        at_once = (self.hasten and turn.haste_left(fighter)) or fighter.token.waived
        fights = fighter.world.fights(fighter.token)
        return self.speed(fighter) == "slow" and fights and not at_once

    def scheduled(self, draft: Draft, fighter: Fighter, waits: bool) -> Sequence[Step]:
        title, spell = self.title(fighter), self.is_spell(fighter)
        steps = self.effects(draft, fighter)
        if waits:
            begin_slow(draft, fighter, title, steps, spell)
        return () if waits else steps

    def _held_up(self, draft: Draft) -> str | None:
        """Begin the turn. Areas act and a slow action lands then, even if that spoils this one."""
        slow = draft[self.token].details.get("slow")
        goes_on = draft.rules.order.take(draft, draft[self.token])
        if draft.waiting:
            first = "The slow action" if slow else "The start of the turn"
            return f"{first} came first. Act again once it is settled."
        return sdk.objection(self.check, draft.known()) if slow or not goes_on else None

    def _judging(self, draft: Draft, fighter: Fighter, title: str) -> list[Step]:
        asked = {"narrated": bool(self.narration), "all": True, "none": False}
        if self.judged and not draft.seat.is_gm and asked[fighter.settings.judged]:
            return [Judge(token=fighter.id, what=title, narration=self.narration)]
        return []

    def preview(self, known: Known) -> sdk.Preview:
        fighter = Fighter(known, self.token)
        card = self.card(fighter)
        rows, inputs = [*card.rows], [*card.inputs]
        if self.speed(fighter) == "slow" and known.fight:
            when = "lands as the next turn begins" if self.waits(fighter) else "at once"
            rows.append(("Slow", when))
            if turn.haste_left(fighter):
                inputs.append(_HASTEN)
        return card.but(rows=rows, inputs=(*inputs, NARRATION))


def begin_slow(
    draft: Draft, fighter: Fighter, name: str, steps: Sequence[Step], spell: bool = False
) -> None:
    stored = tuple(step.stored() for step in steps)
    declared = keep(concerned(draft, steps), SET_BY_HAND)
    note(draft, fighter.id, slow=Slow(name=name, spell=spell, steps=stored, declared=declared))
    when = quiet(" · it lands as the next turn begins")
    draft.tell(fighter.token, " begins ", strong(name), when)
