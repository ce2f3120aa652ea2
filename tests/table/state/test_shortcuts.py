"""What is kept, shared or skipped to make a command quick changes nothing that a seat is told."""

import json
from contextlib import suppress
from random import Random

import pytest
from pydantic_core import to_json

from combat.refusal import Refusal
from combat.sdk.testing.game import over_the_wire
from combat.sdk.testing.properties import reloaded
from combat.table.engine.vantage import Vantage
from combat.table.indexes.unseen import unseen_on
from combat.table.state import undo_stack
from combat.table.state.entities import Seat
from combat.table.state.entry import Change, Entry
from combat.table.state.log import EVERYONE, GM, Log, LogLine, Span, hears
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.patch import diff, patched
from combat.table.views.view import view
from tests.random_play.runs import make_maps, play
from tests.rules.duel import random_play as duel
from tests.rules.ffd6 import random_play as ffd6
from tests.support import plain
from tests.support.game import Game, draft_of
from tests.support.sweeps import slow_if

WIDE = 44


def roam(seed):
    """A map that is wider than sight, with things of every size scattered over it."""
    random = Random(seed)
    grid = ("square", "hex_pointy", "hex_flat")[seed % 3]
    game = Game(seed, rules=("standard", "ffd6")[seed % 2], width=WIDE, height=WIDE, grid=grid)
    game.gm.do("configure", fog="sight" if seed % 4 else "off", own_sight=seed % 5 == 1)

    def cell():
        return [random.randrange(WIDE), random.randrange(WIDE)]

    def token():
        return random.choice(list(game.state.tokens))

    def hazard():
        x, y = cell()
        cells = [[x, y], [min(x + 2, WIDE - 1), max(y - 3, 0)]]
        return {"kind": next(iter(game.rules.zones), "none"), "cells": cells}

    def area():
        shape = random.choice(["burst", "cube", "cone"])
        return {"shape": shape, "radius_ft": random.choice([10, 25]), "toward": cell()}

    heroes = [
        game.add(name, at, sitter, sight_ft=35)
        for name, at, sitter in (("Mira", [9, 9], game.ana), ("Sel", [30, 20], game.ben))
    ]
    for _ in range(30):
        with suppress(Refusal):
            size = random.choice(["medium", "medium", "large", "huge"])
            game.add("Orc", cell(), size=size, hidden=random.random() < 0.2)
    orders = [
        *[lambda: ("place", {"token": random.choice(heroes), "to": cell()})] * 5,
        lambda: ("place", {"token": token(), "to": cell()}),
        lambda: ("edit_token", {"token": random.choice([token(), *heroes]), "hidden": True}),
        lambda: ("edit_token", {"token": token(), "owner": game.ben.id, "sight_ft": 10}),
        lambda: ("remove_token", {"token": token()}),
        lambda: ("add_area", area() | {"centre": cell()}),
        lambda: ("add_area", {"radius_ft": 10, "token": token(), "follows": True}),
        lambda: ("add_fixture", hazard()),
        lambda: ("start_combat", {}),
        lambda: ("end_turn", {}),
        lambda: ("undo", {}),
    ]
    for _ in range(45):
        command, fields = random.choice(orders)()
        with suppress(Refusal):
            game.gm.do(command, **fields)
            yield game
    assert game.state.zones


RUNS = {
    "roam": roam,
    "standard": lambda seed: play(seed, 60),
    "maps": lambda seed: make_maps(seed, 40),
    "ffd6": lambda seed: (game for game, _ in ffd6.play(seed, 50)),
    "duel": lambda seed: (game for game, _ in duel.play(seed, 50)),
}
CASES = [pytest.param("roam", seed, marks=slow_if(seed)) for seed in range(6)]
CASES += [(run, 1) for run in RUNS if run != "roam"]


def assert_knows_what_it_should(vantage):
    known = plain.known_tokens(vantage)
    assert vantage.in_view() == known
    unhidden = [token for token in known if not token.hidden]
    for mat, tokens in (vantage.mat(), known), (vantage.open_mat(), unhidden):
        creatures = [token.creature for token in tokens if not token.away]
        assert list(mat.creatures) == creatures
        assert mat.occupants == {cell: each for each in creatures for cell in mat.cells_of(each)}


