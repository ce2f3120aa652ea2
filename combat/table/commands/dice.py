"""Plain rolls."""

import re
from typing import Literal

from pydantic import Field

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.model import Flag, Id, Json
from combat.table.cup import Cup, Rehearsal, Rolled, arithmetic, show_faces
from combat.table.draft import Draft
from combat.table.requests import Command
from combat.table.story import EVERYONE, GM, quiet, strong

# "/gr 2d6+1 = 3 4": the kind of roll, the dice, and the faces of real dice.
_TYPED = re.compile(r"/(gmroll|gr|roll|r)(?![a-ce-z])(.*)", re.IGNORECASE | re.DOTALL)
_FACES = re.compile(r"(.*)\s=\s*(\d{1,4}(?:[ ,]+\d{1,4})*)")


class RollDice(Command):
    """Roll dice into the log."""

    label = "a roll"
    for_players = while_paused = True
    type: Literal["roll"] = "roll"
    dice: str
    private: Flag = Field(False, description="Seen only by you and the GM.")
    token: Id | None = Field(None, description="Roll in this token's name.")
    rolled: Rolled = ()

    def perform(self, draft: Draft) -> Json:
        token = draft.own_token(self.token) if self.token else None
        expression = parse(self.dice)
        roll(expression, Rehearsal(draft, self.rolled).die)
        cup = Cup(draft, self.rolled)
        result = roll(expression, cup.die)
        openly = draft.witnesses([token]) if token else EVERYONE
        to = (*GM, draft.seat.id) if self.private else openly
        draft.tell(
            token or strong(draft.seat.name),
            f" rolls {expression.text}",
            quiet(f" · {expression.label}" if expression.label else ""),
            "\n",
            *arithmetic(result),
            " = ",
            strong(str(result.total)),
            *cup.mark(),
            to=to,
        )
        show_faces(draft, result, self.token, to)
        return {"total": result.total}


def typed_roll(text: str) -> RollDice | None:
    typed = _TYPED.fullmatch(text)
    if typed is None:
        return None
    dice, faces = typed[2], []
    if real := _FACES.fullmatch(dice):
        dice, faces = real[1], [int(face) for face in re.findall(r"\d+", real[2])]
    return RollDice.read({"dice": dice, "private": typed[1].lower()[0] == "g", "rolled": faces})
