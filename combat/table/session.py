"""From a command to the entry that records it, or a refusal."""

from combat.dice.chance import Chance
from combat.mat.board.options import MatOptions
from combat.mat.geometry.grid import GridKind
from combat.model import Flag, Model, Name
from combat.refusal import Refusal
from combat.table.checks.totals import check_bulk
from combat.table.engine.draft import Behind, Draft
from combat.table.engine.requests import Command, check_not_watching
from combat.table.engine.ruleset import RuleSet
from combat.table.fog.exploring import look_around
from combat.table.fog.seats import follow_stage
from combat.table.fog.withholding import withhold
from combat.table.state.entities import Scene, Seat, Side, Table
from combat.table.state.entry import Entry
from combat.table.state.state import State
from combat.table.storage.past import Past, out_of_reach


def decide(
    state: State,
    seat: Seat,
    command: Command,
    rules: RuleSet,
    chance: Chance,
    past: Past = out_of_reach,
    behind: Behind = dict,
) -> Entry:
    check_not_watching(seat)
    if not seat.is_gm and not command.for_players:
        raise Refusal("forbidden", "Only the GM can do that.")
    if not seat.is_gm and state.table.paused and not command.while_paused:
        raise Refusal("paused", "The GM has paused the table.")
    _check_in_time(state, seat, command)
    draft = Draft(state, seat, rules, chance, past, behind)
    result = command.perform(draft)
    follow_stage(draft)
    rules.settle(draft)
    check_bulk(draft)
    look_around(draft)
    withhold(draft)
    return draft.entry(command.label, result or {})


def _check_in_time(state: State, seat: Seat, command: Command) -> None:
    """Talk and dice are never too late, and the GM's building does not go by rounds."""
    if command.during is None or command.while_paused:
        return
    fight = state.fights.get(seat.scene)
    if command.during.scene != seat.scene:
        raise Refusal("conflict", f"Too late for {command.label}: it was made on another scene.")
    if command.for_players and command.during.round != (fight.round if fight else None):
        raise Refusal("conflict", f"Too late for {command.label}: play has moved on since.")


class NewTable(Model):
    name: Name
    rules: Name = "standard"
    grid: GridKind = "square"
    width: Side = 30
    height: Side = 20
    demo: Flag = False


def found(plan: NewTable, rules: RuleSet, chance: Chance) -> Entry:
    """The first entry of a table: one scene, and the GM's seat."""
    scene = Scene(
        id=chance.new_id(),
        name="Scene 1",
        width=plan.width,
        height=plan.height,
        grid=plan.grid,
        name_from_file=False,
    )
    gm = Seat(id=chance.new_id(), name="GM", role="gm", scene=scene.id)
    draft = Draft(State(), gm, rules, chance)
    draft.undo_by = "nobody"
    draft.put(
        Table(
            name=plan.name,
            rules=rules.name,
            settings=rules.settings().as_json(),
            options=MatOptions.read(rules.options),
        ),
        scene,
        gm,
    )
    if plan.demo:
        rules.set_demo(draft)
    return draft.entry("a new table", {})


def newcomer(state: State, name: str, chance: Chance) -> Seat:
    """The seat that `Join` will add."""
    return Seat(id=chance.new_id(), name=name, role="player", scene=state.stage)
