"""A feature, and the effects that it is made of. Effects can grant features, so they share a file.

An attack, a spell, a trait and a class feature are each a `Feature`.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from combat.rules.fifth.blocks.formulas import CHOSEN, Block, Formula, Sum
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
    "other_turn_end",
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

    on: Literal["target", "self", "source"] = Field("target", title="It happens to")
    when: When | None = Field(None, title="Only when")

    def inner(self) -> Iterable["Effect"]:
        return ()


class Attack(BaseEffect):
    """An attack roll."""

    do: Literal["attack"] = "attack"
    bonus: Sum | None = Field(
        None, title="To hit", description="Left empty, its ability’s modifier plus proficiency."
    )
    hit: Effects = Field((), title="On a hit")
    miss: Effects = Field((), title="On a miss")
    half: Flag = Field(False, title="Half damage on a miss")

    def inner(self) -> Iterable["Effect"]:
        return *self.hit, *self.miss


class BaseTest(BaseEffect):
    dc: Sum | None = Field(
        None, title="DC", description="Left empty, 8 plus its ability’s modifier plus proficiency."
    )
    fail: Effects = Field((), title="On a failure")
    success: Effects = Field((), title="On a success")

    def inner(self) -> Iterable["Effect"]:
        return *self.fail, *self.success


class Save(BaseTest):
    """A saving throw. Its damage is rolled once for all."""

    do: Literal["save"] = "save"
    ability: Ability = Field(title="Saving throw")
    alternative: Ability | None = Field(None, title="Or this save, if it is better")
    half: Flag = Field(False, title="Half damage on a success")
    advantage: When | None = Field(None, title="It has advantage when")
    disadvantage: When | None = Field(None, title="It has disadvantage when")
    ignores_cover: Flag = Field(False, title="Cover does not help")


class Check(BaseTest):
    """An ability check, with the best of those named."""

    do: Literal["check"] = "check"
    of: Annotated[tuple[Tested, ...], Field(min_length=1, max_length=4)] = Field(
        title="With the best of"
    )


class Attempt(BaseTest):
    """An ability check by the user, whose outcome lands on the target. It need have no DC."""

    do: Literal["attempt"] = "attempt"
    of: Tested = Field(title="Ability or skill")


class Share(BaseEffect):
    """Healing that is divided among the targets, the worst hurt first."""

    whole = True
    do: Literal["share"] = "share"
    hp: Formula = Field(title="HP to share out")
    up_to_half: Flag = Field(False, title="To no more than half of each one’s maximum")


class Walk(BaseEffect):
    """To the place that the user points at, with none of this turn's movement."""

    whole = True
    do: Literal["walk"] = "walk"
    feet: Sum | None = Field(None, title="Distance (ft)", description="Left empty, its speed.")


class Damage(BaseEffect):
    do: Literal["damage"] = "damage"
    dice: Formula = Field(title="Damage dice")
    type: DamageType | Literal["chosen"] | None = Field(
        None, title="Damage type", description="Left empty, the same as the damage that it adds to."
    )
    instead: Flag = Field(False, title="It replaces the first damage")
    drains: Literal["half", "all"] | None = Field(None, title="The user heals by")
    lowers_max: Flag = Field(False, title="The HP maximum falls by as much")


class Drain(BaseEffect):
    """The HP maximum falls by the damage of the blow that this follows, until a long rest."""

    do: Literal["drain"] = "drain"


class Heal(BaseEffect):
    do: Literal["heal"] = "heal"
    dice: Formula = Field(title="Healing dice")
    temporary: Flag = Field(False, title="As temporary HP")
    revives: Flag = Field(False, title="It brings back the dead")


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
    speed_ft: Feet | None = Field(
        None, title="At a speed of (ft)", description="Left empty, its usual speed."
    )
    lift_ft: Annotated[Whole, Field(ge=0, le=500)] = Field(0, title="It rises (ft)")
    darkvision_ft: Annotated[Whole, Field(ge=0, le=600)] = Field(
        0, title="It gains darkvision (ft)"
    )
    sees_invisible: Flag = Field(False, title="It sees the invisible")
    light_ft: Annotated[Whole, Field(ge=0, le=200)] = Field(0, title="It sheds light (ft)")
    dim: Flag = Field(False, title="All of that light is dim")
    grows: Annotated[Whole, Field(ge=-1, le=1)] = Field(
        0, title="It grows by (sizes)", description="1 for one size larger, −1 for one smaller."
    )
    away: Flag = Field(False, title="It leaves the mat")


