"""Answering prompts."""

from functools import partial
from typing import Literal

from pydantic import ConfigDict

from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.table.engine.actions import answer, cancel
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import best_choice, first_step, to_answer
from combat.table.engine.requests import Command
from combat.table.engine.rolls import Rolled
from combat.table.state.entities import CellField, Prompt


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
