"""An action is a list of steps. Any step can ask, wait for the answers, and add steps."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from inspect import isabstract
from typing import ClassVar, NamedTuple

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.engine.declared import keep
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.rolls import check_faces
from combat.table.engine.widgets import Choice, Offer, Scenery, choice
from combat.table.engine.world import Known
from combat.table.state.entities import Declared, Reply, Token
from combat.table.state.log import Audience

_STEPS: dict[str, type["Step"]] = {}


class Ask(NamedTuple):
    """A prompt for whoever plays a token."""

    kind: str  # all who know the token see this
    token: str
    for_gm: bool = False
    reply: Reply | None = None  # if it is answered beforehand, so that nobody waits


class Result(NamedTuple):
    """Fields of the command's answer, which its sender gets only if they are of the audience."""

    fields: Json
    to: Audience
    revises: bool = False  # otherwise an earlier step's fields stand


Replies = Mapping[str, Reply]  # by token, in the order given


class Step(Model):
    """It is stored while it waits, so a change to its tag or fields needs an `Upgrade`."""

    tag: ClassVar[str]  # the rule set's name, a dot and its own
    involves: ClassVar[tuple[str, ...]] = ("token", "target")  # the fields that may name tokens
    # Conditions that hold even if they were given after it was declared, as helplessness does.
    binding: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        if isabstract(cls):
            return
        if "." not in (tag := vars(cls).get("tag", "")):
            raise TypeError(f"{cls.__name__} needs a tag, such as “my_rules.attack”.")
        if _STEPS.get(tag, cls).__qualname__ != cls.__qualname__:
            raise TypeError(f"Two steps have the tag “{tag}”.")
        _STEPS[tag] = cls

    @abstractmethod
    def run(self, draft: Draft, replies: Replies) -> "Outcome":
        """Do it, and give what comes next. After a wait it must not refuse, or it is stuck."""

    @property
    def tokens(self) -> list[str]:
        """Those that cannot move while it waits."""
        return [token for field in self.involves if (token := getattr(self, field, None))]

    @property
    def holds(self) -> list[str]:
        """Those that cannot move even while an earlier step waits."""
        return []

    def stands(self, truth: Truth) -> bool:
        """If not, it is passed over."""
        return all(map(truth.find, self.tokens))

    def asks(self, draft: Draft) -> Iterable[Ask]:
        return ()

    def actor(self, draft: Draft) -> str | None:
        """Whose player must not be kept waiting by a monster that they do not know is there."""
        return next(
            (token for token in self.tokens if (it := draft.find(token)) and it.owner), None
        )

    def keeps(self, draft: Draft, held: Sequence[Token], later: Sequence["Step"]) -> Declared:
        """The numbers that it is played with, whatever is edited while it waits."""
        return keep(held)

    def known_to(self, known: Known, held: Sequence[str]) -> bool:
        """Whether the seat may know that it waits."""
        return any(map(known.find, held))

    def title(self, known: Known) -> str:
        return ", ".join(known[token].name for token in self.tokens)

    def scenery(self, known: Known) -> Scenery:
        return Scenery(title=self.title(known))

    def offer(self, known: Known, token: str) -> Offer:
        return GO_ON

    def offers(self, known: Known, tokens: Sequence[str]) -> list[Offer]:
        """They are asked for together, so that they can share work."""
        return [self.offer(known, token) for token in tokens]

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        """Refuse an answer that the offer does not allow, or give it as it is to be kept."""
        offer = self.offer(known, token)
        chosen = chosen_from(offer, reply)
        allowed = {*chosen.reply, *(each.name for each in (*offer.inputs, *chosen.inputs))}
        if stray := reply.fields.keys() - allowed:
            raise Refusal("invalid", f"{min(stray)[:40]}: there is no such field.")
        if reply.rolled:
            if offer.dice is None:
                raise Refusal("invalid", "rolled: this answer rolls no dice.")
            check_faces(known, offer.dice, reply.rolled)
        return reply

    def stored(self) -> Json:
        return {"step": self.tag, **self.as_json()}


Outcome = Iterable[Step | Result] | None

GO_ON = Offer(
    text="There is nothing left to decide.", choices=(choice("Go on", "decline", best=True),)
)


def chosen_from(offer: Offer, reply: Reply) -> Choice:
    choices = {each.reply["choice"]: each for each in offer.choices}
    if reply.choice not in choices:
        raise Refusal("invalid", f"choice: choose from {', '.join(choices)}.")
    return choices[reply.choice]


def restored(stored: Json) -> Step:
    if (kind := _STEPS.get(stored["step"])) is None:
        raise Refusal("invalid", f"These rules have no step “{stored['step'][:80]}”.")
    return kind.recall({name: value for name, value in stored.items() if name != "step"})
