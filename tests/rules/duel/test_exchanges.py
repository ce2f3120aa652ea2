"""A plan against a counter: the beats, and what meets an attack."""

import pytest

from tests.rules.duel.bout import APART, ATTACK, BLOCK, DODGE, FOLLOW, Bout, move, skill, talk, when

WORKED = [move(4, 1), ATTACK, when("attack", DODGE)]


def test_against_dodge_attack_nobody_is_hurt():
    bout = Bout(APART)
    assert bout.exchange(WORKED, [DODGE, ATTACK]) == [
        "Mira moves",
        "Mira attacks Ogre, who dodges",
        "Ogre attacks Mira, who dodges",
    ]
    assert bout.lost(bout.mira, bout.ogre) == [0, 0]
    assert (bout.at(bout.mira), bout.at(bout.ogre)) == ((4, 1), (5, 1))


def test_against_attack_dodge_the_foe_strikes_first_and_nobody_is_hurt():
    bout = Bout(APART)
    assert bout.exchange(WORKED, [ATTACK, DODGE]) == [
        "Mira moves",
        "Ogre attacks Mira, who dodges",
        "Mira attacks Ogre, who dodges",
    ]
    assert bout.lost(bout.mira, bout.ogre) == [0, 0]


def test_against_attack_attack_the_actor_dodges_the_first_hits_and_takes_the_second():
    bout = Bout(APART, ogre={"damage": 7})
    assert bout.exchange(WORKED, [ATTACK, ATTACK]) == [
        "Mira moves",
        "Ogre attacks Mira, who dodges",
        "Mira attacks Ogre, who takes 10",
        "Ogre attacks Mira, who takes 7",
    ]
    assert bout.lost(bout.mira, bout.ogre) == [7, 10]


def test_every_screen_gets_the_same_cards_and_beats_in_one_entry():
    bout = Bout(APART)
    bout.exchange(WORKED, [DODGE, ATTACK])
    for kind in ("cards", "beat", "walk"):
        assert bout.latest(kind, bout.ana) == bout.latest(kind, bout.ben) == bout.latest(kind)
    rows = [[face["suit"] for face in cue["faces"]] for cue in bout.latest("cards")]
    assert rows == [["move", "attack", "if"], ["dodge", "attack"]]
    beats = [(cue["beat"], cue["card"], cue["outcome"]) for cue in bout.latest("beat")]
    assert beats == [(1, 0, "done"), (2, 1, "stopped"), (3, 1, "stopped")]
    assert bout.latest("beat")[2]["met_by"] == {"token": bout.mira, "card": 2, "suit": "dodge"}
    assert [line.get("beat") for line in bout.ben.view["log"][-5:]] == [None, None, 1, 2, 3]
    assert bout.turn == (1, "Ogre")


def test_either_side_may_lock_first():
    bout = Bout()
    bout.declare()
    assert bout.waiting == ["Mira", "Ogre"]
    bout.lock(bout.ogre, ATTACK)
    assert (bout.waiting, bout.lost(bout.mira)) == (["Mira"], 0)
    bout.lock(bout.mira, ATTACK)
    assert bout.lost(bout.mira, bout.ogre) == [10, 10]


def test_a_counter_provokes_no_counter():
    bout = Bout()
    bout.exchange([], [ATTACK, ATTACK])
    assert (bout.waiting, bout.lost(bout.mira)) == ([], 20)


def test_with_no_target_the_plan_simply_plays():
    bout = Bout(APART)
    assert bout.alone(move(0, 6), move(0, 9), talk("Run for it")) == [
        "Mira says “Run for it”",
        "Mira moves",
        "Mira moves",
    ]
    assert (bout.at(bout.mira), bout.turn) == ((0, 9), (1, "Ogre"))


def test_words_that_describe_an_action_are_shown_and_change_nothing():
    bout = Bout()
    bout.exchange([ATTACK | {"words": "straight for the neck, as hard as I can"}])
    assert "straight for the neck" in bout.ben.log[-1]
    assert bout.lost(bout.ogre) == 10


def test_a_plain_defence_guards_only_from_its_place_in_the_order():
    bout = Bout()
    assert bout.exchange([ATTACK, DODGE], [ATTACK]) == [
        "Ogre attacks Mira, who takes 10",
        "Mira attacks Ogre, who takes 10",
        "Mira dodges, guarding nothing",
    ]


def test_the_editor_says_when_a_defence_comes_too_late():
    bout = Bout()
    bout.declare()
    assert "Too late" in bout.planner(bout.mira, ATTACK, DODGE)["laid"][1]["warning"]
    assert bout.planner(bout.mira, DODGE, ATTACK)["laid"][0]["warning"] is None


