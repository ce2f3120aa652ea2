"""Prompts: an action that stops to ask, and resolves when the last answer is in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from pydantic import Field

from combat.mat.geometry.grid import Cell
from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.engine.cards import Row
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Pending, Prompt, Seat, Token
from combat.table.state.log import GM, Audience, quiet

# Of a prompt, what all may know who see that it is open.
PUBLIC = frozenset({"kind", "token", "pending", "for_gm"})


class Place(Model):
    """A cell that a choice can be made on."""

    at: Cell
    walk: tuple[Cell, ...]
    detail: str


class Input(Model):
    """A further field of the answer: a choice among `options`, or else free text."""

    name: str
    label: str
    options: tuple[tuple[str, str], ...] = ()
    hints: tuple[str, ...] = ()
    value: str = ""  # what is sent unless it is changed


PRIVATE = Input(name="private", label="Dice", options=(("", "in the open"), ("on", "in private")))


class Choice(Model):
    label: str
    reply: Json  # the fields of the `answer` that makes it
    detail: str = ""
    # By the name and value of one of the offer's inputs, in place of `detail`.
    details: dict[str, dict[str, str]] = Field(default_factory=dict)
    places: tuple[Place, ...] = ()  # the first is the default
    inputs: tuple[Input, ...] = ()
    best: bool = False  # what “Answer for all monsters” takes


class Offer(Model):
    """A prompt as the one who answers it sees it."""

    text: str
    choices: tuple[Choice, ...]
    inputs: tuple[Input, ...] = ()
    dice: str | None = None  # what a choice may roll, for entering real dice
    # For an answer that is built from cards, the query that helps: see `combat.table.engine.cards`.
    editor: Literal["planner", "line_up"] | None = None


class Scenery(Model):
    """What everyone is shown of an action while it waits."""

    title: str
    cells: tuple[Cell, ...] = ()
    sheltered: tuple[Cell, ...] = ()
    rows: tuple[Row, ...] = ()


class Procedure(ABC):
    """How one kind of action asks and resolves."""

    outlives_actor: ClassVar[bool] = False

    @abstractmethod
    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery: ...

    def known_to(self, vantage: Vantage, pending: Pending) -> bool:
        """Whether the seat may know that this action is waiting."""
        return any(vantage.knows(vantage.state.tokens[token]) for token in pending.tokens)

    @abstractmethod
    def offers(self, vantage: Vantage, pending: Pending, prompts: Sequence[Prompt]) -> list[Offer]:
        """One for each prompt. They are asked for together, so that they can share work."""

    @abstractmethod
    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        """Check an answer and record it. It may ask a further prompt."""

    @abstractmethod
    def resolve(self, draft: Draft, pending: Pending) -> Json:
        """Play the action out. It must not refuse, or the last prompt would be stuck."""


def begin(
    draft: Draft, kind: str, actor: Token | None, others: Iterable[Token], details: Model
) -> Pending:
    tokens = dict.fromkeys(token.id for token in (actor, *others) if token)
    return Pending(
        id=draft.new_id(),
        scene=draft.scene.id,
        kind=kind,
        actor=actor.id if actor else None,
        tokens=tuple(tokens),
        details=details.as_json(),
    )


def ask(draft: Draft, pending: Pending, kind: str, token: str, for_gm: bool = False) -> None:
    draft.put(Prompt(id=draft.new_id(), pending=pending.id, kind=kind, token=token, for_gm=for_gm))


def proceed(draft: Draft, pending: Pending) -> Json:
    """Wait if a prompt is open, and resolve if none is."""
    # Even with no dice, who is asked and what comes of it tell the player something.
    draft.leave_undo_to_gm()
    if open_prompts(draft, pending):
        draft.put(pending)
        return {"pending": pending.id}
    draft.drop(pending)
    return draft.rules.procedures[pending.kind].resolve(draft, pending)


def answer(draft: Draft, prompt: Prompt, reply: Json) -> Json:
    draft.drop(prompt)
    pending = draft.state.pending[prompt.pending]
    return proceed(
        draft, draft.rules.procedures[pending.kind].accept(draft, pending, prompt, reply)
    )


def best_choice(vantage: Vantage, prompt: Prompt) -> Choice | None:
    pending = vantage.state.pending[prompt.pending]
    [offer] = vantage.rules.procedures[pending.kind].offers(vantage, pending, [prompt])
    return next((choice for choice in offer.choices if choice.best), None)


def unseen_in(vantage: Vantage, pending: Pending) -> set[str]:
    """The monsters in a player's action that this player does not know of."""
    tokens = vantage.state.tokens
    actor = tokens.get(pending.actor or "")
    seat = vantage.state.seats.get(actor.owner or "") if actor else None
    if seat is None:
        return set()
    player = vantage.of(seat.but(scene=pending.scene))
    return {t for t in pending.tokens if not (tokens[t].owner or player.knows(tokens[t]))}


