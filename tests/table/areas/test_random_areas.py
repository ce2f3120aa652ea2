"""Random play among lasting areas: what is kept is never stale, and none acts twice a turn."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from combat.refusal import Refusal
from combat.sdk.testing.game import over_the_wire
from combat.sdk.testing.properties import reloaded
from combat.table.engine.vantage import Vantage
from combat.table.state.area_effects import AREA_KINDS
from combat.table.views.view import view
from tests.random_play.runs import GRIDS
from tests.support.sweeps import sweep
from tests.table.areas.lane import RULES, Lane


def any_command(random, game, number):
    pick, state = random.choice, game.state
    token, area = pick(list(state.tokens)), pick([*state.zones, "none"])
    cell, kind = (random.randrange(9), random.randrange(9)), pick(list(AREA_KINDS.values()))
    if prompt := next(iter(state.prompts), None):
        return pick(
            [("answer", {"prompt": prompt, "choice": pick(["roll", "decline"])})] * 4
            + [
                ("remove_area", {"area": area}),
                ("edit_area", {"area": area, "centre": cell}),
            ]
        )
    effect = kind.effect.as_json() | {"rounds": pick([None, 1, 3])}
    made = {"name": f"Area {number}", "centre": cell, "effect": effect, "token": token}
    moves = [
        (
            "move",
            {
                "token": token,
                "to": cell,
                "via": [state.tokens[pick(list(state.tokens))].at],
                "anyway": True,
            },
        )
    ]
    moves += [("move", {"token": token, "to": cell, "anyway": True}), ("end_turn", {})]
    return pick(
        [
            *moves * 3,
            *[("add_area", made | {"radius_ft": 10, "shape": kind.shape, "follows": kind.follows})]
            * 2,
            ("edit_area", {"area": area, "centre": cell}),
            ("push", {"token": token, "toward": cell, "feet": 15}),
            ("set_height", {"cells": [cell], "feet": pick([5, 20])}),
            ("add_wall", {"points": [cell, (random.randrange(9), random.randrange(9))]}),
            ("edit_token", {"token": token, "hp": pick([0, 100])}),
            ("undo", {"anyone": True}),
        ]
    )


@pytest.mark.parametrize("seed", sweep(range(16), quick=1))
@pytest.mark.parametrize("rules", RULES)
def test_play_among_areas(rules, seed):
    random, game = Random(f"{rules} {seed}"), Lane(rules, grid=GRIDS[seed % 4])
    game.gm.do("place", token=game.ogre, to=(7, 7))
    game.add("Bat", (6, 2), hp=100, gait="fly", altitude_ft=10)
    game.add("Rook", (1, 1), game.ben, hp=100)
    game.gm.do("configure", fog="sight" if seed % 2 else "off")
    game.gm.do("start_combat")
    caught, turn = Counter(), None
    for number in range(80):
        type, fields = any_command(random, game, number)
        fight = game.gm.vantage.fight
        with suppress(Refusal):
            game.gm.do(type, **fields)
            now = game.gm.vantage.fight
            if not (fight and now and type != "undo" and (now.round, now.current) == turn):
                caught, turn = Counter(), now and (now.round, now.current)
                continue
            texts = ("".join(span.text for span in line.spans) for line in game.entries[-1].story)
            struck = [text.partition("\n")[0] for text in texts if " is caught by " in text]
            caught.update(struck)
            assert max(caught.values(), default=0) <= 1, caught
    cold = reloaded(game.state)
    for player in game.gm, game.ana:
        seat = player.vantage.seat
        assert player.view == over_the_wire(view(Vantage(cold, seat, game.rules)))
