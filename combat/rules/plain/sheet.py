"""A token's own rolls, and how its bars and counters stand."""

from typing import Annotated

from pydantic import Field, StringConstraints

from combat.rules.plain.settings import Amount, Most, Rolls
from combat.sdk import Model, Token
from combat.sdk.dice import DiceText
from combat.sdk.sheets import shown

_Key = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")]
_KEPT = 64


class Sheet(Model):
    initiative: DiceText | None = Field(None, title="Own initiative roll")
    rolls: Rolls = shown((), "Saved rolls", most=24, opens=True)
    # By the key of a bar or counter, where they are not the table's usual.
    values: dict[_Key, Amount] = shown({}, "Values", most=_KEPT, readOnly=True)
    maxima: dict[_Key, Most] = shown({}, "Maxima", most=_KEPT, readOnly=True)


def sheet_of(token: Token) -> Sheet:
    return Sheet.recall(token.sheet)
