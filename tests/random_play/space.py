"""Random riding, stacking and moving together."""

from combat.mat.geometry.size import SIZES
from tests.random_play.picking import pickers


def commands(game, random):
    tokens, pick = game.state.tokens, random.choice
    one_of, cell = pickers(random)
    token, other = one_of(tokens), one_of(tokens)
    rider = one_of([each.id for each in tokens.values() if each.riding])
    anyway = {"anyway": random.random() < 0.6}
    group = {"tokens": [token, other, one_of(tokens)], "token": token, "to": cell()}
    edit = pick([{"size": pick(SIZES[:5])}, {"hp": pick([0, 5])}, {"hidden": pick([True, False])}])
    return [
        *[("mount", {"token": token, "on": other, **anyway})] * 4,
        ("dismount", {"token": rider, "to": pick([None, None, cell()]), **anyway}),
        ("move", {"token": pick([token, rider]), "to": cell(), **anyway}),
        ("place", {"token": pick([token, rider]), "to": cell(), **anyway}),
        ("move_together", group | anyway | pick([{}, {}, {"free": True}, {"via": [cell()]}])),
        ("edit_token", {"token": token, **edit, **anyway}),
        ("add_token", {"name": "Cart", "at": cell(), "size": pick(SIZES[:5]), "thing": True}),
        ("configure", {"options": {"passing": pick(["allies", "anyone", "nobody"])}}),
    ]
