"""Teamwork Attacks."""

from typing import get_args

import pytest

from combat.rules.ffd6.gear import CombatAbility
from tests.ffd6.skirmish import CRITICAL, HIT, Skirmish

COMBAT_ABILITIES = get_args(get_args(CombatAbility)[0])


@pytest.fixture
def game():
    game = Skirmish()
    game.write(game.wolf, avd=5)
    return game.start()


def strike(game, token, faces, spell=None, **fields):
    command, named = ("use", {"name": spell}) if spell else ("attack", {})
    return game.act(token, command, target=game.wolf, rolled=faces, **named, **fields)


def declare(game, faces=(4, 6), spell=None, partners="all"):
    strike(game, game.mira, faces, spell, teamwork=partners)
    game.ana.do("end_turn")


def succeed(game):
    declare(game)
    assert strike(game, game.sel, [2, 4])["teamwork"]


def test_4_and_6_with_2_and_4_succeeds_and_both_land_together(game):
    declare(game)
    assert game.lost(game.wolf) == 0
    assert strike(game, game.sel, [2, 4])["teamwork"]
    assert game.lost(game.wolf) == 20 + 16


@pytest.mark.parametrize(("faces", "why"), [([3, 5], "share no number"), ([1, 4], "missed")])
def test_otherwise_all_of_them_fail(game, faces, why):
    declare(game, spell="Spark")
    assert not strike(game, game.sel, faces)["teamwork"]
    assert (game.lost(game.wolf), game.statuses(game.wolf), game.mp(game.mira)) == (0, [], 20)
    assert game.told(why)
    game.cannot("spent", game.sel, "attack", target=game.wolf)


def test_a_spell_needs_only_to_match(game):
    declare(game)
    assert strike(game, game.sel, [1, 4], "Spark")["teamwork"]
    assert (game.lost(game.wolf), game.mp(game.sel)) == (20 + 15, 18)


def test_a_critical_hit_in_it_counts(game):
    declare(game)
    strike(game, game.sel, CRITICAL)
    assert (game.lost(game.wolf), game.waiting) == (20 + 44, ["Sel"])


@pytest.mark.parametrize(
    ("second", "third", "works"),
    [([2, 4], [2, 5], True), ([2, 4], [3, 5], False), ([3, 5], [3, 3], False)],
)
def test_of_three_each_must_match_someone(game, second, third, works):
    tam = game.enter("Tam", [5, 1], game.ana)
    declare(game)
    strike(game, game.sel, second)
    game.ben.do("end_turn")
    assert game.lost(game.wolf) == 0
    assert strike(game, tam, third)["teamwork"] is works
    assert game.lost(game.wolf) == (20 + 16 + 17 if works else 0)


def test_only_the_partners_named_are_waited_for(game):
    game.enter("Tam", [5, 1], game.ana)
    declare(game, partners=[game.sel])
    assert strike(game, game.sel, [2, 4])["teamwork"]


def test_it_needs_one_foe_and_an_ally_whose_turn_is_to_come(game):
    game.write(game.mira, spells=[{"name": "Storm", "target": "group"}])
    game.cannot("invalid", game.mira, "use", name="Storm", target=game.wolf, teamwork="all")
    game.cannot("invalid", game.mira, "attack", target=game.sel, teamwork="all")
    game.cannot("invalid", game.mira, "attack", target=game.wolf, teamwork=game.imp)
    game.ben.do("end_turn")
    game.cannot("invalid", game.mira, "attack", target=game.wolf, teamwork="all")


def test_the_partners_bar_asks_them_to_join(game):
    declare(game)
    [urgent] = [b for b in game.ben.ask("actions", token=game.sel)["buttons"] if b["urgent"]]
    assert game.ben.do(**urgent["command"], token=game.sel, rolled=[2, 4])["teamwork"]


@pytest.mark.parametrize("slow", [["mira"], ["sel"], ["mira", "sel"]])
def test_all_land_when_the_slowest_would(game, slow):
    declare(game, spell="Fire" if "mira" in slow else None)
    strike(game, game.sel, [2, 4], "Fire" if "sel" in slow else None)
    game.next_round()
    for name in slow:
        assert game.lost(game.wolf) == 0
        game.act(getattr(game, name), "end_turn")
    assert game.lost(game.wolf) == 36


def test_the_foe_loses_its_counterattack_until_the_end_of_its_next_turn(game):
    game.write(game.wolf, combat_abilities=["counterattack"])
    succeed(game)
    assert (game.waiting, game.statuses(game.wolf)) == ([], ["Staggered"])
    game.next_round()
    strike(game, game.mira, HIT)
    assert game.waiting == ["Wolf"]


def test_and_its_magical_counterattack(game):
    game.write(game.wolf, combat_abilities=["magical_counterattack"])
    declare(game)
    assert strike(game, game.sel, [2, 4], "Spark")["teamwork"]
    assert game.waiting == []


