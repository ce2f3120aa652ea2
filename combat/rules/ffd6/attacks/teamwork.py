"""Teamwork Attacks: declared one turn after another, rolled and landed together."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.attacks.landing import Rolled, announced, land_on, pay, roll_for, told_to_hit
from combat.rules.ffd6.attacks.reactions import Aimed, Land, aftermath, land_area, out_of_reach
from combat.rules.ffd6.attacks.strike import Odds, Strike, blow_with
from combat.rules.ffd6.basics.steps import FighterStep, concerned
from combat.rules.ffd6.character.battle import Guard, Member, Team, amend, battle_of
from combat.rules.ffd6.character.fighter import FISTS, Fighter, Slow, afflict, interrupt, note
from combat.rules.ffd6.character.sheet import SET_BY_HAND
from combat.rules.ffd6.rounds import to_come
from combat.rules.ffd6.terrain import hazards
from combat.sdk import Draft, Known, Part, Result, Span, Step, quiet, strong
from combat.sdk.dice import only_for
from combat.sdk.waiting import Declared, as_declared, keep

_UNABLE, _INTERRUPTED, _DRAINED = "unable to act", "interrupted", "too little MP"
_APART = "the foe is on another floor"


def awaiting(world: sdk.World, token: str) -> list[Team]:
    return [team for team in battle_of(world.fight).teams if token in team.awaited]


def partners_for(fighter: Fighter) -> list[Fighter]:
    """Those of its side who have their turn of this round to come."""
    world = fighter.world
    later = to_come(world, world.fight, fighter.token.side) if world.fight else []
    allies = (t for t in later if t.id != fighter.id)
    known = (Fighter(world, token) for token in allies if world.known().find(token.id))
    return [each for each in known if each.able]


class Declare(FighterStep):
    """Start a Teamwork Attack, or with no partners join the one that waits for this token."""

    tag = "ffd6.declare"
    strike: Strike
    slow: bool
    partners: tuple[str, ...] = ()

    @property
    def tokens(self) -> list[str]:
        return [self.token, self.strike.target or ""]

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        fighter, target = (Fighter(draft, token) for token in self.tokens)
        declared = keep(concerned(draft, [Land(token=self.token, strike=self.strike)]), SET_BY_HAND)
        member = Member(
            token=self.token, strike=self.strike.as_json(), slow=self.slow, declared=declared
        )
        teams = [_without(team, self.token) for team in battle_of(draft.fight).teams]
        joined = next((t for t in teams if self.token in t.awaited and t.target == target.id), None)
        if joined and not self.partners:
            teams[teams.index(joined)] = _not_awaiting(joined, self.token).but(
                members=(*joined.members, member)
            )
        else:
            teams.append(Team(target=target.id, members=(member,), awaited=self.partners))
        amend(draft, teams=tuple(teams))
        power = self.strike.power
        if self.slow:
            ready, spell = Ready(token=self.token).stored(), self.strike.source == "spell"
            note(draft, self.token, slow=Slow(name=power.name, spell=spell, steps=(ready,)))
        verb = " declares a " if self.partners else " joins the "
        told = verb, strong("Teamwork Attack"), " on ", target.token, quiet(f" · {power.name}")
        draft.tell(fighter.token, *told)
        yield from due(draft)


def still_counts_on(world: sdk.World, token: str) -> bool:
    teams = battle_of(world.fight).teams
    return any(member.token == token for team in teams for member in team.members)


def _without(team: Team, token: str) -> Team:
    return team.but(members=[member for member in team.members if member.token != token])


def _not_awaiting(team: Team, token: str) -> Team:
    return team.but(awaited=[each for each in team.awaited if each != token])


class Ready(FighterStep):
    """A member's slow action is finished."""

    tag = "ffd6.ready"

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        teams = []
        for team in battle_of(draft.fight).teams:
            members = [m.but(slow=False) if m.token == self.token else m for m in team.members]
            teams.append(team.but(members=members))
        amend(draft, teams=tuple(teams))
        yield from due(draft)


def due(draft: Draft) -> list[Step]:
    """Land the teams that wait for nobody, without those who can no longer take part."""
    fight = draft.fight
    if fight is None or not fight.details.get("teams"):
        return []
    waiting, landing = [], list[Step]()
    for declared in battle_of(fight).teams:
        if draft.fighter(declared.target) and not draft.find(declared.target):
            # It is seen to on the floor where its foe is.
            waiting.append(declared)
            continue
        team = _what_is_left(draft, fight, declared)
        if team and _waits(draft, team):
            waiting.append(team)
        elif team:
            strikes = tuple(Strike.read(member.strike) for member in team.members)
            # Of two that kept one token's numbers, the earlier counts.
            kept = dict(ChainMap(*(member.declared for member in team.members)))
            landing.append(LandTogether(token=team.target, strikes=strikes, declared=kept))
    amend(draft, teams=tuple(waiting))
    return landing


