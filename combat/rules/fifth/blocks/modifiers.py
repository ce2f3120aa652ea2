"""What changes a number for as long as a creature has it, and when."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from combat.rules.fifth.blocks.formulas import Block, Formula
from combat.rules.fifth.blocks.terms import CreatureType, DamageType
from combat.sdk import Flag, Name, Whole
from combat.sdk.mat import Size

Feet = Annotated[Whole, Field(ge=0, le=100_000)]
Names = Annotated[tuple[Name, ...], Field(max_length=20)]
# A word that is true of a roll or a blow:
#   its ability or skill; "melee", "ranged", "weapon", "spell", "magic", "critical", "opportunity";
#   "advantage" or "disadvantage"; its damage types; the conditions that a save is against;
#   "concentration", "death", "half" (a save halves it); its trigger; the option that was chosen;
#   "harmful" (of `targeted`: an attack, or a spell that deals damage);
#   "badly" (a save failed by 5 or more);
#   and the name and own tags of its feature, of which "remote" needs no clear line to its aim.
Tag = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=80)]
Tags = Annotated[tuple[Tag, ...], Field(max_length=30)]


class When(Block):
    """Everything given must hold. "It" is the other creature, and "I" the one with the feature."""

    tags: Tags = Field(
        (),
        title="The roll is all of",
        description="Such as melee, ranged, weapon, spell, fire, dex, stealth or a feature’s name.",
    )
    any_tag: Tags = Field(
        (),
        title="The roll is one of",
        description="Such as melee, ranged, weapon, spell, fire, dex, stealth or a feature’s name.",
    )
    no_tag: Tags = Field(
        (),
        title="The roll is none of",
        description="Such as melee, ranged, weapon, spell, fire, dex, stealth or a feature’s name.",
    )
    types: tuple[CreatureType, ...] = Field((), title="It is of a type", max_length=14)
    not_types: tuple[CreatureType, ...] = Field((), title="It is not of a type", max_length=14)
    max_size: Size | None = Field(None, title="It is no larger than")
    larger_by: Whole | None = Field(None, title="It is at most so many sizes larger than I am")
    has: Names = Field((), title="It has one of these conditions")
    lacks: Names = Field((), title="It has none of these conditions")
    has_mine: Names = Field((), title="It has one of these from me")
    health: Literal["hurt", "bloodied", "down"] | None = Field(None, title="It is")
    immune_to: Names = Field((), title="It is immune to one of these conditions")
    keen: Flag | None = Field(None, title="Its blindsight or truesight reaches me")
    max_hp: Whole | None = Field(None, title="It has at most so many HP")
    within_ft: Feet | None = Field(None, title="It is within (ft)")
    beyond_ft: Feet | None = Field(None, title="It is beyond (ft)")
    seen: Flag | None = Field(None, title="I can see it")
    ally: Flag | None = Field(None, title="It is on my side")
    ally_beside: Flag | None = Field(None, title="An able ally of mine is within 5 ft of it")
    is_source: Flag | None = Field(None, title="It gave me this effect")
    sees_source: Flag | None = Field(None, title="I can see who gave me this effect")
    i_have: Names = Field((), title="I have one of these conditions")
    i_lack: Names = Field((), title="I have none of these conditions")
    my_health: Literal["hurt", "bloodied", "down", "no_temporary_hp"] | None = Field(
        None, title="I am"
    )
    fighting: Flag | None = Field(None, title="I am in a fight")
    moved_ft: Feet | None = Field(None, title="I have moved this far this turn (ft)")
    did: Tags = Field((), title="This turn I have used a feature that is one of")
    either: tuple["When", ...] = Field((), title="One of these holds", max_length=6)
    unless: "When | None" = Field(None, title="This does not hold")


Changed = Literal[
    "attack",  # my attack rolls
    "attacked",  # those made against me
    "damage",  # that of my hits and spells
    "damage_taken",
    "save",
    "check",
    "ac",
    "dc",  # of the saves that I call for
    "speed",  # in feet
    "healing",  # that I give
    "max_hp",  # of a hero, whose maximum follows its sheet
    "condition",  # for immunity to those named in `of`
]
Change = Literal[
    "advantage",
    "disadvantage",
    "bonus",
    "at_least",  # of AC, of speed, and of each damage die
    "double",
    "halve",
    "fail",  # a save does; a speed is 0
    "critical",  # a hit is one
    "resistance",
    "immunity",
    "vulnerability",
    "absorption",  # it takes none, and regains as much
]


class Modifier(Block):
    to: Changed = Field(title="It applies to")
    change: Change = Field("bonus", title="What it gives")
    amount: Formula = Field("0", title="Amount")
    of: Tags = Field(
        (),
        title="Only for",
        description="Such as melee, ranged, weapon, spell, fire, dex, stealth or a feature’s name.",
    )
    type: DamageType | Literal["chosen"] | None = Field(
        None, title="Damage type of a bonus, if not the blow's own"
    )
    when: When | None = Field(None, title="Only when")
    once: Flag = Field(False, title="The effect ends once it has been used")


# Rules that no modifier can express.
Rule = Literal[
    "no_actions",  # nor bonus actions or reactions
    "loses_action",  # but it is not incapacitated
    "loses_bonus",
    "stays",  # it does not move on its turn, though its speed is not 0
    "enclosed",  # in its giver, with total cover from all else
    "no_reactions",
    "action_or_bonus",
    "one_attack",
    "no_spells",
    "silenced",  # it casts no spell that has words
    "revealed",  # being invisible does nothing for it
    "soft_landing",  # its next fall does no harm
    "deathless",  # what would kill it outright ends this instead
    "no_healing",
    "no_opportunity",  # its movement provokes none
    "no_opportunity_attacks",  # it makes none
    "most_healing",  # it regains the most that the dice can give
    "evasion",
    "lingers",  # a monster at 0 HP dies only if it is still so once its turn has started
    "potent_cantrips",  # they deal half damage on a miss or a successful save
    "quickened",  # a spell that takes an action takes a bonus action
    "critical_on_19",
    "critical_on_18",
]
