"""Writing the journal's pages, and handing them out."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from combat.limits import MAX_PAGE_LENGTH, MAX_SEATS
from combat.merging import length_removed, merge
from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table.commands.table.giving import seats_named, tell_each, tell_openly
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.journal import has_picture, page_for, pages_read, text_for
from combat.table.state.log import EVERYONE, GM, Audience, strong
from combat.table.state.names import visible
from combat.table.state.pages import Cut, Page, pictures_in

_LEAST_CUT = 20  # characters that one save removes, for them to be kept


def _as_typed(text: str) -> str:
    """However the file that it was copied from marks its start and ends its lines."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _seen(title: str) -> str:
    if not visible(title):
        raise ValueError("this cannot be empty")
    return visible(title)


Title = Annotated[Name, AfterValidator(_seen)]
Markdown = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$"), AfterValidator(_as_typed)]
Seats = Annotated[tuple[Id, ...], Field(max_length=MAX_SEATS)]


class AddPage(Command):
    """Start a page of Markdown. A GM's is secret until shared, and a player's is the party's."""

    label = "a new page"
    for_players = while_paused = True
    type: Literal["add_page"] = "add_page"
    title: Title
    text: Markdown = ""
    party: Flag | None = Field(None, description="Every player reads and writes it.")

    def perform(self, draft: Draft) -> Json:
        if self.party is False and not draft.seat.is_gm:
            raise Refusal(
                "forbidden", "A player’s page is the party’s, and all the players read it."
            )
        # Undo would take all that has been written in it since.
        draft.undo_by = "nobody"
        party = bool(self.party) or not draft.seat.is_gm
        page = _with_text(draft, Page(id=draft.new_id(), title=self.title, party=party), self.text)
        draft.put(page)
        return {"id": page.id}


class EditPage(Command):
    """Change a page's title or text. What others have changed since `base` is kept as well."""

    label = "editing a page"
    for_players = while_paused = True
    type: Literal["edit_page"] = "edit_page"
    page: Id
    title: Title | None = None
    text: Markdown | None = None
    base: Markdown | None = Field(None, description="With `text`: the text that you began from.")

    def perform(self, draft: Draft) -> Json:
        page = _to_write(draft, self.page)
        if (self.text is None) != (self.base is None):
            raise Refusal(
                "invalid", "Send `text` together with `base`, the text that you began from."
            )
        if self.title is None and self.text is None:
            raise Refusal("invalid", "Give a title or a text.")
        draft.undo_by = "nobody"
        page = page.but(title=self.title or page.title)
        if self.text is None or self.base is None:
            draft.put(page)
            return {"merged": False, "clashed": False}
        for text in self.base, self.text:
            _check_length(text)
        shown = text_for(page, draft.seat, pages_read(draft.state, draft.seat))
        text, clashed = merge(self.base, self.text, shown)
        if length_removed(shown, text) >= _LEAST_CUT:
            left = set(text.split("\n"))
            gone = "\n".join(line for line in shown.split("\n") if not line or line not in left)
            words = re.sub(r"\n{3,}", "\n\n", gone).strip()
            cut = Cut(by=draft.seat.name, text=words, secret=draft.seat.is_gm)
            page = page.with_cut(cut) if cut.text else page
        # The links that this seat is not shown go back in, wherever their words still stand.
        draft.put(_with_text(draft, page, merge(shown, text, page.text, mine_wins=True).text))
        return {"merged": text != self.text, "clashed": clashed}


class SharePage(Command):
    """Say who reads a page from now on. Whoever is left out loses it."""

    label = "sharing a page"
    while_paused = True
    type: Literal["share_page"] = "share_page"
    page: Id
    seats: Seats | None = Field(None, description="Left out, everyone. Empty, only the GM.")
    party: Flag = Field(False, description="In place of `seats`: every player reads and writes it.")

    def perform(self, draft: Draft) -> None:
        old = draft.state.pages.require(self.page, "page")
        if self.party and self.seats is not None:
            raise Refusal("invalid", "The party’s page is for every player, so give no seats.")
        page = old.but(
            party=self.party, readers=GM if self.party else _audience_of(draft, self.seats)
        )
        draft.put(page)
        given = [s for s in draft.seats.values() if page.is_read_by(s) and not old.is_read_by(s)]
        if not given:
            return
        if self.seats is None:
            tell_openly(draft, given, "shares", "the page ", strong(page.title))
        else:
            tell_each(draft, given, "hands", "the page ", strong(page.title))


class RemovePage(Command):
    """Delete a page that you may write."""

    label = "deleting a page"
    for_players = while_paused = True
    type: Literal["remove_page"] = "remove_page"
    page: Id

    def perform(self, draft: Draft) -> None:
        page = _to_write(draft, self.page)
        draft.drop(page)
        if page.party:
            players = (seat for seat in draft.seats.values() if seat.is_player)
            tell_openly(draft, players, "deletes", "the party’s page ", strong(page.title))


def _audience_of(draft: Draft, seats: tuple[str, ...] | None) -> Audience:
    """Of something that a GM gives to these seats, or with None to everyone."""
    if seats is None:
        return EVERYONE
    return (*GM, *(seat.id for seat in seats_named(draft, seats) if not seat.is_gm))


def _to_write(draft: Draft, page_id: str) -> Page:
    page = page_for(draft.state, draft.seat, page_id)
    if not page.is_written_by(draft.seat):
        raise Refusal("forbidden", "Only the GM can change a handout.")
    return page


def _check_length(text: str) -> None:
    if len(text) > MAX_PAGE_LENGTH:
        advice = f"That would be {len(text):,}. Go on in another page."
        raise Refusal("too_large", f"A page holds at most {MAX_PAGE_LENGTH:,} characters. {advice}")


def _with_text(draft: Draft, page: Page, text: str) -> Page:
    _check_length(text)
    state = draft.state
    new = sorted(pictures_in(text).difference(page.allowed_pictures))
    had = [picture for picture in new if has_picture(state, draft.seat, picture)]
    return page.but(lines=text.split("\n"), allowed_pictures=(*page.allowed_pictures, *had))
