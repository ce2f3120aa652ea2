"""Sheets as people write them."""

import pytest

from combat.refusal import Refusal
from combat.rules.ffd6.character.settings import Settings
from combat.rules.ffd6.character.sheet import MOST, Sheet


def names(entries):
    return [entry.name for entry in entries]


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ({"weapon": {"range": "Short", "element": "Ice"}}, {"weapon": {"element": "ice"}}),
        ({"weapon": {"range": "Ranged"}}, {"weapon": {"range": "long"}}),
        ({"affinities": {"Fire": "Weakness"}}, {"affinities": {"fire": "weakness"}}),
        (
            {"properties": ["Unusual Defense", "unusual-defence", "Boss"]},
            {"properties": ["unusual_defense", "boss"]},
        ),
        ({"combat_abilities": ["Call For Help"] * 2}, {"combat_abilities": ["call_for_help"]}),
        ({"statuses": ["Haste", "HASTE"]}, {"statuses": ["Haste"]}),
        ({"skills": {"escape": 2}}, {"skills": [{"name": "escape", "rating": 2}]}),
        (
            {"spells": [{"speed": "Instant", "target": "Group", "against": "M.ARM"}]},
            {"spells": [{"speed": "instant", "target": "group"}]},
        ),
        (
            {"equipment": [{"kind": "Armor", "properties": ["Broken"] * 4}]},
            {"equipment": [{"properties": ["broken"]}]},
        ),
    ],
)
def test_spellings_are_read_alike(written, stored):
    assert Sheet.read(written).as_json() == Sheet.read(stored).as_json()


@pytest.mark.parametrize(
    "among", ["spells", "abilities", "items", "inventory", "equipment", "skills"]
)
def test_a_repeated_name_is_numbered_and_no_other_changes(among):
    sheet = Sheet.read({among: [{"name": name} for name in ("Fire", "fire", "Fire 2", "Fire")]})
    assert names(getattr(sheet, among)) == ["Fire", "fire 3", "Fire 2", "Fire 4"]
    assert Sheet.read(sheet.as_json()) == sheet


def test_what_is_worn_is_named_apart_from_the_weapon():
    sheet = Sheet.read({"weapon": {"name": "Targe"}, "equipment": [{"name": "Targe"}]})
    assert names(sheet.worn) == ["Targe", "Targe 2"]


def test_the_longest_names_can_be_numbered():
    statuses = Settings.read({"statuses": [{"name": "x" * 80}] * 60}).statuses
    assert len(set(names(statuses))) == 60


def test_too_many_are_refused():
    with pytest.raises(Refusal, match=r"^spells: ") as refused:
        Sheet.read({"spells": [{}] * (MOST + 1)})
    assert refused.value.code == "too_large"
