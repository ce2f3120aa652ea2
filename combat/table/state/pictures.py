"""Pictures that are shown to seats, or put in the journal's pages."""

from typing import Annotated

from pydantic import Field, StringConstraints

from combat.model import Id, Whole
from combat.table.state.entities import Entity, Seat
from combat.table.state.log import EVERYONE, GM, Audience

# The players' are counted apart from the GM's, so that a refusal tells nothing of those.
MAX_PICTURES, MAX_PLAYERS_PICTURES, MAX_ONE_PLAYERS_PICTURES = 1_000, 500, 100

Caption = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")
]
_Seq = Annotated[Whole, Field(ge=0, le=2**53)]
_Folder = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,40}$")]


class Picture(Entity):
    collection = "pictures"
    id: _Folder
    title: Caption = ""  # told to whoever has it
    source: Caption = ""  # its file's name or its token's, which may be a spoiler
    portrait: _Folder | None = None  # a token's, whose files it uses
    sender: Id | None = None  # the player whose share of the table it takes
    added: _Seq = 0  # the `seq` of that entry
    # For each seat, or for everyone, the `seq` of the latest showing. So one seat's view does not
    # change when another is shown it.
    shown: dict[Id, _Seq] = Field(default_factory=dict)
    up: tuple[Id, ...] = ()  # those of `shown` on whose screens it still is

    @property
    def folder(self) -> str:
        return self.portrait or self.id

    @property
    def audience(self) -> Audience:
        if EVERYONE[0] in self.shown:
            return EVERYONE
        return (*GM, *self.shown, *filter(None, [self.sender]))

    def shown_to(self, seat: Seat) -> int:
        """The `seq` of its latest showing to this seat, or 0."""
        return max(self.shown.get(each, 0) for each in _names_for(seat))

    def is_up_for(self, seat: Seat) -> bool:
        return any(each in self.up for each in _names_for(seat))


def _names_for(seat: Seat) -> tuple[str, ...]:
    """What a GM shows to everyone does not cover the GM's own mat."""
    return (seat.id,) if seat.is_gm else (seat.id, *EVERYONE)
