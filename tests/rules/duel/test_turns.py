"""Turn slots, and the end of a fight."""

import pytest

from tests.rules.duel.bout import ATTACK, Bout

QUICK = ["speed slayer", "Crossbowman", "javelineer", "Knife-thrower"]


def order(bout):
    return [bout.state.tokens[slot["token"]].name for slot in bout.gm.view["turn"]["order"]]


@pytest.mark.parametrize("calling", [*QUICK, "knight", None])
def test_the_quick_have_one_slot_at_levels_1_to_3_two_at_4_to_8_and_three_at_9_and_10(calling):
    bout = Bout("A g", fight=False)
    heroes = [bout.add("Hero", [n, 5], sheet={"class": calling, "level": n}) for n in range(1, 11)]
    bout.gm.do("start_combat")
    slots = [slot["token"] for slot in bout.gm.view["turn"]["order"]]
    earned = [1, 1, 1, 2, 2, 2, 2, 2, 3, 3] if calling in QUICK else [1] * 10
    assert list(map(slots.count, heroes)) == earned


def test_slots_start_in_order_of_initiative_and_the_gm_arranges_them_freely():
    bout = Bout("A g B", mira={"class": "javelineer", "level": 4}, ogre={"initiative": 5})
    assert order(bout) == ["Mira", "Mira", "Ogre", "Sel"]
    bout.gm.do("reorder", slot=bout.gm.view["turn"]["order"][1]["slot"])
    assert order(bout) == ["Mira", "Ogre", "Sel", "Mira"]


def test_each_slot_is_a_whole_turn():
    bout = Bout("A g", mira={"class": "javelineer", "level": 4})
    bout.ana.do("move", token=bout.mira, to=[0, 1])
    bout.exchange([ATTACK, ATTACK])
    assert bout.turn == (1, "Mira")
    bout.exchange([ATTACK, ATTACK, {"do": "dodge"}])
    assert (bout.turn, bout.lost(bout.ogre)) == ((1, "Ogre"), 40)


def test_slots_follow_a_change_of_level_from_the_next_round():
    bout = Bout("A g", mira={"class": "javelineer"})
    bout.edit(bout.mira, sheet={"level": 9})
    bout.alone()
    assert (order(bout), bout.turn) == (["Mira", "Ogre"], (1, "Ogre"))
    bout.gm.do("end_turn")
    assert (order(bout), bout.turn) == (["Mira", "Mira", "Mira", "Ogre"], (2, "Mira"))
    bout.edit(bout.mira, sheet={"level": 1})
    for _ in range(4):
        bout.gm.do("end_turn")
    assert (order(bout), bout.turn) == (["Mira", "Ogre"], (3, "Mira"))


def test_toggling_a_level_gives_no_further_turn():
    bout = Bout("A g", mira={"class": "javelineer", "level": 4})
    for _ in range(2):
        for level in (1, 4):
            bout.ana.do("edit_token", token=bout.mira, sheet={"level": level})
        bout.ana.do("end_turn")
    assert bout.turn == (1, "Ogre")


def test_a_neutral_chest_does_not_put_off_a_victory():
    bout = Bout("i A g", ogre={"hp": 10}, imp={"side": "neutrals"})
    bout.exchange([ATTACK])
    assert bout.ben.log[-2:] == ["Victory to the heroes", "The fight is over"]


def test_a_side_wins_when_the_other_has_no_hp_left():
    bout = Bout("g A i", ogre={"hp": 10}, imp={"hp": 10})
    bout.exchange([ATTACK])
    assert bout.turn == (1, "Imp")
    bout.exchange([], [ATTACK], bout.imp, bout.mira)
    assert bout.ben.log[-2:] == ["Victory to the heroes", "The fight is over"]
    assert bout.ben.view["turn"] is None


def test_the_monsters_can_win_too():
    bout = Bout("A g", mira={"hp": 10})
    bout.exchange([ATTACK], [ATTACK])
    assert "Victory to the monsters" in bout.ana.log


def test_when_the_last_foe_falls_by_the_gms_hand_the_fight_ends_with_that_turn():
    bout = Bout("A g")
    bout.edit(bout.ogre, hp=0)
    bout.ana.do("end_turn")
    assert "Victory to the heroes" in bout.ana.log


def test_turns_can_be_taken_among_the_long_dead():
    bout = Bout("A g", ogre={"hp": 0})
    bout.alone()
    assert bout.turn == (2, "Mira")


def test_undoing_the_winning_exchange_brings_the_fight_back():
    bout = Bout("A g", ogre={"hp": 10})
    bout.exchange([ATTACK])
    bout.gm.do("undo")
    assert (bout.turn, bout.hp(bout.ogre), bout.waiting) == ((1, "Mira"), 10, [])
