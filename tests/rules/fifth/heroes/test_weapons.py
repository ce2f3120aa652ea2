from combat.rules.fifth.content.weapons import weapon_names
from tests.rules.fifth.heroes.party import duel, lost, strike, struck, use
from tests.support.fifth import monster, turn_of


def armed(name, level=5, mastery=True, **sheet):
    """Strength 19, and so +7 to hit."""
    game = duel("fighter", level)
    [found] = game.ana.ask("weapons", name=name, token=game.hero, mastery=mastery)["weapons"]
    game.gm.do("edit_token", token=game.hero, sheet={"features": found["features"]} | sheet)
    return game


def test_every_weapon_can_be_had_and_no_other():
    game = duel("fighter")
    assert len(game.ana.ask("weapons")["weapons"]) == len(weapon_names()) == 38


def test_finesse_takes_the_better_ability():
    assert strike(duel("rogue"), "Dagger", 10, 2)["total"] == 17
    assert strike(duel("fighter"), "Dagger", 10, 2)["damage"] == 6


def test_a_thrown_weapon_has_two_ranges_and_a_glaive_has_reach():
    game = armed("Glaive")
    far = monster(game, "Far", (10, 2))
    near = monster(game, "Near", (2, 4))
    game.gm.do("remove_token", token=game.ogre)
    assert strike(game, "Javelin", 15, 3, target=far)["total"] == 10
    assert strike(game, "Glaive", 15, 5, target=near)["damage"] == 9


def test_a_versatile_weapon_deals_more_in_two_hands():
    assert strike(armed("Longsword"), "Longsword (two hands)", 15, 10)["damage"] == 14


def test_a_heavy_weapon_needs_13():
    game = armed("Maul", abilities={"str": 12})
    assert strike(game, "Maul", 15, 3)["total"] == 7


def test_a_crossbow_shoots_once_in_an_action():
    game = armed("Light Crossbow")
    strike(game, "Light Crossbow", 2, 2)
    game.ana.refused("spent", "attack", token=game.hero, target=game.ogre, name="Light Crossbow")
    assert strike(game, "Longsword", 15, 1)["hit"]


def test_a_light_weapon_gives_one_more_attack_with_another_and_no_modifier():
    game = duel("barbarian", 1)
    off = {"token": game.hero, "target": game.ogre, "name": "Handaxe (off hand)"}
    assert "first attack" in game.ana.refused("spent", "attack", **off)
    strike(game, "Handaxe", 2)
    assert strike(game, off["name"], 15, 4)["damage"] == 4
    game.ana.refused("spent", "use", token=game.hero, name="Rage")


def test_nick_leaves_the_bonus_action():
    game = duel("rogue")
    strike(game, "Shortsword", 2)
    assert strike(game, "Dagger (off hand)", 15, 3)["damage"] == 3
    game.ana.refused("spent", "attack", token=game.hero, target=game.ogre, name="Dagger (off hand)")
    use(game, "Cunning Action: Disengage")


def test_sap_spoils_one_attack():
    game = armed("Longsword")
    strike(game, "Longsword", 15, 1)
    assert struck(game, 10, 2)["total"] == 7
    assert struck(game, 10, 2)["total"] == 15


def test_vex_gives_advantage_into_the_next_turn():
    game = armed("Rapier")
    strike(game, "Rapier", 15, 1)
    turn_of(game, game.hero)
    assert strike(game, "Rapier", 2, 3)["total"] == 10
    assert strike(game, "Rapier", 2, 3)["total"] == 9


def test_slow_takes_ten_feet_once():
    game = armed("Club")
    strike(game, "Club", 15, 1)
    strike(game, "Club", 15, 1)
    turn_of(game, game.ogre)
    assert game.gm.view["tokens"][game.ogre]["move_points_left"] == 4


def test_push_is_ten_feet_if_it_is_wanted():
    game = armed("Warhammer")
    strike(game, "Warhammer", 15, 1, option="No push")
    assert game.at(game.ogre) == (3, 2)
    strike(game, "Warhammer", 15, 1)
    assert game.at(game.ogre) == (5, 2)


def test_topple_calls_for_a_save_against_15():
    game = armed("Battleaxe")
    strike(game, "Battleaxe", 15, 1, 15)
    assert not game.conditions(game.ogre)
    strike(game, "Battleaxe", 15, 1, 14)
    assert game.conditions(game.ogre) == ["Prone"]


def test_a_graze_deals_the_modifier_and_nothing_else():
    more = {"name": "Fury", "cost": "passive", "modifiers": [{"to": "damage", "amount": "2"}]}
    game = duel("fighter")
    game.gm.do("edit_token", token=game.hero, sheet={"features": [more]})
    assert not strike(game, "Greatsword", 2)["hit"]
    assert lost(game) == 4


def test_cleave_gives_one_attack_a_turn_with_no_modifier():
    game = armed("Greataxe")
    other = monster(game, "Other", (3, 3))
    strike(game, "Greataxe", 15, 6)
    cleft = strike(game, "Cleave", 10, 6, target=other)
    assert (cleft["total"], cleft["damage"]) == (17, 6)
    strike(game, "Greataxe", 15, 6)
    game.ana.refused("spent", "attack", token=game.hero, target=other, name="Cleave")


def test_with_no_mastery_a_hit_is_only_a_hit():
    game = armed("Flail", mastery=False)
    strike(game, "Flail", 15, 1)
    assert not game.conditions(game.ogre)
