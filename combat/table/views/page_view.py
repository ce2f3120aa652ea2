"""The journal as a seat has it, and searching it."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import StringConstraints

from combat.model import Id, Json
from combat.refusal import Refusal
from combat.table.engine.requests import Query, check_not_watching
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.indexes.journal import page_for, pages_read, reader_of, text_for
from combat.table.state.entities import Seat
from combat.table.state.log import EVERYONE
from combat.table.state.names import searchable
from combat.table.state.pages import Page, linking_only_to, without_links

_MARKUP = re.compile(r"^[\s>#*+-]+|[*`]+|\[\[|\]\]")
_EXCERPT, _LEAD = 160, 40  # characters in all, and before what was found


def pages_view(vantage: Vantage) -> dict[str, Json]:
    state, seat = vantage.state, vantage.seat
    # The GM's text is the same whichever pages there are, and only the GM is told who has each.
    read = frozenset() if seat.is_gm else pages_read(state, seat)
    seats = state.seats.derive(_ids) if seat.is_gm else ()
    return state.pages.project(_page, reader_of(seat), given=(read, seats))


def _ids(seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(seat.id for seat in seats if not seat.is_gm)


def _page(page: Page, seat: Seat, read: frozenset[str], seats: tuple[str, ...]) -> Json | None:
    if not page.is_read_by(seat):
        return None
    shown: Json = {"title": page.title, "text": text_for(page, seat, read), "kind": page.kind}
    shown["writable"] = page.is_written_by(seat)
    shown["everyone"] = page.party or page.readers == EVERYONE  # so its dice roll openly
    if seat.is_gm and not page.party:
        chosen = [each for each in seats if each in page.readers]
        shown["seats"] = None if page.readers == EVERYONE else chosen
    return shown


class CutText(Query):
    """What has lately been deleted from a page that you write, the latest first."""

    type: Literal["cut_text"] = "cut_text"
    page: Id

    def answer(self, known: Known) -> Json:
        assert isinstance(known, Vantage)
        state, seat = known.state, known.seat
        check_not_watching(seat)
        page = page_for(state, seat, self.page)
        if not page.is_written_by(seat):
            raise Refusal("forbidden", "Only those who write a page see what was cut from it.")
        read = pages_read(state, seat)
        return {
            "cuts": [
                {"by": cut.by, "text": cut.text if seat.is_gm else linking_only_to(read, cut.text)}
                for cut in reversed(page.cuts)
                if seat.is_gm or not cut.secret
            ]
        }


class SearchPages(Query):
    """Your pages that have all these words, whatever their case and accents. Titles come first."""

    type: Literal["search_pages"] = "search_pages"
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]

    def answer(self, known: Known) -> Json:
        assert isinstance(known, Vantage)
        pages, words = known.state.pages, list(dict.fromkeys(searchable(self.text).split()))
        searched = pages.project(_searched)
        found = [
            page
            for page in pages.in_order(pages_read(known.state, known.seat))
            if words and all(word in searched[page.id] for word in words)
        ]
        found.sort(key=lambda page: -sum(word in searchable(page.title) for word in words))
        return {
            "pages": [
                {"id": it.id, "title": it.title, "excerpt": _excerpt(it, searched[it.id], words)}
                for it in found
            ]
        }


def _searched(page: Page) -> str:
    """Line for line with the page, after one for its title."""
    return searchable(f"{page.title}\n{without_links(page.text)}")


def _excerpt(page: Page, searched: str, words: list[str]) -> str:
    body = searched.partition("\n")[2]
    places = [at for word in words if (at := body.find(word)) >= 0]
    at = min(places, default=len(body) - len(body.lstrip()))
    number, column = body.count("\n", 0, at), at - body.rfind("\n", 0, at) - 1
    line, start = without_links(page.lines[number]) if page.lines else "", max(0, column - _LEAD)
    excerpt = _MARKUP.sub("", line[start : start + _EXCERPT])
    return "…" * (start > 0) + excerpt + "…" * (start + _EXCERPT < len(line))
