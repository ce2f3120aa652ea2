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
from combat.table.engine.requests import Command, OnToken, Tokens
from combat.table.engine.rolls import Rolled
from combat.table.indexes.floors import floors_of
from combat.table.indexes.unseen import unseen_on
from combat.table.state.entities import CellField, Initiative, Prompt, Token


class StartCombat(Command):
    """Put tokens in turn order: by default all of the scene but things and bystanders, and if the
    party is split between it and other floors, of those too.
    """

    label = "starting the fight"
    type: Literal["start_combat"] = "start_combat"
    tokens: Tokens | None = None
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
        fighters = self._fighters(draft)
        draft.check_not_waiting()
        scenes = {token.scene for token in fighters} if self.in_sight else ()
        unseen = unseen_on(draft.state, *scenes)
        turns.begin(draft, fighters, [t.id for t in fighters if t.id in unseen], self.opening)

    def _fighters(self, draft: Draft) -> list[Token]:
        """A thing that was selected along with the rest is passed over."""
        state, here = draft.state, draft.scene.id
        floors = [each for each in floors_of(state, here) if state.fight_on(each) is None]
        near = {token.id: token for token in state.tokens.values() if token.scene in floors}
        chosen = {(near.get(each) or draft.token(each)).id for each in self.tokens or ()}
        party = {token.scene for token in near.values() if token.owner}
        peopled = party if here in party else {here}

        def wanted(token: Token) -> bool:
            if chosen:
                return token.id in chosen and not token.thing
            return token.scene in peopled and turns.takes_part(token)

        if fighters := list(filter(wanted, near.values())):
            return fighters
        if chosen:
            raise Refusal("invalid", "Things take no turn. Choose a creature too.")
        if draft.tokens():
            raise Refusal(
                "invalid", "There are only things and bystanders here. Choose who fights."
            )
        raise Refusal("invalid", "Add a token before you start a fight.")


class JoinFight(OnToken):
    """Give a token a place in the turn order. A bystander is one no longer."""

    label = "joining the fight"
    type: Literal["join_fight"] = "join_fight"

    def is_moot(self, draft: Draft) -> bool:
        return draft.fights(token := draft.own_fighter(self.token)) or token.thing

    def perform(self, draft: Draft) -> None:
        token = draft.own_fighter(self.token)
        turns.current_fight(draft)
        if self.is_moot(draft):
            why = "is a thing, and takes no turn" if token.thing else "is already in the fight"
            raise Refusal("invalid", f"{token.name} {why}.")
        draft.put(token := token.refilled().but(bystander=False))
        turns.join(draft, [token])
        draft.tell(token, " joins the fight", kind="notice")


class LeaveFight(OnToken):
    """Take a token out of the turn order. It stays on the mat, and moves freely."""

    label = "leaving the fight"
    type: Literal["leave_fight"] = "leave_fight"

    def is_moot(self, draft: Draft) -> bool:
        return not draft.fights(draft.own_fighter(self.token))

    def perform(self, draft: Draft) -> None:
        token = draft.own_fighter(self.token)
        turns.check_fights(draft, token)
        turns.step_out(draft, token)


class EndTurn(Command):
    """Pass the turn on. A player can end only their own token's."""

    label = "ending a turn"
    for_players = True
    type: Literal["end_turn"] = "end_turn"
    token: Id | None = Field(None, description="Refuse unless it is still this token's turn.")

    def perform(self, draft: Draft) -> None:
        fight = turns.current_fight(draft)
        token = draft.own_fighter(self.token) if self.token else None
        own = (draft[slot.token] for slot in fight.slots if fight.spread)
        up = (it for it in own if it.obeys(draft.seat) and draft.rules.may_act(fight, it))
        ending = token or next(up, None)
        with draft.on(ending.scene if ending else draft.scene.id):
            draft.rules.order.end_turn(draft, token)


class Reorder(Command):
    """Move a slot of the turn order to just before another, or to the end, with its group."""

    label = "a change to the turn order"
    type: Literal["reorder"] = "reorder"
    slot: Id
    before: Id | None = None

    def perform(self, draft: Draft) -> None:
        fight = turns.current_fight(draft)
        by_id = {slot.id: slot for slot in fight.slots}
        if self.slot not in by_id or self.before not in (None, *(by_id.keys() - {self.slot})):
            raise Refusal("not_found", "There is no such place in the turn order.")
        group = by_id[self.slot].group
        moved = [s for s in fight.slots if s.id == self.slot or (group and s.group == group)]
        slots = [slot for slot in fight.slots if slot not in moved]
        index = len(slots)
        if before := by_id.get(self.before or ""):
            # Never into the middle of a group, and a group moves past what lies before it.
            alike = (s for s in fight.slots if s == before or (s.group and s.group == before.group))
            index = sum(s not in moved for s in fight.slots[: fight.slots.index(next(alike))])
            index = max(0, index - (before in moved))
        # It takes its neighbour's number, so that later arrivals still sort in.
        number = (slots[min(index, len(slots) - 1)] if slots else moved[0]).initiative
        slots[index:index] = [slot.but(initiative=number) for slot in moved]
        draft.put(fight.but(slots=tuple(slots)))


class SetInitiative(OnToken):
    """Give a token its number for this fight, and so those that share it."""

    label = "a change of initiative"
    for_players = True
    type: Literal["set_initiative"] = "set_initiative"
    initiative: Initiative

    def perform(self, draft: Draft) -> None:
        token, order = draft.own_fighter(self.token), draft.rules.order
        turns.check_fights(draft, token)
        if not order.has_initiative:
            raise Refusal("invalid", f"The {draft.rules.title} rules have no initiative.")
        if order.binding and not draft.seat.is_gm:
            draft.breach("forbidden", "Only the GM changes the turn order.")
        turns.set_initiative(draft, token, self.initiative)
        turns.start_from_the_top(draft)


class Alert(Command):
    """Give its turns to a monster that has been sitting the fight out, unseen."""

    label = "alerting a token"
    type: Literal["alert"] = "alert"
    token: Id

    def perform(self, draft: Draft) -> None:
        fight, token = turns.current_fight(draft), draft.own_fighter(self.token)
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
        reply = self.model_dump(exclude={"id", "type", "prompt"}, exclude_defaults=True)
        with draft.on(self._floor(draft)):
            return answer(draft, to_answer(draft.known(), self.prompt), reply)

    def _floor(self, draft: Draft) -> str:
        """The seat may have turned to another since it was asked."""
        prompt = draft.state.prompts.get(self.prompt)
        token = draft.fighter(prompt.token) if prompt else None
        return token.scene if token and token.obeys(draft.seat) else draft.scene.id


class AnswerAll(Command):
    """Give the best answer for every token that no player owns."""

    label = "the monsters’ answers"
    type: Literal["answer_all"] = "answer_all"

    def perform(self, draft: Draft) -> None:
        for scene in draft.floors:
            with draft.on(scene):
                # One at a time, since each answer can take a cell from the next.
                while best := _best_answer(draft):
                    answer(draft, *best)
        if draft.state is draft.start:
            raise Refusal("invalid", "No monster has a prompt open.")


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
        here = (each for each in draft.state.pending.values() if each.scene in draft.floors)
        chosen = [each for each in here if self.pending in (None, each.id)]
        if not chosen:
            raise Refusal("not_found", "That action is not waiting.")
        for pending in chosen:
            cancel(draft, pending)
            step = first_step(draft.known(), pending)
            to = draft.audience(partial(step.known_to, held=pending.tokens), [pending.scene])
            draft.tell("The GM cancels the action", kind="notice", to=to)
