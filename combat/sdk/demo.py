"""For a demo fight: a map, and the commands that fill it."""

from typing import Any

from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell
from combat.table.commands.fight import Reorder as Reorder
from combat.table.commands.fight import StartCombat as StartCombat
from combat.table.commands.map.props import AddProp
from combat.table.commands.map.walls import AddWall
from combat.table.commands.map.zones import AddFixture as AddFixture
from combat.table.commands.table.settings import Configure as Configure
from combat.table.commands.tokens.adding import AddToken as AddToken
from combat.table.commands.tokens.riding import Mount as Mount
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.placement import lay

_PLAN = """
    ,,,;,.................
    ,T,,,,..........::....
    ,,,,T,....__________..
    ;,,,,,....__________..
    ;,T,,.....__P__c__P_.,
    ,,,,......__________,,
    .,,.......________t_,T
    ==========________P_,,
    ==========__________.,
    .....,,...__P_______..
    .....,,,.._cc_______..
    ~...,,,...__________.R
    ~~~...........SS...::.
    ≈~~~..~~...R..........
    ≈≈≈~~~~~~~......,,,...
    ≈≈≈≈≈≈~~~~~~...,,T,,..
    ≈≈≈≈≈≈≈≈≈~~~~~..,,,,.~
    ≈≈≈≈≈≈≈≈≈≈≈≈~~~~~~~~~~
"""

_KEY = {
    ",": Ground(features=("light_brush",)),
    ";": Ground(features=("heavy_brush",)),
    ":": Ground(features=("rough",)),
    "=": Ground(features=("road",)),
    "_": Ground(features=("flagstones",)),
    "~": Ground(features=("water_knee",)),
    "≈": Ground(features=("water_waist",)),
    "S": Ground(features=("stairs",)),
    "T": Ground(features=("light_brush",)),
    "R": Ground(features=("obstacle",), look="rock"),
    "P": Ground(features=("flagstones", "obstacle"), look="pillar"),
    "c": Ground(features=("flagstones", "low_obstacle"), look="crate", durability=10),
    "t": Ground(features=("flagstones", "low_obstacle"), look="table"),
}

_WALLS = (
    AddWall(points=((10, 5), (10, 2), (14, 2))),
    AddWall(points=((14, 2), (16, 2)), kind="window"),
    AddWall(points=((16, 2), (20, 2), (20, 12), (16, 12))),
    AddWall(points=((15, 12), (16, 12)), kind="door"),
    AddWall(points=((15, 12), (10, 12), (10, 10))),
    AddWall(points=((10, 5), (10, 7)), kind="low_wall"),
    AddWall(points=((10, 9), (10, 10)), kind="low_wall"),
)

# These hinder nobody, but for the trees and the boat, which keep to the margins.
_PROPS = (
    AddProp(kind="tree", at=(8.5, 0.5), size=(2.3, 2.3), turn=40),
    AddProp(kind="pine", at=(12.5, 0.4)),
    AddProp(kind="tree", at=(18.5, 0.3), size=(1.8, 1.8), turn=200),
    AddProp(kind="pine", at=(21.4, 0.6), size=(2.4, 2.4), turn=20),
    AddProp(kind="dead_tree", at=(21.5, 3.5)),
    AddProp(kind="tree", at=(21.4, 14.4), size=(2.3, 2.3), turn=110),
    AddProp(kind="boat", at=(10, 17.4), size=(2.6, 1), turn=350),
    AddProp(kind="rug", at=(15, 7), size=(5.4, 1.8)),
    AddProp(kind="signpost", at=(8.5, 6.3)),
    AddProp(kind="bedroll", at=(11.2, 2.6), turn=5),
    AddProp(kind="bedroll", at=(11.1, 3.5), turn=350),
    AddProp(kind="chair", at=(19.2, 6.4), turn=100),
    AddProp(kind="bones", at=(19.3, 10.9), turn=30),
    AddProp(kind="mushrooms", at=(10.6, 11.5)),
    AddProp(kind="mushrooms", at=(3.4, 3.2), turn=70),
    *(AddProp(kind="flowers", at=at) for at in ((2.5, 10.4), (7.6, 2.5), (12.5, 13.6), (18.4, 13))),
    *(AddProp(kind="lily_pads", at=at) for at in ((1.4, 13.4), (6.5, 14.5), (15.5, 17.4))),
)


def hero(name: str, at: Cell, **fields: Any) -> AddToken:
    """It goes to one of the first players who join."""
    return AddToken(name=name, at=at, unclaimed=True, **fields)


def monster(name: str, at: Cell, **fields: Any) -> AddToken:
    """Its numbers are shown, so that a new player sees the odds."""
    return AddToken(name=name, at=at, shown=True, **fields)


def build_chapel(draft: Draft, *commands: Command) -> None:
    rows = _PLAN.split()
    size = {"width": len(rows[0]), "height": len(rows)}
    draft.put(draft.scene.but(name="Courtyard", grid="square", theme="forest", **size))
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    lay(draft, {cell: _KEY[mark] for cell, mark in marks.items() if mark in _KEY})
    trees = (
        AddProp(kind="tree", at=(x + 0.5, y + 0.5), size=(2.2, 2.2), turn=15 * x, height_ft=None)
        for (x, y), mark in marks.items()
        if mark == "T"
    )
    for command in (*_WALLS, *trees, *_PROPS, *commands):
        command.perform(draft)
