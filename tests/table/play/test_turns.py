import pytest


@pytest.fixture
def cast(game):
    tokens = {
        "Mira": game.add("Mira", [1, 1], game.ana, initiative=20),
        "Ogre": game.add("Ogre", [5, 5], initiative=15),
        "Sel": game.add("Sel", [1, 3], game.ben, initiative=10),
    }
    game.gm.do("start_combat")
    return tokens


def next_turns(game, count):
    turns = []
    for _ in range(count):
        game.gm.do("end_turn")
        turns.append(game.turn)
    return turns


def test_turns_go_round_and_move_points_come_back(game, cast):
    game.ana.do("move", token=cast["Mira"], to=[5, 1])
    assert next_turns(game, 3) == [(1, "Ogre"), (1, "Sel"), (2, "Mira")]
    assert game.token(cast["Mira"])["move_points_left"] == 6


def test_a_player_ends_only_their_own_turn(game, cast):
    game.ben.refused("not_your_turn", "end_turn")
    game.ana.do("end_turn", token=cast["Mira"])
    game.gm.refused("not_your_turn", "end_turn", token=cast["Mira"])


def test_a_newcomer_waits_if_its_place_has_gone_by(game, cast):
    game.gm.do("end_turn")
    game.add("Early", [8, 8], initiative=18)
    game.add("Late", [9, 9], initiative=12)
    assert next_turns(game, 4) == [(1, "Late"), (1, "Sel"), (2, "Mira"), (2, "Early")]


def test_removing_the_one_whose_turn_it_is_passes_it_on(game, cast):
    game.gm.do("remove_token", token=cast["Mira"])
    assert [game.turn, *next_turns(game, 2)] == [(1, "Ogre"), (1, "Sel"), (2, "Ogre")]


def test_removing_everyone_ends_the_fight(game, cast):
    for token in cast.values():
        game.gm.do("remove_token", token=token)
    assert game.gm.view["turn"] is None


def test_the_fallen_are_passed_over(game, cast):
    game.gm.do("edit_token", token=cast["Ogre"], hp=0)
    assert next_turns(game, 2) == [(1, "Sel"), (2, "Mira")]


def test_reordering_neither_skips_nor_repeats_a_turn(game, cast):
    game.gm.do("end_turn")
    mira, ogre, sel = (place["slot"] for place in game.gm.view["turn"]["order"])
    game.gm.do("reorder", slot=mira)
    game.gm.do("reorder", slot=sel, before=ogre)
    assert next_turns(game, 4) == [(1, "Sel"), (2, "Sel"), (2, "Ogre"), (2, "Mira")]


def test_like_monsters_share_a_roll(game):
    game.add("Goblin", [5, 5], count=2)
    game.add("Mira", [1, 1], game.ana)
    game.rolls(7, 12)
    game.gm.do("start_combat")
    assert [place["initiative"] for place in game.gm.view["turn"]["order"]] == [12, 7, 7]
