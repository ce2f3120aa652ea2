"""Narration, and what the GM makes of it."""

from collections.abc import Iterable
from typing import Literal

from combat import sdk
from combat.rules.ffd6.basics.steps import FighterStep, Typed
from combat.rules.ffd6.character.fighter import Boon, Fighter, note
from combat.rules.ffd6.character.gear import ELEMENTS, Element
from combat.rules.ffd6.character.typos import check_element
from combat.sdk import Draft, Known, Refusal, Step, quiet

DULL = -2

ELEMENT = sdk.Input(name="element", label="Element", hints=ELEMENTS)
MODIFIER = sdk.Input(name="modifier", label="Modifier", hints=("+2",))


def set_boon(draft: Draft, token: str, boon: Boon) -> None:
    note(draft, token, boon=boon if boon != Boon() else None)
    draft.tell("The GM rules on ", draft[token], "’s next roll", quiet(f" · {told(boon)}"))


def told(boon: Boon) -> str:
    parts = [
        f"{boon.modifier:+}".replace("-", "−") if boon.modifier else "",
        "the target’s AVD is 0" if boon.no_avd else "",
        f"{boon.element} on the weapon" if boon.element else "",
    ]
    return ", ".join(filter(None, parts)) or "as usual"


class Judge(FighterStep):
    tag = "ffd6.judge"
    what: str
    narration: str | None

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        return [sdk.Ask("description", self.token, for_gm=True)]

    def title(self, known: Known) -> str:
        return f"{known[self.token].name}: {self.what}"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        choices = (
            sdk.choice("Roll as it is", "decline", best=True),
            sdk.choice("Dull", "dull", f"−{-DULL}"),
            sdk.choice("Well told", "well_told", f"+{-DULL}"),
            sdk.choice("A weak spot", "no_avd", "AVD 0"),
            sdk.choice("An element on the weapon", "element").but(inputs=(ELEMENT,)),
            sdk.choice("Another modifier", "modifier").but(inputs=(MODIFIER,)),
        )
        text = f"“{self.narration}”" if self.narration else "No description."
        return sdk.Offer(text=text, choices=choices)

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        reply = super().accept(known, token, reply)
        if reply.choice in ("element", "modifier") and reply.fields[reply.choice] is None:
            raise Refusal("invalid", f"Say which {reply.choice}.")
        check_element(reply.fields["element"])
        return reply

    def run(self, draft: Draft, replies: sdk.Replies) -> None:
        reply = replies[self.token]
        rulings: dict[str, sdk.Json] = {
            "dull": {"modifier": DULL},
            "well_told": {"modifier": -DULL},
            "no_avd": {"no_avd": True},
            "element": {"element": reply.fields["element"]},
            "modifier": {"modifier": reply.fields["modifier"]},
        }
        if reply.choice in rulings:
            set_boon(
                draft, self.token, Fighter(draft, self.token).boon.but(**rulings[reply.choice])
            )


class Reward(sdk.Action):
    """Rule on a token's next roll, in place of any earlier ruling."""

    label = "a ruling on a description"
    for_players = False
    type: Literal["reward"] = "reward"
    token: sdk.Id
    modifier: Typed = 0
    no_avd: sdk.Flag = False
    element: Element | None = None

    def check(self, known: Known) -> None:
        check_element(self.element)

    def preview(self, known: Known) -> sdk.Preview:
        return sdk.Preview(headline="on its next roll", inputs=(MODIFIER, ELEMENT))

    def steps(self, draft: Draft) -> Iterable[Step]:
        boon = Boon(modifier=self.modifier, no_avd=self.no_avd, element=self.element)
        set_boon(draft, self.token, boon)
        return ()
