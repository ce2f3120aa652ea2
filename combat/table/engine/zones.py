"""What each kind of zone holds and does. A rule set adds kinds of its own."""

from collections.abc import Iterable
from typing import ClassVar, Self

from combat.mat.geometry.grid import Cell
from combat.model import Json, Model, Name
from combat.table.engine.area_acts import area_answers
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import Entered, Event, Fell, RoundBegan, RoundEnded, TokenEvent
from combat.table.engine.perils import Landing
from combat.table.engine.steps import Replies, Step
from combat.table.engine.widgets import Button
from combat.table.engine.world import Known, World
from combat.table.engine.zone_cells import lying_on
from combat.table.state.entities import MONSTERS
from combat.table.state.log import GM, quiet, strong
from combat.table.state.zones import AREA, TRAP, Zone, in_section


class ZoneKind(Model):
    """A zone's details. Pages build its form from the fields, which all need defaults."""

    title: ClassVar[str]
    colour: ClassVar[str] = "#8a5cc2"
    painted: ClassVar[bool] = True  # by the GM, over cells; if not, it is an object on one cell
    stops_as: ClassVar[str] = "hazard"  # what `move` answers as `stopped`
    # Where an ally stands on it, one that it halts stops just past that cell, and not before it.
    stops_past: ClassVar[bool] = True

    name: Name

    @property
    def note(self) -> str:
        """What all who see it are told."""
        return ""

    def check_typed(self, known: Known, before: Self | None) -> None:
        """Refuse newly typed text that would be misread. What is stored must still open."""
        return

    def buttons(self, zone: str) -> list[Button]:
        """What the GM can do with it."""
        return []

    def on(self, truth: Truth, zone: Zone, event: Event) -> Iterable[Step]:
        """It hears of the tokens in it, of each cell of it that they enter, and of rounds."""
        return ()

    def halts(self, truth: Truth, zone: Zone, event: Entered) -> bool:
        """Whether this step ends the token's movement."""
        return False


class Area(ZoneKind):
    title = "Area"
    rules: Json | None = None  # the rule set's own, and in no view


class Trap(ZoneKind):
    """It ends any movement onto it, and leaves the rest to the GM."""

    title = "Trap"
    stops_as = "trap"
    stops_past = False
    name: Name = "Trap"
    text: str = "Trap"  # for the GM alone
    armed: bool = True

    def halts(self, truth: Truth, zone: Zone, event: Entered) -> bool:
        token = event.token
        flying = token.altitude_ft or (token.gait == "fly" and event.cause != "fall")
        if not self.armed or flying or event.cause == "place":
            return False
        # Monsters know their own traps, which is no help to one that is thrown.
        return token.side != MONSTERS or bool(token.owner) or event.cause in ("push", "fall")

    def on(self, truth: Truth, zone: Zone, event: Event) -> Iterable[Step]:
        if isinstance(event, Entered) and self.halts(truth, zone, event):
            yield Spring(token=event.token.id, trap=zone.id)


class Spring(Step):
    tag = "core.spring"
    token: str
    trap: str

    def run(self, draft: Draft, replies: Replies) -> None:
        if zone := draft.zone(self.trap):
            token, text = draft[self.token], zone.details["text"]
            draft.leave_undo_to_gm()
            draft.put(zone.but(details=zone.details | {"armed": False}))
            draft.tell(token, " stops short", quiet(" · the GM will say why"))
            draft.tell(token, " springs a trap\n", strong(text), to=GM)
            draft.cue({"kind": "trap", "token": token.id, "text": text}, GM)


CORE_KINDS: dict[str, type[ZoneKind]] = {TRAP: Trap, AREA: Area}


def new_trap(
    zone_id: str, scene: str, cells: tuple[Cell, ...], text: str, shown: bool = False
) -> Zone:
    details = {"text": text, "armed": True}
    return Zone(id=zone_id, scene=scene, kind=TRAP, cells=cells, hidden=not shown, details=details)


def details_of(world: World, zone: Zone) -> ZoneKind:
    return (CORE_KINDS.get(zone.kind) or world.rules.zones[zone.kind]).recall(zone.details)


def zones_on_the_way(truth: Truth, cells: Iterable[Cell]) -> list[Zone]:
    """Traps too, which care only for movement."""
    traps = (z for z in in_section(truth.state.zones, "traps") if z.scene == truth.seat.scene)
    return lying_on(truth, [*traps, *truth.zones()], cells)


def answers_to(truth: Truth, event: Event, zones: Iterable[Zone] | None = None) -> list[Step]:
    """Those of the zones that it concerns, and then the rule set's."""
    if zones is None and isinstance(event, TokenEvent):
        zones = truth.zones(truth.grid.footprint(event.token.at, event.token.fills))
    elif isinstance(event, RoundBegan | RoundEnded):
        zones = truth.zones()
    steps = [
        step for zone in zones or () for step in details_of(truth, zone).on(truth, zone, event)
    ]
    if isinstance(event, Fell):
        steps.append(Landing(token=event.token.id, feet=event.feet, blow=event.blow))
    return [*steps, *area_answers(truth, event), *truth.rules.on(truth, event)]
