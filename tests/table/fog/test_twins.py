"""Two tables that differ only in secrets send a player the same, but for `seq` and random ids.

The east of each map is a vault that the party can neither enter nor see into. At one of the two
tables the GM keeps filling it, and making other secret changes, while both play the same game.
"""

import json
from itertools import pairwise
from math import dist
from random import Random

import pytest
import shapely

from combat.mat.board.walls import WALL_KINDS
from combat.table.state.light_kinds import LIGHT_KINDS
from tests.importers.files import donjon, portal, read, uvtt, watabou
from tests.support.imports import bring_in
from tests.support.sweeps import sweep
from tests.support.twins import HEIGHT, WIDTH, SplitDice, Twin

PLANS = [
    {"fog": "sight"},
    {"fog": "sight", "dark": True},
    {"fog": "sight", "own_sight": True, "lighting": "dim"},
    {"fog": "manual", "lighting": "dark"},
    {"fog": "off"},
]
OPTICS = {"blocks_sight": True}, {"light": "darkness"}, {"light": "light"}
VAULT = 13  # every cell from this column on is inside it


def outside(random):
    return [random.randint(0, 8), random.randint(0, HEIGHT - 1)]


def inside(random):
    return [random.randint(VAULT + 1, WIDTH - 1), random.randint(0, HEIGHT - 1)]


def anywhere(random):
    return random.choice([outside, inside])(random)


def along(random, line):
    """A cell's width of a wall, rounded as a browser would."""
    (x0, y0), (x1, y1) = line
    share = random.uniform(0.05, 0.7)
    return [
        [round(x0 + (x1 - x0) * s, 4), round(y0 + (y1 - y0) * s, 4)] for s in (share, share + 0.25)
    ]


def build(random, plan, border):
    yield "add_wall", {"points": border}
    yield "add_room", {"shape": "round", "points": [[1, 6], [random.randint(4, 8), 11]]}
    for _ in range(7):
        corners = [outside(random) for _ in range(random.choice([2, 2, 3]))]
        kind = random.choice(["wall", "wall", "door", "window", "low_wall"])
        yield "add_wall", {"points": corners[: 2 if kind == "door" else 3], "kind": kind}
    for feature in ("obstacle", "water_knee", "low_obstacle", "flagstones"):
        yield "paint", {"cells": [outside(random) for _ in range(4)], "features": [feature]}
    yield "add_light", {"at": outside(random)}
    yield "add_prop", {"kind": "cart", "at": [4.5, 2.5], "turn": 30}
    yield "add_mark", {"points": [outside(random), inside(random)]}
    yield "configure", plan


def secret(random, game, border, fogged):
    """Something that no player may learn of."""
    pick = random.choice
    scene = game.state.seats[game.ana.id].scene
    walls = [wall for wall in game.state.walls.values() if wall.scene == scene]
    others = [shapely.LineString(wall.points) for wall in walls if wall.seems != "wall"]
    lines = [line for wall in walls if wall.kind == "wall" for line in pairwise(wall.points)]
    # A door cut into a window, or over one, is no secret.
    bare = [
        line for line in lines if all((shapely.LineString(line) & o).length == 0 for o in others)
    ]
    lurker = pick([t.id for t in game.state.tokens.values() if t.name == "Lurker"] or ["none"])
    monster = {"name": "Lurker", "at": inside(random), "shown": True, "light_ft": pick([0, 30])}
    door = along(random, pick([line for line in bare if dist(*line) > 1]))
    arcs = [wall.points for wall in walls if wall.kind == "wall" and len(wall.points) > 4]
    arcs = [arc[i : i + 3] for arc in arcs for i in range(len(arc) - 2)]
    curve = pick([arc for arc in arcs if all(line in bare for line in pairwise(arc))] or [door])
    # A lock is a secret until someone tries it, so only those out of reach are turned.
    locks = [w.id for w in walls if w.kind == "secret_door" or w.points[0][0] > VAULT]
    always = [
        ("add_token", monster | {"hidden": not fogged, "initiative": 0}),
        ("place", {"token": lurker, "to": inside(random)}),
        ("edit_token", {"token": lurker, "hp_change": -6}),
        ("add_condition", {"token": lurker, "name": "Prone"}),
        ("roll", {"token": lurker, "dice": "1d6"}),
        ("add_note", {"at": anywhere(random), "text": "Treasure"}),
        ("add_trap", {"cells": [inside(random)], "shown": fogged}),
        ("add_light", {"at": inside(random), "kind": pick(list(LIGHT_KINDS)) if fogged else None}),
        ("edit_wall", {"wall": pick(walls).id, "durability": 5000}),
        ("save_token", {"token": lurker}),
        ("add_wall", {"points": door, "kind": "secret_door", "replace": pick([True, False])}),
        ("add_opening", {"points": door, "kind": "secret_door", "locked": pick([True, False])}),
        *[("add_opening", {"points": curve, "kind": "secret_door"})] * 2,
        ("edit_wall", {"wall": pick(locks or ["none"]), "locked": True}),
    ]
    behind = [[x + 0.5, y] for x, y in (inside(random), inside(random))]
    touching = along(random, pick(list(pairwise(border))))[0]
    in_fog = [
        ("add_wall", {"points": behind, "kind": pick(list(WALL_KINDS))}),
        ("add_wall", {"points": [touching, [VAULT + 4, touching[1]]]}),
        ("paint", {"cells": [inside(random)], "features": [pick(["obstacle", "rough"])]}),
        *[("add_prop", {"kind": pick(["tree", "campfire", "table"]), "at": behind[0]})] * 2,
        ("add_mark", {"points": behind, "text": pick([None, "Vault"])}),
        ("add_room", {"shape": "round", "points": [[VAULT + 2, 1], inside(random)]}),
        ("add_area", {"centre": [WIDTH - 2, 5], "radius_ft": 10}),
        ("add_area", {"centre": [WIDTH - 2, 5], "radius_ft": 10, "effect": pick(OPTICS)}),
        *[("set_height", {"cells": [inside(random)], "feet": pick([-20, 5, 40])})] * 3,
        ("add_wall", {"points": behind, "height_ft": 10}),
        ("add_token", monster | {"gait": "fly", "altitude_ft": 30, "initiative": 0}),
        (
            "set_door",
            {"wall": pick([w.id for w in walls if w.points[0][0] > VAULT] or ["-"]), "open": True},
        ),
    ]
    return pick(always + in_fog * fogged)


