"""The patches that seats share, against each seat's own views."""

import json
from random import Random

import pytest

from combat.refusal import Refusal
from combat.sdk.testing.game import Player, over_the_wire
from combat.table.engine.vantage import Vantage
from combat.table.views.patch import diff
from combat.table.views.view import view
from tests.support.game import Game
from vtt.live.broadcast import Step, shared_view, told


def act(random, game, hero, ogre):
    pick, cell = random.choice, [random.randrange(20), random.randrange(14)]
    watchers = [seat.id for seat in game.state.seats.values() if seat.is_spectator]
    sitter, kind, fields = pick(
        [
            (game.ana, "move", {"token": hero, "to": cell}),
            (game.gm, "move", {"token": ogre, "to": cell}),
            (game.gm, "roll", {"dice": "d6", "token": pick([hero, ogre])}),
            (game.ana, "say", {"text": pick(["Hello", "/gr d6"])}),
            (game.gm, "edit_token", {"token": ogre, "hidden": pick([True, False])}),
            (game.gm, "configure", {"own_sight": pick([True, False])}),
            (game.gm, "blast", {"centre": cell, "radius_ft": 30, "difficulty": 9, "damage": "1"}),
            (game.gm, "answer_all", {}),
            (game.gm, pick(["start_combat", "end_turn", "end_combat"]), {}),
            (game.gm, "remove_seat", {"seat": pick(watchers[:1] * (len(watchers) > 2) + ["-"])}),
            (game.gm, "undo", {}),
            (None, None, None),
        ]
    )
    try:
        sitter.do(kind, **fields) if sitter else game.watch()
    except Refusal:
        game.gm.do("say", text="Never mind")
    return Step(game.entries[-1], game.state)


@pytest.mark.parametrize("seed", range(4))
def test_each_seat_is_sent_the_difference_of_its_own_views(seed):
    def look(seat, state):
        looked.append(seat)
        return view(Vantage(state, state.seats[seat], game.rules))

    random, game, looked, shown = Random(seed), Game(seed), [], {}
    game.gm.do("add_wall", points=[[10, 0], [10, 9]])
    hero, ogre = game.add("Mira", [2, 2], game.ana, hp=99), game.add("Ogre", [15, 2], hp=99)
    game.add("Sel", [17, 12], game.ben, hp=99)
    game.gm.do("configure", fog="off" if seed == 0 else "sight")
    for _ in range(2):
        game.watch()
    for _ in range(50):
        before = game.state
        for seat in before.seats.values():
            shown[seat.id] = shared_view(before, shown, seat) or look(seat.id, before)
        own = {seat: look(seat, before) for seat in before.seats}
        # A room that is far behind skips some entries.
        step = [act(random, game, hero, ogre) for _ in range(random.choice([1, 1, 3]))][-1]
        looked.clear()
        _, shown, [texts] = told(before, shown, [step], look)
        assert len(looked) == 4  # the GM, two players, and one for all the spectators
        assert texts.keys() == before.seats.keys() & game.state.seats.keys()
        for seat, text in texts.items():
            cues = Player(game, seat).cues_of(step.entry)
            plain = diff(own[seat], look(seat, game.state)) | {"cues": cues}
            assert unordered(json.loads(text)) == unordered(over_the_wire(plain))
        shown = {seat: each for seat, each in shown.items() if seat in texts}


def unordered(patch):
    return patch | {"changes": sorted(patch["changes"], key=lambda change: str(change[:2]))}
