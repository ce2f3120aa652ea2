"""Random commands about scenes and the library."""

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
