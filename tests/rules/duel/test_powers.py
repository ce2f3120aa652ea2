"""Attack skills, spells, items, special actions and Shirra stones."""

import pytest

from tests.rules.duel.bout import APART, ATTACK, DODGE, Bout, item, skill, special, when

MAUL = {"name": "Maul", "damage": 30, "mana": 4}
MAULER = {"mana": 10, "skills": [MAUL]}
PARTY = "B A g . . . . . i"


class TestSkills:
    def test_one_costs_its_mana_whether_or_not_it_hits(self):
        bout = Bout(mira=MAULER)
        bout.exchange([skill("Maul"), skill("maul")], [DODGE])
        assert (bout.lost(bout.ogre), bout.sheet(bout.mira)["mana"]) == (30, 2)

    def test_one_in_an_if_that_never_fires_costs_nothing(self):
        bout = Bout(mira=MAULER)
        bout.exchange([when("block", skill("Maul"))], [DODGE])
        assert bout.sheet(bout.mira)["mana"] == 10

    @pytest.mark.parametrize(("safe", "taken"), [(False, 20), (True, 0)])
    def test_a_1trn_move_may_be_safe_from_being_hit(self, safe, taken):
        bout = Bout(mira={"mana": 4, "skills": [MAUL | {"1trn": True, "safe": safe}]})
        bout.exchange([skill("Maul")], [ATTACK, ATTACK])
        assert bout.lost(bout.mira, bout.ogre) == [taken, 30]

    def test_one_who_is_safe_does_not_make_the_bystanders_so(self):
        stomp = {"name": "Stomp", "damage": 8, "radius": 1}
        ward = {"name": "Ward", "1trn": True, "safe": True}
        bout = Bout(PARTY, mira={"skills": [ward]}, ogre={"skills": [stomp]})
        bout.exchange([skill("Ward")], [skill("Stomp")])
        assert bout.lost(bout.mira, bout.sel) == [0, 8]

    def test_one_can_leave_a_condition_that_ends_the_foes_part(self):
        bout = Bout(ogre={"skills": [{"name": "Lull", "damage": 1, "inflicts": "Asleep"}]})
        bout.exchange([ATTACK], [skill("Lull")])
        assert (bout.conditions(bout.mira), bout.lost(bout.ogre)) == (["Asleep"], 0)

    def test_one_that_hurts_and_heals_heals_its_user_only_on_a_hit(self):
        bout = Bout(mira={"hp": 50, "skills": [{"name": "Drain", "damage": 6, "heals": 6}]})
        bout.exchange([skill("Drain"), skill("Drain")], [DODGE])
        assert bout.lost(bout.mira, bout.ogre) == [44, 6]

    def test_one_used_on_a_foe_needs_that_foe_as_the_target(self):
        bout = Bout(mira={"skills": [{"name": "Hex", "inflicts": "Cursed", "reach": 20}]})
        bout.declare()
        assert "name them as the target" in bout.refused(bout.mira, skill("Hex", on=bout.imp))
        bout.lock(bout.mira, skill("Hex", on="foe"))
        bout.lock(bout.ogre)
        assert bout.conditions(bout.ogre) == ["Cursed"]

    def test_the_gms_edit_to_one_that_is_locked_counts_from_its_next_use(self):
        bout = Bout(mira=MAULER)
        bout.declare()
        bout.lock(bout.mira, skill("Maul"))
        bout.edit(bout.mira, sheet={"skills": [MAUL | {"damage": 3, "mana": 0}]})
        bout.lock(bout.ogre)
        bout.exchange([skill("Maul")])
        assert bout.lost(bout.ogre) == 30 + 3


class TestSeen:
    def test_an_if_can_name_a_skill_once_its_writer_has_seen_it(self):
        bout = Bout(ogre=MAULER)
        bout.declare()
        assert "has seen" in bout.refused(bout.mira, when("Maul", DODGE))
        bout.lock(bout.mira)
        bout.lock(bout.ogre, skill("Maul"))
        assert bout.exchange([when("Maul", DODGE)], [ATTACK, skill("Maul")]) == [
            "Ogre attacks Mira, who takes 10",
            "Ogre uses Maul on Mira, who dodges",
        ]

    def test_onlookers_see_it_too_but_not_through_a_wall(self):
        bout = Bout("i|B A g . r", mira=MAULER)
        bout.exchange([skill("Maul")])
        seen = [bout.sheet(token)["seen"] for token in (bout.sel, bout.rat, bout.imp)]
        assert seen == [["Maul"], ["Maul"], []]

    def test_a_skill_that_is_written_and_never_used_is_not_seen(self):
        bout = Bout(mira=MAULER)
        bout.exchange([when("block", skill("Maul"))])
        assert bout.sheet(bout.ogre)["seen"] == []

    def test_only_the_gm_writes_in_what_was_seen(self):
        bout = Bout()
        bout.ana.refused("forbidden", "edit_token", token=bout.mira, sheet={"seen": ["Maul"]})


