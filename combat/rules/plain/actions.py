"""The action bar: saved rolls, and the mat's word on range and cover."""

from collections.abc import Iterator
from typing import Literal

from combat import sdk
from combat.rules.plain.initiative import dice_of, is_awaited
from combat.rules.plain.settings import SavedRoll, settings_of
from combat.rules.plain.sheet import sheet_of
from combat.sdk import Button, Draft, Known, Refusal, Result, Token
from combat.sdk.mat import Cover, Shelter, cover_from

_IN_A_ROW = 4


class Target(sdk.Action):
    """Say whom a token aims at. The log gives the range and cover, and the table does the rest."""

    label = "aiming"
    type: Literal["target"] = "target"
    token: sdk.Id
    target: sdk.Id

    def check(self, known: Known) -> None:
        if known.token(self.target).id == self.token:
            raise Refusal("invalid", "Choose another token.")

    def _measured(self, known: Known) -> tuple[float, Shelter]:
        token, target = known.own_token(self.token), known.token(self.target)
        shelter = cover_from(known.open_mat(token, target), token.creature, target.creature)
        return known.feet_between(token, target), shelter

    def preview(self, known: Known) -> sdk.Preview:
        feet, shelter = self._measured(known)
        cover = _in_words(shelter) + (f" · {shelter.reason}" if shelter.reason else "")
        return sdk.Preview(
            headline=known.distance(feet),
            note="" if shelter.cover is Cover.NONE else cover,
            rows=(("Range", known.distance(feet)), ("Cover", cover)),
            covers={} if shelter.cover is Cover.NONE else {self.target: shelter.cover},
        )

    def steps(self, draft: Draft) -> Iterator[Result]:
        feet, shelter = self._measured(draft.known())
        advice = sdk.quiet(f" · {draft.distance(feet)} · {_in_words(shelter)}")
        draft.tell(draft[self.token], " targets ", draft[self.target], advice)
        yield Result({"feet": sdk.tidy(feet), "cover": shelter.cover}, sdk.EVERYONE)


def _in_words(shelter: Shelter) -> str:
    return "no cover" if shelter.cover is Cover.NONE else f"{shelter.cover} cover"


def rolls_of(known: Known, token: Token) -> list[SavedRoll]:
    """Its own, and those of the table that it has none in place of."""
    own = sheet_of(token).rolls
    names = {each.name.casefold() for each in own}
    common = (each for each in settings_of(known.table).rolls if each.name.casefold() not in names)
    return [*own, *common]


def bar_of(known: Known, token: Token) -> sdk.Bar:
    rolls = rolls_of(known, token)
    buttons = [
        Button(
            label=each.name,
            command={"type": "roll", "dice": f"{each.dice} # {each.name}", "private": each.private},
            hint=each.dice + ", in private" * each.private,
            group="Rolls" if len(rolls) > _IN_A_ROW and place >= _IN_A_ROW - 1 else None,
        )
        for place, each in enumerate(rolls)
    ]
    aim = Button(label="Target", needs="target", command={"type": "target"}, dice=False)
    buttons.append(aim.but(hint="See the range and cover, and tell the table"))
    if known.fights(token) and (dice := dice_of(known, token)):
        again = Button(label="Roll initiative", command={"type": "roll_initiative"}, minor=True)
        buttons.append(again.but(hint=dice))
    if is_awaited(known, token):
        typed = Button(label="Enter initiative", needs="text", command={"type": "type_initiative"})
        buttons.append(typed.but(asks="Your initiative", urgent=True))
    return sdk.Bar(buttons=tuple(buttons))
