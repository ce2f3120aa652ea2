"""The sheet: what it works out, how people may write it, and how its form reads."""

import pytest

from combat.refusal import Refusal
from combat.rules.duel.character.powers import Spell
from combat.rules.duel.character.sheet import Sheet
from vtt.web.pages.fields import form_fields, read_change

RING = {
    "name": "Situation",
    "effects": [{"amount": 3}, {"amount": 2}, {"adds": "defense", "type": "Magic", "amount": 4}],
}


def field_of(name, **sheet):
    return next(f for f in form_fields(Sheet, Sheet.read(sheet).as_json()) if f.name == name)


def folded(field):
    return [" · ".join([fold.title, *fold.briefs]) for fold in field.folds]


@pytest.mark.parametrize("name", ["speed slayer", "Crossbowman", "javelineer", "Knife Thrower"])
def test_quick_classes_gain_turn_slots(name):
    slots = [Sheet.read({"class": name, "level": level}).turn_slots for level in range(1, 11)]
    assert slots == [1, 1, 1, 2, 2, 2, 2, 2, 3, 3]
    assert Sheet.read({"class": "knight", "level": 10}).turn_slots == 1


def test_equipment_adds_to_the_sheets_own_numbers():
    own = {"bonuses": {"phys": 1}, "defences": {"magus": 2, "poison": " Immune"}}
    sheet = Sheet.read(own | {"equipment": [RING, RING]})
    assert sheet.all_bonuses == {"physical": 11}
    assert [sheet.defence(kind) for kind in ("magus", "poison", "sound")] == [10, None, 0]


@pytest.mark.parametrize(
    ("written", "name", "tier"),
    [
        ("Fira", "Fira", 2),
        ("light", "Lles", 1),
        ({"spell": "Curr", "tier": 3}, "Curraga", 3),
        ({"name": "Cura", "heals": 30}, "Cura", 2),
        ({"spell": "fire", "tier": 4}, "Fire tier 4", 4),
        ({"spell": "fire", "tier": 4, "name": "Firaja"}, "Firaja", 4),
    ],
)
def test_a_spell_takes_the_name_of_its_tier(written, name, tier):
    spell = Spell.read(written)
    assert (spell.name, spell.tier, spell.skill.one_turn) == (name, tier, True)


def test_a_sheet_in_shorthand_is_stored_in_full():
    sheet = Sheet.read(
        {
            **{"damage": 22, "mana": 30, "defenses": {"Phys": "12"}, "class": "squire"},
            **{"equipment": ["Helm"], "items": ["Rope"], "stones": ["Rez"]},
            "skills": [{"name": "Bash", "damage": 250, "type": "magic", "1trn": True}],
        }
    )
    assert (sheet.damage, sheet.max_mana, sheet.defences) == ("22", 30, {"physical": 12})
    assert (sheet.equipment[0].name, sheet.items[0].name) == ("Helm", "Rope")
    assert (sheet.skills[0].damage_type, sheet.skills[0].one_turn) == ("magus", True)
    assert Sheet.read(sheet.as_json()) == sheet == sheet.but()


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ({"level": 11}, "level"),
        ({"equipment": ["Situation"] * 18}, "at most 17"),
        ({"stones": ["rez"] * 4}, "at most 3"),
        ({"spells": ["Meteor"]}, "spells.0.spell"),
        ({"spells": [{"spell": ["fire"]}]}, "spells.0.spell"),
        *(({"defences": {"magus": bad}}, "or “immune”") for bad in ("lots", -1, 1.5, True, None)),
    ],
)
def test_a_bad_sheet_is_refused_with_the_reason(written, reason):
    with pytest.raises(Refusal) as caught:
        Sheet.read(written)
    assert reason in caught.value.message


@pytest.mark.parametrize(("text", "defence"), [("12", 12), ("immune", None)])
def test_a_form_sets_a_defence(text, defence):
    assert Sheet.read(read_change(Sheet, {}, "defences.fire", text)).defence("fire") == defence


def test_folded_entries_say_what_they_are():
    assert folded(field_of("spells", spells=["Fira"])) == ["Fira · 2d6 · 5 mana"]
    stones = field_of("stones", stones=["health", {"kind": "rez", "spent": True}])
    assert folded(stones) == ["Health stone", "Rez stone · spent"]
    equipment = field_of("equipment", equipment=[RING, RING])
    assert folded(equipment)[0] == "Situation · +5 physical damage · +4 magus defence"
    assert folded(equipment.entries[0][1])[2] == "+4 magus defence"
    assert equipment.note == "In all: +10 physical damage, +8 magus defence"


def test_a_full_list_offers_no_more():
    assert not field_of("equipment", equipment=["Situation"] * 16).is_full
    assert field_of("equipment", equipment=["Situation"] * 17).is_full
