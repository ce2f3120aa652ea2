from functools import partial

import pytest

from tests.support.fifth import aimed, damage, give, hero, kinds_asked, monster, table, weapon


@pytest.fixture
def game():
    game = table()
    game.mira = hero(game, "Mira", (4, 5), weapon(), hp=10)
    game.wolf = monster(game, "Wolf", (5, 5), weapon("Bite", 4, damage("1d12", "piercing")))
    game.gm.do("start_combat")
    return game


def walk(game, to, **fields):
    return game.ana.do("move", token=game.mira, to=to, **fields)


def test_entering_reach_and_circling_inside_it_provoke_nothing(game):
    game.gm.do("place", token=game.mira, to=(2, 5))
    assert walk(game, (4, 5))["stopped"] is None
    assert walk(game, (6, 4), via=[(5, 4)])["stopped"] is None


def test_being_shoved_out_provokes_nothing(game):
    game.gm.do("push", token=game.mira, by=game.wolf)
    assert (game.at(game.mira), game.waiting) == ((3, 5), [])


def test_disengaging_provokes_nothing_for_that_turn_alone(game):
    game.ana.do("use", token=game.mira, name="Disengage")
    assert walk(game, (2, 5))["stopped"] is None
    game.ana.do("end_turn")
    assert game.conditions(game.mira) == []


def test_walking_out_provokes_once_before_the_step(game):
    assert walk(game, (0, 5))["stopped"] == "waiting"
    assert (game.at(game.mira), kinds_asked(game)) == ((4, 5), ["opportunity"])
    game.gm.answer(game.wolf, "attack", rolled=[15, 3])
    assert (game.at(game.mira), game.hp(game.mira), game.waiting) == ((0, 5), 7, [])


def test_a_hero_dropped_by_it_falls_there(game):
    walk(game, (0, 5))
    game.gm.answer(game.wolf, "attack", rolled=[15, 11])
    assert (game.at(game.mira), game.hp(game.mira)) == ((4, 5), 0)


def test_declining_keeps_the_reaction_and_attacking_spends_it(game):
    walk(game, (3, 5))
    game.gm.answer(game.wolf, "decline")
    walk(game, (4, 5))
    walk(game, (3, 5))
    game.gm.answer(game.wolf, "attack", rolled=[2])
    walk(game, (4, 5))
    assert walk(game, (3, 5))["stopped"] is None


@pytest.mark.parametrize(
    ("who", "condition"), [("wolf", "Blinded"), ("mira", "Invisible"), ("wolf", "Stunned")]
)
def test_a_wolf_that_cannot_see_or_act_gets_none(game, who, condition):
    game.gm.do("add_condition", token=getattr(game, who), name=condition)
    assert walk(game, (2, 5))["stopped"] is None


@pytest.mark.parametrize(("manner", "hp"), [("always", 7), ("never", 10)])
def test_it_can_be_set_to_need_no_asking(game, manner, hp):
    game.gm.do("edit_token", token=game.wolf, sheet={"manners": {"Opportunity attacks": manner}})
    game.rolls(15, 3)
    walk(game, (2, 5))
    assert (game.at(game.mira), game.hp(game.mira), game.waiting) == ((2, 5), hp, [])


def test_a_hero_gets_one_at_its_own_prompt(game):
    game.ana.do("end_turn")
    game.gm.do("move", token=game.wolf, to=(9, 5))
    game.ana.answer(game.mira, "attack", rolled=[15, 5])
    assert (game.hp(game.wolf), game.at(game.wolf)) == (22, (9, 5))


@pytest.mark.parametrize("unseen", ["hidden", "invisible"])
def test_a_player_learns_nothing_of_a_foe_that_they_do_not_see(unseen):
    seen = []
    for at in ((5, 5), (15, 12)):
        game = table()
        mira = hero(game, "Mira", (4, 5))
        wolf = monster(game, "Wolf", at, weapon("Bite"), hidden=True)
        if unseen == "invisible":
            game.gm.do("add_condition", token=wolf, name="Invisible")
            game.gm.do("edit_token", token=wolf, hidden=False)
        game.gm.do("start_combat")
        answer = game.ana.do("move", token=mira, via=[(4, 4)], to=(0, 4))
        seen.append((answer, game.ana.log, game.entries[-1].undo_by, game.ana.view["prompts"]))
        assert ("not offered" in game.gm.log[-1]) == (at == (5, 5))
    assert seen[0] == seen[1]


