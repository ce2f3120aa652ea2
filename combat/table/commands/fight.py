"""Starting, running and ending a fight, and answering its prompts."""

from functools import partial
from typing import Literal

from pydantic import ConfigDict, Field

from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table.engine import turns
from combat.table.engine.actions import answer, cancel
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import best_choice, first_step, to_answer
from combat.table.engine.requests import Command
from combat.table.engine.rolls import Rolled
from combat.table.fog.exploring import out_of_sight
from combat.table.state.entities import CellField, Prompt


class StartCombat(Command):
    """Put every token of the scene in turn order."""

    label = "starting the fight"
    type: Literal["start_combat"] = "start_combat"
    in_sight: Flag = Field(
        False, description="Under fog, monsters out of sight get no turn until they are seen."
    )
    opening: Name | None = Field(None, description="One of the rule set's, such as a surprise.")

    def perform(self, draft: Draft) -> None:
        openings = draft.rules.order.openings
        if self.opening and self.opening not in openings:
            raise Refusal("invalid", f"opening: these rules have {', '.join(openings) or 'none'}.")
        if draft.fight:
            raise Refusal("invalid", "The fight has already started.")
        if not draft.tokens():
            raise Refusal("invalid", "Add a token before you start a fight.")
        draft.check_not_waiting()
        turns.begin(
            draft, draft.tokens(), out_of_sight(draft) if self.in_sight else (), self.opening
        )


class EndTurn(Command):
    """Pass the turn on. A player can end only their own token's."""

    label = "ending a turn"
    for_players = True
    type: Literal["end_turn"] = "end_turn"
    token: Id | None = Field(None, description="Refuse unless it is still this token's turn.")

    def perform(self, draft: Draft) -> None:
        turns.current_fight(draft)
        draft.rules.order.end_turn(draft, draft.own_token(self.token) if self.token else None)


class Reorder(Command):
    """Move a slot of the turn order to just before another, or to the end."""

    label = "a change to the turn order"
    type: Literal["reorder"] = "reorder"
    slot: Id
    before: Id | None = None

    def perform(self, draft: Draft) -> None:
        fight = turns.current_fight(draft)
        others = {slot.id: slot for slot in fight.slots}
        moved = others.pop(self.slot, None)
        if moved is None or (self.before and self.before not in others):
            raise Refusal("not_found", "There is no such place in the turn order.")
        slots = list(others.values())
        index = list(others).index(self.before) if self.before else len(slots)
        # It takes its neighbour's number, so that later arrivals still sort in.
        neighbour = slots[min(index, len(slots) - 1)] if slots else moved
        slots.insert(index, moved.but(initiative=neighbour.initiative))
        draft.put(fight.but(slots=tuple(slots)))


class Alert(Command):
    """Give its turns to a monster that has been sitting the fight out, unseen."""

    label = "alerting a token"
    type: Literal["alert"] = "alert"
    token: Id

    def perform(self, draft: Draft) -> None:
        fight, token = turns.current_fight(draft), draft.token(self.token)
        draft.put(fight.but(unaware=tuple(each for each in fight.unaware if each != token.id)))


class EndCombat(Command):
    """Go back to free movement."""

    label = "ending the fight"
    type: Literal["end_combat"] = "end_combat"

    def perform(self, draft: Draft) -> None:
        draft.rules.order.finish(draft)


class Answer(Command):
    """Answer a prompt. Its kind may take further fields. The GM can answer any."""

    model_config = ConfigDict(extra="allow")

    label = "an answer"
    for_players = True
    type: Literal["answer"] = "answer"
    prompt: Id
    choice: Name
    rolled: Rolled = ()
    to: CellField | None = None

    def perform(self, draft: Draft) -> Json:
        prompt = to_answer(draft.known(), self.prompt)
        reply = self.model_dump(exclude={"id", "type", "prompt"}, exclude_defaults=True)
        return answer(draft, prompt, reply)


class AnswerAll(Command):
    """Give the best answer for every token that no player owns."""

    label = "the monsters’ answers"
    type: Literal["answer_all"] = "answer_all"

    def perform(self, draft: Draft) -> None:
        if _best_answer(draft) is None:
            raise Refusal("invalid", "No monster has a prompt open.")
        # One at a time, since each answer can take a cell from the next.
        while best := _best_answer(draft):
            answer(draft, *best)


def _best_answer(draft: Draft) -> tuple[Prompt, Json] | None:
    unowned = {token.id for token in draft.tokens() if not token.owner}
    for prompt in draft.state.prompts.values():
        if prompt.token in unowned and (best := best_choice(draft.known(), prompt)):
            return prompt, best.reply
    return None


class Cancel(Command):
    """Call off an action that is waiting, or all of them. What it cost stays spent."""

    label = "cancelling an action"
    type: Literal["cancel"] = "cancel"
    pending: Id | None = None

    def perform(self, draft: Draft) -> None:
        here = (each for each in draft.state.pending.values() if each.scene == draft.scene.id)
        chosen = [each for each in here if self.pending in (None, each.id)]
        if not chosen:
            raise Refusal("not_found", "That action is not waiting.")
        for pending in chosen:
            cancel(draft, pending)
            step = first_step(draft.known(), pending)
            to = draft.audience(partial(step.known_to, held=pending.tokens))
            draft.tell("The GM cancels the action", kind="notice", to=to)
