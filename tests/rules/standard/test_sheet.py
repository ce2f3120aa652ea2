"""What is typed on a sheet, and its conditions."""

import json

import pytest

from combat.rules import rules_for_new_table
from combat.rules.standard.sheet import Sheet
from combat.table.engine.schemas import shape_of
from combat.table.state.entry import Change
from combat.table.storage import codec
from combat.table.storage.upgrades import upgraded
from tests.rules.standard.scenes import fireball, sheet, write


def store(game, token, **fields):
    """As an older version kept them, unread."""
    kept = game.state.tokens[token]
    stored = kept.but(sheet=kept.sheet | fields)
    game.state = game.state.apply([Change(("tokens", token), kept, stored)])


@pytest.mark.parametrize("put", [write, store])
def test_plus_5_to_hit_to_react_or_for_initiative_is_1d20_plus_5(game, mira, orc, sel, put):
    put(game, mira, attack="+5", damage="5-8")
    result = game.ana.do("attack", token=mira, target=orc, rolled=[12, 4])
    assert (result["total"], result["damage"]) == (17, 8)
    game.gm.do("edit_token", token=sel, initiative=None)
    put(game, sel, reaction="+5", initiative="-1")
    fireball(game)
    game.ben.answer(sel, "clear", rolled=[10])
    assert game.lost(sel) == 0
    game.rolls(7)
    game.gm.do("start_combat")
    assert [slot["initiative"] for slot in game.gm.view["turn"]["order"]] == [20, 10, 6]


@pytest.mark.parametrize("put", [write, store])
def test_two_attacks_named_axe_each_use_their_own_numbers(game, mira, orc, put):
    put(game, mira, attacks=[{"name": "Axe", "attack": "20", "damage": each} for each in "37"])
    axes = game.ana.ask("actions", token=mira)["buttons"][1:3]
    assert [each["label"] for each in axes] == ["Axe", "Axe 2"]
    hits = [game.ana.do(**each["command"], token=mira, target=orc) for each in axes]
    assert [each["damage"] for each in hits] == [3, 7]


def test_an_attack_that_waited_in_format_1_plays_with_text_that_is_now_refused(game, mira, orc):
    write(game, orc, essence=1)
    game.ana.do("attack", token=mira, target=orc, rolled=[20, 4])
    stored = json.dumps(codec.write_snapshot(game.state)).replace("1d8+2", "1d8+2 or 1d10+2")
    snapshot = json.loads(stored) | {"format": 1, "rules_version": 1, "history": []}
    [pending] = snapshot["entities"]["pending"]
    details = pending.pop("steps")[0]["strike"]
    del pending["declared"], details["dice_to"]
    pending |= {"kind": "attack", "actor": details.pop("token"), "details": details, "claims": {}}
    game.state = codec.read_snapshot(upgraded(snapshot, game.rules.upgrades))
    assert game.gm.answer(orc, "defend")["damage"] == 6
    assert sheet(game, mira)["damage"] == "1d8+2 # or 1d10+2"


def named_lists():
    for rules in map(rules_for_new_table, ("standard", "ffd6", "duel")):
        for name, part in shape_of(rules.sheet).parts.items():
            # Nothing looks equipment up by name.
            if part.kind == "list" and "name" in part.each.parts and name != "equipment":
                yield rules.name, name


@pytest.mark.parametrize(("rules", "field"), list(named_lists()))
def test_no_list_on_any_sheet_keeps_two_of_one_name(rules, field):
    read = rules_for_new_table(rules).sheet.read({field: [{"name": "Twin"}, {"name": "twin"}]})
    assert [entry.name for entry in getattr(read, field)] == ["Twin", "twin 2"]


def test_a_skill_says_when_its_attribute_is_not_on_the_sheet():
    skills = [{"attribute": "Dex"}, {"attribute": "wits"}]
    read = Sheet.read({"skills": skills, "attributes": [{"name": "Wits"}]})
    assert read.unknown_attributes.endswith("nothing: “Dex”")


def test_a_healing_gives_its_condition(game, mira):
    write(game, mira, attacks=[{"name": "Bless", "heals": True, "condition": "Blessed"}])
    game.ana.do("attack", token=mira, target=mira, name="Bless")
    assert game.conditions(mira) == ["Blessed"]


@pytest.mark.parametrize("name", ["Asleep for 3 rounds", "Asleep (3 turns)"])
def test_rounds_in_a_conditions_name_are_counted(game, mira, name):
    game.gm.do("add_condition", token=mira, name=name)
    [held] = game.state.tokens[mira].conditions
    assert (held.name, held.rounds, held.helpless) == ("Asleep", 3, True)
    game.gm.refused("invalid", "add_condition", token=mira, name=name, rounds=2)


def test_a_slip_for_a_helpless_condition_is_refused(game, mira):
    said = game.gm.refused("invalid", "add_condition", token=mira, name="Unconcious")
    assert "Unconscious" in said
    attacks = [{"condition": "Asleap"}]
    game.gm.refused("invalid", "edit_token", token=mira, sheet={"attacks": attacks})
    assert sheet(game, mira)["attacks"] == []


def test_in_a_fight_the_gm_is_told_who_set_a_condition(game, mira):
    game.gm.do("start_combat")
    game.ana.do("add_condition", token=mira, name="Haste", rounds=2)
    game.ana.do("remove_condition", token=mira, name="Haste")
    assert game.gm.log[-2:] == [
        "Mira has Haste · set by Ana, for 2 rounds",
        "Mira no longer has Haste · set by Ana",
    ]


def test_locked_sheets_leave_conditions_to_the_gm(game, mira):
    game.gm.do("configure", sheets_locked=True)
    game.gm.do("add_condition", token=mira, name="Prone")
    game.ana.refused("forbidden", "add_condition", token=mira, name="Haste")
    game.ana.refused("forbidden", "remove_condition", token=mira, name="Prone")


def test_a_whisper_typed_as_an_action_is_not_made_public(game, mira):
    game.ana.refused("invalid", "act", token=mira, text="/w gm I pocket the gem")