def request(random, game):
    """One that is the same at both tables, since it is drawn from the one with no secrets."""
    pick = random.choice
    names = {token.name: token.id for token in game.state.tokens.values()}
    mira, sel, wolf = (names.get(name, "none") for name in ("Mira", "Sel", "Wolf"))
    door = pick([wall.id for wall in game.state.walls.values() if wall.kind == "door"] or ["none"])
    aim = {"centre": anywhere(random), "radius_ft": 20, "token": mira}
    harm = {"difficulty": 10, "damage": "1"}
    return pick(
        [
            *[("ana", "do", "move", {"token": mira, "to": anywhere(random)})] * 4,
            ("ben", "do", "move", {"token": sel, "to": outside(random)}),
            ("gm", "do", "place", {"token": pick([mira, wolf]), "to": outside(random)}),
            ("gm", "do", "move", {"token": wolf, "to": outside(random)}),
            (pick(["ana", "gm"]), "do", "set_door", {"wall": door, "open": pick([True, False])}),
            ("ana", "do", "attack", {"token": mira, "target": wolf}),
            ("ana", "do", "add_area", aim),
            ("ana", "do", "undo", {}),
            (
                pick(["ana", "gm"]),
                "do",
                "carry_light",
                {"token": mira, "kind": pick(list(LIGHT_KINDS))},
            ),
            ("ana", "ask", "sight", {"token": wolf, "target": mira}),
            ("gm", "do", pick(["reveal", "reveal", "conceal"]), {"room": [1.3, 1.6]}),
            ("gm", "do", "reveal", {"cells": [outside(random) for _ in range(9)]}),
            ("ana", "ask", "reach", {"token": mira}),
            ("ana", "ask", "route", {"token": mira, "to": anywhere(random)}),
            ("ana", "ask", "cover", {"token": mira, "target": wolf}),
            ("ana", "ask", "attack_odds", {"token": mira, "target": wolf}),
            ("ana", "ask", "area", aim),
            ("ana", "ask", "around", {"token": mira}),
            ("ana", "ask", "cell", {"token": mira, "at": anywhere(random)}),
            ("ana", "ask", "blast_odds", aim | harm),
            (pick(["ana", "gm"]), "gesture", "aim", aim),
            (pick(["ana", "gm"]), "gesture", "drag", {"token": mira, "to": outside(random)}),
            (
                pick(["ana", "gm"]),
                "gesture",
                "ruler",
                {"cells": [anywhere(random), outside(random)]},
            ),
        ]
    )


