import shapely

from tests.support.game import Game
from tests.support.two_rooms import painted, region


def test_the_floor_is_known_under_a_thin_beam_between_pillars():
    game = Game()
    game.gm.do("paint_box", corners=[[0, 0], [19, 13]], features=["flagstones"])
    game.gm.do("paint", cells=[[5, 4], [8, 4]], features=["obstacle"], layer=True)
    game.gm.do("configure", fog="sight")
    game.add("Mira", [1, 1], game.ana)
    sight, known = region(game.ana, "sight"), painted(game.ana)
    for x, y in painted(game.gm):
        seen = (sight & shapely.box(x, y, x + 1, y + 1)).area
        assert seen < 0.05 or [x, y] in known
        assert seen > 0 or [x, y] not in known
