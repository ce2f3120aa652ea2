"""The things that a table's state is made of. Each is immutable, and known by its id."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from pydantic import Field, StringConstraints

from combat.limits import MAX_SIDE
from combat.mat.board.mat import Creature
from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import Altitude, Gait, Ground, Stature
from combat.mat.board.walls import WallKind
from combat.mat.geometry.grid import CELL_FT, Cell, GridKind
from combat.mat.geometry.points import Point
from combat.mat.geometry.size import Size
from combat.mat.vision.light import Level, Magic
from combat.model import Json, Model, Number, Whole, tidy
from combat.table.state.scale import Scale, Unit

Side = Annotated[Whole, Field(ge=1, le=MAX_SIDE)]
Coordinate = Annotated[Whole, Field(ge=-10_000, le=10_000)]
CellField = tuple[Coordinate, Coordinate]
_Far = Annotated[Number, Field(ge=-10_000, le=10_000)]
PointField = tuple[_Far, _Far]
MAX_HP = 10_000_000
HitPoints = Annotated[Whole, Field(ge=0, le=MAX_HP)]
MovePoints = Annotated[Whole, Field(ge=0, le=1000)]
Initiative = Annotated[Number, Field(ge=-100_000, le=100_000)]
Icon = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]+$", max_length=40)]
Fog = Literal["off", "manual", "sight"]
Base = Literal["field", "rock", "air"]
Theme = Literal["dungeon", "cave", "forest", "town", "snow", "desert", "ink"]
Referee = Literal["strict", "advise"]

HEROES, MONSTERS, NEUTRALS = SIDES = "heroes", "monsters", "neutrals"
SENSES = "sight_ft", "darkvision_ft", "blindsight_ft", "sees_invisible", "light_ft"

KINDS: dict[str, type["Entity"]] = {}

M = TypeVar("M", bound=Model)


class Entity(Model):
    collection: ClassVar[str]
    id: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        # Only a state's own collections are stored, whatever a rule set may derive from this.
        if cls.__module__.startswith(__package__ or ""):
            KINDS.setdefault(cls.collection, cls)


class Table(Entity):
    collection = "tables"
    id: str = "table"
    name: str
    rules: str
    referee: Referee = "strict"  # if it advises, players may bend rules as the GM may
    paused: bool = False
    locked: bool = False  # nobody new can join
    real_dice: bool = True  # players may enter faces that they rolled themselves
    sheets_locked: bool = False  # only the GM changes them
    own_sight: bool = False  # each seat sees and remembers for itself
    stage: str | None = None  # the scene where newcomers arrive, if not the first
    options: MatOptions = MatOptions()
    settings: Json = Field(default_factory=dict)  # the rule set's own


class Seat(Entity):
    collection = "seats"
    name: str
    role: Literal["gm", "player", "spectator"]
    scene: str

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_player(self) -> bool:
        return self.role == "player"

    @property
    def is_spectator(self) -> bool:
        return self.role == "spectator"


class Backdrop(Model):
    """A map picture, and where it lies."""

    picture: str
    pixels: tuple[int, int]
    at: Point = (0, 0)  # its top left corner
    size: Point  # in cells


class Generated(Model):
    """How a scene's map was made. Only the GM may know it, since the seed gives the whole map."""

    kind: str
    seed: int
    size: str
    name: str  # that it came with
    digest: str  # of the map as it was made, to tell whether it has been edited


class Scene(Entity):
    collection = "scenes"
    name: str
    width: int
    height: int
    grid: GridKind
    cell_size: float = CELL_FT
    unit: Unit = "ft"
    fog: Fog = "off"
    lighting: Level = "bright"
    base: Base = "field"  # what unpainted ground is
    theme: Theme | None = None  # only a look. With none, it goes by the base
    below: str | None = None  # the floor that it lies over, cell for cell
    level_ft: Altitude = 0  # how high its painted ground is, if the rest is open air
    backdrop: Backdrop | None = None
    generated: Generated | None = None
    entrance: Cell | None = None  # where arriving tokens gather
    departures: tuple[tuple[str, Cell], ...] = ()  # where tokens stood when they left, by id
    visited: bool = False  # a player's token has gone from it to another floor
    name_from_file: bool | None = None  # None in a scene that was stored before this was kept

    @property
    def public_name(self) -> str:
        """A file's name may give away what is on the map."""
        return "Unnamed scene" if self.name_from_file else self.name

    @property
    def shown_theme(self) -> Theme:
        return self.theme or ("dungeon" if self.base == "rock" else "forest")

    @property
    def scale(self) -> Scale:
        return Scale(self.cell_size, self.unit)

    def renamed(self, name: str) -> "Scene":
        return self.but(name=name, name_from_file=False)


