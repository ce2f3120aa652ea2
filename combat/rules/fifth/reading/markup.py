"""Pasted text, as lines without the markup of the page that it came from."""

import html
import re
import unicodedata
from typing import NamedTuple

_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_TAGGED = re.compile(r"\{@(\w{1,20}) ?([^{}|]{0,200})[^{}]{0,200}\}")
_KINDS = {"m": "Melee", "r": "Ranged"}
_BOLD_START = re.compile(r"[*_]{2,3}([^*_]{2,90}?)([.:]?)[*_]{2,3}([.:]?)")
_REPLACED = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"(?i)</?(?:br|p|div|li|tr|h[1-6]|hr)\b[^<>\n]{0,200}>", "\n"),
        (r"(?i)</?(?:b|strong)>", "**"),
        (r"(?i)</?t[dh]\b[^<>\n]{0,200}>", " "),
        (r"</?[A-Za-z][^<>\n]{0,300}>", ""),
        (r"(?i)\[/?b\]|'{3,5}", "**"),
        (
            r"(?i)\[/?(?:[iu*]|hr|size|colou?r|font|center|quote|spoiler|list|url)(?:=[^\]\n]{0,200})?\]|''",
            "",
        ),
        (r"^={2,5} ?([^=\n]{1,90}?) ?={2,5}$", r"## \1"),
        (
            r"^ {0,8}- name: \"?([^\"\n]{1,80})\"?\n {0,8}desc: \"?([^\n]{1,8000}?)\"?$",
            r"**\1.** \2",
        ),
        (r"^(bonus|legendary|damage|condition)_(?=[a-z]{5,20}:)", r"\1 "),
        (r"^((?:Melee|Ranged) Attack)[—–]([^:\n]{1,40}):", r"\2. \1:"),
        (r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,500}\)", ""),
        (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]\n]{1,200})\]\((?:[^()\n]|\([^()\n]{0,99}\)){0,500}\)", r"\1"),
        (r"\{\{[\w,:#%-]{0,80}|\}\}|\\(?:page|column)\b|::", " "),
        (r"`{3}[\w-]{0,40}|`", ""),
        (r"(?<=[\s(|])--(?=\d)", "-"),
        (r"(?<=\S) (?=#{2,4} )", "\n"),
        (r"\\(?=[-+*_.()\[\]]|$)", ""),
        ("[\u2010\u2011\u2012]", "-"),
        ("\u2044", "/"),
    )
]


class Line(NamedTuple):
    text: str
    titled: bool = False  # it was a heading
    bold: str = ""  # the words that it began with in bold


def tidied(text: str) -> str:
    """Without ligatures, odd spaces and characters that do not show."""
    text = re.sub("\u00ad\r?\n|\x1b\\[[0-9;]{0,20}m", "", text)
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text))


def lines_of(text: str) -> list[Line]:
    """A blank line is kept, since it tells where a paragraph ends."""
    text = "\n".join(tidied(html.unescape(re.sub(r"&#\d{8,}", "", text))).splitlines())
    text = _TAGGED.sub(_untagged, text)
    for pattern, plain in _REPLACED:
        text = pattern.sub(plain, text)
    lines: list[Line] = []
    for line in map(_line, text.split("\n")):
        last = lines[-1].text if lines else ""
        if re.search(r"[a-z]-$", last[-2:]) and line.text[:1].islower():
            lines[-1] = lines[-1]._replace(text=last[:-1] + line.text)
        elif line.text and last and (_is_cut_short(last) or line.text[0] == "("):
            lines[-1] = lines[-1]._replace(text=f"{last} {line.text}")
        else:
            lines.append(line)
    return lines


def _is_cut_short(line: str) -> bool:
    end = line[-70:]
    return end.rfind("(") > end.rfind(")")


def _line(raw: str) -> Line:
    words = " ".join(raw.replace("|", " ").split()).lstrip("> ")
    titled = words.startswith("#")
    words = re.sub(r"^[-*•◦▪+] (?=\D)", "", words.lstrip("# "))
    bold = _BOLD_START.match(words)
    words = " ".join(re.sub(r"[*_]", "", words).split())
    if not words.strip("-:=~ ─—"):
        return Line("")
    return Line(words, titled, bold[1].strip() if bold else "")


def _untagged(found: re.Match[str]) -> str:
    """The tags in which some sites keep their text, such as "{@hit 5}"."""
    tag, words = found[1], found[2]
    if tag in ("atk", "atkr"):
        kinds = " or ".join(_KINDS.get(each.strip()[:1], "") for each in words.split(","))
        return f"{kinds} {'Spell ' * ('s' in words)}Attack:"
    return {
        "hit": words if words[:1] in "+-" else f"+{words}",
        "h": "Hit: ",
        "dc": f"DC {words}",
        "recharge": f"(Recharge {words or 6})",
        "actSave": f"{words} Saving Throw:",
        "actSaveFail": "Second Failure:" if words == "2" else "Failure:",
        "actSaveSuccess": "Success:",
        "actSaveSuccessOrFail": "Failure or Success:",
    }.get(tag, words)