def test_a_route_and_a_reach_say_who_would_get_one(game):
    route = partial(game.ana.ask, "route", token=game.mira)
    assert route(to=(2, 5))["provokes"] == [game.wolf]
    assert "provokes" not in route(to=(5, 4))
    nodes = game.ana.ask("reach", token=game.mira)["nodes"]
    for node in nodes:
        for index in node["from"]:
            here, there = (max(abs(x - 5), abs(y - 5)) for x, y in (nodes[index]["at"], node["at"]))
            assert node.get("provokes", {}).get(str(index)) == (
                [game.wolf] if here == 1 < there else None
            )
    game.ana.do("use", token=game.mira, name="Disengage")
    assert "provokes" not in route(to=(2, 5))


def test_a_route_tells_a_player_nothing_of_a_hidden_foe_or_of_a_sheet():
    answers = []
    for secret in (False, True):
        game = table()
        mira = hero(game, "Mira", (4, 5))
        manners = {"Opportunity attacks": "never"} if secret else {}
        monster(game, "Wolf", (5, 5), weapon(reach_ft=15 if secret else 5), manners=manners)
        monster(game, "Rat", (3, 4) if secret else (19, 13), hidden=True)
        game.gm.do("start_combat")
        answers.append(
            [game.ana.ask("reach", token=mira), game.ana.ask("route", token=mira, to=(0, 5))]
        )
    assert answers[0] == answers[1]


def test_a_walk_past_allies_resumes_with_what_it_had(game):
    for at in (3, 4), (3, 5), (3, 6), (4, 4), (4, 6):
        hero(game, "Friend", at, initiative=1)
    cost = game.ana.ask("route", token=game.mira, to=(1, 5), via=[(5, 4)])["cost"]
    walk(game, (1, 5), via=[(5, 4)])
    assert game.at(game.mira) == (5, 4)
    game.gm.answer(game.wolf, "decline")
    assert (game.at(game.mira), game.state.tokens[game.mira].spent) == ((1, 5), cost)
    assert game.waiting == []


def test_one_knocked_prone_stops_and_pays_double_only_for_what_it_crawls(game):
    game.gm.do(
        "edit_token", token=game.wolf, sheet={"features": [weapon("Bite", 4, give("Prone"))]}
    )
    walk(game, (1, 4), via=[(4, 4)])
    game.gm.answer(game.wolf, "attack", rolled=[15])
    assert (game.at(game.mira), game.state.tokens[game.mira].spent) == ((4, 4), 1)
    walk(game, (2, 4))
    assert game.state.tokens[game.mira].spent == 5


@pytest.mark.parametrize("struck", ["horse", "mira"])
def test_a_mount_provokes_once_and_either_can_be_struck(struck):
    game = table()
    game.horse = game.add("Horse", (3, 5), game.ana, size="large", hp=20, initiative=1)
    game.mira = hero(game, "Mira", (2, 5))
    wolf = monster(game, "Wolf", (5, 5), weapon("Bite", 4, damage("3", "piercing")))
    game.ana.do("mount", token=game.mira, on=game.horse)
    game.gm.do("start_combat")
    walk(game, (0, 5))
    declined = game.branch()
    declined.gm.answer(wolf, "decline")
    assert (declined.at(game.mira), declined.waiting) == ((0, 5), [])
    game.gm.answer(wolf, "attack", rolled=[15], target=getattr(game, struck))
    assert (game.at(game.mira), game.waiting) == ((0, 5), [])
    assert (game.hp(getattr(game, struck)), game.hp(game.mira) + game.hp(game.horse)) == (17, 37)


@pytest.mark.parametrize(("face", "goes"), [(3, True), (12, False)])
def test_taking_the_stairs_provokes_and_one_dropped_stays(game, face, goes):
    here = game.gm.view["scene"]["id"]
    game.gm.do("add_passage", at=(4, 5), scene=here, to=(15, 10), kind="stairs")
    assert game.ana.do("take_passage", token=game.mira)["pending"]
    assert (game.at(game.mira), kinds_asked(game)) == ((4, 5), ["opportunity"])
    game.gm.answer(game.wolf, "attack", rolled=[15, face])
    assert game.at(game.mira) == ((15, 10) if goes else (4, 5))


def test_a_portal_provokes_nothing(game):
    here = game.gm.view["scene"]["id"]
    game.gm.do("add_passage", at=(4, 5), scene=here, to=(15, 10), kind="portal")
    assert game.ana.do("take_passage", token=game.mira)["at"] == [15, 10]


def test_the_frightened_are_advised_against_going_nearer():
    game = table()
    wolf = monster(game, "Wolf", (9, 5), aimed("Howl", give("Frightened")))
    mira = hero(game, "Mira", (4, 5))
    game.gm.do("use", token=wolf, name="Howl", target=mira)
    assert "frightened of Wolf" in game.ana.refused("forbidden", "move", token=mira, to=(5, 5))
    assert game.ana.do("move", token=mira, to=(4, 7))["at"] == [4, 7]
    assert game.ana.do("move", token=mira, to=(5, 7), anyway=True)["at"] == [5, 7]
