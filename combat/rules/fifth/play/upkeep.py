"""What these rules do unasked: as turns pass, as conditions come and go, and after each command."""

from collections.abc import Iterable, Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Trigger
from combat.rules.fifth.creatures.combatant import Combatant, near, source_of
from combat.rules.fifth.creatures.compendium import keep_references
from combat.rules.fifth.creatures.conditions import DEADLY_EXHAUSTION, exhaustion_in
from combat.rules.fifth.creatures.stored import CONCENTRATING, STABLE, change_tally, mark_of
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.rules.fifth.play import costs, dying, opportunity
from combat.rules.fifth.play.areas import enveloping
from combat.rules.fifth.play.damage import Hurt
from combat.rules.fifth.play.dragging import is_grappled, reach_of_grapple
from combat.rules.fifth.play.effects import Apply, Steps
from combat.rules.fifth.play.marks import (
    concentrate,
    concentration_of,
    end_what_it_kept_up,
    stop_concentrating,
    with_its_rules,
)
from combat.rules.fifth.play.movement import crawls
from combat.rules.fifth.play.using import FURTHEST_FT, reacting
from combat.sdk import Condition, Draft, Replies, Step, Token, Truth, events, quiet


def answers(truth: Truth, event: events.Event) -> Iterable[Step]:
    match event:
        case events.Leaving(cause="walk", will_be=Token() as there):
            return opportunity.on_leaving(truth, event.token, there)
        case events.Departing():
            return opportunity.on_departing(truth, event.token)
        case events.Moved():
            return _on_moved(truth, event)
        case events.CommandDone():
            return _after_a_command(truth)
        case Hurt():
            return [dying.Aftermath.read(vars(event) | {"token": event.token.id})]
        case events.HurtByHand(before=before):
            excess = max(0, event.amount - before.temp_hp - before.hp)
            facts = {"amount": event.amount, "excess": excess, "was_down": before.down}
            return [dying.Aftermath.read(facts | {"token": before.id})]
        case events.Overruled(void=True):
            return [dying.TakeBackFailures(token=event.token.id, blow=event.blow)]
        case events.Overruled(more=more) if more and not event.token.down:
            return [dying.KeepConcentration(token=event.token.id, damage=more, by=None)]
        case events.TurnBegan():
            return _on_turn(truth, event.token)
        case events.TurnEnded():
            own = reacting(truth, "turn_end", event.token.id)
            return *own, *_others(truth, "other_turn_end", event.token)
        case events.RoundBegan(round=1):
            return _on_initiative(truth)
        case events.ConditionGained():
            return [Gained(token=event.token.id, condition=event.condition)]
        case events.ConditionEnded():
            return [Ended(token=event.token.id, condition=event.condition)]
        case events.Edited(before=before) if before.sheet != event.token.sheet:
            return [FollowSheet(token=before.id, before=before.sheet)]
    return ()


def _on_moved(truth: Truth, event: events.Moved) -> Iterator[Step]:
    if event.cause == "walk" and any(each.details for each in event.token.conditions):
        yield from reacting(truth, "moves", event.token.id)
    if event.cause == "walk" and event.way:
        yield from opportunity.passed_unseen(truth, event.way)


def _after_a_command(truth: Truth) -> Iterator[Step]:
    for token in truth.tokens(dying.is_out_of_step):
        if not token.down:
            yield dying.Rise(token=token.id)
        # What felled it may yet be answered, in an action that waits.
        elif not truth.waiting:
            yield dying.Fall(token=token.id)
    # A walk that has paused may yet drag it along.
    for token in () if truth.waiting else truth.tokens(is_grappled):
        for held in token.conditions:
            if _has_slipped(truth, token, held):
                yield Release(token=token.id, name=held.name)
    yield from enveloping(truth)


def _has_slipped(truth: Truth, token: Token, held: Condition) -> bool:
    reach, holder = reach_of_grapple(mark_of(held)), Combatant.find(truth, source_of(held))
    if not (reach and holder):
        return False
    return not holder.able or truth.feet_between(holder.token, token) > reach


def _on_turn(truth: Truth, token: Token) -> Iterator[Step]:
    yield Refresh(token=token.id)
    hero = Combatant(truth, token).is_hero
    if hero and dying.is_dying(token):
        yield dying.DeathSave(token=token.id)
    yield from reacting(truth, "turn_start", token.id)
    if not hero and dying.is_dying(token):
        yield dying.Expire(token=token.id)
    yield from _others(truth, "other_turn_start", token)


def _others(truth: Truth, trigger: Trigger, token: Token) -> Iterator[Step]:
    for other in near(truth, token, FURTHEST_FT):
        if other.id != token.id and not other.down:
            yield from reacting(truth, trigger, other.id, token.id)


