from combat.table.views.awaited import awaited
from tests.support.replays import skirmish


def asked(game):
    return {game.state.seats[s].name: what for s, what in awaited(game.state, game.rules).items()}


def test_nobody_is_waited_for_outside_a_fight(game):
    game.add("Mira", [1, 1], game.ana)
    assert asked(game) == {}


def test_the_turn_goes_round_the_seats():
    game = skirmish()
    assert asked(game) == {"Ana": "Your turn: Mira"}
    game.ana.do("end_turn")
    game.ben.do("end_turn")
    game.gm.do("add_scene")
    assert asked(game) == {"GM": "Your turn: Ogre"}
    game.gm.do("configure", paused=True)
    assert asked(game) == {}


def test_an_open_prompt_comes_before_the_turn():
    game = skirmish()
    blast = {"shape": "burst", "radius_ft": 5, "difficulty": 10, "damage": "1"}
    game.ana.do("blast", token=game.mira, centre=[2, 5], **blast)
    assert asked(game) == {"Ben": "Your answer: Sel"}


def test_a_whole_side_is_waited_for_where_it_goes_in_any_order():
    game = skirmish(rules="ffd6")
    assert asked(game).keys() == {"Ana", "Ben"}
    game.ben.do("move", token=game.sel, to=[2, 5])
    assert asked(game).keys() == {"Ben"}


def test_a_duellist_who_has_locked_is_waited_for_no_more():
    game = skirmish(rules="duel")
    game.ana.do("declare", token=game.mira, target=game.ogre)
    assert asked(game).keys() == {"Ana", "GM"}
    game.ana.answer(game.mira, "lock", actions=[{"do": "attack"}])
    assert asked(game).keys() == {"GM"}


def test_a_climb_waits_for_the_gm():
    game = skirmish()
    game.gm.do("paint", cells=[[2, 1]], features=["steep_slope"], grade=200)
    game.ana.do("move", token=game.mira, to=[2, 1])
    assert asked(game) == {"GM": "Your ruling: Mira"}


def test_the_gm_plays_a_token_whose_player_is_on_another_scene():
    game = skirmish()
    away = game.gm.do("add_scene")["id"]
    game.gm.do("send_players", scene=away, seats=[game.ana.id], tokens=False)
    assert asked(game) == {"GM": "Your turn: Mira"}
