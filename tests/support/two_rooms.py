"""Two rooms with a door between them, and ways to read what a seat knows of them."""

import shapely

from combat.mat.geometry.polygons import region_of
from tests.support.game import Game

WEST = [[1, 1], [7, 1], [7, 4]], [[7, 5], [7, 8], [1, 8], [1, 1]]
EAST = [[7, 1], [15, 1], [15, 8], [7, 8]]


class Rooms(Game):
    """Mira stands in the west room, and an ogre by a pool in the east one."""

    def __init__(self, fog="sight", kind="door", **plan):
        super().__init__(**plan)
        for points in (*WEST, EAST):
            self.gm.do("add_wall", points=points)
        self.door = self.gm.do("add_wall", points=[[7, 4], [7, 5]], kind=kind)["id"]
        self.gm.do("paint", cells=[[10, 4], [2, 2]], features=["water_knee"])
        self.gm.do("configure", fog=fog)
        self.mira = self.add("Mira", [6, 4], self.ana)
        self.ogre = self.add("Ogre", [12, 4])

    def open(self, open=True):
        self.ana.do("set_door", wall=self.door, open=open)


def names(sitter):
    return sorted(token["name"] for token in sitter.view["tokens"].values())


def painted(sitter):
    chunks = sitter.view["terrain"].values()
    return sorted(cell for chunk in chunks for patch in chunk for cell in patch["cells"])


def region(sitter, section):
    return shapely.union_all([region_of(rings) for rings in sitter.view[section].values()])


def walls(sitter, kind="wall"):
    lines = (wall["points"] for wall in sitter.view["walls"].values() if wall["kind"] == kind)
    return shapely.union_all([shapely.LineString(points) for points in lines])