class Chunk(Entity):
    """A block of painted cells, so that a brush stroke changes little and a map loads whole."""

    collection = "terrain"
    SIDE: ClassVar[int] = 8
    scene: str
    patches: tuple[tuple[Ground, tuple[Cell, ...]], ...]  # like cells together, to load quickly

    @property
    def cells(self) -> dict[Cell, Ground]:
        return {cell: ground for ground, cells in self.patches for cell in cells}

    @classmethod
    def of(cls, chunk_id: str, scene: str, cells: dict[Cell, Ground]) -> Self:
        patches: dict[Ground, list[Cell]] = {}
        for cell in sorted(cells):
            if not cells[cell].is_blank:
                patches.setdefault(cells[cell], []).append(cell)
        return cls.read({"id": chunk_id, "scene": scene, "patches": list(patches.items())})

    @classmethod
    def painted(
        cls, chunks: Mapping[str, Self], scene: str, cells: Mapping[Cell, Ground]
    ) -> list[Self]:
        """The chunks that these cells lie in, with the cells changed."""
        strokes: dict[str, dict[Cell, Ground]] = defaultdict(dict)
        for cell, ground in cells.items():
            strokes[cls.id_at(scene, cell)][cell] = ground
        return [
            cls.of(name, scene, (chunks[name].cells if name in chunks else {}) | stroke)
            for name, stroke in strokes.items()
        ]

    @classmethod
    def id_at(cls, scene: str, cell: Cell) -> str:
        return f"{scene}:{cell[0] // cls.SIDE}:{cell[1] // cls.SIDE}"


class Wall(Entity):
    collection = "walls"
    scene: str
    points: tuple[Point, ...]
    kind: WallKind
    open: bool = False
    durability: int | None = None
    height_ft: Stature | None = None  # with none it has no top, unless it is a low wall
    locked: bool = False
    grate: bool = False  # a door that can be seen through, such as a portcullis
    fence: bool = False  # a low wall of posts and rails
    found: bool = False  # a secret door that players know of
    pictured: bool = False  # the scene's picture already shows it
    part_of: str | None = None  # the wall that it was cut from, which players still take it for
    # A secret door through a cell of rock has a second face, this far to its right.
    depth: Literal[-3, -2, -1, 0, 1, 2, 3] = 0

    def piece(self, piece_id: str, points: tuple[Point, ...]) -> "Wall":
        return self.but(id=piece_id, points=points, part_of=self.part_of or self.id)

    @property
    def seems(self) -> WallKind:
        """What a player takes it for."""
        if self.kind == "secret_door":
            return "door" if self.open or self.found else "wall"
        return self.kind


Moment = Literal["turn_start", "turn_end", "source_turn_start", "source_turn_end", "round_end"]


class Condition(Model):
    """With neither `ends` nor `rounds`, it lasts until it is removed, saved against or let go."""

    name: str
    badge: str
    icon: Icon | None = None  # shown in place of the badge
    helpless: bool = False
    source: str | None = None  # the token or zone that gave it
    ends: Moment | None = None  # by default, the end of its bearer's turn
    rounds: int | None = None  # how many such moments are still to come, if more than the next
    fresh: bool = False  # gained in the very turn whose end would count
    save: tuple[str, int] | None = None  # dice, and the total that ends it as a turn ends
    sustained: bool = False  # it ends when its source is down or gone
    quiet: bool = False  # the log does not say when it wears off
    holds: bool = False  # its bearer cannot walk
    reveals: bool = False  # its bearer is seen, though invisible
    details: Json = Field(default_factory=dict)  # the rule set's own, and in no view


def _kind_of(condition: Condition) -> str:
    """A second entry for one condition has its cause in brackets."""
    return condition.name.casefold().partition(" (")[0]


class Beam(Model):
    """All of a light but where it is and how far it reaches."""

    bright_ft: float | None = None  # by default, half its range
    colour: str = "#ffcd8b"
    angle: float = 360  # of a cone, in degrees
    facing: float = 0  # clockwise from east
    magic: Magic | None = None
    on: bool = True


