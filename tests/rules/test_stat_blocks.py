"""Every rule set's sheet, as it is read in play."""

import json
from typing import Literal

import pytest

from combat import sdk
from combat.sdk import dice
from combat.sdk.sheets import shown
from combat.sdk.testing import Game as OwnGame
from tests.support.game import Game

RULES = ["standard", "ffd6", "duel", "plain"]


def tiles(block):
    return {tile["label"]: tile for row in block["tiles"] for tile in row}


def entries(block):
    return {it["name"]: it["pieces"] for part in block.get("parts", ()) for it in part["entries"]}


def words(pieces):
    return "".join(piece["text"] for piece in pieces)


def buttons(block):
    pieces = [tile["figure"] for tile in tiles(block).values()]
    pieces += [piece for run in entries(block).values() for piece in run]
    return [piece["button"] for piece in pieces if "button" in piece]


@pytest.mark.parametrize("rules", RULES)
def test_each_number_on_a_demos_sheets_rolls_or_is_a_button_of_the_bar(rules):
    game = Game(rules=rules, demo=True)
    for token in game.gm.view["tokens"]:
        offered = {it["command"]["type"] for it in game.gm.ask("actions", token=token)["buttons"]}
        pressed = buttons(game.gm.ask("stat_block", token=token))
        assert pressed
        for command in (button["command"] for button in pressed):
            if command["type"] == "roll":
                game.gm.do("roll", token=token, dice=command["dice"])
            else:
                assert command["type"] in {*offered, "remove_condition"}


@pytest.mark.parametrize("rules", RULES)
def test_a_player_reads_a_monster_only_once_it_is_shown_and_then_only_its_numbers(rules):
    game = Game(rules=rules)
    ogre = game.add("Ogre", (5, 5), hp=59, notes="Fears mice", darkvision_ft=65, initiative=73)
    with pytest.raises(sdk.Refusal, match="not yours to know"):
        game.ana.ask("stat_block", token=ogre)
    game.gm.do("edit_token", token=ogre, shown=True)
    own, read = (seat.ask("stat_block", token=ogre) for seat in (game.gm, game.ana))
    assert "Fears mice" in json.dumps(own)
    assert tiles(read)["HP"]["figure"]["text"] == "59/59"
    assert not [it for it in ("mice", "65", "73", "changes") if it in json.dumps(read)]
    assert {button["command"]["type"] for button in buttons(read)} <= {"roll"}


def test_a_standard_sheet_has_what_the_tables_settings_use():
    game = Game()
    hero = game.add("Hero", (4, 5), game.ana, sheet={"attack": "+4", "damage": "1d8"})
    block = game.ana.ask("stat_block", token=hero)
    assert words(entries(block)["Attack"]) == "1d20+4 reach 5 ft, 1d8 damage"
    assert {"Reaction", "Resolve"} <= tiles(block).keys()
    assert "Essence" not in tiles(block)
    settings = {"attack_roll": "pool", "blast": "save", "mental": "defence", "social": "defence"}
    game.gm.do("configure", settings=settings)
    block = game.ana.ask("stat_block", token=hero)
    assert words(entries(block)["Attack"]) == "pool 3 + 2 reach 5 ft, 1d8 damage"
    assert [*tiles(block)] == ["HP", "Move", "Defence", "Resistance", "Initiative", "Save"]


def test_an_ffd6_sheet_counts_gear_and_statuses_in():
    game = Game(rules="ffd6")
    sheet = {"pwr": 6, "avd": 9, "arm": 2, "equipment": [{"name": "Mail", "arm": 3}]}
    hero = game.add("Hero", (4, 5), game.ana, sheet=sheet | {"weapon": {"multiplier": 2}})
    game.gm.do("add_condition", token=hero, name="Speed Break")
    game.gm.do("configure", settings={"measured": False})
    block = game.ana.ask("stat_block", token=hero)
    figures = {label: tile["figure"]["text"] for label, tile in tiles(block).items()}
    assert (figures["ARM"], figures["AVD"]) == ("5", "4")
    assert figures.keys().isdisjoint({"Move", "MP"})
    assert words(entries(block)["Weapon"]) == "12 + 2d6 Short range"


def test_a_duel_sheet_tells_each_type_of_damage_apart():
    game = Game(rules="duel")
    sheet = {"bonuses": {"physical": 2, "poison": 3}, "defences": {"poison": "immune"}}
    block = game.ana.ask("stat_block", token=game.add("Hero", (4, 5), game.ana, sheet=sheet))
    assert words(entries(block)["Weapon"]) == "1d4+4 +2 physical +3 poison reach 1"
    assert tiles(block)["Poison"]["figure"]["text"] == "immune"


def test_a_plain_roll_that_is_private_stays_so():
    game = Game(rules="plain")
    sheet = {"rolls": [{"name": "Sneak", "dice": "2d6", "private": True}]}
    block = game.ana.ask("stat_block", token=game.add("Hero", (4, 5), game.ana, sheet=sheet))
    command = entries(block)["Sneak"][0]["button"]["command"]
    assert command == {"type": "roll", "dice": "2d6 # Sneak", "private": True}


class Trick(sdk.Model):
    name: str = "Feint"
    damage: dice.AmountText = "1d4"
    range_ft: sdk.Whole = shown(30, "Range (ft)")
    loud: bool = True


class Sheet(sdk.Model):
    punch: dice.CheckText = "1d20+3"
    luck: sdk.Whole = shown(2, "Luck", counter=True)
    sanity: sdk.Whole = shown(9, "Sanity", when={"settings.horror": True})
    stance: Literal["low_guard", "high"] = "low_guard"
    motto: str = ""
    tricks: tuple[Trick, ...] = (Trick(),)
    tongues: dict[str, int] = shown({"Elvish": 2}, "Tongues", section="Lore")


class Settings(sdk.Model):
    horror: bool = False


class Homebrew(sdk.RuleSet):
    name = "homebrew"
    title = "Homebrew"
    sheet = Sheet
    settings = Settings


def test_a_rule_set_that_draws_no_sheet_has_one_from_its_model():
    game = OwnGame(Homebrew())
    hero = game.add("Hero", (4, 5), game.ana)
    block = game.ana.ask("stat_block", token=hero)
    assert [*tiles(block)] == ["HP", "Luck", "Move", "Punch"]
    assert tiles(block)["Punch"]["figure"]["button"]["command"]["dice"] == "1d20+3 # Punch"
    assert tiles(block)["Luck"]["changes"][0]["start"] == 2
    assert {name: words(pieces) for name, pieces in entries(block).items()} == {
        "Stance": "low guard",
        "Feint": "Damage 1d4 · Range 30 ft · Loud",
        "Tongues": "Elvish 2",
    }
    game.gm.do("configure", settings={"horror": True})
    assert "Sanity" in tiles(game.ana.ask("stat_block", token=hero))
