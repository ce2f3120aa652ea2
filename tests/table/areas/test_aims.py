"""What an aim shows, and that the area then lies so."""

import pytest

from tests.support.game import gesture
from tests.table.areas.lane import FIRE, MIDDLE, MIRA, Lane


def aimed(lane, **fields):
    return lane.gm.ask("area", **fields)


def test_a_cube_centred_beside_its_maker_is_whole_and_a_blast_still_spares_them(lane):
    cube = {"shape": "cube", "centre": (3, 5), "radius_ft": 15, "token": lane.mira}
    area = lane.ana.do("add_area", effect=FIRE, **cube)["id"]
    assert len(lane.ana.view["areas"][area]["cells"]) == 9
    assert len(aimed(lane, effect=FIRE, **cube)["cells"]) == 9
    assert len(aimed(lane, **cube)["cells"]) == 8


def test_a_line_from_elsewhere_has_no_gap_at_its_maker(standard):
    line = {"shape": "line", "toward": (0, 5), "token": standard.mira}
    area = standard.area(FIRE, MIDDLE, 25, **line)
    assert list(MIRA) in standard.gm.view["areas"][area]["cells"]


def test_an_aura_is_aimed_past_those_it_spares(lane):
    friend, foe = lane.add("Rook", (3, 5), lane.ben), lane.add("Rat", (3, 6))
    aura = {"token": lane.mira, "radius_ft": 15, "follows": True}
    shown = aimed(lane, effect={"spares_allies": True}, **aura)
    assert (list(shown["tokens"]), shown["missed"]) == ([foe], {friend: "spared"})


def test_an_aim_tells_who_is_above_and_below_it(lane):
    bat, rat = lane.add("Bat", MIDDLE, gait="fly", altitude_ft=10), lane.add("Rat", (6, 5))
    ice = aimed(lane, centre=MIDDLE, radius_ft=10, effect={"depth_ft": 5})
    assert (list(ice["tokens"]), ice["missed"], ice["altitude_ft"]) == ([rat], {bat: "above"}, 0)
    high = aimed(lane, centre=MIDDLE, radius_ft=5, altitude_ft=10)
    assert (list(high["tokens"]), high["missed"], high["altitude_ft"]) == (
        [bat],
        {rat: "below"},
        10,
    )


@pytest.mark.parametrize("damage", ["-5", "0", "1d4-4", -5])
def test_damage_that_cannot_hurt_is_refused(standard, damage):
    standard.gm.refused(
        "invalid", "add_area", centre=MIDDLE, radius_ft=5, effect={"damage": damage}
    )


@pytest.mark.parametrize(
    ("whose", "text"),
    [
        ("own", "A save halves 2d6 fire damage and avoids Prone."),
        ("monster", "A save halves the fire damage and avoids Prone."),
        ("hidden", "A save halves the damage and avoids a condition."),
    ],
)
def test_a_prompt_says_as_much_of_the_stakes_as_the_seat_may_know(whose, text):
    lane = Lane()
    harm = {"damage": "2d6", "damage_type": "fire", "condition": "Prone", "on": ["enter"]}
    maker = lane.mira if whose == "own" else lane.ogre
    about = {"token": maker, "hidden": whose == "hidden", "name": "Embers"}
    lane.area(harm | {"save": {"difficulty": 1}}, **about)
    lane.corridor()
    lane.walk(lane.mira, MIDDLE)
    assert text in str(lane.ana.prompt(lane.mira))
    lane.ana.answer(lane.mira, "roll")
    told = "Mira saves" + ("" if whose == "hidden" else " against Embers")
    assert told in [line.partition("\n")[0] for line in lane.ana.log]


def test_an_aim_tells_nothing_of_the_hidden_nor_others_whom_it_spares(standard):
    aim = {"centre": MIDDLE, "radius_ft": 10, "effect": {"depth_ft": 5}}
    before = standard.ana.ask("area", **aim)
    standard.add("Bat", MIDDLE, gait="fly", altitude_ft=10, hidden=True)
    standard.add("Rat", (6, 5), hidden=True)
    assert standard.ana.ask("area", **aim) == before
    spy = standard.add("Spy", (5, 6))
    shown = gesture(standard.gm, "aim", **aim | {"effect": {"spares": [spy]}})
    told = {seat for seat, each in shown.items() if each and spy in each["missed"]}
    assert told == {standard.gm.vantage.seat.id}
