"""Range bands, the four kinds of target, and cover."""

import pytest

from tests.rules.ffd6.bout import BOW, FIRE, GRIDS, Bout

DART = {"name": "Dart", "range": "thrown"}
HAIL = FIRE | {"name": "Hail", "target": "group"}
QUAKE = FIRE | {"name": "Quake", "target": "local"}


def away(cells):
    return 1 + cells, 5


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    ("cells", "band"), [(1, "Short"), (3, "Short"), (4, "Medium"), (12, "Medium"), (13, "Long")]
)
def test_bands_on_the_mat(grid, cells, band):
    assert dict(Bout(at=away(cells), grid=grid).card()["rows"])["Range"] == band


def test_bands_are_settings_and_reach_a_large_tokens_nearest_cell():
    bout = Bout(at=away(3), size="huge")
    assert bout.card()["refusal"] is None
    bout.set(short=2)
    assert bout.refused("too_far") == "Ogre is at Medium range, and Weapon reaches only Short."


@pytest.mark.parametrize(
    ("weapon", "cells", "total"),
    [({}, 3, 9), (DART, 1, 9), (DART, 12, 9), (BOW, 1, 9), (BOW, 12, 9), (BOW, 13, 5)],
)
def test_a_weapon_works_within_its_range_and_at_long_takes_four(weapon, cells, total):
    assert Bout({"weapon": weapon}, at=away(cells)).attack(4, 5)["total"] == total


def test_only_a_ranged_weapon_works_at_long_and_the_refusal_costs_nothing():
    bout = Bout({"weapon": DART}, at=away(13)).fight()
    assert bout.refused("too_far") == "Ogre is at Long range, and Dart reaches only Medium."
    bout.gm.do("place", token=bout.ogre, to=away(12))
    assert bout.attack(4, 5)["hit"]


@pytest.mark.parametrize("flyer", [{"gait": "fly"}, {"ogre": {"properties": ["flying"]}}])
@pytest.mark.parametrize(("weapon", "total"), [({}, 5), (DART, 9), (BOW, 9)])
def test_short_weapons_take_four_against_a_flyer(flyer, weapon, total):
    assert Bout({"weapon": weapon}, **flyer).attack(4, 5)["total"] == total


def test_magic_is_medium_unless_it_says_otherwise():
    bout = Bout({"spells": [FIRE, FIRE | {"name": "Flare", "range": "long"}]}, at=away(13))
    assert "Fire reaches only Medium" in bout.refused("too_far", "use", name="Fire")
    assert bout.cast("Flare", 1, 2)["damage"] == 18


def test_with_measuring_off_the_actor_names_the_band_and_the_mat_gives_no_cover():
    bout = Bout(at=away(15))
    bout.wall([6, 0], [6, 14])
    bout.set(measured=False)
    assert "name the band" in bout.refused("invalid")
    assert "band" in [each["name"] for each in bout.card()["inputs"]]
    bout.refused("too_far", band="medium")
    assert bout.attack(4, 5, band="short")["hit"]
    bout.edit(bout.hero, weapon=BOW)
    assert bout.attack(4, 5, band="long")["total"] == 5
    assert bout.ana.ask("actions", token=bout.hero)["bands"] == []


def test_self_reaches_the_user_whatever_is_aimed_at():
    guard = {"name": "Guard", "target": "self", "effect": "none", "status": "Protect"}
    bout = Bout({"spells": [guard]})
    bout.cast("Guard")
    assert (bout.conditions(bout.hero), bout.conditions(bout.ogre)) == (["Protect"], [])


def test_single_needs_another_token_that_is_still_there():
    bout = Bout()
    assert "Choose a target" in bout.refused("invalid", target=None)
    assert "another token" in bout.refused("invalid", target=bout.hero)
    bout.give(bout.ogre, "Fled")
    assert "has run away" in bout.refused("forbidden")


def crowd(grid="square"):
    bout = Bout({"spells": [HAIL, QUAKE]}, grid=grid)
    friend = bout.add("Friend", [1, 7], bout.ben, hp=50)
    return bout, friend, bout.add("Near", [9, 5], hp=50), bout.add("Far", [18, 5], hp=50)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("spell", "friend_loses"), [("Hail", 0), ("Quake", 18)])
def test_group_is_one_side_and_local_is_all_in_range_but_the_user(grid, spell, friend_loses):
    bout, friend, near, far = crowd(grid)
    foretold = bout.card("use", name=spell)["tokens"]
    assert sorted(bout.cast(spell, 1, 2)["struck"]) == sorted(foretold)
    lost = [bout.lost(each) for each in (bout.hero, friend, bout.ogre, near, far)]
    assert lost == [0, friend_loses, 18, 18, 0]
    assert bout.sheet(bout.hero)["mp"] == 14


def test_a_group_of_friends_includes_the_user_and_the_fallen():
    bout, friend, *_ = crowd()
    bout.edit(bout.hero, spells=[HAIL | {"effect": "healing"}])
    bout.gm.do("edit_token", token=bout.hero, hp=1)
    bout.gm.do("edit_token", token=friend, hp=0)
    bout.cast("Hail", 1, 2, target=bout.hero)
    assert (bout.hp(bout.hero), bout.hp(friend)) == (19, 18)