def answer_unseen(draft: Draft, pending: Pending) -> Pending:
    """They take their best choice at once, since a wait would show that they are there."""
    unseen = unseen_in(draft, pending)
    seat, draft.seat = draft.seat, draft.seat.but(role="gm")
    for prompt in [each for each in open_prompts(draft, pending) if each.token in unseen]:
        # Each answer can take a cell from the next.
        draft.put(pending)
        if choice := best_choice(draft, prompt):
            draft.drop(prompt)
            pending = draft.rules.procedures[pending.kind].accept(
                draft, pending, prompt, choice.reply
            )
            said = " is unseen, and answers at once", quiet(f" · {choice.label}")
            draft.tell(draft.state.tokens[prompt.token], *said, to=GM)
    draft.seat = seat
    return pending


def cancel(draft: Draft, pending: Pending) -> None:
    draft.drop(pending, *open_prompts(draft, pending))


def forget(draft: Draft, token: Token) -> None:
    """Go on without a token that has left the mat."""
    for pending in [each for each in draft.state.pending.values() if token.id in each.tokens]:
        rest = pending.but(
            actor=None if pending.actor == token.id else pending.actor,
            tokens=tuple(each for each in pending.tokens if each != token.id),
            replies=tuple(reply for reply in pending.replies if reply[0] != token.id),
            claims={each: at for each, at in pending.claims.items() if each != token.id},
        )
        draft.drop(*(prompt for prompt in open_prompts(draft, pending) if prompt.token == token.id))
        if rest.actor == pending.actor or draft.rules.procedures[pending.kind].outlives_actor:
            proceed(draft, rest)
        else:
            cancel(draft, pending)


def open_prompts(vantage: Vantage, pending: Pending) -> list[Prompt]:
    return [prompt for prompt in vantage.state.prompts.values() if prompt.pending == pending.id]


def may_answer(seat: Seat, prompt: Prompt, token: Token) -> bool:
    return seat.is_gm or (token.obeys(seat) and not prompt.for_gm)


def to_answer(vantage: Vantage, prompt_id: str) -> Prompt:
    prompt = vantage.state.prompts.get(prompt_id)
    if prompt is None or not vantage.knows(vantage.state.tokens[prompt.token]):
        raise Refusal("not_found", "That prompt is not open.")
    if not may_answer(vantage.seat, prompt, vantage.state.tokens[prompt.token]):
        raise Refusal("forbidden", "That prompt is not yours to answer.")
    return prompt


def check_free(vantage: Vantage, token: Token) -> None:
    if any(token.id in pending.tokens for pending in vantage.state.pending.values()):
        raise Refusal("waiting", f"{token.name} is in an action that is waiting for answers.")


def waiting_here(vantage: Vantage) -> list[Pending]:
    return [each for each in vantage.state.pending.values() if each.scene == vantage.seat.scene]


def still_waiting() -> Refusal:
    return Refusal("waiting", "An action is waiting for answers. The GM can cancel it.")


def check_none_open(vantage: Vantage) -> None:
    if waiting_here(vantage):
        raise still_waiting()


def claimed_cells(vantage: Vantage) -> dict[Cell, Token]:
    """Only by tokens that the seat knows, or it would learn of the others."""
    tokens = vantage.state.tokens
    return {
        cell: tokens[token]
        for pending in vantage.state.pending.values()
        for token, at in pending.claims.items()
        if vantage.knows(tokens[token])
        for cell in vantage.grid.footprint(at, tokens[token].size)
    }


def check_unclaimed(vantage: Vantage, token: Token) -> None:
    claimed = claimed_cells(vantage)
    for cell in vantage.grid.footprint(token.at, token.size):
        if cell in claimed:
            raise Refusal("occupied", f"{claimed[cell].name} has already chosen that place.")


def check_outside(vantage: Vantage, token: Token) -> None:
    """A latecomer to a waiting area would be unharmed in it, and could shelter the rest."""
    cells = set(vantage.grid.footprint(token.at, token.size))
    for pending in vantage.state.pending.values():
        procedure = vantage.rules.procedures[pending.kind]
        known = procedure.known_to(vantage, pending)
        if known and not cells.isdisjoint(procedure.scenery(vantage, pending).cells):
            raise Refusal("waiting", "That place is in an action that is waiting for answers.")


def onlookers(vantage: Vantage, pending: Pending) -> Audience:
    """Those who are shown this action while it waits."""
    procedure = vantage.rules.procedures[pending.kind]
    return vantage.audience(lambda viewer: procedure.known_to(viewer, pending))


def shown(vantage: Vantage) -> Json:
    """The view's `pending` and `prompts`. Others learn who is being waited for, and no more."""
    seat, tokens = vantage.seat, vantage.state.tokens
    actions, asked = {}, {}
    for pending in vantage.state.pending.values():
        procedure = vantage.rules.procedures[pending.kind]
        if not procedure.known_to(vantage, pending):
            continue
        known = [p for p in open_prompts(vantage, pending) if vantage.knows(tokens[p.token])]
        actions[pending.id] = procedure.scenery(vantage, pending).as_json()
        for prompt in known:
            asked[prompt.id] = prompt.model_dump(include=set(PUBLIC))
        own = [prompt for prompt in known if may_answer(seat, prompt, tokens[prompt.token])]
        for prompt, offer in zip(
            own, procedure.offers(vantage, pending, own) if own else (), strict=True
        ):
            asked[prompt.id] |= offer.as_json()
    return {"pending": actions, "prompts": asked}
