"""A sheet's checks and saves, each with its advantage as it now stands."""

from combat import sdk
from combat.rules.fifth.blocks.features import Check, Save
from combat.rules.fifth.blocks.terms import Ability, Tested, title_of
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.play.checks import plain_trial
from combat.rules.fifth.play.d20 import D20
from combat.sdk.stat_block import WHO_SEES, Piece, signed

_TAKES = "edge", "private", "rolled"
_LEANS = {"advantage": "up", "disadvantage": "down"}
INPUTS = (
    sdk.Input(
        name="edge",
        label="Roll with",
        options=(
            ("", "As worked out"),
            ("advantage", "Advantage"),
            ("disadvantage", "Disadvantage"),
            ("none", "Neither"),
        ),
    ),
    WHO_SEES,
)


def _roll(me: Combatant, text: str, label: str, d20: D20, command: sdk.Json) -> Piece:
    known = [each for each in d20.reasons if sdk.hears(me.world.seat, each.known_to)]
    words = {"fail": "fails", "bonus": ""}
    reasons = (f"{words.get(it.change, it.change) or it.amount}: {it.name}" for it in known)
    button = sdk.Button(label=label, command=command, hint=", ".join(reasons))
    lean = "down" if d20.having("fail") else _LEANS.get(d20.edge)
    text = f"{text} {signed(d20.bonus)}".strip()
    return Piece.read({"text": text, "button": button, "takes": _TAKES, "lean": lean})


def check_piece(me: Combatant, tested: Tested, text: str = "") -> Piece:
    d20 = plain_trial(me, Check(of=(tested,))).d20
    return _roll(me, text, f"{title_of(tested)} check", d20, {"type": "check", "of": tested})


def save_piece(me: Combatant, ability: Ability) -> Piece:
    d20 = plain_trial(me, Save(ability=ability)).d20
    label, command = f"{title_of(ability)} save", {"type": "check", "save": ability}
    return _roll(me, ability.title(), label, d20, command)
