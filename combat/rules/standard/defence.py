"""Active Defence: the target of an attack spends Essence to raise its Trait, before the roll."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from combat import sdk
from combat.rules.standard.actions import spend
from combat.rules.standard.sheet import Attribute, Sheet, Skill, Trait, sheet_of
from combat.rules.standard.strike import Guard, Strike
from combat.sdk import Draft, Known, Refusal, Step, Token
from combat.sdk.dice import percent
from combat.sdk.sheets import named
from combat.sdk.waiting import Declared, Kept

# Any other skill may be proposed, with a reason.
USUAL_SKILLS: dict[Trait, tuple[str, ...]] = {
    "defence": ("acrobatics", "dodge"),
    "resolve": ("integrity", "presence", "socialize", "socialise"),
    "resistance": ("meditation", "integrity", "awareness"),
}


class Defence(sdk.Model):
    """An answer to an `active_defence` prompt. No skill is an unskilled defence."""

    choice: Literal["defend", "decline"]
    skill: sdk.Name | None = None
    ability: sdk.Name | None = None
    reason: sdk.Words | None = None


def is_usual(sheet: Sheet, trait: Trait, skill: str | None) -> bool:
    known = named(sheet.skills, skill)
    armed = known is not None and known.weapon and trait == "defence"
    return skill is None or armed or skill.casefold() in USUAL_SKILLS[trait]


def usual_defences(sheet: Sheet, trait: Trait) -> list[Defence]:
    """The strongest first."""
    skills = [skill.name for skill in sheet.skills if is_usual(sheet, trait, skill.name)]
    defences = (Defence(choice="defend", skill=name) for name in [*skills, None])
    guards = {defence: guard_of(sheet, trait, defence) for defence in defences}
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
    attribute = named(sheet.attributes, skill.attribute) or Attribute()
    cap = max(0, min(getattr(sheet, trait), sheet.might))
    additional = min(cap, skill.additional + attribute.additional)
    return Guard(
        means=" and ".join(filter(None, [name, ability.name if ability else None])) or "no skill",
        cost=1 + (ability.cost if ability else 0),
        bonus=skill.rating + additional + sheet.active_bonus + (ability.bonus if ability else 0),
        minimum=min(cap - additional, skill.minimum + attribute.minimum),
    )


class _BeforeStrike(Step):
    strike: Strike
    essence: int  # what the target had when it was attacked

    @property
    def tokens(self) -> list[str]:
        return self.strike.tokens

    def actor(self, draft: Draft) -> None:
        return None

    def keeps(self, draft: Draft, held: Sequence[Token], later: Sequence[Step]) -> Declared:
        """All but its Essence, of which it cannot spend what it has lost meanwhile."""
        target = draft[self.strike.target]
        sheet = {name: value for name, value in target.sheet.items() if name != "essence"}
        return {target.id: Kept(sheet=sheet, conditions=target.conditions)}

    def known_to(self, known: Known, held: Sequence[str]) -> bool:
        attacker, target = map(known.find, self.tokens)
        if target is None:
            return attacker is not None and attacker.obeys(known.seat)
        # A player must be asked even about what they cannot see, and the table waits for them.
        return attacker is not None or target.owner is not None

    def title(self, known: Known) -> str:
        return " attacks ".join(known[token].name for token in self.tokens)

    def essence_left(self, world: sdk.World) -> int:
        return min(self.essence, sheet_of(world[self.strike.target]).essence)

    def check_affordable(self, world: sdk.World, defence: Defence) -> None:
        target, essence = world[self.strike.target], self.essence_left(world)
        guard = guard_of(sheet_of(target), self.strike.trait, defence)
        if target.helpless:
            world.breach("forbidden", f"{target.name} is helpless.")
        if guard.cost > essence:
            has = f"{target.name} has {essence}"
            world.breach("spent", f"That costs {guard.cost} Essence and {has}.")

    def defended(self, draft: Draft, defence: Defence) -> Strike:
        target = draft[self.strike.target]
        guard = guard_of(sheet_of(target), self.strike.trait, defence)
        essence = max(0, sheet_of(target).essence - guard.cost)
        spend(draft, target.but(sheet=target.sheet | {"essence": essence}), "instant")
        return self.strike.but(guard=guard)

    def chance(self, known: Known, guard: Guard | None) -> Fraction | None:
        """None for one who may not know the attacker's numbers."""
        knows_odds = known.reads(known[self.strike.token])
        return self.strike.but(guard=guard).to_hit(known).chance() if knows_odds else None

    def outlook(self, known: Known, guard: Guard | None) -> str:
        to_hit, chance = self.strike.but(guard=guard).to_hit(known), self.chance(known, guard)
        notes = [
            f"{self.strike.trait.capitalize()} {to_hit.trait}",
            f"roll −{to_hit.minimum}" if to_hit.minimum else "",
            f"{percent(chance)} to be hit" if chance is not None else "",
            f"{guard.cost} Essence" if guard else "",
        ]
        return " · ".join(filter(None, notes))


