"""What attacks, spells and maneuvers must not give away."""

import json

import pytest

from tests.rules.ffd6.bout import BOW, FIRE, Bout

QUAKE = FIRE | {"name": "Quake", "target": "local"}
SECRET = {
    **{"pwr": 41, "acc": 37, "avd": 3, "arm": 19, "force": 53, "finesse": 59, "mp": 99},
    "weapon": {"material": 61},
    "equipment": [{"name": "Dragon mail"}],
    "spells": [FIRE | {"mp": 67}],
    "affinities": {"fire": "weakness"},
    "properties": ["unusual_defense"],
}


def test_a_monsters_numbers_are_in_no_line_card_or_result():
    bout = Bout({"weapon": {"element": "fire"}, "arm": 4}, SECRET)
    cards = [bout.card(), bout.card("sunder"), bout.card("throw")]
    cards += [bout.card("maneuver", kind="disarm")]
    assert {card["headline"] for card in cards} == {"odds unknown"}
    results = [bout.attack(4, 5), bout.maneuver("trip", 1, 1, 1, 1), bout.act("sunder", 4, 4, 1, 1)]
    bout.ogre_acts("use", 1, 2, name="Fire")
    bout.ogre_acts("attack", 1, 2)
    heard = json.dumps([cards, results, bout.ana.log, bout.ben.log], ensure_ascii=False)
    for secret in ("41", "37", "AVD 3", "19", "59", "61", "67", "Dragon", "weakness", "Unusual"):
        assert secret not in heard
    assert bout.ana.log[-1].splitlines() == [
        "Ogre attacks Hero · Weapon",
        "1 + 2 against AVD 7 · hit",
        "Rolled 44",
        "− ARM 4 = 40",
        "40 damage · 116 of 200 HP left",
    ]


def test_the_answer_that_lets_a_monsters_attack_land_does_not_give_its_total():
    bout = Bout(ogre=SECRET)
    friend = bout.add("Friend", [1, 6], bout.ben)
    bout.fight().attack(rolled=[4, 5], teamwork="all")
    bout.ana.do("end_turn")
    bout.ben.do("attack", token=friend, target=bout.ogre, rolled=[4, 5])
    bout.next_round()
    bout.gm.do("end_turn")
    bout.gm.do("end_turn")
    bout.ogre_acts("attack", 1, 2)
    assert bout.ben.answer(friend, "decline") == {"hit": True, "critical": False, "damage": 44}
    assert "\n".join(bout.gm.log).count("against AVD 3") == 2


@pytest.mark.parametrize("shown", [False, True])
def test_a_waiting_prompt_does_not_name_a_monsters_ability(shown):
    bout = Bout(ogre={"combat_abilities": ["counterattack"]}, shown=shown).fight()
    bout.attack(4, 5)
    waiting = [bout.ana.view[section] for section in ("pending", "prompts")]
    assert ("counterattack" in json.dumps(waiting)) == shown
    assert "Ogre can counterattack Hero" in json.dumps(bout.gm.view["pending"])


def conceal(how, at=(9, 5), **hero):
    """The ogre is in the open, but hidden or in the dark."""
    bout = Bout(hero, at=at, hidden=how == "hidden")
    if how == "fogged":
        bout.gm.do("configure", fog="sight", dark=True)
    assert bout.ogre not in bout.ana.view["tokens"]
    return bout


def assert_unheard_of(bout, *more):
    heard = json.dumps([bout.ana.view, *more])
    assert "Ogre" not in heard
    assert bout.ogre not in heard


UNSEEN = pytest.mark.parametrize("how", ["hidden", "fogged"])


@UNSEEN
@pytest.mark.parametrize("type", ["attack", "throw", "sunder"])
def test_an_unseen_target_is_refused_as_one_that_does_not_exist(how, type):
    bout = conceal(how)
    aims = (bout.ogre, "nobody")
    assert len({bout.ana.refused("not_found", type, token=bout.hero, target=t) for t in aims}) == 1
    assert bout.card() == bout.card(target="nobody")


@UNSEEN
def test_an_area_hurts_the_unseen_and_says_nothing_of_them(how):
    bout = conceal(how, spells=[QUAKE | {"knockback": "short", "status": "Seal"}], limit_break={})
    cues = len(bout.ana.cues)
    card, result = (
        bout.card("use", name="Quake", target=None),
        bout.cast("Quake", 6, 6, target=None),
    )
    assert_unheard_of(bout, card, result)
    bout.gm.answer(bout.hero, "unleash")
    assert (bout.lost(bout.ogre), card["headline"]) == (27, "reaches 0")
    assert_unheard_of(bout, bout.ana.cues[cues:])


@UNSEEN
@pytest.mark.parametrize("command", [{"type": "attack"}, {"type": "use", "name": "Quake"}])
def test_the_victim_of_an_unseen_attacker_learns_only_the_damage_and_cannot_counter(how, command):
    bout = conceal(how, weapon=BOW, combat_abilities=["counterattack"])
    bout.edit(bout.ogre, weapon=BOW, spells=[QUAKE], mp=6)
    cues = len(bout.ana.cues)
    bout.fight().gm.do("end_turn")
    bout.gm.do(**command, token=bout.ogre, target=bout.hero, rolled=[4, 5])
    assert bout.ana.log[-1] == "Hero takes 14 damage from something unseen"
    assert (bout.waiting, "unseen" in "".join(bout.gm.log)) == ([], False)
    assert_unheard_of(bout, bout.ana.cues[cues:])


def test_no_dice_are_seen_to_fall_for_an_attack_on_a_hidden_token():
    bout = conceal("hidden", at=(2, 5))
    bout.ogre_acts("attack", 4, 5, token=bout.hero, target=bout.ogre)
    bout.ogre_acts("maneuver", token=bout.hero, target=bout.ogre, kind="trip")
    assert bout.ben.cues == []


@pytest.mark.parametrize("to_hit", [False, True])
def test_whether_an_area_earns_a_limit_break_does_not_tell_of_the_unseen(to_hit):
    def waiting(at):
        quake = {"name": "Quake", "target": "local", "range": "short", "to_hit": to_hit}
        bout = Bout({"abilities": [quake]} if to_hit else {"spells": [quake]}, at=at, hidden=True)
        bout.cast("Quake", 6, 6, target=None)
        return bout.waiting

    assert waiting((2, 5)) == waiting((18, 5))


def test_a_private_attack_shows_others_its_outcome_and_no_dice():
    bout = Bout()
    bout.attack(4, 5, private=True)
    assert "4 + 5" in bout.ana.log[-1]
    assert "4 + 5" not in bout.ben.log[-1]
    assert "24 damage" in bout.ben.log[-1]
    assert not [cue for cue in bout.ben.cues if cue["kind"] == "dice"]


def test_a_private_check_is_named_to_nobody_else():
    bout = Bout().fight()
    bout.ana.do("check", token=bout.hero, skill="Stealth", private=True)
    assert "Stealth" not in str(bout.ben.view["pending"])
    bout.gm.answer(bout.hero, "instant")
    assert ("Stealth" in bout.ana.log[-1], "Stealth" in str(bout.ben.log)) == (True, False)


def test_a_throw_into_the_dark_does_not_wait_for_a_monster_there():
    bout = Bout(at=(9, 5))
    bout.gm.do("edit_token", token=bout.hero, sight_ft=10)
    bout.gm.do("configure", fog="sight")
    assert bout.ogre not in bout.ana.view["tokens"]
    assert bout.ana.do("throw", token=bout.hero, to=[8, 5]) == {}
