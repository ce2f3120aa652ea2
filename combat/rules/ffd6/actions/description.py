"""Narration, and what the GM makes of it."""

from collections.abc import Iterable
from typing import Literal

from combat.model import Flag, Id, Json
from combat.refusal import Refusal, refusal_of
from combat.rules.ffd6.basics.steps import Ask, Replies, Reply, Step, Typed, choice, name_of
from combat.rules.ffd6.character.fighter import Boon, Fighter, note
from combat.rules.ffd6.character.gear import ELEMENTS, Element
from combat.rules.ffd6.character.typos import check_element
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Input, Offer
from combat.table.engine.requests import Command
from combat.table.engine.vantage import Vantage
from combat.table.state.log import quiet

DULL = -2

ELEMENT = Input(name="element", label="Element", hints=ELEMENTS)
MODIFIER = Input(name="modifier", label="Modifier", hints=("+2",))


def bestow(draft: Draft, token: str, boon: Boon) -> None:
    note(draft, token, boon=boon if boon != Boon() else None)
    draft.tell(
        "The GM rules on ", draft.state.tokens[token], "’s next roll", quiet(f" · {told(boon)}")
    )


def told(boon: Boon) -> str:
    parts = [
        f"{boon.modifier:+}".replace("-", "−") if boon.modifier else "",
        "the target’s AVD is 0" if boon.no_avd else "",
        f"{boon.element} on the weapon" if boon.element else "",
    ]
    return ", ".join(filter(None, parts)) or "as usual"


class Judge(Step):
    what: str
    narration: str | None

    def asks(self, draft: Draft) -> Iterable[Ask]:
        return [Ask("description", self.token, for_gm=True)]

    def title(self, vantage: Vantage) -> str:
        return f"{name_of(vantage, self.token)}: {self.what}"

    def offer(self, vantage: Vantage, token: str) -> Offer:
        choices = (
            choice("Roll as it is", "decline", best=True),
            choice("Dull", "dull", f"−{-DULL}"),
            choice("Well told", "well_told", f"+{-DULL}"),
            choice("A weak spot", "no_avd", "AVD 0"),
            choice("An element on the weapon", "element").but(inputs=(ELEMENT,)),
            choice("Another modifier", "modifier").but(inputs=(MODIFIER,)),
        )
        return Offer(
            text=f"“{self.narration}”" if self.narration else "No description.", choices=choices
        )

    def check(self, reply: Reply) -> None:
        if reply.choice in ("element", "modifier") and getattr(reply, reply.choice) is None:
            raise Refusal("invalid", f"Say which {reply.choice}.")
        check_element(reply.element)

    def run(self, draft: Draft, replies: Replies) -> Iterable[Step | Json]:
        reply = replies[self.token]
        rulings: dict[str, Json] = {
            "dull": {"modifier": DULL},
            "well_told": {"modifier": -DULL},
            "no_avd": {"no_avd": True},
            "element": {"element": reply.element},
            "modifier": {"modifier": reply.modifier},
        }
        if reply.choice in rulings:
            bestow(draft, self.token, Fighter(draft, self.token).boon.but(**rulings[reply.choice]))
        return ()


class Reward(Command):
    """Rule on a token's next roll, in place of any earlier ruling."""

    label = "a ruling on a description"
    type: Literal["reward"] = "reward"
    token: Id
    modifier: Typed = 0
    no_avd: Flag = False
    element: Element | None = None

    def perform(self, draft: Draft) -> None:
        check_element(self.element)
        boon = Boon(modifier=self.modifier, no_avd=self.no_avd, element=self.element)
        bestow(draft, draft.token(self.token).id, boon)

    def preview(self, vantage: Vantage) -> Json:
        vantage.own_token(self.token)
        inputs = [each.as_json() for each in (MODIFIER, ELEMENT)]
        card = {"headline": "on its next roll", "note": "", "rows": [], "inputs": inputs}
        return card | {"refusal": refusal_of(check_element, self.element)}
