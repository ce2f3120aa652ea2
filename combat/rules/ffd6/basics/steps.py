"""An action as a list of steps, any of which can stop to ask."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field

from combat.model import Json, Model, Name
from combat.refusal import Refusal
from combat.rules.ffd6.character.gear import Element
from combat.table.engine import prompts
from combat.table.engine.declared import Declared, as_declared, keep, seen_as_declared
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Choice, Offer, Procedure, Scenery
from combat.table.engine.vantage import Vantage
from combat.table.indexes.occupancy import owned_on
from combat.table.play.rolls import Rehearsal, Rolled
from combat.table.state.entities import Pending, Prompt, Token

KIND = "steps"


def _plain_sign(typed: object) -> object:
    return (
        re.sub(r"^([-+]) +", r"\1", typed.strip().replace("−", "-"))
        if isinstance(typed, str)
        else typed
    )


# Not strict, since a card's fields arrive as they were typed.
Typed = Annotated[int, Field(ge=-1000, le=1000), BeforeValidator(_plain_sign)]

_STEPS: dict[str, type["Step"]] = {}


class Ask(NamedTuple):
    kind: str
    token: str
    for_gm: bool = False


class Reply(Model):
    choice: Name
    rolled: Rolled = ()
    element: Element | None = None
    modifier: Typed | None = None
    difficulty: Typed | None = None


class Answered(Reply):
    by_gm: bool


Replies = Mapping[str, Answered]


class Step(Model):
    """Stored while it waits, under its class's name."""

    involves: ClassVar[tuple[str, ...]] = ("token",)  # the fields that name tokens
    token: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        _STEPS[cls.__name__] = cls

    @property
    def tokens(self) -> list[str]:
        return [token for field in self.involves if (token := getattr(self, field))]

    def concerns(self, draft: Draft) -> list[str]:
        """Those whose numbers may decide it."""
        return self.tokens

    def actor(self, draft: Draft) -> str | None:
        """Whose action waits for it, and must not wait for a monster that they do not know."""
        return None

    def stands(self, vantage: Vantage) -> bool:
        """False once someone whom it needs has left the scene."""
        tokens = (vantage.state.tokens.get(token) for token in self.tokens)
        return all(token and token.scene == vantage.seat.scene for token in tokens)

    def asks(self, draft: Draft) -> Iterable[Ask]:
        return ()

    def title(self, vantage: Vantage) -> str:
        return name_of(vantage, self.token)

    def offer(self, vantage: Vantage, token: str) -> Offer:
        return _GO_ON

    def check(self, reply: Reply) -> None:
        """Refuse an answer that lacks what its choice needs."""
        return

    @abstractmethod
    def run(self, draft: Draft, replies: Replies) -> Iterable["Step | Json"]:
        """Do it. It gives the steps that come next, and fields of the command's result."""

    def stored(self) -> Json:
        return {"step": type(self).__name__, **self.as_json()}


class _Waiting(Model):
    steps: tuple[Json, ...]
    declared: Declared = Field(default_factory=dict)


_GO_ON = Offer(
    text="There is nothing left to decide.",
    choices=(Choice(label="Go on", reply={"choice": "decline"}, best=True),),
)


def name_of(vantage: Vantage, token: str) -> str:
    found = vantage.state.tokens.get(token)
    return found.name if found and vantage.knows(found) else "Something"


def choice(label: str, key: str, detail: str = "", best: bool = False) -> Choice:
    return Choice(label=label, reply={"choice": key}, detail=detail, best=best)


def restored(stored: Iterable[Json]) -> list[Step]:
    return [
        _STEPS[each["step"]].read({name: value for name, value in each.items() if name != "step"})
        for each in stored
    ]


def check_faces(draft: Draft, faces: Sequence[int]) -> None:
    rehearsal = Rehearsal(draft, faces)
    for _ in faces:
        rehearsal.die(6)


def play(draft: Draft, steps: Iterable[Step], replies: Replies | None = None) -> Json:
    """Run steps until one must ask. `replies` are the answers to the first."""
    queue, result = list(steps), Json()
    while queue:
        step, *queue = queue
        if step.stands(draft):
            if replies is None and (asks := list(step.asks(draft))):
                return result | _wait(draft, [step, *queue], asks)
            outcome = list(step.run(draft, replies or {}))
            queue = [each for each in outcome if isinstance(each, Step)] + queue
            for fields in outcome:
                result = result if isinstance(fields, Step) else fields | result
        replies = None
    return result


def concerned(draft: Draft, steps: Iterable[Step]) -> list[Token]:
    ids = (each for step in steps if step.stands(draft) for each in step.concerns(draft))
    return [draft.state.tokens[each] for each in ids if each in draft.state.tokens]


def _wait(draft: Draft, steps: Sequence[Step], asks: Sequence[Ask]) -> Json:
    tokens = [draft.state.tokens[each] for each in (*steps[0].tokens, *(a.token for a in asks))]
    declared = keep(
        [*tokens, *owned_on(draft.state.tokens, draft.scene.id), *concerned(draft, steps)]
    )
    waiting = _Waiting(steps=tuple(step.stored() for step in steps), declared=declared)
    pending = prompts.begin(draft, KIND, None, tokens, waiting)
    for ask in asks:
        prompts.ask(draft, pending, *ask)
    pending = prompts.answer_unseen(draft, pending.but(actor=steps[0].actor(draft)))
    return prompts.proceed(draft, pending.but(actor=None))


class Steps(Procedure):
    outlives_actor = True

    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery:
        step = _first(pending)
        return Scenery(title=step.title(vantage) if step.stands(vantage) else "Waiting")

    def offers(self, vantage: Vantage, pending: Pending, prompts: Sequence[Prompt]) -> list[Offer]:
        step, vantage = (
            _first(pending),
            seen_as_declared(vantage, _Waiting.read(pending.details).declared),
        )
        return [step.offer(vantage, p.token) if step.stands(vantage) else _GO_ON for p in prompts]

    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        answer = Reply.read(reply)
        [offer] = self.offers(draft.of(draft.seat), pending, [prompt])
        choices = [each.reply["choice"] for each in offer.choices]
        if answer.choice not in choices:
            raise Refusal("invalid", f"choice: choose from {', '.join(choices)}.")
        check_faces(draft, answer.rolled)
        _first(pending).check(answer)
        answered = answer.as_json() | {"by_gm": draft.seat.is_gm}
        return pending.but(replies=(*pending.replies, (prompt.token, answered)))

    def resolve(self, draft: Draft, pending: Pending) -> Json:
        replies = {token: Answered.read(reply) for token, reply in pending.replies}
        waiting = _Waiting.read(pending.details)
        with as_declared(draft, waiting.declared, binding=("stop", "fled")):
            return play(draft, restored(waiting.steps), replies)


def _first(pending: Pending) -> Step:
    return restored(pending.details["steps"][:1])[0]
