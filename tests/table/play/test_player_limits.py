"""A player meets a limit at the same point, however much the GM has done in secret."""

from functools import partial

import pytest

from combat.refusal import Refusal
from combat.table.checks import totals
from tests.support.game import Game
from tests.support.limits import lower_limit


@pytest.fixture
def lower(monkeypatch):
    return partial(lower_limit, monkeypatch)


def until_refused(attempt):
    for number in range(200):
        try:
            attempt(number)
        except Refusal as refusal:
            return number, refusal.as_json()
    raise AssertionError("It met no limit.")


def twins(secrets, attempt, fog="off", **plan):
    """Ana's refusal, which must be the same at a table with the secrets and at one without."""
    outcomes = []
    for secretive in (False, True):
        game = Game(**plan)
        game.gm.do("add_wall", points=[[10, 0], [10, 14]])
        game.gm.do("configure", fog=fog)
        game.mira = game.add("Mira", [1, 1], game.ana)
        if secretive:
            assert until_refused(lambda n, game=game: secrets(game, n))[1]["code"] == "too_large"
        outcomes.append(until_refused(lambda n, game=game: attempt(game, n)))
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][1]["code"] == "too_large", outcomes[0]
    return outcomes[0][0]


def hidden_aura(game, number):
    game.lich = game.lich if number else game.add("Lich", [15, 5], hidden=True)
    game.gm.do("add_area", token=game.lich, radius_ft=5, follows=True)


def area_out_of_sight(game, number):
    game.gm.do("add_area", centre=[15, 5], radius_ft=5)


def area_on_another_scene(game, number):
    if not number:
        game.gm.do("add_scene")
    area_out_of_sight(game, number)


@pytest.mark.parametrize(
    ("secrets", "fog"),
    [(hidden_aura, "off"), (area_out_of_sight, "sight"), (area_on_another_scene, "off")],
)
def test_areas(secrets, fog):
    def leave(game, number):
        game.ana.do("add_area", token=game.mira, radius_ft=5)

    assert twins(secrets, leave, fog) == 100


def test_sheets(lower):
    def skills(count):
        return {"skills": [{"name": f"{number:080}"} for number in range(count)]}

    def lurk(game, number):
        game.add("Lurker", [12 + number % 8, number // 8], hidden=True)

    def write(game, number):
        game.ana.do("edit_token", token=game.mira, sheet=skills(number))

    lower("bytes of tokens’ sheets", 2000)
    assert twins(lurk, write) > 2


@pytest.mark.parametrize("limit", ["hazards and objects", "cells of hazard"])
def test_dropped_objects(lower, limit):
    def hide(game, number):
        game.gm.do("add_fixture", kind="hindrance", cells=[[15, number]], hidden=True)

    def drop(game, number):
        game.ana.do("edit_token", token=game.mira, sheet={"weapon": {"name": "Knife"}})
        game.ana.do("throw", token=game.mira, to=[2, 2])

    lower("hazards and objects", 6)
    lower(limit, 5)
    assert twins(hide, drop, rules="ffd6") >= 5


def test_joining_does_not_count_the_tokens_of_a_fogged_scene(monkeypatch):
    monkeypatch.setattr(totals, "MAX_SEERS", 2)
    game = Game()
    game.gm.do("configure", fog="sight")
    game.add("Spy", [15, 5], game.ben, hidden=True, count=2)
    hero = game.add("Hero", [1, 1], unclaimed=True)
    cy = game.join("Cy")
    assert game.state.tokens[hero].owner == cy.id
    game.gm.do("say", text="The table plays on.")
    assert "at most 2" in game.gm.refused(
        "too_large", "add_token", name="X", at=[3, 3], owner=cy.id
    )


def test_a_blast_does_not_count_the_hidden_tokens_that_it_catches():
    outcomes = []
    for lurkers in (0, 35):
        game = Game()
        mira = game.add("Mira", [1, 1], game.ana)
        for at in ([9, 7], [17, 7]) if lurkers else ():
            game.add("Lurker", at, hidden=True, count=lurkers)
        blast = {"centre": [12, 7], "radius_ft": 45, "difficulty": 10, "damage": "1"}
        game.ana.do("blast", token=mira, **blast)
        outcomes.append((game.ana.log, game.ana.view["prompts"]))
    assert outcomes[0] == outcomes[1]
