"""A ready hero of Ana's, beside an ogre."""

from combat.rules.fifth.commands.counters import counters_of
from combat.rules.fifth.creatures.combatant import Combatant
from tests.support.fifth import monster, table, weapon


def add_hero(game, hero_class, level=5, at=(2, 2), owner=None, initiative=20):
    fields = {"class": hero_class, "level": level, "at": at, "initiative": initiative}
    return game.gm.do("add_hero", name=hero_class.title(), owner=(owner or game.ana).id, **fields)[
        "id"
    ]


def duel(hero_class, level=5, fight=True, **ogre):
    """The ogre's club is +5 to hit, for 1d8+3."""
    game = table()
    game.hero = add_hero(game, hero_class, level)
    game.ogre = monster(game, "Ogre", (3, 2), weapon("Club"), **{"ac": 12, "hp": 200} | ogre)
    if fight:
        game.gm.do("start_combat")
    return game


def me(game, token=None):
    known = game.gm.vantage
    return Combatant(known, game.state.tokens[token or game.hero])


def left(game, name, token=None):
    return counters_of(me(game, token))[name].value


def use(game, name, *faces, **fields):
    game.rolls(*faces)
    return game.ana.do("use", token=game.hero, name=name, **fields)


def strike(game, name, *faces, **fields):
    return use(game, name, *faces, **{"target": game.ogre} | fields)


def struck(game, *faces):
    game.rolls(*faces)
    return game.gm.do("attack", token=game.ogre, target=game.hero, anyway=True)


def lost(game, token=None):
    token = game.state.tokens[token or game.ogre]
    return token.max_hp - token.hp


def give(game, token, name, **fields):
    game.gm.do("add_condition", token=token, name=name, **fields)
