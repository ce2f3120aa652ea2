"""Picking a hero or making one, on joining and at the table."""

import pytest

from combat.refusal import Refusal
from combat.rules import installed
from combat.sdk.testing import Player
from combat.table.commands.table.heroes import on_offer
from combat.table.commands.table.seats import Join
from tests.support.game import Game
from tests.support.two_rooms import Rooms, names


def join(game, name, **choice):
    seat = game.session.newcomer(name)
    game.commit(game.session.decide(seat, Join(**choice)))
    return Player(game, seat.id)


def own(player):
    return [token["name"] for token in player.view["tokens"].values() if token["yours"]]


@pytest.fixture
def game():
    game = Game()
    game.io = game.add("Io", [2, 2], unclaimed=True, initiative=1)
    game.kes = game.add("Kes", [3, 2], unclaimed=True, initiative=9)
    return game


def test_a_newcomer_gets_the_next_hero_or_the_one_chosen_or_none(game):
    assert own(join(game.branch(), "Cy")) == ["Io"]
    assert own(join(game.branch(), "Cy", token=game.kes)) == ["Kes"]
    assert own(join(game.branch(), "Cy", token=None)) == []
    assert own(join(game.branch(), "Cy", hero="Pip")) == ["Pip"]
    with pytest.raises(Refusal, match="not both"):
        join(game, "Cy", hero="Pip", token=game.kes)


def test_heroes_are_offered_in_turn_order_without_the_hidden_or_the_absent(game):
    stage = game.state.stage
    game.add("Spy", [9, 9], unclaimed=True, hidden=True, initiative=20)
    game.gm.do("start_combat")
    game.gm.do("add_scene")
    game.add("Prisoner", [1, 1], unclaimed=True)
    assert [token.name for token in on_offer(game.state, stage)] == ["Kes", "Io"]


def test_the_second_to_pick_a_hero_is_told_and_takes_no_seat(game):
    join(game, "Cy", token=game.kes)
    before = game.state
    with pytest.raises(Refusal, match="just taken it"):
        join(game, "Dee", token=game.kes)
    assert game.state is before


def test_a_refused_claim_tells_nothing_of_the_token(game):
    hidden = game.add("Spy", [9, 9], unclaimed=True, hidden=True)
    monster = game.add("Ogre", [8, 8])
    game.gm.do("add_scene")
    elsewhere = game.add("Prisoner", [1, 1], unclaimed=True)
    tokens = hidden, monster, elsewhere, "nothing"
    assert len({game.ana.refused("conflict", "claim_token", token=each) for each in tokens}) == 1


def test_a_seat_takes_one_hero_and_only_the_gm_undoes_a_claim(game):
    game.ana.do("claim_token", token=game.io)
    assert (own(game.ana), game.ben.log[-1]) == (["Io"], "Ana plays Io")
    game.ana.refused("forbidden", "claim_token", token=game.kes)
    game.ana.refused("forbidden", "make_hero", name="Pip")
    game.ana.refused("forbidden", "undo")
    game.gm.do("undo", anyone=True)
    game.ana.do("claim_token", token=game.kes)
    assert own(game.ana) == ["Kes"]


def test_a_hero_on_another_scene_counts_and_a_pet_does_not(game):
    game.add("Wolf", [5, 5], everyone=True)
    pip = game.ana.do("make_hero", name="Pip")["id"]
    game.gm.do("send_token", token=pip, scene=game.gm.do("add_scene")["id"], at=[1, 1])
    game.ana.refused("forbidden", "make_hero", name="Pip")


def test_locked_sheets_stop_making_but_not_picking(game):
    game.gm.do("configure", sheets_locked=True)
    assert "locked the sheets" in game.ana.refused("forbidden", "make_hero", name="Pip")
    with pytest.raises(Refusal, match="locked the sheets"):
        join(game, "Cy", hero="Pip")
    game.ana.do("claim_token", token=game.io)
    assert own(game.ana) == ["Io"]


def test_a_pause_holds_up_the_seated_but_not_those_who_arrive(game):
    game.gm.do("configure", paused=True)
    game.ana.refused("paused", "make_hero", name="Pip")
    assert own(join(game, "Cy", hero="Pip")) == ["Pip"]


def test_a_hero_needs_a_name_that_shows(game):
    game.ana.refused("invalid", "make_hero", name="\u200b")


def test_making_a_hero_can_be_undone(game):
    game.ana.do("make_hero", name="Pip")
    game.ana.do("undo")
    assert names(game.gm) == ["Io", "Kes"]
    game.gm.do("configure", sheets_locked=True)
    game.ana.refused("forbidden", "redo")


def apart(game, one, other):
    return max(abs(a - b) for a, b in zip(game.at(one), other, strict=True))


def test_a_new_hero_comes_to_the_party_or_else_the_entrance_or_those_who_wait(game):
    def made():
        trial = game.branch()
        return trial, trial.ben.do("make_hero", name="Pip")["id"]

    assert apart(*made(), (2, 2)) == 1
    game.gm.do("set_entrance", at=[18, 1])
    assert apart(*made(), (18, 1)) == 0
    game.add("Scout", [5, 12], game.ana, hidden=True)
    assert apart(*made(), (18, 1)) == 0
    game.add("Mira", [10, 10], game.ana, side="Blue")
    assert apart(*made(), (10, 10)) == 1


def test_new_heroes_stay_on_the_partys_side_of_a_secret_door():
    game = Rooms(kind="secret_door")
    for number in range(12):
        newcomer = join(game, f"Guest {number}", hero=f"Hero {number}")
    assert "Ogre" not in names(newcomer)
    heroes = [token.at for token in game.state.tokens.values() if token.owner]
    assert len(set(heroes)) == 13
    assert all(1 <= x < 7 and 1 <= y < 8 for x, y in heroes)


def test_with_nothing_to_go_by_a_hero_arrives_outside_the_secret_room():
    game = Game(width=20, height=10)
    game.gm.do("add_wall", points=[[14, 2], [8, 2], [8, 4]])
    game.gm.do("add_wall", points=[[8, 4], [8, 5]], kind="secret_door")
    game.gm.do("add_wall", points=[[8, 5], [8, 8], [14, 8], [14, 2]])
    game.gm.do("configure", fog="sight")
    game.add("Scout", [10, 5], game.ana, hidden=True)
    assert "Ask the GM" in game.ben.refused("occupied", "make_hero", name="Pip")
    game.gm.do("undo")
    x, y = game.at(game.ben.do("make_hero", name="Pip")["id"])
    assert not (8 <= x < 14 and 2 <= y < 8)


@pytest.mark.parametrize("rules", installed())
def test_a_latecomers_hero_joins_the_fight_and_takes_nobodys_turn(rules):
    game = Game(rules=rules)
    game.add("Mira", [2, 2], game.ana, initiative=20)
    game.add("Ogre", [9, 9], initiative=10)
    game.gm.do("start_combat")
    [before] = game.state.fights.values()
    cy = join(game, "Cy", hero="Pip")
    [fight] = game.state.fights.values()
    assert "Pip" in {game.state.tokens[slot.token].name for slot in fight.slots}
    assert (fight.round, fight.current) == (before.round, before.current)
    assert own(cy) == ["Pip"]
