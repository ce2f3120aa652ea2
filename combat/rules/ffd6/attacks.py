"""Declaring an attack, a spell, an ability or an item."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.cover import Cover
from combat.model import Id, Name
from combat.refusal import Refusal
from combat.rules.ffd6 import teamwork
from combat.rules.ffd6.action import Action, Card
from combat.rules.ffd6.battle import Team
from combat.rules.ffd6.damage import Damage, work_out
from combat.rules.ffd6.escape import check_way_out
from combat.rules.ffd6.exchange import Land
from combat.rules.ffd6.fighter import Fighter, rewrite
from combat.rules.ffd6.gear import Ability, Band, Consumable, Power, Speed
from combat.rules.ffd6.ranges import band_inputs, band_to, check_range, shelter_of
from combat.rules.ffd6.rolls import added, percent
from combat.rules.ffd6.sheet import named
from combat.rules.ffd6.steps import Step, name_of
from combat.rules.ffd6.strike import (
    Odds,
    Source,
    Strike,
    as_power,
    base_of,
    blow_with,
    caught,
    element_of,
)
from combat.table.draft import Draft
from combat.table.prompts import Input

LARGEST_GROUP = 12

_ENHANCED = Input(
    name="enhanced",
    label="Roll",
    options=(("false", "2d6"), ("true", "enhanced: 3d6")),
    value="false",
)


def foe_of(
    fighter: Fighter, target: str | None, what: str, reach: Band, band: Band | None
) -> Fighter:
    """A token that is in range and can be targeted."""
    if target is None:
        raise Refusal("invalid", f"Choose a target for {what}.")
    other = Fighter(fighter.vantage, fighter.vantage.token(target))
    if other.has("Fled"):
        raise Refusal("forbidden", f"{other.name} has run away.")
    check_range(fighter, what, reach, other.name, other.cells, band)
    shelter = shelter_of(fighter, other)
    if shelter.cover is Cover.FULL and not fighter.token.waived:
        raise Refusal("in_cover", f"{other.name} has full cover ({shelter.reason}).")
    return other


class Striking(Action):
    judged = True
    target: Id | None = Field(None, description="A token, one of a group, or a hazard.")
    band: Band | None = Field(None, description="The range, where the table does not measure.")
    enhanced: bool = False
    teamwork: Id | Annotated[tuple[Id, ...], Field(max_length=20)] | None = Field(
        None,
        description="Partners for a Teamwork Attack, or `all`; `alone` not to join one.",
    )

    @abstractmethod
    def means(self, fighter: Fighter) -> tuple[Source, Power]: ...

    def title(self, fighter: Fighter) -> str:
        return self.means(fighter)[1].name

    def speed(self, fighter: Fighter) -> Speed:
        return self.means(fighter)[1].speed

    def is_spell(self, fighter: Fighter) -> bool:
        return self.means(fighter)[0] == "spell"

    def strike(self, fighter: Fighter) -> Strike:
        source, power = self.means(fighter)
        return Strike(
            token=fighter.id,
            target={"self": fighter.id, "local": None}.get(power.target, self.target),
            source=source,
            power=as_power(power),
            band=self.band,
            enhanced=self.enhanced,
            rolled=self.rolled,
        )

    def _at_a_fixture(self, fighter: Fighter) -> bool:
        fixture = fighter.vantage.state.fixtures.get(self.target or "")
        return bool(fixture and fighter.vantage.cells_known(fixture) is not None)

    def check_aim(self, fighter: Fighter) -> None:
        strike, vantage = self.strike(fighter), fighter.vantage
        power = strike.power
        if power.target in ("self", "local"):
            pass
        elif self._at_a_fixture(fighter) and strike.single and power.hostile:
            fixture = vantage.fixture(self.target or "")
            cells = vantage.cells_known(fixture) or ()
            check_range(fighter, power.name, power.range, fixture.details["name"], cells, self.band)
        else:
            other = foe_of(fighter, self.target, power.name, power.range, self.band)
            if other.id == fighter.id and power.hostile:
                raise Refusal("invalid", "Choose another token to attack.")
        if self._declares and not self._partners(fighter):
            raise Refusal("invalid", "A Teamwork Attack needs an ally whose turn is still to come.")
        if self._declares and not self._can_team(fighter):
            raise Refusal("invalid", "A Teamwork Attack is an attack or a spell against one foe.")

    @property
    def _declares(self) -> bool:
        return self.teamwork not in (None, (), "alone", "join")

    def _can_team(self, fighter: Fighter) -> bool:
        strike, target = self.strike(fighter), fighter.vantage.state.tokens.get(self.target or "")
        power = strike.power
        against_one = power.target == "single" and target and target.side != fighter.token.side
        return bool(
            against_one
            and power.hostile
            and (power.dice or power.to_hit)
            and strike.source != "item"
        )

    def _partners(self, fighter: Fighter) -> tuple[str, ...]:
        free = [each.id for each in teamwork.partners_for(fighter)]
        named = (self.teamwork,) if isinstance(self.teamwork, str) else self.teamwork or ()
        return tuple(each for each in free if each in named or "all" in named)

    def _to_join(self, fighter: Fighter) -> Team | None:
        teams = teamwork.awaiting(fighter.vantage, fighter.id) if self._can_team(fighter) else []
        return next((team for team in teams if team.target == self.target), None)

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        return [Land(token=fighter.id, strike=self.strike(fighter))]

    def scheduled(self, draft: Draft, fighter: Fighter, waits: bool) -> Sequence[Step]:
        joins = self._to_join(fighter) and self.teamwork != "alone"
        if not (joins or self._declares):
            return super().scheduled(draft, fighter, waits)
        partners = () if joins else self._partners(fighter)
        return [
            teamwork.Declare(
                token=fighter.id, strike=self.strike(fighter), slow=waits, partners=partners
            )
        ]

    def card(self, fighter: Fighter) -> Card:
        strike, vantage = self.strike(fighter), fighter.vantage
        power = strike.power
        _, sums = base_of(fighter, power)
        amount = f"{sums}{' + 2d6' * power.dice} {element_of(fighter, strike) or ''}".strip()
        rows = [(power.effect.title(), amount)] if power.effect in ("damage", "healing") else []
        rows += [("Status", power.status)] if power.status else []
        rows += [("Knockback", power.knockback.title())] if power.knockback else []
        rows += [("MP", f"{power.mp} of {fighter.sheet.mp}")] if power.mp else []
        inputs = [*band_inputs(fighter), *self._team_inputs(fighter)]
        card = Card(headline="go", rows=tuple(rows), inputs=(*inputs, *[_ENHANCED] * power.to_hit))
        if not strike.single:
            chosen = vantage.token(strike.target) if strike.target else None
            near = [
                Fighter(vantage, t)
                for t in vantage.known_tokens()
                if not chosen or t.side == chosen.side
            ]
            return _group_card(card, caught(fighter, strike, near), power)
        if self._at_a_fixture(fighter) or strike.target is None:
            return card
        return _single_card(card, fighter, strike, Fighter(vantage, vantage.token(strike.target)))

    def _team_inputs(self, fighter: Fighter) -> list[Input]:
        if team := self._to_join(fighter):
            leader = name_of(fighter.vantage, team.members[0].token)
            options = [("join", f"join {leader}’s attack"), ("alone", "no: attack alone")]
        else:
            friends = teamwork.partners_for(fighter) if self._can_team(fighter) else []
            options = [(each.id, f"with {each.name}") for each in friends]
            options += [("all", "with all of them")] * (len(friends) > 1 or self.teamwork == "all")
            options = [("alone", "no"), *options] if friends else []
        value = self.teamwork if self.teamwork in [key for key, _ in options] else None
        first = str(value or next(iter(options), [""])[0])
        return [
            Input(name="teamwork", label="Teamwork", options=tuple(options), value=first)
        ] * bool(options)


def _group_card(card: Card, victims: list[Fighter], power: Power) -> Card:
    crowd = power.target == "group" and len(victims) > LARGEST_GROUP
    names = ", ".join(each.name for each in victims[:LARGEST_GROUP]) or "nobody"
    return card.but(
        headline=f"reaches {len(victims)}",
        note=f"A Group is meant to be at most {LARGEST_GROUP}." if crowd else "",
        rows=(*card.rows, (power.target.title(), names + "…" * (len(victims) > LARGEST_GROUP))),
        tokens=tuple(each.id for each in victims),
    )


def _single_card(card: Card, fighter: Fighter, strike: Strike, target: Fighter) -> Card:
    odds, power = Odds.of(fighter, strike, target), strike.power
    rows = [("Range", band_to(fighter, target.cells, strike.band).title())]
    headline = "never misses" if power.hostile else "go"
    if odds.avd is not None:
        avd = f" {odds.avd}" if target.readable else ""
        rows += [("Roll", f"{2 + odds.enhanced}d6{added(odds.modifiers)} to beat AVD{avd}")]
        headline = f"{percent(odds.chance)} to hit" if target.readable else "odds unknown"
    rows += card.rows
    if power.effect == "damage" and target.readable:
        usual = base_of(fighter, power)[0] + 7 * power.dice
        hurt = Damage(usual, power.against, element_of(fighter, strike), single=True, attack=True)
        taken = work_out(hurt, target).taken
        rows += [("On a 7", f"{taken} damage" if taken >= 0 else f"heals it by {-taken}")]
    return card.but(
        headline=headline,
        rows=rows,
        note=f"unlucky: half cover · {odds.shelter.reason}" * odds.unlucky,
    )


class WeaponAttack(Striking):
    """Attack with the weapon in hand."""

    label = "an attack"
    type: Literal["attack"] = "attack"

    def means(self, fighter: Fighter) -> tuple[Source, Power]:
        return "weapon", blow_with(fighter.weapon)


class Use(Striking):
    """Cast a spell, or use an ability or an item, by its name on the sheet."""

    label = "a spell, ability or item"
    type: Literal["use"] = "use"
    name: Name
    among: Literal["spells", "abilities", "items"] | None = Field(
        None, description="If two share the name."
    )

    def means(self, fighter: Fighter) -> tuple[Source, Power]:
        sources: dict[str, Source] = {"spells": "spell", "abilities": "ability", "items": "item"}
        for among, source in sources.items():
            if self.among in (None, among) and (
                power := named(getattr(fighter.sheet, among), self.name)
            ):
                return source, power
        raise Refusal(
            "invalid", f"{fighter.name} has no spell, ability or item called “{self.name}”."
        )

    def check_means(self, fighter: Fighter) -> None:
        source, power = self.means(fighter)
        if isinstance(power, Consumable) and not power.count:
            raise Refusal("spent", f"{fighter.name} has no {power.name} left.")
        if power.effect == "escape":
            check_way_out(fighter)
        if fighter.token.waived:
            return
        if source == "spell" and fighter.has("Seal"):
            raise Refusal("forbidden", f"{fighter.name} is under Seal, and cannot cast spells.")
        if power.mp > fighter.sheet.mp:
            raise Refusal(
                "spent",
                f"{power.name} costs {power.mp} MP and {fighter.name} has {fighter.sheet.mp}.",
            )
        is_combat_ability = (isinstance(power, Ability) and power.combat_ability) or (
            source == "item" and "item_use" in fighter.sheet.combat_abilities
        )
        if is_combat_ability and fighter.has("Staggered"):
            lost = "has lost its combat abilities to a Teamwork Attack"
            raise Refusal("forbidden", f"{fighter.name} {lost}, until its turn ends.")

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        _, power = self.means(fighter)
        if isinstance(power, Consumable):
            items = [i.but(count=i.count - 1) if i is power else i for i in fighter.sheet.items]
            rewrite(draft, fighter.id, items=items)
        return super().steps(draft, fighter)
