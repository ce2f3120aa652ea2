"""A command's check looks at less than an import's does, and finds the same."""

from combat.refusal import objection
from combat.table.checks.integrity import check_command, check_state
from combat.table.state.entry import Change
from tests.support.game import Game


def test_whatever_a_change_leaves_hanging_is_found():
    game = Game()
    first = game.gm.view["scene"]["id"]
    second = game.gm.do("add_scene")["id"]
    game.gm.do("add_area", radius_ft=10, token=game.add("Priest", [9, 9]), follows=True)
    game.add("Rat", [1, 1])
    game.gm.do("add_scene")
    game.add("Guard", [3, 3])
    game.gm.do("start_combat")
    game.gm.do("add_scene")
    game.gm.do("view_scene", scene=first)
    game.add("Mira", [15, 5], game.ana)
    game.gm.do("blast", centre=[14, 5], radius_ft=10, difficulty=12, damage="1")
    start, found = game.state, set()
    tokens, scenes = start.tokens.values(), start.scenes.values()
    changes = [(each, None) for each in (*tokens, *scenes, *start.pending.values())]
    changes += [(token, token.but(scene=second)) for token in tokens]
    changes += [(scene, scene.but(width=5)) for scene in scenes]
    for old, new in changes:
        state = start.apply([Change((old.collection, old.id), old, new)])
        faulty = bool(objection(check_state, state, game.rules))
        assert bool(objection(check_command, start, state, game.rules)) == faulty, (old, new)
        found.add(faulty)
    assert found == {True, False}
