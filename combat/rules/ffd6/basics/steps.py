"""What all the steps of these rules share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from combat.rules.ffd6.character.gear import Element
from combat.sdk import Draft, Input, Known, Model, Reply, Step, Token, World
from combat.sdk.dice import Rehearsal
from combat.sdk.waiting import Declared, chosen_from, keep


def _plain_sign(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    return re.sub(r"^([-+]) +", r"\1", typed.strip().replace("−", "-"))


# Not strict, since a card's fields arrive as they were typed.
Typed = Annotated[int, Field(ge=-1000, le=1000), BeforeValidator(_plain_sign)]


class TypedIn(Model):
    """What can be typed beside a choice."""

    element: Element | None = None
    modifier: Typed | None = None
    difficulty: Typed | None = None


def one_of(name: str, label: str, options: Mapping[str, str], value: str | None = None) -> Input:
    """A list to choose from on a card. The default is `value`, or else the first."""
    chosen = value or next(iter(options))
    return Input(name=name, label=label, options=tuple(options.items()), value=chosen)


class FighterStep(Step):
    binding = ("stop", "fled")
    token: str

    def concerns(self, draft: Draft) -> list[str]:
        """Those whose numbers may decide it."""
        return self.tokens

    def actor(self, draft: Draft) -> str | None:
        return None

    def keeps(self, draft: Draft, held: Sequence[Token], later: Sequence[Step]) -> Declared:
        return keep([*held, *draft.owned_tokens(), *concerned(draft, [self, *later])])

    def title(self, known: Known) -> str:
        return known[self.token].name

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        typed = TypedIn.read(reply.fields)
        chosen_from(self.offer(known, token), reply)
        check_d6s(known, reply.rolled)
        return reply.but(fields=typed.as_json())


def check_d6s(world: World, faces: Sequence[int]) -> None:
    rehearsal = Rehearsal(world, faces)
    for _ in faces:
        rehearsal.die(6)


def concerned(draft: Draft, steps: Iterable[Step]) -> list[Token]:
    own = (step for step in steps if isinstance(step, FighterStep) and step.stands(draft))
    return list(filter(None, (draft.find(each) for step in own for each in step.concerns(draft))))