class Token(Entity):
    collection = "tokens"
    scene: str
    name: str
    at: Cell
    size: Size = "medium"
    space: Size | None = None  # of its footprint, while it rides or squeezes
    riding: str | None = None
    thing: bool = False  # it holds no cell, and takes no turn
    bystander: bool = False  # it is left out of fights until the GM brings it in
    side: str = MONSTERS
    icon: str | None = None
    picture: str | None = None  # shown in place of the icon
    gait: Gait = "walk"
    altitude_ft: Altitude = 0  # above the ground. A rider has its mount's
    sight_ft: int = 120
    darkvision_ft: int = 0
    blindsight_ft: int = 0
    sees_invisible: bool = False
    light_ft: int = 0  # of a light that it carries
    light: Beam = Beam()
    owner: str | None = None  # set whenever any player plays it
    shared_with: tuple[str, ...] = ()  # the other seats that play it
    everyone: bool = False  # those who join later play it too
    unclaimed: bool = False  # goes to the next player who joins
    hidden: bool = False
    away: bool = False  # off the mat, though still of its scene: it takes up no cell
    shown: bool = False  # every player may read its numbers
    hp: int
    max_hp: int
    temp_hp: int = 0  # lost first
    move_points: int
    spent: float = 0
    odd_diagonal: bool = False
    climb_from: Cell | None = None  # set while the GM has a climb roll to rule on
    initiative: float | None = None  # fixed, in place of a roll
    conditions: tuple[Condition, ...] = ()
    used: dict[str, int] = Field(default_factory=dict)  # this turn's actions, by the rules' names
    waived: bool = False  # the GM has lifted its limits
    struck_by: tuple[str, ...] = ()  # the lasting areas that have acted on it in one turn
    struck_in: str = ""  # names that turn, which outside a fight is one command
    sheet: Json = Field(default_factory=dict)
    notes: str = ""
    # Tokens with the same value here take their turn together, or are edited together.
    turn_group: str | None = None
    sheet_group: str | None = None
    details: Json = Field(default_factory=dict)  # the rule set's own, and in no view

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def helpless(self) -> bool:
        return self.down or any(condition.helpless for condition in self.conditions)

    @property
    def held(self) -> bool:
        return any(each.holds for each in self.conditions)

    @property
    def blind(self) -> bool:
        return any(_kind_of(each) in ("blind", "blinded") for each in self.conditions)

    @property
    def invisible(self) -> bool:
        unseen = any(_kind_of(each) == "invisible" for each in self.conditions)
        return unseen and not any(each.reveals for each in self.conditions)

    @property
    def move_points_left(self) -> float:
        return tidy(max(0, self.move_points - self.spent))

    @property
    def fills(self) -> Size:
        """The size of its footprint."""
        return self.space or self.size

    @property
    def squeezed(self) -> bool:
        return bool(self.space and not self.riding)

    @property
    def players(self) -> tuple[str, ...]:
        return (self.owner, *self.shared_with) if self.owner else ()

    def played_by(self, seats: Iterable[str]) -> "Token":
        owner, *others = [*dict.fromkeys(seats)] or [""]
        return self.but(owner=owner or None, shared_with=others)

    @property
    def creature(self) -> Creature:
        looks = self.id, self.name, self.at, self.size, self.side, self.gait
        place = self.space, self.riding, self.altitude_ft
        return Creature(*looks, not self.down, self.thing, *place)

    def known_to(self, seat: Seat) -> bool:
        """Fog aside: `Vantage.knows` has the whole answer."""
        return self.scene == seat.scene and (not self.hidden or self.obeys(seat))

    def obeys(self, seat: Seat) -> bool:
        return seat.is_gm or self.owner == seat.id or seat.id in self.shared_with

    def hp_under(self, max_hp: int) -> int:
        """With a new maximum. One that is unhurt stays so."""
        return max_hp if self.hp == self.max_hp else min(self.hp, max_hp)

    def having_used(self, part: str) -> "Token":
        return self.but(used=self.used | {part: self.used.get(part, 0) + 1})

    def refilled(self) -> "Token":
        return self.but(spent=0, odd_diagonal=False, used={}, waived=False)


class Saved(Entity):
    """A creature in the table's library."""

    collection = "library"
    token: Token


