"""A journal page's Markdown as HTML, which holds only what its reader may follow."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from combat.dice.in_notes import pieces_of
from combat.table.state.names import look_of

# These bound the time that a page takes. Past any of them, it is shown as plain text.
MAX_BLOCK_TOKENS, MAX_STEPS, MAX_NESTING = 20_000, 30_000, 18
MAX_ROLLS = 1_000  # any more stay words

_BRACKETED = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
_MAY_ROLL = re.compile(r"(?<![a-z])[dw][\d%f]|\[\[", re.I)
_OWN = re.compile(r"(page|scene|pin|picture):(\w{1,40})")
_OUTSIDE = re.compile(r"https?://[^/]|mailto:.", re.I)
_ADDRESS = re.compile(r"(\bhttps?://(?:\(\w{0,80}\)|[^\s<>\"“”()]){1,2000}(?<![.,:;!?'’]))", re.I)

_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(]|d\d)")
_TASK = re.compile(r"\[([ xX])\](?=\s|$)")
_PUNCTUATED = re.compile(r"([(\[“\u2018]{0,3})(<button[^<]*</button>)([)\]”’.,;:!?]*)")

_TAGS = {
    "span",
    "p",
    "br",
    "hr",
    "h3",
    "h4",
    "h5",
    "h6",
    "blockquote",
    "pre",
    "code",
    "ul",
    "ol",
    "li",
}
_TAGS |= {"strong", "em", "s", "a", "img", "button", "table", "thead", "tbody", "tr", "th", "td"}
_ATTRIBUTES = {
    "a": {"href", "target", "data-page", "data-scene", "data-pin", "data-picture"},
    "button": {"data-dice", "data-picture", "aria-label"},
    "img": {"src", "alt", "loading"},
    "li": {"class"},
    "ol": {"start"},
    "span": {"class"},
    "p": {"class"},
    "table": {"tabindex"},
    "th": {"align"},
    "td": {"align"},
}


@dataclass(frozen=True)
class Reader:
    """What one seat has."""

    titles: Mapping[str, str]  # of its pages, by id
    follows: Callable[[str, str], bool]  # a link of this kind, to this id
    picture_url: Callable[[str], str]


def render(text: str, reader: Reader) -> str:
    try:
        tokens = _parser.parse(text, {"steps": 0})
    except _TooIntricate:
        remark = "This page has too much formatting to lay out. Split it into several."
        html = f'<p class="quiet">{remark}</p><p class="plain">{escape(text)}</p>'
    else:
        by_title = {look_of(title): page for page, title in reversed([*reader.titles.items()])}
        writer = _Writer(reader, by_title)
        html = _parser.renderer.render([*map(writer.block, tokens)], _parser.options, {})
    return nh3.clean(
        html, tags=_TAGS, attributes=_ATTRIBUTES, url_schemes={"http", "https", "mailto"}
    )


class _TooIntricate(Exception):
    pass


class _BoundedTokens(list[Token]):
    """A table's short rows are filled out, so a few lines can make a great many cells."""

    def append(self, token: Token) -> None:
        if len(self) >= MAX_BLOCK_TOKENS:
            raise _TooIntricate
        super().append(token)


def _bound_blocks(state: StateCore) -> None:
    state.tokens = _BoundedTokens()


def _count_step(state: StateInline | StateBlock, *_: object) -> bool:
    """A rule that is tried before every other, and never matches."""
    state.env["steps"] += 1
    if state.env["steps"] > MAX_STEPS or state.level > MAX_NESTING:
        raise _TooIntricate
    return False


def _bracketed(state: StateInline, silent: bool) -> bool:
    """`[[Title]]`, `[[Title|words]]` or `[[1d20+5]]`."""
    found = _BRACKETED.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("bracketed", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _times(state: StateInline, silent: bool) -> bool:
    """The stars in `2*3 and 4*5` are no emphasis."""
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _tasks(state: StateCore) -> None:
    """`- [ ] to do` and `- [x] done`."""
    for item, text in zip(state.tokens, state.tokens[2:], strict=False):
        if (item.type, text.type) == ("list_item_open", "inline") and (
            box := _TASK.match(text.content)
        ):
            item.attrs["class"] = "task"
            text.content = ("☐" if box[1] == " " else "☑") + text.content[box.end() :]


# Its own limit on nesting drops what lies deeper, so ours must come first.
_parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING + 3})
_parser.enable(["table", "strikethrough"])
# A reference would swallow a line such as "[Mira]: hello", and can repeat a long address at will.
# An indented line is far more often a paragraph than code.
_parser.disable(["reference", "code"])
_parser.core.ruler.before("block", "bound_blocks", _bound_blocks)
_parser.block.ruler.before("table", "count_step", _count_step, {"alt": ["paragraph", "blockquote"]})
_parser.inline.ruler.before("text", "count_step", _count_step)
_parser.inline.ruler.before("link", "bracketed", _bracketed)
_parser.inline.ruler.before("emphasis", "times", _times)
_parser.core.ruler.before("inline", "tasks", _tasks)


