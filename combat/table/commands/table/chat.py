"""Commands that only write to the log: chat, whispers, plain rolls and the notice of an export."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from pydantic import Field

from combat.dice.notation import parse_repeated
from combat.dice.rolling import Roll, roll
from combat.model import Flag, Id, Json, Words
from combat.refusal import Refusal
from combat.table.engine.draft import Draft, Part
from combat.table.engine.requests import Command
from combat.table.engine.rolls import Cup, Rehearsal, Rolled, arithmetic, roller_and_gm, show_faces
from combat.table.state.entities import Seat
from combat.table.state.log import EVERYONE, GM, Audience, Span, quiet, strong
from combat.table.state.names import look_of, visible

# A backslash is a common slip. Dice may follow the word with no space, as in "/r2d6" or "/rd20".
_SLASHED = re.compile(r"[/\\\uff0f]\s*([^\W\d_]*?)(?=d[\d%]|[\W\d_]|$)(.*)", re.I | re.DOTALL)
_QUOTED = re.compile(r'["“\[]([^"”\]]+)["”\]][,:]?(.*)', re.DOTALL)
_DICE = re.compile(r"[\s\[({]*(?:\d+\s*x\s*)?\d*[dw](?:\d|%|f\b)", re.I)
_BARE_ROLL = re.compile(r"!r(?:oll)?\s.*|\[\[[^\[\]]*\]\]", re.I | re.DOTALL)
_IN_PRIVATE = re.compile(
    r"[^#]*\s\(?((?:to )?(?:the )?[gd]m(?: only)?|(?:private|secret)(?:ly)?|blind|hidden)\)?", re.I
)
_AND = re.compile(r"(?:,|&|and\b)\s*([^\s,:]+)", re.I)
_LONGEST_NAME = 42  # words, of a name of 80 characters and its number


class Say(Command):
    """Chat. `/r` rolls, `/gr` rolls in private and `/w` whispers. An unknown `/word` is refused."""

    label = "a message"
    for_players = while_paused = True
    type: Literal["say"] = "say"
    text: Words

    def perform(self, draft: Draft) -> Json | None:
        text = self.text
        if visible(text).startswith("//"):
            text = text.replace("/", "", 1)
        elif slashed := _SLASHED.fullmatch(visible(text)):
            return _slash_named(slashed[1]).perform(draft, slashed[2].strip())
        elif _BARE_ROLL.fullmatch(text):
            return _roll(draft, text)
        draft.tell(_speaker(draft.seat), f" {text}", kind="chat")
        return None


class Whisper(Command):
    """Chat that only you and one other seat read, or you and every GM."""

    label = "a whisper"
    for_players = while_paused = True
    type: Literal["whisper"] = "whisper"
    to: Id = Field(description="A seat's id, or `gm`.")
    text: Words

    def perform(self, draft: Draft) -> None:
        if self.to == "gm":
            _gms(draft).whisper(draft, self.text)
            return
        seat = draft.state.seats.require(self.to, "seat")
        if seat.is_spectator:
            raise Refusal(
                "invalid", "Anyone may be watching a spectator’s screen. Whisper to a player."
            )
        _Hearer.of([seat]).whisper(draft, self.text)


class _Hearer(NamedTuple):
    """One seat, the players of one token, or the GMs."""

    name: str
    audience: Audience

    @classmethod
    def of(cls, seats: list[Seat]) -> "_Hearer":
        return cls(" and ".join(seat.name for seat in seats), tuple(seat.id for seat in seats))

    def and_sender(self, draft: Draft) -> Audience:
        """What the GMs say among themselves is not kept by one who is made a player again."""
        among = draft.seat.is_gm and self.audience == GM
        return GM if among else tuple(dict.fromkeys([draft.seat.id, *self.audience]))

    def whisper(self, draft: Draft, text: str) -> None:
        told = _speaker(draft.seat), quiet(f" whispers to {self.name}:"), f" {text}"
        draft.tell(*told, kind="chat", to=self.and_sender(draft))


def _gms(draft: Draft) -> _Hearer:
    first, *others = (seat for seat in draft.seats.values() if seat.is_gm)
    return _Hearer("the GMs" if others else first.name, GM)


def _speaker(seat: Seat) -> Span:
    return Span(text=seat.name, style="speaker gm" if seat.is_gm else "speaker")


def _roll(draft: Draft, text: str) -> Json:
    if wish := _IN_PRIVATE.fullmatch(text):
        raise Refusal("invalid", f"“{wish[1]}” would only be a label. Use /gr to roll in private.")
    return typed_roll(text, private=False).perform(draft)


def _roll_in_private(draft: Draft, text: str) -> Json:
    return typed_roll(text, private=True).perform(draft)


def _roll_alone(draft: Draft, text: str) -> Json:
    # A GM's private roll is for every GM, so this one is open, but to nobody else.
    with draft.only_to((draft.seat.id,)):
        return typed_roll(text, private=False).perform(draft)


def _roll_blind(draft: Draft, text: str) -> Json | None:
    with draft.only_to(GM):
        result = _roll_in_private(draft, text)
    if draft.seat.is_gm:
        return result
    draft.tell(f"{draft.seat.name} cannot see that roll", kind="notice", to=GM)
    draft.tell("You roll for the GM’s eyes alone", kind="notice", to=(draft.seat.id,))
    return None


def _tell_gm(draft: Draft, text: str) -> Json | None:
    return _roll_in_private(draft, text) if _DICE.match(text) else _whisper(draft, f'"gm" {text}')


def _whisper(draft: Draft, text: str) -> Json | None:
    hearer, words = _addressed(draft, text)
    if not words:
        raise Refusal("invalid", f"Type what to whisper to {hearer.name}, after the name.")
    slashed = _SLASHED.fullmatch(words)
    if slashed and _SLASHES_BY_WORD.get(slashed[1].lower()) is SLASHES[0]:
        words = slashed[2]
    elif not _BARE_ROLL.fullmatch(words):
        hearer.whisper(draft, words)
        return None
    with draft.only_to(hearer.and_sender(draft)):
        result = typed_roll(words, private=False).perform(draft)
        draft.tell(f"Only {draft.seat.name} and {hearer.name} see that roll", kind="notice")
    return result


def _addressed(draft: Draft, text: str) -> tuple[_Hearer, str]:
    """Whom a whisper starts by naming, and the rest of it. A first name will do if it is unique."""
    seats = [seat for seat in draft.state.seats.values() if not seat.is_spectator]
    gm = _gms(draft)
    called = ((look_of(seat.name), _Hearer.of([seat])) for seat in seats)
    named = [("gm", gm), *((look, hearer) for look, hearer in called if look != "gm")]
    heroes = (token for token in draft.known().tokens() if token.owner)
    nicknamed = [("dm", gm)]
    for hero in heroes:
        players = [draft.seats[seat] for seat in draft[hero].players]
        nicknamed.append((look_of(hero.name), _Hearer.of(players)))
    if quoted := _QUOTED.fullmatch(text):
        readings = [(quoted[1], quoted[2].strip())]
    else:
        ends = [word.end() for word in re.finditer(r"\S+", text)][:_LONGEST_NAME]
        readings = [(text[:end].lstrip("@").rstrip(",:"), text[end:].strip()) for end in ends]
    firsts = [(look.partition(" ")[0], seat) for look, seat in named]
    found: dict[Audience, tuple[_Hearer, str]] = {}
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


class Slash(NamedTuple):
    words: tuple[str, ...]  # the first is the one that is listed
    takes: str
    does: str
    perform: Callable[[Draft, str], Json | None]


SLASHES = (
    Slash(("r", "roll"), "2d6+1", "Roll for all to see", _roll),
    Slash(("gr", "gmr", "gmroll"), "1d20+4", "Roll for you and the GM", _roll_in_private),
    Slash(("br", "broll", "blindroll"), "1d20+4", "Roll for the GM alone", _roll_blind),
    Slash(("sr", "selfroll"), "1d20+4", "Roll for yourself alone", _roll_alone),
    Slash(("w", "whisper", "tell", "msg", "pm"), "name words", "Whisper", _whisper),
    Slash(("gm",), "words or dice", "Whisper to the GM", _tell_gm),
)
_SLASHES_BY_WORD = {word: slash for slash in SLASHES for word in slash.words}


def _slash_named(word: str) -> Slash:
    if slash := _SLASHES_BY_WORD.get(word.lower()):
        return slash
    known = ", ".join(f"/{slash.words[0]}" for slash in SLASHES)
    raise Refusal(
        "invalid",
        f"“/{word[:40]}” is not a command. Use {known}, or start with // to say it aloud.",
    )


# "2d6+1 = 3 4 axe": the dice, the faces of real dice, and perhaps a label.
_FACES = re.compile(r"(.*)\s=\s*(-?\d{1,9}(?:[ ,;+]+-?\d{1,9})*)(\s+(?:[^\W\d]|#).*)?")


class RollDice(Command):
    """Roll dice into the log. `6x4d6k3` is six rolls, and also answers with their `totals`."""

    label = "a roll"
    for_players = while_paused = True
    type: Literal["roll"] = "roll"
    dice: str
    private: Flag = Field(False, description="Seen only by you and the GM.")
    token: Id | None = Field(None, description="Roll in this token's name.")
    rolled: Rolled = ()

    def perform(self, draft: Draft) -> Json:
        token = draft.own_token(self.token) if self.token else None
        expression, times = parse_repeated(self.dice)
        rehearsal, cup = Rehearsal(draft, self.rolled), Cup(draft, self.rolled)
        results: list[Roll] = []
        sums: list[Part] = []
        for _ in range(times):
            roll(expression, rehearsal.die)
            results.append(result := roll(expression, cup.die))
            sums += ["\n", *arithmetic(result), " = ", strong(str(result.total)), *cup.mark()]
        openly = draft.witnesses([token]) if token else EVERYONE
        to = roller_and_gm(draft) if self.private else openly
        draft.tell(
            token or strong(draft.seat.name),
            f" rolls {expression.text}{f', {times} times' if times > 1 else ''}",
            quiet(f" · {expression.label}" if expression.label else ""),
            *sums,
            *cup.left_over(),
            to=to,
        )
        totals = [result.total for result in results]
        if times > 1:
            return {"total": sum(totals), "totals": totals}
        show_faces(draft, results[0], self.token, to)
        return {"total": totals[0]}


def typed_roll(text: str, private: bool) -> RollDice:
    """From what follows a slash word in the chat."""
    dice, faces = text, []
    if real := _FACES.fullmatch(text.rstrip()):
        dice = real[1] + (real[3] or "")
        faces = [int(face) for face in re.findall(r"-?\d+", real[2])]
    return RollDice.read({"dice": dice, "private": private, "rolled": faces})


class NoteExport(Command):
    """Sent by the server. An export holds what even the GM may not see, so everyone is told."""

    label = "an export"
    internal = True
    type: Literal["note_export"] = "note_export"

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.tell(strong(draft.seat.name), " makes an export of the table", kind="notice")
