"""What must hold in random play, whatever the rules."""

from dataclasses import replace

from combat.refusal import Refusal
from combat.table.storage import codec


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
