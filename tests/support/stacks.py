"""Tokens may come to share a cell by healing, but none gets there by moving."""

from combat.table.engine.draft import Truth
from combat.table.state.entities import Token


def assert_nobody_was_put_on_another(game):
    """By the last command, where no rule is bent. What is taken back brings its stacks with it."""
    entry = game.entries[-1]
    for _, old, new in () if entry.retraction else entry.changes:
        if isinstance(new, Token) and not new.away and (old is None or _place(old) != _place(new)):
            mat = Truth(game.state, game.gm.vantage.seat.but(scene=new.scene), game.rules).mat()
            assert mat.in_the_way(new.creature, new.at) is None


def _place(token):
    return token.scene, token.at, token.fills, token.away
