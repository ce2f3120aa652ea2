"""A tower of three storeys, for the tests of floors."""

from itertools import pairwise

from tests.support.game import Game

SQUARE = [(x, y) for x in range(4, 8) for y in range(4, 8)]


class Tower(Game):
    """Two floors over the ground. The GM looks at the roof, where Mira stands by a goblin."""

    def __init__(self, rules=None, **plan):
        super().__init__(rules=rules, **plan)
        self.ground = self.state.stage
        self.upper = self.storey([*SQUARE, (3, 5)])
        self.roof = self.storey(SQUARE)
        self.mira = self.add("Mira", (6, 5), self.ana, side="heroes", initiative=20, hp=30)
        self.goblin = self.add("Goblin", (7, 5), initiative=10, hp=30)
        self.gm.do("send_players", scene=self.roof, seats=[self.ana.id])

    def storey(self, cells):
        floor = self.gm.do("add_floor", where="above")["id"]
        self.gm.do("paint", cells=cells, features=["planks"])
        return floor

    def having_been_below(self):
        """Mira goes down through each floor, and comes back."""
        for here, there in pairwise((self.roof, self.upper, self.ground, self.roof)):
            self.look(here)
            self.gm.do("send_token", token=self.mira, scene=there, at=(6, 5))
        self.look(self.roof)
        self.gm.do("send_players", scene=self.roof, seats=[self.ana.id], tokens=False)
        return self

    def look(self, scene):
        self.gm.do("view_scene", scene=scene)

    def place(self, token):
        return self.state.tokens[token].scene, self.at(token)

    def heights(self):
        return {it.get("height_ft", 0) for each in self.gm.view["terrain"].values() for it in each}
