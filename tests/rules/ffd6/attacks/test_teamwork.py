"""Teamwork Attacks."""

from typing import get_args

import pytest

from combat.rules.ffd6.character.gear import CombatAbility
from tests.rules.ffd6.skirmish import CRITICAL, HIT, Skirmish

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
    assert (game.lost(game.wolf), game.conditions(game.wolf), game.mp(game.mira)) == (0, [], 20)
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
    game.write(game.mira, spells=[{"name": "Storm", "target": "local"}])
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
    assert (game.waiting, game.conditions(game.wolf)) == ([], ["Staggered"])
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
    assert (game.lost(game.wolf), game.conditions(game.wolf)) == (20, [])
    assert game.told("Mira is left to attack alone")


def test_a_partner_can_choose_to_attack_alone(game):
    declare(game)
    assert strike(game, game.sel, [2, 4], teamwork="alone")["damage"] == 16
    game.ben.do("end_turn")
    assert (game.lost(game.wolf), game.conditions(game.wolf)) == (36, [])


def test_two_go_on_when_the_third_does_not_join(game):
    tam = game.enter("Tam", [5, 1], game.ana)
    declare(game)
    strike(game, game.sel, [2, 4])
    game.turn_to(tam)
    game.ana.do("end_turn")
    assert (game.lost(game.wolf), game.conditions(game.wolf)) == (36, ["Staggered"])


@pytest.mark.parametrize(
    "upset",
    [
        lambda game: game.act(game.imp, "attack", target=game.sel, rolled=CRITICAL),
        lambda game: game.give(game.sel, "Seal"),
        lambda game: game.give(game.sel, "Stop"),
    ],
)
def test_a_slow_member_who_cannot_finish_drops_out(game, upset):
    declare(game)
    strike(game, game.sel, [2, 4], "Fire")
    game.turn_to(game.imp)
    upset(game)
    assert (game.lost(game.wolf), game.token(game.sel)["tags"]) == (20, [])
    assert game.told("Sel drops out")


@pytest.mark.parametrize(("mp", "lost"), [(0, 20), (30, 36)])
def test_mp_is_checked_when_the_spell_lands(game, mp, lost):
    declare(game)
    strike(game, game.sel, [2, 4], "Fire")
    for each in (0, mp):
        game.write(game.sel, mp=each)
    land_sels_spell(game)
    assert game.lost(game.wolf) == lost


def test_players_are_not_told_that_a_monster_lacks_mp(game):
    game.gm.do("edit_token", token=game.wolf, shown=False)
    game.turn_to(game.wolf)
    game.act(game.wolf, "use", name="Fire", target=game.mira, teamwork="all")
    game.write(game.wolf, mp=0)
    game.next_round()
    game.turn_to(game.wolf)
    game.act(game.wolf, "end_turn")
    assert "Wolf drops out of the Teamwork Attack · too little MP" in game.gm.log
    assert "Wolf drops out of the Teamwork Attack" in game.ana.log


def test_a_member_whose_knockout_is_overruled_is_still_in(game):
    declare(game)
    strike(game, game.sel, [2, 4], "Fire")
    game.turn_to(game.imp)
    game.gm.do("edit_token", token=game.mira, hp=1, waived=True)
    game.gm.do("edit_token", token=game.imp, waived=True)
    game.act(game.imp, "attack", target=game.mira, rolled=HIT)
    assert game.state.tokens[game.mira].down
    game.gm.do("overrule", blow=list(game.state.blows)[-1], damage="none")
    land_sels_spell(game)
    assert game.lost(game.wolf) == 36


def land_sels_spell(game):
    game.next_round()
    game.ben.do("end_turn", token=game.sel)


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


def wait_for_a_slow_spell(game):
    declare(game)
    strike(game, game.sel, [2, 4], "Fire")
    game.turn_to(game.wolf)


def let_it_land(game):
    game.next_round()
    game.act(game.sel, "begin_turn")


def test_a_sword_does_not_reach_a_foe_that_has_walked_off(game):
    wait_for_a_slow_spell(game)
    game.gm.do("place", token=game.wolf, to=[13, 2])
    let_it_land(game)
    assert (game.lost(game.wolf), game.conditions(game.wolf)) == (16, [])
    assert game.told("Mira cannot reach the foe, and drops out")


def test_one_who_is_disarmed_meanwhile_drops_out(game):
    wait_for_a_slow_spell(game)
    game.act(game.wolf, "maneuver", kind="disarm", target=game.mira, rolled=[6, 5, 1, 1])
    game.ana.answer(game.mira, "force")
    let_it_land(game)
    assert game.lost(game.wolf) == 16
    assert game.told("Mira no longer wields Weapon")


