"""A feature, and the effects that it is made of. Effects can grant features, so they share a file.

An attack, a spell, a trait and a class feature are each a `Feature`.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from combat.rules.fifth.blocks.formulas import CHOSEN, Block, Formula
from combat.rules.fifth.blocks.modifiers import Feet, Modifier, Names, Rule, Tags, When
from combat.rules.fifth.blocks.terms import Ability, ConditionName, CreatureType, DamageType, Tested
from combat.sdk import Flag, Name, Whole
from combat.sdk.areas import AreaLook
from combat.sdk.areas import Trigger as AreaTrigger
from combat.sdk.mat import Size

MAX_TEXT = 8_000
MAX_EFFECTS = 80  # in one feature, however they are nested
MAX_NESTING = 8

Text = Annotated[str, StringConstraints(max_length=MAX_TEXT, pattern=r"^[^\x00]*$")]
SpellLevel = Annotated[Whole, Field(ge=0, le=9)]
Count = Annotated[Whole, Field(ge=1, le=1000)]
Rounds = Annotated[Whole, Field(ge=1, le=10_000_000)]
Effects = Annotated[tuple["Effect", ...], Field(max_length=20)]
Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=20)]
Rules = Annotated[tuple[Rule, ...], Field(max_length=20)]

Cost = Literal[
    "action",
    "attack",  # one of the Attack action's, or of a Multiattack
    "bonus",
    "reaction",
    "legendary",
    "free",
    "long",  # longer than a turn
    "passive",  # it is always on, or goes off by itself at its trigger
]
# In brackets, the other creature: the one that the feature then targets.
Trigger = Literal[
    "turn_start",
    "turn_end",
    "other_turn_start",  # [one within range] starts its turn
    "targeted",  # by [someone], before any roll
    "hit",  # by [an attacker], before the damage
    "was_hit",  # the same, after it
    "missed",  # by [an attacker]
    "damaged",  # by [its dealer, if there is one]
    "hits",  # [a target]: the effects join those of the hit
    "misses",  # [a target]
    "attacks",  # [a target], hit or miss
    "deals_damage",  # to [a target]
    "casts",
    "spell",  # [one that it sees within range] is casting one
    "fails",  # a d20 roll, which an `Amend` can change
    "foe_succeeds",  # [one that it sees within range] does, at an attack or a check
    "moves",  # it has walked
    "incapacitated",
    "short_rest",
    "plummets",  # [an ally within range, or itself] falls from a height
    "falls",  # to 0 HP, before it dies of that
    "dies",
    "fells",  # [a target]
    "initiative",  # a fight begins
]
Triggers = Annotated[tuple[Trigger, ...], Field(max_length=8)]


class BaseEffect(Block):
    # It happens once for the whole use, and not once for each target.
    whole: ClassVar[bool] = False

    on: Literal["target", "self", "source"] = "target"
    when: When | None = None

    def inner(self) -> Iterable["Effect"]:
        return ()


class Attack(BaseEffect):
    """An attack roll."""

    do: Literal["attack"] = "attack"
    bonus: Formula | None = Field(None, title="To hit", description="By default, mod+pb.")
    hit: Effects = ()
    miss: Effects = ()
    half: Flag = Field(False, title="Half damage on a miss")

    def inner(self) -> Iterable["Effect"]:
        return *self.hit, *self.miss


class BaseTest(BaseEffect):
    dc: Formula | None = Field(None, title="DC", description="By default, 8+mod+pb.")
    fail: Effects = ()
    success: Effects = ()

    def inner(self) -> Iterable["Effect"]:
        return *self.fail, *self.success


class Save(BaseTest):
    """A saving throw. Its damage is rolled once for all."""

    do: Literal["save"] = "save"
    ability: Ability
    alternative: Ability | None = Field(None, title="Or, if it is better")
    half: Flag = Field(False, title="Half damage on a success")
    advantage: When | None = Field(None, title="It has advantage when")
    disadvantage: When | None = Field(None, title="It has disadvantage when")
    ignores_cover: Flag = False


class Check(BaseTest):
    """An ability check, with the best of those named."""

    do: Literal["check"] = "check"
    of: Annotated[tuple[Tested, ...], Field(min_length=1, max_length=4)]


class Attempt(BaseTest):
    """An ability check by the user, whose outcome lands on the target. It need have no DC."""

    do: Literal["attempt"] = "attempt"
    of: Tested


class Share(BaseEffect):
    """Healing that is divided among the targets, the worst hurt first."""

    whole = True
    do: Literal["share"] = "share"
    hp: Formula
    up_to_half: Flag = Field(False, title="To no more than half of each one’s maximum")


class Walk(BaseEffect):
    """To the place that the user points at, with none of this turn's movement."""

    whole = True
    do: Literal["walk"] = "walk"
    feet: Formula | None = Field(None, description="By default, its speed.")