class TestSpells:
    @pytest.mark.parametrize(
        ("spell", "name"),
        [
            ({"spell": "fire"}, "Fire"),
            ({"spell": "fire", "tier": 2}, "Fira"),
            ({"spell": "fire", "tier": 3}, "Firaga"),
            ({"spell": "fire", "tier": 4, "called": "Firaja"}, "Firaja"),
            ({"spell": "water"}, "Water"),
            ({"spell": "thunder"}, "Thunder"),
            ({"spell": "blizzard"}, "Blizzard"),
            ({"spell": "light"}, "Lles"),
            ({"spell": "arcanum"}, "Curr"),
        ],
    )
    def test_each_is_1trn_and_takes_a_new_name_as_it_rises(self, spell, name):
        mira = {"mana": 5, "spells": [spell | {"power": 25}]}
        bout = Bout(APART, mira=mira, ogre={"defences": {"magus": 5}})
        bout.declare()
        assert "takes the whole turn" in bout.refused(bout.mira, skill(name), DODGE)
        bout.lock(bout.mira, skill(name))
        bout.lock(bout.ogre)
        assert (bout.lost(bout.ogre), bout.sheet(bout.mira)["mana"]) == (20, 0)

    def test_cure_heals_up_to_full_and_needs_no_target(self):
        bout = Bout(
            PARTY, mira={"mana": 5, "spells": [{"spell": "cure", "power": 25}]}, sel={"hp": 90}
        )
        assert bout.alone(skill("Cure", on=bout.sel)) == ["Mira uses Cure on Sel"]
        assert bout.lost(bout.sel) == 0

    def test_a_cure_with_a_radius_is_one_roll_for_every_living_friend(self):
        cure = {"spell": "cure", "power": "1d6", "radius": 2, "mana": 0}
        hurt = {"hp": 50}
        bout = Bout("C B A g", mira=hurt | {"spells": [cure]}, sel=hurt, tam={"hp": 0}, ogre=hurt)
        bout.exchange([skill("Cure")], actor=bout.mira, dice=[4, 1])
        assert bout.lost(bout.mira, bout.sel, bout.tam, bout.ogre) == [46, 46, 100, 50]

    def test_cure_is_not_for_the_dead(self):
        bout = Bout(PARTY, mira={"mana": 5, "spells": [{"spell": "cure"}]}, sel={"hp": 0})
        bout.declare(bout.mira)
        assert "Only a Rez stone" in bout.refused(bout.mira, skill("Cure", on=bout.sel))


class TestItems:
    def test_each_use_takes_one(self):
        bout = Bout(mira={"hp": 50, "items": [{"name": "Salve", "heals": 5, "count": 3}]})
        bout.alone(item("Salve"), item("Salve"))
        assert (bout.hp(bout.mira), bout.sheet(bout.mira)["items"][0]["count"]) == (60, 1)

    def test_one_can_restore_mana_up_to_the_most(self):
        bout = Bout(mira={"max_mana": 8, "items": [{"name": "Ether", "restores": 20}]})
        bout.alone(item("Ether"))
        assert bout.sheet(bout.mira)["mana"] == 8

    def test_one_for_a_friend_out_of_reach_is_kept(self):
        bout = Bout(mira={"items": [{"name": "Salve", "heals": 5}]})
        assert bout.alone(item("Salve", on=bout.sel)) == ["Mira keeps Salve: Sel is out of reach"]
        assert bout.sheet(bout.mira)["items"][0]["count"] == 1