def _on_initiative(truth: Truth) -> Iterator[Step]:
    for token in filter(truth.fights, truth.tokens()):
        if token.details:
            yield Refresh(token=token.id, afresh=True)
        yield from reacting(truth, "initiative", token.id)


class Refresh(Step):
    """Its reaction, and whatever else comes back as its turn starts or a fight begins."""

    tag = "fifth.refresh"
    token: str
    afresh: bool = False

    def run(self, draft: Draft, replies: Replies) -> None:
        me = Combatant.of(draft, self.token)
        spent = {name: n for name, n in me.tally.spent.items() if name != costs.LEGENDARY}
        for name, limit in me.pools.items() if spent else ():
            if name not in spent or limit.back not in ("turn", "round", "recharge"):
                continue
            if limit.back == "recharge" and not self.afresh:
                face = draft.die(6)
                said = "recharges" if face >= limit.recharge else "does not recharge"
                told = me.token, f"’s {name} {said}", quiet(f" · {face} on a d6")
                draft.tell(*told, to=sdk.readers(me.token))
                if face < limit.recharge:
                    continue
            del spent[name]
        change_tally(draft, me.token, spent=spent, used_in={}, reacted=False)


class Release(Step):
    tag = "fifth.release"
    token: str
    name: str

    def run(self, draft: Draft, replies: Replies) -> None:
        sdk.end_condition(draft, draft[self.token], self.name)


class FollowSheet(Step):
    tag = "fifth.follow_sheet"
    token: str
    before: sdk.Json

    def run(self, draft: Draft, replies: Replies) -> None:
        token = draft[self.token]
        keep_references(draft, token)
        draft.put(follow_sheet(draft, token, token.but(sheet=self.before)))


class Gained(Step):
    tag = "fifth.gained"
    token: str
    condition: Condition

    def run(self, draft: Draft, replies: Replies) -> Steps:
        me, held = Combatant.of(draft, self.token), self.condition
        token = me.token
        if level := exhaustion_in(held.name):
            others = (
                it for it in token.conditions if it.name == held.name or not exhaustion_in(it.name)
            )
            draft.put(token.but(conditions=tuple(others)))
            if level >= DEADLY_EXHAUSTION:
                dying.die(draft, token, "exhaustion")
        if held.name == STABLE:
            change_tally(draft, token, successes=0, failures=0, last_blow=None)
        if not me.able:
            stop_concentrating(draft, token)
        if me.has("Prone") and not crawls(token):
            sdk.inflict(draft, token, with_its_rules(sdk.condition("Prone")))
        self._concentrate_again(draft)
        if "form" in held.details:
            keep_references(draft, now := draft[token])
            draft.put(follow_sheet(draft, now, now.but(conditions=sdk.without(now, held.name))))
        aloft = token.altitude_ft and not (me.sheet.hovers or token.riding)
        grounded = me.has("Prone") or token.held or not me.able
        stopped = [] if me.able else reacting(draft, "incapacitated", token.id)
        return [*stopped, *[sdk.Fall(token=token.id)] * bool(aloft and grounded)]

    def _concentrate_again(self, draft: Draft) -> None:
        """The GM may have overruled the save with which the spell had ended."""
        mark = mark_of(self.condition)
        use = mark.use if mark and self.condition.name != CONCENTRATING else None
        caster = (
            Combatant.find(draft, use.source or use.token) if use and use.concentration else None
        )
        held = sdk.find_condition(draft[self.token].conditions, self.condition.name)
        if use and caster and held and caster.able and not concentration_of(caster.token):
            concentrate(draft, use.but(token=caster.token.id))


class Ended(Step):
    tag = "fifth.ended"
    token: str
    condition: Condition

    def run(self, draft: Draft, replies: Replies) -> Steps:
        token, name, mark = draft[self.token], self.condition.name, mark_of(self.condition)
        if mark is None:
            return ()
        if name == CONCENTRATING and mark.use.concentration:
            end_what_it_kept_up(draft, mark.use.concentration)
        if mark.form:
            now = draft[token]
            draft.put(
                follow_sheet(draft, now, now.but(conditions=(*now.conditions, self.condition)))
            )
        if mark.max_hp:
            most = max(1, token.max_hp - mark.max_hp)
            draft.put(draft[token].but(max_hp=most, hp=min(token.hp, most)))
        for held in token.conditions if not sdk.find_condition(token.conditions, name) else ():
            if (other := mark_of(held)) and other.follows == name:
                sdk.end_condition(draft, token, held.name)
        use = mark.use.but(concentration=None, rounds=None, depth=1)
        return [Apply(use=use, effects=mark.afterwards, targets=(token.id,))]
