import pytest

from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content.heroes import CLASSES, hero
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.spells import spell
from combat.rules.fifth.screens.bar import bar_of
from tests.rules.fifth.heroes.party import add_hero, duel, me
from tests.support.fifth import monster, table


@pytest.mark.parametrize(
    ("hero_class", "level", "hp", "ac", "feet", "slots"),
    [
        ("fighter", 1, 12, 19, 30, ()),
        ("Fighter", 5, 44, 19, 30, ()),
        ("ROGUE", 5, 38, 16, 30, ()),
        ("cleric", 5, 38, 18, 30, (4, 3, 2)),
        ("wizard", 5, 32, 12, 30, (4, 3, 2)),
        ("wizard", 20, 182, 12, 30, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
        ("barbarian", 5, 50, 14, 40, ()),
        ("monk", 6, 45, 16, 45, ()),
        ("paladin", 1, 12, 18, 30, (2,)),
        ("ranger", 9, 76, 17, 40, (4, 3, 2)),
        ("sorcerer", 3, 23, 15, 30, (4, 2)),
        ("warlock", 11, 80, 14, 30, (0, 0, 0, 0, 3)),
    ],
)
def test_a_class_and_a_level_give_the_numbers(hero_class, level, hp, ac, feet, slots):
    it = me(duel(hero_class, level, fight=False))
    assert (it.token.hp, it.ac, it.token.move_points * 5) == (hp, ac, feet)
    assert it.sheet.casting.slots == slots
    assert it.token.sheet == {"hero_class": hero_class.lower(), "level": level}


@pytest.mark.parametrize("hero_class", CLASSES)
def test_every_level_has_its_features_with_their_text_and_spells_that_it_can_cast(hero_class):
    entry = entries("classes")[hero_class]
    for level in range(1, 21):
        sheet = hero(hero_class, level)
        due = (*entry["features"], *entry["subclass_features"])
        names = {it["name"] for it in due if it["level"] <= level and "Subclass" not in it["name"]}
        assert names <= {each.name.partition(":")[0] for each in sheet.features}
        assert all(each.text for each in sheet.features)
        assert {it.spends for it in sheet.features} <= {None, *(it.name for it in sheet.pools)}
        for each in sheet.spells:
            assert each.free or spell(each.name).level <= len(sheet.casting.slots), each.name


def test_the_casters_of_the_fifth_level_have_the_usual_spells():
    wizard = "fire bolt, magic missile, shield, misty step, web, fireball, counterspell"
    cleric = "sacred flame, bless, cure wounds, healing word, guiding bolt, hold person"
    cleric += ", spiritual weapon, spirit guardians"
    for name, spells in {"wizard": wizard, "cleric": cleric}.items():
        assert {*spells.split(", ")} <= {key_of(each.name) for each in hero(name, 5).spells}


@pytest.mark.parametrize("fields", [{"class": "witch"}, {"level": 0}, {"level": 21}])
def test_no_such_hero_is_refused(fields):
    table().gm.refused(
        "invalid", "add_hero", **{"name": "X", "at": (1, 1), "class": "bard"} | fields
    )


def test_max_hp_follows_level_and_constitution_until_it_is_set_by_hand():
    game = duel("fighter", fight=False)

    def edited(**fields):
        game.ana.do("edit_token", token=game.hero, **fields)
        return game.hp(game.hero), game.state.tokens[game.hero].max_hp

    assert edited(hp=40) == (40, 44)
    assert edited(sheet={"level": 6}) == (48, 52)
    assert edited(sheet={"abilities": {"con": 16}}) == (54, 58)
    assert edited(sheet={"level": 1}) == (13, 13)
    assert edited(max_hp=15) == (15, 15)
    assert edited(sheet={"level": 2}) == (15, 15)


def test_a_player_makes_a_hero_by_class_and_level():
    game = table()
    game.ana.refused("invalid", "make_hero", name="Pip", choices={"class": "witch"})
    game.ana.refused("invalid", "make_hero", name="Pip", choices={"species": "elf"})
    pip = game.ana.do("make_hero", name="Pip", choices={"class": "Rogue", "level": 5})["id"]
    assert (game.hp(pip), me(game, pip).ac, game.state.tokens[pip].icon) == (38, 16, "rogue")
    own = game.ben.do("make_hero", name="Io", choices={"class": "own", "level": "9"})["id"]
    assert game.sheet(own) == {"level": 9}


def _settle(game):
    """Whoever is asked takes the first choice."""
    while game.state.prompts:
        token = next(iter(game.state.prompts.values())).token
        game.gm.answer(token, next(iter(game.gm.prompt(token)["choices"]))["reply"]["choice"])


@pytest.mark.parametrize("level", [2, 5, 20])
@pytest.mark.parametrize("hero_class", CLASSES)
def test_each_automated_feature_can_be_used_and_does_something(hero_class, level):
    start = table()
    token = add_hero(start, hero_class, level)
    zombie = monster(start, "Zombie", (3, 2), hp=500, type="undead")
    start.gm.do("edit_token", token=token, hp=3)
    start.gm.do("start_combat")
    _settle(start)
    assert bar_of(start.ana.vantage, start.state.tokens[token]).buttons
    features = hero(hero_class, level).features
    for feature in (each for each in features if each.effects and each.cost != "passive"):
        game = start.branch()
        game.gm = type(start.gm)(game, start.gm.id)
        aim = {"creature": {"target": zombie}, "area": {"centre": (3, 2)}}.get(feature.aim, {})
        aim = {} if feature.area and not feature.range_ft else aim
        game.gm.do("use", token=token, name=feature.name, anyway=True, **aim)
        _settle(game)
        assert feature.name in "\n".join(game.gm.log[len(start.gm.log) :])
        assert game.state.tokens != start.state.tokens