def test_a_tier_lost_meanwhile_counts(game):
    game.write(game.mira, weapon={"multiplier": 3, "tier": 3})
    wait_for_a_slow_spell(game)
    game.act(game.wolf, "sunder", target=game.mira, rolled=[5, 5, 5, 5])
    let_it_land(game)
    assert game.lost(game.wolf) == 20 + 10 + 16


def test_an_edit_to_a_sheet_meanwhile_does_not(game):
    wait_for_a_slow_spell(game)
    game.act(game.mira, "edit_token", sheet={"pwr": 90, "weapon": {"multiplier": 9}})
    game.write(game.wolf, avd=30)
    let_it_land(game)
    assert (game.lost(game.wolf), game.sheet(game.mira)["pwr"]) == (36, 90)


STORM = {"name": "Storm", "target": "group", "speed": "standard", "mp": 5}


@pytest.mark.parametrize("aimed_at", ["wolf", "imp"])
def test_a_group_spell_joins_and_still_reaches_the_whole_group(game, aimed_at):
    game.write(game.sel, spells=[STORM])
    declare(game)
    game.act(game.sel, "use", name="Storm", target=getattr(game, aimed_at), rolled=[2, 4])
    assert (game.lost(game.wolf, game.imp), game.mp(game.sel)) == ([36, 16], 15)
    assert (game.conditions(game.wolf), game.conditions(game.imp)) == (["Staggered"], [])


def test_a_group_spell_can_lead_and_fails_with_the_rest(game):
    game.write(game.mira, spells=[STORM])
    declare(game, spell="Storm")
    assert not strike(game, game.sel, [3, 5])["teamwork"]
    assert (game.lost(game.wolf, game.imp), game.mp(game.mira)) == ([0, 0], 20)


def test_a_partner_who_cannot_join_is_refused_by_name(game):
    partners = [game.sel, game.imp]
    assert "Imp" in game.cannot("invalid", game.mira, "attack", target=game.wolf, teamwork=partners)


def test_an_attack_does_not_wait_for_an_unseen_monster_to_step_in(game):
    game.turn_to(game.wolf)
    game.act(game.wolf, "attack", target=game.mira, rolled=[4, 6], teamwork="all")
    game.gm.do("end_turn")
    assert game.act(game.imp, "attack", target=game.mira, rolled=[4, 5])["teamwork"]
    game.next_round()
    game.edit(game.imp, hidden=True)
    assert strike(game, game.sel, HIT)["hit"]


class TestSteppingIn:
    @pytest.fixture(autouse=True)
    def _a_team(self, game):
        succeed(game)
        game.turn_to(game.wolf)

    @pytest.mark.parametrize(("choice", "falls"), [("take", "sel"), ("decline", "mira")])
    def test_against_a_maneuver(self, game, choice, falls):
        game.act(game.wolf, "maneuver", kind="trip", target=game.mira, rolled=[6, 5, 1, 1])
        game.ben.answer(game.sel, choice)
        token = getattr(game, falls)
        game.player_of(token).answer(token, "force")
        assert [each for each in (game.mira, game.sel) if game.conditions(each)] == [token]

    def test_against_a_disarm_it_is_the_friends_weapon_that_goes(self, game):
        game.write(game.sel, weapon={"name": "Rod"})
        game.act(game.wolf, "maneuver", kind="disarm", target=game.mira, rolled=[6, 5, 1, 1])
        game.ben.answer(game.sel, "take")
        game.ben.answer(game.sel, "force")
        assert (bool(game.sheet(game.mira)["weapon"]), game.sheet(game.sel)["weapon"]) == (
            True,
            None,
        )

    def test_against_a_sunder(self, game):
        game.act(game.wolf, "sunder", target=game.mira, rolled=[5, 5, 5, 5])
        game.ben.answer(game.sel, "take")
        assert [game.sheet(t)["weapon"]["tiers_lost"] for t in (game.mira, game.sel)] == [0, 1]

    def test_against_the_foes_teamwork_attack(self, game):
        game.act(game.wolf, "attack", target=game.mira, rolled=[4, 6], teamwork="all")
        game.gm.do("end_turn")
        game.act(game.imp, "attack", target=game.mira, rolled=[4, 5])
        game.ben.answer(game.sel, "take")
        assert game.lost(game.mira, game.sel) == [0, 39]
        assert (game.conditions(game.mira), game.conditions(game.sel)) == ([], ["Staggered"])
