"""What a creature takes with it to a table that has other rules."""

from combat.table.engine.facts import Fact as Fact
from combat.table.engine.facts import Meaning as Meaning
from combat.table.engine.facts import attack_fact as attack_fact
from combat.table.engine.facts import facts_of_sheet as facts_of_sheet
