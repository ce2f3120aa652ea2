"""The commands of every table. A rule set adds its own."""

from combat.table.commands import fight
from combat.table.commands.map import (
    arranging,
    floors,
    fog,
    generating,
    heights,
    lights,
    markers,
    passages,
    paths,
    pictures,
    props,
    resizing,
    rooms,
    scenes,
    terrain,
    walls,
    zones,
)
from combat.table.commands.table import (
    chat,
    gallery,
    heroes,
    journal,
    rewind,
    rolling,
    saved_rolls,
    seats,
    settings,
    undo,
)
from combat.table.commands.tokens import (
    adding,
    editing,
    effects,
    groups,
    library,
    many,
    moves,
    passing,
    riding,
)
from combat.table.engine.requests import Command

_MODULES = [adding, editing, library, moves, passing, riding, groups, effects, many]
_MODULES += [
    fight,
    chat,
    rolling,
    saved_rolls,
    journal,
    gallery,
    seats,
    heroes,
    settings,
    undo,
    rewind,
]
_MODULES += [terrain, heights, walls, rooms, paths, markers, lights, props, zones]
_MODULES += [arranging, resizing, scenes, generating, floors, passages, pictures, fog]

COMMANDS: tuple[type[Command], ...] = tuple(
    kind
    for module in _MODULES
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Command) and kind.__module__ == module.__name__
    if not kind.model_fields["type"].is_required() and not kind.internal
)
