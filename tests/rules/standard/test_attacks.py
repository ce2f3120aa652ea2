import pytest

from tests.rules.standard.scenes import archery, low_wall, sheet, wall, write


def test_a_token_with_only_a_name_can_fight(game):
    one, other = game.add("One", [0, 0]), game.add("Other", [1, 1])
    usual = {"defence": 10, "attack": "1d20", "damage": "1d6", "reach_ft": 5, "reaction": "1d20"}
    assert sheet(game, one).items() >= (usual | {"essence": 0, "active_defence": "ask"}).items()
    game.rolls(10, 4)
    assert game.gm.do("attack", token=one, target=other)["hit"]
    assert game.hp(other) == 6


@pytest.mark.parametrize(("face", "hp"), [(9, 30), (10, 24), (11, 24)])
def test_an_attack_hits_if_its_total_meets_the_trait(game, mira, orc, face, hp):
    game.rolls(face, 4)
    assert game.ana.do("attack", token=mira, target=orc)["total"] == face + 5
    assert game.hp(orc) == hp


def test_the_log_tells_the_arithmetic(game, mira, orc):
    game.ana.do("attack", token=mira, target=orc, rolled=[12, 4])
    assert game.gm.log[-1] == (
        "Mira attacks Orc\n12 + 5 = 17 against 15 · hit\n"
        "4 + 2 = 6 damage · real dice · 24 of 30 HP left"
    )


def test_damage_below_nothing_does_not_heal(game, mira, orc):
    write(game, mira, damage="1d4-9")
    game.gm.do("edit_token", token=orc, hp=20)
    assert game.ana.do("attack", token=mira, target=orc, rolled=[20])["damage"] == 0
    assert game.hp(orc) == 20


def test_a_target_must_be_within_reach(game, mira, orc):
    game.gm.do("place", token=orc, to=[3, 5])
    assert "10 ft" in game.ana.refused("too_far", "attack", token=mira, target=orc)
    write(game, mira, reach_ft=10)
    assert game.ana.do("attack", token=mira, target=orc, rolled=[20])["hit"]


@pytest.mark.parametrize("diagonals", ["equal", "alternating", "exact", "none"])
def test_a_diagonal_neighbour_is_within_reach(game, mira, orc, diagonals):
    game.gm.do("configure", diagonals=diagonals)
    game.gm.do("place", token=orc, to=[2, 6])
    assert game.ana.do("attack", token=mira, target=orc, rolled=[20])["hit"]


def test_reach_is_to_the_nearest_cell_of_a_large_token(game, mira):
    ogre = game.add("Ogre", [1, 3], size="large")
    assert game.ana.ask("attack_odds", token=mira, target=ogre)["feet"] == 5


def test_only_your_own_token_attacks_and_not_itself(game, mira, orc):
    game.ben.refused("forbidden", "attack", token=mira, target=orc)
    game.ana.refused("invalid", "attack", token=mira, target=mira)


def test_a_named_attack_has_its_own_numbers(game, mira, orc):
    write(game, mira, attacks=[{"name": "Maul", "attack": "1d20+9", "damage": "2d6"}])
    game.ana.do("attack", token=mira, target=orc, name="maul", rolled=[6, 5, 6])
    assert game.hp(orc) == 19
    game.ana.refused("invalid", "attack", token=mira, target=orc, name="Bite")


def test_the_odds_are_55_percent_and_30_25_in_half_cover(game, mira):
    goblin = archery(game, mira, shown=True)
    odds = game.ana.ask("attack_odds", token=mira, target=goblin)
    assert (odds["chance"], odds["headline"]) == (0.55, "55% to hit")
    low_wall(game)
    odds = game.ana.ask("attack_odds", token=mira, target=goblin)
    assert (odds["chance"], odds["cover"], odds["reason"]) == (0.3025, "half", "low wall")


def test_the_odds_say_why_an_attack_would_be_refused(game, mira, sel):
    assert game.ana.ask("attack_odds", token=mira, target=sel)["refusal"]["code"] == "too_far"


