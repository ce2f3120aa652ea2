"""Landing a strike, and the reactions to it: stepping in, Limit Breaks and counterattacks."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Self

from combat import sdk
from combat.rules.ffd6.attacks.landing import Rolled, announced, land_on, pay, roll_for, sweep
from combat.rules.ffd6.attacks.strike import Odds, Strike, as_power, weapon_strike
from combat.rules.ffd6.basics.ranges import band_to, clear_line, reaches, shelter_of
from combat.rules.ffd6.basics.steps import FighterStep
from combat.rules.ffd6.character.battle import battle_of, in_surprise
from combat.rules.ffd6.character.fighter import Fighter, interrupt, note
from combat.rules.ffd6.character.gear import Band
from combat.rules.ffd6.terrain import hazards
from combat.sdk import Draft, Known, Result, Step, quiet, strong
from combat.sdk.mat import Cover


def present(world: sdk.World, token_id: str | None) -> Fighter | None:
    return Fighter(world, token) if (token := world.find(token_id)) else None


class Aimed(FighterStep):
    """A step that targets one token. After a Teamwork Attack, any of the team can step in."""

    def foe_struck(self, draft: Draft) -> Fighter | None:
        """The foe whom it is about to fall on, if any."""
        other = present(draft, self.aimed_at)
        return other if other and other.token.side != draft[self.token].side else None

    @abstractmethod
    def turned_on(self, friend: Fighter) -> Self: ...

    @abstractmethod
    def land(self, draft: Draft) -> Iterable[Step | Result]: ...

    @property
    @abstractmethod
    def aimed_at(self) -> str: ...

    def actor(self, draft: Draft) -> str | None:
        return self.token

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        guards = battle_of(draft.fight).guards
        teams = [guard.members for guard in guards if self.aimed_at in guard.members]
        if not teams or self.foe_struck(draft) is None:
            return ()
        others = dict.fromkeys(each for team in teams for each in team if each != self.aimed_at)
        friends = (present(draft, each) for each in others)
        return [sdk.Ask("take_the_attack", each.id) for each in friends if each and each.able]

    def offer(self, known: Known, token: str) -> sdk.Offer:
        friend = known[self.aimed_at].name
        choices = (
            sdk.choice("Take it instead", "take"),
            sdk.choice("Let it be", "decline", best=True),
        )
        text = f"After your Teamwork Attack, you can step in for {friend}."
        return sdk.Offer(text=text, choices=choices)

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step | Result]:
        taker = next((token for token in replies if replies[token].choice == "take"), None)
        if taker is None:
            yield from self.land(draft)
            return
        friend = Fighter(draft, taker)
        draft.tell(friend.token, " steps in to take the attack")
        yield from self.turned_on(friend).land(draft)


_LOST, _TOO_FAR = "has lost its target", "cannot reach its target"


class Land(Aimed):
    tag = "ffd6.land"
    strike: Strike

    @property
    def aimed_at(self) -> str:
        return self.strike.target or ""

    def concerns(self, draft: Draft) -> list[str]:
        others = [] if self.strike.single else [Fighter(draft, each) for each in draft.tokens()]
        near = self.strike.within_reach(Fighter(draft, self.token), others)
        return [self.token, self.aimed_at, *(each.id for each in near)]

    def foe_struck(self, draft: Draft) -> Fighter | None:
        target = super().foe_struck(draft) if self.strike.single else None
        return target if target and not why_it_fails(draft, self.strike) else None

    def turned_on(self, friend: Fighter) -> Self:
        return self.but(strike=self.strike.turned_on(friend))

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} attacks {known[self.aimed_at].name}"

    def land(self, draft: Draft) -> Iterator[Step | Result]:
        strike, attacker = self.strike, Fighter(draft, self.token)
        target = present(draft, strike.target)
        fixture = draft.zone(self.aimed_at)
        if failure := why_it_fails(draft, strike):
            draft.tell(attacker.token, f"’s {strike.power.name} {failure}")
        elif pay(draft, strike):
            if strike.source == "limit" and target and target.id != attacker.id:
                interrupt(draft, target.id, "a Limit Break")
            if fixture:
                yield from _land_on_fixture(draft, strike, fixture)
            elif target and strike.single:
                yield from _land_single(draft, strike, Fighter(draft, target.id))
            else:
                yield from land_area(draft, roll_for(draft, strike, None), target)
        note(draft, attacker.id, boon=None)


def why_it_fails(draft: Draft, strike: Strike) -> str | None:
    """A strike that has waited may find its target gone. It then costs nothing."""
    attacker, power = Fighter(draft, strike.token), strike.power
    target = present(draft, strike.target)
    if fixture := draft.zone(strike.target):
        near = reaches(power.range, band_to(attacker, fixture.cells, strike.band))
        clear = (near or strike.bent_by) and (
            strike.bent_by == "gm" or clear_line(attacker, fixture.cells)
        )
        return None if clear or attacker.token.waived else _TOO_FAR
    if target is None:
        return _LOST if strike.target else None
    if strike.single:
        if target.token.down and strike.needs_it_standing and not strike.bent_by:
            return _LOST
        return _TOO_FAR if out_of_reach(attacker, strike, target) else None
    # Going by those whom it cannot see would tell its player that they are there.
    group = strike.caught(attacker, [Fighter(draft, token) for token in draft.tokens()])
    return None if any(attacker.sees(each) or not attacker.token.owner for each in group) else _LOST


def _is_attack_on(attacker: Fighter, strike: Strike, target: Fighter) -> bool:
    return strike.single and strike.offensive and target.token.side != attacker.token.side


def out_of_reach(attacker: Fighter, strike: Strike, target: Fighter) -> bool:
    """The target of a slow action has had a turn in which to get away."""
    if target.has("Fled"):
        return True
    if attacker.token.waived or strike.redirected:
        return False
    band = band_to(attacker, target, strike.band)
    # A Limit Break follows on from its attack, however far that threw the target.
    in_range = strike.source == "limit" or strike.bent_by or reaches(strike.power.range, band)
    return not in_range or strike.cover_against(attacker, target).cover is Cover.FULL


def _land_single(draft: Draft, strike: Strike, target: Fighter) -> Iterator[Step | Result]:
    attacker = Fighter(draft, strike.token)
    rolled = roll_for(draft, strike, Odds.of(attacker, strike, target))
    yield from land_on(draft, rolled, target, announced(attacker, strike, target))
    if rolled.hit:
        yield from hazards.on_being_struck(draft, strike.element(attacker), target.cells)
    yield from aftermath(attacker, rolled, target)


def _land_on_fixture(draft: Draft, strike: Strike, fixture: sdk.Zone) -> Iterator[Step]:
    """It cannot be missed or hurt, so nothing is rolled."""
    attacker = Fighter(draft, strike.token)
    seen = draft.audience(lambda seat: any(each.id == fixture.id for each in seat.zones()))
    where = quiet(f" · at {fixture.details['name']}", seen)
    draft.tell(*announced(attacker, strike, None), where)
    yield from hazards.on_being_struck(draft, strike.element(attacker), fixture.cells)


def land_area(draft: Draft, rolled: Rolled, chosen: Fighter | None) -> Iterator[Step | Result]:
    attacker = Fighter(draft, rolled.strike.token)
    # What cannot miss earns its Limit Break by the roll, whoever turns out to be there.
    rolled.hit = not rolled.strike.power.to_hit
    victims, follows = sweep(draft, rolled)
    yield from follows
    foes = (v for v in victims if v.token.side != attacker.token.side and attacker.sees(v))
    yield from aftermath(attacker, rolled, chosen or next(foes, None))


def aftermath(attacker: Fighter, rolled: Rolled, target: Fighter | None) -> Iterator[Step]:
    strike = rolled.strike
    if strike.source == "limit":
        return
    magic = strike.source == "spell"
    if rolled.critical or (magic and rolled.hit and rolled.throw.pair >= attacker.sheet.crit_from):
        # One that a healing spell calls forth must not fall on the patient.
        foe = target.id if target and strike.power.hostile else None
        yield OfferLimit(token=attacker.id, target=foe, band=strike.band)
    if target and _is_attack_on(attacker, strike, target) and not strike.counter:
        yield Counterattack(token=target.id, foe=attacker.id, magic=magic, band=strike.band)


def _prompt_kind(fighter: Fighter, kind: str) -> str:
    """All see what kind of prompt waits, and that must not read out a monster's sheet."""
    return kind if fighter.told_to == sdk.EVERYONE else "gm_decision"


