"""While an exchange waits: standing counters, unlocking, rearranging, and the GM's meddling."""

import pytest

from combat.refusal import Refusal
from tests.rules.duel.bout import APART, ATTACK, DODGE, FOLLOW, Bout, move, skill, when

MAULER = {"mana": 4, "skills": [{"name": "Maul", "damage": 30, "mana": 4}]}


def half_locked(*plan, picture="A g . . . i\n.\nB", **cast):
    bout = Bout(picture, **cast)
    bout.declare()
    bout.lock(bout.mira, *plan)
    return bout


class TestStandingCounters:
    @pytest.fixture
    def bout(self):
        bout = Bout(mira=MAULER)
        bout.ana.do("standing_counter", token=bout.mira, actions=[DODGE, skill("Maul")])
        return bout

    def test_the_fight_goes_on_without_its_player(self, bout):
        bout.declare(bout.ogre, bout.mira)
        assert bout.waiting == ["Ogre"]
        bout.lock(bout.ogre, ATTACK)
        assert bout.lost(bout.mira, bout.ogre) == [0, 30]

    def test_it_stays_and_what_can_no_longer_be_paid_for_is_left_out(self, bout):
        bout.exchange([ATTACK], [], bout.ogre, bout.mira)
        assert bout.exchange([ATTACK], [], bout.ogre, bout.mira) == [
            "Ogre attacks Mira, who dodges",
            "Mira cannot do what was written",
        ]
        assert any("4 mana in all, and Mira has 0" in line for line in bout.ana.log)
        assert not any("mana" in line for line in bout.ben.log)

    def test_the_editor_offers_a_condition_on_whoever_comes(self):
        bout = Bout(mira={"skills": [{"name": "Lull", "inflicts": "Asleep"}]})
        deck = {pick["label"]: pick for pick in bout.ana.ask("planner", token=bout.mira)["deck"]}
        bout.ana.do(
            "standing_counter", token=bout.mira, actions=[deck["Lull, on the foe"]["action"]]
        )
        assert bout.exchange([ATTACK], [], bout.ogre, bout.mira) == [
            "Mira uses Lull on Ogre, who is caught"
        ]

    def test_it_can_follow_whoever_comes(self, bout):
        bout.ana.do("standing_counter", token=bout.mira, actions=[FOLLOW])
        bout.exchange([], [], bout.imp, bout.mira)
        assert bout.at(bout.mira)[0] == 6

    def test_it_keeps_the_rules_of_a_counter_and_names_no_place(self, bout):
        after_itself = {"do": "move", "after": bout.mira}
        for actions in ([ATTACK] * 3, [when("attack", DODGE)], [move(3, 3)], [after_itself]):
            bout.ana.refused("invalid", "standing_counter", token=bout.mira, actions=actions)

    def test_it_can_be_cleared_but_not_by_another_player(self, bout):
        bout.ben.refused("forbidden", "standing_counter", token=bout.mira, actions=None)
        bout.ana.do("standing_counter", token=bout.mira, actions=None)
        bout.declare(bout.ogre, bout.mira)
        assert bout.waiting == ["Mira", "Ogre"]

    def test_it_lapses_when_the_token_passes_to_another_player(self, bout):
        bout.edit(bout.mira, owner=bout.ben.id)
        assert not bout.ben.ask("written", token=bout.mira)["has_standing"]

    def test_its_player_can_write_another_for_this_once(self, bout):
        bout.declare(bout.ogre, bout.mira)
        bout.ana.do("unlock", token=bout.mira)
        bout.lock(bout.mira, ATTACK)
        bout.lock(bout.ogre)
        assert bout.lost(bout.ogre) == 10
        assert bout.ana.ask("written", token=bout.mira)["standing"]["actions"][0] == DODGE


def test_the_gm_can_write_the_counter_of_an_absent_player():
    bout = Bout("A B")
    bout.declare(bout.mira, bout.sel)
    bout.lock(bout.mira, ATTACK)
    bout.ana.refused("forbidden", "answer", prompt=bout.gm.prompt(bout.sel)["id"], choice="lock")
    bout.gm.answer(bout.sel, "lock", actions=[DODGE])
    assert bout.beats() == ["Mira attacks Sel, who dodges"]


def test_the_gm_can_answer_for_the_monsters_at_a_stroke():
    bout = half_locked(ATTACK)
    bout.gm.do("answer_all")
    assert bout.beats() == ["Mira attacks Ogre, who dodges", "Ogre attacks Mira, who takes 10"]


class TestUnlocking:
    def test_a_plan_can_be_taken_back_while_the_other_side_is_choosing(self):
        bout = half_locked(ATTACK)
        bout.ana.do("unlock", token=bout.mira)
        bout.lock(bout.ogre)
        assert bout.waiting == ["Mira"]
        bout.lock(bout.mira, ATTACK, ATTACK)
        assert bout.lost(bout.ogre) == 20

    def test_not_by_anyone_else_nor_twice_nor_after_the_reveal(self):
        bout = half_locked(ATTACK)
        bout.ben.refused("forbidden", "unlock", token=bout.mira)
        bout.gm.refused("conflict", "unlock", token=bout.mira)
        bout.gm.refused("conflict", "unlock", token=bout.ogre)
        bout.lock(bout.ogre)
        bout.ana.refused("conflict", "unlock", token=bout.mira)
        bout.ana.refused("forbidden", "undo")


