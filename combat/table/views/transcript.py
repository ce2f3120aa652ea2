"""The whole log, as one seat heard it: searched, and written out as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from combat.model import Json
from combat.table.state.entities import Seat
from combat.table.state.names import searchable
from combat.table.storage import codec
from combat.table.views.replay import Redactor

# Anywhere in a line, then as the mark of a list, a rule or a heading at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_OPENING = re.compile(r"^[ \t]*(\d*)([-+=]|(?<=\d)[.)])", re.MULTILINE)
_EMPHASIS = {
    "strong": "**",
    "speaker": "**",
    "speaker gm": "***",
    "character": "**",
    "emote": "*",
    "total": "`",  # stars would run into those of an emote
    "good": "**",
    "die": "`",
    "die dropped": "~~",
}


class Passage(NamedTuple):
    """What a seat heard of one command."""

    seq: int
    at: str  # as ISO 8601 writes it
    label: str
    lines: list[Json]


def heard(
    seat: Seat, redactor: Redactor, records: Iterable[tuple[str, Json]], words: str = ""
) -> Iterator[Passage]:
    """The lines that hold all the words, whatever their case or accents."""
    wanted = searchable(words).split()
    for at, each in records:
        shown = (
            line.shown(seat) | ({"struck": True} if line.struck else {})
            for line in redactor.lines(codec.story_of(each))
        )
        if lines := [line for line in shown if _holds(line, wanted)]:
            yield Passage(each["seq"], at, each["label"], lines)


def _holds(line: Json, wanted: list[str]) -> bool:
    return not wanted or all(map(searchable(line["text"]).__contains__, wanted))


def as_markdown(title: str, passages: Iterable[Passage]) -> str:
    blocks = [f"# {_escaped(title)}"]
    for day, that_day in groupby(passages, lambda passage: passage.at.partition("T")[0]):
        blocks.append(f"## {day}")
        blocks += (_block(line) for passage in that_day for line in passage.lines)
    return "\n\n".join(blocks) + "\n"


def _block(line: Json) -> str:
    text = "".join(_span(text, style) for text, style in line["spans"])
    rows = [
        row.strip() for row in _OPENING.sub(r"\1\\\2", "\n".join(text.splitlines())).split("\n")
    ]
    struck = " *(taken back)*" if line.get("struck") else ""
    if line["kind"] == "round":
        return f"### {' '.join(rows)}{struck}"
    return "  \n".join(filter(None, rows)) + (" *(private)*" if line["private"] else "") + struck


def _span(text: str, style: str | None) -> str:
    mark, core = _EMPHASIS.get(style or "", ""), text.strip()
    if not mark or not core:
        return _escaped(text)
    # A mark beside a space is no mark, and two that touch would run together.
    lead, _, trail = text.partition(core)
    return f"{lead}{mark}{_escaped(core)}{mark}{trail}" + " " * (style or "").startswith("die")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
