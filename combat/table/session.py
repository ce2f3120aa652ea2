"""A table with no server. The server, the tests and the test kit all play through this."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

from pydantic import Field

from combat.dice.chance import Chance
from combat.mat.board.options import MatOptions
from combat.mat.geometry.grid import GridKind
from combat.model import Flag, Model, Name
from combat.refusal import Refusal
from combat.table.checks.integrity import check_command
from combat.table.checks.totals import check_totals
from combat.table.commands import COMMANDS
from combat.table.commands.map.scenes import follow_stage
from combat.table.engine.actions import answer_all, play, play_out
from combat.table.engine.area_acts import settle_areas
from combat.table.engine.conditions import end_unsustained
from combat.table.engine.draft import Behind, Draft, Truth
from combat.table.engine.requests import Command, Query, check_sender
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Leave
from combat.table.fog.exploring import look_around
from combat.table.fog.withholding import withhold
from combat.table.play.bending import tell_bent
from combat.table.play.falling import settle
from combat.table.play.floor_upkeep import keep_floors
from combat.table.play.following import follow_play
from combat.table.play.open_air import hold_up_or_drop
from combat.table.play.spreading import wake
from combat.table.state.entities import Scene, Seat, Side, Table
from combat.table.state.entry import Entry
from combat.table.state.state import State
from combat.table.storage.codec import Past, out_of_reach
from combat.table.views.queries import QUERIES


class NewTable(Model):
    name: Name
    rules: Name | None = Field(None, description="Left out, the server's first rule set.")
    grid: GridKind = "square"
    width: Side = 30
    height: Side = 20
    demo: Flag = False


@dataclass(frozen=True)
class Session:
    """It never changes: `decide` gives an entry, and `after` the session that follows from it.

    So whoever drives it can store an entry before anyone sees it, or branch to try something out.
    """

    rules: RuleSet
    chance: Chance
    state: State = field(default_factory=State)

    @property
    def commands(self) -> tuple[type[Command], ...]:
        return (*self.rules.commands, *COMMANDS)

    @property
    def queries(self) -> tuple[type[Query], ...]:
        return (*self.rules.queries, *QUERIES)

    def seat(self, seat_id: str) -> Seat:
        if seat_id not in self.state.seats:
            raise Refusal("unauthorized", "The GM has removed that seat from the table.")
        return self.state.seats[seat_id]

    def known(self, seat_id: str) -> Vantage:
        return Vantage(self.state, self.seat(seat_id), self.rules)

    def newcomer(self, name: str) -> Seat:
        """The seat that `Join` will add."""
        return Seat(id=self.chance.new_id(), name=name, role="player", scene=self.state.stage)

    def after(self, entry: Entry) -> Self:
        return replace(self, state=self.state.after(entry))

    def first_entry(self, plan: NewTable) -> Entry:
        """One scene, and the GM's seat."""
        rules, size = self.rules, plan.model_dump(include={"width", "height", "grid"})
        scene = Scene(id=self.chance.new_id(), name="Scene 1", name_from_file=False, **size)
        gm = Seat(id=self.chance.new_id(), name="GM", role="gm", scene=scene.id)
        draft = Draft(Truth(State(), gm, rules), self.chance)
        draft.undo_by = "nobody"
        settings, options = rules.settings().as_json(), MatOptions.read(rules.options)
        table = Table(name=plan.name, rules=rules.name, referee=rules.referee)
        draft.put(table.but(settings=settings, options=options), scene, gm)
        if plan.demo:
            rules.set_demo(draft)
            play(draft, ())
        return draft.entry("a new table", {})

    def decide(
        self, seat: Seat, command: Command, past: Past = out_of_reach, behind: Behind = dict
    ) -> Entry:
        """Or a refusal. `past` reads stored entries, and `behind` says who has not had them."""
        check_sender(seat, command)
        if not seat.is_gm and self.state.table.paused and not command.while_paused:
            raise Refusal("paused", "The GM has paused the table.")
        _check_in_time(self.state, seat, command)
        leave = Leave() if command.anyway else None
        draft = Draft(Truth(self.state, seat, self.rules, leave), self.chance, past, behind)
        try:
            result = command.perform(draft)
        except Refusal as refusal:
            if refusal.anyway and not seat.is_gm:
                # An offer that only leads to a second refusal gives way to that one.
                bent = Truth(self.state, seat, self.rules, Leave())
                command.perform(Draft(bent, Chance(Random(0)), past, behind))
            raise
        tell_bent(draft, getattr(command, "token", None))
        keep_floors(draft)
        hold_up_or_drop(draft)
        follow_stage(draft)
        play_out(draft)
        settle(draft)
        settle_areas(draft)
        end_unsustained(draft)
        answer_all(draft)
        wake(draft)
        follow_play(draft)
        follow_stage(draft)
        check_totals(draft)
        check_command(draft.start, draft.state, draft.rules)
        look_around(draft)
        withhold(draft)
        return draft.entry(command.label, result or {})


def _check_in_time(state: State, seat: Seat, command: Command) -> None:
    """Talk and dice are never too late, and the GM's building does not go by rounds."""
    if command.during is None or command.while_paused:
        return
    fight = state.fight_on(seat.scene)
    if command.during.scene != seat.scene:
        raise Refusal("conflict", f"Too late for {command.label}: it was made on another scene.")
    if command.for_players and command.during.round != (fight.round if fight else None):
        raise Refusal("conflict", f"Too late for {command.label}: play has moved on since.")
