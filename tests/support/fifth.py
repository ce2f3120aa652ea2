"""A fifth-edition table, and features written out as a sheet stores them."""

from combat.rules import rules_of_table
from combat.sdk.testing import Game

FIFTH = rules_of_table("fifth")


def table(**plan):
    return Game(FIFTH, **plan)


def damage(dice, type=None, **more):
    return {"do": "damage", "dice": dice, "type": type} | more


def give(*conditions, **more):
    return {"do": "give", "conditions": conditions} | more


def save(ability, dc, *fail, **more):
    return {"do": "save", "ability": ability, "dc": dc, "fail": fail} | more


def weapon(name="Sword", bonus=5, *hit, **more):
    attack = {"do": "attack", "bonus": bonus, "hit": hit or [damage("1d8+3", "slashing")]}
    aimed = {"name": name, "cost": "attack", "aim": "creature", "reach_ft": 5, "tags": ["weapon"]}
    return aimed | {"effects": [attack]} | more


def aimed(name, *effects, **more):
    return {"name": name, "aim": "creature", "range_ft": 60, "effects": effects} | more


def hero(game, name, at, *features, owner=None, hp=20, initiative=20, **sheet):
    """Ana's, unless another is named."""
    sheet = {"level": 5, "features": features} | sheet
    return game.add(name, at, owner or game.ana, hp=hp, initiative=initiative, sheet=sheet)


def monster(game, name, at, *features, hp=30, initiative=10, hidden=False, **sheet):
    sheet = {"challenge": "1", "features": features} | sheet
    return game.add(name, at, hp=hp, initiative=initiative, hidden=hidden, sheet=sheet)


def tally(game, token):
    return game.state.tokens[token].details


def kinds_asked(game):
    return sorted(prompt.kind for prompt in game.state.prompts.values())


def turn_of(game, token):
    """End turns until it is this token's."""
    for _ in range(30):
        game.gm.do("end_turn")
        if game.gm.view["turn"]["token"] == token:
            return
    raise AssertionError("Its turn never came.")
