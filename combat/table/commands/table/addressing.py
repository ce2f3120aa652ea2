"""The name that follows a slash word: whom a whisper is for, or which token speaks."""

import re
from typing import NamedTuple

from combat.refusal import Refusal
from combat.table.commands.table.voices import tokens_to_speak_as
from combat.table.engine.draft import Draft
from combat.table.state.entities import Seat, Token
from combat.table.state.log import GM, Audience
from combat.table.state.names import look_of, searchable, visible

_QUOTED = re.compile(r'["“\[]([^"”\]]+)["”\]][,:]?(.*)', re.DOTALL)
_AND = re.compile(r"(?:,|&|and\b)\s*([^\s,:]+)", re.I)
_LONGEST_NAME = 42  # words, of a name of 80 characters and its number


class Hearer(NamedTuple):
    """One seat, the players of one token, or the GMs."""

    name: str
    audience: Audience

    @classmethod
    def of(cls, seats: list[Seat]) -> "Hearer":
        return cls(" and ".join(seat.name for seat in seats), tuple(seat.id for seat in seats))

    def and_sender(self, draft: Draft) -> Audience:
        """What the GMs say among themselves is not kept by one who is made a player again."""
        among = draft.seat.is_gm and self.audience == GM
        return GM if among else tuple(dict.fromkeys([draft.seat.id, *self.audience]))


def gms(draft: Draft) -> Hearer:
    first, *others = (seat for seat in draft.seats.values() if seat.is_gm)
    return Hearer("the GMs" if others else first.name, GM)


def addressed(draft: Draft, text: str) -> tuple[Hearer, str]:
    """Whom a whisper starts by naming, and the rest of it. A first name will do if it is unique."""
    seats = [seat for seat in draft.state.seats.values() if not seat.is_spectator]
    gm = gms(draft)
    called = ((look_of(seat.name), Hearer.of([seat])) for seat in seats)
    named = [("gm", gm), *((look, hearer) for look, hearer in called if look != "gm")]
    heroes = (token for token in draft.known().tokens() if token.owner)
    nicknamed = [("dm", gm)]
    for hero in heroes:
        players = [draft.seats[seat] for seat in draft[hero].players]
        nicknamed.append((look_of(hero.name), Hearer.of(players)))
    quoted, readings = _QUOTED.fullmatch(text), _readings(text)
    firsts = [(look.partition(" ")[0], seat) for look, seat in named]
    found: dict[Audience, tuple[Hearer, str]] = {}
    for names, tried in ((named, readings), (firsts, readings[:1]), (nicknamed, readings)):
        said = [(look_of(name), rest) for name, rest in tried]
        found = found or {
            s.audience: (s, rest) for it, rest in said for look, s in names if look == it
        }
    if len(found) == 1:
        [(hearer, words)] = found.values()
        more = None if quoted else _AND.match(_from_the_name_on(text, words))
        if more and look_of(more[1]) in {look for look, _ in (*firsts, *nicknamed)}:
            advice = f"If “{more[1]}” is part of what you say, put the first name in quotes."
            raise Refusal("invalid", f"A whisper has one hearer. {advice}")
        return hearer, words
    if found:
        either = " or ".join(f"“{seat.name}”" for seat, _ in found.values())
        raise Refusal("invalid", f"Is that to {either}? Put the whole name in quotes.")
    problem = f"Nobody here is called “{readings[0][0][:40]}”." if readings else "Say to whom."
    others = [seat.name for seat in seats if seat.id != draft.seat.id][:12]
    raise Refusal("invalid", f"{problem} Whisper to {', '.join(others) or 'gm'}.")


def _from_the_name_on(text: str, words: str) -> str:
    """The words, with the comma that the name may end in."""
    return "," * text.removesuffix(words).rstrip().endswith(",") + words


def speaker_named(draft: Draft, text: str) -> tuple[Token, str]:
    """The token that a line starts by naming, and the rest of it. The longest name is the one."""
    readings = _readings(text)
    # Of two with one name, the hidden one is the less likely to be speaking.
    groups = [sorted(each, key=lambda token: token.hidden) for each in tokens_to_speak_as(draft)]
    tokens = [(searchable(visible(token.name)), token) for group in groups for token in group]
    named = dict(reversed(tokens))
    for name, rest in reversed(readings):
        if token := named.get(searchable(visible(name))):
            return _only(token, groups), rest
    first = searchable(visible(readings[0][0])) if readings else None
    for group in groups:
        begun = (it for it in reversed(group) if searchable(it.name).partition(" ")[0] == first)
        if len(fitting := {token.name: token for token in begun}) == 1:
            return _only(fitting.popitem()[1], groups), readings[0][1]
        if fitting:
            either = " or ".join(f"“{name}”" for name in sorted(fitting)[:4])
            raise Refusal("invalid", f"Is that {either}? Give the whole name.")
    problem = f"You play no token called “{readings[0][0][:40]}”." if readings else "Say as whom."
    own = ", ".join([*dict.fromkeys(token.name for token in groups[0])][:12])
    raise Refusal("invalid", f"{problem} Speak as {own}." if own else problem)


def _only(token: Token, groups: list[list[Token]]) -> Token:
    """Refuses if another, just as likely to be speaking, has its name."""
    name = searchable(visible(token.name))
    group = next(each for each in groups if token in each)
    alike = [
        it for it in group if it.hidden == token.hidden and searchable(visible(it.name)) == name
    ]
    if len(alike) > 1:
        advice = "Choose one in the list by the chat box, or rename one."
        raise Refusal("invalid", f"You play {len(alike)} tokens called “{token.name}”. {advice}")
    return token


def _readings(text: str) -> list[tuple[str, str]]:
    """Each way to part it into a name and words, from the shortest name on."""
    if quoted := _QUOTED.fullmatch(text):
        return [(quoted[1], quoted[2].strip())]
    ends = [word.end() for word in re.finditer(r"\S+", text)][:_LONGEST_NAME]
    return [(text[:end].lstrip("@").rstrip(",:"), text[end:].strip()) for end in ends]
