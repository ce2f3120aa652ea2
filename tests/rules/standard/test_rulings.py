"""The GM's last word, and undo."""

import pytest

from combat.table.engine.blows import effects_of
from tests.rules.standard.scenes import archery, crate, fireball, ground, sheet, wall, write
from tests.support.game import draft_of


def last_blow(game):
    return next(line["blow"] for line in reversed(game.gm.view["log"]) if "blow" in line)


@pytest.mark.parametrize(("face", "hit"), [(1, True), (20, False)])
def test_only_the_gm_overrules_a_roll_to_hit(game, mira, orc, face, hit):
    attack = {"token": mira, "target": orc, "rolled": [face, 4], "hit": hit}
    game.ana.refused("forbidden", "attack", **attack)
    game.gm.do("attack", **attack)
    assert game.hp(orc) == (24 if hit else 30)


def test_only_the_gm_overrules_cover(game, mira):
    attack = {"token": mira, "target": archery(game, mira), "cover": "none", "rolled": [10]}
    wall(game, [6, 3], [6, 8])
    game.ana.refused("forbidden", "attack", **attack)
    assert game.gm.do("attack", **attack)["hit"]


def test_only_the_gm_overrules_a_reaction(game, sel):
    fireball(game)
    answer = {"prompt": game.ben.prompt(sel)["id"], "choice": "clear", "success": True}
    game.ben.refused("forbidden", "answer", **answer)
    game.rolls(1)
    game.gm.do("answer", **answer)
    assert game.hp(sel) == 50


@pytest.mark.parametrize(("damage", "hp"), [("none", 50), ("half", 29), ("full", 8), (5, 45)])
def test_only_the_gm_overrules_damage(game, sel, damage, hp):
    crate(game)
    fireball(game)
    game.ben.answer(sel, "stay")
    game.ben.refused("forbidden", "overrule", blow=last_blow(game), damage=damage)
    for _ in range(2):
        game.gm.do("overrule", blow=last_blow(game), damage=damage)
        assert game.hp(sel) == hp


def test_a_miss_overruled_rolls_its_damage(game, mira, orc):
    game.rolls(1, 5)
    game.ana.do("attack", token=mira, target=orc)
    game.gm.do("overrule", blow=last_blow(game), damage="full")
    assert game.hp(orc) == 23


def test_overruling_an_overkill_gives_back_only_what_it_took(game, sel):
    game.gm.do("edit_token", token=sel, hp=5)
    fireball(game)
    game.ben.answer(sel, "stay")
    game.gm.do("overrule", blow=last_blow(game), damage="none")
    assert game.hp(sel) == 5


def test_a_pause_holds_players_attacks_and_answers(game, mira, orc, sel):
    fireball(game)
    game.gm.do("configure", paused=True)
    game.ana.refused("paused", "attack", token=mira, target=orc)
    game.ben.refused("paused", "answer", prompt=game.ben.prompt(sel)["id"], choice="stay")


def test_undo_and_redo_restore_position_points_and_hp_together(game, sel):
    def now():
        token = game.token(sel)
        return token["at"], token["move_points_left"], token["hp"], ground(game, [11, 6])

    crate(game, durability=4)
    game.gm.do("start_combat")
    start = now()
    game.ben.do("move", token=sel, to=[12, 4])
    moved = now()
    fireball(game)
    game.ben.answer(sel, "half_cover", to=[12, 6], rolled=[20])
    assert now() == ([12, 6], 4, 29, None)
    game.gm.do("undo", anyone=True)
    assert (now(), game.waiting) == (moved, [])
    game.gm.do("undo", anyone=True)
    assert (now(), game.waiting) == (start, [])
    for _ in range(2):
        game.gm.do("redo")
    assert (now(), game.waiting) == (([12, 6], 4, 29, None), [])


def test_undoing_an_attack_gives_back_the_action_and_the_essence(game, mira, orc):
    write(game, orc, essence=1, active_defence="always")
    game.gm.do("start_combat")
    game.ana.do("attack", token=mira, target=orc, rolled=[20, 8])
    game.gm.do("undo", anyone=True)
    assert (game.hp(orc), sheet(game, orc)["essence"]) == (30, 1)
    game.ana.refused("invalid", "redo")
    assert game.ana.do("attack", token=mira, target=orc, rolled=[20, 1])["damage"] == 3


