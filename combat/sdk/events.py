"""What a rule set or a zone can answer."""

from combat.table.engine.events import CommandDone as CommandDone
from combat.table.engine.events import ConditionEnded as ConditionEnded
from combat.table.engine.events import ConditionGained as ConditionGained
from combat.table.engine.events import Damaged as Damaged
from combat.table.engine.events import Departing as Departing
from combat.table.engine.events import Downed as Downed
from combat.table.engine.events import Edited as Edited
from combat.table.engine.events import Entered as Entered
from combat.table.engine.events import Event as Event
from combat.table.engine.events import Fell as Fell
from combat.table.engine.events import HurtByHand as HurtByHand
from combat.table.engine.events import Leaving as Leaving
from combat.table.engine.events import LeftFight as LeftFight
from combat.table.engine.events import Moved as Moved
from combat.table.engine.events import Overruled as Overruled
from combat.table.engine.events import RoundBegan as RoundBegan
from combat.table.engine.events import RoundEnded as RoundEnded
from combat.table.engine.events import SettingsChanged as SettingsChanged
from combat.table.engine.events import TokenEvent as TokenEvent
from combat.table.engine.events import TurnBegan as TurnBegan
from combat.table.engine.events import TurnEnded as TurnEnded