class Damage(BaseEffect):
    do: Literal["damage"] = "damage"
    dice: Formula
    type: DamageType | Literal["chosen"] | None = Field(
        None, description="Left out, that of the part before it, if there is one."
    )
    instead: Flag = Field(False, title="It takes the place of the first part")
    drains: Literal["half", "all"] | None = Field(None, title="The user regains")
    lowers_max: Flag = Field(False, title="The HP maximum falls by as much")


class Drain(BaseEffect):
    """The HP maximum falls by the damage of the blow that this follows, until a long rest."""

    do: Literal["drain"] = "drain"


class Heal(BaseEffect):
    do: Literal["heal"] = "heal"
    dice: Formula
    temporary: Flag = False
    revives: Flag = False


Until = Literal[
    "this_turn",
    "turn_start",  # of the bearer's next
    "turn_end",
    "source_turn_start",  # of the giver's next
    "source_turn_end",
    "leaving",  # the lasting area that gave it
    "removed",
]


class Body(Block):
    """How a lasting effect changes the way that its bearer moves, sees and is seen."""

    gait: Literal["fly", "swim", "climb"] | None = Field(None, title="It can")
    speed_ft: Feet | None = Field(None, description="Of that. By default, its own.")
    lift_ft: Annotated[Whole, Field(ge=0, le=500)] = Field(0, title="It rises (ft)")
    darkvision_ft: Annotated[Whole, Field(ge=0, le=600)] = 0
    sees_invisible: Flag = False
    light_ft: Annotated[Whole, Field(ge=0, le=200)] = Field(0, title="It sheds light (ft)")
    dim: Flag = Field(False, title="All of that light is dim")
    grows: Annotated[Whole, Field(ge=-1, le=1)] = Field(0, title="Sizes larger")
    away: Flag = Field(False, title="It leaves the mat")


class Give(BaseEffect):
    """Conditions, or any other lasting effect. Left unsaid, it lasts as long as its feature."""

    do: Literal["give"] = "give"
    name: Name | None = Field(None, description="By default its first condition, or its feature.")
    conditions: Annotated[tuple[ConditionName, ...], Field(max_length=5)] = ()
    dependent: Flag = Field(False, title="One immune to the first condition gets none of it")
    modifiers: Modifiers = ()
    rules: Rules = ()
    grants: Annotated[tuple["Feature", ...], Field(max_length=8)] = ()
    until: Until | None = None
    rounds: Rounds | None = None
    repeat: Triggers = Field((), title="The save is repeated, and a success ends it, at")
    escape: Formula | None = Field(None, title="An action's check escapes it, against")
    ends_on: Triggers = ()
    max_hp: Formula | None = Field(None, title="HP and their maximum rise by")
    afterwards: Effects = Field((), title="When it ends")
    body: Body | None = None
    carried: Flag = Field(False, title="It goes where the user goes, until the user is down")
    single: Flag = Field(False, title="It ends on whoever else has it from the user")
    form: Name | None = Field(None, title="It takes the shape of", description="Of the bestiary.")

    def inner(self) -> Iterable["Effect"]:
        return *self.afterwards, *(each for granted in self.grants for each in granted.effects)


class End(BaseEffect):
    """End conditions or effects by name. With none named, the one that granted this feature."""

    do: Literal["end"] = "end"
    names: Names = ()
    one: Flag = Field(False, title="Only the first that it has")
    of_this: Flag = Field(False, title="Only if this feature gave it")


class Push(BaseEffect):
    do: Literal["push"] = "push"
    feet: Formula
    pull: Flag = False


class Teleport(BaseEffect):
    """To the place that the user points at."""

    whole = True
    do: Literal["teleport"] = "teleport"


class Gain(BaseEffect):
    """More to spend: of this turn, or of a pool."""

    do: Literal["gain"] = "gain"
    what: Literal["action", "dash", "feet", "half_speed", "pool"]
    amount: Formula = "1"
    pool: Name | None = None


class Ward(BaseEffect):
    """In answer to `hit`, against that attack alone."""

    do: Literal["ward"] = "ward"
    ac: Formula = Field("0", title="Bonus to AC")
    less: Formula = Field("0", title="Less damage")
    halves: Flag = False


class Amend(BaseEffect):
    """In answer to `fails`."""

    do: Literal["amend"] = "amend"
    way: Literal["add", "reroll", "succeed"]
    refunds: Flag = Field(False, title="Nothing is spent if it still fails")
    amount: Formula = "0"


