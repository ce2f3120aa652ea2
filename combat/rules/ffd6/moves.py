"""The rest of what a turn can be spent on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import Field

from combat.model import Id, Json, Name, Words
from combat.refusal import Refusal
from combat.rules.ffd6 import escape, turn
from combat.rules.ffd6.action import Action, Card, begin_slow
from combat.rules.ffd6.battle import Interruption, amended, battle_of, in_surprise
from combat.rules.ffd6.fighter import Fighter, cure, inflict, note, rewrite
from combat.rules.ffd6.gear import Speed
from combat.rules.ffd6.rolls import added, chance_to_meet, check_modifiers, percent, roll_check
from combat.rules.ffd6.rounds import slot_of
from combat.rules.ffd6.steps import Ask, Replies, Step, Typed, choice, name_of
from combat.table import prompts, turns
from combat.table.cup import Cup
from combat.table.draft import Draft
from combat.table.prompts import Input, Offer
from combat.table.requests import Command
from combat.table.story import quiet, strong
from combat.table.vantage import Vantage

_MOST_INTERRUPTIONS = 20
_DIFFICULTY = Input(name="difficulty", label="Difficulty", hints=("9",))


class BeginTurn(Command):
    """Begin a token's turn, so that its slow action lands. Any other action does that too."""

    label = "beginning a turn"
    for_players = True
    type: Literal["begin_turn"] = "begin_turn"
    token: Id

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        turns.current_fight(draft)
        turns.check_turn(draft, token.but(waived=False))
        prompts.check_none_open(draft)
        draft.rules.order.take(draft, token)


class MoveFurther(Action):
    """A Medium move in place of the Short one; with Haste, one range more."""

    label = "a longer move"
    type: Literal["move_further"] = "move_further"

    def title(self, fighter: Fighter) -> str:
        return "Long move" if turn.ranges_of(fighter.token) else "Medium move"

    def speed(self, fighter: Fighter) -> Speed:
        return "instant" if turn.ranges_of(fighter.token) else "standard"

    def check_means(self, fighter: Fighter) -> None:
        turns.current_fight(fighter.vantage)
        ranges = turn.ranges_of(fighter.token)
        if fighter.token.used.get(turn.STOOD):
            raise Refusal("spent", f"{fighter.name} has spent this turn’s movement on standing up.")
        if ranges > 1 or (ranges and not turn.haste_left(fighter)):
            raise Refusal("forbidden", "Nobody moves further than Medium without Haste.")

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        turn.use(draft, fighter.id, turn.FURTHER, *[turn.HASTE] * turn.ranges_of(fighter.token))
        draft.tell(fighter.token, f" takes a {self.title(fighter)}")
        return ()


class Stand(Action):
    """Get up, which takes the turn's movement."""

    label = "standing up"
    type: Literal["stand"] = "stand"

    def title(self, fighter: Fighter) -> str:
        return "Stand up"

    def speed(self, fighter: Fighter) -> Speed:
        return "instant"

    def check_means(self, fighter: Fighter) -> None:
        if not fighter.has("Prone"):
            raise Refusal("invalid", f"{fighter.name} is not prone.")
        if fighter.token.spent > 0 and not fighter.token.waived:
            raise Refusal("spent", f"Standing takes the whole move, and {fighter.name} has moved.")

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        turn.use(draft, fighter.id, turn.STOOD)
        cure(draft, fighter.id, "Prone")
        draft.tell(fighter.token, " stands up")
        return ()


class Defend(Action):
    """In place of all actions: half damage until its next turn."""

    label = "defending"
    type: Literal["defend"] = "defend"

    def title(self, fighter: Fighter) -> str:
        return "Defend"

    def speed(self, fighter: Fighter) -> Speed:
        return "instant"

    def check_means(self, fighter: Fighter) -> None:
        turns.current_fight(fighter.vantage)
        turn.check_untouched(fighter, "Defend")

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        turn.use(draft, fighter.id, turn.WHOLE)
        inflict(draft, fighter.id, "Defending")
        return ()


