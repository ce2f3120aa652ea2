"""The demo fight. Its heroes go to the first players who join."""

from combat.sdk import Draft, Json
from combat.sdk.demo import AddToken, StartCombat, build_chapel, hero, monster

_MIRA: Json = {
    "defence": 12,
    "attack": "1d20+2",
    "reaction": "1d20+2",
    "attacks": [
        {
            "name": "Frost ray",
            "attack": "1d20+6",
            "damage": "2d8",
            "reach_ft": 60,
            "condition": "Chilled",
        },
        {"name": "Mend", "damage": "2d4+2", "reach_ft": 30, "heals": True},
    ],
    "blasts": [{"name": "Fireball", "damage": "6d6"}],
}
_BRANN: Json = {
    "defence": 14,
    "attack": "1d20+6",
    "damage": "1d12+4",
    "reaction": "1d20+3",
    "shield": True,
    "shield_durability": 8,
    "essence": 3,
    "might": 2,
    "skills": [{"name": "Axes", "rating": 3, "weapon": True}, {"name": "Endurance", "rating": 4}],
    "abilities": [{"name": "Stone skin", "cost": 1, "bonus": 3}],
}
_SEL: Json = {
    "defence": 14,
    "attack": "1d20+5",
    "damage": "1d6+3",
    "reaction": "1d20+6",
    "attacks": [{"name": "Bow", "attack": "1d20+6", "damage": "1d8+3", "reach_ft": 80}],
    "essence": 2,
    "skills": [{"name": "Dodge", "rating": 3, "minimum": 1}],
}
_OGRE: Json = {
    "defence": 11,
    "attack": "1d20+6",
    "damage": "2d8+2",
    "reach_ft": 10,
    "reaction": "1d20-1",
}
_GOBLIN: Json = {
    "defence": 13,
    "attack": "1d20+4",
    "reaction": "1d20+2",
    "attacks": [{"name": "Sling", "attack": "1d20+4", "damage": "1d4+2", "reach_ft": 60}],
}

_FIGHTERS = (
    hero("Mira", (4, 7), icon="wizard", hp=24, initiative=18, sheet=_MIRA),
    monster("Ogre", (15, 9), icon="ogre", hp=45, initiative=15, size="large", sheet=_OGRE),
    hero("Brann", (13, 7), icon="dwarf", hp=44, initiative=13, sheet=_BRANN),
    monster("Goblin 1", (15, 3), icon="goblin", hp=12, initiative=11, sheet=_GOBLIN),
    monster("Goblin 2", (19, 7), icon="goblin", hp=12, initiative=11, sheet=_GOBLIN),
    hero("Sel", (7, 4), icon="rogue", hp=26, initiative=8, sheet=_SEL),
    AddToken(name="Lurker", at=(3, 14), icon="crocodile", initiative=4, gait="swim", hidden=True),
)


def set_up(draft: Draft) -> None:
    build_chapel(draft, *_FIGHTERS, StartCombat())
