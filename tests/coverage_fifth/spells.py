"""Spells.

One *can be cast* if a caster with slots casts it in a test game, one slot of its level goes (none
for a cantrip), and it has its text. It *has an effect* if `KINDS` finds one in the package's text.
It is *automated* if casting it on one of `TARGETS`, who fails every save, or in answer to a foe's
spell, changes a creature or the mat; being marked as concentrating does not count. Where the only
change is an outline or a name that does nothing by itself, the spell is counted apart as well.
`spell_figures` checks each row's numbers against the text.
"""

import re
from functools import cache
from typing import NamedTuple

from combat.rules.fifth.blocks.terms import ABILITIES, CONDITION_NAMES, DAMAGE_TYPES
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.spells import spell
from combat.rules.fifth.content.spells.texts import text_of
from tests.coverage_fifth.spell_figures import faults
from tests.support.fifth import hero, monster, table, tally
from tests.support.fifth_spells import answer_all, mage, tries, wits

_TYPES = "|".join(DAMAGE_TYPES)
KINDS = {
    "attack": r"spell attack|Attack Roll:|make one attack",
    "save": rf"(?:{'|'.join(ABILITIES.values())}) ?(?i:saving throw)",
    "damage": rf"\dd\d+[^.]{{0,60}} damage|\d (?i:{_TYPES}) damage|damage equal to",
    "healing": r"(?i:gain|restor|reviv|returns to life)[^.]{0,40}Hit Point|Hit Points increase",
    "condition": rf"\b(?:{'|'.join(CONDITION_NAMES)})\b[^.]{{0,40}}condition|condition on it:",
    "area": r"\b(?:Sphere|Cube|Cone|Line|Cylinder|Emanation|wall of)\b|foot[- ](?:radius|square)",
}
_UNWELL = ("Poisoned", "Charmed", "Cursed")
TARGETS = {
    "a foe": {},
    "a hurt and unwell ally, who is blessed and near a fire": {"ally": True},
    "a dying ally": {"ally": True, "down": True},
    "a tiny beast": {"type": "beast", "size": "tiny"},
    "a fiend": {"type": "fiend"},
    "a distant foe": {"at": (9, 5)},
}
_HERE, _THERE = (5, 5), (6, 5)


class Trial(NamedTuple):
    cast: bool
    changes: bool
    only_marks: bool


def kinds_of(entry):
    return [kind for kind, pattern in KINDS.items() if re.search(pattern, text_of(entry))]


def _target(game, ally=False, down=False, size="medium", at=_THERE, **sheet):
    hopeless = {"saves": dict.fromkeys(ABILITIES, -30), "ac": 0}
    if not ally:
        token = monster(game, "Foe", at, hp=45, **hopeless, **sheet)
        game.gm.do("edit_token", token=token, size=size) if size != "medium" else None
        return token
    token = hero(game, "Ally", _THERE, hp=45, **wits("Bless"), **hopeless)
    game.gm.do("cast", token=token, name="Bless", target=token)
    game.gm.do("damage", token=token, amount=45 if down else 5)
    answer_all(game, prefer=["succeed"])
    for name in () if down else _UNWELL:
        game.gm.do("add_condition", token=token, name=name)
    game.gm.do("add_area", name="Fire", centre=(8, 7), radius_ft=5, effect={"look": "fire"})
    return token


def _inert(held):
    does = ("conditions", "modifiers", "rules", "grants", "body", "form", "max_hp", "afterwards")
    return bool(held.details) and held.details.keys().isdisjoint(does)


def _outline(zone):
    lay = zone.details.get("rules", {}).get("lay", {"other": True})
    return lay.keys() <= {"do", "at", "effects", "area", "look", "when"} and not lay.get("effects")


def _only_moves_it(held):
    effects = [
        it for granted in held.details.get("grants", ()) for it in granted.get("effects", ())
    ]
    idle = effects and all(it["do"] == "steer" and not it.get("effects") for it in effects)
    return idle and held.details.keys() <= {"use", "grants"}


def _mat(game, marks=True):
    """All but what the caster has spent. Without `marks`, only what does something."""
    tokens = {
        token.id: (
            token.but(conditions=(), details={}, used={}, struck_by=(), struck_in=""),
            [
                held.name
                for held in token.conditions
                if held.name != "Concentrating"
                and (marks or not (_inert(held) or _only_moves_it(held)))
            ],
        )
        for token in game.state.tokens.values()
    }
    zones = [zone.id for zone in game.state.zones.values() if marks or not _outline(zone)]
    return tokens, zones, list(game.state.walls)


def _cast_on(name, target):
    game = table()
    caster = mage(game, name, at=_HERE, saves=dict.fromkeys(ABILITIES, 30))
    token = _target(game, **target)
    before, level = (_mat(game), _mat(game, marks=False)), spell(name).level
    game.rolls(*[4] * 3)
    if tries(game.gm, "cast", token=caster, name=name, target=token):
        return Trial(False, False, False)
    answer_all(game)
    spent = tally(game, caster).get("spent", {}) == ({f"slot {level}": 1} if level else {})
    changes = _mat(game) != before[0]
    return Trial(spent, changes, changes and _mat(game, marks=False) == before[1])


def _answers_a_spell(name):
    game = table()
    caster = mage(game, name, at=_HERE)
    foe = monster(game, "Foe", _THERE, **wits("Magic Missile", saves={"con": -30}))
    game.gm.do("cast", token=foe, name="Magic Missile", target=caster)
    answer_all(game, prefer=[name])
    return game.hp(caster) == game.state.tokens[caster].max_hp


@cache
def trial(name):
    """The best that any target gives."""
    best = Trial(False, False, False)
    for target in TARGETS.values():
        made = _cast_on(name, target)
        best = max(best, made, key=lambda it: (it.cast, it.changes, not it.only_marks))
        if (best.changes and not best.only_marks) or (best.cast and not spell(name).automated):
            return best
    answers = spell(name).cost == "reaction" and _answers_a_spell(name)
    return Trial(best.cast, True, False) if answers else best


def _row(measure, names, holds):
    missed = [name for name in names if not holds(name)]
    return measure, len(names) - len(missed), len(names), missed


def rows():
    """Each measure, how many meet it, of how many, and those that do not."""
    every = sorted(entries("spells").values(), key=lambda it: (it["level"], it["name"]))
    names = [it["name"] for it in every]
    active = [it["name"] for it in every if kinds_of(it)]
    early = [name for name in active if spell(name).level <= 3]

    def automated(name):
        return trial(name).changes

    def does_more(name):
        return trial(name).changes and not trial(name).only_marks

    return [
        _row("Spells that can be cast", names, lambda it: trial(it).cast and bool(spell(it).text)),
        _row("Spells with an effect that are automated, up to 3rd level", early, automated),
        _row("Spells with an effect that are automated", active, automated),
        _row("The same, without those that only leave an outline or a name", active, does_more),
        _row(
            "Automated spells whose figures agree with their text",
            [name for name in names if spell(name).automated],
            lambda name: not faults(name),
        ),
    ]
