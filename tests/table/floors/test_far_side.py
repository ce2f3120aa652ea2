"""Two tables that differ only in what lies beyond a passage send a player the same."""

import json

import pytest

from tests.support.twins import SplitDice, Twin
from tests.table.floors.house import RULES

PLANS = [{"fog": "off"}, {"fog": "sight"}, {"fog": "sight", "own_sight": True}]


def table(rules, plan, lair):
    """Ana stays in the hall. With a `lair`, all that she cannot know is otherwise."""
    game = Twin(rules=rules)
    game.chance = SplitDice(-1, game.issued)
    game.issued |= {*game.state.scenes, *game.state.seats}
    gm, hall = game.gm, game.state.stage
    gm.do("configure", **plan)
    gm.do("add_wall", points=[(12, 0), (12, 12)])
    game.mira = game.add("Mira", (2, 2), game.ana, side="heroes", initiative=20)
    game.bran = game.add("Bran", (4, 4), game.ben, side="heroes", initiative=15)
    game.add("Goblin", (8, 8), initiative=10)
    name, to = ("Lair", (7, 1)) if lair else ("Pantry", (1, 1))
    game.far = gm.do("add_scene", name=name, width=9 + lair, height=9)["id"]
    if lair:
        game.add("Dragon", to, bystander=True)
        gm.do("configure", fog="sight")
        gm.do("add_room", points=[(0, 4), (3, 8)])
        game.add("Ogre", (1, 5), initiative=12)
        gm.do("paint", cells=[(1, 1)], features=["obstacle"])
    gm.do("view_scene", scene=hall)
    gm.do("add_passage", at=(4, 4), scene=game.far, to=to, one_way=lair)
    gm.do(
        "add_passage",
        at=(2, 3),
        scene=hall if lair else game.far,
        to=(8, 1),
        locked=True,
        one_way=True,
    )
    if lair:
        gm.do("add_passage", at=(2, 2), scene=game.far, to=(3, 3), secret=True)
        gm.do("add_passage", at=(3, 2), scene=game.far, to=(4, 3), exit_only=True)
        gm.do("add_floor", where="above")
        gm.do("view_scene", scene=hall)
    if lair and plan["fog"] != "off":
        gm.do("add_passage", at=(15, 2), scene=game.far, to=(5, 5))
    return game


def script(game):
    mira, bran = {"token": game.mira}, {"token": game.bran}
    for to in (2, 3), (3, 2), (2, 2):
        yield "ana", "do", "move", mira | {"to": to}
        yield "ana", "do", "take_passage", mira
    yield "ana", "ask", "reach", mira
    yield "ana", "ask", "route", mira | {"to": (4, 5)}
    yield "ana", "ask", "underlay", {}
    yield "ana", "do", "view_scene", {"scene": game.far}
    yield "gm", "do", "start_combat", {}
    yield "ana", "do", "end_turn", mira
    yield "ben", "do", "take_passage", bran
    yield "ben", "do", "move", bran | {"to": (5, 7)}
    yield "ana", "do", "view_scene", {"scene": game.far}
    yield "ana", "do", "end_turn", bran
    yield "ben", "do", "end_turn", bran
    for _ in range(3):
        yield "gm", "do", "end_turn", {}
    yield "gm", "do", "end_combat", {}


@pytest.mark.parametrize("plan", PLANS, ids=str)
@pytest.mark.parametrize("rules", RULES)
def test_the_far_side_changes_nothing_that_a_player_is_sent(rules, plan):
    plain, lair = table(rules, plan, lair=False), table(rules, plan, lair=True)
    for number, steps in enumerate(zip(script(plain), script(lair), strict=True)):
        sent = [game.step(number, *step) for game, step in zip((plain, lair), steps, strict=True)]
        assert json.loads(sent[0]) == json.loads(sent[1]), steps[0]
    assert len(lair.ana.view["passages"]) == 2
    assert lair.state.tokens[lair.bran].scene == lair.far


def test_the_two_ends_share_nothing_in_a_view():
    game = Twin()
    game.gm.do("add_passage", at=(9, 1), scene=game.state.stage, to=(2, 2), kind="portal")
    assert list(game.ana.view["passages"].values()) == [
        {"at": [2, 2], "kind": "portal", "way": None},
        {"at": [9, 1], "kind": "portal", "way": None},
    ]