def _can(fighter: Fighter, deed: str) -> str:
    if not sdk.hears(fighter.world.seat, fighter.told_to):
        return "The GM is deciding"
    return f"{fighter.world[fighter.id].name} can {deed}"


class OfferLimit(FighterStep):
    tag = "ffd6.offer_limit"
    target: str | None
    band: Band | None
    wanted: bool = False  # by its player, so that it is now for the GM to confirm
    rolled: tuple[int, ...] = ()

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        """A monster is asked only if its sheet has one."""
        fighter = Fighter(draft, self.token)
        if not fighter.able or not (fighter.token.owner or fighter.sheet.limit_break):
            return ()
        kind = "limit_ruling" if self.wanted else "limit_break"
        return [sdk.Ask(_prompt_kind(fighter, kind), self.token, for_gm=self.wanted)]

    def title(self, known: Known) -> str:
        return _can(Fighter(known, self.token), "make a Limit Break")

    def offer(self, known: Known, token: str) -> sdk.Offer:
        limit = Fighter(known, token).sheet.limit_break
        name = limit.name if limit else "a Limit Break"
        if self.wanted:
            choices = (
                sdk.choice("Confirm", "confirm", best=True),
                sdk.choice("Not this time", "decline"),
            )
            return sdk.Offer(text=f"Wants to unleash {name}.", choices=choices)
        choices = (
            sdk.choice(f"Unleash {name}", "unleash", best=True),
            sdk.choice("Hold back", "decline"),
        )
        text = "The roll was high enough. The GM confirms it."
        return sdk.Offer(text=text, choices=choices, dice="2d6")

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        reply, fighter = replies.get(self.token), Fighter(draft, self.token)
        if reply is None or reply.choice == "decline":
            return
        if not reply.by_gm:
            yield self.but(wanted=True, rolled=reply.rolled)
            return
        strike = self._strike(fighter, reply.rolled or self.rolled)
        ruling = quiet("" if strike else " · the GM says what it does")
        draft.tell(fighter.token, " makes a ", strong("Limit Break"), ruling)
        # One that falls on the foe interrupts as it lands, since a friend may yet step in.
        if self.target not in (None, self.token, strike and strike.target):
            interrupt(draft, self.target or "", "a Limit Break")
        if strike:
            yield Land(token=self.token, strike=strike)

    def _strike(self, fighter: Fighter, rolled: tuple[int, ...]) -> Strike | None:
        """None if the sheet has no Limit Break, or one that needs a foe when there is none."""
        limit = fighter.sheet.limit_break
        if limit is None:
            return None
        at_foe = limit.hostile or limit.effect == "none"
        target = self.target if at_foe and limit.target != "self" else self.token
        if target is None and limit.target != "local":
            return None
        return Strike(
            token=self.token,
            target=None if limit.target == "local" else target,
            source="limit",
            power=as_power(limit),
            band=self.band,
            rolled=rolled,
        )