class Give(BaseEffect):
    """Conditions, or any other lasting effect. Left unsaid, it lasts as long as its feature."""

    do: Literal["give"] = "give"
    name: Name | None = Field(
        None,
        title="Shown on the token as",
        description="Left empty, the condition’s name, or else the feature’s.",
    )
    conditions: Annotated[tuple[ConditionName, ...], Field(max_length=5)] = Field(
        (), title="Conditions given"
    )
    dependent: Flag = Field(False, title="One immune to the first condition gets none of it")
    modifiers: Modifiers = Field((), title="Bonuses and penalties")
    rules: Rules = Field((), title="Special rules")
    grants: Annotated[tuple["Feature", ...], Field(max_length=8)] = Field(
        (), title="Features that it gains"
    )
    until: Until | None = Field(None, title="It lasts until")
    rounds: Rounds | None = Field(
        None, title="It lasts (rounds)", description="A minute is 10 rounds."
    )
    repeat: Triggers = Field((), title="It can save again to end it")
    escape: Sum | None = Field(None, title="DC to escape with an action")
    ends_on: Triggers = Field((), title="It also ends")
    max_hp: Formula | None = Field(None, title="HP and their maximum rise by")
    afterwards: Effects = Field((), title="When it ends")
    body: Body | None = Field(None, title="Movement, senses and size")
    carried: Flag = Field(False, title="It goes where the user goes, until the user is down")
    single: Flag = Field(False, title="It ends on whoever else has it from the user")
    form: Name | None = Field(
        None, title="It takes the shape of", description="A creature’s name in the bestiary."
    )

    def inner(self) -> Iterable["Effect"]:
        return *self.afterwards, *(each for granted in self.grants for each in granted.effects)


class End(BaseEffect):
    """End conditions or effects by name. With none named, the one that granted this feature."""

    do: Literal["end"] = "end"
    names: Names = Field(
        (),
        title="Conditions or effects to end",
        description="Left empty, the effect that gave this feature.",
    )
    one: Flag = Field(False, title="Only the first that it has")
    of_this: Flag = Field(False, title="Only if this feature gave it")


class Push(BaseEffect):
    do: Literal["push"] = "push"
    feet: Sum = Field(title="Distance (ft)")
    pull: Flag = Field(False, title="Toward the user")


class Teleport(BaseEffect):
    """To the place that the user points at."""

    whole = True
    do: Literal["teleport"] = "teleport"


class Gain(BaseEffect):
    """More to spend: of this turn, or of a pool."""

    do: Literal["gain"] = "gain"
    what: Literal["action", "dash", "feet", "half_speed", "pool"] = Field(title="It gains")
    amount: Formula = Field("1", title="How much")
    pool: Name | None = Field(None, title="Which counted resource")


class Ward(BaseEffect):
    """In answer to `hit`, against that attack alone."""

    do: Literal["ward"] = "ward"
    ac: Formula = Field("0", title="Bonus to AC")
    less: Formula = Field("0", title="Damage is reduced by")
    halves: Flag = Field(False, title="Damage is halved")


class Amend(BaseEffect):
    """In answer to `fails`."""

    do: Literal["amend"] = "amend"
    way: Literal["add", "reroll", "succeed"] = Field(title="How the roll changes")
    refunds: Flag = Field(False, title="Nothing is spent if it still fails")
    amount: Formula = Field("0", title="Dice to add")


class Counter(BaseEffect):
    """In answer to `spell` it fails, and spends no slot. To `targeted` or `hit`, it misses."""

    do: Literal["counter"] = "counter"


Who = Literal["all", "others", "foes", "allies"]


class Around(BaseEffect):
    """Effects on those near the target."""

    do: Literal["around"] = "around"
    feet: Feet = Field(title="Within (ft)")
    who: Who = Field("others", title="It affects")
    effects: Effects = Field(title="What happens to them")

    def inner(self) -> Iterable["Effect"]:
        return self.effects