def test_and_every_other_combat_ability_but_not_its_attack(game):
    abilities = [{"name": each, "combat_ability": each} for each in COMBAT_ABILITIES]
    game.write(game.wolf, abilities=abilities, items=[{}], combat_abilities=COMBAT_ABILITIES)
    succeed(game)
    game.turn_to(game.wolf)
    assert len(COMBAT_ABILITIES) == 13
    for name in (*COMBAT_ABILITIES, "Potion"):
        assert "Teamwork" in game.cannot("forbidden", game.wolf, "use", name=name, target=game.imp)
    assert game.act(game.wolf, "attack", target=game.imp, rolled=HIT)["hit"]
    game.turn_to(game.wolf)
    assert game.act(game.wolf, "use", name="inhale", target=game.imp, rolled=HIT)["hit"]


@pytest.mark.parametrize(("choice", "lost"), [("take", (0, 14)), ("decline", (19, 0))])
def test_the_others_are_asked_to_take_an_attack_on_one_of_the_team(game, choice, lost):
    game.write(game.sel, arm=5)
    succeed(game)
    game.turn_to(game.wolf)
    game.act(game.wolf, "attack", target=game.mira, rolled=HIT)
    assert (game.waiting, game.lost(game.mira)) == (["Sel"], 0)
    game.ben.answer(game.sel, choice)
    assert (game.lost(game.mira), game.lost(game.sel)) == lost


def test_they_are_asked_until_the_end_of_the_next_round(game):
    succeed(game)
    game.next_round()
    game.turn_to(game.imp)
    game.act(game.imp, "attack", target=game.sel, rolled=HIT)
    game.ana.answer(game.mira, "decline")
    game.turn_to(game.imp)
    game.act(game.imp, "attack", target=game.sel, rolled=HIT)
    assert (game.round, game.waiting) == (3, [])


def test_nobody_is_asked_after_a_failure(game):
    declare(game)
    strike(game, game.sel, [3, 5])
    game.turn_to(game.wolf)
    assert game.act(game.wolf, "attack", target=game.mira, rolled=HIT)["hit"]


def test_a_swarm_takes_full_damage(game):
    game.write(game.wolf, properties=["swarm"])
    succeed(game)
    assert game.lost(game.wolf) == 36


@pytest.mark.parametrize(("faces", "tags"), [([2, 4], []), ([3, 5], ["Fire…"])])
def test_success_interrupts_even_a_large_foes_slow_action(game, faces, tags):
    game.write(game.wolf, properties=["large"])
    game.turn_to(game.wolf)
    game.act(game.wolf, "use", name="Fire", target=game.mira)
    game.next_round()
    declare(game)
    strike(game, game.sel, faces)
    assert game.token(game.wolf)["tags"] == tags


@pytest.mark.parametrize(
    "drop_out",
    [
        lambda game: game.ben.do("end_turn"),
        lambda game: game.edit(game.sel, hp=0),
        lambda game: game.give(game.sel, "Stop"),
        lambda game: game.act(game.sel, "run_away", rolled=[6, 6]),
        lambda game: game.gm.do("remove_token", token=game.sel),
        lambda game: game.send_away(game.sel),
    ],
)
def test_with_no_partner_left_the_attack_is_an_ordinary_one(game, drop_out):
    declare(game)
    drop_out(game)
    assert (game.lost(game.wolf), game.statuses(game.wolf)) == (20, [])
    assert game.told("Mira is left to attack alone")


def test_a_partner_can_choose_to_attack_alone(game):
    declare(game)
    assert strike(game, game.sel, [2, 4], teamwork="alone")["damage"] == 16
    game.ben.do("end_turn")
    assert (game.lost(game.wolf), game.statuses(game.wolf)) == (36, [])


def test_two_go_on_when_the_third_does_not_join(game):
    tam = game.enter("Tam", [5, 1], game.ana)
    declare(game)
    strike(game, game.sel, [2, 4])
    game.turn_to(tam)
    game.ana.do("end_turn")
    assert (game.lost(game.wolf), game.statuses(game.wolf)) == (36, ["Staggered"])


@pytest.mark.parametrize(
    "upset",
    [
        lambda game: game.act(game.imp, "attack", target=game.sel, rolled=CRITICAL),
        lambda game: game.give(game.sel, "Seal"),
        lambda game: game.give(game.sel, "Stop"),
        lambda game: game.write(game.sel, mp=0),
    ],
)
def test_a_slow_member_who_cannot_finish_drops_out(game, upset):
    declare(game)
    strike(game, game.sel, [2, 4], "Fire")
    game.turn_to(game.imp)
    upset(game)
    assert (game.lost(game.wolf), game.token(game.sel)["tags"]) == (20, [])
    assert game.told("Sel drops out")


def test_seal_takes_a_waiting_spell_out_of_the_team(game):
    declare(game, spell="Spark")
    game.give(game.mira, "Seal")
    assert strike(game, game.sel, [2, 4])["damage"] == game.lost(game.wolf) == 16


def test_the_team_breaks_up_when_its_foe_is_gone(game):
    declare(game, spell="Fire")
    game.gm.do("remove_token", token=game.wolf)
    assert (game.token(game.mira)["tags"], game.mp(game.mira)) == ([], 20)
    assert not any(each["urgent"] for each in game.ben.ask("actions", token=game.sel)["buttons"])


def test_the_foe_can_be_removed_while_the_gm_judges_the_declaration(game):
    strike(game, game.mira, HIT, teamwork="all", narration="With me!")
    game.gm.do("remove_token", token=game.wolf)
    game.gm.answer(game.mira, "decline")
    assert game.waiting == []
