"""For a demo fight: a map, and the commands that fill it."""

from typing import Any

from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell
from combat.table.commands.fight import Reorder as Reorder
from combat.table.commands.fight import StartCombat as StartCombat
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
    "T": Ground(features=("light_brush", "obstacle"), look="tree"),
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


def hero(name: str, at: Cell, **fields: Any) -> AddToken:
    """It goes to one of the first players who join."""
    return AddToken(name=name, at=at, unclaimed=True, **fields)


def monster(name: str, at: Cell, **fields: Any) -> AddToken:
    """Its numbers are shown, so that a new player sees the odds."""
    return AddToken(name=name, at=at, shown=True, **fields)


def build_chapel(draft: Draft, *commands: Command) -> None:
    rows = _PLAN.split()
    draft.put(
        draft.scene.but(name="Courtyard", width=len(rows[0]), height=len(rows), grid="square")
    )
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    lay(draft, {cell: _KEY[mark] for cell, mark in marks.items() if mark in _KEY})
    for command in (*_WALLS, *commands):
        command.perform(draft)
