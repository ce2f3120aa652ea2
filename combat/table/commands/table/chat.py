"""Commands that only write to the log: chat with its slash words, and the notice of an export."""

import re
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from combat.dice.inline import names_a_die, without_command
from combat.model import Id, Json, Words
from combat.refusal import Refusal
from combat.table.commands.table.addressing import Hearer, addressed, gms, speaker_named
from combat.table.commands.table.rolling import roll_as, speak
from combat.table.commands.table.typed_dice import (
    check_not_wished_private,
    has_dice_inside,
    read_roll,
    read_saved,
    saved_in,
)
from combat.table.commands.table.voices import Voice
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.rolls import roller_and_gm
from combat.table.state.log import EVERYONE, GM, Audience, strong
from combat.table.state.names import visible

# A backslash is a common slip. Dice may follow the word with no space, as in "/r2d6" or "/rd20".
_SLASHED = re.compile(r"[/\\\uff0f]\s*([^\W\d_]*?)(?=d[\d%]|[\W\d_]|$)(.*)", re.I | re.DOTALL)
_DICE = re.compile(r"[\s\[({]*(?:\d+\s*x\s*)?\d*[dw](?:\d|%|f\b)", re.I)
_BARE_ROLL = re.compile(r"!r(?:oll)?\s.*|\[\[([^\[\]]*)\]\]", re.I | re.DOTALL)

Speaker = Annotated[Id | None, Field(description="Speak as this token, which you play.")]


class Say(Command):
    """Chat, with dice in `[[ ]]`. `/r` rolls, `/w` whispers, and an unknown `/word` is refused."""

    label = "a message"
    for_players = while_paused = True
    type: Literal["say"] = "say"
    text: Words
    token: Speaker = None

    def perform(self, draft: Draft) -> Json | None:
        return _say(draft, Voice.of(draft, self.token), self.text)


class Whisper(Command):
    """Chat that only you and one other seat read, or you and every GM."""

    label = "a whisper"
    for_players = while_paused = True
    type: Literal["whisper"] = "whisper"
    to: Id = Field(description="A seat's id, or `gm`.")
    text: Words
    token: Speaker = None

    def perform(self, draft: Draft) -> Json | None:
        return _whisper_to(draft, Voice.of(draft, self.token), self._hearer(draft), self.text)

    def _hearer(self, draft: Draft) -> Hearer:
        if self.to == "gm":
            return gms(draft)
        seat = draft.state.seats.require(self.to, "seat")
        if seat.is_spectator:
            raise Refusal(
                "invalid", "Anyone may be watching a spectator’s screen. Whisper to a player."
            )
        return Hearer.of([seat])


def _say(draft: Draft, voice: Voice, text: str) -> Json | None:
    if visible(text).startswith("//"):
        text = text.replace("/", "", 1)
    elif slashed := _SLASHED.fullmatch(visible(text)):
        if slashed[1].lower() == "help":
            return _help(draft)
        return _slash_named(slashed[1]).perform(draft, voice, slashed[2].strip())
    elif _is_bare_roll(draft, text):
        return _roll(draft, voice, text)
    return speak(draft, voice, text, EVERYONE)


def _is_bare_roll(draft: Draft, text: str) -> bool:
    if not (bare := _BARE_ROLL.fullmatch(without_command(text))):
        return False
    return bare[1] is None or names_a_die(bare[1]) or saved_in(draft, bare[1]) is not None


def _emote(draft: Draft, voice: Voice, text: str) -> Json | None:
    if not text:
        raise Refusal("invalid", "Type what you do, as in /me draws a sword.")
    return speak(draft, voice, text, EVERYONE, emote=True)


def _say_as(draft: Draft, _: Voice, text: str) -> Json | None:
    token, words = speaker_named(draft, text)
    return _say_in_another_voice(draft, Voice.of(draft, token.id), words)


def _say_as_yourself(draft: Draft, _: Voice, text: str) -> Json | None:
    return _say_in_another_voice(draft, Voice(draft.seat), text)


def _say_in_another_voice(draft: Draft, voice: Voice, words: str) -> Json | None:
    if not words:
        raise Refusal("invalid", f"Type what {(voice.token or voice.seat).name} says.")
    if _performer_of(words) in (_say_as, _say_as_yourself):
        raise Refusal("invalid", "A line has one speaker.")
    return _say(draft, voice, words)


def _roll_for(draft: Draft, voice: Voice, text: str, to: Audience | None) -> Json | None:
    """With no audience it is for everyone, unless it was saved as private."""
    text = without_command(text)
    bare = text[2:-2] if text.startswith("[[") and text.endswith("]]") else text
    if (found := saved_in(draft, text) or saved_in(draft, bare)) is None:
        if to is None:
            check_not_wished_private(text)
        return roll_as(draft, voice, read_roll(text), to or EVERYONE)
    saved, addition = found
    if to is None and addition:
        check_not_wished_private(text)
    to = to or (roller_and_gm(draft) if saved.private else EVERYONE)
    if has_dice_inside(saved.dice) and not addition:
        command, words = command_in(saved.dice)
        if command == "me":
            return speak(draft, voice, words, to, emote=True)
        return speak(draft, voice, saved.dice, to, aside=f" · {saved.name}:")
    return roll_as(draft, voice, read_saved(saved, addition), to)