def test_a_group_above_twelve_gets_a_warning():
    bout = Bout({"spells": [HAIL]})
    bout.add("Imp", [8, 8], count=11)
    assert bout.card("use", name="Hail")["note"] == ""
    bout.add("Imp", [3, 1])
    card = bout.card("use", name="Hail")
    assert (card["headline"], card["refusal"]) == ("reaches 13", None)
    assert "at most 12" in card["note"]


def test_local_reaches_things_too_but_not_through_a_wall():
    bout = Bout({"spells": [QUAKE]})
    bout.wall([6, 0], [6, 14])
    oil = {"trigger": "element"}
    bout.gm.do("add_fixture", kind="one_time", cells=[[4, 9]], details=oil)
    behind = bout.gm.do("add_fixture", kind="one_time", cells=[[8, 9]], details=oil)["id"]
    bout.cast("Quake", 1, 2)
    assert list(bout.state.zones) == [behind]
    bout.edit(bout.hero, spells=[FIRE])
    assert "full cover" in bout.refused("in_cover", "use", name="Fire", target=behind)


def covered(a, b, **wall):
    bout = Bout({"weapon": BOW, "spells": [FIRE, HAIL]}, at=(7, 5), shown=True)
    return bout, bout.wall(a, b, **wall)


@pytest.mark.parametrize("kind", ["wall", "secret_door"])
def test_full_cover_cannot_be_targeted(kind):
    bout, _ = covered([6, 3], [6, 8], kind=kind)
    assert bout.refused("in_cover") == "Ogre has full cover (wall), and cannot be targeted."
    bout.refused("in_cover", "use", name="Fire")


@pytest.mark.parametrize("wall", [([6, 0], [6, 5.5], "wall"), ([7, 3], [7, 8], "low_wall")])
@pytest.mark.parametrize("faces", [(6, 6, 4, 5), (4, 5, 6, 6)])
def test_half_cover_keeps_the_lower_2d6(wall, faces):
    bout, _ = covered(*wall[:2], kind=wall[2])
    card = bout.card()
    assert (card["headline"], "half cover" in card["note"]) == ("17% to hit", True)
    assert bout.attack(*faces) == {"hit": True, "critical": False, "total": 9, "damage": 24}
    assert "6 + 6 or 4 + 5 = 9" in bout.ana.log[-1]


def test_a_creature_gives_half_cover_unless_it_is_hidden():
    bout = Bout({"weapon": BOW}, at=(7, 5))
    imp = bout.add("Imp", [5, 5])
    assert "Imp" in bout.card()["note"]
    bout.gm.do("edit_token", token=imp, hidden=True)
    assert bout.card()["note"] == ""
    assert bout.attack(4, 5, 1, 1)["total"] == 9


def test_half_cover_does_nothing_against_a_single_spell_and_halves_an_area():
    bout, _ = covered([7, 3], [7, 8], kind="low_wall")
    assert bout.cast("Fire", 3, 3)["damage"] == 21
    assert bout.cast("Hail", 3, 3)["struck"][bout.ogre]["damage"] == 10


def test_full_cover_spares_one_of_a_group_and_the_wall_wears_once():
    bout, wall = covered([6, 3], [6, 8], durability=10)
    second, exposed = bout.add("Imp", [8, 5]), bout.add("Rat", [3, 9], hp=50)
    bout.cast("Hail", 3, 3, target=exposed)
    assert [bout.lost(each) for each in (bout.ogre, second, exposed)] == [0, 0, 21]
    assert bout.state.walls[wall].durability == 8


def test_the_gm_can_have_an_attack_ignore_cover():
    bout, _ = covered([6, 3], [6, 8])
    assert "Only the GM" in bout.refused("forbidden", ignores_cover=True)
    bout.edit(bout.ogre, weapon=BOW)
    assert bout.ogre_acts("attack", 4, 5, 1, 1, ignores_cover=True)["total"] == 9


def test_a_spell_can_be_marked_as_ignoring_cover():
    bout, _ = covered([6, 3], [6, 8])
    bout.edit(bout.hero, spells=[FIRE, FIRE | {"name": "Curse", "ignores_cover": True}])
    bout.refused("in_cover", "use", name="Fire")
    assert bout.cast("Curse", 1, 2)["damage"] == 18


def test_a_setting_makes_poor_footing_a_penalty():
    bout = Bout()
    bout.gm.do("paint", cells=[[1, 5]], features=["steep_slope"], grade=70)
    assert bout.attack(4, 5)["total"] == 9
    bout.set(footing_penalty=2)
    assert bout.attack(4, 5)["total"] == 5


def test_the_log_says_that_a_token_has_a_status_or_is_in_a_condition():
    bout = Bout()
    bout.give(bout.hero, "Haste", "Poisoned")
    assert bout.ana.log[-2:] == ["Hero has Haste", "Hero is poisoned"]
