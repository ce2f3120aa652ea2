"""The journal's pages."""

import re
from collections.abc import Container
from functools import cached_property
from typing import Literal

from combat.table.state.entities import Entity, Seat
from combat.table.state.log import GM, Audience, hears

PageKind = Literal["secret", "handout", "party"]

# Markdown's own links, to what the table holds. A picture's has a "!" before it.
_LINK = re.compile(r"\[((?:\\.|[^\[\]\\\n]){0,200})\]\((page|scene|pin|picture):(\w{1,40})\)")


class Page(Entity):
    collection = "pages"
    title: str
    lines: tuple[str, ...] = ()  # so that an edit stores only those that it changes
    readers: Audience = GM  # every GM reads it besides
    party: bool = False  # every player reads and writes it, whatever `readers` says
    # Those that were ever put in by someone who had them. Typing another's id gains nothing.
    allowed_pictures: tuple[str, ...] = ()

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
