"""Twin tables whose secrets lie behind a ridge, or in a cloud, with no wall to hide them."""

import json
from itertools import product
from random import Random

import pytest

from tests.support.sweeps import sweep
from tests.support.twins import HEIGHT, WIDTH, Twin

PLANS = [{"fog": "sight"}, {"fog": "sight", "dark": True}, {"fog": "sight", "own_sight": True}]


def cells(columns):
    return [list(cell) for cell in product(columns, range(HEIGHT))]


WEST, RIDGE, EAST = cells(range(8)), cells(range(9, 13)), cells(range(14, WIDTH))


def opening(random, game):
    for feet in (-10, 5, 5, 10):
        yield "set_height", {"cells": random.sample(WEST, 5), "feet": feet}
    for kind in ({"kind": "low_wall"}, {"height_ft": 10}, {}):
        yield "add_wall", {"points": random.sample(WEST, 2)} | kind
    places = random.sample(WEST, 3)
    for name, owner in (("Mira", game.ana.id), ("Sel", game.ben.id), ("Wolf", None)):
        senses = {"darkvision_ft": 30, "light_ft": 20, "sheet": {"reach_ft": 60}}
        yield "add_token", {"name": name, "owner": owner, "at": places.pop()} | senses


def request(random, game, far, goes):
    """`far` are the cells that hold the secrets, and `goes` those that Mira is sent to."""
    pick, names = random.choice, {token.name: token.id for token in game.state.tokens.values()}
    mira, wolf = names["Mira"], names["Wolf"]
    aim = {"centre": pick(far), "radius_ft": 15, "token": mira}
    return pick(
        [
            *[("ana", "do", "move", {"token": mira, "to": pick(goes)})] * 3,
            ("ben", "do", "move", {"token": names["Sel"], "to": pick(WEST)}),
            ("gm", "do", "place", {"token": pick([mira, wolf]), "to": pick(WEST)}),
            ("ana", "do", "attack", {"token": mira, "target": wolf}),
            ("ana", "do", "undo", {}),
            ("ana", "ask", "reach", {"token": mira}),
            ("ana", "ask", "route", {"token": mira, "to": pick(far)}),
            ("ana", "ask", "sight", {"token": wolf, "target": mira}),
            ("ana", "ask", "cover", {"token": mira, "target": wolf}),
            ("ana", "ask", "area", aim),
            ("ana", "ask", "around", {"token": mira}),
            ("ana", "ask", "cell", {"token": mira, "at": pick(far)}),
            ("ana", "gesture", "aim", aim),
            ("ana", "gesture", "ruler", {"cells": [pick(WEST), pick(far)]}),
        ]
    )


def lurking(random, game, far, **fields):
    ogres = [token.id for token in game.state.tokens.values() if token.name == "Ogre"]
    ogre = random.choice(ogres or ["none"])
    return [
        *[("add_token", {"name": "Ogre", "at": random.choice(far)} | fields)] * 2,
        ("place", {"token": ogre, "to": random.choice(far)}),
        ("edit_token", {"token": ogre, "hp_change": -1}),
        ("paint", {"cells": [random.choice(far)], "features": ["rough"]}),
    ]


def play(seed, screen, far, goes, secrets):
    random = Random(seed)
    plain, full = twins = Twin(seed), Twin(seed)
    setting = [screen, *opening(random, plain), ("configure", PLANS[seed % 3])]
    for number, command in enumerate(setting):
        assert plain.step(number, "gm", "do", *command) == full.step(number, "gm", "do", *command)
    made = 0
    for number in range(100, 135):
        seq, before = full.state.seq, json.dumps([full.ana.view | {"seq": 0}, full.ana.cues])
        secret = random.choice(secrets(random, full))
        full.step(-1000 - number * 7919, "gm", "do", *secret)
        assert json.dumps([full.ana.view | {"seq": 0}, full.ana.cues]) == before, secret
        made += full.state.seq > seq
        step = request(random, plain, far, goes)
        sent = [twin.step(number, *step) for twin in twins]
        assert sent[0] == sent[1], step
    assert made > 15
    assert plain.replayed() == full.replayed()


@pytest.mark.parametrize("seed", sweep(range(12), 2))
def test_what_is_behind_a_ridge_changes_nothing(seed):
    def secrets(random, game):
        pick = random.choice
        flight = pick([{}, {"gait": "fly", "altitude_ft": 15}, {"light_ft": 40}])
        return [
            *lurking(random, game, EAST, **flight),
            *[("set_height", {"cells": random.sample(EAST, 6), "feet": pick([-30, 5, 20])})] * 3,
            ("add_wall", {"points": random.sample(EAST, 2), "height_ft": pick([None, 10])}),
            ("add_light", {"at": pick(EAST)}),
            ("add_area", {"centre": [19, 5], "radius_ft": 10, "effect": {"blocks_sight": True}}),
        ]

    play(seed, ("set_height", {"cells": RIDGE, "feet": 60}), EAST, WEST + EAST, secrets)


@pytest.mark.parametrize("seed", sweep(range(12), 2))
def test_what_is_in_or_behind_a_cloud_changes_nothing(seed):
    cloud = {"shape": "cube", "centre": [16, 6], "radius_ft": 70, "effect": {"blocks_sight": True}}
    # The ground of its outermost cells is seen, and no creature there.
    within, deep = cells(range(11, WIDTH)), cells(range(13, WIDTH))
    deep.remove(cloud["centre"])  # on whose ground the cloud rests

    def secrets(random, game):
        *creatures, _ = lurking(random, game, within)
        return [*creatures, ("set_height", {"cells": [random.choice(deep)], "feet": 10})]

    play(seed, ("add_area", cloud | {"ignores_cover": True}), deep, WEST, secrets)
