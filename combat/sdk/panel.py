"""A side panel for the GM."""

from combat.table.engine.panel import Band as Band
from combat.table.engine.panel import Blank as Blank
from combat.table.engine.panel import Comparison as Comparison
from combat.table.engine.panel import Figure as Figure
from combat.table.engine.panel import Item as Item
from combat.table.engine.panel import Panel as Panel
from combat.table.engine.panel import Press as Press
from combat.table.engine.panel import Section as Section