def _waits(draft: Draft, team: Team) -> bool:
    slow = (Fighter(draft, member.token) for member in team.members if member.slow)
    return bool(team.awaited) or any(
        each.able and is_for_a_team(each.details.slow) for each in slow
    )


def is_for_a_team(slow: Slow | None) -> bool:
    return slow is not None and slow.steps[0]["step"] == Ready.tag


def _what_is_left(draft: Draft, fight: sdk.Fight, team: Team) -> Team | None:
    """Nobody drops out while it waits, since an overrule or an edit may put them right."""
    here = {slot.token: Fighter(draft, slot.token) for slot in fight.slots}
    foe = here.get(team.target)
    foe_is_gone = foe is None or foe.token.down or foe.has("Fled")
    members = [member for member in team.members if member.token in here]
    if not members:
        return None
    side = here[members[0].token].token.side
    later = (here[slot.token] for slot in fight.slots if slot.id not in fight.done)
    free = {each.id for each in later if each.able and each.token.side == side}
    team = team.but(members=members, awaited=[each for each in team.awaited if each in free])
    troubles = {
        m.token: _trouble(here[m.token], m) if draft.find(m.token) else _APART for m in members
    }
    if foe_is_gone:
        troubles = dict.fromkeys(troubles, "the foe is out of the fight")
    elif _waits(draft, team) and not set(troubles.values()) <= {_UNABLE, _INTERRUPTED}:
        return team
    for token, trouble in troubles.items():
        if trouble:
            if is_for_a_team(here[token].details.slow):
                note(draft, token, slow=None)
            who = here[token].token
            why = quiet(f" · {trouble}", sdk.readers(who) if trouble == _DRAINED else sdk.EVERYONE)
            draft.tell(who, " drops out of the Teamwork Attack", why)
    staying = [member for member in members if not troubles[member.token]]
    return team.but(members=staying) if staying else None


def _trouble(fighter: Fighter, member: Member) -> str | None:
    strike = Strike.read(member.strike)
    sealed = strike.source == "spell" and fighter.has("Seal")
    if not strike.bent_by and (sealed or not fighter.able):
        return _UNABLE
    if member.slow and not is_for_a_team(fighter.details.slow):
        return _INTERRUPTED
    drained = strike.power.mp > fighter.sheet.mp and not (fighter.token.waived or strike.bent_by)
    return _DRAINED if drained else None


def all_match(throws: Sequence[Sequence[int]]) -> bool:
    """Each shares a number with someone."""
    return all(
        any(index != other and not set(faces).isdisjoint(each) for other, each in enumerate(throws))
        for index, faces in enumerate(throws)
    )


class LandAlone(Land):
    tag = "ffd6.land_alone"
    declared: Declared

    def land(self, draft: Draft) -> Iterator[Step | Result]:
        with as_declared(draft, self.declared):
            yield from super().land(draft)


def _reaches(strike: Strike, foe: Fighter) -> bool:
    return not out_of_reach(Fighter(foe.world, strike.token), strike, foe)


def _rearmed(fighter: Fighter, strike: Strike) -> Strike | None:
    """None if its weapon has been lost or broken meanwhile. A tier lost meanwhile counts."""
    if strike.source != "weapon" or strike.power.name == FISTS.name:
        return strike
    held = fighter.sheet.weapon
    if held is None or held.broken or held.name != strike.power.name:
        return None
    weapon = (strike.weapon or held).but(tiers_lost=held.tiers_lost)
    return strike.but(power=blow_with(weapon.as_it_is))


