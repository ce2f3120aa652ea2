"""For a turn order of a rule set's own."""

from combat.table.engine.conditions import count_down
from combat.table.engine.turns import (
    EndOfTurn,
    TurnOrder,
    begin_round,
    begin_turn,
    check_turn,
    current_fight,
    end_round,
)
from combat.table.state.entities import Slot
from combat.table.state.names import unnumbered

__all__ = [
    "EndOfTurn",
    "Slot",
    "TurnOrder",
    "begin_round",
    "begin_turn",
    "check_turn",
    "count_down",
    "current_fight",
    "end_round",
    "unnumbered",
]  # fmt: skip
