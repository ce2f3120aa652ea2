"""Adding pictures to the table, showing them to seats, and taking them back."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from combat.limits import MAX_SEATS
from combat.model import Id, Json
from combat.refusal import Refusal
from combat.table.commands.table.giving import seats_named, tell_each, tell_openly
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import Seat
from combat.table.state.log import EVERYONE, hears, strong
from combat.table.state.names import visible
from combat.table.state.pages import Page
from combat.table.state.pictures import (
    MAX_ONE_PLAYERS_PICTURES,
    MAX_PICTURES,
    MAX_PLAYERS_PICTURES,
    Caption,
    Picture,
)
from combat.table.state.state import State

Title = Annotated[Caption, AfterValidator(visible)]
SomeSeats = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_SEATS)]


class AddPicture(Command):
    """Sent by the server for a picture that it has stored, so no client may send it."""

    label = "a new picture"
    internal = for_players = while_paused = True
    type: Literal["add_picture"] = "add_picture"
    picture: Id
    title: Title = ""
    source: Title = ""

    def perform(self, draft: Draft) -> Json:
        # Undo would take it out of any page that it has been put in since.
        draft.undo_by = "nobody"
        draft.put(_new(draft, id=self.picture, title=self.title, source=self.source))
        return {"picture": self.picture}


class ShowPicture(Command):
    """Open a picture on these seats' screens. They can open it again until you take it back."""

    label = "showing a picture"
    while_paused = True
    type: Literal["show_picture"] = "show_picture"
    picture: Id | None = None
    token: Id | None = Field(None, description="In place of `picture`: this token's portrait.")
    seats: SomeSeats | None = Field(None, description="Left out, everyone.")
    title: Title | None = Field(None, description="Left out, it keeps the one that it has.")

    def perform(self, draft: Draft) -> Json:
        if (self.picture is None) == (self.token is None):
            raise Refusal("invalid", "Give either a picture or a token.")
        old = _portrait(draft, self.token) if self.token else _own(draft, self.picture or "")
        seats = seats_named(draft, self.seats or ())
        to = tuple(seat.id for seat in seats) or EVERYONE
        picture = old.but(
            title=old.title if self.title is None else self.title,
            shown=old.shown | dict.fromkeys(to, draft.start.seq + 1),
            up=tuple(dict.fromkeys((*old.up, *to))),
        )
        draft.put(picture)
        _tell_shown(draft, picture, seats)
        draft.keep_what_follows()
        for other in [it for it in draft.state.pictures.values() if it.up and it.id != old.id]:
            draft.put(other.but(up=[each for each in other.up if seats and each not in to]))
        return {"picture": picture.id}


class PutAwayPicture(Command):
    """Close a picture on every screen that it was opened on. Those seats still have it."""

    label = "putting a picture away"
    while_paused = True
    type: Literal["put_away_picture"] = "put_away_picture"
    picture: Id | None = Field(None, description="Left out, all that are on show.")

    def perform(self, draft: Draft) -> None:
        meant = [_own(draft, self.picture)] if self.picture else draft.state.pictures.values()
        if not (up := [picture for picture in meant if picture.up]):
            raise Refusal("invalid", "That is not on show." if self.picture else "None is on show.")
        draft.undo_by = "nobody"
        draft.put(*(picture.but(up=()) for picture in up))


class TakeBackPicture(Command):
    """These seats lose a picture that they were shown, except in a page that they read."""

    label = "taking a picture back"
    while_paused = True
    type: Literal["take_back_picture"] = "take_back_picture"
    picture: Id
    seats: SomeSeats | None = Field(None, description="Left out, everyone.")

    def perform(self, draft: Draft) -> None:
        picture, losing = _own(draft, self.picture), seats_named(draft, self.seats or ())
        if not (any(map(picture.shown_to, losing)) if losing else picture.shown):
            whom = "those seats" if losing else "anyone"
            raise Refusal("invalid", f"That picture has not been shown to {whom}.")
        rest = [seat for seat in draft.seats.values() if losing and seat not in losing]
        shown = {seat.id: seq for seat in rest if (seq := picture.shown_to(seat))}
        draft.put(picture.but(shown=shown, up=[s.id for s in rest if picture.is_up_for(s)]))


