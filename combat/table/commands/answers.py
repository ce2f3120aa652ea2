"""Answering prompts."""

from typing import Literal

from pydantic import ConfigDict

from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.table import prompts
from combat.table.cup import Rolled
from combat.table.draft import Draft
from combat.table.entities import CellField, Prompt
from combat.table.requests import Command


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
        prompt = draft.state.prompts.get(self.prompt)
        if prompt is None or not draft.knows(draft.state.tokens[prompt.token]):
            raise Refusal("not_found", "That prompt is not open.")
        if not prompts.may_answer(draft.seat, prompt, draft.state.tokens[prompt.token]):
            raise Refusal("forbidden", "That prompt is not yours to answer.")
        reply = self.model_dump(exclude={"id", "type", "prompt"}, exclude_defaults=True)
        return prompts.answer(draft, prompt, reply)


class AnswerAll(Command):
    """Give the best answer for every token that no player owns."""

    label = "the monsters’ answers"
    type: Literal["answer_all"] = "answer_all"

    def perform(self, draft: Draft) -> None:
        if _next_unowned(draft) is None:
            raise Refusal("invalid", "No monster has a prompt open.")
        # One at a time, since each answer can take a cell from the next.
        while prompt := _next_unowned(draft):
            pending = draft.state.pending[prompt.pending]
            [offer] = draft.rules.procedures[pending.kind].offers(draft, pending, [prompt])
            prompts.answer(draft, prompt, next(c.reply for c in offer.choices if c.best))


def _next_unowned(draft: Draft) -> Prompt | None:
    unowned = {token.id for token in draft.tokens() if not token.owner}
    return next((each for each in draft.state.prompts.values() if each.token in unowned), None)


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
