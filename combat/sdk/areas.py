"""Lasting areas, and what a save and a fall are."""

from combat.table.engine.area_acts import inside as inside
from combat.table.engine.area_time import end_area as end_area
from combat.table.engine.area_time import knowers_of as knowers_of
from combat.table.engine.hindrances import volume_known as volume_known
from combat.table.engine.perils import Caught as Caught
from combat.table.engine.perils import Harm as Harm
from combat.table.engine.perils import Perils as Perils
from combat.table.engine.perils import Throw as Throw
from combat.table.play.areas import Laid as Laid
from combat.table.play.areas import areas_of as areas_of
from combat.table.play.areas import lay_area as lay_area
from combat.table.play.areas import move_area as move_area
from combat.table.state.area_effects import AREA_KINDS as AREA_KINDS
from combat.table.state.area_effects import AreaLook as AreaLook
from combat.table.state.area_effects import Effect as Effect
from combat.table.state.area_effects import ReadyArea as ReadyArea
from combat.table.state.area_effects import Save as Save
from combat.table.state.area_effects import Trigger as Trigger
from combat.table.state.zones import with_effects as with_effects
