"""An illegal plan is refused with the rule that it breaks, and its prompt stays open."""

import pytest

from tests.rules.duel.bout import (
    ATTACK,
    BLOCK,
    DODGE,
    FOLLOW,
    Bout,
    item,
    move,
    skill,
    special,
    talk,
    when,
)

SHEET = {
    "mana": 10,
    "skills": [
        {"name": "Cleave", "damage": 20, "mana": 6},
        {"name": "Jab", "damage": 2},
        {"name": "Focus"},
        {"name": "Meteor", "damage": 50, "1trn": True},
    ],
    "spells": [{"spell": "fire"}],
    "items": [
        {"name": "Salve", "heals": 5},
        {"name": "Dart", "damage": 3},
        {"name": "Tent", "heals": 50, "1trn": True},
    ],
    "stones": ["health"],
}
FOCUS, JAB = skill("Focus"), skill("Jab")


@pytest.fixture(scope="module")
def declared():
    """Refusals change nothing, so one table serves for them all."""
    bout = Bout(mira=SHEET, ogre=SHEET)
    bout.declare()
    return bout


@pytest.mark.parametrize(
    ("plan", "rule"),
    [
        ([DODGE] * 4, "A plan has at most 3 actions"),
        ([DODGE, DODGE, DODGE, when("attack", DODGE)], "at most 3 actions"),
        ([ATTACK] * 3, "at most 2 attacks"),
        ([ATTACK, ATTACK, JAB], "at most 2 attacks"),
        ([ATTACK, ATTACK, item("Dart")], "at most 2 attacks"),
        ([ATTACK, ATTACK, when("dodge", ATTACK)], "at most 2 attacks"),
        ([FOCUS] * 3, "at most 2 attack skills"),
        ([FOCUS, FOCUS, when("attack", FOCUS)], "at most 2 attack skills"),
        ([*[DODGE] * 3, talk("one two three four five")], "Only four words a turn are free"),
        ([*[DODGE] * 3, talk("one two three"), talk("four five")], "Only four words"),
        ([skill("Meteor"), DODGE], "Meteor takes the whole turn"),
        ([DODGE, skill("Fire")], "Fire takes the whole turn"),
        ([item("Tent"), DODGE], "Tent takes the whole turn"),
        ([item("Health stone"), DODGE], "Health stone takes the whole turn"),
        ([when("attack", skill("Meteor"))], "cannot go in an if"),
        ([when("Cleave", DODGE)], "a skill that Mira has seen"),
        ([skill("Flare")], "Mira has no skill called “Flare”"),
        ([item("Rez stone")], "Mira has no item called “Rez stone”"),
        ([special("Lever")], "This fight has no special called “Lever”"),
        ([move(1, 1)], "already there"),
        ([move(1, 40)], "off the map"),
    ],
)
def test_a_plan(declared, plan, rule):
    assert rule in declared.refused(declared.mira, *plan)


@pytest.mark.parametrize(
    ("counter", "rule"),
    [
        ([DODGE] * 3, "A counter has at most 2 actions"),
        ([talk("No")], "no talking in a counter, not even four words"),
        ([when("attack", DODGE)], "A counter cannot use an if"),
        ([item("Salve")], "A counter cannot use an item"),
        ([item("Health stone")], "A counter cannot use an item"),
        ([skill("Meteor")], "Meteor is 1trn"),
        ([skill("Fire")], "Fire is 1trn"),
    ],
)
def test_a_counter(declared, counter, rule):
    assert rule in declared.refused(declared.ogre, *counter)


@pytest.mark.parametrize(
    ("plan", "code", "rule"),
    [
        ([skill("Cleave")] * 2, "spent", "That takes 12 mana in all, and Mira has 10"),
        ([item("Salve")] * 2, "spent", "Mira has 1 use of Salve left"),
        ([move(7, 7)], "too_far", "A move is up to 5 cells"),
        ([move(6, 6), move(12, 6)], "too_far", "A move is up to 5 cells"),
        ([move(2, 1)], "no_route", "Ogre is already there"),
    ],
)
def test_what_cannot_be_paid_for_or_reached(declared, plan, code, rule):
    assert rule in declared.refused(declared.mira, *plan, code=code)


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ({"do": "move"}, "a move names beforehand"),
        (FOLLOW | {"to": [3, 3]}, "a move names beforehand"),
        ({"do": "if", "when": "attack"}, "“if” needs “then”"),
        (when("attack", when("dodge", ATTACK)), "an if cannot hold another if"),
        (ATTACK | {"to": [3, 3]}, "“attack” takes no “to”"),
        (talk(" "), "“talk” needs “words”"),
        ({"do": "dance"}, "actions.0.do"),
        ("attack", "expected a JSON object"),
    ],
)
def test_a_malformed_action(declared, action, rule):
    prompt = declared.ana.prompt(declared.mira)["id"]
    assert rule in declared.ana.refused(
        "invalid", "answer", prompt=prompt, choice="lock", actions=[action]
    )


