import pytest

from tests.rules.standard.scenes import archery, crate, fireball, low_wall, write


@pytest.fixture
def d20(game):
    game.gm.do("configure", preset="d20")


@pytest.fixture
def pool(game, mira, orc):
    game.gm.do("configure", preset="pool")
    write(game, mira, attribute=4, skill=5)
    write(game, orc, defence=2)


def test_under_standard_a_natural_20_or_1_is_only_a_number(game, mira, orc):
    write(game, orc, defence=26)
    assert not game.ana.do("attack", token=mira, target=orc, rolled=[20])["hit"]
    write(game, orc, defence=6)
    assert game.ana.do("attack", token=mira, target=orc, rolled=[1])["hit"]


def test_a_natural_20_hits_and_doubles_the_dice_only(game, d20, mira, orc):
    write(game, orc, defence=99)
    assert game.gm.ask("attack_odds", token=mira, target=orc)["chance"] == 0.05
    result = game.ana.do("attack", token=mira, target=orc, rolled=[20, 3, 4])
    assert (result["critical"], result["damage"]) == (True, 9)


def test_a_natural_1_misses(game, d20, mira, orc):
    write(game, orc, defence=0)
    assert game.gm.ask("attack_odds", token=mira, target=orc)["chance"] == 0.95
    assert not game.ana.do("attack", token=mira, target=orc, rolled=[1])["hit"]


@pytest.mark.parametrize(
    ("edge", "total", "chance"), [("advantage", 22, 0.7975), ("disadvantage", 8, 0.3025)]
)
def test_advantage_keeps_the_higher_and_disadvantage_the_lower(
    game, d20, mira, orc, edge, total, chance
):
    attack = {"token": mira, "target": orc, "edge": edge}
    assert game.gm.ask("attack_odds", **attack)["chance"] == chance
    assert game.ana.do("attack", rolled=[3, 17], **attack)["total"] == total


@pytest.mark.parametrize(("face", "hit"), [(11, False), (12, True)])
def test_under_d20_half_cover_adds_2_to_defence(game, d20, mira, face, hit):
    goblin = archery(game, mira)
    low_wall(game)
    assert game.ana.do("attack", token=mira, target=goblin, rolled=[face, 1])["hit"] == hit


@pytest.mark.parametrize(
    ("covered", "face", "hp"), [(False, 14, 29), (False, 13, 8), (True, 12, 29), (True, 11, 8)]
)
def test_under_d20_a_blast_is_saved_against_in_place(game, d20, sel, covered, face, hp):
    if covered:
        crate(game)
    fireball(game)
    assert game.ben.choices(sel).keys() == {"save", "stay"}
    game.ben.answer(sel, "save", rolled=[face])
    assert (game.token(sel)["at"], game.hp(sel)) == ([12, 6], hp)


@pytest.mark.parametrize(("preset", "cost"), [("standard", 4), ("d20", 2), ("pool", 4)])
def test_terrain_adds_up_except_under_d20(game, d20, mira, preset, cost):
    game.gm.do("configure", preset=preset)
    game.gm.do("paint", cells=[[2, 5]], features=["water_waist", "rough"])
    assert game.ana.ask("route", token=mira, to=[2, 5])["cost"] == cost


def test_each_setting_of_a_preset_can_be_changed(game, d20, mira):
    goblin = archery(game, mira)
    low_wall(game)
    game.gm.do("configure", settings={"cover_bonus": 5})
    assert game.gm.ask("attack_odds", token=mira, target=goblin)["chance"] == 0.3
    game.ana.refused("forbidden", "configure", preset="pool")
    game.gm.refused("invalid", "configure", preset="chess")


@pytest.mark.parametrize(
    ("faces", "successes"),
    [
        ([12, 9, 7, 7, 4, 3, 1], 3),
        ([11, 1, 1, 1, 1, 1, 1], 1),
        ([8, 8, 8, 8, 8, 8, 8], 0),
        ([9, 9, 9, 9, 9, 9, 9], 4),
    ],
)
def test_a_pool_keeps_its_attribute_and_one_success_hits(game, pool, mira, orc, faces, successes):
    result = game.ana.do("attack", token=mira, target=orc, rolled=faces)
    assert (result["total"], result["hit"]) == (successes, successes > 0)


@pytest.mark.parametrize(("skill", "trait", "dice"), [(5, 2, 7), (5, 30, 1), (20, 2, 10)])
def test_a_pool_is_attribute_and_skill_less_the_trait_from_1_to_10(
    game, pool, mira, orc, skill, trait, dice
):
    write(game, mira, skill=skill)
    write(game, orc, defence=trait)
    chance = game.gm.ask("attack_odds", token=mira, target=orc)["chance"]
    assert chance == pytest.approx(1 - (8 / 12) ** dice)
    game.rolls(*[1] * 20)
    game.ana.do("attack", token=mira, target=orc)
    assert len(game.chance.faces) == 20 - dice


def test_under_pool_half_cover_is_unlucky_and_a_blast_has_a_way_out(game, pool, mira, orc, sel):
    game.gm.do("remove_token", token=orc)
    goblin = archery(game, mira)
    low_wall(game)
    assert not game.ana.do("attack", token=mira, target=goblin, rolled=[12, 2])["hit"]
    fireball(game)
    assert "clear" in game.ben.choices(sel)


def test_a_defence_shrinks_the_pool_and_takes_successes(game, pool, mira, orc):
    write(game, orc, essence=1, skills=[{"name": "Dodge", "rating": 5, "minimum": 1}])
    game.ana.do("attack", token=mira, target=orc)
    game.rolls(9, 1, 12)
    result = game.gm.answer(orc, "defend", skill="Dodge")
    assert (result["total"], result["hit"], game.chance.faces) == (0, False, [12])
