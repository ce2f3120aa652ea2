"""A strike lands on one target: the roll, the damage and its effects."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import floor

from combat import sdk
from combat.rules.ffd6.actions.escape import flee
from combat.rules.ffd6.attacks.strike import Odds, Strike, damage_of
from combat.rules.ffd6.basics.damage import deal, shown, work_out
from combat.rules.ffd6.basics.hindrances import of_kind
from combat.rules.ffd6.basics.ranges import band_to, clear_line, reaches
from combat.rules.ffd6.basics.rolls import DiceRoll, added, roll_check, verdict
from combat.rules.ffd6.character.fighter import Fighter, afflict, as_condition, cure, interrupt
from combat.rules.ffd6.terrain import hazards
from combat.rules.ffd6.terrain.knockback import Knockback
from combat.sdk import Draft, Part, Result, Span, Step, quiet, strong
from combat.sdk.dice import Cup, only_for
from combat.sdk.mat import Source
from combat.sdk.sheets import named

_VERBS = {"spell": " casts ", "ability": " uses ", "item": " uses ", "limit": " unleashes "}


@dataclass
class Rolled:
    """A strike whose dice have fallen."""

    strike: Strike
    throw: DiceRoll
    told: list[Span]  # the mark of real dice
    heft: list[Part] = field(default_factory=list)  # a throw's Finesse check, told
    fumbled: bool = False
    hit: bool = False  # someone, once it has landed
    critical: bool = False


def roll_for(draft: Draft, strike: Strike, odds: Odds | None, cup: Cup | None = None) -> Rolled:
    """Given a cup, it leaves the rest of the real dice in it."""
    attacker, last = Fighter(draft, strike.token), cup is None
    cup = cup or Cup(draft, strike.rolled)
    if not strike.rolls:
        return Rolled(strike, DiceRoll(()), [])
    enhanced = strike.enhanced or strike.power.enhanced
    throw = DiceRoll.of(cup.die, enhanced, unlucky=bool(odds and odds.unlucky))
    # Dice thrown at a hidden token would give it away.
    target = draft.find(strike.target) if strike.single else None
    throw.show(draft, attacker, Fighter(draft, target or attacker.token), to=strike.dice_to)
    if strike.heft is None:
        return Rolled(strike, throw, [*cup.mark(), *(cup.left_over() if last else ())])
    check = roll_check(draft, attacker, "finesse", cup)
    heft = ["\n", *check.against(strike.heft, attacker.told_to)]
    fumbled = check.total < strike.heft
    return Rolled(strike, throw, [*cup.mark(), *cup.left_over()], heft, fumbled)


def pay(draft: Draft, strike: Strike) -> bool:
    """MP goes only when the spell does, and an item only when it is used."""
    attacker, power = Fighter(draft, strike.token), strike.power
    sheet = attacker.sheet
    if sheet.mp < power.mp and not (attacker.token.waived or strike.bent_by):
        draft.tell(attacker.token, f"’s {power.name} fizzles", attacker.secret(" for want of MP"))
        return False
    if strike.source == "item":
        used = named((item for item in sheet.items if item.count), power.name)
        if used is None and not strike.bent_by:
            draft.tell(attacker.token, f" has no {power.name} left")
            return False
        items = [item.but(count=item.count - 1) if item is used else item for item in sheet.items]
        draft.change_sheet(attacker.id, items=items)
    if power.mp:
        draft.change_sheet(attacker.id, mp=max(0, sheet.mp - power.mp))
    return True


def announced(attacker: Fighter, strike: Strike, target: Fighter | None) -> list[Part]:
    power = strike.power
    if strike.source == "weapon":
        verb = " attacks " if strike.heft is None else " throws at "
        whom = target.token if target else "the ground"
        verb = " counterattacks " if strike.counter else verb
        return [attacker.token, verb, whom, quiet(f" · {power.name}")]
    verb = " counters with " if strike.counter else _VERBS[strike.source]
    at: list[Part] = [" on ", target.token] if target and target.id != attacker.id else []
    cost = [attacker.secret(f" · {power.mp} MP", "quiet")] if power.mp else []
    return [attacker.token, verb, strong(power.name), *at, *cost]


def told_to_hit(odds: Odds, rolled: Rolled, target: Fighter) -> list[Part]:
    """Nothing, if it cannot miss."""
    if odds.avd is None:
        return []
    throw, attacker = rolled.throw, Fighter(target.world, rolled.strike.token)
    hit = odds.hits(throw) and not rolled.fumbled
    unlucky = [quiet(f"\nUnlucky: half cover ({odds.shelter.reason})")] if odds.unlucky else []
    sums = attacker.secret(f"{added(odds.modifiers)} = {odds.total(throw)}")
    return [
        *unlucky,
        *rolled.heft,
        "\n",
        *only_for(rolled.strike.dice_to, [*throw.told, sums]),
        target.secret(f" against AVD {odds.avd}", "quiet"),
        " · ",
        verdict(hit, "critical hit" if odds.critical(throw) else "hit", "miss"),
        *rolled.told,
    ]


def _told_amount(attacker: Fighter, rolled: Rolled, target: Fighter, marked: bool) -> list[Span]:
    """The sum is for those who know the attacker's numbers, and its total for either's."""
    strike, throw = rolled.strike, rolled.throw
    total = shown(strike.amount(attacker, throw.total))
    dice = [Span(text=" + "), *throw.kept] if strike.power.dice else []
    sums = [Span(text=strike.base(attacker)[1]), *dice, Span(text=" = ")]
    audiences = attacker.told_to, target.told_to
    either = sdk.EVERYONE if sdk.EVERYONE in audiences else sdk.GM
    mark = [] if marked else rolled.told
    spans = [
        Span(text="\nRolled ", audience=either),
        *(span.but(audience=attacker.told_to) for span in sums),
        *(span.but(audience=either) for span in (Span(text=str(total)), *mark)),
    ]
    return only_for(strike.dice_to, spans)


def land_on(
    draft: Draft, rolled: Rolled, target: Fighter, told: list[Part], teamwork: bool = False
) -> Iterator[Step | Result]:
    """`told` opens the line. A Teamwork Attack has already told its rolls to hit."""
    strike, throw, power = rolled.strike, rolled.throw, rolled.strike.power
    attacker = Fighter(draft, strike.token)
    odds = Odds.of(attacker, strike, target)
    hit = odds.hits(throw) and not rolled.fumbled
    critical = hit and odds.critical(throw)
    rolled.hit, rolled.critical = rolled.hit or hit, rolled.critical or critical
    if not teamwork:
        told = [*told, *told_to_hit(odds, rolled, target)]
    if hit and strike.has_amount and (power.dice or power.multiplier or power.effect == "damage"):
        told = [*told, *_told_amount(attacker, rolled, target, marked=power.to_hit)]
    if power.hostile and attacker.id != target.id:
        shot: sdk.Json = {"kind": "attack", "token": attacker.id, "target": target.id, "hit": hit}
        draft.cue(shot, draft.witnesses([attacker.token, target.token]))

    taken, affected, blow = 0, hit, None
    gives = [as_condition(draft, power.status, power.rounds, attacker.id)] if power.status else []
    if power.effect == "damage":
        damage = damage_of(attacker, strike, odds, throw.total, critical, teamwork)
        if hit:
            outcome, blow = deal(draft, target, damage, *told, gives=gives)
            taken, affected = max(0, outcome.taken), not outcome.unaffected
        else:
            # What a hit would have done, in case the GM rules that it was one.
            full = max(0, work_out(damage, target).taken)
            sdk.deal_damage(draft, target.token, 0, *told, full=full, missed=True, would_give=gives)
        cure(draft, target.id, "Distracted")
    elif hit and power.effect == "healing":
        sdk.heal(draft, target.token, floor(strike.amount(attacker, throw.total)), *told, "\n")
    else:
        affected = hit and target.sheet.affinities.get(power.element or "") != "immunity"
        told = [*told, quiet(" · no effect" if hit and not affected else "")]
        if power.status or power.knockback:
            withheld = () if affected else gives
            blow = sdk.deal_damage(
                draft, target.token, 0, *told, missed=not affected, would_give=withheld
            )
        else:
            draft.tell(*told)

    if attacker.id != target.id:
        watching = draft.witnesses([attacker.token, target.token])
        yield Result({"hit": hit, "critical": critical, "damage": taken}, watching)
        total = throw.total if odds.avd is None else odds.total(throw)
        sees_total = sdk.both(watching, sdk.both(attacker.told_to, strike.dice_to))
        yield Result({"total": total}, sees_total)
    if not affected:
        return
    if critical:
        interrupt(draft, target.id, "a critical hit", blow)
    if power.status:
        with sdk.effects_of(draft, blow):
            afflict(draft, target.id, power.status, power.rounds, attacker.id)
    if power.effect == "escape":
        flee(draft, target.id, strike.bent_by)
    if power.knockback and attacker.id != target.id:
        toward = sdk.bearing(draft, attacker.token, target.token)
        yield Knockback(token=target.id, toward=toward, band=power.knockback, blow=blow)


def sweep(draft: Draft, rolled: Rolled) -> tuple[list[Fighter], list[Step | Result]]:
    """Gives those whom it reached, and what follows."""
    strike, power = rolled.strike, rolled.strike.power
    attacker = Fighter(draft, strike.token)
    near = strike.within_reach(attacker, [Fighter(draft, token) for token in draft.tokens()])
    victims = strike.caught(attacker, near)
    draft.tell(*announced(attacker, strike, None), quiet(f" · {power.target.title()}"))
    follows: list[Step | Result] = []
    struck: dict[str, sdk.Json] = {}
    for victim in victims:
        told: list[Part] = [attacker.token, f"’s {power.name} reaches ", victim.token]
        # A Limit Break that only an unseen victim earned would give that one away.
        scored = rolled if attacker.sees(victim) else replace(rolled)
        for each in land_on(draft, scored, victim, told):
            if isinstance(each, Step):
                follows.append(each)
            elif sdk.hears(draft.seat, each.to):
                struck.setdefault(victim.id, {}).update(each.fields)
    cells = [cell for victim in victims for cell in victim.cells]
    if power.target == "local":
        cells += _hazards_reached(draft, attacker, rolled)
    follows += hazards.on_being_struck(draft, strike.element(attacker), cells)
    if power.effect == "damage":
        _wear_cover(draft, attacker, rolled, near)
    return victims, [Result({"struck": struck}, (draft.seat.id,)), *follows]


def _hazards_reached(draft: Draft, attacker: Fighter, rolled: Rolled) -> list[sdk.Cell]:
    """Local takes in everything in range, and not only everyone."""
    reach = rolled.strike.power.range
    one_time = of_kind(draft, hazards.OneTime)
    lying = (zone.cells for zone, hazard in one_time if hazard.trigger == "element")
    near = (cells for cells in lying if reaches(reach, band_to(attacker, cells)))
    return [cell for cells in near if clear_line(attacker, cells) for cell in cells]


def _wear_cover(draft: Draft, attacker: Fighter, rolled: Rolled, near: list[Fighter]) -> None:
    """Each durable thing that sheltered someone is worn once."""
    sheltering: dict[Source, Fighter] = {}
    for each in near:
        if source := rolled.strike.cover_against(attacker, each).source:
            sheltering.setdefault(source, each)
    damage = floor(rolled.strike.amount(attacker, rolled.throw.total))
    for source, behind in sheltering.items():
        # Wear on a crate would betray whoever hides behind it.
        sdk.wear_cover(draft, source, damage, draft.witnesses([behind.token]))
