"""For actions that wait long, or whose answers are built in an editor."""

from combat.table.engine.actions import ask_again as ask_again
from combat.table.engine.actions import unseen_by as unseen_by
from combat.table.engine.declared import as_declared as as_declared
from combat.table.engine.declared import keep as keep
from combat.table.engine.draft import rehearsal as rehearsal
from combat.table.engine.prompts import step_asking as step_asking
from combat.table.engine.prompts import step_holding as step_holding
from combat.table.engine.steps import chosen_from as chosen_from
from combat.table.engine.steps import restored as restored
from combat.table.state.entities import Declared as Declared
from combat.table.state.entities import Kept as Kept