@pytest.mark.parametrize(("run", "seed"), CASES)
def test_a_warm_view_is_the_cold_one_and_the_plain_one(run, seed):
    sent = {}
    for game in RUNS[run](seed):
        if not sent:
            game.watch()
        cold = reloaded(game.state)
        for seat in game.state.seats.values():
            vantage = Vantage(game.state, seat, game.rules)
            assert_knows_what_it_should(vantage)
            warm = view(vantage)
            shown = over_the_wire(warm)
            assert shown == over_the_wire(view(Vantage(cold, seat, game.rules)))
            for token in shown["tokens"].values():
                del token["health"]
            expected = over_the_wire(plain.sections(vantage))
            assert {section: shown[section] for section in expected} == expected
            old, sent[seat.id] = sent.get(seat.id, warm), warm
            patch = diff(old, warm)
            assert patched(old, patch) == warm
            moved = [change for change in patch["changes"] if change[0] == "tokens"]
            assert moved == plain.changes(old, warm, "tokens")
        gm = game.gm.vantage
        draft = draft_of(game)
        assert unseen_on(game.state, gm.scene.id) == set(plain.out_of_sight(gm))
        for token in gm.in_view()[:6]:
            assert draft.witnesses([token]) == plain.witnesses(gm, [token])
        entry = game.entries[-1]
        assert plain.in_full(codec.write_entry(entry), entry) == plain.entry_record(entry)


def test_tokens_that_share_a_cell_are_both_found_again():
    game = Game()
    game.add("Orc", [1, 1], count=2)
    under, over = game.state.tokens.values()
    draft = draft_of(game)
    draft.mat()
    draft.put(over.but(at=(1, 1)))
    assert {each.id for each in draft.mat().on((1, 1))} == {under.id, over.id}
    draft.put(under.but(at=(3, 3)))
    standing = {cell: creature.id for cell, creature in draft.mat().occupants.items()}
    assert standing == {(1, 1): over.id, (3, 3): under.id}


@pytest.mark.parametrize("seed", range(3))
def test_the_log_keeps_and_shows_what_a_plain_one_would(seed, monkeypatch):
    monkeypatch.setattr("combat.table.state.log.LOG_LINES", 5)
    random, log, expected = Random(seed), Log.of(()), ()
    seats = [
        Seat(id=name, name="", role=role, scene="") for name, role in (("a", "gm"), ("b", "player"))
    ]
    audiences = [EVERYONE, GM, ("gm", "b"), ("b", "c"), ("c",), ()]
    for number in range(300):
        lines = tuple(
            LogLine(id=f"{number}.{n}", kind="chat", spans=(Span(text="Hi"),), audience=audience)
            for n, audience in enumerate(random.choices(audiences, k=random.choice([0, 1, 1, 9])))
        )
        earlier, log, expected = (
            log,
            Log.of(log).extended(lines),
            plain.extended(expected, lines),
        )
        assert log == expected
        assert log.since(earlier) == [line for line in lines if line in expected]
        seat = random.choice(seats)
        heard = [line.shown(seat) for line in expected if hears(seat, line.audience)]
        assert log.shown(seat) == heard[-5:]


@pytest.mark.parametrize("seed", range(3))
def test_the_history_keeps_what_a_plain_one_would(seed, monkeypatch):
    monkeypatch.setattr(undo_stack, "MAX_ITEMS", 4)
    monkeypatch.setattr(undo_stack, "MAX_CHANGES", 10)
    random, items = Random(seed), ()
    seats = [Seat(id=name, name="", role="player", scene="") for name in "abc"]
    for seq in range(1, 500):
        seat = random.choice(seats)
        standing = [item for item in items if not item.undone_by]
        own = [item for item in standing if item.seat == seat.id]
        undone = [item for item in items if item.undone_by == seat.id]
        assert undo_stack.to_undo(items, seat) == tuple(own[-1:])
        assert undo_stack.to_redo(items, seat) == tuple(
            sorted(undone, key=lambda d: d.undone_at)[-1:]
        )
        if standing and random.random() < 0.3:
            undo = Entry(seq, seat.id, "", (), undoes=random.choice(standing).seq)
            items = undo_stack.remembered(items, undo, None)
        else:
            changes = (Change(("seats", "a"), None, None),) * random.choice([1, 1, 4, 12])
            later = undo_stack.remembered(
                items, Entry(seq, seat.id, "", changes, undo_by="seat"), None
            )
            assert later == plain.with_item(items, later[-1])
            items = later


@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_the_first_move_of_a_big_fight_is_a_small_patch(rules):
    game = Game(rules=rules, width=30, height=30)
    mira = game.add("Mira", [1, 1], game.ana, initiative=99)
    game.add("Orc", [20, 20], count=50)
    game.gm.do("start_combat")
    before = {sitter: view(sitter.vantage) for sitter in (game.gm, game.ana, game.ben)}
    game.ana.do("move", token=mira, to=[3, 2])
    for sitter, old in before.items():
        patch = diff(old, view(sitter.vantage))
        assert len(to_json(patch)) < 2000
        assert patched(old, patch) == view(sitter.vantage)


@pytest.mark.parametrize("text", ["plain", "5 ft · “quoted” 🎲", "\x00\x7f", "half a pair \ud83c"])
def test_a_record_is_ascii_so_that_its_length_is_its_size(text):
    line = LogLine(id="", kind="chat", spans=(), audience=GM)
    entry = Entry(1, "", "", (), (line,), result={"text": text})
    stored = codec.entry_text(entry)
    assert stored.isascii()
    assert codec.read_entry(json.loads(stored), State()) == entry
