"""A strike from its target being settled to the strikes that it calls forth."""

from collections.abc import Iterable, Iterator

from combat.mat.cover import Cover
from combat.model import Json
from combat.rules.ffd6 import hazards
from combat.rules.ffd6.battle import battle_of, in_surprise
from combat.rules.ffd6.fighter import Fighter, interrupt, note
from combat.rules.ffd6.gear import Band
from combat.rules.ffd6.hazard_kinds import OneTime, of_kind
from combat.rules.ffd6.landing import Rolled, announced, land_on, pay, roll_for
from combat.rules.ffd6.ranges import band_to, reaches, shelter_of
from combat.rules.ffd6.steps import Ask, Replies, Step, choice, name_of
from combat.rules.ffd6.strike import (
    Odds,
    Strike,
    as_power,
    blow_with,
    caught,
    cells_struck,
    element_of,
)
from combat.table.draft import Draft
from combat.table.prompts import Offer
from combat.table.story import quiet, strong
from combat.table.vantage import Vantage


class Land(Step):
    strike: Strike

    def asks(self, draft: Draft) -> Iterable[Ask]:
        """After a Teamwork Attack, the rest of the team can take an attack on any of them."""
        strike, tokens = self.strike, draft.state.tokens
        target = tokens.get(strike.target or "")
        if target is None or not (strike.single and strike.power.hostile):
            return ()
        teams = (
            guard.members for guard in battle_of(draft.fight).guards if target.id in guard.members
        )
        friends = dict.fromkeys(each for team in teams for each in team if each != target.id)
        here = (
            Fighter(draft, f) for f in friends if f in tokens and tokens[f].scene == target.scene
        )
        by_enemy = tokens[strike.token].side != target.side
        return [Ask("take_the_attack", each.id) for each in here if each.able and by_enemy]

    def title(self, vantage: Vantage) -> str:
        return (
            f"{name_of(vantage, self.token)} attacks {name_of(vantage, self.strike.target or '')}"
        )

    def offer(self, vantage: Vantage, token: str) -> Offer:
        friend = name_of(vantage, self.strike.target or "")
        choices = choice("Take it instead", "take"), choice("Let it be", "decline", best=True)
        return Offer(
            text=f"After your Teamwork Attack, you can step in for {friend}.", choices=choices
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Json]:
        strike, attacker = self.strike, Fighter(draft, self.token)
        if friend := next((token for token in replies if replies[token].choice == "take"), None):
            draft.tell(draft.state.tokens[friend], " steps in to take the attack")
            strike = strike.but(target=friend, redirected=True)
        token = draft.state.tokens.get(strike.target or "")
        target = Fighter(draft, token) if token and token.scene == attacker.token.scene else None
        if target is None and strike.target and strike.target not in draft.state.fixtures:
            draft.tell(attacker.token, f"’s {strike.power.name} has lost its target")
        elif target and strike.single and _sheltered(attacker, strike, target):
            draft.tell(attacker.token, f"’s {strike.power.name} cannot reach its target")
        elif pay(draft, strike):
            if target and strike.single:
                yield from _land_single(draft, strike, Fighter(draft, target.id))
            else:
                yield from _land_area(draft, strike, target)
        note(draft, attacker.id, boon=None)


def _sheltered(attacker: Fighter, strike: Strike, target: Fighter) -> bool:
    full = Odds.of(attacker, strike, target).shelter.cover is Cover.FULL
    return target.has("Fled") or (full and not attacker.token.waived)


def _land_single(draft: Draft, strike: Strike, target: Fighter) -> Iterator[Step | Json]:
    attacker = Fighter(draft, strike.token)
    rolled = roll_for(draft, strike, Odds.of(attacker, strike, target))
    yield from land_on(draft, rolled, target, announced(attacker, strike, target))
    if rolled.hit:
        yield from hazards.on_being_struck(draft, element_of(attacker, strike), target.cells)
    yield from aftermath(attacker, rolled, target)


def aftermath(attacker: Fighter, rolled: Rolled, target: Fighter | None) -> Iterator[Step]:
    strike = rolled.strike
    if strike.source == "limit":
        return
    high = strike.source == "spell" and rolled.throw.pair >= attacker.sheet.crit_from
    if rolled.critical or high:
        yield OfferLimit(token=attacker.id, target=target.id if target else None, band=strike.band)
    provokes = strike.power.hostile and strike.single and not strike.counter
    if target and provokes and target.token.side != attacker.token.side:
        magic = strike.source == "spell"
        yield Counterattack(token=target.id, foe=attacker.id, magic=magic, band=strike.band)