class RunAway(Action):
    """The Escape skill against the table's difficulty."""

    label = "running away"
    type: Literal["run_away"] = "run_away"
    difficulty: Typed | None = Field(None, description="For the GM, in place of the table's.")

    def title(self, fighter: Fighter) -> str:
        return "Run away"

    def check_means(self, fighter: Fighter) -> None:
        escape.check_way_out(fighter)
        if self.difficulty is not None and not fighter.vantage.seat.is_gm:
            raise Refusal("forbidden", "Only the GM sets the difficulty.")

    def _needs(self, fighter: Fighter) -> int:
        return escape.difficulty_for(fighter) if self.difficulty is None else self.difficulty

    def card(self, fighter: Fighter) -> Card:
        needs = self._needs(fighter)
        return Card(
            headline=f"{percent(chance_to_meet(fighter, 'escape', needs))} to escape",
            rows=(
                ("Roll", f"2d6{added(check_modifiers(fighter, 'escape'))} against {needs}"),
                ("Then", "no gil, experience or Destiny for this fight"),
            ),
            inputs=(_DIFFICULTY,) * fighter.vantage.seat.is_gm,
        )

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        return [
            Attempt(
                token=fighter.id,
                roll="escape",
                difficulty=self._needs(fighter),
                rolled=self.rolled,
                flees=True,
            )
        ]


class Attempt(Step):
    roll: str
    difficulty: int | None
    rolled: tuple[int, ...]
    flees: bool = False

    def run(self, draft: Draft, replies: Replies) -> Iterator[Json]:
        fighter, cup = Fighter(draft, self.token), Cup(draft, self.rolled)
        check = roll_check(draft, fighter, self.roll, cup, fighter.boon.modifier)
        note(draft, fighter.id, boon=None)
        told = check.told if self.difficulty is None else check.against(self.difficulty)
        what = " tries to run away\n" if self.flees else f" makes a check of {self.roll.title()}\n"
        draft.tell(fighter.token, what, *told, *cup.mark())
        success = None if self.difficulty is None else check.total >= self.difficulty
        if success and self.flees:
            escape.flee(draft, fighter.id)
        yield {"total": check.total, "success": success}


class MakeCheck(Action):
    """Force, Finesse or a skill. In a fight, the GM rules how long a player's takes."""

    label = "a check"
    type: Literal["check"] = "check"
    skill: Name = "Finesse"
    takes: Speed = Field("instant", description="For the GM.")
    difficulty: Typed | None = None

    def title(self, fighter: Fighter) -> str:
        return self.skill.title()

    def speed(self, fighter: Fighter) -> Speed:
        return self.takes if fighter.vantage.seat.is_gm else "instant"

    def card(self, fighter: Fighter) -> Card:
        skills = ("Finesse", "Force", *(skill.name for skill in fighter.sheet.skills))
        speeds = tuple((each, each) for each in ("instant", "standard", "slow"))
        ruling = Input(name="takes", label="It takes", options=speeds, value="instant"), _DIFFICULTY
        return Card(
            headline=f"2d6{added(check_modifiers(fighter, self.skill))}",
            inputs=(
                Input(name="skill", label="Skill", hints=skills),
                *(ruling if fighter.vantage.seat.is_gm else ()),
            ),
        )

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        attempt = Attempt(
            token=fighter.id, roll=self.skill, difficulty=self.difficulty, rolled=self.rolled
        )
        ruled = draft.seat.is_gm or not draft.fight
        return [
            attempt
            if ruled
            else RuleOnCheck(token=fighter.id, attempt=attempt, narration=self.narration)
        ]


