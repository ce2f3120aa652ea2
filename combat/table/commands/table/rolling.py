"""Rolling dice into the log: a roll by itself, or the rolls in a line of chat."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from combat.dice.notation import parse_repeated
from combat.dice.rolling import Roll, roll
from combat.model import Flag, Id, Json
from combat.table.commands.table.typed_dice import TypedDice, read_line
from combat.table.commands.table.voices import Voice
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.rolls import Cup, Rehearsal, Rolled, arithmetic, roller_and_gm, show_faces
from combat.table.state.log import EVERYONE, Audience, Span, both, quiet, strong

_FOLLOWS_A_NAME = re.compile(r"(?:['’](?:s|d|ll)|,)(?=\s|$)", re.I)  # "/me's sword"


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
        results, spans = _thrown(draft, TypedDice(*parse_repeated(self.dice), self.rolled))
        openly = draft.witnesses([token]) if token else EVERYONE
        to = roller_and_gm(draft) if self.private else openly
        draft.tell(token or strong(draft.seat.name), *spans, to=to)
        return _shown(draft, results, self.token, to)


def roll_as(draft: Draft, voice: Voice, typed: TypedDice, to: Audience) -> Json:
    """As the chat rolls, which all of `to` read, whether or not they can see the token."""
    results, spans = _thrown(draft, typed)
    draft.tell(
        *voice.signature("strong"), *spans, *voice.caveat(draft, to), to=to, about=voice.about
    )
    token = draft.find(voice.token.id) if voice.token else None
    watching = both(to, draft.witnesses([token])) if token else to
    return _shown(draft, results, token.id if token else None, watching)


def _thrown(draft: Draft, typed: TypedDice) -> tuple[list[Roll], list[Span]]:
    expression, times = typed.expression, typed.times
    rehearsal, cup = Rehearsal(draft, typed.faces), Cup(draft, typed.faces)
    results: list[Roll] = []
    spans = [
        Span(text=f" rolls {expression.text}{f', {times} times' if times > 1 else ''}"),
        quiet(f" · {expression.label}" if expression.label else ""),
    ]
    for _ in range(times):
        roll(expression, rehearsal.die)
        results.append(result := roll(expression, cup.die))
        spans += [Span(text="\n"), *arithmetic(result), Span(text=" = ")]
        spans += [strong(str(result.total)), *cup.mark()]
    return results, spans + cup.left_over()


def _shown(draft: Draft, results: Sequence[Roll], token: str | None, to: Audience) -> Json:
    totals = [result.total for result in results]
    if len(totals) > 1:
        return {"total": sum(totals), "totals": totals}
    show_faces(draft, results[0], token, to)
    return {"total": totals[0]}


def speak(
    draft: Draft, voice: Voice, text: str, to: Audience, aside: str = "", emote: bool = False
) -> Json | None:
    """Each roll's total stands among the words, and its arithmetic in a row beneath them."""
    words, rows, totals = list[Span](), list[Span](), list[int]()
    if joined := _FOLLOWS_A_NAME.match(text) if emote and not aside else None:
        words.append(Span(text=joined[0]))
    for piece in read_line(draft, text[joined.end() :] if joined else f" {text}"):
        if isinstance(piece, str):
            words.append(Span(text=piece, style="emote" if emote else None))
            continue
        expression, cup = piece.expression, Cup(draft, piece.faces)
        roll(expression, Rehearsal(draft, piece.faces).die)
        result = roll(expression, cup.die)
        totals.append(result.total)
        words.append(Span(text=str(result.total), style="total"))
        named = " · ".join(filter(None, (expression.text, expression.label)))
        rows += [
            quiet(f"\n{named}: "),
            *(it.but(style=it.style or "quiet") for it in arithmetic(result)),
        ]
        rows += [quiet(f" = {result.total}"), *cup.mark(), *cup.left_over()]
    told = (
        *voice.signature(),
        *([quiet(aside)] if aside else []),
        *words,
        *voice.caveat(draft, to),
        *rows,
    )
    draft.tell(*told, kind="chat", to=to, about=voice.about)
    return {"totals": totals} if totals else None
