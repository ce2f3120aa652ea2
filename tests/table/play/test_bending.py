"""Doing it anyway: who may, what the log says, and what no leave allows."""

import pytest

from combat.refusal import Refusal
from tests.support.game import Game


@pytest.fixture
def fight(game):
    game.mira = game.add("Mira", (1, 1), game.ana, initiative=20)
    game.sel = game.add("Sel", (1, 3), game.ben, initiative=5)
    game.ogre = game.add("Ogre", (5, 1), initiative=10, hp=50, sheet={"reach_ft": 10})
    game.gm.do("start_combat")
    return game


def refusal(player, type, **fields):
    with pytest.raises(Refusal) as caught:
        player.do(type, **fields)
    return caught.value.as_json()


@pytest.mark.parametrize(
    ("rules", "referee"),
    [("standard", "strict"), ("ffd6", "strict"), ("duel", "strict"), ("plain", "advise")],
)
def test_a_new_table_has_its_rule_sets_referee(rules, referee):
    assert Game(rules=rules).ana.view["table"]["referee"] == referee


def test_at_a_strict_table_only_the_gm_is_offered_it(fight):
    far = {"token": fight.mira, "to": [1 + 7, 8]}
    assert "anyway" not in refusal(fight.ana, "move", **far)
    assert refusal(fight.ana, "move", **far, anyway=True)["code"] == "too_far"
    assert refusal(fight.gm, "move", **far)["anyway"] is True
    assert fight.gm.do("move", **far, anyway=True)["at"] == [8, 8]
    assert fight.ben.log[-1] == "GM bends a rule for Mira: too far"


def test_at_a_table_that_advises_a_player_may_and_the_log_says_which_rules(fight):
    fight.gm.do("configure", referee="advise")
    blow = {"token": fight.sel, "target": fight.ogre, "rolled": [15, 3]}
    assert refusal(fight.ben, "attack", **blow) == {
        "code": "not_your_turn",
        "message": "It is Mira’s turn, not Sel’s.",
        "anyway": True,
    }
    assert fight.ben.do("attack", **blow, anyway=True)["damage"] == 3
    said = "Ben bends a rule for Sel: out of turn, too far"
    why = " · It is Mira’s turn, not Sel’s. · Ogre is 20 ft away, and that reaches 5 ft."
    assert fight.ana.log[-1] == fight.ben.log[-1] == fight.gm.log[-1] == said + why


def test_the_rules_words_stay_with_a_player_who_knows_more(fight):
    fight.gm.do("configure", referee="advise")
    cat = fight.add("Cat", (9, 9), fight.ben, hidden=True, bystander=True)
    fight.ben.do("move", token=fight.sel, to=[9, 9], anyway=True)
    assert "Cat" in fight.ben.log[-1]
    assert fight.ana.log[-1].startswith("Ben bends a rule for Sel: out of turn")
    assert not any(secret in str(fight.ana.view) for secret in ("Cat", cat))


def test_a_monsters_numbers_stay_out_of_the_line(fight):
    fight.gm.do("end_turn")
    fight.gm.do("attack", token=fight.ogre, target=fight.mira, anyway=True)
    assert fight.ana.log[-1] == "GM bends a rule for Ogre: too far"


def test_nobody_hears_of_a_rule_bent_for_a_token_that_they_do_not_know(fight):
    fight.gm.do("edit_token", token=fight.ogre, hidden=True)
    before = fight.ana.log
    fight.gm.do("move", token=fight.ogre, to=[19, 13], anyway=True)
    assert fight.ana.log == before


def test_with_no_rule_in_the_way_nothing_is_said(fight):
    fight.gm.do("move", token=fight.mira, to=[2, 2], anyway=True)
    assert not any("bends" in line for line in fight.gm.log)


def test_a_bent_action_still_costs_what_it_costs(fight):
    fight.gm.do("attack", token=fight.mira, target=fight.ogre, anyway=True)
    buttons = fight.gm.ask("actions", token=fight.mira)["buttons"]
    assert (buttons[0]["why_not"], buttons[0]["anyway"]) == (
        "Mira has used this turn’s action.",
        True,
    )
    assert fight.ana.ask("actions", token=fight.mira)["buttons"][0]["anyway"] is False


def test_a_preview_makes_the_offer_too(fight):
    blow = {"type": "attack", "token": fight.mira, "target": fight.ogre}
    assert fight.gm.ask("preview", command=blow)["refusal"]["anyway"] is True
    assert "anyway" not in fight.ana.ask("preview", command=blow)["refusal"]


def test_a_player_is_never_let_past_what_is_no_rule_of_the_game(fight):
    fight.gm.do("configure", referee="advise")
    fight.gm.do("add_wall", points=[[3, 0], [3, 6]])
    door = fight.gm.do("add_wall", points=[[3, 6], [3, 14]], kind="door", locked=True)["id"]
    lurker = fight.add("Lurker", (2, 1), hidden=True)
    own = {"token": fight.mira}
    blast = {"shape": "burst", "centre": [8, 1], "radius_ft": 5, "difficulty": 9, "damage": "4"}
    for code, type, fields in [
        ("no_route", "move", own | {"to": [4, 1]}),
        ("in_cover", "attack", own | {"target": fight.ogre}),
        ("in_cover", "blast", own | blast),
        ("forbidden", "set_door", {"wall": door, "open": True}),
        ("forbidden", "move", {"token": fight.sel, "to": [1, 4]}),
        ("forbidden", "place", own | {"to": [4, 1]}),
        ("forbidden", "attack", own | {"target": fight.sel, "hit": True}),
        ("not_found", "attack", own | {"target": lurker}),
    ]:
        refused = refusal(fight.ana, type, **fields, anyway=True)
        assert (refused["code"], refused.get("anyway")) == (code, None), type


def test_the_gm_can_strike_through_a_wall(fight):
    fight.gm.do("add_wall", points=[[3, 0], [3, 14]])
    blow = {"token": fight.mira, "target": fight.ogre, "rolled": [19, 4]}
    assert fight.gm.do("attack", **blow, anyway=True)["damage"] == 4


def test_it_is_one_step_of_undo(fight):
    fight.gm.do("configure", referee="advise")
    fight.ana.do("move", token=fight.mira, to=[9, 9], anyway=True)
    fight.ana.do("undo")
    assert (fight.at(fight.mira), fight.token(fight.mira)["move_points_left"]) == ((1, 1), 6)


def test_a_player_is_not_offered_what_would_then_be_refused(fight):
    fight.gm.do("configure", referee="advise")
    fight.gm.do("add_wall", points=[[3, 0], [3, 14]])
    blow = {"token": fight.sel, "target": fight.ogre}
    covered = {"code": "in_cover", "message": "Ogre has full cover (wall)."}
    assert refusal(fight.ben, "attack", **blow) == covered
    assert fight.ben.ask("preview", command=blow | {"type": "attack"})["refusal"] == covered


def test_a_player_cannot_leap_far_from_a_mount_to_probe_or_to_pass_a_trap(fight):
    fight.gm.do("configure", referee="advise")
    horse = fight.add("Horse", (2, 0), fight.ana, size="large", bystander=True)
    fight.ana.do("mount", token=fight.mira, on=horse)
    fight.add("Lurker", (15, 9), hidden=True)
    leaps = [{"token": fight.mira, "to": to, "anyway": True} for to in ([15, 9], [15, 10])]
    [first, second] = (refusal(fight.ana, "dismount", **leap) for leap in leaps)
    assert first == second
    assert "anyway" not in first
