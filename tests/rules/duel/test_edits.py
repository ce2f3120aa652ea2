"""An edit to a sheet alters no exchange that has been declared."""

import pytest

from tests.rules.duel.bout import ATTACK, Bout, item, skill

PLATE = {"effects": [{"adds": "defence", "amount": 99}]}


@pytest.mark.parametrize("sheet", [{"defences": {"physical": "immune"}}, {"equipment": [PLATE]}])
def test_a_defence_raised_while_an_attack_waits_counts_from_the_next(sheet):
    bout = Bout()
    bout.declare(bout.ogre, bout.mira)
    bout.ana.do("edit_token", token=bout.mira, sheet=sheet)
    bout.lock(bout.mira)
    bout.lock(bout.ogre, ATTACK)
    assert bout.lost(bout.mira) == 10
    bout.exchange([], [ATTACK])
    assert bout.lost(bout.mira) == 10


def test_nor_does_a_bystanders():
    bout = Bout("A g\nB .", ogre={"skills": [{"name": "Bash", "damage": 20, "radius": 1}]})
    bout.declare(bout.ogre, bout.mira)
    bout.ben.do("edit_token", token=bout.sel, sheet={"defences": {"physical": 99}})
    bout.lock(bout.mira)
    bout.lock(bout.ogre, skill("Bash"))
    assert bout.lost(bout.sel) == 20


def test_locked_cards_keep_their_numbers_and_are_paid_for_from_the_edited_sheet():
    cleave, tonic = (
        {"name": "Cleave", "damage": 20, "mana": 5},
        {"name": "Tonic", "heals": 1, "count": 2},
    )
    bout = Bout(mira={"mana": 10, "skills": [cleave], "items": [tonic]})
    bout.declare()
    bout.lock(bout.mira, ATTACK, skill("Cleave"), item("Tonic"))
    edits = {"damage": 90, "skills": [], "mana": 30, "max_mana": 30, "items": [tonic, "Rope"]}
    bout.ana.do("edit_token", token=bout.mira, sheet=edits)
    bout.lock(bout.ogre)
    sheet = bout.sheet(bout.mira)
    assert (bout.lost(bout.ogre), sheet["damage"], sheet["mana"]) == (30, "90", 25)
    assert {each["name"]: each["count"] for each in sheet["items"]} == {"Tonic": 1, "Rope": 1}


def test_the_gm_can_still_give_a_monster_a_skill_before_writing_its_counter():
    bout = Bout()
    bout.declare()
    bout.lock(bout.mira)
    bout.edit(bout.ogre, sheet={"skills": [{"name": "Maul", "damage": 30}]})
    bout.lock(bout.ogre, skill("Maul"))
    assert bout.lost(bout.mira) == 30


def test_two_entries_of_one_name_are_each_their_own():
    spells = [{"spell": "fire", "power": each, "mana": 0} for each in (20, 30)]
    sheet = {"skills": [{"name": "Fire", "damage": 10}], "spells": spells}
    bout = Bout(mira=sheet | {"items": ["Health stone"], "stones": ["health"], "hp": 5})
    bout.exchange([skill("Fire 3")])
    assert bout.lost(bout.ogre) == 30
    bout.declare()
    [stone] = [pick for pick in bout.planner(bout.mira)["deck"] if pick["suit"] == "stone"]
    bout.lock(bout.mira, stone["action"])
    bout.lock(bout.ogre)
    assert bout.lost(bout.mira) == 0
