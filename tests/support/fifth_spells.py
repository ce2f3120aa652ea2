"""A caster who knows the compendium's spells, and someone to cast them on."""

from combat.refusal import Refusal
from tests.support.fifth import hero, monster, table

SLOTS = [4] * 9
STAFF = {
    "name": "Staff",
    "cost": "attack",
    "aim": "creature",
    "reach_ft": 5,
    "ability": "str",
    "tags": ["weapon"],
    "effects": [
        {"do": "attack", "hit": [{"do": "damage", "dice": "1d6+mod", "type": "bludgeoning"}]}
    ],
}


def wits(*spells, **sheet):
    """At 5th level: +7 to hit, DC 15, and a modifier of +4."""
    known = {"spells": [{"name": name} for name in spells], "casting": {"slots": SLOTS}}
    return known | {"abilities": {"int": 18}, "proficiency": 3} | sheet


def mage(game, *spells, at=(5, 5), name="Mira", **sheet):
    return hero(game, name, at, STAFF, **wits(*spells, **sheet))


def duel(*spells, at=(6, 5), hp=200, plan=None, **sheet):
    """A table, Ana's caster, and an ogre."""
    game = table(**plan or {})
    return game, mage(game, *spells), monster(game, "Ogre", at, STAFF, hp=hp, **sheet)


def answer_all(game, prefer=()):
    """As the GM: with one of these if it is offered, or else with the first choice."""
    for _ in range(200):
        if not game.state.prompts:
            return
        token = next(iter(game.state.prompts.values())).token
        choices = game.gm.choices(token)
        game.gm.answer(token, next((it for it in prefer if it in choices), next(iter(choices))))
    raise AssertionError("The prompts never end.")


def tries(player, type, **fields):
    """The refusal, if there is one."""
    try:
        player.do(type, **fields)
    except Refusal as refusal:
        return refusal
    return None


def areas(game):
    return [zone.name for zone in game.state.zones.values()]


def cast(game, token, name, *faces, **fields):
    game.rolls(*faces)
    return game.gm.do("cast", token=token, name=name, **fields)


def token_of(game, token):
    return game.state.tokens[token]


def drop_concentration(game, token):
    game.gm.do("remove_condition", token=token, name="Concentrating")
