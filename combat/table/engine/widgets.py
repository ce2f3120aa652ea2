"""The action bar, previews and prompts, as data that a rule set fills in and the browser draws."""

from operator import not_
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Rings
from combat.model import Json, Model
from combat.refusal import Refusal

T = TypeVar("T")
# It is sent only if it is set, since a bar has many buttons.
Sparse = Annotated[T, Field(exclude_if=not_)]
Mark = Literal["circle", "triangle", "diamond"]


class Button(Model):
    """Something that a token can do, as the action bar offers it."""

    label: str
    # What the browser asks for before it sends the command: a `target`, a `place` (a target, or a
    # cell as `to`), an `area`, `text`, only a look at the preview's `card`, or one of a kit's own.
    # These three send a `centre`: a `cell`, the cell whose top left `corner` is nearest, and a
    # `line`, which also sends where it points as `toward`.
    needs: str | None = None
    command: Json
    why_not: str | None = None
    anyway: bool = False  # `why_not` is a rule that this seat may bend
    minor: bool = False
    group: str | None = None  # the menu that it is in
    section: Sparse[str] = ""  # the heading that it is under, in that menu
    mark: Sparse[Mark | None] = None  # that of the allowance that it spends
    hint: str = ""  # what it does, in a line
    asks: str = "What do you do?"  # in the box of one that needs text
    urgent: bool = False  # what the table is waiting for this token to do
    reach: str | None = None  # the label of the band that it reaches
    dice: bool = True  # whether its card takes real dice
    tokenless: Sparse[bool] = False  # its command needs nothing, and names no token
    targets: tuple[str, ...] | None = None  # the legal ones, if the query asked for them

    def barred_by(self, refusal: Refusal | None) -> Self:
        return self.but(why_not=refusal.message, anyway=refusal.anyway) if refusal else self


class Allowance(Model):
    """One part of a turn."""

    label: str
    spent: bool = False
    note: str = ""  # how much of it is left
    mark: Mark | None = None


class Gauge(Model):
    """A number beside a token's HP: a bar, or with no `most` a counter."""

    name: str
    value: int
    most: int | None = None
    colour: str = "#6ea8fe"
    command: Json  # which changes it, given `token`, and `change` or `value`


class RangeBand(Model):
    """A range, drawn round the token."""

    label: str
    rings: Rings


class Shortcut(Model):
    """Another of the seat's tokens that could act now. A press puts it in hand."""

    label: str
    token: str
    menu: str | None = None  # of that token's bar, to open


class Bar(Model):
    buttons: tuple[Button, ...]
    detail: str = ""  # beside its HP
    allowances: tuple[Allowance, ...] = ()
    bands: tuple[RangeBand, ...] = ()
    # Its allowances are a line of marks, shown on any turn, and its menus have sections.
    marked: bool = False
    # It goes by what is in no view, such as a token's details, so any change may outdate it.
    volatile: bool = False
    shortcuts: Sparse[tuple[Shortcut, ...]] = ()


class Place(Model):
    """A cell that a choice can be made on."""

    at: Cell
    walk: tuple[Cell, ...]
    detail: str


class Input(Model):
    """A further field of the answer: a choice among `options`, or else free text."""

    name: str
    label: str
    options: tuple[tuple[str, str], ...] = ()
    hints: tuple[str, ...] = ()
    value: str = ""  # what is sent unless it is changed
    folded: Sparse[bool] = False  # seldom wanted, so a card tucks it away and a prompt has it last
    # These two are for a preview's. With `parsed`, a value is JSON, sent only if it is changed.
    parsed: Sparse[bool] = False
    chips: Sparse[Literal["one", "many"] | None] = None  # buttons; many make a parsed list


PRIVATE = Input(name="private", label="Dice", options=(("", "in the open"), ("on", "in private")))


class Choice(Model):
    label: str
    reply: Json  # the fields of the `answer` that makes it
    detail: str = ""
    # By the name and value of one of the offer's inputs, in place of `detail`.
    details: dict[str, dict[str, str]] = Field(default_factory=dict)
    places: tuple[Place, ...] = ()  # the first is the default
    inputs: tuple[Input, ...] = ()
    best: bool = False  # what the GM’s “Answer for all” takes


class Habit(Model):
    """An answer for now and from now on."""

    label: str
    hint: str
    command: Json  # which keeps it, and is sent first
    choice: str  # the label of the choice that is then made


class Offer(Model):
    """A prompt as the one who answers it sees it."""

    text: str
    choices: tuple[Choice, ...]
    inputs: tuple[Input, ...] = ()
    dice: str | None = None  # what a choice may roll, for entering real dice
    habits: tuple[Habit, ...] = ()
    editor: str | None = None  # of the rule set's kit, for an answer that takes more than a choice


class Scenery(Model):
    """What everyone is shown of an action while it waits."""

    title: str
    cells: tuple[Cell, ...] = ()
    sheltered: tuple[Cell, ...] = ()


class Covering(Model):
    """The area that an action would cover."""

    cells: tuple[Cell, ...]
    sheltered: tuple[Cell, ...] = ()
    origin: Point
    aim: Json | None = None  # the fields of the `aim` gesture that shows it to the table


class Preview(Model):
    """The card that is shown before an action is committed to."""

    headline: str = ""
    note: str = ""
    rows: tuple[tuple[str, str], ...] = ()
    inputs: tuple[Input, ...] = ()
    tokens: dict[str, str] = Field(default_factory=dict)  # all that it would reach, with a line
    covers: Sparse[dict[str, str]] = Field(default_factory=dict)  # by token, drawn as a shield
    detail: str = ""  # beside its title, in place of the target's name
    confirm: str = ""  # its button, in place of the title and the headline
    text: str = ""  # the rules, to unfold
    area: Covering | None = None
    most_targets: int = 1  # with more, they are sent as `targets`
    repeats: bool = False  # the same target can be picked again
    refusal: Json | None = None  # filled in from the action's `check`


def choice(label: str, key: str, detail: str = "", best: bool = False) -> Choice:
    return Choice(label=label, reply={"choice": key}, detail=detail, best=best)
