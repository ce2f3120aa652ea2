"""Offers are kept through commands that cannot bear on them, and through no others."""

import pytest

from combat.sdk.testing.properties import reloaded
from combat.table.engine.vantage import Vantage
from combat.table.views.view import view
from tests.support.game import Game


@pytest.fixture
def game():
    """A blast waits on Mira. The GM has another scene, with a Rat on it."""
    game = Game()
    game.here, game.mira = game.gm.view["scene"]["id"], game.add("Mira", [5, 5], game.ana)
    game.orc = game.add("Orc", [15, 12])
    game.gm.do("blast", centre=[4, 5], radius_ft=10, difficulty=12, damage="1")
    game.gm.do("add_scene")
    game.rat = game.add("Rat", [1, 1])
    return game


def prompts_of(game):
    warm = view(game.ana.vantage)["prompts"]
    cold = Vantage(reloaded(game.state), game.ana.vantage.seat, game.rules)
    assert warm
    assert warm == view(cold)["prompts"]
    return warm


def test_talk_drawing_and_play_elsewhere_work_out_no_offer(game):
    before = prompts_of(game)
    for sitter, kind, fields in [
        (game.ben, "say", {"text": "Hello"}),
        (game.ana, "roll", {"dice": "d6"}),
        (game.gm, "move", {"token": game.rat, "to": [3, 3]}),
        (game.gm, "add_wall", {"points": [[6, 0], [6, 9]]}),
        (game.gm, "add_note", {"at": [2, 2], "text": "Later"}),
    ]:
        sitter.do(kind, **fields)
        assert prompts_of(game) is before, kind


def test_what_rules_can_read_of_another_scene_has_them_worked_out_again(game):
    for kind, fields in [
        ("edit_token", {"token": game.rat, "sheet": {"reaction": "d4"}}),
        ("edit_token", {"token": game.rat, "shown": True}),
        ("start_combat", {}),
        ("remove_token", {"token": game.rat}),
    ]:
        before = prompts_of(game)
        game.gm.do(kind, **fields)
        assert prompts_of(game) is not before, kind


def test_a_change_to_the_scene_shows_in_the_offer(game):
    game.gm.do("view_scene", scene=game.here)
    for kind, fields in [
        ("add_wall", {"points": [[6, 4], [6, 7]]}),
        ("paint", {"features": ["obstacle"], "cells": [[5, 4]]}),
        ("place", {"token": game.orc, "to": [5, 7]}),
        ("configure", {"settings": {"blast": "save"}}),
        ("undo", {}),
    ]:
        before = prompts_of(game)
        game.gm.do(kind, **fields)
        assert prompts_of(game) != before, kind
