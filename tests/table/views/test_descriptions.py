import json

import pytest

from combat.refusal import Refusal
from combat.table.views.descriptions import MOST_LISTED
from tests.support.game import Game
from tests.support.two_rooms import Rooms


def texts(answer, part):
    return [each["text"] for each in answer[part]]


def test_a_creature_is_told_by_distance_bearing_cover_and_health(game):
    mira = game.add("Mira", [5, 8], game.ana)
    goblin = game.add("Goblin 2", [8, 5], hp=10)
    game.add("Sel", [4, 8], game.ben)
    game.add("Ogre", [5, 12], size="large")
    game.gm.do("edit_token", token=goblin, hp=4)
    game.gm.do("add_wall", points=[[8, 5], [8, 6], [9, 6]], kind="low_wall")
    assert texts(game.ana.ask("around", token=mira), "creatures") == [
        "Sel, 5 ft west, unhurt, ally",
        "Goblin 2, 15 ft north-east, half cover, wounded",
        "Ogre, 20 ft south, unhurt, large",
    ]


def test_the_ways_on_end_at_what_is_in_them():
    game = Rooms()
    game.gm.do("paint", cells=[[6, 2]], features=["obstacle"], look="pillar")
    around = game.ana.ask("around", token=game.mira)
    assert around["here"] == "Mira: column 7, row 5, open ground"
    assert around["ways"] == [
        "East: door",
        "West: 25 ft clear, then wall",
        "South: 15 ft clear, then wall",
        "North: 5 ft clear, then pillar",
    ]
    assert [(each["text"], each["door"]) for each in around["things"]] == [
        ("Closed door, 5 ft east", game.door)
    ]


def test_a_large_creatures_ways_on_start_at_its_edge(game):
    giant = game.add("Giant", [5, 5], size="huge")
    game.add("Mira", [10, 5])
    ways = game.gm.ask("around", token=giant)["ways"]
    assert ways[:3] == [
        "East: 10 ft clear, then Mira",
        "West: 25 ft clear, then the edge of the map",
        "South: 30 ft clear, then the edge of the map",
    ]


def test_a_hex_has_six_ways_on():
    game = Game(grid="hex_pointy", width=40, height=14)
    mira = game.add("Mira", [2, 6], game.ana)
    game.add("Ogre", [3, 4])
    ways = dict(way.split(": ") for way in game.ana.ask("around", token=mira)["ways"])
    assert ways.keys() == {"East", "West", "North-east", "North-west", "South-east", "South-west"}
    assert ways["North-east"] == "5 ft clear, then Ogre"
    assert ways["West"] == "10 ft clear, then the edge of the map"
    assert ways["East"] == "60 ft clear at least"


def test_a_cell_is_told_as_far_as_it_is_known():
    game = Rooms()
    pool = {"at": [10, 4], "token": game.mira}
    assert game.ana.ask("cell", **pool)["text"] == "20 ft east, unexplored"
    game.open()
    assert game.ana.ask("cell", **pool)["text"] == "20 ft east, water, knee deep"
    corner = game.ana.ask("cell", at=[1, 1], token=game.mira)["text"]
    assert corner == "25 ft north-west, open ground, wall to the west, wall to the north"
    with pytest.raises(Refusal, match="off the map"):
        game.ana.ask("cell", at=[99, 1])


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_the_words_keep_the_secrets(fog):
    game = Rooms(fog, kind="secret_door")
    game.add("Shade", [4, 4], hidden=True)
    game.gm.do("add_trap", cells=[[5, 4]], text="Darts")
    told = [game.ana.ask("cell", at=[x, 4], token=game.mira) for x in range(4, 9)]
    told = json.dumps([told, game.ana.ask("around", token=game.mira)]).lower()
    assert [word for word in ("shade", "door", "trap") if word in told] == []
    assert ("ogre" in told) == (fog == "off")
    known = json.dumps(game.gm.ask("around", token=game.mira)).lower()
    assert all(word in known for word in ("shade", "secret door", "trap"))


def test_a_crowd_is_cut_to_the_nearest(game):
    game.add("Rat", [10, 7], count=MOST_LISTED + 5)
    around = game.ana.ask("around")
    assert (len(around["creatures"]), around["more"]) == (MOST_LISTED, 5)
