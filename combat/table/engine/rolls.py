"""Rolling at the table: real dice first, then the server's."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from combat.dice.limits import MAX_SIDES
from combat.dice.notation import parse
from combat.dice.rolling import Face, Roll, roll
from combat.model import Flag, Whole
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.world import World
from combat.table.state.entities import Token
from combat.table.state.log import EVERYONE, GM, Audience, Span, both, quiet, readers


def _as_faces(faces: object) -> object:
    for face in faces if isinstance(faces, list | tuple) else ():
        if type(face) is not int or not 1 <= face <= MAX_SIDES:
            how = "A die’s 0 is 10, and its 00 is 100" if face == 0 else "Type one number a die"
            raise Refusal("invalid", f"Real dice: no die shows “{str(face)[:20]}”. {how}.")
    return faces


Rolled = Annotated[
    tuple[Annotated[Whole, Field(ge=1, le=MAX_SIDES)], ...],
    Field(max_length=500, description="Faces of real dice, in the order used."),
    BeforeValidator(_as_faces),
]
Private = Annotated[Flag, Field(description="Its dice are seen only by you and the GM.")]

_FACES_SHOWN = 12


class Cup:
    """Hands out the faces that were entered, and rolls the rest."""

    def __init__(self, draft: Draft, faces: Sequence[int] = ()) -> None:
        self._draft = draft
        self._faces = list(reversed(faces))
        self._real: list[int] = []
        self._thrown = 0

    def die(self, sides: int) -> int:
        self._thrown += 1
        # Faces are checked when entered, but an answer since may have changed which dice fall.
        if self._faces and 1 <= (face := self._faces.pop()) <= sides:
            self._draft.leave_undo_to_gm()
            self._real.append(face)
            return face
        return self._draft.die(sides)

    def mark(self) -> list[Span]:
        """For the log: which of the dice since the last mark were real."""
        real, thrown, self._real, self._thrown = self._real, self._thrown, [], 0
        which = "" if len(real) == thrown else f"only {_listed(real)} from "
        return [quiet(f" · {which}real dice")] if real else []

    @property
    def rest(self) -> tuple[int, ...]:
        """The entered faces that are not used yet, for a later step."""
        return tuple(reversed(self._faces))

    def left_over(self) -> list[Span]:
        """For the log, once all the rolling is done."""
        return [quiet(f" · {_listed(self._faces[::-1])} not needed")] if self._faces else []


def _listed(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


class Rehearsal:
    """Checks entered faces against the dice that they are for, and rolls nothing that counts."""

    def __init__(self, world: World, faces: Sequence[int]) -> None:
        if faces and not (world.seat.is_gm or world.table.real_dice):
            raise Refusal("forbidden", "The GM has switched real dice off.")
        self._faces = list(reversed(faces))
        self._thrown = 0

    def die(self, sides: int) -> int:
        if not self._faces:
            # Every face in turn, so that rerolls and explosions come to an end.
            self._thrown += 1
            return self._thrown % sides + 1
        face = self._faces.pop()
        if not 1 <= face <= sides:
            raise Refusal("invalid", f"A d{sides} cannot show {face}.")
        return face


def check_faces(world: World, dice: str, faces: Sequence[int]) -> None:
    roll(parse(dice), Rehearsal(world, faces).die)


def arithmetic(roll: Roll, kept: bool = True) -> list[Span]:
    """A roll's faces and sums, for the log."""
    return [
        Span(text=str(part.value), style="die" if part.counted and kept else "die dropped")
        if isinstance(part, Face)
        else Span(text=part, style=None if kept else "quiet")
        for part in roll.parts
    ]


def leading_to_total(roll: Roll) -> list[Span]:
    """What goes before a total. A plain number needs nothing."""
    return [] if roll.parts == (str(roll.total),) else [*arithmetic(roll), Span(text=" = ")]


def equals(roll: Roll, total: int) -> str:
    """What follows a roll's arithmetic. A lone die is its own total."""
    return "" if len(roll.parts) == 1 and total == roll.total else f" = {total}"


def show_faces(draft: Draft, roll: Roll, token: str | None, to: Audience) -> None:
    faces = [[part.value, part.counted] for part in roll.parts if isinstance(part, Face)]
    if faces:
        draft.cue({"kind": "dice", "token": token, "faces": faces[:_FACES_SHOWN]}, to)


def roller_and_gm(world: World) -> Audience:
    """Who sees a private roll."""
    return GM if world.seat.is_gm else (*GM, world.seat.id)


def only_for(to: Audience, parts: Iterable[Span | str]) -> list[Span]:
    spans = (Span(text=part) if isinstance(part, str) else part for part in parts)
    return [span.but(audience=both(span.audience, to)) for span in spans]


def sums_known_to(token: Token) -> Audience:
    """The party works its sums in the open. A monster's would give its sheet away."""
    return EVERYONE if token.owner else readers(token)
