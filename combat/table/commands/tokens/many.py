"""Commands for many tokens at once."""

from typing import Literal

from pydantic import Field

from combat.model import Flag, Json
from combat.refusal import Refusal
from combat.table.commands.fight import JoinFight, LeaveFight
from combat.table.commands.tokens.editing import EditToken, RemoveToken
from combat.table.commands.tokens.effects import AddCondition, RemoveCondition
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command, OnToken, Tokens, check_sender, read_request
from combat.table.play.shared_sheets import copy_sheet

_FOR_MANY = EditToken, AddCondition, RemoveCondition, RemoveToken, JoinFight, LeaveFight


class ForEach(Command):
    """Do one command for each token, as one step of undo. If one is refused, none is done.

    A token that it means nothing for, such as one without the condition to end, is passed over.
    """

    label = "a change to several tokens"
    for_players = True
    type: Literal["for_each"] = "for_each"
    tokens: Tokens
    command: Json = Field(description="With its `type`, and without `token`.")

    def perform(self, draft: Draft) -> None:
        own = (kind for kind in draft.rules.commands if issubclass(kind, OnToken))
        kinds: list[type[OnToken]] = [*_FOR_MANY, *own]
        if stray := self.command.keys() & {"token", "id", "during", "anyway"}:
            raise Refusal("invalid", f"command.{min(stray)}: this belongs to `for_each` itself.")
        if self.command.get("type") not in (names := [kind.type_name() for kind in kinds]):
            raise Refusal("invalid", f"command.type: choose from {', '.join(names)}.")
        # Those whose turn it is come last, so that it does not pass to one that is about to go.
        acting = draft.fight.acting if draft.fight else ()
        tokens = sorted(dict.fromkeys(self.tokens), key=acting.__contains__)
        first = read_request(self.command | {"token": tokens[0]}, kinds)
        check_sender(draft.seat, first)
        commands = [first.model_copy(update={"token": token}) for token in tokens]
        with draft.in_one_line():
            for command in [each for each in commands if not each.is_moot(draft)] or [first]:
                command.perform(draft)


class LinkTokens(Command):
    """Have tokens share an initiative or a sheet, or cease to. They take the first one's sheet."""

    label = "linking tokens"
    type: Literal["link_tokens"] = "link_tokens"
    tokens: Tokens
    initiative: Flag | None = Field(None, description="In a fight, they take their best place.")
    sheet: Flag | None = None

    def perform(self, draft: Draft) -> None:
        first, *others = tokens = [draft.token(each) for each in dict.fromkeys(self.tokens)]
        if self.initiative is None and self.sheet is None:
            raise Refusal("invalid", "Say what they share: `initiative`, `sheet` or both.")
        if (self.initiative or self.sheet) and not others:
            raise Refusal("invalid", "Choose at least two tokens.")
        if self.initiative and not draft.rules.order.has_initiative:
            raise Refusal("invalid", f"The {draft.rules.title} rules have no initiative.")
        wishes = {"turn_group": self.initiative, "sheet_group": self.sheet}
        groups = {f: draft.new_id() if it else None for f, it in wishes.items() if it is not None}
        draft.put(*(token.but(**groups) for token in tokens))
        for token in others if self.sheet else ():
            copy_sheet(draft, first, draft[token])
        if draft.fight:
            turns.regroup(draft)