@pytest.mark.parametrize(
    ("own", "other"), [({}, {}), ({"attack": "14", "damage": "3"}, {}), ({}, {"essence": 1})]
)
def test_a_player_cannot_undo_an_attack_rolled_diceless_or_waiting(game, mira, orc, own, other):
    write(game, mira, **own)
    write(game, orc, **other)
    game.ana.do("attack", token=mira, target=orc)
    game.ana.refused("forbidden", "undo")


def test_a_player_cannot_undo_a_blast_or_an_answer(game, mira, sel):
    game.add("Imp", [10, 2])
    fireball(game, game.ana, token=mira)
    game.ana.refused("forbidden", "undo")
    game.ben.answer(sel, "stay")
    game.ben.refused("forbidden", "undo")


def test_a_player_can_undo_a_run(game, mira):
    game.gm.do("start_combat")
    game.ana.do("run", token=mira)
    game.ana.do("undo")
    assert game.token(mira)["move_points_left"] == 6


def hit(game, mira, orc, face=20, **fields):
    game.gm.do("attack", token=mira, target=orc, rolled=[face, 4], **fields)
    return last_blow(game)


@pytest.mark.parametrize(("damage", "hp"), [("none", 2), (1, 1), ("half", 0)])
def test_overruling_the_first_of_two_hits_leaves_all_of_the_second(game, mira, orc, damage, hp):
    game.gm.do("edit_token", token=orc, hp=8)
    first, second = hit(game, mira, orc), hit(game, mira, orc)
    game.gm.do("overrule", blow=first, damage=damage)
    assert game.hp(orc) == hp
    for blow in (second, first):
        game.gm.do("overrule", blow=blow, damage="none")
    assert game.hp(orc) == 8


def test_damage_by_hand_since_counts_in_full(game, mira, orc):
    game.gm.do("edit_token", token=orc, hp=8)
    blow = hit(game, mira, orc)
    game.gm.do("edit_token", token=orc, hp_change=-6)
    game.gm.do("overrule", blow=blow, damage="none")
    assert game.hp(orc) == 2


def test_a_healing_since_counts_in_full(game, mira, orc):
    write(game, mira, attacks=[{"name": "Mend", "damage": "10", "heals": True}])
    blow = hit(game, mira, orc)
    game.gm.do("attack", token=mira, target=orc, name="Mend")
    game.gm.do("overrule", blow=blow, damage=15)
    assert game.hp(orc) == 25


@pytest.mark.parametrize(("since", "at"), [(None, (2, 5)), ("moved", (9, 9)), ("taken", (5, 5))])
def test_an_overrule_takes_back_a_knockback_if_the_way_back_is_free(game, mira, orc, since, at):
    blow = hit(game, mira, orc)
    draft = draft_of(game)
    with effects_of(draft, blow):
        draft.put(draft.token(orc).but(at=(5, 5)))
    game.commit(draft.entry("a knockback", {}))
    if since:
        token, to = (orc, [9, 9]) if since == "moved" else (mira, [2, 5])
        game.gm.do("place", token=token, to=to)
    game.gm.do("overrule", blow=blow, damage="none")
    assert (game.at(orc), "stays where it is" in game.gm.log[-1]) == (at, bool(since))
    game.gm.do("overrule", blow=blow, damage="full")
    assert game.at(orc) == (at if since else (5, 5))


@pytest.fixture
def frost(game, mira, orc):
    write(game, mira, attacks=[{"name": "Frost", "condition": "Chilled", "rounds": 2}])
    return lambda face=20: hit(game, mira, orc, face, name="Frost")


@pytest.mark.parametrize("face", [1, 20])
def test_a_hits_condition_comes_and_goes_with_the_ruling(game, orc, frost, face):
    blow = frost(face)
    for damage, held in [("half", ["Chilled"]), ("none", []), ("none", []), ("full", ["Chilled"])]:
        game.gm.do("overrule", blow=blow, damage=damage)
        assert game.conditions(orc) == held


@pytest.mark.parametrize("order", [1, -1])
def test_a_condition_lasts_while_any_hit_that_gave_it_stands(game, orc, frost, order):
    for blow, held in zip([frost(), frost()][::order], (["Chilled"], []), strict=True):
        game.gm.do("overrule", blow=blow, damage="none")
        assert game.conditions(orc) == held


@pytest.mark.parametrize("order", [1, -1])
def test_an_overrule_leaves_the_same_condition_from_another_cause(game, orc, frost, order):
    for step in [frost, lambda: game.gm.do("add_condition", token=orc, name="Chilled")][::order]:
        step()
    game.gm.do("overrule", blow=last_blow(game), damage="none")
    assert [each.rounds for each in game.state.tokens[orc].conditions] == [None]
