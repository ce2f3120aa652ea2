"""The demo encounter. Its heroes go to the first players who join."""

from combat.sdk import Draft, Json
from combat.sdk.demo import AddFixture, StartCombat, build_chapel, hero, monster

_POTIONS = [{"name": "Potion", "bonus": 30, "count": 2}]
_WARRIOR: Json = {
    **{"level": 2, "pwr": 12, "acc": 3, "avd": 8, "arm": 4, "marm": 1, "force": 4, "finesse": 1},
    "crit_from": 11,
    "weapon": {"name": "Boar spear", "multiplier": 2, "tier": 3},
    "equipment": [{"name": "Scale coat", "arm": 2}],
    "inventory": [{"name": "Hand axe", "kind": "weapon", "range": "medium"}],
    "items": _POTIONS,
    "abilities": [{"name": "Shoulder charge", "knockback": "short"}],
    "limit_break": {"name": "Skewer", "multiplier": 3},
    "skills": [{"name": "Escape", "rating": 1}, {"name": "Awareness", "rating": 2}],
    "combat_abilities": ["counterattack"],
}
_MAGE: Json = {
    **{"level": 2, "pwr": 14, "acc": 2, "avd": 7, "arm": 1, "marm": 5, "mp": 40, "finesse": 3},
    "weapon": {"name": "Sling", "range": "medium"},
    "items": [
        *_POTIONS,
        {"name": "Smoke pellet", "effect": "escape", "target": "group", "bonus": 0},
    ],
    "spells": [
        {"name": "Fire", "mp": 6, "multiplier": 2, "element": "fire"},
        {"name": "Hailstorm", "mp": 12, "target": "group", "element": "ice"},
        {"name": "Mend", "mp": 5, "effect": "healing", "speed": "standard", "multiplier": 2},
        {
            "name": "Quicken",
            "mp": 10,
            "effect": "none",
            "dice": False,
            "status": "Haste",
            "rounds": 3,
        },
    ],
    "limit_break": {"name": "Starfall", "target": "group", "against": "marm"},
    "skills": [{"name": "Acting", "rating": 3}, {"name": "Escape", "rating": 2}],
}
_BOSS: Json = {
    **{"level": 4, "pwr": 10, "acc": 2, "avd": 6, "arm": 8, "marm": 2, "force": 5, "destiny": 2},
    "weapon": {
        "name": "Bell clapper",
        "multiplier": 2,
        "knockback": "short",
        "tier": 4,
        "material": 11,
    },
    "abilities": [
        {
            "name": "Toll",
            "speed": "slow",
            "target": "local",
            "to_hit": False,
            "against": "marm",
            "combat_ability": "job_ability",
        }
    ],
    "affinities": {"fire": "weakness", "water": "absorb"},
    "properties": ["boss"],
    "combat_abilities": ["counterattack", "job_ability"],
}
_CASTER: Json = {
    **{"pwr": 9, "avd": 7, "marm": 4, "mp": 24, "finesse": 2},
    "weapon": {"name": "Reed staff", "material": 7},
    "spells": [{"name": "Undertow", "mp": 8, "multiplier": 2, "element": "water"}],
    "affinities": {"water": "immunity", "ice": "vulnerable"},
}
_FLYER: Json = {
    **{"pwr": 8, "acc": 3, "avd": 7, "finesse": 3},
    "weapon": {"name": "Talons", "properties": ["indestructible"]},
    "affinities": {"ice": "weakness", "fire": "resistance"},
}
_SWARM: Json = {
    **{"pwr": 6, "acc": 4, "avd": 5},
    "weapon": None,
    "properties": ["swarm"],
    "affinities": {"fire": "vulnerable"},
}

# Torvald starts at Short range of the troll and the witch, with the rafters straight behind her.
_COMMANDS = (
    hero("Torvald", (11, 7), icon="knight", hp=70, sheet=_WARRIOR),
    hero("Ysolde", (10, 8), icon="wizard", hp=44, sheet=_MAGE),
    monster("Bell Troll", (14, 7), icon="troll", hp=220, size="large", sheet=_BOSS),
    monster("Reed Witch", (13, 5), icon="witch", hp=45, sheet=_CASTER),
    monster("Belfry Harpy", (18, 5), icon="harpy", hp=35, gait="fly", sheet=_FLYER),
    monster("Rat Tide", (17, 9), icon="rat", hp=40, sheet=_SWARM),
    AddFixture(
        kind="one_time",
        cells=((14, 3), (15, 3), (14, 2), (15, 2), (16, 2), (16, 3)),
        details={"name": "Rotten rafters", "avoid": "finesse"},
    ),
    AddFixture(
        kind="one_time",
        cells=((16, 9), (17, 9), (18, 9), (16, 10), (17, 10), (18, 10)),
        details={"name": "Lamp oil", "trigger": "element", "element": "fire", "against": "marm"},
    ),
    AddFixture(
        kind="recurring",
        cells=((16, 5), (17, 5), (16, 6), (17, 6)),
        details={"name": "Spilled embers", "element": "fire", "check": ["finesse"]},
    ),
    AddFixture(
        kind="hindrance",
        cells=tuple((x, y) for x in range(4, 7) for y in range(5, 10)),
        details={"name": "Marsh mist", "rolls": ["attack", "awareness"]},
    ),
    StartCombat(),
)

_THINGS_TO_TRY = (
    "Things to try: Teamwork against the troll. A Shove sends the witch under the rafters, "
    "and breaks her spell. Fire lights the oil."
)


def set_up(draft: Draft) -> None:
    build_chapel(draft, *_COMMANDS)
    draft.tell(_THINGS_TO_TRY, kind="notice")
