"""The fifteen conditions, as what each does. Being blinded or invisible works through sight."""

import re
from typing import NamedTuple

from combat.rules.fifth.blocks.modifiers import Modifier, Rule, When
from combat.rules.fifth.blocks.terms import CONDITION_NAMES, ConditionName

DEADLY_EXHAUSTION = 6


class Does(NamedTuple):
    modifiers: tuple[Modifier, ...] = ()
    implies: tuple[ConditionName, ...] = ()
    rules: tuple[Rule, ...] = ()
    holds: bool = False  # its speed is 0
    helpless: bool = False


_NEAR, _FAR = When(within_ft=5), When(beyond_ft=5)
_EXPOSED = Modifier(to="attacked", change="advantage")
_CLUMSY = Modifier(to="attack", change="disadvantage")
_POOR_CHECKS = Modifier(to="check", change="disadvantage")
_LIMP = Modifier(to="save", change="fail", of=("str", "dex"))
_CRITICAL = Modifier(to="attacked", change="critical", when=_NEAR)
_STILL = Does((_EXPOSED, _LIMP), ("Incapacitated",), holds=True, helpless=True)

CONDITIONS: dict[ConditionName, Does] = {
    "Blinded": Does(),
    "Charmed": Does(),  # it cannot harm its charmer, which is checked with the targets
    "Deafened": Does(),
    "Exhaustion": Does(),  # by its level
    "Frightened": Does(
        tuple(it.but(when=When(sees_source=True)) for it in (_CLUMSY, _POOR_CHECKS))
    ),
    "Grappled": Does((_CLUMSY.but(when=When(is_source=False)),), holds=True),
    "Incapacitated": Does((_POOR_CHECKS.but(of=("initiative",)),), rules=("no_actions",)),
    "Invisible": Does((Modifier(to="check", change="advantage", of=("initiative",)),)),
    "Paralyzed": _STILL._replace(modifiers=(*_STILL.modifiers, _CRITICAL)),
    "Petrified": _STILL._replace(
        modifiers=(
            *_STILL.modifiers,
            Modifier(to="damage_taken", change="resistance"),
            Modifier(to="condition", change="immunity", of=("poisoned",)),
        )
    ),
    "Poisoned": Does((_CLUMSY, _POOR_CHECKS)),
    "Prone": Does(
        (
            _CLUMSY,
            _EXPOSED.but(when=_NEAR),
            Modifier(to="attacked", change="disadvantage", when=_FAR),
        )
    ),
    "Restrained": Does(
        (_EXPOSED, _CLUMSY, Modifier(to="save", change="disadvantage", of=("dex",))), holds=True
    ),
    "Stunned": Does((_EXPOSED, _LIMP), ("Incapacitated",)),
    "Unconscious": _STILL._replace(
        modifiers=(*_STILL.modifiers, _CRITICAL), implies=("Incapacitated", "Prone")
    ),
}

_SPELLED: dict[str, ConditionName] = {name.lower(): name for name in CONDITION_NAMES}
_SPELLED |= {
    "paralysed": "Paralyzed",
    "blind": "Blinded",
    "deaf": "Deafened",
    "asleep": "Unconscious",
    "sleeping": "Unconscious",
    "exhausted": "Exhaustion",
}
SPELLINGS = tuple(name.capitalize() for name in _SPELLED)
_EXHAUSTION = re.compile(r"exhaust(?:ion|ed)[ :(]*(?:level )?([1-6])?\)?")


def condition_named(name: str) -> ConditionName | None:
    return "Exhaustion" if exhaustion_in(name) else _SPELLED.get(name.lower())


def exhaustion_in(name: str) -> int:
    """The level, which is kept in the condition's name so that all can read it."""
    found = _EXHAUSTION.fullmatch(name.lower())
    return int(found[1] or 1) if found else 0


def exhausted(level: int) -> Does:
    rolls = (Modifier(to=to, amount=str(-2 * level)) for to in ("attack", "save", "check"))
    return Does((*rolls, Modifier(to="speed", amount=str(-5 * level))))
