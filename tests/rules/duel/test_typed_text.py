"""Typed text means what a player would mean by it, or is refused by name."""

import pytest

from combat.rules.duel.character.sheet import Sheet
from tests.rules.duel.bout import ATTACK, Bout


@pytest.mark.parametrize(("face", "dealt"), [(1, 5), (4, 8)])
@pytest.mark.parametrize("text", ["5-8", "5 – 8", "5 to 8", "5-8 physical"])
def test_5_to_8_deals_from_5_to_8(text, face, dealt):
    bout = Bout(mira={"damage": text})
    bout.exchange([ATTACK], dice=[face])
    assert bout.lost(bout.ogre) == dealt


def test_so_do_skills_spells_and_healing():
    sheet = Sheet.read(
        {"skills": [{"damage": "150-170", "heals": "3-4"}], "spells": [{"power": "5-8"}]}
    )
    [skill, spell] = sheet.attack_skills
    assert (skill.damage, skill.heals, spell.damage) == ("1d21+149", "1d2+2", "1d4+4")


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"damage_type": "phsyical"}, "“physical”"),
        ({"damage_type": "magus, poison"}, "more than one"),
        ({"defences": {"posion": 3}}, "“poison”"),
        ({"equipment": [{"effects": [{"type": "magus damage"}]}]}, "“magus”"),
        ({"damage": "2d6 poison"}, "“poison” would count for nothing"),
        ({"damage": "1d8 physical + 2d6 poison"}, "“poison” would count for nothing"),
        ({"skills": [{"inflicts": "Paralized"}]}, "“Paraly"),
        ({"class": "Javeliner"}, "“javelineer”"),
        ({"seen": ["Bsah"]}, "“Bash”"),
    ],
)
def test_a_slip_on_a_sheet_is_refused(sheet, said):
    bout = Bout("A g", ogre={"skills": ["Bash"]})
    assert said in bout.gm.refused("invalid", "edit_token", token=bout.mira, sheet=sheet)


def test_and_in_a_special():
    settings = {"specials": [{"damage": 5, "type": "maggus"}]}
    assert "“magus”" in Bout("A g").gm.refused("invalid", "configure", settings=settings)


def test_a_stored_slip_does_not_stop_other_edits():
    bout = Bout("A g")
    old = bout.state.tokens[bout.mira]
    new = old.but(
        sheet=old.sheet | {"damage": "5-8", "damage_type": "phsyical", "class": "Javeliner"}
    )
    bout.state = bout.state.apply([(("tokens", old.id), old, new)])
    bout.edit(bout.mira, sheet={"level": 2})
    assert bout.sheet(bout.mira)["damage"] == "1d4+4"


@pytest.mark.parametrize(("calling", "turns"), [("Crossbowwoman", "2 turns"), ("Archer", "1 turn")])
def test_a_class_says_how_it_was_read(calling, turns):
    assert turns in Sheet.read({"class": calling, "level": 4}).class_reading


def test_mana_does_not_raise_its_maximum():
    bout = Bout(mira={"mana": 15})
    for sheet in ({"mana": 99}, {"max_mana": 10}):
        assert "Max mana" in bout.ana.refused("invalid", "edit_token", token=bout.mira, sheet=sheet)


@pytest.mark.parametrize("kind", ["fire, ice", "magic defence", "all", "damage"])
def test_a_type_that_could_never_apply_is_refused(kind):
    bout = Bout()
    sheet = {"defences": {kind: 3}}
    assert f"“{kind}”" in bout.ana.refused("invalid", "edit_token", token=bout.mira, sheet=sheet)