class Reference(Entity):
    """An entry of a rule set's compendium, as it was when this table first used it. In no view."""

    collection = "references"
    figures: Json


class Slot(Model):
    """A place in the turn order. A rule set may give a token several."""

    id: str
    token: str
    initiative: float
    group: str | None = None  # slots with the same one have their turn together


class Fight(Entity):
    """A turn order, under the id of the scene where it began."""

    collection = "fights"
    spread: tuple[str, ...] = ()  # the other scenes that it has reached
    round: int = 1
    slots: tuple[Slot, ...]
    current: str | None = None
    together: tuple[str, ...] = ()  # further slots whose turn it is
    done: tuple[str, ...] = ()  # slots that have had this round's turn
    unaware: tuple[str, ...] = ()  # tokens that get no turn until the party comes upon them
    details: Json = Field(default_factory=dict)  # the rule set's own, and in no view

    @property
    def scenes(self) -> tuple[str, ...]:
        return self.id, *self.spread

    @cached_property
    def token(self) -> str | None:
        slots = self.slots if self.current else ()
        return next((slot.token for slot in slots if slot.id == self.current), None)

    @cached_property
    def acting(self) -> tuple[str, ...]:
        """The tokens whose turn it is."""
        others = (slot.token for slot in self.slots if slot.id in self.together)
        return (*filter(None, [self.token]), *(others if self.together else ()))

    @cached_property
    def fighters(self) -> frozenset[str]:
        return frozenset(slot.token for slot in self.slots)


class Reply(Model):
    """An answer to a prompt."""

    choice: str
    rolled: tuple[int, ...] = ()  # faces of real dice
    fields: Json = Field(default_factory=dict)  # whatever else was sent
    claim: Cell | None = None  # where its token has chosen to go, which nobody else may take
    by: str | None = None  # the seat that gave it
    by_gm: bool = False

    def read_as(self, model: type[M]) -> M:
        return model.read(
            self.model_dump(include={"choice", "rolled"}, exclude_defaults=True) | self.fields
        )


class Kept(Model):
    """A token's numbers as they were when an action was declared."""

    sheet: Json  # some of its fields, or all
    conditions: tuple[Condition, ...] | None = None


Declared = dict[str, Kept]  # by token


class Pending(Entity):
    """An action whose first step waits for its prompts to be answered."""

    collection = "pending"
    scene: str
    tokens: tuple[str, ...]  # none of these can move meanwhile
    steps: tuple[Json, ...]
    replies: tuple[tuple[str, Reply], ...] = ()  # by token, in the order given
    declared: Declared = Field(default_factory=dict)


class Prompt(Entity):
    collection = "prompts"
    pending: str
    kind: str
    token: str
    for_gm: bool = False  # not for the token's owner to answer


class Blow(Entity):
    """What a recent attack or blast did to one token, kept so that the GM can overrule it."""

    collection = "blows"
    seq: int
    token: str
    full: int | None  # before cover and defence; None if it missed, and so was never rolled
    dice: str
    dealt: int
    hp_lost: int
    temp_lost: int = 0
    audience: tuple[str, ...] = ("everyone",)  # who may see its dice
    number: int = 0  # its place among the token's blows; older ones have none
    void: bool = False  # it missed or was overruled, so what follows is not in force
    gave: tuple[Condition, ...] = ()
    ended: tuple[Condition, ...] = ()  # what it cured or replaced
    pushed: tuple[Cell, Cell] | None = None  # from and to
    dropped: tuple[int, int] | None = None  # its altitude, from and to
    unseated: tuple[str, ...] = ()  # those who rode it until this felled it
    cause: str | None = None  # the blow that led to it, with which it is taken back


Range = Annotated[Whole, Field(ge=0, le=600)]


class Mark(Entity):
    """A stroke of the pen, or words at one point. Players see it on explored ground."""

    collection = "marks"
    scene: str
    points: tuple[Point, ...]
    text: str | None = None
    colour: str = "#2a2620"
    size: float = 0.08  # in cells: a stroke's width, or the height of the letters


class Note(Entity):
    """For the GM alone."""

    collection = "notes"
    scene: str
    at: Point
    text: str
    label: str = ""  # on its pin, such as a room's number


class Light(Entity, Beam):
    collection = "lights"
    scene: str
    at: Point
    range_ft: float = 20
