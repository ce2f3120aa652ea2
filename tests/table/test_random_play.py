import json
from copy import copy
from dataclasses import replace
from functools import reduce
from itertools import chain
from random import Random

import pytest

from combat.refusal import Refusal
from combat.table import record
from combat.table.patch import diff, patched
from combat.table.state import State
from combat.table.vantage import Vantage
from combat.table.view import view
from tests.table.play import Game, LoadedDice, Sitter, over_the_wire
from tests.table.random_play import PRESETS, random_command, random_sheet

GRIDS = ["square", "square", "hex_pointy", "hex_flat"]


def play(seed, steps=120):
    """Yields the game after each command that it accepts."""
    random, game = Random(seed), Game(seed, width=10, height=8, grid=GRIDS[seed % 4])
    game.add("Mira", [1, 1], game.ana, hp=30, sheet=random_sheet(random))
    game.add("Sel", [2, 5], game.ben, hp=30, sheet=random_sheet(random))
    game.add("Ogre", [3, 2], size="large", hp=30, sheet=random_sheet(random))
    game.gm.do("configure", preset=random.choice(PRESETS))
    accepted = 0
    yield game
    for _ in range(steps):
        sitter, command, fields = random_command(game, random)
        before = record.write_snapshot(replace(game.state, history=()))
        # Any exception but a refusal fails the test.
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


def assert_no_prompt_is_stuck(game):
    """On a copy, the GM gives each prompt its best choice until nothing waits."""
    trial = copy(game)
    trial.entries, trial.chance = [], LoadedDice(game.state.seq + 10_000)
    gm = Sitter(trial, game.gm.id)
    # A proposal that is turned down asks once more.
    for _ in range(2 * len(game.state.prompts)):
        for prompt, offer in list(gm.view["prompts"].items())[:1]:
            [best] = [choice for choice in offer["choices"] if choice["best"]]
            gm.do("answer", prompt=prompt, **best["reply"])
        if not trial.state.prompts:
            break
    assert not trial.state.prompts
    assert not trial.state.pending


@pytest.mark.parametrize("seed", range(8))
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


@pytest.mark.parametrize("seed", range(100, 116))
def test_the_table_stays_lawful(seed):
    for game in play(seed):
        gm = game.gm.view
        cells = [tuple(cell) for token in gm["tokens"].values() for cell in token["cells"]]
        assert len(cells) == len(set(cells))
        assert all(0 <= x < 10 and 0 <= y < 8 for x, y in cells)
        assert all(0 <= token.hp <= token.max_hp for token in game.state.tokens.values())
        assert all(token["move_points_left"] >= 0 for token in gm["tokens"].values())
        for token in gm["tokens"].values():
            assert token["sheet"]["essence"] >= 0
            assert (token["sheet"]["shield_durability"] or 0) >= 0
        assert {p.pending for p in game.state.prompts.values()} == game.state.pending.keys()
        assert_no_prompt_is_stuck(game)
        if gm["turn"]:
            assert {place["token"] for place in gm["turn"]["order"]} == gm["tokens"].keys()
            assert gm["turn"]["token"] in gm["tokens"]
        seen = json.dumps(game.ana.view)
        for token in game.state.tokens.values():
            assert token.id not in seen or not token.hidden or token.owner == game.ana.id


@pytest.mark.parametrize("seed", range(200, 204))
def test_the_stored_table_equals_the_live_one(seed):
    for game in play(seed):
        if game.state.pending:
            assert reloaded(game.state) == game.state
    entries = [record.read_entry(over_the_wire(record.write_entry(each))) for each in game.entries]
    half = len(entries) // 2
    snapshot = reloaded(reduce(State.after, entries[:half], State()))
    assert reduce(State.after, entries[half:], snapshot) == game.state


def test_random_play_meets_every_kind_of_prompt():
    missing = {"reaction", "active_defence", "skill_ruling"}
    for game in chain.from_iterable(map(play, range(100, 160))):
        missing -= {prompt.kind for prompt in game.state.prompts.values()}
        if not missing:
            break
    assert not missing


def test_a_record_from_a_newer_version_is_refused(game):
    with pytest.raises(Refusal, match="newer Battlemat"):
        record.read_snapshot(record.write_snapshot(game.state) | {"format": record.FORMAT + 1})
