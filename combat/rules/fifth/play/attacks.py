"""An attack: the roll, the target's answer, the attacker's riders, and the damage."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import Attack, Damage, Effect, Feature, Give, Ward
from combat.rules.fifth.blocks.formulas import Block, filled, least
from combat.rules.fifth.creatures.combatant import Combatant, near
from combat.rules.fifth.creatures.stored import Use, change_tally
from combat.rules.fifth.play.amending import Judging, amended
from combat.rules.fifth.play.choosing import Choosing, Occasion
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.d20 import D20, Reason, Throw, d20_of, reasons_of, throw
from combat.rules.fifth.play.damage import NO_WARD, Roller, parts_for
from combat.rules.fifth.play.effects import (
    Apply,
    Doing,
    Steps,
    applies,
    is_damage,
    land,
    named,
    start,
)
from combat.rules.fifth.play.marks import concentrate
from combat.rules.fifth.play.preparing import tell_use
from combat.rules.fifth.play.readying import on_attack
from combat.rules.fifth.play.saves import verdict
from combat.rules.fifth.play.targets import Covered, are_foes, cover_against
from combat.rules.fifth.play.using import begun, reacting
from combat.sdk import Draft, Known, Part, Replies, Result, Span, Step, dice, quiet, strong
from combat.sdk.mat import CELL_FT

_HEAVY_NEEDS = 13


_RULINGS = {"none": "It misses", "full": "It hits"}


class Shot(NamedTuple):
    """An attack roll as it stands before the dice."""

    d20: D20
    tags: set[str]
    cover: Covered
    feet: float


def shot_of(me: Combatant, target: Combatant, use: Use, attack: Attack) -> Shot:
    world, feet = me.world, me.feet_to(target)
    reached = use.range_ft is None or (use.reach_ft is not None and feet <= use.reach_ft)
    melee = "melee" in use.tags or (reached and "ranged" not in use.tags)
    tags = {*use.tags, "attack", "melee" if melee else "ranged"}
    d20 = d20_of(me, "attack", least(attack.bonus) if attack.bonus else use.bonus, tags, target)
    against = reasons_of(target, target.modifiers("attacked", tags, me), "{} target")
    reasons = [*d20.reasons, *against]
    if not me.sees(target):
        reasons.append(Reason("disadvantage", "unseen target"))
    if not target.sees(me):
        reasons.append(Reason("advantage", "unseen attacker"))
    if not melee and use.range_ft is not None and feet > use.range_ft:
        reasons.append(Reason("disadvantage", "long range"))
    if not melee and _is_pressed(me):
        reasons.append(Reason("disadvantage", "a foe within 5 ft"))
    if "heavy" in tags and me.sheet.score("str" if melee else "dex") < _HEAVY_NEEDS:
        reasons.append(Reason("disadvantage", "a heavy weapon", dice.sums_known_to(me.token)))
    cover = cover_against(world, use, target.token)
    return Shot(D20(d20.bonus, reasons, use.edge), tags, cover, feet)


def _is_pressed(me: Combatant) -> bool:
    """A foe that its player does not know of would be betrayed by the second die."""
    world = me.world
    foes = (it for it in near(world, me.token, CELL_FT) if are_foes(me.token, it))
    known = (it for it in foes if not isinstance(world, sdk.Truth) or world.is_aware(me.token, it))
    return any((foe := Combatant(world, it)).able and foe.sees(me) for it in known if not it.hidden)


def critical_from(me: Combatant, tags: set[str] | tuple[str, ...]) -> int:
    if {"weapon", "unarmed"}.isdisjoint(tags):
        return 20
    return 18 if "critical_on_18" in me.rules else 19 if "critical_on_19" in me.rules else 20


@start.register
def _attack(effect: Attack, doing: Doing) -> Steps:
    use, steps = doing.use, []
    for target in doing.targets if use.token else ():
        assert use.token
        steps.append(Strike(token=use.token, target=target.id, use=use, attack=effect))
        if use.rolled:
            use = use.but(rolled=use.rolled[_faces_of(doing.draft, use, effect, target) :])
    return steps


def _faces_of(draft: Draft, use: Use, attack: Attack, target: sdk.Token) -> int:
    """How many of the real dice are one ray's: its d20s and its damage, whether it hits or not."""
    me = Combatant.of(draft, use.token or "")
    d20 = shot_of(me, Combatant(draft, target), use, attack).d20
    count = 1 + (d20.edge != "none")
    natural = (min if d20.edge == "disadvantage" else max)(use.rolled[:count])
    critical = natural >= critical_from(me, use.tags) or bool(d20.having("critical"))
    return count + _count_dice(draft, use, attack.hit, target, {*["critical"] * critical})


def _count_dice(
    draft: Draft, use: Use, effects: Sequence[Effect], target: sdk.Token, tags: set[str]
) -> int:
    live = (it for it in effects if is_damage(it) and applies(draft, use, it, target, tags))
    parts = parts_for(None, None, (it for it in live if isinstance(it, Damage)), tags)
    values = Combatant(draft, target).own_values
    terms = (dice.parse(filled(part.dice, values)).term for part, _ in parts)
    return sum(it.count for term in terms for it in dice.dice_in(term)) * (1 + ("critical" in tags))


