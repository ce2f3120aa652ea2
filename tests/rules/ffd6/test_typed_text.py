"""Typed text means what a player would mean by it, or is refused by name."""

import pytest

from tests.rules.ffd6.bout import Bout


@pytest.mark.parametrize(
    ("sheet", "meant"),
    [
        ({"weapon": {"element": "fier"}}, "“fire”"),
        ({"weapon": {"element": "fire damage"}}, "“fire”"),
        ({"affinities": {"lightening": "weakness"}}, "“lightning”"),
        ({"spells": [{"element": "fire and ice"}]}, "more than one"),
        ({"spells": [{"status": "Armour Break"}]}, "“Armor Break”"),
        ({"items": [{"status": "Haste 3 turns"}]}, "“Haste”"),
        ({"limit_break": {"status": "Stopped"}}, "“Stop”"),
        ({"statuses": ["Protcet"]}, "“Protect”"),
        ({"statuses": ["Protect, Shell"]}, "more than one"),
        ({"skills": {"Awarness": 2}}, "“Awareness”"),
        ({"skills": {"force": 2}}, "a field of its own"),
    ],
)
def test_a_slip_on_a_sheet_is_refused(sheet, meant):
    bout = Bout()
    assert meant in bout.ana.refused("invalid", "edit_token", token=bout.hero, sheet=sheet)
    assert meant in bout.gm.refused("invalid", "add_token", name="Imp", at=[9, 9], sheet=sheet)


def test_so_is_one_in_a_condition():
    bout = Bout()
    assert "“Haste”" in bout.gm.refused("invalid", "add_condition", token=bout.hero, name="Hsate")


def test_words_of_your_own_are_kept_and_said_to_be():
    spell = {"name": "Demi", "element": "Mind", "status": "Poison"}
    bout = Bout({"spells": [spell], "skills": {"Steal": 1}})
    [read] = bout.rules.sheet.read(bout.sheet(bout.hero)).spells
    assert read.briefs == ["mind, an element of your own", "Poison, a status of your own"]


def test_a_status_from_the_settings_is_no_slip():
    bout = Bout()
    bout.set(statuses=[{"name": "Steal"}])
    bout.edit(bout.hero, statuses=["Steal"])
    assert bout.sheet(bout.hero)["statuses"] == ["Steal"]


def test_thunder_is_lightning():
    bout = Bout({"weapon": {"element": "Thunder"}}, {"affinities": {"lightning": "weakness"}})
    assert bout.attack(4, 4)["damage"] == 46


def test_a_penalty_may_be_written_with_its_sign():
    bout = Bout({"weapon": {"range": "ranged"}}, at=(18, 5))
    bout.set(long_penalty=-3)
    assert bout.attack(5, 5)["total"] == 7


def test_a_check_refuses_a_slip_and_says_when_it_is_untrained():
    bout = Bout({"skills": {"Climbing": 3}})
    assert "“Climbing”" in bout.ana.refused("invalid", "check", token=bout.hero, skill="climbng")
    bout.ana.refused("invalid", "check", token=bout.hero, skill="Force or Finesse")
    card = bout.ana.ask("preview", command={"type": "check", "token": bout.hero, "skill": "Lore"})
    assert card["note"] == "Lore is not on its sheet, so it adds nothing"


def test_a_real_die_too_many_is_named():
    bout = Bout()
    bout.attack(rolled=[4, 4, 6])
    assert "6 not needed" in bout.ana.log[-1]


def paint(bout, kind, **details):
    return bout.gm.do("add_fixture", kind=kind, details=details)["id"]


def as_format_1_stored_it(bout, fixture, **details):
    old = bout.state.zones[fixture]
    new = old.but(details=old.details | details)
    bout.state = bout.state.apply([(("zones", fixture), old, new)])


@pytest.mark.parametrize(
    "text", ["attack rolls", "Accuracy", "to hit", "all rolls", "melee attacks"]
)
def test_a_stored_hindrance_to_attack_rolls_applies(text):
    bout = Bout()
    as_format_1_stored_it(bout, paint(bout, "hindrance"), rolls=text)
    assert bout.attack(5, 5)["total"] == 8


def test_a_stored_check_of_force_or_finesse_offers_both():
    bout = Bout({"finesse": 5}).fight()
    hazard = paint(bout, "recurring")
    as_format_1_stored_it(bout, hazard, check="Force or Finesse")
    assert bout.gm.view["fixtures"][hazard]["details"]["check"] == ["force", "finesse"]
    bout.ana.do("end_turn")
    bout.ana.answer(bout.hero, "finesse", rolled=[2, 2])
    assert bout.lost(bout.hero) == 0


def test_stored_text_that_would_now_be_refused_can_be_edited_around():
    bout = Bout()
    hazard = paint(bout, "hindrance")
    as_format_1_stored_it(bout, hazard, rolls="morale")
    bout.gm.do("edit_fixture", fixture=hazard, details={"penalty": 4})
    assert bout.ana.view["fixtures"][hazard]["note"] == "−4 to Morale"


@pytest.mark.parametrize(
    ("kind", "details", "said"),
    [
        ("hindrance", {"rolls": "atack"}, "“attack”"),
        ("hindrance", {"rolls": ["morale"]}, "“morale” is not on the list"),
        ("hindrance", {"rolls": []}, "at least one"),
        ("recurring", {"check": "attack"}, "Choose from force"),
        ("recurring", {"element": "frie"}, "“fire”"),
        ("one_time", {"trigger_element": "watre"}, "“water”"),
    ],
)
def test_a_hazard_refuses_what_it_could_not_apply(kind, details, said):
    assert said in Bout().gm.refused("invalid", "add_fixture", kind=kind, details=details)


def test_a_hazard_can_name_a_skill_that_is_on_a_sheet():
    bout = Bout({"skills": {"Climbing": 3}})
    paint(bout, "hindrance", rolls=["Climbing checks"])
    assert bout.ana.do("check", token=bout.hero, skill="climbing", rolled=[3, 3])["total"] == 7


def test_short_range_is_no_longer_than_medium():
    assert "Short range" in Bout().gm.refused("invalid", "configure", settings={"short": 15})