def test_if_both_wait_the_counters_defence_guards_nothing():
    assert Bout().exchange([DODGE, ATTACK], [DODGE, ATTACK]) == [
        "Ogre dodges, guarding nothing",
        "Ogre attacks Mira, who dodges",
        "Mira attacks Ogre, who takes 10",
    ]


@pytest.mark.parametrize("defence", [DODGE, BLOCK])
def test_a_defence_stops_one_attack_wholly(defence):
    bout = Bout(mira={"damage": 60})
    bout.exchange([ATTACK, ATTACK], [defence], dice=[6])
    assert (bout.lost(bout.ogre), bout.at(bout.ogre)) == (60, (2, 1))


def test_the_fallen_do_nothing_more():
    bout = Bout(mira={"hp": 10})
    assert bout.exchange([ATTACK, ATTACK], [ATTACK, ATTACK]) == [
        "Ogre attacks Mira, who takes 10",
        "Mira is already down",
    ]


def test_lifted_limits_do_not_keep_the_fallen_fighting():
    bout = Bout(mira={"hp": 10})
    bout.edit(bout.mira, waived=True)
    bout.exchange([ATTACK], [ATTACK])
    assert bout.lost(bout.ogre) == 0


def test_the_helpless_get_no_counter():
    bout = Bout()
    bout.gm.do("add_condition", token=bout.ogre, name="Asleep")
    bout.declare()
    assert bout.waiting == ["Mira"]


class TestBlocks:
    @pytest.mark.parametrize("face", range(1, 7))
    def test_a_weapon_breaks_one_time_in_six_and_still_stops_the_blow(self, face):
        bout = Bout()
        bout.exchange([ATTACK], [BLOCK], dice=[face])
        assert (bout.sheet(bout.ogre)["weapon_broken"], bout.lost(bout.ogre)) == (face == 1, 0)

    def test_a_shield_never_breaks(self):
        bout = Bout(ogre={"shield": True})
        bout.exchange([ATTACK, ATTACK], [BLOCK, BLOCK], dice=[1, 1])
        assert (bout.sheet(bout.ogre)["weapon_broken"], bout.lost(bout.ogre)) == (False, 0)

    def test_a_broken_weapon_blocks_no_more(self):
        bout = Bout()
        bout.exchange([ATTACK, ATTACK], [BLOCK, BLOCK], dice=[1, 6])
        assert bout.lost(bout.ogre) == 10
        bout.declare()
        assert "broken weapon cannot block" in bout.refused(bout.ogre, BLOCK)

    @pytest.mark.parametrize(("share", "dealt"), [("full", 10), ("half", 5), ("none", 0)])
    def test_the_table_says_what_a_broken_weapon_deals(self, share, dealt):
        bout = Bout(mira={"weapon_broken": True})
        bout.set(broken_weapon=share)
        bout.exchange([ATTACK])
        assert bout.lost(bout.ogre) == dealt


class TestMidMove:
    @pytest.mark.parametrize("face", range(1, 7))
    def test_an_attack_that_meets_a_move_misses_half_the_time(self, face):
        bout = Bout()
        bout.exchange([ATTACK], [move(6, 1)], dice=[face])
        assert (bout.lost(bout.ogre), bout.at(bout.ogre)) == (10 * (face <= 3), (6, 1))

    def test_the_next_attack_finds_the_foe_gone(self):
        beats = Bout().exchange([ATTACK, ATTACK], [move(6, 1)], dice=[4])
        assert beats[1] == "Mira attacks Ogre, who is out of reach"

    def test_a_follower_catches_up(self):
        bout = Bout()
        bout.exchange([ATTACK, FOLLOW, ATTACK], [move(6, 1)], dice=[4])
        assert (bout.at(bout.mira), bout.lost(bout.ogre)) == ((5, 1), 10)

    @pytest.mark.parametrize("face", range(1, 7))
    @pytest.mark.parametrize("counter", [[ATTACK], [DODGE, ATTACK], [ATTACK, ATTACK]])
    def test_an_attack_that_reaches_where_a_move_starts_meets_it(self, face, counter):
        bout = Bout()
        bout.exchange([move(1, 5)], counter, dice=[face])
        assert (bout.lost(bout.mira), bout.at(bout.mira)) == (10 * (face <= 3), (1, 5))

    def test_so_does_one_that_reaches_both_ends(self):
        bout = Bout(APART, ogre={"reach": 6})
        beats = bout.exchange([move(4, 1)], [ATTACK], dice=[4])
        assert beats[1] == "Ogre attacks Mira, who slips away in mid-move"

    def test_one_that_reaches_only_where_it_ends_just_hits(self):
        bout = Bout(APART)
        bout.exchange([move(4, 1)], [ATTACK], dice=[6])
        assert bout.lost(bout.mira) == 10

    def test_a_counters_move_is_met_too(self):
        bout = Bout()
        bout.exchange([DODGE, ATTACK], [move(6, 1), ATTACK], dice=[1])
        assert bout.lost(bout.ogre) == 10

    def test_one_who_follows_first_has_let_the_move_go_by(self):
        bout = Bout()
        bout.exchange([move(1, 5)], [FOLLOW, ATTACK], dice=[6])
        assert bout.lost(bout.mira) == 10

    @pytest.mark.parametrize("counter", [[DODGE, ATTACK], [ATTACK, DODGE]])
    def test_the_worked_exchanges_hold_against_a_foe_who_reaches_the_start(self, counter):
        bout = Bout(APART, ogre={"reach": 6})
        beats = bout.exchange(WORKED, counter, dice=[1])
        assert beats == Bout(APART).exchange(WORKED, counter)