class Strike(Step):
    tag = "fifth.strike"
    token: str
    target: str
    use: Use
    attack: Attack

    def run(self, draft: Draft, replies: Replies) -> Steps:
        me, target, use = (
            Combatant.of(draft, self.token),
            Combatant.of(draft, self.target),
            self.use,
        )
        shot, cup = shot_of(me, target, use, self.attack), dice.Cup(draft, use.rolled)
        needs = target.ac + shot.cover.bonus
        to = sdk.both(use.sums_to, draft.witnesses([me.token]))
        made = throw(draft, self.token, shot.d20, needs, shot.tags, cup, to)
        if use.ruled is not None:
            notes = *made.notes, quiet(" · the GM’s ruling")
            made = made.but(ruled=use.ruled, tags=(*made.tags, "ruled"), notes=notes)
        if shot.cover.bonus:
            covered = quiet(f" · {shot.cover.words} ({shot.cover.reason})")
            made = made.but(notes=(*made.notes, covered))
        swing = Swing(
            token=self.token,
            target=self.target,
            use=use.but(rolled=cup.rest),
            attack=self.attack,
            throw=made,
            cover=shot.cover.bonus,
            critical_from=1 if shot.d20.having("critical") else critical_from(me, shot.tags),
            sure_from=critical_from(me, shot.tags),
        )
        return amended(draft, Rolled(use=use, throws=(made,), swing=swing))


class Rider(Block):
    use: Use
    effects: tuple[Effect, ...]


class Swing(Block):
    """An attack that has been rolled, on its way to the damage."""

    token: str
    target: str
    use: Use
    attack: Attack
    throw: Throw
    cover: int
    critical_from: int  # on the d20, of a hit
    sure_from: int  # from which it hits whatever the AC
    ward: Ward = NO_WARD
    riders: tuple[Rider, ...] = ()

    def against(self, world: sdk.World, more: int = 0) -> Throw:
        """By the target's AC as it now is, which its answer may have raised."""
        ac = Combatant.of(world, self.target).ac + self.cover + least(self.ward.ac) + more
        sure = self.throw.ruled is None and self.throw.natural >= self.sure_from
        return self.throw.but(needs=ac, ruled=True if sure else self.throw.ruled)

    @property
    def tags(self) -> tuple[str, ...]:
        """Of it as a hit."""
        return (*self.throw.tags, *["critical"] * (self.throw.natural >= self.critical_from))

    def stands(self, truth: sdk.Truth) -> bool:
        return all(map(truth.find, (self.token, self.target)))


class Rolled(Judging):
    tag = "fifth.rolled"
    swing: Swing

    def run(self, draft: Draft, replies: Replies) -> Steps:
        swing = self.swing.but(throw=self.throws[0])
        if not (swing.stands(draft) and swing.against(draft).passed):
            return [Impact(swing=swing)]
        kinds = (it.type for it in swing.attack.hit if isinstance(it, Damage) and it.type)
        marks = {"tags": (*swing.tags, *kinds), "depth": swing.use.depth}
        occasion = Occasion(trigger="hit", token=swing.target, other=swing.token, **marks)
        return [Defending(occasion=occasion, swing=swing)]


def _only_raises_ac(feature: Feature) -> int:
    """By how much, if that is all that it does against a hit."""
    raised = 0
    for effect in feature.effects:
        if isinstance(effect, Ward) and effect.less == "0" and not effect.halves:
            raised += 0 if any(map(str.isalpha, effect.ac)) else least(effect.ac)
        elif isinstance(effect, Give):
            bonuses = (
                it.amount for it in effect.modifiers if (it.to, it.change) == ("ac", "bonus")
            )
            raised += sum(int(amount) for amount in bonuses if amount.isdigit())
        else:
            return 0
    return raised


class Defending(Choosing):
    tag = "fifth.defending"
    swing: Swing

    def helps(self, draft: Draft, feature: Feature) -> bool:
        if not (self.swing.stands(draft) and self.swing.against(draft).passed):
            return False
        if Combatant.of(draft, self.token).tally.evaded:
            return False
        more = _only_raises_ac(feature)
        return not (more and self.swing.against(draft, more).passed)

    def question(self, known: Known) -> str:
        throw = self.swing.throw
        total = f" with {throw.total}" if sdk.hears(known.seat, throw.sums_to) else ""
        return f"{self.situation(known)}{total}{', critically' * ('critical' in self.swing.tags)}."

    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Steps:
        ward = next((each for each in feature.effects if isinstance(each, Ward)), self.swing.ward)
        return [begun(self.occasion, use, feature, plan), self.but(swing=self.swing.but(ward=ward))]

    def go_on(self, draft: Draft) -> Steps:
        swing, me = self.swing, Combatant.find(draft, self.token)
        if me and me.tally.evaded:
            change_tally(draft, me.token, evaded=False)
            notes = *swing.throw.notes, quiet(" · it strikes something else")
            swing = swing.but(throw=swing.throw.but(ruled=False, notes=notes))
        if not (swing.stands(draft) and swing.against(draft).passed):
            return [Impact(swing=swing)]
        occasion = self.occasion.but(trigger="hits", token=swing.token, other=swing.target)
        return [Riding(occasion=occasion, swing=swing)]