class Lay(BaseEffect):
    """The feature's area stays on the mat. It acts on a creature at most once a turn."""

    whole = True
    do: Literal["lay"] = "lay"
    at: Annotated[tuple[AreaTrigger, ...], Field(max_length=4)] = Field((), title="It acts")
    effects: Effects = Field((), title="What it does")
    inside: Give | None = Field(None, title="Those inside have")
    cost: Annotated[Whole, Field(ge=0, le=10)] = Field(
        0, title="Extra squares of movement for each step"
    )
    blocks_sight: Flag = Field(False, title="It blocks sight")
    light: Literal["light", "darkness"] | None = Field(None, title="It is filled with")
    on_ground: Flag = Field(False, title="It affects only those on the ground")
    look: AreaLook | None = Field(None, title="It looks like")
    each_step: Flag = Field(False, title="It acts for every 5 ft that is moved in it")
    wall: Literal["wall", "window"] | None = Field(None, title="A line, or a cube’s sides, become")
    area: "Area | None" = Field(
        None,
        title="Its own area",
        description="For a feature with no area: it is laid beside the target.",
    )

    def inner(self) -> Iterable["Effect"]:
        return *self.effects, *filter(None, [self.inside])


class Steer(BaseEffect):
    """Move the area that came with this feature, and act from it."""

    whole = True
    do: Literal["steer"] = "steer"
    feet: Feet = Field(
        0,
        title="It moves (ft)",
        description="Toward the target, or the place that the user points at.",
    )
    away: Flag = Field(False, title="It moves away from the user")
    upon: Literal["target", "inside", "one_foe"] = Field("target", title="It then acts on")
    effects: Effects = Field((), title="What it does")
    ends: Flag = Field(False, title="The area then ends")

    def inner(self) -> Iterable["Effect"]:
        return self.effects


class Outcome(Block):
    up_to: Whole = Field(title="On a roll of up to")
    text: Annotated[str, StringConstraints(max_length=200)] = Field("", title="The log says")
    effects: Effects = Field((), title="What happens")


class Roll(BaseEffect):
    """On a table, for each target. With no dice it goes by a number, such as `slot`."""

    do: Literal["roll"] = "roll"
    dice: Formula = Field(title="Dice to roll")
    outcomes: Annotated[tuple[Outcome, ...], Field(min_length=1, max_length=12)] = Field(
        title="Results"
    )

    def inner(self) -> Iterable["Effect"]:
        return [each for outcome in self.outcomes for each in outcome.effects]


class Tick(BaseEffect):
    """Count one more on the lasting effect that granted this feature."""

    do: Literal["tick"] = "tick"
    of: Name = Field("uses", title="What is counted")
    reaches: Count = Field(title="When the count reaches")
    effects: Effects = Field((), title="And then")

    def inner(self) -> Iterable["Effect"]:
        return self.effects


class Dispel(BaseEffect):
    """End the spells on the target or, if it has none, those whose areas are there."""

    do: Literal["dispel"] = "dispel"
    level: Formula = Field(
        "slot",
        title="It ends spells up to level",
        description="A spell of a higher level takes an ability check.",
    )
    looks: Annotated[tuple[AreaLook, ...], Field(max_length=8)] = Field(
        (), title="Only areas that look like", description="Then it ends none of a higher level."
    )


class Fate(BaseEffect):
    do: Literal["fate"] = "fate"
    becomes: Literal["dead", "down", "stable"] = Field(title="The target")


class Wield(BaseEffect):
    """An attack with the user's best weapon that reaches, by this feature's ability."""

    do: Literal["wield"] = "wield"
    type: DamageType | None = Field(
        None, title="Damage type", description="Left empty, the weapon’s own."
    )
    hit: Effects = Field((), title="Also on a hit")

    def inner(self) -> Iterable["Effect"]:
        return self.hit


class Summon(BaseEffect):
    """Creatures on the user's side, for as long as the feature lasts."""

    whole = True
    do: Literal["summon"] = "summon"
    name: Name = Field(
        title="Creature",
        description="Its name in the bestiary. For one of your own, give its HP too.",
    )
    count: Formula = Field("1", title="How many")
    size: Size | None = Field(None, title="Its size")
    hp: Formula | None = Field(None, title="Its HP")
    ac: Formula | None = Field(None, title="Its AC")
    attacks: Formula | None = Field(None, title="Its attacks in one action")
    scores: Annotated[tuple[Annotated[Whole, Field(ge=1, le=30)], ...], Field(max_length=6)] = (
        Field((), title="Its six ability scores", description="From Strength to Charisma.")
    )
    type: CreatureType | None = Field(None, title="Its creature type")
    walk_ft: Feet | None = Field(None, title="Its speed (ft)")
    fly_ft: Feet | None = Field(None, title="Its flying speed (ft)")
    features: Annotated[tuple["Feature", ...], Field(max_length=8)] = Field(
        (), title="Its features"
    )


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
    shape: Literal["sphere", "cylinder", "cone", "line", "cube", "emanation"] = Field(
        title="Area shape"
    )
    feet: Sum = Field(
        title="Area size (ft)",
        description="A sphere’s radius, a cone’s or a line’s length, or a cube’s side.",
    )
    width_ft: Feet = Field(5, title="A line’s width (ft)")
    height_ft: Feet = Field(40, title="A cylinder’s height (ft)")
    who: Who = Field("all", title="It affects")