class LandTogether(Aimed):
    """`token` is the foe."""

    tag = "ffd6.land_together"
    strikes: tuple[Strike, ...]
    declared: Declared = Field(default_factory=dict)

    @property
    def aimed_at(self) -> str:
        return self.token

    def concerns(self, draft: Draft) -> list[str]:
        return [self.token, *(strike.token for strike in self.strikes)]

    def actor(self, draft: Draft) -> str | None:
        return next((strike.token for strike in self._present(draft)), None)

    def foe_struck(self, draft: Draft) -> Fighter | None:
        """One who is left to attack alone asks for itself."""
        return Fighter(draft, self.token) if len(self._ready(draft)[0]) > 1 else None

    def turned_on(self, friend: Fighter) -> Self:
        """Whoever could not reach the first target gains nothing by it."""
        foe = Fighter(friend.world, self.token)
        strikes = [s.turned_on(friend) for s in self._present(friend.world) if _reaches(s, foe)]
        return self.but(token=friend.id, strikes=strikes)

    def title(self, known: Known) -> str:
        return f"A Teamwork Attack on {known[self.token].name}"

    def _present(self, world: sdk.World) -> list[Strike]:
        return [s for s in self.strikes if world.find(s.token)]

    def _ready(self, draft: Draft) -> tuple[list[Strike], dict[str, str]]:
        """The strikes that can still be made, as they now are, and by token why the rest cannot."""
        foe, ready, failures = Fighter(draft, self.token), [], {}
        for strike in self._present(draft):
            armed = _rearmed(Fighter(draft, strike.token), strike)
            if armed is None:
                failures[strike.token] = f"no longer wields {strike.power.name}"
            elif not _reaches(armed, foe):
                failures[strike.token] = "cannot reach the foe"
            else:
                ready.append(armed)
        return ready, failures

    def land(self, draft: Draft) -> list[Step | Result]:
        with as_declared(draft, self.declared):
            strikes, failures = self._ready(draft)
            for token, why in failures.items():
                draft.tell(draft[token], f" {why}, and drops out")
                note(draft, token, boon=None)
            if len(strikes) > 1:
                return list(self._together(draft, strikes))
            for strike in strikes:
                draft.tell(draft[strike.token], " is left to attack alone")
            return [LandAlone(token=s.token, strike=s, declared=self.declared) for s in strikes]

    def _together(self, draft: Draft, strikes: Sequence[Strike]) -> Iterator[Step | Result]:
        foe = Fighter(draft, self.token)
        odds = {s.token: Odds.of(Fighter(draft, s.token), s, foe) for s in strikes}
        rolls = [roll_for(draft, strike, odds[strike.token]) for strike in strikes]
        matched = all_match([each.throw.faces for each in rolls])
        hit = all(odds[each.strike.token].hits(each.throw) for each in rolls)
        told: list[Part] = [strong("Teamwork Attack"), " on ", foe.token]
        for each in rolls:
            attacker, own = draft[each.strike.token], odds[each.strike.token]
            faces = only_for(each.strike.dice_to, ["\n", *each.throw.told, *each.told])
            shown = faces if own.avd is None else told_to_hit(own, each, foe)
            told += ["\n", attacker, quiet(f" · {each.strike.power.name}"), *shown]
        yield Result({"teamwork": matched and hit}, sdk.EVERYONE)
        if matched and hit:
            draft.tell(*told, "\n", Span(text="The dice match", style="good"))
            yield from _succeed(draft, rolls, foe)
        else:
            why = "an attack missed" if matched else "the dice share no number"
            draft.tell(*told, "\n", strong("It all fails"), quiet(f" · {why}"))
        for strike in strikes:
            note(draft, strike.token, boon=None)


def _succeed(draft: Draft, rolls: Sequence[Rolled], foe: Fighter) -> Iterator[Step]:
    interrupt(draft, foe.id, "a Teamwork Attack")
    later: list[Step] = []
    for each in rolls:
        if pay(draft, each.strike):
            attacker, target = Fighter(draft, each.strike.token), Fighter(draft, foe.id)
            if not each.strike.single:
                later += [step for step in land_area(draft, each, target) if isinstance(step, Step)]
                continue
            told = announced(attacker, each.strike, target)
            follows = land_on(draft, each, target, told, teamwork=True)
            later += [step for step in follows if isinstance(step, Step)]
            later += hazards.on_being_struck(draft, each.strike.element(attacker), foe.cells)
            later += aftermath(attacker, each, target)
    afflict(draft, foe.id, "Staggered", rounds=1)
    if fight := draft.fight:
        members = tuple(each.strike.token for each in rolls)
        guard = Guard(members=members, last_round=fight.round + 1)
        amend(draft, guards=(*battle_of(fight).guards, guard))
    yield from later


class AwaitNoMore(FighterStep):
    """A team that waited only for this turn lands before the next begins."""

    tag = "ffd6.await_no_more"

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        if draft.fight and draft.fight.token == self.token and not draft.waiting:
            teams = battle_of(draft.fight).teams
            amend(draft, teams=[_not_awaiting(team, self.token) for team in teams])
            if landing := due(draft):
                yield from (*landing, self)
