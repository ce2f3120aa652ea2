"""The journal's pages."""

import re
from collections.abc import Container
from functools import cached_property
from typing import Literal

from combat.limits import MAX_PAGE_LENGTH
from combat.model import Model
from combat.table.state.entities import Entity, Seat
from combat.table.state.log import GM, Audience, hears

PageKind = Literal["secret", "handout", "party"]

# Markdown's own links, to what the table holds. A picture's has a "!" before it.
_LINK = re.compile(r"\[((?:\\.|[^\[\]\\\n]){0,200})\]\((page|scene|pin|picture):(\w{1,40})\)")


MAX_CUTS, MAX_CUT_LENGTH = 30, 2 * MAX_PAGE_LENGTH  # of one page


class Cut(Model):
    """Lines as they were before a save took much out of them, in case that was a slip."""

    by: str  # a seat's name
    text: str
    secret: bool  # a GM's, who may have been making the page fit to share


class Page(Entity):
    collection = "pages"
    title: str
    lines: tuple[str, ...] = ()  # so that an edit stores only those that it changes
    readers: Audience = GM  # every GM reads it besides
    party: bool = False  # every player reads and writes it, whatever `readers` says
    # Those that were ever put in by someone who had them. Typing another's id gains nothing.
    allowed_pictures: tuple[str, ...] = ()
    cuts: tuple[Cut, ...] = ()

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def kind(self) -> PageKind:
        return "party" if self.party else "secret" if self.readers == GM else "handout"

    @cached_property
    def pictures(self) -> frozenset[str]:
        """Whoever reads the page may see these."""
        return pictures_in(self.text).intersection(self.allowed_pictures)

    def with_cut(self, cut: Cut) -> "Page":
        """The shortest makes way, so that corrections never push out a page that was wiped."""
        cuts = [each for each in self.cuts if each.text != cut.text]
        if len(cuts) >= MAX_CUTS:
            cuts.remove(min(cuts, key=lambda each: len(each.text)))
        while sum(len(each.text) for each in (*cuts, cut)) > MAX_CUT_LENGTH:
            del cuts[0]
        return self.but(cuts=(*cuts, cut))

    def is_read_by(self, seat: Seat) -> bool:
        return self.is_written_by(seat) or (not self.party and hears(seat, self.readers))

    def is_written_by(self, seat: Seat) -> bool:
        return seat.is_gm or (self.party and seat.is_player)


def pictures_in(text: str) -> frozenset[str]:
    return frozenset(target for _, kind, target in _LINK.findall(text) if kind == "picture")


def linking_only_to(pages: Container[str], text: str) -> str:
    """A link to any other page, or to a scene or a pin, becomes its words."""

    def kept(link: re.Match[str]) -> str:
        words, kind, target = link.groups()
        return link[0] if kind == "picture" or (kind == "page" and target in pages) else words

    return _LINK.sub(kept, text)


def without_links(text: str) -> str:
    return _LINK.sub(r"\1", text)