def _roll(draft: Draft, voice: Voice, text: str) -> Json | None:
    return _roll_for(draft, voice, text, None)


def _roll_in_private(draft: Draft, voice: Voice, text: str) -> Json | None:
    return _roll_for(draft, voice, text, roller_and_gm(draft))


def _roll_alone(draft: Draft, voice: Voice, text: str) -> Json | None:
    return _roll_for(draft, voice, text, (draft.seat.id,))


def _roll_blind(draft: Draft, voice: Voice, text: str) -> Json | None:
    result = _roll_for(draft, voice, text, GM)
    if draft.seat.is_gm:
        return result
    draft.tell(f"{draft.seat.name} cannot see that roll", kind="notice", to=GM)
    draft.tell("You roll for the GM’s eyes alone", kind="notice", to=(draft.seat.id,))
    return None


def _tell_gm(draft: Draft, voice: Voice, text: str) -> Json | None:
    if _DICE.match(text) and not has_dice_inside(text):
        return _roll_in_private(draft, voice, text)
    return _whisper(draft, voice, f'"gm" {text}')


def _whisper(draft: Draft, voice: Voice, text: str) -> Json | None:
    hearer, words = addressed(draft, text)
    slashed, meant = _SLASHED.fullmatch(words), _performer_of(words)
    if slashed and meant in (_roll, _emote):
        words = slashed[2].strip()
    if meant is not _roll and not words:
        raise Refusal("invalid", f"Type what to whisper to {hearer.name}, after the name.")
    to = hearer.and_sender(draft)
    if meant is _emote:
        return speak(draft, voice, words, to, aside=f", to {hearer.name} alone,", emote=True)
    if meant is not _roll and not _is_bare_roll(draft, words):
        return _whisper_to(draft, voice, hearer, words)
    result = _roll_for(draft, voice, words, to)
    draft.tell(f"Only {draft.seat.name} and {hearer.name} see that roll", kind="notice", to=to)
    return result


def _whisper_to(draft: Draft, voice: Voice, hearer: Hearer, text: str) -> Json | None:
    return speak(draft, voice, text, hearer.and_sender(draft), f" whispers to {hearer.name}:")


Performer = Callable[[Draft, Voice, str], Json | None]


class Slash(NamedTuple):
    words: tuple[str, ...]  # the first is the one that is listed
    takes: str
    does: str
    perform: Performer


SLASHES = (
    Slash(("r", "roll"), "2d6+1", "Roll for all to see", _roll),
    Slash(("gr", "gmr", "gmroll"), "1d20+4", "Roll for you and the GM", _roll_in_private),
    Slash(("w", "whisper", "tell", "msg", "pm"), "name words", "Whisper", _whisper),
    Slash(("gm",), "words or dice", "Whisper to the GM", _tell_gm),
    Slash(("me", "em", "emote"), "draws a sword", "Say what you do", _emote),
    Slash(("as",), "token words", "Speak as a token", _say_as),
    Slash(("br", "broll", "blindroll"), "1d20+4", "Roll for the GM alone", _roll_blind),
    Slash(("sr", "selfroll"), "1d20+4", "Roll for yourself alone", _roll_alone),
    Slash(("ooc",), "words", "Speak as yourself", _say_as_yourself),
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


def _help(draft: Draft) -> Json | None:
    rows = [f"/{slash.words[0]} {slash.takes}: {slash.does}" for slash in SLASHES]
    rows.append("I swing [[1d20+5]]: Roll inside a line")
    draft.tell("\n".join(rows), kind="notice", to=(draft.seat.id,))
    return None


def command_in(text: str) -> tuple[str | None, str]:
    """The command that it starts with, by its listed word if it has one, and the rest."""
    if not (slashed := _SLASHED.fullmatch(visible(text))):
        return None, text
    slash = _SLASHES_BY_WORD.get(slashed[1].lower())
    return slash.words[0] if slash else slashed[1], slashed[2].strip()


def _performer_of(text: str) -> Performer | None:
    slashed = _SLASHED.fullmatch(text)
    slash = _SLASHES_BY_WORD.get(slashed[1].lower()) if slashed else None
    return slash.perform if slash else None


class NoteExport(Command):
    """Sent by the server. An export holds what even the GM may not see, so everyone is told."""

    label = "an export"
    internal = True
    type: Literal["note_export"] = "note_export"

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.tell(strong(draft.seat.name), " makes an export of the table", kind="notice")