class TestSpecials:
    def test_the_gm_defines_one_that_either_side_can_use(self):
        bout = Bout()
        bout.set(specials=[{"name": "Topple", "damage": 15}])
        bout.exchange([special("Topple")], [special("Topple")])
        assert bout.lost(bout.mira, bout.ogre) == [15, 15]

    def test_they_end_with_the_fight_unless_they_are_kept(self):
        bout = Bout()
        bout.set(specials=[{"name": "Topple"}, {"name": "Pray", "lasting": True}])
        bout.gm.do("end_combat")
        assert [each["name"] for each in bout.ana.view["table"]["settings"]["specials"]] == ["Pray"]


class TestStones:
    def test_health_heals_the_living_to_full(self):
        bout = Bout(PARTY, mira={"stones": ["health"]}, sel={"hp": 1})
        bout.alone(item("Health stone", on=bout.sel))
        assert bout.lost(bout.sel) == 0

    def test_mana_refills_even_from_nothing(self):
        bout = Bout(mira={"stones": ["mana"], "mana": 0, "max_mana": 90})
        bout.alone(item("Mana stone"))
        assert bout.sheet(bout.mira)["mana"] == 90

    def test_rez_raises_the_dead_with_one_hp_and_they_take_their_turn(self):
        bout = Bout(PARTY, mira={"stones": ["rez"]}, sel={"hp": 0})
        bout.alone(item("Rez stone", on=bout.sel))
        assert (bout.hp(bout.sel), bout.turn) == (1, (1, "Sel"))

    def test_health_does_nothing_for_the_dead_nor_rez_for_the_living(self):
        bout = Bout(PARTY, mira={"stones": ["health", "rez"]}, sel={"hp": 0})
        bout.declare(bout.mira)
        assert "nothing for the dead" in bout.refused(bout.mira, item("Health stone", on=bout.sel))
        assert "Mira is alive" in bout.refused(bout.mira, item("Rez stone"))

    def test_health_does_not_raise_one_whom_the_counter_has_just_killed(self):
        ogre = {"skills": [{"name": "Stomp", "damage": 8, "radius": 1}]}
        bout = Bout(PARTY, mira={"stones": ["health"]}, sel={"hp": 5}, ogre=ogre)
        beats = bout.exchange([item("Health stone", on=bout.sel)], [skill("Stomp")])
        assert beats[-1] == "Mira keeps Health stone: Sel is dead"
        assert (bout.hp(bout.sel), bout.sheet(bout.mira)["stones"][0]["spent"]) == (0, False)

    def test_each_is_spent_until_the_gm_refreshes_it(self):
        bout = Bout(mira={"stones": ["health", "health"]})
        for _ in range(2):
            bout.alone(item("Health stone"))
        bout.gm.do("end_combat")
        bout.declare(bout.mira)
        assert "until the GM refreshes" in bout.refused(
            bout.mira, item("Health stone"), code="spent"
        )
        bout.ana.refused("forbidden", "refresh_stones", token=bout.mira)
        bout.gm.do("refresh_stones")
        assert bout.lock(bout.mira, item("Health stone")) == {"played": True}

    def test_there_are_at_most_three(self):
        bout = Bout()
        bout.gm.refused("too_large", "edit_token", token=bout.mira, sheet={"stones": ["rez"] * 4})

    def test_only_the_gm_changes_a_stone(self):
        bout = Bout(mira={"stones": [{"kind": "health", "spent": True}]})
        for stones in (["rez"], ["health"], []):
            bout.ana.refused("forbidden", "edit_token", token=bout.mira, sheet={"stones": stones})
        bout.ana.do("edit_token", token=bout.mira, sheet={"reach": 2})
        bout.edit(bout.mira, sheet={"stones": ["rez"]})
        assert bout.sheet(bout.mira)["stones"] == [{"kind": "rez", "spent": False}]


@pytest.mark.parametrize("damage", [10, None])
def test_overruling_a_hit_takes_back_its_condition(damage):
    bout = Bout(mira={"skills": [{"name": "Sting", "damage": damage, "inflicts": "Poisoned"}]})
    bout.exchange([skill("Sting", on="foe")])
    assert bout.conditions(bout.ogre) == ["Poisoned"]
    [blow] = [line["blow"] for line in bout.gm.view["log"] if "blow" in line]
    bout.gm.do("overrule", blow=blow, damage="none")
    assert (bout.lost(bout.ogre), bout.conditions(bout.ogre)) == (0, [])
