"""What people type into a sheet is taken as they meant it, or refused. None of it is ignored."""

import pytest

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.screens.choice_names import EFFECTS, choices_of
from combat.sdk import Refusal
from tests.support.fifth import damage, hero, monster, table, weapon


@pytest.fixture
def game():
    game = table()
    game.mira = hero(game, "Mira", (2, 2))
    return game


def change(game, field, value, entry=None):
    game.ana.do("change_sheet", token=game.mira, field=field, entry=entry, value=value)
    return game.sheet(game.mira).get(field)


def refusal(game, field, value, entry=None):
    fields = {"token": game.mira, "field": field, "entry": entry, "value": value}
    return game.ana.refused("invalid", "change_sheet", **fields)


@pytest.mark.parametrize(
    "dice",
    [
        *("1d8+4 + 2d6 fire", "1d8 fire + 2", "1d8[fire]", "1d8 # sword", "1d20 adv", "1d8+strr"),
        *("1d8 str", "1d8+4 damage", "1d8 2nd", "1d8+mod [mod]", "15 ft", "1d8 🔥"),
    ],
)
def test_a_formula_refuses_words_that_would_not_count(dice):
    with pytest.raises(Refusal, match=r"would not count|cannot be read|no sense|is missing"):
        Feature.read(weapon("Sword", 5, damage(dice)))


@pytest.mark.parametrize("dice", ["(2+up)d8", "(max(1, CHA))d6", "4d6kh3 + pb", "1d8 plus own_dex"])
def test_a_formula_takes_names_and_notation(dice):
    assert Feature.read(weapon("Sword", 5, damage(dice))).attack.hit[0].dice == dice


def test_dice_are_refused_where_nothing_is_rolled(game):
    said = refusal(game, "features", weapon("Sword", "1d20+7", damage("1")))
    assert said == "effects.0.attack.bonus: this is not rolled, so give a number with no dice."


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("1d8+4 + 2d6 fire", "1d8+4 slashing, 2d6 fire"),
        ("1d8+4 piercing + 2d6 fire", "1d8+4 piercing, 2d6 fire"),
        ("2d6 + 3 Fire", "2d6+3 fire"),
        ("1d8 cold + mod + 1d6 fire", "1d8+mod cold, 1d6 fire"),
        ("1d8 cold − 1", "1d8-1 cold"),
        ("1d8 cold, 3 fire and 1d4", "1d8 cold, 3 fire, 1d4 slashing"),
        ("1d8+1d6+2 cold + (1+up)d6 acid", "1d8+1d6+2 cold, (1+up)d6 acid"),
        ("7 (1d8 + 3) piercing damage plus 7 (2d6) poison damage.", "1d8+3 piercing, 2d6 poison"),
        ("1d8[cold] + 1d4 (fire)", "1d8 cold, 1d4 fire"),
    ],
)
def test_damage_that_names_its_types_becomes_a_part_for_each(game, typed, parts):
    [sword] = change(game, "features", weapon("Sword", 5, damage(typed, "slashing")))
    hit = sword["effects"][0]["hit"]
    assert ", ".join(f"{each['dice']} {each['type']}" for each in hit) == parts


def test_each_typed_part_meets_its_own_resistance(game):
    change(game, "features", weapon("Brand", 30, damage("5 slashing + 8 fire")))
    imp = monster(game, "Imp", (3, 2), immunities=["fire"])
    game.ana.do("attack", token=game.mira, name="Brand", target=imp, rolled=[10])
    assert game.hp(imp) == 25


@pytest.mark.parametrize(
    "typed", ["fire", "1d8 fire cold", "1d8 fier + 1d6 cold", "1d8 fire or 1d6 cold", "+ fire"]
)
def test_damage_that_is_unclear_is_refused_at_its_field(game, typed):
    said = refusal(game, "features", weapon("Sword", 5, damage(typed)))
    assert said.startswith("effects.0.attack.hit.0.damage.dice: ")


def test_numbers_are_taken_with_their_units(game):
    assert change(game, "speeds", "35 ft", "walk") == {"walk": 35}
    assert change(game, "senses", "60'", "darkvision") == {"darkvision": 60}
    assert change(game, "abilities", "16 (+3)", "str") == {"str": 16}
    assert change(game, "coins", "1,250 gp", "gp") == {"gp": 1250}
    pike = weapon("Pike", "+7 to hit", damage("1")) | {"reach_ft": "10 feet"}
    [pike] = change(game, "features", pike)
    assert (pike["reach_ft"], pike["effects"][0]["bonus"]) == (10, "7")
    assert "16 gives +3" in refusal(game, "abilities", "16 (+2)", "str")
    assert "whole number" in refusal(game, "speeds", "9 m", "walk")
    assert "whole number" in refusal(game, "coins", "5 sp", "gp")


def test_proficiency_follows_the_level_until_it_is_typed(game):
    def shown():
        form = game.ana.ask("sheet_form", token=game.mira)
        return form["whole"]["proficiency"], "proficiency" in form["changed"]

    assert shown() == (3, False)
    change(game, "level", 9)
    assert shown() == (4, False)
    change(game, "proficiency", 2)
    assert shown() == (2, True)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("tasha's hideous", "Hideous Laughter"),
        ("Melf’s acid arrow", "Acid Arrow"),
        ("firebolt", "Fire Bolt"),
        ("fire ball", "Fireball"),
        ("hunters mark", "Hunter's Mark"),
    ],
)
def test_a_spell_is_found_as_people_call_it(game, typed, name):
    assert game.ana.ask("spells", search=typed)["spells"][0]["name"].replace("’", "'") == name


def test_the_form_has_words_for_every_effect_and_choice(game):
    models = game.ana.ask("sheet_blocks")["schema"]["$defs"]
    kinds = models["Feature"]["properties"]["effects"]["items"]["discriminator"]["mapping"]
    assert kinds.keys() == EFFECTS.keys()
    for model in models.values():
        for field in model.get("properties", {}).values():
            assert {it for it in choices_of(field) if "_" in it} <= field.get("labels", {}).keys()
