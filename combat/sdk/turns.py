"""For a turn order of a rule set's own."""

from combat.table.commands.fight import SetInitiative as SetInitiative
from combat.table.engine.area_acts import turn_of as turn_of
from combat.table.engine.conditions import count_down as count_down
from combat.table.engine.turns import EndOfTurn as EndOfTurn
from combat.table.engine.turns import TurnOrder as TurnOrder
from combat.table.engine.turns import begin_round as begin_round
from combat.table.engine.turns import begin_turn as begin_turn
from combat.table.engine.turns import check_fights as check_fights
from combat.table.engine.turns import check_is_up as check_is_up
from combat.table.engine.turns import check_turn as check_turn
from combat.table.engine.turns import current_fight as current_fight
from combat.table.engine.turns import end_round as end_round
from combat.table.engine.turns import join as join
from combat.table.engine.turns import on_every_floor as on_every_floor
from combat.table.engine.turns import set_initiative as set_initiative
from combat.table.engine.turns import start_from_the_top as start_from_the_top
from combat.table.state.names import unnumbered as unnumbered
