import pytest

from combat.sdk.testing import check_rule_set
from tests.support.fifth import FIFTH

# Each hero meets a monster whose traits and reactions are the likeliest to show.
PAIRS = [
    ("wizard", "Mage", ["Protective Magic"]),
    ("fighter", "Adult Green Dragon", ["Amphibious"]),
    ("rogue", "Troll", ["Regeneration"]),
    ("cleric", "Zombie", []),
    ("barbarian", "Wolf", ["Pack Tactics"]),
    ("bard", "Knight", []),
    ("druid", "Giant Spider", ["Web Walker"]),
    ("monk", "Ghast", []),
    ("paladin", "Imp", ["Magic Resistance"]),
    ("ranger", "Roper", ["Spider Climb"]),
    ("sorcerer", "Vampire", ["Misty Escape"]),
    ("warlock", "Assassin", ["Evasion"]),
]


@pytest.mark.parametrize(
    ("hero_class", "creature", "secrets"),
    [pytest.param(*pair, marks=[pytest.mark.slow] * (n > 0)) for n, pair in enumerate(PAIRS)],
)
def test_random_fights_keep_every_property(hero_class, creature, secrets):
    hero, monster = {"hero_class": hero_class, "level": 5}, {"creature": creature}
    check_rule_set(FIFTH, hero, monster, secrets, seeds=[0], commands=40)
