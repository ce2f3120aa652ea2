import pytest

from tests.rules.standard.scenes import FIREBALL, fireball, write


@pytest.fixture
def fight(game, mira, orc):
    game.gm.do("start_combat")


def conditions(game, token):
    return {each["name"]: each["rounds"] for each in game.token(token)["conditions"]}


def pass_turns(game, count):
    for _ in range(count):
        game.gm.do("end_turn")


def test_initiative_is_rolled_or_typed_and_the_highest_goes_first(game, mira, orc):
    game.add("Bat", [9, 9], sheet={"initiative": "1d20+3"})
    game.rolls(12)
    game.gm.do("start_combat")
    assert [slot["initiative"] for slot in game.gm.view["turn"]["order"]] == [20, 15, 10]


def test_like_monsters_can_roll_apart(game):
    game.add("Bat", [9, 9], count=2)
    game.gm.do("configure", settings={"shared_initiative": False})
    game.rolls(3, 17)
    game.gm.do("start_combat")
    assert [slot["initiative"] for slot in game.gm.view["turn"]["order"]] == [17, 3]


@pytest.mark.parametrize("first", ["attack", "blast", "run", "act"])
def test_a_turn_has_one_action(game, mira, orc, fight, first):
    actions = {"attack": {"target": orc}, "blast": FIREBALL, "run": {}, "act": {"text": "Hides"}}
    game.ana.do(first, token=mira, **actions[first])
    for second, fields in actions.items():
        game.ana.refused("spent", second, token=mira, **fields)
    pass_turns(game, 2)
    game.ana.do(first, token=mira, **actions[first])


def test_nobody_acts_out_of_turn(game, mira, orc, fight):
    game.gm.refused("not_your_turn", "attack", token=orc, target=mira)
    game.gm.refused("not_your_turn", "blast", token=orc, **FIREBALL)
    game.gm.refused("not_your_turn", "run", token=orc)


def test_out_of_a_fight_actions_are_not_counted(game, mira, orc):
    for _ in range(2):
        game.ana.do("attack", token=mira, target=orc, rolled=[20, 1])
    game.gm.do("start_combat")
    game.ana.do("attack", token=mira, target=orc, rolled=[20, 1])
    assert game.hp(orc) == 21


def test_running_gives_a_second_allowance_for_this_turn_only(game, mira, fight):
    game.ana.do("move", token=mira, to=[1, 9])
    game.ana.do("run", token=mira)
    assert game.token(mira)["move_points_left"] == 8
    game.ana.refused("too_far", "move", token=mira, to=[10, 9])
    pass_turns(game, 2)
    assert game.token(mira)["move_points_left"] == 6


def test_instant_actions_are_free_unless_a_setting_limits_them(game, mira, orc, fight):
    shout = {"token": mira, "text": "Shouts", "instant": True}
    for _ in range(3):
        game.ana.do("act", **shout)
    game.gm.do("configure", settings={"instant_actions": 4})
    game.ana.do("act", **shout)
    game.ana.refused("spent", "act", **shout)
    assert game.ana.do("attack", token=mira, target=orc, rolled=[20])["hit"]


def test_the_gm_can_waive_turn_action_reach_and_points(game, mira, orc, fight):
    game.gm.do("configure", settings={"instant_actions": 0})
    game.gm.do("edit_token", token=orc, waived=True)
    game.gm.do("move", token=orc, to=[15, 5])
    game.gm.do("act", token=orc, text="Roars", instant=True)
    for _ in range(2):
        game.gm.do("attack", token=orc, target=mira, rolled=[20, 3])
    assert game.hp(mira) == 44
    pass_turns(game, 1)
    game.gm.refused("too_far", "attack", token=orc, target=mira)


def test_a_player_cannot_waive_a_limit(game, mira, fight):
    game.ana.refused("forbidden", "edit_token", token=mira, waived=True)
    game.ana.refused("forbidden", "edit_token", token=mira, move_points_left=20)


def test_a_condition_has_a_badge_and_counts_down_with_its_bearers_turns(game, orc, fight):
    game.gm.do("add_condition", token=orc, name="Dazed", rounds=2, badge="Z")
    assert game.ana.view["tokens"][orc]["conditions"][0]["badge"] == "Z"
    pass_turns(game, 3)
    assert conditions(game, orc) == {"Dazed": 1}
    pass_turns(game, 1)
    assert conditions(game, orc) == {}
    assert "Orc is no longer dazed" in game.ana.log


def test_the_turn_in_which_a_condition_is_gained_does_not_count(game, mira, fight):
    game.ana.do("add_condition", token=mira, name="Blessed", rounds=1)
    pass_turns(game, 2)
    assert conditions(game, mira) == {"Blessed": 1}
    pass_turns(game, 1)
    assert conditions(game, mira) == {}


def test_a_condition_wears_off_the_fallen_too(game, orc, fight):
    game.gm.do("add_condition", token=orc, name="Dazed", rounds=2)
    game.gm.do("edit_token", token=orc, hp=0)
    pass_turns(game, 1)
    assert conditions(game, orc) == {"Dazed": 1}


def test_a_condition_without_a_duration_stays_until_it_is_removed(game, orc, fight):
    game.gm.do("add_condition", token=orc, name="Cursed")
    pass_turns(game, 4)
    game.ana.refused("forbidden", "remove_condition", token=orc, name="Cursed")
    game.gm.do("remove_condition", token=orc, name="cursed")
    assert conditions(game, orc) == {}


@pytest.mark.parametrize(("face", "gained"), [(1, {}), (20, {"Poisoned": 3})])
def test_an_attack_gives_its_condition_only_on_a_hit(game, mira, orc, face, gained):
    write(game, mira, attacks=[{"name": "Sting", "condition": "Poisoned", "rounds": 3}])
    game.ana.do("attack", token=mira, target=orc, name="Sting", rolled=[face])
    assert conditions(game, orc) == gained


def test_the_helpless_can_only_end_their_turn(game, mira, orc, fight):
    game.gm.do("add_condition", token=mira, name="Asleep")
    game.ana.refused("forbidden", "attack", token=mira, target=orc)
    game.ana.refused("forbidden", "move", token=mira, to=[1, 6])
    game.ana.do("end_turn")
    assert game.turn == (1, "Orc")


def test_dying_on_your_own_turn_skips_nobody(game, mira, orc, sel, fight):
    fireball(game, game.ana, token=mira, centre=[1, 5], radius_ft=0, damage="99")
    game.ana.answer(mira, "stay")
    game.ana.do("end_turn")
    assert (game.hp(mira), game.turn) == (0, (1, "Sel"))
