"""Plain rolls."""

import re
from typing import Literal

from pydantic import Field

from combat.dice.notation import parse_repeated
from combat.dice.rolling import Roll, roll
from combat.model import Flag, Id, Json
from combat.table.engine.draft import Draft, Part
from combat.table.engine.requests import Command
from combat.table.engine.rolls import Cup, Rehearsal, Rolled, arithmetic, roller_and_gm, show_faces
from combat.table.state.log import EVERYONE, quiet, strong

# "2d6+1 = 3 4 axe": the dice, the faces of real dice, and perhaps a label.
_FACES = re.compile(r"(.*)\s=\s*(-?\d{1,9}(?:[ ,;+]+-?\d{1,9})*)(\s+(?:[^\W\d]|#).*)?")


class RollDice(Command):
    """Roll dice into the log. `6x4d6k3` is six rolls, and also answers with their `totals`."""

    label = "a roll"
    for_players = while_paused = True
    type: Literal["roll"] = "roll"
    dice: str
    private: Flag = Field(False, description="Seen only by you and the GM.")
    token: Id | None = Field(None, description="Roll in this token's name.")
    rolled: Rolled = ()

    def perform(self, draft: Draft) -> Json:
        token = draft.own_token(self.token) if self.token else None
        expression, times = parse_repeated(self.dice)
        rehearsal, cup = Rehearsal(draft, self.rolled), Cup(draft, self.rolled)
        results: list[Roll] = []
        sums: list[Part] = []
        for _ in range(times):
            roll(expression, rehearsal.die)
            results.append(result := roll(expression, cup.die))
            sums += ["\n", *arithmetic(result), " = ", strong(str(result.total)), *cup.mark()]
        openly = draft.witnesses([token]) if token else EVERYONE
        to = roller_and_gm(draft) if self.private else openly
        draft.tell(
            token or strong(draft.seat.name),
            f" rolls {expression.text}{f', {times} times' if times > 1 else ''}",
            quiet(f" · {expression.label}" if expression.label else ""),
            *sums,
            *cup.left_over(),
            to=to,
        )
        totals = [result.total for result in results]
        if times > 1:
            return {"total": sum(totals), "totals": totals}
        show_faces(draft, results[0], self.token, to)
        return {"total": totals[0]}


def typed_roll(text: str, private: bool) -> RollDice:
    """From what follows a slash word in the chat."""
    dice, faces = text, []
    if real := _FACES.fullmatch(text.rstrip()):
        dice = real[1] + (real[3] or "")
        faces = [int(face) for face in re.findall(r"-?\d+", real[2])]
    return RollDice.read({"dice": dice, "private": private, "rolled": faces})
