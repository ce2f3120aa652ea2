"""What must hold in random play, whatever the rules."""

from dataclasses import replace
from functools import reduce

from combat.refusal import Refusal
from combat.table.engine.vantage import Vantage
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.patch import diff, patched
from combat.table.views.view import view
from tests.support.game import over_the_wire


def reloaded(state):
    return codec.read_snapshot(over_the_wire(codec.write_snapshot(state)))


def refusal_of(order):
    """Any other exception fails the test."""
    try:
        order.sitter.do(order.type, **order.fields)
    except Refusal as refusal:
        return refusal.message
    return None


def played(game, random, next_order, steps):
    """Yields the game, and the type of the command, after each that it accepts."""
    accepted = 0
    for _ in range(steps):
        order = next_order(game, random)
        before = codec.write_snapshot(replace(game.state, history=()))
        if refusal := refusal_of(order):
            assert not order.promised, (order, refusal)
            assert codec.write_snapshot(replace(game.state, history=())) == before
        else:
            accepted += 1
            yield game, order.type
    assert accepted > steps / 5


def assert_patches_add_up(game, sent, held):
    # Reloaded, so that the fresh view owes nothing to what the live state has cached.
    cold = reloaded(game.state)
    assert cold == game.state
    for seat in cold.seats.values():
        live = view(Vantage(game.state, seat, game.rules))
        patch = over_the_wire(diff(sent.get(seat.id, live), live))
        held[seat.id] = patched(held.get(seat.id) or over_the_wire(live), patch)
        sent[seat.id] = live
        assert held[seat.id] == over_the_wire(view(Vantage(cold, seat, game.rules)))


def assert_stored_equals_live(game):
    entries = [codec.read_entry(over_the_wire(codec.write_entry(each))) for each in game.entries]
    half = len(entries) // 2
    snapshot = reloaded(reduce(State.after, entries[:half], State()))
    assert reduce(State.after, entries[half:], snapshot) == game.state
