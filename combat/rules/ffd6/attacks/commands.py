"""Declaring an attack, a spell, an ability or an item, and the card that previews it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.ffd6.actions.action import TurnAction
from combat.rules.ffd6.actions.escape import check_way_out
from combat.rules.ffd6.attacks import teamwork
from combat.rules.ffd6.attacks.reactions import Land
from combat.rules.ffd6.attacks.strike import Odds, Source, Strike, as_power, blow_with, damage_of
from combat.rules.ffd6.basics.damage import work_out
from combat.rules.ffd6.basics.ranges import band_inputs, band_to, check_place, foe_of, shelter_of
from combat.rules.ffd6.basics.rolls import added
from combat.rules.ffd6.basics.steps import one_of
from combat.rules.ffd6.character.battle import Team
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import Ability, Band, Consumable, Power, Speed
from combat.sdk import PRIVATE, Draft, Id, Input, Name, Preview, Refusal, Step
from combat.sdk.cards import listed
from combat.sdk.dice import Private, percent, seen_by
from combat.sdk.mat import Cover
from combat.sdk.sheets import named

LARGEST_GROUP = 12
_USUAL_ROLL = 7
_ENHANCED = one_of("enhanced", "Roll", {"false": "2d6", "true": "enhanced: 3d6"})
_COVER = one_of("ignores_cover", "Cover", {"false": "counts", "true": "is ignored"})


class Striking(TurnAction):
    judged = True
    target: Id | None = Field(None, description="A token, one of a group, or a hazard.")
    band: Band | None = Field(None, description="The range, where the table does not measure.")
    enhanced: bool = False
    private: Private = False
    ignores_cover: bool = Field(False, description="For the GM.")
    teamwork: Id | Annotated[tuple[Id, ...], Field(max_length=20)] | None = Field(
        None, description="Partners for a Teamwork Attack, or `all`; `alone` not to join one."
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
            ignores_cover=self.ignores_cover,
            rolled=self.rolled,
            bent_by=fighter.world.bent_by,
            dice_to=seen_by(fighter.world, self.private),
        )

    def check_aim(self, fighter: Fighter) -> None:
        if self.ignores_cover and not fighter.world.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can rule that an attack ignores cover.")
        power = self.means(fighter)[1]
        if power.target in ("single", "group"):
            self._check_target(fighter, power)
        if self._declares and not self._partners(fighter):
            raise Refusal("invalid", "A Teamwork Attack needs an ally whose turn is still to come.")
        if self._declares and not self._can_team(fighter):
            raise Refusal("invalid", "A Teamwork Attack is an attack or a spell aimed at a foe.")
        for each in self._asked if self._declares else ():
            if each not in ("all", *self._partners(fighter)):
                name = fighter.world[each].name
                raise Refusal("invalid", f"{name} is no ally whose turn is still to come.")

    def _check_target(self, fighter: Fighter, power: Power) -> None:
        own = (f for f in fighter.world.zones() if f.kind in fighter.world.rules.zones)
        fixture = next((f for f in own if f.id == self.target), None)
        if fixture and power.target == "single" and power.hostile:
            name = fixture.details["name"]
            check_place(fighter, power.name, power.range, name, fixture.cells, self.band)
            return
        ignores_cover = self.ignores_cover or power.ignores_cover
        other = foe_of(fighter, self.target, power.name, power.range, self.band, ignores_cover)
        if other.id == fighter.id and power.hostile:
            raise Refusal("invalid", "Choose another token to attack.")
        if other.token.down and self.strike(fighter).needs_it_standing:
            fighter.world.breach("invalid", f"{other.name} is already down.")

    @property
    def _asked(self) -> tuple[str, ...]:
        return (self.teamwork,) if isinstance(self.teamwork, str) else self.teamwork or ()

    @property
    def _declares(self) -> bool:
        return self.teamwork not in (None, (), "alone", "join")

    def _can_team(self, fighter: Fighter) -> bool:
        strike, target = self.strike(fighter), fighter.world.known().find(self.target)
        if target is None or strike.source == "item":
            return False
        at_foe = strike.power.target in ("single", "group") and target.side != fighter.token.side
        return at_foe and strike.power.hostile and strike.rolls

    def _partners(self, fighter: Fighter) -> tuple[str, ...]:
        free = [each.id for each in teamwork.partners_for(fighter)]
        return tuple(each for each in free if each in self._asked or "all" in self._asked)

    def _to_join(self, fighter: Fighter) -> Team | None:
        teams = teamwork.awaiting(fighter.world, fighter.id) if self._can_team(fighter) else []
        if teams and not (strike := self.strike(fighter)).single:
            # A Group power joins an attack on any foe that it takes in.
            known = [Fighter(fighter.world, token.id) for token in fighter.world.known().tokens()]
            reached = {each.id for each in strike.caught(fighter, known)}
            teams.sort(key=lambda team: team.target != self.target)
            return next((team for team in teams if team.target in reached), None)
        return next((team for team in teams if team.target == self.target), None)

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        return [Land(token=fighter.id, strike=self.strike(fighter))]

    def scheduled(self, draft: Draft, fighter: Fighter, waits: bool) -> Sequence[Step]:
        joined = self._to_join(fighter) if self.teamwork != "alone" else None
        if not (joined or self._declares):
            return super().scheduled(draft, fighter, waits)
        strike = self.strike(fighter).but(target=joined.target if joined else self.target)
        if strike.source == "weapon":
            strike = strike.but(weapon=fighter.sheet.weapon)
        partners = () if joined else self._partners(fighter)
        return [teamwork.Declare(token=fighter.id, strike=strike, slow=waits, partners=partners)]

    def card(self, fighter: Fighter) -> Preview:
        joins = self.teamwork != "alone" and self._to_join(fighter) is not None
        card = _card_for(fighter, self.strike(fighter), teamwork=joins or self._declares)
        private = [PRIVATE] * self.strike(fighter).rolls
        return card.but(inputs=(*self._team_inputs(fighter), *card.inputs, *private))

    def _team_inputs(self, fighter: Fighter) -> list[Input]:
        if team := self._to_join(fighter):
            leader = fighter.world[team.members[0].token].name
            options = {"join": f"join {leader}’s attack", "alone": "no: attack alone"}
        elif self._can_team(fighter) and (friends := teamwork.partners_for(fighter)):
            options = {"alone": "no"} | {each.id: f"with {each.name}" for each in friends}
            if len(friends) > 1 or self.teamwork == "all":
                only = options.pop(friends[0].id) if len(friends) == 1 else None
                options["all"] = only or "with all of them"
        else:
            return []
        chosen = next((key for key in options if key == self.teamwork), None)
        return [one_of("teamwork", "Teamwork", options, chosen)]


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
            power = named(getattr(fighter.sheet, among), self.name)
            if power and self.among in (None, among):
                return source, power
        lacks = f"{fighter.name} has no spell, ability or item"
        raise Refusal("invalid", f"{lacks} called “{self.name}”.")

    def check_means(self, fighter: Fighter) -> None:
        source, power = self.means(fighter)
        if isinstance(power, Consumable) and not power.count:
            fighter.world.breach("spent", f"{fighter.name} has no {power.name} left.")
        if power.effect == "escape":
            check_way_out(fighter)
        if fighter.token.waived:
            return
        if source == "spell" and fighter.has("Seal"):
            fighter.world.breach(
                "forbidden", f"{fighter.name} is under Seal, and cannot cast spells."
            )
        if power.mp > fighter.sheet.mp:
            has = f"{fighter.name} has {fighter.sheet.mp}"
            fighter.world.breach("spent", f"{power.name} costs {power.mp} MP and {has}.")
        is_combat_ability = (isinstance(power, Ability) and power.combat_ability) or (
            source == "item" and "item_use" in fighter.sheet.combat_abilities
        )
        if is_combat_ability and fighter.has("Staggered"):
            lost = "has lost its combat abilities to a Teamwork Attack"
            fighter.world.breach("forbidden", f"{fighter.name} {lost}, until its turn ends.")


def _card_for(fighter: Fighter, strike: Strike, teamwork: bool = False) -> Preview:
    power = strike.power
    inputs = band_inputs(fighter) if power.target in ("single", "group") else []
    if power.to_hit and not power.enhanced:
        inputs.append(_ENHANCED)
    card = Preview(headline="", rows=tuple(_what_it_does(fighter, strike)), inputs=tuple(inputs))
    known = [Fighter(fighter.world, token) for token in fighter.world.tokens()]
    target = next((each for each in known if each.id == strike.target), None)
    if power.target == "local" or (target and power.target == "group"):
        return _against_many(card, fighter, strike, strike.caught(fighter, known))
    if target is None:
        return card
    if fighter.world.seat.is_gm and shelter_of(fighter, target).cover is not Cover.NONE:
        card = card.but(inputs=(*card.inputs, _COVER))
    return _against_one(card, fighter, strike, target, teamwork)


def _dice(strike: Strike) -> str:
    return "3d6" if strike.enhanced or strike.power.enhanced else "2d6"


def _what_it_does(fighter: Fighter, strike: Strike) -> list[tuple[str, str]]:
    power, rows = strike.power, []
    if strike.has_amount:
        dice = f" + {_dice(strike)}" if power.dice else ""
        amount = f"{strike.base(fighter)[1]}{dice} {strike.element(fighter) or ''}"
        rows.append((power.effect.title(), amount.strip()))
    if power.status:
        rows.append(("Status", power.status))
    if power.knockback:
        rows.append(("Knockback", power.knockback.title()))
    if power.mp:
        rows.append(("MP", f"{power.mp} of {fighter.sheet.mp}"))
    return rows


def _outlook(fighter: Fighter, odds: Odds, target: Fighter) -> str:
    known = odds.avd is not None and (target.readable or fighter.boon.no_avd)
    cover = "half cover" * (odds.shelter.cover is Cover.HALF)
    return " · ".join(filter(None, (cover, f"{percent(odds.chance)} to hit" if known else "")))


def _against_many(
    card: Preview, fighter: Fighter, strike: Strike, victims: list[Fighter]
) -> Preview:
    kind, many = strike.power.target, len(victims) > LARGEST_GROUP
    alike: dict[str, list[str]] = {}
    odds = {each.id: Odds.of(fighter, strike, each) for each in victims[:LARGEST_GROUP]}
    for each in victims[:LARGEST_GROUP]:
        alike.setdefault(_outlook(fighter, odds[each.id], each), []).append(each.name)
    rows = [
        (listed(names), words) if words else (kind.title(), listed(names))
        for words, names in alike.items()
    ]
    rows += [("And", f"{len(victims) - LARGEST_GROUP} more")] * many
    return card.but(
        headline=f"reaches {len(victims)}",
        note=f"A Group is meant to be at most {LARGEST_GROUP}." if many and kind == "group" else "",
        rows=(*card.rows, *(rows or [(kind.title(), "nobody")])),
        tokens={each.id: "" for each in victims},
        covers={it: "half" for it, each in odds.items() if each.shelter.cover is Cover.HALF},
    )


def _against_one(
    card: Preview, fighter: Fighter, strike: Strike, target: Fighter, teamwork: bool
) -> Preview:
    odds, power = Odds.of(fighter, strike, target), strike.power
    rows = [("Range", band_to(fighter, target, strike.band).title())]
    headline = "never misses" if power.hostile else ""
    if odds.avd is not None:
        known = target.readable or fighter.boon.no_avd
        avd = f"AVD {odds.avd}" if known else "AVD"
        rows.append(("Roll", f"{_dice(strike)}{added(odds.modifiers)} to beat {avd}"))
        headline = f"{percent(odds.chance)} to hit" if known else "odds unknown"
    if odds.unlucky:
        rows.append(("Cover", f"unlucky: half cover · {odds.shelter.reason}"))
    if teamwork:
        rows.append(("Teamwork", "the dice must also share a number: about half the time, for two"))
    rows += card.rows
    if power.effect == "damage" and target.readable:
        usual = damage_of(fighter, strike, odds, _USUAL_ROLL, teamwork=teamwork)
        taken = work_out(usual, target).taken
        label = f"On a {_USUAL_ROLL}" if power.dice else "It takes"
        rows.append((label, f"{taken} damage" if taken >= 0 else f"heals it by {-taken}"))
    note = f"unlucky: half cover · {odds.shelter.reason}" if odds.unlucky else ""
    return card.but(
        headline=headline, rows=rows, note=note, covers={target.id: "half"} if odds.unlucky else {}
    )