class Counterattack(FighterStep):
    tag = "ffd6.counterattack"
    involves = ("token", "foe")
    foe: str
    magic: bool  # it answers a spell
    band: Band | None

    def actor(self, draft: Draft) -> str | None:
        return self.foe

    def _strikes(self, world: sdk.World) -> dict[str, Strike]:
        """With its weapon; a Magical Counterattack can also be a spell, at once."""
        fighter, foe = Fighter(world, self.token), Fighter(world, self.foe)
        strike = weapon_strike(fighter, self.foe, band=self.band, counter=True)
        spells = () if fighter.has("Seal") or not self.magic else fighter.sheet.spells
        strikes = {"counter": strike}
        for spell in spells:
            if spell.hostile and spell.target == "single" and spell.mp <= fighter.sheet.mp:
                key = spell.name + " (spell)" * (spell.name in ("counter", "decline"))
                strikes[key] = strike.but(source="spell", power=as_power(spell))
        if world.find(self.foe) is None:
            return {}
        band = band_to(fighter, foe, self.band)
        return {key: each for key, each in strikes.items() if reaches(each.power.range, band)}

    def _is_open(self, draft: Draft) -> bool:
        fighter, foe = Fighter(draft, self.token), Fighter(draft, self.foe)
        if draft.fight is None or in_surprise(draft):
            return False
        ability = "magical_counterattack" if self.magic else "counterattack"
        busy = fighter.details.countered or fighter.details.slow
        if busy or not (fighter.able and fighter.can_use(ability)):
            return False
        exposed = shelter_of(fighter, foe).cover is not Cover.FULL
        return exposed and fighter.sees(foe) and not foe.token.down

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        kind = _prompt_kind(Fighter(draft, self.token), "counterattack")
        return [sdk.Ask(kind, self.token)] if self._is_open(draft) and self._strikes(draft) else []

    def title(self, known: Known) -> str:
        return _can(Fighter(known, self.token), f"counterattack {known[self.foe].name}")

    def offer(self, known: Known, token: str) -> sdk.Offer:
        strikes = self._strikes(known)
        choices = [
            sdk.choice(f"Counter with {each.power.name}", key, best=index == 0)
            for index, (key, each) in enumerate(strikes.items())
        ]
        return sdk.Offer(
            text="It has one counterattack between its turns.",
            choices=(*choices, sdk.choice("Save it", "decline", best=not choices)),
            dice="2d6",
        )

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        reply = replies.get(self.token)
        strike = self._strikes(draft).get(reply.choice) if reply else None
        if reply and strike and self._is_open(draft):
            note(draft, self.token, countered=True)
            yield Land(token=self.token, strike=strike.but(rolled=reply.rolled))
