"""A knight and his horse, and shorthand for walls."""

from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.play.pushing import push
from tests.support.game import Game, draft_of

GRIDS = ["square", "hex_pointy", "hex_flat"]


class Yard(Game):
    """Ana's knight is beside a horse of his side, which only the GM plays."""

    def __init__(self, mounted=True, **plan):
        super().__init__(**plan)
        self.knight = self.add("Knight", [1, 4], self.ana, initiative=20, hp=40)
        horse = {"size": "large", "side": "heroes", "move_points": 8, "initiative": 5, "hp": 30}
        self.horse = self.add("Horse", [2, 4], **horse)
        if mounted:
            self.ana.do("mount", token=self.knight, on=self.horse)

    def riding(self, token):
        return self.token(token)["riding"]

    def with_owl(self):
        """Ben's, on the knight's shoulder."""
        self.owl = self.add("Owl", [1, 4], self.ben, size="tiny", initiative=10)
        self.ben.do("mount", token=self.owl, on=self.knight)
        return self


def wall(game, *points, **fields):
    return game.gm.do("add_wall", points=points, **fields)["id"]


def corridor(game, y=4, start=6, end=12):
    """One cell wide, between two halves of the map."""
    for x in start, end:
        wall(game, [x, 0], [x, y])
        wall(game, [x, y + 1], [x, 14])
    for side in y, y + 1:
        wall(game, [start, side], [end, side])


def refusal(player, type, **fields):
    """Its code, and whether it offers to go ahead."""
    try:
        player.do(type, **fields)
    except Refusal as refused:
        return refused.code, refused.anyway
    raise AssertionError(f"{type} was not refused")


def pushed_east(game, token, cells):
    draft = draft_of(game)
    play(draft, [push(draft, draft[token], (1, 0), cells)])
    game.commit(draft.entry("a push", {}))
