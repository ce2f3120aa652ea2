"""Importing a plan into a game."""

from combat.table.commands.map.scenes import ImportMap
from combat.table.state.entities import Backdrop
from combat.table.state.entry import Change

BACKDROP = Backdrop(picture="picture", pixels=(700, 560), size=(10, 8))


def bring_in(game, plan, backdrop=None, sitter=None):
    seat, command = (sitter or game.gm).vantage.seat, ImportMap(plan=plan, backdrop=backdrop)
    return game.commit(game.session.decide(seat, command))


def as_stored_before(game):
    scenes = [scene.but(name_from_file=None) for scene in game.state.scenes.values()]
    older = [*scenes, *(wall.but(depth=0) for wall in game.state.walls.values())]
    game.state = game.state.apply([Change((it.collection, it.id), None, it) for it in older])
