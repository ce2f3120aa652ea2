"""A sheet that reads like one."""

from combat.table.engine.stat_block import Change as Change
from combat.table.engine.stat_block import Counter as Counter
from combat.table.engine.stat_block import Entry as Entry
from combat.table.engine.stat_block import Part as Part
from combat.table.engine.stat_block import Piece as Piece
from combat.table.engine.stat_block import Setting as Setting
from combat.table.engine.stat_block import StatBlock as StatBlock
from combat.table.engine.stat_block import Tile as Tile
from combat.table.engine.stat_block import rolling as rolling
from combat.table.engine.stat_block import with_rolls as with_rolls