class TestConditions:
    CURSE = skill("Curse", on="foe")

    @pytest.fixture
    def bout(self):
        cursing = {"skills": [{"name": "Curse", "inflicts": "Poisoned", "turns": 3}]}
        return Bout(mira=cursing, ogre=cursing)

    @pytest.mark.parametrize(
        ("counter", "face", "caught"),
        [
            ([], 6, True),
            ([DODGE], 6, False),
            ([BLOCK], 6, False),
            ([move(6, 1)], 4, False),
            ([move(6, 1)], 3, True),
        ],
    )
    def test_a_skill_that_only_gives_one_is_met_like_an_attack(self, bout, counter, face, caught):
        bout.exchange([self.CURSE], counter, dice=[face])
        assert (bout.conditions(bout.ogre), bout.lost(bout.ogre)) == (["Poisoned"] * caught, 0)

    def test_an_if_dodges_it(self, bout):
        beats = bout.exchange([when("attack", DODGE)], [self.CURSE])
        assert beats == ["Ogre uses Curse on Mira, who dodges"]

    def test_it_is_not_one_of_the_two_attacks(self, bout):
        bout.exchange([self.CURSE, ATTACK, ATTACK], [DODGE])
        assert (bout.conditions(bout.ogre), bout.lost(bout.ogre)) == ([], 20)


class TestIf:
    def test_it_fires_once(self):
        bout = Bout()
        bout.exchange([when("attack", DODGE)], [ATTACK, ATTACK])
        assert bout.lost(bout.mira) == 10

    def test_one_that_attacks_strikes_first_and_stops_nothing(self):
        assert Bout().exchange([when("attack", ATTACK)], [ATTACK]) == [
            "Mira attacks Ogre, who takes 10",
            "Ogre attacks Mira, who takes 10",
        ]

    def test_one_that_kills_saves_its_writer(self):
        bout = Bout(ogre={"hp": 10})
        bout.exchange([when("attack", ATTACK)], [ATTACK])
        assert bout.lost(bout.mira) == 0

    @pytest.mark.parametrize("trigger", ["attack", "block", "dodge", "move"])
    @pytest.mark.parametrize("action", [ATTACK, BLOCK, DODGE, move(4, 1)])
    def test_it_fires_just_before_the_action_that_it_names_and_no_other(self, trigger, action):
        beats = Bout().exchange([when(trigger, talk("Ha"))], [action])
        assert beats[:-1] == ["Mira says “Ha”"] * (trigger == action["do"])

    def test_a_skill_that_deals_damage_is_an_attack(self):
        bout = Bout(ogre={"skills": [{"name": "Maul", "damage": 30}]})
        beats = bout.exchange([when("attack", DODGE)], [skill("Maul")])
        assert beats == ["Ogre uses Maul on Mira, who dodges"]

    def test_it_comes_before_the_next_plain_defence(self):
        bout = Bout(mira={"shield": True})
        assert bout.exchange([BLOCK, when("attack", DODGE)], [ATTACK, ATTACK]) == [
            "Ogre attacks Mira, who dodges",
            "Ogre attacks Mira, who blocks with a shield",
        ]

    def test_an_attack_out_of_reach_uses_up_no_defence(self):
        bout = Bout(APART, ogre={"skills": [{"name": "Rock", "damage": 30, "reach": 6}]})
        assert bout.exchange([when("attack", DODGE)], [ATTACK, skill("Rock")]) == [
            "Ogre attacks Mira, who is out of reach",
            "Ogre uses Rock on Mira, who dodges",
        ]
