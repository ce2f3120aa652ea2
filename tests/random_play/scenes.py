"""Random commands about scenes and the library."""

from combat.table.indexes.mats import grid_of
from combat.table.state.entities import KINDS
from combat.table.state.state import scene_of
from tests.random_play.picking import pickers


def commands(game, random):
    state, pick = game.state, random.choice
    one_of, cell = pickers(random)

    scene, token, saved = one_of(state.scenes), one_of(state.tokens), one_of(state.library)
    arrival = {"scene": scene, "at": pick([None, cell()])}
    seats = pick([None, [one_of(state.seats)]])
    return [
        ("add_scene", {"width": 10, "height": 8, "grid": pick([None, "square", "hex_flat"])}),
        ("view_scene", {"scene": scene}),
        ("rename_scene", {"scene": scene, "name": pick(["Crypt", "<b>", ""])}),
        ("remove_scene", {"scene": scene}),
        ("set_entrance", {"at": pick([None, cell()])}),
        ("send_players", arrival | {"seats": seats, "tokens": random.random() < 0.8}),
        ("send_token", arrival | {"token": token}),
        ("save_token", {"token": token}),
        ("place_saved", {"saved": saved, "at": cell(), "count": pick([1, 3])}),
        ("remove_saved", {"saved": saved}),
    ]


def assert_everything_has_its_place(state):
    entities = [entity for name in KINDS for entity in getattr(state, name).values()]
    assert {state.stage, *map(scene_of, entities)} - {None} == state.scenes.keys()
    assert {prompt.pending for prompt in state.prompts.values()} == state.pending.keys()
    assert all(state.tokens[a.token].scene == a.scene for a in state.zones.values() if a.token)
    for scene in state.scenes.values():
        grid = grid_of(scene)
        tokens = [token for token in state.tokens.values() if token.scene == scene.id]
        cells = [cell for token in tokens for cell in grid.footprint(token.at, token.fills)]
        assert all(map(grid.holds, cells))
        if fight := state.fights.get(scene.id):
            assert {slot.token for slot in fight.slots} == {token.id for token in tokens}
