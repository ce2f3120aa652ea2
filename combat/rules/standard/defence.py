"""Active Defence: what it costs and what it is worth."""

from typing import Literal

from combat.model import Model, Name, Words
from combat.refusal import Refusal
from combat.rules.standard.sheet import Gifted, Sheet, Skill, Trait, named

# Any other skill may be proposed, with a reason.
USUAL_SKILLS: dict[Trait, tuple[str, ...]] = {
    "defence": ("acrobatics", "dodge"),
    "resolve": ("integrity", "presence", "socialize", "socialise"),
    "resistance": ("meditation", "integrity", "awareness"),
}


class Defence(Model):
    """An answer to an `active_defence` prompt. No skill is an unskilled defence."""

    choice: Literal["defend", "decline"]
    skill: Name | None = None
    ability: Name | None = None
    reason: Words | None = None


class Guard(Model):
    """A defence, worked out."""

    means: str
    cost: int
    bonus: int  # added to the Trait
    minimum: int  # taken from the attacker's result


def is_usual(sheet: Sheet, trait: Trait, skill: str | None) -> bool:
    known = named(sheet.skills, skill)
    armed = known is not None and known.weapon and trait == "defence"
    return skill is None or armed or skill.casefold() in USUAL_SKILLS[trait]


def usual_defences(sheet: Sheet, trait: Trait) -> list[Defence]:
    """The strongest first."""
    skills = [skill.name for skill in sheet.skills if is_usual(sheet, trait, skill.name)]
    guards = {
        defence: guard_of(sheet, trait, defence)
        for defence in (Defence(choice="defend", skill=name) for name in [*skills, None])
    }
    return sorted(guards, key=lambda defence: -guards[defence].bonus - guards[defence].minimum)


def as_used(sheet: Sheet, trait: Trait, defence: Defence) -> Defence:
    """Without a skill that its ability replaces. One that the sheet lacks can only be proposed."""
    ability = named(sheet.abilities, defence.ability)
    if ability and ability.replaces:
        return defence.but(skill=None)
    proposed = defence.reason and not is_usual(sheet, trait, defence.skill)
    if defence.skill and not (proposed or named(sheet.skills, defence.skill)):
        raise Refusal("invalid", f"There is no skill called “{defence.skill}” on that sheet.")
    return defence


def guard_of(sheet: Sheet, trait: Trait, defence: Defence) -> Guard:
    ability = named(sheet.abilities, defence.ability)
    if defence.ability and ability is None:
        raise Refusal("invalid", f"There is no ability called “{defence.ability}” on that sheet.")
    name = None if ability and ability.replaces else defence.skill
    skill = named(sheet.skills, name) or Skill(rating=0)
    attribute = named(sheet.attributes, skill.attribute) or Gifted()
    cap = max(0, min(getattr(sheet, trait), sheet.might))
    additional = min(cap, skill.additional + attribute.additional)
    return Guard(
        means=" and ".join(filter(None, [name, ability.name if ability else None])) or "no skill",
        cost=1 + (ability.cost if ability else 0),
        bonus=skill.rating + additional + sheet.active_bonus + (ability.bonus if ability else 0),
        minimum=min(cap - additional, skill.minimum + attribute.minimum),
    )