class RenamePicture(Command):
    """Set the title that whoever has a picture is told. A player can for one that they added."""

    label = "renaming a picture"
    for_players = while_paused = True
    type: Literal["rename_picture"] = "rename_picture"
    picture: Id
    title: Title = Field(description="Empty for none.")

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.put(_own(draft, self.picture).but(title=self.title))


class DeletePicture(Command):
    """Delete a picture that no page holds. A player can for one that they added."""

    label = "deleting a picture"
    for_players = while_paused = True
    type: Literal["delete_picture"] = "delete_picture"
    picture: Id

    def perform(self, draft: Draft) -> None:
        picture, seat = _own(draft, self.picture), draft.seat
        pages = _pages_with(draft.state, picture)
        _check_in_none(page for page in pages if page.is_read_by(seat))
        if not seat.is_gm:
            draft.undo_by = "nobody"  # or Undo would hold more of the disk than their share
        if not seat.is_gm and (pages or picture.shown):
            # The GM has a use for it, which a refusal would betray. So it becomes the GM's.
            draft.put(picture.but(sender=None))
        else:
            draft.drop(picture)


def only_who_has_it(
    state: State, before: Picture | None, after: Picture | None
) -> tuple[Picture | None, Picture | None]:
    """An old change, as undo or redo makes it today. It opens a picture on nobody's screen."""
    today = state.pictures.get(before.id) if before else None
    if before is None or today is None:
        return before, after and after.but(up=())
    if after is None:
        _check_in_none(_pages_with(state, today))
        return today, None
    up = [each for each in today.up if after.shown.get(each) == today.shown.get(each)]
    return today.but(shown=before.shown), today.but(shown=after.shown, up=up)


def _new(draft: Draft, **fields: str) -> Picture:
    sender = None if draft.seat.is_gm else draft.seat.id
    senders = [picture.sender for picture in draft.state.pictures.values()]
    limits = [(senders.count(None), MAX_PICTURES, "the GM’s")]
    if sender:
        limits = [
            (senders.count(sender), MAX_ONE_PLAYERS_PICTURES, "one player’s"),
            (sum(map(bool, senders)), MAX_PLAYERS_PICTURES, "the players’"),
        ]
    for count, most, whose in limits:
        if count >= most:
            limit = f"A table holds at most {most:,} pictures of {whose}."
            raise Refusal("too_large", f"{limit} Delete one from the Journal’s list.")
    return Picture.read(fields | {"sender": sender, "added": draft.start.seq + 1})


def _own(draft: Draft, picture_id: str) -> Picture:
    """The same refusal for one that is not there and one that the seat was not given."""
    picture, seat = draft.state.pictures.get(picture_id), draft.seat
    if picture is None or not hears(seat, picture.audience):
        raise Refusal("not_found", "There is no such picture.")
    if not seat.is_gm and picture.sender != seat.id:
        raise Refusal("forbidden", "You can change only a picture that you added.")
    return picture


def _portrait(draft: Draft, token_id: str) -> Picture:
    token = draft.token(token_id)
    if token.picture is None:
        raise Refusal("invalid", f"{token.name} has no picture.")
    kept = (it for it in draft.state.pictures.values() if it.portrait == token.picture)
    name = token.name[:80]
    picture = next(kept, None) or _new(
        draft, id=draft.new_id(), portrait=token.picture, source=name
    )
    # The picture may be shown to anyone later, so its title is only a name that all of them know.
    if picture.title in ("", picture.source) and draft.witnesses([token]) == EVERYONE:
        return picture.but(title=name, source=name)
    return picture


def _tell_shown(draft: Draft, picture: Picture, seats: list[Seat]) -> None:
    what = ("the picture ", strong(picture.title)) if picture.title else ("a picture",)
    if seats:
        tell_each(draft, seats, "shows", *what)
    else:
        tell_openly(draft, draft.seats.values(), "shows", *what)


def _pages_with(state: State, picture: Picture) -> list[Page]:
    return [page for page in state.pages.values() if picture.id in page.pictures]


def _check_in_none(pages: Iterable[Page]) -> None:
    for page in pages:
        raise Refusal("conflict", f"That picture is in the page “{page.title}”. Take it out first.")
