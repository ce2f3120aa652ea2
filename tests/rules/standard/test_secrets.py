import json

import pytest

from tests.rules.standard.scenes import FIREBALL, archery, crate, fireball, wall, write
from tests.support.game import draft_of


def known(sitter):
    """All that a seat has been sent, but for the count of commands."""
    results = [each.result for each in sitter.game.entries if each.seat == sitter.id]
    return sitter.view | {"seq": None}, sitter.cues, [each for each in results if each]


def assert_unknown(game, token, *numbers):
    for sitter in (game.ana, game.ben):
        told = json.dumps(known(sitter))
        assert [word for word in (token, "Shade", *numbers) if word in told] == []


@pytest.fixture
def shade(game):
    sheet = {"attack": "1d20+7000", "damage": "1d6+3"}
    return game.add("Shade", [1, 4], hidden=True, hp=50, sheet=sheet)


@pytest.mark.parametrize("essence", [0, 1])
def test_a_hidden_attacker_shows_only_as_damage(game, mira, shade, essence):
    write(game, mira, essence=essence)
    game.gm.do("attack", token=shade, target=mira, rolled=[10, 4])
    if essence:
        assert_unknown(game, shade, "7000")
        game.ana.answer(mira, "defend")
    assert game.ana.log[-1] == "Mira takes 7 damage from something unseen"
    assert_unknown(game, shade, "7000", "7010")


def test_a_hidden_hero_is_told_of_damage_from_a_hidden_attacker(game, mira, shade):
    game.gm.do("edit_token", token=mira, hidden=True)
    before = known(game.ben)
    game.gm.do("attack", token=shade, target=mira, rolled=[10, 4])
    assert game.ana.log[-1] == "Mira takes 7 damage from something unseen"
    assert known(game.ben) == before


@pytest.mark.parametrize("hidden_attacks", [True, False])
def test_a_miss_between_a_monster_and_a_hidden_one_shows_nothing(game, orc, shade, hidden_attacks):
    attacker, target = (shade, orc) if hidden_attacks else (orc, shade)
    write(game, target, essence=1)
    before = known(game.ana)
    game.gm.do("attack", token=attacker, target=target, hit=False)
    assert known(game.ana) == before
    game.gm.answer(target, "defend")
    assert known(game.ana) == before


def test_an_overruled_miss_does_not_show_a_hidden_attackers_dice(game, mira, shade):
    write(game, shade, damage="1d6+8000-7999")
    game.gm.do("attack", token=shade, target=mira, hit=False)
    game.gm.do("overrule", blow=game.gm.view["log"][-1]["blow"], damage="full")
    assert "8000" in game.gm.log[-1]
    assert_unknown(game, shade, "8000")


def test_a_hidden_caster_is_not_named(game, sel, shade):
    fireball(game, token=shade)
    assert_unknown(game, shade)
    game.ben.answer(sel, "stay")
    assert game.ben.log[-2].startswith("Blast goes off")
    assert_unknown(game, shade)


def test_a_hidden_victim_and_the_wear_on_its_crate_are_not_told(game, mira, sel, shade):
    game.gm.do("place", token=shade, to=[8, 6])
    crate(game, [9, 6], durability=10)
    assert game.ana.ask("blast_odds", token=mira, **FIREBALL)["tokens"].keys() == {sel}
    fireball(game, game.ana, token=mira)
    assert_unknown(game, shade)
    assert game.waiting == ["Sel"]
    game.rolls(1)
    game.ben.answer(sel, "stay")
    assert game.hp(shade) == 29
    assert "durability" in game.gm.log[-1]
    assert_unknown(game, shade, "loses")


def test_a_hidden_tokens_prompt_is_not_found_by_a_player(game, sel, shade):
    game.gm.do("place", token=shade, to=[8, 6])
    fireball(game)
    game.ben.refused("not_found", "answer", prompt=game.gm.prompt(shade)["id"], choice="stay")


def test_a_players_blast_does_not_wait_for_a_monster_that_they_do_not_know(game, mira, shade):
    game.gm.do("place", token=shade, to=[12, 6])
    game.rolls(20)
    fireball(game, game.ana, token=mira)
    assert (game.waiting, game.ana.view["pending"]) == ([], {})
    assert "Shade is unseen, and answers at once · Get clear" in game.gm.log
    assert game.hp(shade) == 50
    assert_unknown(game, shade)
    game.gm.do("overrule", blow=game.gm.view["log"][-1]["blow"], damage="full")
    assert game.hp(shade) == 8


def test_nor_for_one_in_the_dark(game, mira):
    game.gm.do("configure", fog="sight", dark=True)
    imp = game.add("Imp", [12, 6], hp=50, sheet={"reaction": "0"})
    fireball(game, game.ana, token=mira)
    assert (game.waiting, game.hp(imp)) == ([], 8)
    assert "Imp" not in json.dumps(known(game.ana))


def test_an_unseen_monster_takes_no_place_that_a_player_has_chosen(game, mira, sel, shade):
    game.gm.do("place", token=shade, to=[14, 6])
    write(game, shade, reaction="30")
    fireball(game, game.ana, token=mira)
    [place] = draft_of(game).claims()
    game.ben.answer(sel, "clear", to=place, rolled=[20])
    assert (game.at(sel), game.hp(sel)) == (place, 50)


def test_the_unseen_count_towards_no_refusal(game, mira, monkeypatch):
    monkeypatch.setattr("combat.rules.standard.blast.MAX_CAUGHT", 2)
    game.add("Shade", [10, 6], hidden=True, count=5)
    fireball(game, game.ana, token=mira)
    assert any("3 more of the unseen" in line for line in game.gm.log)
    assert "unseen" not in json.dumps(known(game.ana))


