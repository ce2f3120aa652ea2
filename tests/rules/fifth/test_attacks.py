import pytest

from tests.support.fifth import (
    aimed,
    damage,
    give,
    hero,
    kinds_asked,
    monster,
    save,
    table,
    turn_of,
    weapon,
)

BOW = weapon("Bow", reach_ft=None, range_ft=30, long_ft=60)


def scene(feet=5, *features, **sheet):
    game = table()
    game.mira = hero(game, "Mira", (1, 1), weapon(), BOW, *features, **sheet)
    game.ogre = monster(game, "Ogre", (1 + feet // 5, 1), weapon("Club"), ac=15, hp=100)
    return game


def attack(game, name="Sword", **fields):
    return game.ana.do("attack", token=game.mira, target=game.ogre, name=name, **fields)


def edge_of(game, name="Sword"):
    """By whether a second die counts when it is higher, or when it is lower."""
    game.rolls(5, 8, 1)
    high = attack(game, name)["total"]
    game.rolls(5, 2, 1)
    low = attack(game, name)["total"]
    return {(13, 10): "advantage", (10, 7): "disadvantage", (10, 10): "none"}[high, low]


@pytest.mark.parametrize(
    ("who", "condition", "feet", "edge"),
    [
        ("ogre", "Prone", 5, "advantage"),
        ("ogre", "Prone", 10, "disadvantage"),
        ("ogre", "Restrained", 10, "advantage"),
        ("ogre", "Stunned", 10, "advantage"),
        ("ogre", "Blinded", 10, "advantage"),
        ("ogre", "Petrified", 10, "advantage"),
        ("ogre", "Unconscious", 10, "none"),
        ("ogre", "Deafened", 10, "none"),
        ("mira", "Invisible", 10, "advantage"),
        ("mira", "Blinded", 10, "disadvantage"),
        ("mira", "Poisoned", 10, "disadvantage"),
        ("mira", "Frightened", 10, "disadvantage"),
        ("mira", "Prone", 10, "disadvantage"),
        ("mira", "Restrained", 10, "disadvantage"),
        ("mira", "Grappled", 10, "disadvantage"),
    ],
)
def test_conditions_give_advantage_and_disadvantage(who, condition, feet, edge):
    game = scene(feet)
    game.gm.do("add_condition", token=getattr(game, who), name=condition)
    assert edge_of(game, "Sword" if feet == 5 else "Bow") == edge


@pytest.mark.parametrize(
    ("feet", "edge"),
    [(5, "disadvantage"), (30, "none"), (35, "disadvantage"), (60, "disadvantage")],
)
def test_a_bow_is_poor_beside_a_foe_and_at_long_range(feet, edge):
    assert edge_of(scene(feet), "Bow") == edge


def test_out_of_reach_is_advice_at_a_new_table():
    game = scene(10)
    assert "10 ft away" in game.ana.refused("too_far", "attack", token=game.mira, target=game.ogre)
    assert attack(game, rolled=[15, 1], anyway=True)["hit"]


def test_the_reasons_are_told_and_the_player_can_choose_otherwise():
    game = scene()
    game.gm.do("add_condition", token=game.ogre, name="Prone")
    assert attack(game, rolled=[3, 4], edge="none")["total"] == 8
    assert "advantage: Prone target · neither advantage nor disadvantage" in game.ana.log[-1]


@pytest.mark.parametrize("spelling", ["Paralyzed", "paralysed"])
@pytest.mark.parametrize(("feet", "name", "dealt"), [(5, "Sword", 9), (10, "Bow", 5)])
def test_a_hit_on_the_paralysed_from_5_ft_is_a_critical(spelling, feet, name, dealt):
    game = scene(feet)
    game.gm.do("add_condition", token=game.ogre, name=spelling)
    answer = attack(game, name, rolled=[3, 12, 2, 4])
    assert (answer["critical"], answer["damage"]) == (feet == 5, dealt)


def test_a_twenty_always_hits_with_twice_the_dice_and_a_one_never_does():
    game = scene()
    game.gm.do("edit_token", token=game.ogre, sheet={"ac": 40})
    assert attack(game, rolled=[20, 8, 7]) == {
        "hit": True,
        "critical": True,
        "total": 25,
        "damage": 18,
    }
    game.gm.do("edit_token", token=game.ogre, sheet={"ac": 1})
    assert not attack(game, rolled=[1])["hit"]


def test_exhaustion_takes_two_a_level_from_rolls_and_five_feet_from_speed():
    game = scene()
    game.gm.do("add_condition", token=game.mira, name="Exhaustion")
    game.gm.do("add_condition", token=game.mira, name="exhaustion 2")
    assert game.conditions(game.mira) == ["exhaustion 2"]
    assert attack(game, rolled=[10])["total"] == 11
    assert game.ana.view["tokens"][game.mira]["move_points_left"] == 4


def test_real_dice_that_cannot_be_right_change_nothing():
    game = scene()
    fields = {"token": game.mira, "target": game.ogre}
    assert "d8" in game.ana.refused("invalid", "attack", rolled=[15, 9], **fields)
    game.ana.refused("forbidden", "attack", hit=True, **fields)
    assert game.gm.do("attack", hit=True, rolled=[2, 3], **fields)["damage"] == 6


SNEAK = {
    "name": "Sneak Attack",
    "cost": "free",
    "triggers": ["hits"],
    "limit": {"back": "turn"},
    "when": {"either": [{"tags": ["advantage"]}, {"ally_beside": True}]},
    "effects": [damage("((level+1)/2)d6")],
}


def test_a_rider_is_offered_on_a_hit_that_allows_it_and_joins_the_blow():
    game = scene(5, SNEAK, attacks=3)
    game.gm.do("start_combat")
    assert "pending" not in attack(game, rolled=[15, 1])
    hero(game, "Bran", (3, 1), initiative=1)
    assert "pending" in attack(game, rolled=[20])
    game.rolls(*[1] * 8)
    assert game.ana.answer(game.mira, "Sneak Attack")["damage"] == 2 + 3 + 6
    assert "pending" not in attack(game, rolled=[15, 1])


SHIELD = {
    "name": "Shield",
    "cost": "reaction",
    "triggers": ["hit"],
    "effects": [give(modifiers=[{"to": "ac", "amount": 5}], until="turn_start")],
}
DODGE = {"name": "Roll With It", "cost": "reaction", "triggers": ["hit"]}
DODGE["effects"] = [{"do": "ward", "halves": True}]


@pytest.mark.parametrize(
    ("face", "asked"), [(4, False), (5, True), (9, True), (10, False), (20, False)]
)
def test_a_shield_is_offered_only_if_it_would_turn_the_hit(face, asked):
    game = scene(5, SHIELD)
    answer = game.gm.do("attack", token=game.ogre, target=game.mira, rolled=[face])
    assert ("pending" in answer) == asked
    if asked:
        assert not game.ana.answer(game.mira, "Shield")["hit"]
        assert (game.hp(game.mira), game.conditions(game.mira)) == (20, ["Shield"])


def test_a_ward_halves_one_attack_and_takes_the_reaction():
    game = scene(5, DODGE)
    game.gm.do("start_combat")
    game.ana.do("end_turn")
    game.gm.do("attack", token=game.ogre, target=game.mira, rolled=[15, 8])
    game.ana.answer(game.mira, "Roll With It")
    game.gm.do("attack", token=game.ogre, target=game.mira, rolled=[15, 2], anyway=True)
    assert (game.hp(game.mira), game.waiting) == (20 - 5 - 5, [])


def test_extra_attack_is_one_action_with_moves_between():
    game = scene(5, attacks=2)
    game.gm.do("start_combat")
    attack(game)
    game.ana.do("move", token=game.mira, to=(2, 2))
    game.ana.refused("spent", "use", token=game.mira, name="Dash")
    attack(game)
    game.ana.refused("spent", "attack", token=game.mira, target=game.ogre)


def test_a_multiattack_allows_each_of_its_routines_in_any_order():
    game = scene()
    picks = [{"names": ["Club", "Bite"]}, {"names": ["Club"]}]
    routine = {"name": "Multiattack", "cost": "passive", "routines": [picks]}
    features = [routine, weapon("Club", 0), weapon("Bite", 0)]
    game.gm.do("edit_token", token=game.ogre, sheet={"features": features})
    game.gm.do("start_combat")
    aim = {"token": game.ogre, "target": game.mira, "rolled": [2]}
    for first, second in (("Club", "Bite"), ("Bite", "Club"), ("Club", "Club")):
        turn_of(game, game.ogre)
        game.gm.do("attack", name=first, **aim)
        if first == "Bite":
            game.gm.refused("spent", "attack", name="Bite", **aim)
        game.gm.do("attack", name=second, **aim)
        game.gm.refused("spent", "attack", name="Club", **aim)


def test_dash_doubles_speed_and_crawling_halves_it_until_it_stands():
    game = scene(30)
    game.gm.do("start_combat")

    def left():
        return game.ana.view["tokens"][game.mira]["move_points_left"]

    game.ana.do("use", token=game.mira, name="Dash")
    assert left() == 12
    game.gm.do("add_condition", token=game.mira, name="Prone")
    game.ana.do("move", token=game.mira, to=(1, 3))
    assert left() == 4
    game.ana.do("stand_up", token=game.mira)
    assert left() == 5


def test_a_grapple_holds_until_it_is_escaped_or_its_holder_is_out_of_reach():
    game = scene(5, abilities={"str": 16}, proficiency=2)
    for ending in ("escape", "reach"):
        game.rolls(12)
        game.ana.do("use", token=game.mira, name="Grapple", target=game.ogre)
        assert game.state.tokens[game.ogre].held
        if ending == "escape":
            game.gm.do("use", token=game.ogre, name="Escape Grapple", rolled=[12])
            assert game.conditions(game.ogre) == ["Grappled"]
            game.gm.do("use", token=game.ogre, name="Escape Grapple", rolled=[13])
        else:
            game.gm.do("push", token=game.mira, by=game.ogre)
        assert game.conditions(game.ogre) == []


@pytest.mark.parametrize(
    ("option", "at", "left"), [("away", (3, 1), []), ("Prone", (2, 1), ["Prone"])]
)
def test_a_shove_pushes_or_knocks_down(option, at, left):
    game = scene()
    game.rolls(2)
    game.ana.do("use", token=game.mira, name="Shove", target=game.ogre, option=option)
    assert (game.at(game.ogre), game.conditions(game.ogre)) == (at, left)


def test_help_is_used_up_by_an_allys_attack_and_dodging_lasts_a_round():
    game = scene()
    bran = hero(game, "Bran", (3, 1), initiative=30)
    game.gm.do("start_combat")
    game.ana.do("use", token=bran, name="Help", target=game.ogre)
    game.ana.do("end_turn")
    assert attack(game, rolled=[2, 18, 1])["total"] == 23
    assert game.conditions(game.ogre) == []
    turn_of(game, game.ogre)
    game.gm.do("use", token=game.ogre, name="Dodge")
    turn_of(game, game.mira)
    assert attack(game, rolled=[18, 2])["total"] == 7
    turn_of(game, game.ogre)
    assert game.conditions(game.ogre) == []


def test_hiding_ends_with_the_attack_that_it_helps():
    game = scene(30)
    game.ana.do("use", token=game.mira, name="Hide", rolled=[15], anyway=True)
    assert attack(game, "Bow", rolled=[2, 18, 1])["total"] == 23
    assert game.conditions(game.mira) == []


def test_the_target_of_a_hidden_attacker_hears_only_that_it_is_attacked():
    game = table()
    mira = hero(game, "Mira", (1, 1))
    sting = weapon("Sting", 5, damage("3"), save("con", 11, give("Poisoned")))
    imp = monster(game, "Imp", (2, 1), sting, hidden=True)
    game.gm.do("attack", token=imp, target=mira, rolled=[10, 11])
    assert kinds_asked(game) == ["save"]
    asked = str(game.ana.view)
    game.ana.answer(mira, "roll", rolled=[2])
    assert game.conditions(mira) == ["Poisoned"]
    told = asked + str(game.ana.view) + str(game.ana.cues)
    assert "Mira is attacked" in told
    assert not any(secret in told for secret in ("Imp", "Sting", imp, "against 11"))


def test_a_charmed_creature_is_advised_against_attacking_its_charmer():
    game = scene()
    game.gm.do("edit_token", token=game.ogre, sheet={"features": [aimed("Song", give("Charmed"))]})
    game.gm.do("use", token=game.ogre, name="Song", target=game.mira)
    assert "charmed" in game.ana.refused("forbidden", "attack", token=game.mira, target=game.ogre)


@pytest.mark.parametrize(("sight_ft", "edge"), [(120, "none"), (60, "disadvantage")])
def test_a_far_target_is_seen_unless_the_gm_has_shortened_the_archers_sight(sight_ft, edge):
    game = table(width=40)
    game.mira = hero(game, "Mira", (1, 1), weapon("Bow", reach_ft=None, range_ft=150))
    game.ogre = monster(game, "Ogre", (30, 1), ac=15)
    game.gm.do("edit_token", token=game.mira, sight_ft=sight_ft)
    assert edge_of(game, "Bow") == edge