class RuleOnCheck(Step):
    attempt: Attempt
    narration: str | None

    def asks(self, draft: Draft) -> Iterable[Ask]:
        return [Ask("skill_ruling", self.token, for_gm=True)]

    def title(self, vantage: Vantage) -> str:
        return f"{name_of(vantage, self.token)}: a check of {self.attempt.roll.title()}"

    def offer(self, vantage: Vantage, token: str) -> Offer:
        fighter, choices = (
            Fighter(vantage, token),
            [choice("An instant action", "instant", best=True)],
        )
        speeds: tuple[Speed, ...] = ("standard", "slow")
        choices += [choice(f"A {s} action", s) for s in speeds if turn.has_time(fighter, s)]
        text = f"“{self.narration}” " if self.narration else ""
        return Offer(
            text=f"{text}How long does it take?",
            choices=(*choices, choice("It cannot be done now", "decline")),
            inputs=(_DIFFICULTY,),
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        reply, fighter = replies[self.token], Fighter(draft, self.token)
        attempt = (
            self.attempt
            if reply.difficulty is None
            else self.attempt.but(difficulty=reply.difficulty)
        )
        if reply.choice == "decline":
            draft.tell("The GM turns down ", fighter.token, "’s check", kind="notice")
        elif reply.choice == "slow":
            turn.spend(draft, fighter.id, "slow")
            begin_slow(draft, fighter, attempt.roll.title(), [attempt])
        else:
            turn.spend(draft, fighter.id, "standard" if reply.choice == "standard" else "instant")
            yield attempt


class Describe(Action):
    """Do anything else, in your own words."""

    label = "an action"
    type: Literal["act"] = "act"
    text: Words
    takes: Speed = "standard"

    def title(self, fighter: Fighter) -> str:
        return self.text[:40]

    def speed(self, fighter: Fighter) -> Speed:
        return self.takes

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        return [Happen(token=fighter.id, text=self.text, takes=self.takes)]


class Happen(Step):
    text: str
    takes: Speed

    def run(self, draft: Draft, replies: Replies) -> Iterable[Step | Json]:
        draft.tell(draft.state.tokens[self.token], f": {self.text}", quiet(f" · {self.takes}"))
        return ()


class SpendDestiny(Command):
    """A monster takes an extra move and action now, whoever's turn it is."""

    label = "spending Destiny"
    type: Literal["destiny"] = "destiny"
    token: Id

    def check(self, fighter: Fighter) -> None:
        vantage, cost = fighter.vantage, fighter.settings.destiny_cost
        turns.current_fight(vantage)
        if fighter.token.side == "heroes":
            raise Refusal("forbidden", "Only a monster can spend Destiny to act out of turn.")
        if in_surprise(vantage):
            raise Refusal(
                "not_your_turn", "In the pre-emptive round nobody acts off their own turn."
            )
        if not fighter.able or fighter.doing.slow:
            busy = "is in the middle of a slow action" if fighter.able else "cannot act"
            raise Refusal("forbidden", f"{fighter.name} {busy}.")
        if fighter.sheet.destiny < cost:
            raise Refusal(
                "spent",
                f"That costs {cost} Destiny and {fighter.name} has {fighter.sheet.destiny}.",
            )
        if len(battle_of(vantage.fight).interruptions) >= _MOST_INTERRUPTIONS:
            raise Refusal("too_large", "End one of the turns that Destiny has bought first.")
        prompts.check_none_open(vantage)

    def perform(self, draft: Draft) -> None:
        fighter = Fighter(draft, draft.token(self.token))
        self.check(fighter)
        fight, token = turns.current_fight(draft), fighter.token
        before = Interruption(
            token=token.id, slot=fight.current, used=token.used, spent=token.spent
        )
        unaware = tuple(each for each in fight.unaware if each != token.id)
        taken = fight.but(current=slot_of(fight, token.id).id, unaware=unaware)
        draft.put(
            token.refilled(),
            amended(taken, interruptions=(*battle_of(fight).interruptions, before)),
        )
        rewrite(draft, token.id, destiny=fighter.sheet.destiny - fighter.settings.destiny_cost)
        draft.tell(token, " spends ", strong("Destiny"), " to act at once")
