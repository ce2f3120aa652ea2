"""What a rule set brings to a table. The defaults are a plain initiative order."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import inf, isfinite
from typing import ClassVar

from pydantic import Field

from combat.mat.geometry.grid import Cell
from combat.mat.targeting.shapes import Template
from combat.model import Json, Model, tidy
from combat.refusal import Refusal
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import Event
from combat.table.engine.facts import Fact, Meaning, facts_of_sheet, gauge_fact
from combat.table.engine.model_sheet import sheet_from_model
from combat.table.engine.panel import Panel
from combat.table.engine.perils import Perils
from combat.table.engine.requests import Command, Query
from combat.table.engine.stat_block import StatBlock
from combat.table.engine.steps import Step
from combat.table.engine.threats import Threat
from combat.table.engine.turns import TurnOrder
from combat.table.engine.widgets import Bar, Button, Gauge, Input
from combat.table.engine.world import Known, World
from combat.table.engine.zones import ZoneKind
from combat.table.state.entities import NEUTRALS, Condition, Fight, Referee, Slot, Table, Token
from combat.table.storage.upgrades import Upgrade

CONDITIONS = (
    "Blinded",
    "Burning",
    "Frightened",
    "Helpless",
    "Invisible",
    "Poisoned",
    "Prone",
    "Unconscious",
)


class Preset(Model):
    """A bundle of settings, each of which the GM can still change."""

    title: str
    settings: Json
    options: Json


class Looks(Model):
    """What anyone who sees a token can tell of what these rules otherwise keep from them."""

    tags: tuple[str, ...] = ()  # words shown under it, such as what it is busy with
    sheet: Json = Field(default_factory=dict)  # fields that previews may go by
    details: Json = Field(default_factory=dict)


_PLAIN = Looks()


class Listing:
    """What the home page says of a rule set. A large one names its rules, to be loaded later."""

    name: ClassVar[str]  # that of its entry point
    title: ClassVar[str]
    # Its answer to “What do you play?”, if that is not its title, and a line to go under it.
    game: ClassVar[str] = ""
    about: ClassVar[str] = ""
    rank: ClassVar[int] = 100  # its place in lists, where the first is a new table's default
    featured: ClassVar[bool] = False  # the home page has it first, whatever its rank
    loads: ClassVar[str]  # its `RuleSet`, as "module:Class"

    @property
    def has_demo(self) -> bool:
        return False


class RuleSet(Listing):
    # Pages build their forms from these two. Every field needs a default.
    sheet: ClassVar[type[Model]] = Model
    settings: ClassVar[type[Model]] = Model
    # Fields of the sheet that each token keeps for itself when several share one.
    spent_in_play: ClassVar[tuple[str, ...]] = ()
    meanings: ClassVar[Mapping[str, Meaning]] = {}  # of fields of the sheet that other games have
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()  # one for each change to what it stores

    commands: ClassVar[tuple[type[Command], ...]] = ()
    queries: ClassVar[tuple[type[Query], ...]] = ()
    zones: ClassVar[Mapping[str, type[ZoneKind]]] = {}  # by kind
    order: ClassVar[TurnOrder] = TurnOrder()
    perils: ClassVar[Perils] = Perils()  # what a save and a fall are
    presets: ClassVar[Mapping[str, Preset]] = {}
    has_move_points: ClassVar[bool] = True  # if not, no move is too far
    speed_is_distance: ClassVar[bool] = False  # move points are told as 5 ft each
    referee: ClassVar[Referee] = "strict"  # of a new table
    options: ClassVar[Json] = {}  # of the mat, for a new table
    free_area: ClassVar[Button | None] = None  # what the Area tool can do with an aim of its own
    panel_title: ClassVar[str | None] = None  # of a side panel for the GM, or for its kit to draw

    def __init_subclass__(cls) -> None:
        """Slips that would otherwise show only as a page that does not open."""
        if not isinstance(cls.zones, Mapping) or not all(
            isinstance(u, Upgrade) for u in cls.upgrades
        ):
            raise TypeError("`zones` maps kinds to classes, and `upgrades` holds instances.")
        painted = [kind for kind in cls.zones.values() if kind.painted]
        for model in (cls.sheet, cls.settings, *painted):
            if lacking := [
                name for name, field in model.model_fields.items() if field.is_required()
            ]:
                raise TypeError(f"{model.__name__}.{lacking[0]} needs a default.")
        for kinds, needed in ((cls.zones.values(), "title"), (cls.commands, "label")):
            if unnamed := [kind for kind in kinds if not hasattr(kind, needed)]:
                raise TypeError(f"{unnamed[0].__name__} needs a `{needed}`.")

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def blank_sheet(self) -> Json:
        return self.sheet().as_json()

    @property
    def has_demo(self) -> bool:
        return type(self).set_demo is not RuleSet.set_demo

    @property
    def has_stat_block(self) -> bool:
        return type(self).stat_block is not RuleSet.stat_block

    @property
    def has_sheet_form(self) -> bool:
        """Whether Edit opens the form made from `sheet`. Set it to keep that with a stat block."""
        return not self.has_stat_block

    @property
    def fills_panel(self) -> bool:
        return type(self).panel is not RuleSet.panel

    @property
    def hears_events(self) -> bool:
        return type(self).on is not RuleSet.on

    def set_demo(self, draft: Draft) -> None:
        """Fill a new table with a fight that is ready to play."""
        raise Refusal("invalid", f"demo: the {self.title} rules have none.")

    def on(self, truth: Truth, event: Event) -> Iterable[Step]:
        """Answer what has happened."""
        return ()

    def bar(self, known: Known, token: Token) -> Bar:
        return Bar(buttons=())

    def panel(self, known: Known, entered: Mapping[str, str]) -> Panel:
        """The one under `panel_title`, given what the GM has typed in its blanks."""
        return Panel()

    def stat_block(self, known: Known, token: Token) -> StatBlock:
        """For a seat that may read its numbers. By default it is laid out from `sheet`."""
        return sheet_from_model(known, token)

    def whole_sheet(self, world: World, token: Token) -> Model:
        """With whatever it refers to, for telling what an edit changed."""
        return self.sheet.recall(token.sheet)

    def hero_inputs(self, table: Table) -> Sequence[Input]:
        """What a player who makes a hero chooses beside its name. Each has `options`."""
        return ()

    def new_hero(self, draft: Draft, blank: Token, choices: Mapping[str, str]) -> Token:
        """A player's own, before it is placed. `choices` has one option of each of those inputs."""
        return blank

    def looks(self, token: Token) -> Looks:
        return _PLAIN

    def gauges(self, table: Table, token: Token) -> Sequence[Gauge]:
        """For those who may read its numbers."""
        return ()

    def conditions(self, table: Table) -> Sequence[str]:
        """Names to suggest."""
        return CONDITIONS

    def condition(self, known: Known, typed: Condition) -> Condition:
        """One that is set by hand, as these rules have it. A slip for one of theirs is refused."""
        return typed

    def check_sheet(self, known: Known, before: Token, after: Token) -> None:
        """Refuse an edit that these rules leave to someone else, or would misread."""

    def check_settings(self, before: Json, after: Json) -> None:
        """Refuse newly typed text that these rules would misread."""

    def carried(self, token: Token) -> Json:
        """Those of its details that a token takes to another scene."""
        return {}

    def at_rest(self, world: World, token: Token) -> Token:
        """Its own fields without what passing effects have done to them, for it to be saved."""
        return token

    def references(self, world: World, token: Token) -> Mapping[str, Json]:
        """The compendium's entries that its sheet needs, by key."""
        return {}

    def facts(self, world: World, token: Token) -> Iterable[Fact]:
        """Its sheet, for a table with other rules."""
        gauges = map(gauge_fact, self.gauges(world.table, token))
        return *facts_of_sheet(self.whole_sheet(world, token), self.meanings), *gauges

    def take_in(self, draft: Draft, token: Token, references: Mapping[str, Json]) -> Token:
        """One from a file that these rules saved, before it is placed. Trust nothing in either."""
        return token

    def with_fact(self, world: World, token: Token, fact: Fact) -> Token | None:
        """None, or a refusal, if these rules have no place for it."""
        field = next((name for name, means in self.meanings.items() if means == fact.means), None)
        return self.with_sheet(token, **{field: fact.value}) if field else None

    def with_sheet(self, token: Token, **fields: object) -> Token:
        return token.but(sheet=self.sheet.read(token.sheet | fields).as_json())

    def move_points(self, table: Table, token: Token) -> float:
        """All that a token has this turn, spent or not. It may be infinite."""
        return token.move_points if self.has_move_points else inf

    def move_points_left(self, table: Table, token: Token) -> float:
        left = max(0, self.move_points(table, token) - token.spent)
        return tidy(left) if isfinite(left) else left

    def flies(self, token: Token) -> bool:
        """Whether it can take an altitude, and stay there while it is not helpless."""
        return token.gait == "fly"

    def check_move(self, known: Known, token: Token) -> None:
        """Refuse a move that only these rules forbid."""

    def check_route(self, known: Known, token: Token, cells: Sequence[Cell]) -> None:
        """Refuse a walk by these cells that only these rules forbid."""

    def move_rate(self, token: Token) -> int:
        """How many times its cost a walk spends. One that has paused ends if this has risen."""
        return 1

    def threats(self, known: Known, mover: Token, within: int) -> Sequence[Threat]:
        """Who would strike as it walks out of their reach, going at most so many cells."""
        return ()

    def cover_in_area(
        self, known: Known, template: Template, token: Token
    ) -> tuple[str, str | None] | None:
        """The cover that an aim shows on a token, and what gives it. None leaves it to the mat."""
        return None

    def shows_ways_out(self, table: Table) -> bool:
        """Whether an aimed area should show how those in it could get out."""
        return False

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """The places in the turn order of tokens that enter a fight: by default, a d20 each."""
        rolled = ((t, draft.die(20) if t.initiative is None else t.initiative) for t in tokens)
        return [Slot(id=draft.new_id(), token=t.id, initiative=number) for t, number in rolled]

    def has_turns(self, token: Token) -> bool:
        """If not, the turn order passes over it."""
        return not token.down

    def may_act(self, fight: Fight, token: Token) -> bool:
        """While a slot is current, no token outside its group may."""
        return token.id in fight.acting

    def decided(self, fight: Fight, tokens: Iterable[Token]) -> bool:
        """Whether the GM is offered to end the fight, given the tokens that are in it."""
        return len({token.side for token in tokens if not token.down} - {NEUTRALS}) < 2