@dataclass
class _Writer:
    reader: Reader
    by_title: dict[str, str]
    rolls: int = 0
    # What closes each link that is open. Nothing inside one is a control of its own.
    links: list[str] = field(default_factory=list)

    def block(self, token: Token) -> Token:
        if token.type == "inline":
            html = "".join(map(self._inline, token.children or ()))
            return Token("html_inline", "", 0, content=html)
        if token.type.startswith("heading"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"  # under the page's title
        elif token.type == "table_open":
            token.attrs = {"tabindex": 0}  # a wide one scrolls
        elif style := token.attrs.pop("style", None):  # which the content policy forbids
            token.attrs["align"] = str(style).removeprefix("text-align:")
        return token

    def _inline(self, token: Token) -> str:
        match token.type:
            case "text":
                return escape(token.content) if self.links else "".join(self._text(token.content))
            case "softbreak" | "hardbreak":
                return "<br>"
            case "code_inline":
                return f"<code>{escape(token.content)}</code>"
            case "bracketed":
                return self._bracketed(token.content)
            case "image":
                return self._image(str(token.attrs["src"]), _words_of(token))
            case "link_open":
                opening = self._opening(str(token.attrs["href"]))
                self.links.append(opening and "</a>")
                return opening
            case "link_close":
                return self.links.pop()
        return f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>"

    def _opening(self, address: str) -> str:
        """Nothing, for a link that this reader cannot follow."""
        if self.links:
            return ""
        if (own := _OWN.fullmatch(address)) and self.reader.follows(own[1], own[2]):
            return f'<a href="#" data-{own[1]}="{own[2]}">'
        return f'<a href="{escape(address)}" target="_blank">' if _OUTSIDE.match(address) else ""

    def _link(self, address: str, words: str) -> str:
        opening = self._opening(address)
        return opening + escape(words) + (opening and "</a>")

    def _image(self, address: str, words: str) -> str:
        own = _OWN.fullmatch(address)
        if not own:
            return self._link(address, words or address)
        if own[1] != "picture" or not self.reader.follows("picture", own[2]):
            return self._link(address, words)
        source, alt = escape(self.reader.picture_url(own[2])), escape(words or "Picture")
        image = f'<img loading="lazy" src="{source}" alt="{alt}">'
        return image if self.links else f'<button data-picture="{own[2]}">{image}</button>'

    def _bracketed(self, inside: str) -> str:
        title, _, words = inside.partition("|")
        if page := self.by_title.get(look_of(title)):
            return self._link(f"page:{page}", words or title)
        if not self.links and "<button" in (roll := self._dice(f"[[{inside}]]")):
            return roll
        return escape(words or title)

    def _text(self, text: str) -> Iterator[str]:
        for number, part in enumerate(_ADDRESS.split(text)):
            yield self._link(part, part) if number % 2 else self._dice(part)

    def _dice(self, text: str) -> str:
        self.rolls += len(_MAY_ROLL.findall(text))
        if self.rolls > MAX_ROLLS:
            return escape(text)
        html = "".join(
            f'<button data-dice="{escape(dice)}" aria-label="Roll {escape(words)}">'
            f"{escape(words)}</button>"
            if dice
            else escape(words)
            for words, dice in pieces_of(text)
        )
        return _PUNCTUATED.sub(_unbroken, html)


def _unbroken(found: re.Match[str]) -> str:
    """A line may break on either side of a button, even beside a bracket."""
    return f'<span class="unbroken">{found[0]}</span>' if found[1] or found[3] else found[0]


def _words_of(token: Token) -> str:
    return "".join(map(_words_of, token.children)) if token.children else token.content
