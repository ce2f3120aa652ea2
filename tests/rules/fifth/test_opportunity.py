import pytest

from tests.support.fifth import damage, hero, kinds_asked, monster, table, weapon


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