@pytest.mark.parametrize("seed", sweep(range(10), 2))
def test_secrets_change_nothing_that_a_player_is_sent(seed):
    random, plan = Random(seed), PLANS[seed % 5]
    plain, full = twins = Twin(seed), Twin(seed)
    bend = random.choice([10, 10, 10.37])
    border = [[10, -1], [bend, 5], [random.choice([10, 10.81]), HEIGHT + 1]]
    opening = [("gm", "do", *command) for command in build(random, plan, border)]
    for name, owner in (("Mira", plain.ana.id), ("Sel", plain.ben.id), ("Wolf", None)):
        fields = {"name": name, "owner": owner, "darkvision_ft": 15, "sheet": {"reach_ft": 60}}
        opening += [("gm", "do", "add_token", fields | {"at": outside(random)})]
    secrets = 0
    for number in range(len(opening) + 50):
        step = opening[number] if number < len(opening) else request(random, plain)
        sent = [twin.step(number, *step) for twin in twins]
        assert sent[0] == sent[1], step
        if number >= len(opening):
            seq, before = full.state.seq, json.dumps([full.ana.view | {"seq": 0}, full.ana.cues])
            step = secret(random, full, border, plan["fog"] != "off")
            full.step(-1000 - number * 7919, "gm", "do", *step)
            assert json.dumps([full.ana.view | {"seq": 0}, full.ana.cues]) == before, step
            secrets += full.state.seq > seq
    assert secrets > 15
    assert plain.replayed() == full.replayed()


def test_a_lock_is_a_secret_until_it_is_tried():
    plain, locked = twins = Twin(0), Twin(0)
    for twin in twins:
        twin.step(0, "gm", "do", "configure", {"fog": "sight"})
        twin.step(1, "gm", "do", "add_room", {"points": [[0, 0], [4, 4]]})
        twin.step(2, "gm", "do", "add_token", {"name": "Mira", "at": [1, 1], "owner": twin.ana.id})
    doorway = {"points": [[4, 1], [4, 2]]}
    sent = [t.step(3, "gm", "do", "add_opening", doorway | {"locked": t is locked}) for t in twins]
    assert sent[0] == sent[1]
    [mira] = plain.state.tokens
    [door] = [wall.id for wall in plain.state.walls.values() if wall.kind == "door"]
    opening = "do", "set_door", {"wall": door, "open": True}
    steps = [
        opening,  # from too far away
        ("ask", "reach", {"token": mira}),
        ("ask", "route", {"token": mira, "to": [6, 1]}),
        ("do", "move", {"token": mira, "to": [3, 1]}),
    ]
    for number, step in enumerate(steps, 4):
        assert plain.step(number, "ana", *step) == locked.step(number, "ana", *step)
    assert ["is locked" in twin.step(9, "ana", *opening) for twin in twins] == [False, True]


HALL = [(0, 0), (5, 0), (5, 5), (0, 5), (0, 0)]
KEY = {"pos": {"x": 2, "y": 2}, "text": "Gold", "ref": "1"}


@pytest.mark.parametrize(
    "files",
    [
        (
            uvtt(HALL, image=""),
            uvtt(
                HALL,
                [(5, 1), (8, 1), (8, 4), (5, 4)],
                image="",
                portals=[portal((7, 1), (7, 4))],
                lights=[{"position": {"x": 2, "y": 2}}],
            ),
        ),
        (
            watabou((0, 0, 4, 4), (5, 3, 3, 1)),
            watabou((0, 0, 4, 4), (5, 0, 3, 4), doors=[(4, 1, 6)], notes=[KEY], story="Gold"),
        ),
        (
            donjon("######## #u..#### #...#### #...#### ########"),
            donjon("######## #u..#v.# #...S..# #...#.T# ########", details="Gold"),
        ),
    ],
    ids=["Universal VTT", "One Page Dungeon", "donjon"],
)
def test_what_an_imported_map_has_beyond_the_first_room_is_a_secret(files):
    def sent(file):
        twin = Twin(0)
        twin.chance = SplitDice(-1, twin.issued)
        scene = bring_in(twin, read(file))["scene"]
        arrival = twin.step(0, "gm", "do", "send_players", {"scene": scene})
        hero = {"name": "Mira", "at": [2, 2], "owner": twin.ana.id}
        first_look = twin.step(1, "gm", "do", "add_token", hero)
        assert twin.ana.view["walls"]
        [mira] = twin.state.tokens
        walk = twin.step(2, "ana", "do", "move", {"token": mira, "to": [3, 2]})
        return arrival, first_look, walk, twin.step(3, "ana", "ask", "reach", {"token": mira})

    plain, full = map(sent, files)
    assert plain == full


def test_another_scene_is_a_secret(game):
    game.add("Mira", [1, 1], game.ana)
    before = game.ana.view
    game.gm.do("add_scene", name="Crypt")
    ghoul, rat = game.add("Ghoul", [1, 1], shown=True), game.add("Rat", [2, 1])
    game.gm.do("add_wall", points=[[4, 0], [4, 4]], durability=1)
    game.gm.do("edit_token", token=ghoul, hp_change=-1)
    game.gm.do("attack", token=ghoul, target=rat)
    game.gm.do("blast", centre=[5, 1], radius_ft=20, difficulty=9, damage="3")
    game.gm.do("start_combat")
    game.gm.do("end_turn")
    game.gm.do("undo")
    game.gm.do("end_combat")
    assert game.ana.view == before | {"seq": game.state.seq}
    assert game.ana.cues == []