class Riding(Choosing):
    tag = "fifth.riding"
    kind = "rider"
    swing: Swing

    def when_unseen(self) -> bool:
        return True

    def question(self, known: Known) -> str:
        return f"{self.situation(known)}{', critically' * ('critical' in self.swing.tags)}."

    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Steps:
        if feature.level is not None or feature.by_hand or not feature.automated:
            tell_use(draft, use, feature)
        if feature.concentration:
            concentrate(draft, use)
        # Its damage joins the attack's, which knows nothing of the option that it was used with.
        target, tags = draft[self.swing.target], {*self.swing.tags}
        live = (
            it
            for it in feature.effects
            if not is_damage(it) or applies(draft, use, it, target, tags)
        )
        effects = [it.but(when=None) if is_damage(it) else it for it in live]
        swing = self.swing
        if use.rolled and any(map(is_damage, effects)):
            earlier = (*swing.attack.hit, *(it for rider in swing.riders for it in rider.effects))
            count = _count_dice(draft, swing.use, earlier, target, tags)
            # No die shows 0, so the table rolls those that were not typed before.
            faces = (*swing.use.rolled, *[0] * count)[:count]
            swing, use = (
                swing.but(use=swing.use.but(rolled=(*faces, *use.rolled))),
                use.but(rolled=()),
            )
        return [self.but(swing=swing.but(riders=(*swing.riders, Rider(use=use, effects=effects))))]

    def go_on(self, draft: Draft) -> Steps:
        return [Impact(swing=self.swing)]


class Impact(Step):
    tag = "fifth.impact"
    swing: Swing

    def stands(self, truth: sdk.Truth) -> bool:
        return self.swing.stands(truth)

    def _told(self, draft: Draft, made: Throw, critical: bool) -> list[Part]:
        """One who does not see the attacker still hears what befalls the target."""
        swing = self.swing
        attacker, target = draft[swing.token], draft[swing.target]
        seeing = draft.witnesses([attacker, target])
        told: list[Part] = [attacker, " attacks ", target]
        if set(seeing) != set(draft.witnesses([target])):
            told = [target, " is attacked", *dice.only_for(seeing, [" by ", strong(attacker.name)])]
        told += [named(swing.use), quiet(" · opportunity attack" * ("opportunity" in made.tags))]
        told += [named(rider.use) for rider in swing.riders]
        outcome = verdict(made.passed, "critical hit" if critical else "hit", "miss")
        against = quiet(f" against AC {made.needs}", sdk.readers(target))
        sums = made.but(notes=()).told(against)
        told += ["\n", *sums, Span(text=" · ", audience=made.sums_to), outcome]
        return [*told, *dice.only_for(seeing, made.notes)]

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        swing, use, attack = self.swing, self.swing.use, self.swing.attack
        made, target = swing.against(draft), draft[swing.target]
        hit, seeing = made.passed, draft.witnesses([draft[swing.token], target])
        tags = {*(swing.tags if hit else made.tags)}
        told, roller = self._told(draft, made, "critical" in tags), Roller(draft, use)
        draft.cue({"kind": "attack", "token": swing.token, "target": target.id, "hit": hit}, seeing)
        if hit:
            extra = (each for rider in swing.riders for each in filter(is_damage, rider.effects))
            effects = *attack.hit, *extra
            blow, steps = land(
                draft, use, target, effects, roller, told, tags, ward=swing.ward, rulings=_RULINGS
            )
        else:
            effects = (*filter(is_damage, attack.hit if attack.half else ()), *attack.miss)
            share = 0.5 if attack.half else 1
            # Nothing that the attacker adds to its hits is added to a graze.
            roller = roller if attack.half else Roller(draft, use.but(token=None))
            blow, steps = land(
                draft,
                use,
                target,
                effects,
                roller,
                told,
                tags,
                share,
                escaped=attack.hit,
                rulings=_RULINGS,
            )
        assert blow
        yield Result({"damage": blow.dealt}, sdk.both(seeing, dice.sums_known_to(target)))
        yield Result({"hit": hit, "critical": "critical" in tags, "damage": blow.seems}, seeing)
        yield Result({"total": made.total}, sdk.both(seeing, made.sums_to))
        yield from steps
        for rider in swing.riders if hit else ():
            rest = [each for each in rider.effects if not is_damage(each)]
            yield Apply(use=rider.use, effects=rest, targets=(target.id,))
        pair, depth = (swing.token, swing.target), use.depth
        tags |= {"warded off"} if hit and swing.ward.less != "0" and not blow.seems else set()
        yield from reacting(draft, "was_hit" if hit else "missed", *pair[::-1], tags, depth=depth)
        yield from reacting(draft, "misses", *pair, tags, depth=depth) if not hit else ()
        yield from reacting(draft, "attacks", *pair, tags, depth=depth)
        yield from on_attack(draft, draft[swing.token])