@pytest.mark.parametrize("monster", [False, True])
def test_a_blast_behind_a_wall_is_refused_whoever_is_there(game, mira, monster):
    wall(game, [5, 0], [5, 14])
    game.gm.do("configure", fog="sight")
    if monster:
        game.add("Imp", [10, 6])
    said = game.ana.refused("in_cover", "blast", token=mira, **FIREBALL)
    assert said == "Mira has no clear line there (wall)."
    assert game.ana.ask("blast_odds", token=mira, **FIREBALL)["refusal"]["message"] == said


def test_a_wall_in_the_dark_stops_a_blast_and_costs_the_action(game, mira):
    wall(game, [5, 0], [5, 14])
    game.gm.do("configure", fog="sight", dark=True)
    imp = game.add("Imp", [10, 6], initiative=1)
    game.gm.do("start_combat")
    assert game.ana.ask("blast_odds", token=mira, **FIREBALL)["refusal"] is None
    fireball(game, game.ana, token=mira)
    assert (game.lost(imp), game.ana.log[-1]) == (0, "Mira’s Blast is stopped by something unseen")
    game.ana.refused("spent", "run", token=mira)


def test_cancelling_is_told_whether_or_not_someone_hidden_was_caught(game, sel, shade):
    game.gm.do("place", token=shade, to=[8, 6])
    fireball(game)
    game.gm.do("cancel")
    assert game.ben.log[-1] == "The GM cancels the action"


def test_a_blast_among_the_hidden_shows_nothing(game, shade):
    before = known(game.ana)
    for ending in ("cancel", "answer_all"):
        fireball(game, token=shade, centre=[1, 4])
        assert known(game.ana) == before
        game.gm.do(ending)
        assert known(game.ana) == before


def test_a_hidden_token_changes_no_offer_but_blocks_a_dive(game, sel, shade):
    fireball(game)
    alone = game.ben.prompt(sel)["choices"]
    game.gm.do("place", token=shade, to=[15, 6])
    assert game.ben.prompt(sel)["choices"] == alone
    game.ben.answer(sel, "clear", to=[15, 6], rolled=[20])
    assert (game.token(sel)["at"], game.hp(sel)) == ([12, 6], 8)
    assert_unknown(game, shade)


def test_a_hidden_token_cannot_be_targeted_and_gives_no_cover(game, mira, shade):
    unknown = game.ana.refused("not_found", "attack", token=mira, target="nobody")
    assert game.ana.refused("not_found", "attack", token=mira, target=shade) == unknown
    goblin = archery(game, mira)
    game.gm.do("place", token=shade, to=[5, 5])
    assert game.ana.ask("attack_odds", token=mira, target=goblin)["cover"] == "none"
    assert game.ana.do("attack", token=mira, target=goblin, rolled=[10, 1])["hit"]


def test_a_roll_in_a_hidden_tokens_name_is_hidden(game, shade):
    before = known(game.ana)
    game.gm.do("roll", dice="1d20", token=shade)
    game.gm.do("add_condition", token=shade, name="Dazed")
    game.gm.do("act", token=shade, text="Creeps")
    assert known(game.ana) == before


def test_a_monsters_numbers_are_in_nothing_that_a_player_is_sent(game, mira, orc):
    skill = {"name": "Dodge", "rating": 61, "minimum": 73}
    numbers = {"defence": 777, "essence": 5555, "might": 99, "skills": [skill]}
    game.gm.do("edit_token", token=orc, hp=98765, max_hp=98765, sheet=numbers)
    write(game, orc, active_defence="always")
    write(game, mira, attack="2000", damage="5")
    odds = game.ana.ask("attack_odds", token=mira, target=orc)
    assert odds["chance"] is None
    assert "777" not in json.dumps(odds)
    assert game.ana.do("attack", token=mira, target=orc)["total"] == 2000
    assert game.ana.log[-1] == ("Mira attacks Orc\nActive Defence with Dodge\n2000 · hit\n5 damage")
    assert "2000 − 73 = 1927 against 838" in game.gm.log[-1]
    assert_unknown(game, "98765", "98760", "5554", "1927")


def test_the_odds_of_a_monsters_dive_or_attack_are_not_given(game, mira, orc):
    aim = FIREBALL | {"centre": [4, 5], "token": mira}
    assert game.ana.ask("blast_odds", **aim)["tokens"][orc] == "needs 15 to get clear"
    write(game, mira, essence=1)
    game.gm.do("attack", token=orc, target=mira)
    assert "%" not in json.dumps(game.ana.prompt(mira))
    assert "choices" not in game.ben.prompt(mira)
    assert "45% to be hit" in game.gm.choices(mira)["decline"]["detail"]


@pytest.mark.parametrize("preset", ["standard", "d20", "pool"])
def test_a_refusal_of_real_dice_does_not_measure_a_monsters_defence(game, mira, orc, preset):
    game.gm.do("configure", preset=preset)
    refusals = set()
    for defence in (1, 30):
        write(game, orc, defence=defence)
        refusals.add(game.ana.refused("invalid", "attack", token=mira, target=orc, rolled=[9, 99]))
    assert len(refusals) == 1


def test_a_dive_into_the_dark_is_not_suggested_over_one_on_known_ground(game, mira):
    x, y = game.at(mira)
    game.gm.do("configure", fog="manual")
    game.gm.do("reveal", cells=[[x + step, y] for step in range(6)])
    game.gm.do("blast", centre=[x + 1, y], radius_ft=10, difficulty=5, damage="6")
    [place] = game.ana.choices(mira)["clear"]["places"]
    assert list(place["at"]) == [x + 4, y]
    game.ana.answer(mira, "clear", rolled=[20])
    assert game.at(mira) == (x + 4, y)