class Counter(BaseEffect):
    """In answer to `spell` it fails, and spends no slot. To `targeted` or `hit`, it misses."""

    do: Literal["counter"] = "counter"


Who = Literal["all", "others", "foes", "allies"]


class Around(BaseEffect):
    """Effects on those near the target."""

    do: Literal["around"] = "around"
    feet: Feet
    who: Who = "others"
    effects: Effects

    def inner(self) -> Iterable["Effect"]:
        return self.effects


class Lay(BaseEffect):
    """The feature's area stays on the mat. It acts on a creature at most once a turn."""

    whole = True
    do: Literal["lay"] = "lay"
    at: Annotated[tuple[AreaTrigger, ...], Field(max_length=4)] = ()
    effects: Effects = ()
    inside: Give | None = Field(None, title="Those inside have")
    cost: Annotated[Whole, Field(ge=0, le=10)] = Field(0, title="Extra move points for each step")
    blocks_sight: Flag = False
    light: Literal["light", "darkness"] | None = None
    on_ground: Flag = False
    look: AreaLook | None = None
    each_step: Flag = Field(False, title="It acts for every 5 ft that is moved in it")
    wall: Literal["wall", "window"] | None = Field(None, title="A line, or a cube’s sides, become")
    area: "Area | None" = Field(None, description="Laid beside the target, if it has no other.")

    def inner(self) -> Iterable["Effect"]:
        return *self.effects, *filter(None, [self.inside])


class Steer(BaseEffect):
    """Move the area that came with this feature, and act from it."""

    whole = True
    do: Literal["steer"] = "steer"
    feet: Feet = Field(0, description="Toward the target, or the place that the user points at.")
    away: Flag = Field(False, title="It moves away from the user")
    upon: Literal["target", "inside", "one_foe"] = Field(
        "target", description="A target within 5 ft of it, all who are in it, or a foe who is."
    )
    effects: Effects = ()
    ends: Flag = False

    def inner(self) -> Iterable["Effect"]:
        return self.effects


class Outcome(Block):
    up_to: Whole
    text: Annotated[str, StringConstraints(max_length=200)] = ""
    effects: Effects = ()


class Roll(BaseEffect):
    """On a table, for each target. With no dice it goes by a number, such as `slot`."""

    do: Literal["roll"] = "roll"
    dice: Formula
    outcomes: Annotated[tuple[Outcome, ...], Field(min_length=1, max_length=12)]

    def inner(self) -> Iterable["Effect"]:
        return [each for outcome in self.outcomes for each in outcome.effects]


class Tick(BaseEffect):
    """Count one more on the lasting effect that granted this feature."""

    do: Literal["tick"] = "tick"
    of: Name = "uses"
    reaches: Count
    effects: Effects = Field((), title="And then")

    def inner(self) -> Iterable["Effect"]:
        return self.effects


class Dispel(BaseEffect):
    """End the spells on the target or, if it has none, those whose areas are there."""

    do: Literal["dispel"] = "dispel"
    level: Formula = Field("slot", description="One of a higher level takes a check.")
    looks: Annotated[tuple[AreaLook, ...], Field(max_length=8)] = Field(
        (), description="Only areas of these kinds, and none of a higher level."
    )


class Fate(BaseEffect):
    do: Literal["fate"] = "fate"
    becomes: Literal["dead", "down", "stable"]


class Wield(BaseEffect):
    """An attack with the user's best weapon that reaches, by this feature's ability."""

    do: Literal["wield"] = "wield"
    type: DamageType | None = Field(None, description="In place of the weapon's.")
    hit: Effects = Field((), title="Also on a hit")

    def inner(self) -> Iterable["Effect"]:
        return self.hit


class Summon(BaseEffect):
    """Creatures on the user's side, for as long as the feature lasts."""

    whole = True
    do: Literal["summon"] = "summon"
    name: Name = Field(description="Of the bestiary, unless it has `hp`.")
    count: Formula = "1"
    size: Size | None = None
    hp: Formula | None = None
    ac: Formula | None = None
    attacks: Formula | None = None
    scores: Annotated[tuple[Annotated[Whole, Field(ge=1, le=30)], ...], Field(max_length=6)] = ()
    type: CreatureType | None = None
    walk_ft: Feet | None = None
    fly_ft: Feet | None = None
    features: Annotated[tuple["Feature", ...], Field(max_length=8)] = ()


Effect = Annotated[
    Attack
    | Steer
    | Roll
    | Tick
    | Dispel
    | Fate
    | Wield
    | Summon
    | Save
    | Check
    | Attempt
    | Share
    | Walk
    | Damage
    | Drain
    | Heal
    | Give
    | End
    | Push
    | Teleport
    | Gain
    | Ward
    | Amend
    | Counter
    | Around
    | Lay,
    Field(discriminator="do"),
]


