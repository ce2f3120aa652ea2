"""A hall with stairs to a cellar, for the tests of floors."""

from tests.support.game import Game

RULES = "standard", "ffd6", "duel", "plain"
TOP, FOOT = (5, 5), (2, 3)


class House(Game):
    """Ana's Mira stands on the stairs. Ben's Bran and a goblin are in the hall too."""

    def __init__(self, rules=None, **plan):
        super().__init__(rules=rules, **plan)
        self.hall = self.state.stage
        self.cellar = self.gm.do("add_scene", name="Cellar", width=10, height=8)["id"]
        self.look(self.hall)
        self.stairs = self.gm.do("add_passage", at=TOP, scene=self.cellar, to=FOOT)["id"]
        self.mira = self.add("Mira", TOP, self.ana, side="heroes", initiative=20)
        self.bran = self.add("Bran", (6, 5), self.ben, side="heroes", initiative=15)
        self.goblin = self.add("Goblin", (12, 5), initiative=10)

    def look(self, scene):
        self.gm.do("view_scene", scene=scene)

    def below(self, type, **fields):
        """One of the GM's commands, in the cellar."""
        back = self.gm.vantage.seat.scene
        self.look(self.cellar)
        result = self.gm.do(type, **fields)
        self.look(back)
        return result

    def place(self, token):
        return self.state.tokens[token].scene, self.at(token)

    def name(self, token):
        return self.state.tokens[token].name

    def order(self, seat=None):
        rows = (seat or self.gm).view["turn"]["order"]
        return list(dict.fromkeys(self.name(row["token"]) for row in rows))

    def pass_turns(self, number):
        """Each is ended by whoever plays it. Gives whose they were."""
        names = []
        for _ in range(number):
            token = self.gm.view["turn"]["up"][0]
            self.player_of(token).do("end_turn", token=token)
            names.append(self.name(token))
        return names


def split(rules=None, **plan):
    """A fight in which Mira, whose turn it still is, has gone down to the cellar."""
    house = House(rules, **plan)
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    return house


def scene_of(seat):
    return seat.view["scene"]["id"]