@pytest.mark.parametrize(("faces", "total"), [((18, 9), 14), ((9, 18), 14), ((10, 18), 15)])
def test_half_cover_rolls_twice_and_keeps_the_lower(game, mira, faces, total):
    goblin = archery(game, mira)
    low_wall(game)
    result = game.ana.do("attack", token=mira, target=goblin, rolled=faces)
    assert (result["total"], result["hit"]) == (total, total >= 15)
    assert "Unlucky: half cover (low wall)" in game.ana.log[-1]


def test_a_creature_in_between_gives_half_cover(game, mira):
    goblin = archery(game, mira)
    game.add("Cow", [5, 5])
    odds = game.ana.ask("attack_odds", token=mira, target=goblin)
    assert (odds["cover"], odds["reason"]) == ("half", "Cow")


def test_full_cover_cannot_be_targeted_unless_the_attack_ignores_cover(game, mira):
    goblin = archery(game, mira)
    wall(game, [6, 3], [6, 8])
    game.ana.refused("in_cover", "attack", token=mira, target=goblin)
    write(game, mira, attacks=[{"name": "Hex", "reach_ft": 60, "ignores_cover": True}])
    assert game.ana.do("attack", token=mira, target=goblin, name="Hex", rolled=[15])["hit"]


def test_at_0_hp_a_token_is_down_and_helpless(game, mira, orc):
    write(game, mira, damage="99")
    game.ana.do("attack", token=mira, target=orc, rolled=[20])
    assert (game.hp(orc), game.ana.log[-1]) == (0, "Orc is down")
    game.gm.refused("forbidden", "attack", token=orc, target=mira)
    game.gm.refused("forbidden", "move", token=orc, to=[3, 5])


def test_healing_needs_no_roll_to_hit_and_stops_at_full_health(game, mira, orc):
    write(game, mira, attacks=[{"name": "Mend", "damage": "1d20", "heals": True}])
    game.gm.do("edit_token", token=orc, hp=0, sheet={"essence": 3})
    game.ana.do("attack", token=mira, target=orc, name="Mend", rolled=[18])
    assert (game.hp(orc), game.ana.log[-1]) == (18, "Orc is up again")
    game.ana.do("attack", token=mira, target=orc, name="Mend", rolled=[18])
    assert (game.hp(orc), game.waiting) == (30, [])


def test_a_healer_can_heal_itself(game, mira):
    write(game, mira, attacks=[{"name": "Mend", "damage": "5", "heals": True}])
    game.gm.do("edit_token", token=mira, hp=10)
    assert game.ana.do("attack", token=mira, target=mira, name="Mend") == {"healed": 5}
    assert game.hp(mira) == 15


@pytest.mark.parametrize(
    ("nature", "trait"),
    [("physical", 11), ("mental", 12), ("social", 12), ("spiritual", 13)],
)
def test_each_nature_of_attack_meets_its_trait(game, mira, orc, nature, trait):
    write(game, orc, defence=11, resolve=12, resistance=13)
    write(game, mira, attacks=[{"name": "It", "nature": nature}])
    game.ana.do("attack", token=mira, target=orc, name="It")
    assert f"against {trait}" in game.gm.log[-1]


def test_an_attack_or_a_setting_can_name_another_trait(game, mira, orc):
    write(game, orc, resolve=12, resistance=13)
    write(game, mira, attacks=[{"name": "Venom", "trait": "resistance"}])
    game.gm.do("configure", settings={"physical": "resolve"})
    game.ana.do("attack", token=mira, target=orc)
    game.ana.do("attack", token=mira, target=orc, name="Venom")
    assert ["against 12" in game.gm.log[-2], "against 13" in game.gm.log[-1]] == [True, True]


@pytest.mark.parametrize(("penalty", "total", "chance"), [(0, 15, 0.55), (2, 11, 0.35)])
def test_each_step_of_poor_footing_costs_what_the_table_says(
    game, mira, orc, penalty, total, chance
):
    game.gm.do("paint", cells=[[1, 5]], features=["steep_slope"], grade=70)
    if penalty:
        game.gm.do("configure", settings={"footing_penalty": penalty})
    assert game.gm.ask("attack_odds", token=mira, target=orc)["chance"] == chance
    assert game.ana.do("attack", token=mira, target=orc, rolled=[10])["total"] == total