@pytest.mark.parametrize(
    ("plan", "counter"),
    [
        ([], []),
        ([ATTACK, ATTACK, BLOCK, talk("one two three four")], [ATTACK, ATTACK]),
        ([ATTACK, ATTACK, talk("one two three four five")], [JAB, JAB]),
        ([JAB, FOCUS, ATTACK], [BLOCK, FOLLOW]),
        ([skill("Meteor"), talk("Look up")], [move(7, 6), DODGE]),
        ([move(6, 6), move(11, 6), move(15, 1)], [FOCUS, FOCUS]),
    ],
)
def test_up_to_each_limit_is_lawful(plan, counter):
    bout = Bout(mira=SHEET, ogre=SHEET)
    bout.exchange(plan, counter)
    assert [len(row["faces"]) for row in bout.latest("cards")] == [len(plan), len(counter)]


def test_the_editor_shows_a_limit_before_it_is_hit(declared):
    planner = declared.planner(declared.mira, ATTACK, ATTACK)
    why_not = {pick["label"]: pick["why_not"] for pick in planner["deck"]}
    assert "at most 2 attacks" in why_not["Jab"]
    assert why_not["Dodge"] is None
    assert {"label": "Attacks", "used": 2, "most": 2} in planner["meters"]


def test_an_attack_needs_a_target():
    bout = Bout(mira=SHEET)
    bout.declare(bout.mira)
    for action in (ATTACK, JAB, item("Dart")):
        assert "An attack needs a target" in bout.refused(bout.mira, action)


def test_attack_skills_are_only_for_combat():
    bout = Bout(mira=SHEET, fight=False)
    bout.declare()
    assert "only in combat" in bout.refused(bout.mira, JAB)


def test_a_skill_that_deals_damage_goes_to_the_foe():
    bout = Bout(mira=SHEET)
    bout.declare()
    assert "goes to the foe" in bout.refused(bout.mira, skill("Jab", on=bout.imp))


def test_only_the_one_whose_turn_it_is_declares_and_only_once():
    bout = Bout()
    bout.ben.refused("not_your_turn", "declare", token=bout.sel, target=bout.ogre)
    bout.ben.refused("forbidden", "declare", token=bout.mira, target=bout.ogre)
    bout.ana.refused("invalid", "declare", token=bout.mira, target=bout.mira)
    bout.declare()
    bout.ana.refused("waiting", "declare", token=bout.mira, target=bout.imp)
    bout.ana.refused("waiting", "end_turn")
    bout.ana.refused("waiting", "move", token=bout.mira, to=[0, 0])


def test_a_plan_with_no_target_can_be_withdrawn_but_a_named_target_gets_its_counter():
    bout = Bout()
    bout.declare(bout.mira)
    bout.ana.answer(bout.mira, "decline")
    assert (bout.waiting, bout.turn) == ([], (1, "Mira"))
    bout.declare()
    bout.ana.refused("invalid", "answer", prompt=bout.ana.prompt(bout.mira)["id"], choice="decline")


class TestDragging:
    def test_a_drag_before_the_plan_is_one_of_its_three_actions(self):
        bout = Bout(mira=SHEET)
        bout.ana.do("move", token=bout.mira, to=[1, 2])
        bout.declare()
        assert bout.planner(bout.mira)["slots"] == 2
        assert "has spent 1 on moving" in bout.refused(bout.mira, ATTACK, ATTACK, DODGE)
        assert "takes the whole turn" in bout.refused(bout.mira, skill("Meteor"))

    def test_each_drag_goes_five_cells_and_three_are_the_whole_turn(self):
        bout = Bout()
        bout.ana.refused("too_far", "move", token=bout.mira, to=[7, 7])
        for to in ([6, 6], [11, 6], [15, 6]):
            bout.ana.do("move", token=bout.mira, to=to)
        bout.ana.refused("spent", "move", token=bout.mira, to=[15, 7])
        bout.ana.refused("spent", "declare", token=bout.mira)

    def test_a_drag_that_is_undone_costs_nothing(self):
        bout = Bout()
        bout.ana.do("move", token=bout.mira, to=[1, 2])
        bout.ana.do("undo")
        bout.declare()
        assert bout.planner(bout.mira)["slots"] == 3

    def test_a_move_in_a_counter_takes_nothing_from_the_next_turn(self):
        bout = Bout()
        bout.exchange([], [move(5, 5)], bout.mira, bout.imp)
        bout.declare(bout.imp)
        assert bout.planner(bout.imp)["slots"] == 3
