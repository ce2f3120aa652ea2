"""For actions that wait long, or whose answers are built in an editor."""

from combat.table.engine.actions import ask_again, unseen_by
from combat.table.engine.declared import as_declared, keep
from combat.table.engine.draft import rehearsal
from combat.table.engine.prompts import step_asking, step_holding
from combat.table.engine.steps import chosen_from, restored
from combat.table.state.entities import Declared, Kept

__all__ = [
    "Declared",
    "Kept",
    "as_declared",
    "ask_again",
    "chosen_from",
    "keep",
    "rehearsal",
    "restored",
    "step_asking",
    "step_holding",
    "unseen_by",
]  # fmt: skip
