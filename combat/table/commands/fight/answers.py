"""Answering prompts."""

from typing import Literal

from pydantic import ConfigDict

from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.table.engine import prompts
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.rolls import Rolled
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
        prompt = prompts.to_answer(draft, self.prompt)
        reply = self.model_dump(exclude={"id", "type", "prompt"}, exclude_defaults=True)
        return prompts.answer(draft, prompt, reply)


class AnswerAll(Command):
    """Give the best answer for every token that no player owns."""

    label = "the monsters’ answers"
    type: Literal["answer_all"] = "answer_all"

    def perform(self, draft: Draft) -> None:
        if _best_answer(draft) is None:
            raise Refusal("invalid", "No monster has a prompt open.")
        # One at a time, since each answer can take a cell from the next.
        while best := _best_answer(draft):
            prompts.answer(draft, *best)


def _best_answer(draft: Draft) -> tuple[Prompt, Json] | None:
    unowned = {token.id for token in draft.tokens() if not token.owner}
    for prompt in draft.state.prompts.values():
        if prompt.token in unowned and (best := prompts.best_choice(draft, prompt)):
            return prompt, best.reply
    return None


class Cancel(Command):
    """Call off an action that is waiting, or all of them. What it cost stays spent."""

    label = "cancelling an action"
    type: Literal["cancel"] = "cancel"
    pending: Id | None = None

    def perform(self, draft: Draft) -> None:
        chosen = [each for each in prompts.waiting_here(draft) if self.pending in (None, each.id)]
        if not chosen:
            raise Refusal("not_found", "That action is not waiting.")
        for pending in chosen:
            prompts.cancel(draft, pending)
            to = prompts.onlookers(draft, pending)
            draft.tell("The GM cancels the action", kind="notice", to=to)
