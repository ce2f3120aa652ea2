"""Reading dice as they are typed in the chat: a roll, a saved roll's name, or rolls among words."""

import re
from dataclasses import replace
from typing import NamedTuple

from combat.dice.inline import bracketed, names_a_die, without_command
from combat.dice.limits import MAX_DICE
from combat.dice.notation import parse_repeated
from combat.dice.terms import Expression, dice_in
from combat.model import Model
from combat.refusal import Refusal, objection
from combat.table.engine.draft import Draft
from combat.table.engine.rolls import Rolled
from combat.table.state.names import searchable, visible
from combat.table.state.saved_rolls import SavedRoll, rolls_of

MAX_INLINE_ROLLS = 10

# "2d6+1 = 3 4 axe": the dice, the faces of real dice, and perhaps a label.
_FACES = re.compile(r"(.*)\s=\s*(-?\d{1,9}(?:[ ,;+]+-?\d{1,9})*)(\s+(?:[^\W\d]|#).*)?")
_IN_PRIVATE = re.compile(
    r"[^#]*\s\(?((?:to )?(?:the )?[gd]m(?: only)?|(?:private|secret)(?:ly)?|blind|hidden)\)?", re.I
)
# What may follow a saved roll's name: "Longsword +2", "Stealth adv", "Stealth = 14".
_ADDITION = re.compile(r"\s*[-+*/−]|\s=|\s(?=(?:with )?(?:adv|dis)(?:advantage|antage)?\b)", re.I)


class TypedDice(NamedTuple):
    expression: Expression
    times: int = 1
    faces: tuple[int, ...] = ()  # of real dice
    private: bool = False  # it was saved so


class _RealDice(Model):
    rolled: Rolled


def read_roll(text: str) -> TypedDice:
    text = without_command(text)
    dice, faces = text, []
    if real := _FACES.fullmatch(text.rstrip()):
        dice = real[1] + (real[3] or "")
        faces = [int(face) for face in re.findall(r"-?\d+", real[2])]
    rolled = _RealDice.read({"rolled": faces}).rolled
    return TypedDice(*parse_repeated(dice), rolled)


def check_not_wished_private(text: str) -> None:
    if wish := _IN_PRIVATE.fullmatch(text):
        raise Refusal("invalid", f"“{wish[1]}” would only be a label. Use /gr to roll in private.")


def saved_by(draft: Draft) -> list[SavedRoll]:
    return draft.state.saved_rolls.derive(rolls_of, draft.seat.id)


def saved_as(draft: Draft, name: str) -> SavedRoll | None:
    wanted = searchable(visible(name))
    return next((each for each in saved_by(draft) if searchable(each.name) == wanted), None)


def saved_in(draft: Draft, text: str) -> tuple[SavedRoll, str] | None:
    """The saved roll that the text names, and what it adds to that."""
    if not saved_by(draft):
        return None
    ends = [found.start() for found in _ADDITION.finditer(text[:100])][:8]
    for end in (len(text), *reversed(ends)):
        if saved := saved_as(draft, text[:end]):
            return saved, text[end:].strip()
    return None


def read_saved(saved: SavedRoll, addition: str = "") -> TypedDice:
    if has_dice_inside(saved.dice):
        advice = f"Roll it by itself, with /r {saved.name}."
        raise Refusal("invalid", f"“{saved.name}” is a whole line. {advice}")
    expression, times = parse_repeated(saved.dice)
    label = " · ".join(filter(None, (saved.name, expression.label)))
    typed = read_roll(f"{times}x{expression.text} {addition}" if addition else saved.dice)
    if addition and typed.expression.label:
        label += f" · {typed.expression.label}"
    return typed._replace(expression=replace(typed.expression, label=label), private=saved.private)


def has_dice_inside(text: str) -> bool:
    """Whether it is words with rolls among them, and not one roll."""
    rolls = [each for each in bracketed(text) if names_a_die(each.inside)]
    return len(rolls) > 1 or (len(rolls) == 1 and objection(read_roll, text) is not None)


def read_line(draft: Draft, text: str) -> list[str | TypedDice]:
    """Double brackets round anything but dice or a saved roll's name are only words."""
    pieces: list[str | TypedDice] = []
    rolls, done = list[TypedDice](), 0
    for start, end, inside in bracketed(text):
        if (typed := _read_inline(draft, inside)) is None:
            continue
        if len(rolls) == MAX_INLINE_ROLLS:
            raise Refusal("too_large", f"A line can have at most {MAX_INLINE_ROLLS} rolls.")
        rolls.append(typed)
        pieces += [text[done:start], typed]
        done = end
    if sum(dice.count for each in rolls for dice in dice_in(each.expression.term)) > MAX_DICE:
        raise Refusal("too_large", f"A line can have at most {MAX_DICE} dice.")
    return [piece for piece in (*pieces, text[done:]) if piece]


def _read_inline(draft: Draft, inside: str) -> TypedDice | None:
    found = saved_in(draft, inside)
    if not (found or names_a_die(inside)):
        return None
    try:
        if not found:
            check_not_wished_private(inside)
        typed = read_saved(*found) if found else read_roll(inside)
        if typed.private:
            raise Refusal("invalid", "That roll is saved as private, so roll it with /r.")
        if typed.times > 1:
            raise Refusal("invalid", "Give each roll its own brackets, or use /r.")
    except Refusal as refusal:
        raise Refusal(refusal.code, f"In [[{inside[:40]}]]: {refusal.message}") from None
    # "[[20 # d20]]" has none, and must not look as if it had been rolled.
    return typed if dice_in(typed.expression.term) else None
