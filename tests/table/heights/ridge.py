"""Ground of 20 ft from x = 10, with Ana's Mira below it and a goblin on its edge."""

from tests.support.game import Game

RULES = "standard", "ffd6", "duel", "plain"
HIGH = [[x, y] for x in range(10, 16) for y in range(12)]


class Ridge(Game):
    def __init__(self, rules="standard", **plan):
        super().__init__(rules=rules, width=16, height=12, **plan)
        self.gm.do("set_height", cells=HIGH, feet=20)
        self.mira = self.add("Mira", [4, 5], self.ana, hp=100, initiative=20)
        self.goblin = self.add("Goblin", [10, 8], hp=100, initiative=10)

    def put(self, token, to, **fields):
        self.gm.do("place", token=token, to=to, **fields)

    def flyer(self, at, altitude_ft, owner=None, **fields):
        bat = self.add("Bat", at, owner, gait="fly", hp=100, initiative=30, **fields)
        self.put(bat, at, altitude_ft=altitude_ft)
        return bat

    def where(self, token):
        return self.token(token)["at"], self.token(token)["altitude_ft"]

    def falls(self):
        """The first line of each that the log tells."""
        return [line.split("\n")[0].split(" · ")[0] for line in self.gm.log if " falls " in line]
