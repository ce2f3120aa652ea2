"""What every action shares: it is checked, begins the turn, costs its time, and is played."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from combat.model import Id, Json, Model, Words
from combat.refusal import objection, refusal_of
from combat.rules.ffd6.actions.description import Judge
from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.basics.steps import Step, check_faces, concerned, play
from combat.rules.ffd6.character.fighter import Fighter, Slow, note
from combat.rules.ffd6.character.gear import Speed
from combat.rules.ffd6.character.sheet import SET_BY_HAND
from combat.table.engine import prompts
from combat.table.engine.declared import keep
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Input
from combat.table.engine.requests import Command
from combat.table.engine.vantage import Vantage
from combat.table.play.rolls import Rolled
from combat.table.state.log import EVERYONE, GM, Audience, Span, quiet, strong

NARRATION = Input(name="narration", label="Describe it", hints=("optional",))
_HASTEN = Input(
    name="hasten",
    label="Haste",
    options=(("true", "finish it at once"), ("false", "let it take its time")),
    value="true",
)


class Card(Model):
    """What is shown before an action is committed to."""

    headline: str
    note: str = ""
    rows: tuple[tuple[str, str], ...] = ()
    inputs: tuple[Input, ...] = ()
    tokens: tuple[str, ...] = ()  # all that it would reach


class Action(Command):
    for_players = True
    judged: ClassVar[bool] = False  # it has a roll that a description can change

    token: Id
    narration: Words | None = None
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

    def card(self, fighter: Fighter) -> Card:
        return Card(headline="")

    @abstractmethod
    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        """Pay what it costs beside its time, and give what happens."""

    def is_spell(self, fighter: Fighter) -> bool:
        return False

    def check_ready(self, fighter: Fighter) -> None:
        turn.check_time(fighter, self.speed(fighter))
        self.check_means(fighter)
        prompts.check_none_open(fighter.vantage)

    def _check(self, vantage: Vantage) -> None:
        fighter = Fighter(vantage, vantage.own_token(self.token))
        self.check_ready(fighter)
        self.check_aim(fighter)

    def perform(self, draft: Draft) -> Json:
        # A refusal costs nothing, so it goes by what the seat knows.
        self._check(draft.of(draft.seat))
        check_faces(draft, self.rolled)
        if held := self._held_up(draft):
            draft.tell(held, kind="notice", to=(*GM, draft.seat.id))
            return {"held": held}
        fighter = Fighter(draft, self.token)
        title, waits = self.title(fighter), self.waits(fighter)
        self.pay(draft, fighter)
        if self.narration:
            draft.tell(fighter.token, Span(text=f": “{self.narration}”", style="narration"))
        judging = self._judging(draft, fighter, title)
        return play(draft, [*judging, *self.scheduled(draft, fighter, waits)])

    def pay(self, draft: Draft, fighter: Fighter) -> None:
        """Its time."""
        turn.spend(draft, fighter.id, self.speed(fighter), self.waits(fighter))

    def waits(self, fighter: Fighter) -> bool:
        """Whether it lands only at the start of the next turn."""
        at_once = (self.hasten and turn.haste_left(fighter)) or fighter.token.waived
        return self.speed(fighter) == "slow" and bool(fighter.vantage.fight) and not at_once

    def scheduled(self, draft: Draft, fighter: Fighter, waits: bool) -> Sequence[Step]:
        title, spell = self.title(fighter), self.is_spell(fighter)
        steps = self.steps(draft, fighter)
        if waits:
            begin_slow(draft, fighter, title, steps, spell)
        return () if waits else steps

    def _held_up(self, draft: Draft) -> str | None:
        """Begin the turn. A slow action lands then, and stands even if it spoils this one."""
        token = draft.state.tokens[self.token]
        draft.rules.order.take(draft, token)
        if prompts.waiting_here(draft):
            return "The slow action came first. Act again once it is settled."
        return objection(self._check, draft.of(draft.seat)) if token.details.get("slow") else None

    def _judging(self, draft: Draft, fighter: Fighter, title: str) -> list[Step]:
        asked = {"narrated": bool(self.narration), "all": True, "none": False}
        if self.judged and not draft.seat.is_gm and asked[fighter.settings.judged]:
            return [Judge(token=fighter.id, what=title, narration=self.narration)]
        return []

    def preview(self, vantage: Vantage) -> Json:
        fighter = Fighter(vantage, vantage.own_token(self.token))
        refusal = refusal_of(self._check, vantage)
        card = self.card(fighter)
        rows, inputs = [*card.rows], [*card.inputs]
        if self.speed(fighter) == "slow" and vantage.fight:
            when = "lands as the next turn begins" if self.waits(fighter) else "at once"
            rows.append(("Slow", when))
            if turn.haste_left(fighter):
                inputs.append(_HASTEN)
        return card.but(rows=rows, inputs=(*inputs, NARRATION)).as_json() | {"refusal": refusal}


def dice_seen_by(vantage: Vantage, private: bool) -> Audience:
    return (*GM, vantage.seat.id) if private else EVERYONE


def begin_slow(
    draft: Draft, fighter: Fighter, name: str, steps: Sequence[Step], spell: bool = False
) -> None:
    stored = tuple(step.stored() for step in steps)
    declared = keep(concerned(draft, steps), SET_BY_HAND)
    note(draft, fighter.id, slow=Slow(name=name, spell=spell, steps=stored, declared=declared))
    draft.tell(
        fighter.token, " begins ", strong(name), quiet(" · it lands as the next turn begins")
    )
