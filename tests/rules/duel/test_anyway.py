"""Plans that are locked against the rules."""

import pytest

from tests.rules.duel.bout import APART, ATTACK, DAMAGE, Bout, move, skill, when


def lock_anyway(bout, *actions):
    bout.gm.do("configure", referee="advise")
    bout.declare()
    assert bout.planner(bout.mira, *actions)["refusal"]["anyway"] is True
    bout.ana.answer(bout.mira, "lock", actions=actions, anyway=True)


def test_a_third_attack_is_played_and_the_log_does_not_give_the_plan_away():
    bout = Bout()
    lock_anyway(bout, ATTACK, ATTACK, ATTACK)
    assert bout.gm.log[-1] == (
        "Ana bends a rule: not normally allowed · Mira’s plan goes past a limit."
    )
    bout.lock(bout.ogre)
    assert bout.lost(bout.ogre) == 3 * DAMAGE
    assert any("Mira bends a rule · A plan has at most 2 attacks" in line for line in bout.ben.log)


def test_a_skill_without_the_mana_takes_what_there_is():
    bout = Bout(mira={"mana": 1, "skills": [{"name": "Bash", "damage": 7, "mana": 3}]})
    lock_anyway(bout, skill("Bash"))
    bout.lock(bout.ogre)
    assert (bout.lost(bout.ogre) >= 7, bout.sheet(bout.mira)["mana"]) == (True, 0)


def test_a_move_that_is_too_far_goes_all_the_way():
    bout = Bout(APART)
    lock_anyway(bout, move(9, 0))
    bout.lock(bout.ogre)
    assert bout.at(bout.mira) == (9, 0)


def test_a_barred_card_says_whether_it_can_be_laid_anyway():
    bout = Bout()
    bout.gm.do("configure", referee="advise")
    bout.declare()
    assert bout.planner(bout.mira, ATTACK, ATTACK)["deck"][0]["anyway"] is True
    [card] = (each for each in bout.planner(bout.ogre)["deck"] if each["label"] == "If")
    assert (card["why_not"], card["anyway"]) == ("A counter cannot use an if.", False)


@pytest.mark.parametrize("card", [skill("Unknown"), when("attack", skill("Unknown"))])
def test_what_cannot_be_played_is_still_refused(card):
    bout = Bout()
    bout.declare()
    prompt, actions = bout.gm.prompt(bout.mira)["id"], [ATTACK, ATTACK, ATTACK, card]
    said = bout.gm.refused(
        "invalid", "answer", prompt=prompt, choice="lock", actions=actions, anyway=True
    )
    assert "no skill called" in said
