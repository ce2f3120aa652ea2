"""An open field, with Ana's Mira to the west and an ogre far to the east."""

from tests.support.game import Game

RULES = "standard", "ffd6", "duel", "plain"
MIRA, OGRE, MIDDLE = (2, 5), (17, 11), (5, 5)
FIRE = {"damage": "5", "on": ["enter"]}


class Lane(Game):
    def __init__(self, rules="standard", **plan):
        super().__init__(rules=rules, **plan)
        self.mira = self.add("Mira", MIRA, self.ana, hp=100, initiative=20, move_points=12)
        self.ogre = self.add("Ogre", OGRE, hp=100, initiative=10, move_points=12)

    def area(self, effect, centre=MIDDLE, radius_ft=0, by=None, **fields):
        made = (by or self.gm).do(
            "add_area", centre=centre, radius_ft=radius_ft, effect=effect, **fields
        )
        return made["id"]

    def aura(self, effect, token, radius_ft=5):
        return self.area(effect, None, radius_ft, token=token, follows=True)

    def walk(self, token, *cells, **fields):
        """By way of each cell."""
        player = self.player_of(token)
        return player.do("move", token=token, to=cells[-1], via=cells[:-1], **fields)

    def pass_turns(self, *tokens):
        for token in tokens:
            self.gm.do("end_turn", token=token)

    def corridor(self):
        """Row 5, with no way round."""
        for y in (5, 6):
            self.gm.do("add_wall", points=[[0, y], [14, y]])

    def blow(self):
        return next(line["blow"] for line in reversed(self.gm.view["log"]) if "blow" in line)

    def rounds_of(self, area):
        return self.gm.view["areas"].get(area, {}).get("rounds", "gone")
