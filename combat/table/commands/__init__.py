"""The commands of every table. A rule set adds its own."""

from combat.table.commands.fight.answers import Answer, AnswerAll, Cancel
from combat.table.commands.fight.turns import Alert, EndCombat, EndTurn, Reorder, StartCombat
from combat.table.commands.map import arranging, fog, markers, pictures, rooms, scenes, zones
from combat.table.commands.map.terrain import Paint
from combat.table.commands.map.walls import AddWall, EditWall, RemoveWall, SetDoor
from combat.table.commands.table.chat import Say, Whisper
from combat.table.commands.table.dice import RollDice
from combat.table.commands.table.rewind import Rewind
from combat.table.commands.table.seats import RemoveSeat
from combat.table.commands.table.settings import Configure, Rename
from combat.table.commands.table.undo import Redo, Undo
from combat.table.commands.tokens import library
from combat.table.commands.tokens.areas import AddArea, RemoveArea
from combat.table.commands.tokens.editing import AddToken, EditToken, RemoveToken
from combat.table.commands.tokens.effects import AddCondition, Overrule, RemoveCondition
from combat.table.commands.tokens.moves import Move, Place, RuleClimb
from combat.table.engine.requests import Command

COMMANDS: tuple[type[Command], ...] = (
    AddToken,
    EditToken,
    RemoveToken,
    Paint,
    AddWall,
    EditWall,
    RemoveWall,
    SetDoor,
    *rooms.COMMANDS,
    *markers.COMMANDS,
    *arranging.COMMANDS,
    *scenes.COMMANDS,
    *library.COMMANDS,
    *pictures.COMMANDS,
    *fog.COMMANDS,
    *zones.COMMANDS,
    Move,
    Place,
    RuleClimb,
    AddArea,
    RemoveArea,
    StartCombat,
    EndTurn,
    Reorder,
    Alert,
    EndCombat,
    RollDice,
    Answer,
    AnswerAll,
    Cancel,
    AddCondition,
    RemoveCondition,
    Overrule,
    Configure,
    RemoveSeat,
    Rename,
    Say,
    Whisper,
    Undo,
    Redo,
    Rewind,
)
