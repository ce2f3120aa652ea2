"""Tables saved in each released format still open. These files are never regenerated."""

import json
from pathlib import Path

from combat.sdk.testing.game import Player
from combat.table.storage import codec
from combat.table.storage.upgrades import upgraded
from tests.support.game import Game


def opened(game, name):
    saved = json.loads((Path(__file__).parent / name).read_text())
    game.state = codec.read_snapshot(upgraded(saved["snapshot"], game.rules.upgrades))
    for entry in saved["entries"]:
        game.commit(codec.read_entry(upgraded(entry, game.rules.upgrades), game.state))
    return (Player(game, seat) for seat in game.state.seats)


def test_a_table_of_format_1_opens_and_its_waiting_fireball_goes_off(game):
    gm, _, ben = opened(game, "format_1.json")
    [prompt] = ben.view["prompts"]
    ben.do("answer", prompt=prompt, choice="stay")
    view = gm.view
    tokens = {token["name"]: token for token in view["tokens"].values()}
    assert (tokens["Mira"]["at"], tokens["Mira"]["move_points_left"]) == ([8, 7], 2)
    assert (tokens["Brann"]["hp"], tokens["Lurker"]["hidden"]) == (32, True)
    assert [condition["name"] for condition in tokens["Ogre"]["conditions"]] == ["Chilled"]
    assert (len(view["walls"]), len(view["areas"]), view["turn"]["round"]) == (7, 1, 1)
    assert "Mira moves 20 ft · 4 points" in gm.log


def test_a_fogged_ffd6_table_of_format_1_opens_and_its_teamwork_attack_lands():
    game = Game(rules="ffd6")
    gm, ana, ben = opened(game, "format_1_ffd6.json")
    ids = {token.name: token.id for token in game.state.tokens.values()}
    sections = ("scenes", "library", "notes", "traps", "lights", "marks", "fixtures")
    assert [len(gm.view[section]) for section in sections] == [2, 1, 1, 1, 1, 1, 1]
    known = json.dumps(ana.view)
    assert "planks" in known
    assert ids["Bat"] not in known

    ben.answer(ids["Mage"], "decline")
    gm.do("end_turn")
    ben.do("begin_turn", token=ids["Mage"])
    assert (game.hp(ids["Mage"]), game.hp(ids["Ogre"])) == (50 - 6, 200 - 25 - 32)


def test_a_duel_of_format_1_opens_and_its_locked_plan_and_standing_counter_play():
    game = Game(rules="duel")
    gm, _, _ = opened(game, "format_1_duel.json")
    ids = {token.name: token.id for token in game.state.tokens.values()}
    gm.answer(ids["Ogre"], "lock", actions=[{"do": "attack"}])
    assert [game.hp(ids[name]) for name in ("Mira", "Ogre", "Imp")] == [100, 100 - 21, 100]

    assert game.turn == (1, "Sel")
    gm.do("end_turn")
    gm.do("declare", token=ids["Ogre"], target=ids["Sel"])
    gm.answer(ids["Ogre"], "lock", actions=[{"do": "move", "after": "foe"}, {"do": "attack"}])
    assert [game.hp(ids[name]) for name in ("Sel", "Ogre")] == [100, 100 - 21 - 9]