class TestRearranging:
    @pytest.fixture
    def bout(self):
        bout = half_locked(ATTACK, DODGE)
        bout.set(rearrange=True)
        bout.lock(bout.ogre, ATTACK)
        return bout

    def line_up(self, bout, **fields):
        return bout.gm.ask("line_up", prompt=bout.gm.prompt(bout.mira)["id"], **fields)

    def test_the_table_proposes_its_own_order(self, bout):
        assert [card["id"] for card in self.line_up(bout)["order"]] == [
            "counter-0",
            "plan-0",
            "plan-1",
        ]
        assert bout.lost(bout.mira, bout.ogre) == [0, 0]
        bout.gm.answer(bout.mira, "play")
        assert bout.lost(bout.mira, bout.ogre) == [10, 10]

    def test_the_gms_order_plays_as_it_was_foretold(self, bout):
        order = ["plan-0", "counter-0", "plan-1"]
        foretold = ["Mira: attack, which hits Ogre", "Ogre: attack, met by Mira’s dodge"]
        assert self.line_up(bout, order=order)["beats"] == foretold
        bout.gm.answer(bout.mira, "play", order=order)
        assert bout.beats() == ["Mira attacks Ogre, who takes 10", "Ogre attacks Mira, who dodges"]

    @pytest.mark.parametrize(
        "order", [["plan-0"], ["plan-0", "plan-0", "counter-0"], ["x", "y", "z"]]
    )
    def test_no_card_is_dropped_doubled_or_made_up(self, bout, order):
        prompt = bout.gm.prompt(bout.mira)["id"]
        assert "once" in bout.gm.refused(
            "invalid", "answer", prompt=prompt, choice="play", order=order
        )

    def test_players_can_only_wait(self, bout):
        prompt = bout.gm.prompt(bout.mira)["id"]
        bout.ana.refused("forbidden", "answer", prompt=prompt, choice="play")
        bout.ana.refused("conflict", "unlock", token=bout.mira)
        with pytest.raises(Refusal, match="not yours"):
            bout.ana.ask("line_up", prompt=prompt)


class TestMeddling:
    def test_a_cancelled_exchange_is_never_shown_and_the_turn_is_kept(self):
        bout = half_locked(skill("Maul"), mira=MAULER)
        bout.gm.do("cancel")
        assert (bout.waiting, bout.turn, bout.sheet(bout.mira)["mana"]) == ([], (1, "Mira"), 4)
        assert "Maul" not in str([bout.gm.log, bout.gm.cues])

    def test_a_cancelled_exchange_cannot_come_back_on_top_of_the_next(self):
        bout = half_locked(ATTACK)
        bout.gm.do("cancel")
        bout.declare()
        bout.gm.refused("waiting", "undo")

    @pytest.mark.parametrize("locked", ["mira", "ogre"])
    @pytest.mark.parametrize(("removed", "turn"), [("mira", "Sel"), ("ogre", "Mira")])
    def test_removing_either_side_calls_it_off(self, locked, removed, turn):
        bout = Bout()
        bout.declare()
        bout.lock(getattr(bout, locked), ATTACK)
        bout.gm.do("remove_token", token=getattr(bout, removed))
        assert (bout.gm.view["pending"], bout.waiting, bout.turn) == ({}, [], (1, turn))
        assert not bout.latest("cards")

    def test_removing_whom_a_move_follows_leaves_the_rest_of_the_plan(self):
        bout = Bout()
        bout.declare()
        bout.lock(bout.mira, {"do": "move", "after": bout.imp}, ATTACK)
        bout.gm.do("remove_token", token=bout.imp)
        bout.lock(bout.ogre)
        assert bout.beats() == [
            "Mira cannot do what was written",
            "Mira attacks Ogre, who takes 10",
        ]

    @pytest.mark.parametrize("sheet", [{"mana": 3}, {"skills": []}])
    def test_a_locked_skill_is_used_though_it_has_been_taken_away(self, sheet):
        bout = half_locked(skill("Maul"), ATTACK, mira=MAULER)
        bout.edit(bout.mira, sheet=sheet)
        bout.lock(bout.ogre)
        assert (bout.lost(bout.ogre), bout.sheet(bout.mira)["mana"]) == (40, 0)

    def test_an_actor_who_has_fallen_meanwhile_does_nothing(self):
        bout = half_locked(ATTACK)
        bout.edit(bout.mira, hp=0)
        bout.lock(bout.ogre)
        assert (bout.lost(bout.ogre), bout.turn) == (0, (1, "Sel"))

    def test_a_target_that_is_hidden_meanwhile_can_be_hit_but_not_followed(self):
        bout = half_locked(FOLLOW, ATTACK, picture=APART, mira={"reach": 5})
        bout.edit(bout.ogre, hidden=True)
        bout.lock(bout.ogre)
        assert (bout.at(bout.mira), bout.lost(bout.ogre)) == ((0, 1), 10)

    def test_a_move_goes_as_far_as_a_new_wall_lets_it(self):
        bout = half_locked(move(4, 1), ATTACK, picture=APART)
        bout.gm.do("add_wall", points=[[2, 0], [2, 8]])
        bout.lock(bout.ogre)
        assert (bout.at(bout.mira)[0] < 2, bout.lost(bout.ogre)) == (True, 0)

    def test_undoing_a_lock_opens_its_prompt_again(self):
        bout = half_locked(ATTACK)
        bout.gm.do("undo", anyone=True)
        assert bout.waiting == ["Mira", "Ogre"]
        assert bout.ana.ask("written", token=bout.mira)["locked"] is None

    def test_neither_side_is_moved_and_the_fight_does_not_end(self):
        bout = half_locked(ATTACK)
        bout.gm.refused("waiting", "place", token=bout.ogre, to=[8, 8])
        bout.gm.refused("waiting", "end_combat")
