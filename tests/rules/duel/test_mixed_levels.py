"""Mira and the ogre are level 8, and meant for each other. Sel and the imp are level 1."""

import pytest

from tests.rules.duel.bout import ATTACK, Bout, skill

LEVEL_8 = {"level": 8, "hp": 2000, "skills": [{"name": "Bash", "damage": 250, "radius": 2}]}
LEVEL_1 = {"hp": 300}
BASH = [skill("Bash")]


@pytest.fixture
def bout():
    return Bout("A g\nB i", mira=LEVEL_8, ogre=LEVEL_8, sel=LEVEL_1, imp=LEVEL_1)


def ogre_bashes(bout):
    bout.exchange(BASH, [], bout.ogre, bout.mira)


def test_bash_deals_nothing_to_the_level_1_hero_until_that_hero_attacks(bout):
    ogre_bashes(bout)
    assert bout.lost(bout.mira, bout.sel) == [250, 0]
    bout.exchange([ATTACK], [], bout.sel, bout.ogre)
    ogre_bashes(bout)
    assert bout.lost(bout.mira, bout.sel) == [500, 250]


def test_the_level_1_monster_is_protected_in_the_same_way(bout):
    bout.exchange(BASH)
    assert bout.lost(bout.ogre, bout.imp) == [250, 0]
    bout.exchange([ATTACK], [], bout.imp, bout.mira)
    bout.exchange(BASH)
    assert bout.lost(bout.imp) == 250


def test_a_friends_area_in_a_fight_not_meant_for_them_passes_over_them_too(bout):
    bout.exchange(BASH, BASH)
    assert bout.lost(bout.sel, bout.imp) == [0, 0]


def test_the_gm_can_say_otherwise_and_then_leave_it_to_levels_again(bout):
    bout.gm.do("meant_for", token=bout.ogre, heroes=None)
    ogre_bashes(bout)
    assert bout.lost(bout.sel) == 250
    bout.gm.do("meant_for", token=bout.ogre, by_level=True)
    ogre_bashes(bout)
    assert bout.lost(bout.sel) == 250


@pytest.mark.parametrize(
    ("mira", "sel", "ogre", "lost"), [(8, 6, 8, 250), (8, 5, 8, 0), (4, 5, 1, 250), (7, 1, 4, 250)]
)
def test_a_monster_suits_the_nearest_level_and_those_within_two_of_it(bout, mira, sel, ogre, lost):
    for token, level in ((bout.mira, mira), (bout.sel, sel), (bout.ogre, ogre)):
        bout.edit(token, sheet={"level": level})
    ogre_bashes(bout)
    assert bout.lost(bout.sel) == lost


def test_an_area_that_only_gives_a_condition_spares_them_too(bout):
    bout.edit(
        bout.ogre, sheet={"skills": [{"name": "Roar", "inflicts": "Frightened", "radius": 2}]}
    )
    tam = bout.add("Tam", [0, 2], bout.ana, sheet={"level": 8})
    bout.exchange([skill("Roar", on="foe")], [], bout.ogre, bout.mira)
    assert [bool(bout.conditions(each)) for each in (bout.mira, tam, bout.sel)] == [
        True,
        True,
        False,
    ]


def test_an_attack_in_a_counter_ends_the_protection_and_being_attacked_does_not(bout):
    bout.exchange([ATTACK], [], bout.ogre, bout.sel)
    ogre_bashes(bout)
    assert bout.lost(bout.sel) == 10
    bout.exchange([], [ATTACK], bout.ogre, bout.sel)
    ogre_bashes(bout)
    assert bout.lost(bout.sel) == 260


def test_protection_ends_when_the_attacker_has_nothing_else_left_to_fight(bout):
    tam = bout.add("Tam", [0, 2], bout.ana, hp=300)
    bout.exchange(BASH, [], bout.ogre, bout.sel)
    assert bout.lost(tam) == 0
    bout.edit(bout.mira, hp=0)
    bout.exchange(BASH, [], bout.ogre, bout.sel)
    assert bout.lost(tam) == 250


def test_the_bash_that_fells_the_last_of_its_own_foes_still_spares_the_rest(bout):
    bout.edit(bout.mira, hp=1)
    ogre_bashes(bout)
    assert (bout.hp(bout.mira), bout.lost(bout.sel)) == (0, 0)


def test_direct_targeting_is_allowed_after_a_warning(bout):
    def warning(target):
        declare = {"type": "declare", "token": bout.mira, "target": target}
        return bout.ana.ask("preview", command=declare)["note"]

    assert (warning(bout.ogre), warning(bout.imp)[:26]) == ("", "Imp is not meant for Mira.")
    bout.exchange(BASH, [], bout.mira, bout.imp)
    assert bout.lost(bout.imp) == 250


def test_the_next_fight_begins_with_everyone_protected(bout):
    bout.exchange([ATTACK], [], bout.sel, bout.ogre)
    bout.gm.do("end_combat")
    bout.gm.do("start_combat")
    ogre_bashes(bout)
    assert bout.lost(bout.sel) == 0


def test_the_gm_pairs_monsters_with_heroes(bout):
    bout.ana.refused("forbidden", "meant_for", token=bout.ogre, heroes=[])
    bout.gm.refused("invalid", "meant_for", token=bout.mira, heroes=[bout.sel])
    bout.gm.refused("invalid", "meant_for", token=bout.ogre, heroes=[bout.imp])