class Limit(Block):
    """How often something can be used."""

    most: Sum = Field("1", title="Uses")
    back: Literal["turn", "round", "recharge", "short", "one_short", "long", "never"] = Field(
        "long", title="Uses come back"
    )
    recharge: Annotated[Whole, Field(ge=1, le=6)] = Field(6, title="Lowest d6 that recharges it")


class Longer(Block):
    level: SpellLevel = Field(title="From this slot")
    rounds: Rounds = Field(title="It lasts (rounds)")


class Pick(Block):
    """So many uses of any of these features."""

    names: Names = Field(title="Any of these attacks")
    count: Annotated[Whole, Field(ge=1, le=20)] = Field(1, title="How many times")


Routine = Annotated[tuple[Pick, ...], Field(max_length=8)]


class Feature(Block):
    name: Name
    text: Text = Field("", title="Description")
    by_hand: Text = Field(
        "",
        title="Left for the table to do",
        description="A few words, which its card shows as a reminder.",
    )
    included: Flag = Field(False, title="Already counted in the sheet’s numbers")
    cost: Cost = Field("action", title="It takes")
    triggers: Triggers = Field((), title="It is set off")
    when: When | None = Field(None, title="Only when")
    limit: Limit | None = Field(None, title="Limited uses")
    spends: Name | None = Field(
        None,
        title="It spends this resource",
        description="The name of one of the sheet’s counted resources.",
    )
    price: Count = Field(
        1, title="How much it spends", description="Of that resource, or in legendary actions."
    )
    any_price: Flag = Field(
        False,
        title="The user chooses how much to spend",
        description="Write “spent” in its dice for that amount.",
    )

    spends_slot: Flag = Field(
        False,
        title="It spends a spell slot, but is no spell",
        description="Write “slot” in its dice for the slot’s level.",
    )

    ability: Ability | None = Field(
        None,
        title="Ability used",
        description="For its bonus to hit and its DC. Left empty, the spellcasting ability.",
    )
    level: SpellLevel | None = Field(
        None,
        title="Spell level",
        description="0 for a cantrip. Leave it empty if this is no spell.",
    )
    tags: Tags = Field(
        (),
        title="It counts as",
        description="Words that bonuses look for, such as weapon, light or ritual.",
    )
    concentration: Flag = Field(False, title="It needs concentration")
    rounds: Rounds | None = Field(
        None, title="It lasts (rounds)", description="A minute is 10 rounds."
    )
    longer: Annotated[tuple[Longer, ...], Field(max_length=9)] = Field(
        (), title="From higher slots"
    )
    options: Names = Field(
        (),
        title="Choices offered on its card",
        description="Such as fire, cold. A damage type can be the one that is chosen.",
    )

    aim: Literal["self", "creature", "area", "place"] = Field("self", title="It is aimed at")
    reach_ft: Feet | None = Field(None, title="Reach (ft)")
    range_ft: Feet | None = Field(None, title="Range (ft)")
    long_ft: Feet | None = Field(None, title="Long range (ft)")
    range_doubles: Flag = Field(False, title="Its range doubles at levels 5, 11 and 17")
    targets: Sum = Field("1", title="Most targets")
    repeats: Flag = Field(False, title="The same target can be picked again")
    area: Area | None = Field(None, title="Its area")

    effects: Effects = Field((), title="What it does")
    modifiers: Modifiers = Field((), title="Standing bonuses and penalties")
    rules: Rules = Field((), title="Special rules")
    routines: Annotated[tuple[Routine, ...], Field(max_length=8)] = Field(
        (), title="Multiattack choices", description="Each is one way to spend the action."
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
