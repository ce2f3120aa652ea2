"""The three things that a seat can send: commands, queries and gestures."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import Annotated, ClassVar, TypeVar

from pydantic import Field

from combat.limits import MAX_AT_ONCE
from combat.model import Flag, Id, Json, Model, Whole
from combat.refusal import Refusal, refusal_of
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft
from combat.table.engine.steps import Outcome
from combat.table.engine.vantage import Vantage
from combat.table.engine.widgets import Preview
from combat.table.engine.world import Known
from combat.table.indexes.area_optics import clouds_on
from combat.table.state.entities import Seat, Token


class Request(Model, ABC):
    type: str
    id: Id | None = Field(None, description="Any string that the client makes unique.")

    @classmethod
    @cache
    def type_name(cls) -> str:
        name: str = cls.model_fields["type"].default
        return name

    def given(self, *leave_out: str) -> Json:
        """The fields that the sender set."""
        names = self.model_fields_set - {"id", "type", "during", "anyway", *leave_out}
        return {name: getattr(self, name) for name in names}


class During(Model):
    scene: Id
    round: Whole | None = Field(None, description="Null outside a fight.")


class Command(Request):
    during: During | None = Field(
        None,
        exclude=True,
        description="For one that is sent late: it is refused if that scene or round is over.",
    )
    anyway: Flag = Field(
        False,
        exclude=True,
        description="Go ahead against the game's rules: for the GM, or at a table that advises.",
    )
    label: ClassVar[str]  # completes "undoes ..."
    for_players: ClassVar[bool] = False
    while_paused: ClassVar[bool] = False
    internal: ClassVar[bool] = False  # the server sends it itself, so no client may

    @abstractmethod
    def perform(self, draft: Draft) -> Json | None:
        """Change the draft and answer the sender, or raise a refusal."""


Tokens = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_AT_ONCE)]


class OnToken(Command):
    """A command for one token, which `for_each` can do for many."""

    token: Id

    def is_moot(self, draft: Draft) -> bool:
        """Whether there is nothing to do for this token, which among many is no fault."""
        return False


class Action(Command):
    """A command that is checked and previewed on what its sender knows, and played as steps."""

    for_players = True

    @abstractmethod
    def steps(self, draft: Draft) -> Outcome:
        """Pay what it costs, and give what happens."""

    def check(self, known: Known) -> None:
        """Raise a refusal. It costs nothing, which is why it must tell nothing new."""
        return

    def preview(self, known: Known) -> Preview:
        """It is asked for even if `check` refuses."""
        return Preview()

    def previewed(self, known: Known) -> Preview:
        self._check_owner(known)
        preview, refusal = self.preview(known), refusal_of(self.check, known)
        if refusal and refusal.get("anyway") and not known.seat.is_gm:
            refusal = refusal_of(self.check, known.with_leave()) or refusal
        viewer, target = (known.find(getattr(self, name, None)) for name in ("token", "target"))
        rows = _hard_to_see(known, viewer, target) if viewer and target and viewer != target else ()
        return preview.but(rows=(*preview.rows, *rows), refusal=refusal)

    def allow(self, known: Known) -> None:
        self._check_owner(known)
        self.check(known)

    def perform(self, draft: Draft) -> Json:
        self.allow(draft.known())
        return play(draft, self.steps(draft) or ())

    def _check_owner(self, known: Known) -> None:
        if token := getattr(self, "token", None):
            known.own_token(token)


def _hard_to_see(known: Known, viewer: Token, target: Token) -> list[tuple[str, str]]:
    """For the table to judge, since what it does to a roll differs from game to game."""
    notes = [f"{viewer.name} is invisible"] if viewer.invisible else []
    murky = isinstance(known, Vantage) and _is_murky(known)
    sight = known.sight_of(viewer, target) if murky or viewer.blind or target.invisible else "clear"
    if sight != "clear":
        how = "cannot see {}" if sight == "unseen" else "sees {} only dimly"
        notes.append(f"{viewer.name} {how.format(target.name)}")
    return [("Sight", note) for note in notes]


def _is_murky(known: Vantage) -> bool:
    clouds = clouds_on(known.state, known.scene.id)
    return known.scene.lighting != "bright" or any(any(map(known.sees, it.volume)) for it in clouds)


class Query(Request):
    private: ClassVar[bool] = False  # not even for the GM, viewing the table as this seat

    @abstractmethod
    def answer(self, known: Known) -> Json: ...


class Gesture(Request):
    """A ping, a ruler, a drag or an aim: shown as it happens, and never stored."""

    lasts: ClassVar[bool] = True  # until its maker's next, or a rest

    def is_for(self, seat: Seat) -> bool:
        return True

    @abstractmethod
    def seen(self, maker: Vantage, viewer: Vantage) -> Json | None:
        """What a viewer is shown, if anything. The maker is the first viewer."""


def check_not_watching(seat: Seat) -> None:
    if seat.is_spectator:
        raise Refusal("forbidden", "A spectator can only watch.")


def check_sender(seat: Seat, command: Command) -> None:
    check_not_watching(seat)
    if not seat.is_gm and not command.for_players:
        raise Refusal("forbidden", "Only the GM can do that.")


R = TypeVar("R", bound=Request)


def read_request(message: object, kinds: Iterable[type[R]]) -> R:
    if not isinstance(message, dict):
        raise Refusal("invalid", "Send a JSON object with a type.")
    name = message.get("type")
    if not isinstance(name, str):
        raise Refusal("invalid", "type: this is missing, or is not text.")
    for kind in kinds:
        if kind.type_name() == name:
            return kind.read(message)
    raise Refusal("invalid", f"type: “{name[:40]}” is not known here.")
