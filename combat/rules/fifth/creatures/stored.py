"""What these rules store beside a sheet: in a token's details, in a condition's, and in a step."""

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.features import Body, Effect, Feature
from combat.rules.fifth.blocks.formulas import Block
from combat.rules.fifth.blocks.modifiers import Modifier, Rule
from combat.rules.fifth.blocks.terms import CONCENTRATING as CONCENTRATING
from combat.rules.fifth.blocks.terms import INSPIRATION as INSPIRATION
from combat.rules.fifth.blocks.terms import Ability, ConditionName, Edge
from combat.sdk import EVERYONE, Audience, Cell, Condition, Draft, Token, dice

DEAD, STABLE = "Dead", "Stable"
SURPRISED = "Surprised"
DID = "did:"  # in a token's `used`, before each name and tag of what it has used this turn


class Tally(Block):
    """What a creature has spent, and how near it is to death."""

    spent: dict[str, int] = Field(default={})  # by the name of a pool or a feature
    used_in: dict[str, str] = Field(default={})  # the turn, of what is once a turn
    reacted: bool = False
    countered: bool = False  # the spell that it is casting
    evaded: bool = False  # what is being aimed at it
    # The token's fields that lasting effects have changed: its own value, and theirs.
    changed: dict[str, tuple[object, object]] = Field(default={})
    fallen: bool = False  # its being at 0 HP has been dealt with
    successes: int = 0
    failures: int = 0
    last_blow: tuple[str, int] | None = None  # and the failures that it cost
    max_hp_lost: int = 0  # until a long rest
    open_roll: sdk.Json | None = None  # its last check with no DC, which it can still amend


def tally_of(token: Token) -> Tally:
    return Tally.recall(token.details)


def change_tally(draft: Draft, token: Token, **changes: object) -> None:
    token = draft[token]
    draft.put(token.but(details=tally_of(token).but(**changes).as_json()))


class Use(Block):
    """One use of a feature: who, with what numbers, and what the sender chose."""

    name: str
    token: str | None = None
    tags: tuple[str, ...] = ()
    level: int | None = None  # that a spell is cast at
    bonus: int = 0  # these two are for an attack or a save that gives none
    dc: int = 10
    saved_with: Ability | None = None  # of the save that these effects follow
    range_ft: int | None = None  # past which an attack has disadvantage
    reach_ft: int | None = None
    rounds: int | None = None
    concentration: str | None = None  # an id, shared by all that ends with it
    mark: str | None = None  # the condition that granted the feature
    source: str | None = None  # whoever gave that condition
    area: str | None = None  # the lasting area that is acting
    blow: str | None = None  # that these effects came with
    dealt: int = 0  # by the last blow that dealt any
    origin: Cell | None = None  # of an area, from which cover is judged
    corner: Cell | None = None  # that it spreads from: the top left one of this cell
    to: Cell | None = None
    edge: Edge | None = None
    cover: str | None = None  # these two are the GM's rulings
    ruled: bool | None = None
    rolled: tuple[int, ...] = ()
    named_to: Audience = EVERYONE  # who may know what it is
    sums_to: Audience = EVERYONE  # who may know its dice and its DC
    prompts: bool = True
    depth: int = 0  # how many triggers led to it

    @property
    def lasting(self) -> "Use":
        """Without what was chosen for one roll."""
        chosen = ("edge", "cover", "ruled", "origin", "corner", "to")
        return self.but(**dict.fromkeys(chosen), rolled=(), depth=0, prompts=True)


class Mark(Block):
    """What a condition does that a feature gave. Its formulas have the giver's numbers."""

    use: Use
    conditions: tuple[ConditionName, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    rules: tuple[Rule, ...] = ()
    grants: tuple[Feature, ...] = ()
    afterwards: tuple[Effect, ...] = ()
    follows: str | None = None  # the condition that it was given with, and ends with
    inside: bool = False  # it comes of being in an area, with no roll
    max_hp: int = 0
    body: Body | None = None
    ticks: dict[str, int] = Field(default={})
    carried: bool = False
    summoned: bool = False  # its bearer goes when it ends
    form: str | None = None  # the creature whose shape it has
    rounds: int | None = None  # of one too long to count in turns, which a rest may outlast


def mark_of(condition: Condition) -> Mark | None:
    return Mark.recall(condition.details) if condition.details else None


def sums_audience(world: sdk.World, token: Token, private: bool = False) -> Audience:
    """The party works its sums in the open. A monster's would give its sheet away."""
    return sdk.both(dice.sums_known_to(token), dice.seen_by(world, private))