class Area(Block):
    shape: Literal["sphere", "cylinder", "cone", "line", "cube", "emanation"]
    feet: Formula = Field(description="A radius, a length or a side.")
    width_ft: Feet = Field(5, description="Of a line.")
    height_ft: Feet = Field(40, description="Of a cylinder.")
    who: Who = "all"


class Limit(Block):
    """How often something can be used."""

    most: Formula = "1"
    back: Literal["turn", "round", "recharge", "short", "one_short", "long", "never"] = Field(
        "long",
        description="Each turn of anyone's; as its own turn starts; on a d6; all, or one, at a "
        "short rest; at a long rest.",
    )
    recharge: Annotated[Whole, Field(ge=1, le=6)] = Field(6, title="Recharges on a d6 from")


class Longer(Block):
    level: SpellLevel = Field(title="From this slot")
    rounds: Rounds = Field(title="It lasts (rounds)")


class Pick(Block):
    """So many uses of any of these features."""

    names: Names
    count: Annotated[Whole, Field(ge=1, le=20)] = 1


Routine = Annotated[tuple[Pick, ...], Field(max_length=8)]


class Feature(Block):
    name: Name
    text: Text = ""
    by_hand: Text = Field("", description="What of its text is left to the table, in a few words.")
    included: Flag = Field(False, description="The sheet's numbers or other features do its work.")
    cost: Cost = "action"
    triggers: Triggers = ()
    when: When | None = Field(None, description="Of its trigger, or of each target.")
    limit: Limit | None = None
    spends: Name | None = Field(None, description="One of the sheet's pools.")
    price: Count = Field(1, description="Of that pool, or in legendary actions.")
    any_price: Flag = Field(False, description="The user says how much, which is then `spent`.")

    spends_slot: Flag = Field(False, description="Though it is no spell. Its level is `slot`.")

    ability: Ability | None = Field(None, description="For `mod`. By default, the casting one.")
    level: SpellLevel | None = Field(None, description="Of a spell.")
    tags: Tags = ()
    concentration: Flag = False
    rounds: Rounds | None = Field(None, title="Lasts (rounds)")
    longer: Annotated[tuple[Longer, ...], Field(max_length=9)] = Field(
        (), title="From higher slots"
    )
    options: Names = Field((), description=f"The user picks one: a tag, and what “{CHOSEN}” is.")

    aim: Literal["self", "creature", "area", "place"] = "self"
    reach_ft: Feet | None = None
    range_ft: Feet | None = None
    long_ft: Feet | None = None
    range_doubles: Flag = Field(False, description="Of a cantrip: at each step of `tier`.")
    targets: Formula = Field("1", title="Most targets")
    repeats: Flag = Field(False, title="The same target can be picked again")
    area: Area | None = None

    effects: Effects = ()
    modifiers: Modifiers = ()
    rules: Rules = ()
    routines: Annotated[tuple[Routine, ...], Field(max_length=8)] = Field(
        (), description="Of a Multiattack: each way in which one action can be spent."
    )

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        effects = list(every(self.effects))
        faults = {
            "an area goes with aiming at an area": (self.aim == "area") != bool(self.area),
            "a lasting area needs an area": not self.area
            and any(isinstance(each, Lay) and not each.area for each in self.effects),
            "effects that cost nothing need a trigger": (
                self.cost == "passive" and self.effects and not self.triggers
            ),
            "“chosen” needs options": not self.options
            and any(isinstance(each, Damage) and each.type == CHOSEN for each in self.effects),
            "only what follows a save can repeat it": _repeats_no_save(self.effects),
            f"it can have at most {MAX_EFFECTS} effects": len(effects) > MAX_EFFECTS,
            f"effects nest at most {MAX_NESTING} deep": _depth(self.effects) > MAX_NESTING,
        }
        if fault := next((text for text, applies in faults.items() if applies), None):
            raise ValueError(f"{self.name}: {fault}")
        return self

    @property
    def automated(self) -> bool:
        return bool(self.included or self.effects or self.modifiers or self.rules or self.routines)

    @property
    def attack(self) -> Attack | None:
        return next((each for each in self.effects if isinstance(each, Attack)), None)


def every(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Each effect, and then those within it."""
    for effect in effects:
        yield effect
        yield from every(effect.inner())


def _repeats_no_save(effects: Iterable[Effect]) -> bool:
    unsaved = (each for each in effects if not isinstance(each, Save))
    return any(getattr(it, "repeat", ()) or _repeats_no_save(it.inner()) for it in unsaved)


def _depth(effects: Iterable[Effect]) -> int:
    return max((1 + _depth(each.inner()) for each in effects), default=0)
