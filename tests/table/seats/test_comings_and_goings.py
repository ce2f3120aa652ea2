"""Random play, while seats come, go and change their roles."""

import json
from random import Random

import pytest

from combat.refusal import objection
from combat.sdk.testing.properties import check_replay
from combat.table.indexes.seating import party_seats
from tests.random_play.runs import make_maps, play
from tests.support.replays import replay
from tests.support.sweeps import slow_if


def stir(game, guests, random):
    guest = random.choice(guests) if guests else None
    match random.randrange(6) if guest else 0:
        case 0:
            guests.append(game.join("Guest"))
        case 1:
            objection(lambda: guest.do("make_hero", name="Pip"))
        case 2:
            game.gm.do("set_role", seat=guest.id, role=random.choice(["gm", "player"]))
        case 3:
            objection(lambda: guest.do("view_scene", scene=random.choice([*game.state.scenes])))
        case 4 if tokens := [*game.gm.view["tokens"]]:
            objection(lambda: game.gm.do("edit_token", token=random.choice(tokens), everyone=True))
        case 5 if not objection(lambda: game.gm.do("remove_seat", seat=guest.id)):
            guests.remove(guest)


@pytest.mark.parametrize("run", [play, make_maps])
@pytest.mark.parametrize("seed", [pytest.param(seed, marks=slow_if(seed)) for seed in range(8)])
def test_seats_and_their_tokens_stay_in_order(run, seed):
    random, guests, joined = Random(seed), [], {}
    for game in run(seed, 100):
        if not game.state.table.locked:
            stir(game, guests, random)
        state = game.state
        for token in state.tokens.values():
            assert set(token.players) <= state.seats.keys()
            assert not token.everyone or set(party_seats(state)) <= set(token.players)
        for guest in guests:
            joined.setdefault(guest.id, state.seq)
            assert guest.view["scene"]["id"] in state.scenes
    for guest in guests:
        game.gm.do("set_role", seat=guest.id, role="player")
        sent = json.dumps([guest.view, replay(guest, joined[guest.id])])
        assert not any(secret in sent for secret in (*state.notes, *state.library, "secret_door"))
    check_replay(game)
