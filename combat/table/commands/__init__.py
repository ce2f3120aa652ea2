"""The commands of every table. A rule set adds its own."""

from combat.table.commands import (
    arranging,
    dressing,
    fixtures,
    fog,
    library,
    pictures,
    rooms,
    scenes,
)
from combat.table.commands.answers import Answer, AnswerAll, Cancel
from combat.table.commands.areas import AddArea, RemoveArea
from combat.table.commands.chat import Say, Whisper
from combat.table.commands.dice import RollDice
from combat.table.commands.effects import AddCondition, Overrule, RemoveCondition
from combat.table.commands.fight import Alert, EndCombat, EndTurn, Reorder, StartCombat
from combat.table.commands.moves import Move, Place, RuleClimb
from combat.table.commands.rewind import Rewind
from combat.table.commands.seats import RemoveSeat
from combat.table.commands.table import Configure, Rename
from combat.table.commands.terrain import Paint
from combat.table.commands.tokens import AddToken, EditToken, RemoveToken
from combat.table.commands.undo import Redo, Undo
from combat.table.commands.walls import AddWall, EditWall, RemoveWall, SetDoor
from combat.table.requests import Command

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
    *dressing.COMMANDS,
    *arranging.COMMANDS,
    *scenes.COMMANDS,
    *library.COMMANDS,
    *pictures.COMMANDS,
    *fog.COMMANDS,
    *fixtures.COMMANDS,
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
