import json
from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from combat.refusal import Refusal
from combat.table import record
from combat.table.patch import diff, patched
from combat.table.state import State
from combat.table.vantage import Vantage
from combat.table.view import view
from tests.table.play import Game, over_the_wire
from tests.table.random_play import random_command

GRIDS = ["square", "square", "hex_pointy", "hex_flat"]


def play(seed, steps=120):
    """Yields the game after each command that it accepts."""
    random, game = Random(seed), Game(seed, width=10, height=8, grid=GRIDS[seed % 4])
    game.add("Mira", [1, 1], game.ana)
    game.add("Sel", [2, 5], game.ben)
    game.add("Ogre", [3, 2], size="large")
    accepted = 0
    yield game
    for _ in range(steps):
        sitter, command, fields = random_command(game, random)
        before = record.write_snapshot(replace(game.state, history=()))
        try:
            sitter.do(command, **fields)
        except Refusal:
            assert record.write_snapshot(replace(game.state, history=())) == before
        else:
            accepted += 1
            yield game
    assert accepted > steps / 6


def reloaded(state):
    return record.read_snapshot(over_the_wire(record.write_snapshot(state)))


@pytest.mark.parametrize("seed", range(12))
def test_old_view_plus_patch_is_the_fresh_view(seed):
    sent, held = {}, {}
    for game in play(seed):
        # Reloaded, so that the fresh view owes nothing to what the live state has cached.
        cold = reloaded(game.state)
        for seat in cold.seats.values():
            live = view(Vantage(game.state, seat, game.rules))
            patch = over_the_wire(diff(sent.get(seat.id, live), live))
            held[seat.id] = patched(held.get(seat.id) or over_the_wire(live), patch)
            sent[seat.id] = live
            assert held[seat.id] == over_the_wire(view(Vantage(cold, seat, game.rules)))


@pytest.mark.parametrize("seed", range(100, 124))
def test_the_table_stays_lawful(seed):
    for game in play(seed):
        gm = game.gm.view
        cells = [tuple(cell) for token in gm["tokens"].values() for cell in token["cells"]]
        assert len(cells) == len(set(cells))
        assert all(0 <= x < 10 and 0 <= y < 8 for x, y in cells)
        assert all(0 <= token.hp <= token.max_hp for token in game.state.tokens.values())
        assert all(token["move_points_left"] >= 0 for token in gm["tokens"].values())
        if gm["turn"]:
            assert {place["token"] for place in gm["turn"]["order"]} == gm["tokens"].keys()
            assert gm["turn"]["token"] in gm["tokens"]
        seen = json.dumps(game.ana.view)
        for token in game.state.tokens.values():
            assert token.id not in seen or not token.hidden or token.owner == game.ana.id


@pytest.mark.parametrize("seed", range(200, 206))
def test_the_stored_table_equals_the_live_one(seed):
    *_, game = play(seed)
    entries = [record.read_entry(over_the_wire(record.write_entry(each))) for each in game.entries]
    half = len(entries) // 2
    snapshot = reloaded(reduce(State.after, entries[:half], State()))
    assert reduce(State.after, entries[half:], snapshot) == game.state


def test_a_record_from_a_newer_version_is_refused(game):
    with pytest.raises(Refusal, match="newer Battlemat"):
        record.read_snapshot(record.write_snapshot(game.state) | {"format": record.FORMAT + 1})