class Defend(_BeforeStrike):
    tag = "standard.defend"

    def asks(self, draft: Draft) -> Iterator[sdk.Ask]:
        target, attack = draft[self.strike.target], self.strike.attack
        sheet, trait = sheet_of(target), self.strike.trait
        if not self.essence or target.helpless or attack.no_defence or attack.heals:
            return
        if sheet.active_defence == "ask":
            yield sdk.Ask("active_defence", target.id)
        elif sheet.active_defence == "always":
            strongest = usual_defences(sheet, trait)[0]
            # Not by the odds, or whether it defends would tell each side of the other's numbers.
            guard = guard_of(sheet, trait, strongest)
            if guard.bonus + guard.minimum > 0:
                reply = sdk.Reply(choice="defend", fields={"skill": strongest.skill})
                yield sdk.Ask("active_defence", target.id, reply=reply)

    def offer(self, known: Known, token: str) -> sdk.Offer:
        target, essence, trait = known[token], self.essence_left(known), self.strike.trait
        sheet, able = sheet_of(target), essence > 0 and not target.helpless
        abilities = [ability for ability in sheet.abilities if able and ability.cost < essence]

        def offered(defence: Defence) -> sdk.Choice:
            def outlook(ability: str | None) -> str:
                guard = guard_of(sheet, trait, defence.but(ability=ability))
                return self.outlook(known, guard)

            return sdk.Choice(
                label=defence.skill or "Unskilled",
                reply=defence.model_dump(exclude_none=True),
                detail=outlook(None),
                details={"ability": {ability.name: outlook(ability.name) for ability in abilities}},
            )

        usual = usual_defences(sheet, trait) if able else []
        helps = able and self._helps(known, guard_of(sheet, trait, usual[0]))
        reason = () if known.seat.is_gm else (sdk.Input(name="reason", label="How it helps"),)
        decline = sdk.choice("No defence", "decline", self.outlook(known, None), best=not helps)
        choices = [
            *(offered(each).but(best=helps and each is usual[0]) for each in usual),
            decline,
            *(
                offered(Defence(choice="defend", skill=skill.name)).but(inputs=reason)
                for skill in sheet.skills
                if able and not is_usual(sheet, trait, skill.name)
            ),
        ]
        options = [
            (each.name, f"{each.name}: {each.bonus:+}{', in place of a skill' * each.replaces}")
            for each in abilities
        ]
        ability = sdk.Input(
            name="ability", label="Add an ability", options=(("", "none"), *options)
        )
        return sdk.Offer(
            text=f"A {self.strike.attack.nature} attack. {essence} Essence left to defend with.",
            choices=tuple(choices),
            inputs=(ability,) if abilities else (),
        )

    def _helps(self, known: Known, guard: Guard) -> bool:
        """Whether it is worth any Essence."""
        before, after = self.chance(known, None), self.chance(known, guard)
        if before is None or after is None:
            return guard.bonus + guard.minimum > 0
        return after < before

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        if (defence := reply.read_as(Defence)).choice == "decline":
            return reply
        defence = as_used(sheet_of(known[token]), self.strike.trait, defence)
        self.check_affordable(known, defence)
        if not (reply.by_gm or defence.reason or self._is_usual(known, defence)):
            raise Refusal("invalid", f"Say how {defence.skill} helps, for the GM to accept.")
        return reply.but(fields=defence.model_dump(exclude={"choice"}))

    def _is_usual(self, world: sdk.World, defence: Defence) -> bool:
        return is_usual(sheet_of(world[self.strike.target]), self.strike.trait, defence.skill)

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        reply = replies.get(self.strike.target)
        if reply is None or (defence := reply.read_as(Defence)).choice == "decline":
            yield self.strike
        elif reply.by_gm or self._is_usual(draft, defence):
            yield self.defended(draft, defence)
        else:
            yield RuleOnSkill(strike=self.strike, essence=self.essence, proposal=defence)


class Ruling(sdk.Model):
    choice: Literal["accept", "decline"]


class RuleOnSkill(_BeforeStrike):
    tag = "standard.rule_on_skill"
    proposal: Defence

    def asks(self, draft: Draft) -> Iterator[sdk.Ask]:
        yield sdk.Ask("skill_ruling", self.strike.target, for_gm=True)

    def offer(self, known: Known, token: str) -> sdk.Offer:
        sheet, skill = sheet_of(known[token]), self.proposal.skill
        detail = self.outlook(known, guard_of(sheet, self.strike.trait, self.proposal))
        choices = (
            sdk.choice("Accept", "accept", detail),
            sdk.choice("Turn it down", "decline", best=True),
        )
        lacking = "" if named(sheet.skills, skill) else ", which is not on the sheet"
        text = f"Proposes to defend with {skill}{lacking}: “{self.proposal.reason}”"
        return sdk.Offer(text=text, choices=choices)

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        if reply.read_as(Ruling).choice == "accept":
            self.check_affordable(known, self.proposal)
        return reply

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        target = draft[self.strike.target]
        if replies[target.id].choice == "accept":
            yield self.defended(draft, self.proposal)
        else:
            turned_down = f"The GM turns down {self.proposal.skill} for "
            draft.tell(turned_down, target, kind="notice", to=sdk.readers(target))
            yield Defend(strike=self.strike, essence=self.essence)