def _land_area(draft: Draft, strike: Strike, chosen: Fighter | None) -> Iterator[Step | Json]:
    """A Group or Local power, or any that is aimed at a hazard. One roll serves for all."""
    attacker, power = Fighter(draft, strike.token), strike.power
    present = [Fighter(draft, token) for token in draft.tokens()]
    victims = [] if strike.single else caught(attacker, strike, present)
    rolled = roll_for(draft, strike, None)
    draft.tell(
        *announced(attacker, strike, None),
        quiet("" if strike.single else f" · {power.target.title()}"),
    )
    follows: list[Step | Json] = []
    for victim in victims:
        follows += land_on(
            draft, rolled, Fighter(draft, victim.id), [victim.token, quiet(f" · {power.name}")]
        )
    yield from (each for each in follows if isinstance(each, Step))
    cells = [cell for victim in victims for cell in victim.cells]
    if strike.target in draft.state.fixtures:
        cells += cells_struck(draft, strike.target)
    elif power.target == "local":
        lying = (fixture.cells for fixture, _ in of_kind(draft, OneTime))
        cells += [
            c for each in lying if reaches(power.range, band_to(attacker, each)) for c in each
        ]
    yield from hazards.on_being_struck(draft, element_of(attacker, strike), cells)
    yield from aftermath(attacker, rolled, chosen or next(iter(victims), None))


class OfferLimit(Step):
    involves = ("token", "target")
    target: str | None
    band: Band | None
    wanted: bool = False  # by its player, so that it is now for the GM to confirm
    rolled: tuple[int, ...] = ()

    def asks(self, draft: Draft) -> Iterable[Ask]:
        """A monster is asked only if its sheet has one."""
        fighter = Fighter(draft, self.token)
        if not fighter.able or not (fighter.token.owner or fighter.sheet.limit_break):
            return ()
        return [Ask("limit_ruling" if self.wanted else "limit_break", self.token, self.wanted)]

    def title(self, vantage: Vantage) -> str:
        return f"{name_of(vantage, self.token)} can make a Limit Break"

    def offer(self, vantage: Vantage, token: str) -> Offer:
        limit = Fighter(vantage, token).sheet.limit_break
        name = limit.name if limit else "a Limit Break"
        if self.wanted:
            choices = choice("Confirm", "confirm", best=True), choice("Not this time", "decline")
            return Offer(text=f"Wants to unleash {name}.", choices=choices)
        choices = choice(f"Unleash {name}", "unleash", best=True), choice("Hold back", "decline")
        return Offer(
            text="The roll was high enough. The GM confirms it.", choices=choices, dice="2d6"
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        reply, fighter = replies.get(self.token), Fighter(draft, self.token)
        if reply is None or reply.choice == "decline":
            return
        if not reply.by_gm:
            yield self.but(wanted=True, rolled=reply.rolled)
            return
        limit = fighter.sheet.limit_break
        ruling = quiet("" if limit else " · the GM says what it does")
        draft.tell(fighter.token, " makes a ", strong("Limit Break"), ruling)
        if self.target and self.target != self.token:
            interrupt(draft, self.target, "a Limit Break")
        if limit:
            aimed = self.target if limit.hostile or limit.effect == "none" else self.token
            target = {"self": self.token, "local": None}.get(limit.target, aimed)
            strike = Strike(
                token=self.token,
                target=target,
                source="limit",
                power=as_power(limit),
                band=self.band,
                rolled=reply.rolled or self.rolled,
            )
            yield Land(token=self.token, strike=strike)


class Counterattack(Step):
    involves = ("token", "foe")
    foe: str
    magic: bool  # it answers a spell
    band: Band | None

    def _strikes(self, vantage: Vantage) -> dict[str, Strike]:
        """With its weapon; a Magical Counterattack can also be a spell, at once."""
        fighter, foe = Fighter(vantage, self.token), Fighter(vantage, self.foe)
        strike = Strike(
            token=self.token,
            target=self.foe,
            source="weapon",
            power=blow_with(fighter.weapon),
            band=self.band,
            counter=True,
        )
        spells = () if fighter.has("Seal") or not self.magic else fighter.sheet.spells
        strikes = {"counter": strike} | {
            spell.name: strike.but(source="spell", power=as_power(spell))
            for spell in spells
            if spell.hostile and spell.target == "single" and spell.mp <= fighter.sheet.mp
        }
        band = band_to(fighter, foe.cells, self.band)
        return {key: each for key, each in strikes.items() if reaches(each.power.range, band)}

    def asks(self, draft: Draft) -> Iterable[Ask]:
        fighter, foe = Fighter(draft, self.token), Fighter(draft, self.foe)
        ready = (
            draft.fight
            and not in_surprise(draft)
            and fighter.able
            and fighter.can_use("magical_counterattack" if self.magic else "counterattack")
            and not (
                fighter.doing.countered or fighter.doing.slow or foe.token.down or foe.token.hidden
            )
            and self._strikes(draft)
            and shelter_of(fighter, foe).cover is not Cover.FULL
        )
        return [Ask("counterattack", self.token)] if ready else []

    def title(self, vantage: Vantage) -> str:
        return f"{name_of(vantage, self.token)} can counterattack {name_of(vantage, self.foe)}"

    def offer(self, vantage: Vantage, token: str) -> Offer:
        strikes = self._strikes(vantage)
        choices = [
            choice(f"Counter with {each.power.name}", key, best=index == 0)
            for index, (key, each) in enumerate(strikes.items())
        ]
        return Offer(
            text="It has one counterattack between its turns.",
            choices=(*choices, choice("Save it", "decline", best=not choices)),
            dice="2d6",
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        reply = replies.get(self.token)
        if reply and (strike := self._strikes(draft).get(reply.choice)):
            note(draft, self.token, countered=True)
            yield Land(token=self.token, strike=strike.but(rolled=reply.rolled))
