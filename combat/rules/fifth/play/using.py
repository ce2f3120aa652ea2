"""Using a feature, by choice or at its trigger, and the prompts that offer one."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from combat import sdk
from combat.rules.fifth.blocks.features import Attack, Damage, Feature, Save, Trigger, every
from combat.rules.fifth.blocks.formulas import Block, bound
from combat.rules.fifth.blocks.terms import key_of, ordinal
from combat.rules.fifth.creatures.combatant import Combatant, Held, near
from combat.rules.fifth.creatures.stored import Use, change_tally, sums_audience
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.effects import Aimed, Apply, Steps, named
from combat.rules.fifth.play.manners import habits
from combat.rules.fifth.play.marks import concentrate, let_go_if_idle
from combat.rules.fifth.play.summaries import numbers_of
from combat.rules.fifth.play.targets import are_foes, is_secret
from combat.sdk import Draft, Known, Outcome, Refusal, Replies, Step, Token, quiet, strong

# One trigger can set off another, but not for ever.
MOST_DEPTH = 4
FURTHEST_FT = 120  # of a trigger that is about someone else


def prepared(me: Combatant, plan: Plan, damage: int = 0) -> tuple[Use, Feature]:
    """The use, and the feature with its formulas filled in."""
    held, casting = plan.held, me.sheet.casting
    feature, level = held.feature, plan.level or 0
    ability, spell = feature.ability or casting.ability, feature.level is not None
    values = {**me.values, "mod": me.values[ability], "spent": plan.price, "damage": damage}
    values |= {"slot": level, "up": level - (feature.level or 0)}
    tags = {*feature.tags, key_of(held.name), key_of(feature.name), ability}
    tags |= {*("spell", "magic") * spell, *[key_of(plan.option or "")] * bool(plan.option)}
    tags |= {"cantrip"} if feature.level == 0 else set()
    usual = values["mod"] + values["pb"]
    printed = casting if spell and not feature.ability else None
    if printed and held.prepared:
        own = held.prepared.model_dump(include={"dc", "attack"})
        printed = printed.but(**{name: value for name, value in own.items() if value is not None})
    use = Use(
        name=held.name,
        token=me.token.id,
        tags=sorted(tags | ({"area"} if feature.area else set())),
        level=plan.level,
        bonus=usual if printed is None or printed.attack is None else printed.attack,
        dc=me.changed((printed and printed.dc) or 8 + usual, "dc", tags),
        reach_ft=feature.reach_ft,
        range_ft=feature.range_ft,
        rounds=feature.rounds,
        sums_to=sums_audience(me.world, me.token),
    )
    if held.granted:
        name, mark = held.granted
        given, values = mark.use, {**me.own_values, **values}
        values["ticks"] = sum(mark.ticks.values())
        kept = (
            {*given.tags}
            - {*map(key_of, feature.options)}
            - {"attack", "melee", "ranged", "weapon", "area"}
        )
        use = given.but(
            name=held.name,
            reach_ft=feature.reach_ft,
            range_ft=feature.range_ft,
            token=me.token.id,
            tags=sorted({*use.tags, *kept}),
            rounds=feature.rounds or given.rounds,
            mark=name,
            source=given.token,
        )
    if feature.level == 0 and "potent_cantrips" in me.rules:
        halved = (
            it.but(half=True) if isinstance(it, Attack | Save) else it for it in feature.effects
        )
        feature = feature.model_copy(update={"effects": tuple(halved)})
    return use, bound(feature, values, plan.option).model_copy(update={"text": ""})


def paid_for(draft: Draft, me: Combatant, plan: Plan, use: Use, feature: Feature) -> Use:
    costs.pay(draft, me.token, plan)
    if feature.concentration:
        use = use.but(concentration=draft.new_id())
    # What a creature does is seen. A trait that acts by itself is as secret as its sheet.
    trait = plan.cost == "passive" or (plan.cost == "free" and feature.triggers)
    known = sdk.dice.sums_known_to(me.token) if trait else sdk.EVERYONE
    named_to = sdk.both(known, draft.witnesses([me.token]))
    return use if plan.held.granted else use.but(named_to=named_to)


def tell_use(draft: Draft, use: Use, feature: Feature, targets: Sequence[Token] = ()) -> None:
    assert use.token
    user, spell = draft[use.token], feature.level is not None
    raised = use.level and spell and use.level != feature.level
    told: list[sdk.Part] = [user, " casts " if spell else " uses ", strong(use.name)]
    told += [quiet(f" at {ordinal(use.level or 0)} level")] if raised else []
    for index, target in enumerate({it.id: it for it in targets if it.id != user.id}.values()):
        words = [", " if index else " on ", strong(target.name)]
        told += sdk.dice.only_for(draft.witnesses([target]), words)
    if feature.by_hand or not feature.automated:
        told.append(quiet(f"\nBy hand: {feature.by_hand or 'all of it'}", sdk.readers(user)))
    draft.tell(*told, to=use.named_to)


class Occasion(Block):
    """Something has happened that a creature's features may answer."""

    trigger: Trigger
    token: str
    other: str | None = None
    tags: tuple[str, ...] = ()
    damage: int = 0
    blow: str | None = None
    depth: int = 0


class Option(Block):
    name: str
    detail: str = ""
    levels: tuple[int, ...] = ()
    options: tuple[str, ...] = ()


def answering(world: sdk.World, occasion: Occasion) -> list[tuple[Held, Plan]]:
    """The features that apply, and that it can pay for."""
    me, other = Combatant.find(world, occasion.token), Combatant.find(world, occasion.other)
    if me is None or occasion.depth > MOST_DEPTH:
        return []
    found, tags = [], {*occasion.tags, occasion.trigger}
    for held in (each for each in me.features if occasion.trigger in each.feature.triggers):
        feature, plan = held.feature, costs.plan_of(me, held)
        source = held.granted[1].use.token if held.granted else None
        if held.granted and occasion.blow and held.granted[1].use.blow == occasion.blow:
            continue
        far = feature.range_ft or feature.reach_ft
        aims = feature.aim == "creature"
        if aims and (other is None or (far and me.feet_to(other) > far)):
            continue
        if me.meets(feature.when, other, tags, source) and costs.can_pay(me, plan):
            found.append((held, plan))
    return found


def has_trigger(world: sdk.World, token: Token, trigger: Trigger) -> bool:
    return any(trigger in each.feature.triggers for each in Combatant(world, token).features)


def _key(held: Held) -> str:
    return f"{held.granted[0]}: {held.name}" if held.granted else held.name


class Choosing(Step):
    """Offers a creature the features that answer an occasion, or takes one that needs no asking."""

    kind: ClassVar[str] = "reaction"  # of its prompt
    occasion: Occasion
    options: tuple[Option, ...] | None = None  # until they are worked out
    done: tuple[str, ...] = ()

    @property
    def token(self) -> str:
        return self.occasion.token

    @property
    def tokens(self) -> list[str]:
        return [*dict.fromkeys(filter(None, [self.occasion.token, self.occasion.other]))]

    def stands(self, truth: sdk.Truth) -> bool:
        """What it is part of goes on, whoever has left."""
        return True

    def helps(self, draft: Draft, feature: Feature) -> bool:
        return True

    def when_unseen(self) -> bool:
        """Whether a monster that must not be waited for uses what it would be asked about."""
        return False

    @abstractmethod
    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Outcome:
        """It is paid for. `self` would now offer whatever is left."""

    def go_on(self, draft: Draft) -> Outcome:
        return None

    def situation(self, known: Known) -> str:
        """In words that anyone who sees both creatures may read."""
        me, other = known[self.occasion.token].name, known[self.occasion.other or ""].name
        return _SITUATIONS.get(self.occasion.trigger, "{me} may act").format(me=me, other=other)

    def title(self, known: Known) -> str:
        return self.situation(known)

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        return [sdk.Ask(self.kind, self.token)] if self.options and draft.find(self.token) else []

    def offer(self, known: Known, token: str) -> sdk.Offer:
        choices = []
        for index, option in enumerate(self.options or ()):
            levels = tuple((str(each), ordinal(each)) for each in option.levels)
            picks = tuple((each, each) for each in option.options)
            inputs = [sdk.Input(name="level", label="Slot", options=levels)] * (len(levels) > 1)
            inputs += [sdk.Input(name="option", label="With", options=picks)] * bool(picks)
            made = sdk.choice(option.name, option.name, option.detail, best=not index)
            choices.append(
                made.but(inputs=[it.but(value=it.options[0][0], folded=True) for it in inputs])
            )
        choices.append(sdk.choice("No", "decline"))
        # With several on offer, a habit is for the first.
        first = choices[0].label
        kept = habits(token, first, f"use {first}", first, "No" if len(choices) == 2 else None)
        question = self.question(known)
        if question == f"{self.title(known)}.":
            question = f"Use {first}?" if len(choices) == 2 else "Use one of these?"
        return sdk.Offer(text=question, choices=tuple(choices), habits=kept if self.options else ())

    def question(self, known: Known) -> str:
        return f"{self.situation(known)}."

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        reply = super().accept(known, token, reply)
        for option in (each for each in self.options or () if each.name == reply.choice):
            for name, allowed in (("level", option.levels), ("option", option.options)):
                if name in reply.fields and str(reply.fields[name]) not in map(str, allowed):
                    raise Refusal("invalid", f"{name}: choose from {', '.join(map(str, allowed))}.")
        return reply

    def run(self, draft: Draft, replies: Replies) -> Outcome:
        found = answering(draft, self.occasion)
        open_to_it = [it for it in found if _key(it[0]) not in self.done]
        open_to_it = [it for it in open_to_it if self.helps(draft, it[0].feature)]
        if not open_to_it:
            return self.go_on(draft)
        me, reply = Combatant.of(draft, self.token), replies.get(self.token)
        if reply:
            chosen = next((held for held, _ in open_to_it if held.name == reply.choice), None)
            if chosen is None:
                return self.go_on(draft)
            level = int(reply.fields["level"]) if "level" in reply.fields else None
            return self._use(
                draft, me, costs.plan_of(me, chosen, level, reply.fields.get("option"))
            )
        secret = is_secret(draft, me.token, draft.find(self.occasion.other))
        options = []
        for held, plan in open_to_it:
            manner = me.sheet.manners.get(held.name, "ask")
            if held.feature.cost == "passive" or manner == "always":
                return self._use(draft, me, plan)
            if manner == "ask" and secret and self.when_unseen():
                return self._use(draft, me, plan)
            if manner == "ask" and not secret:
                options.append(_option(me, plan))
        return [self.but(options=options)] if options else self.go_on(draft)

    def _use(self, draft: Draft, me: Combatant, plan: Plan) -> Outcome:
        use, feature = prepared(me, plan, self.occasion.damage)
        tags = (*use.tags, *["countering"] * (self.occasion.trigger == "spell"))
        use = paid_for(draft, me, plan, use.but(depth=self.occasion.depth + 1, tags=tags), feature)
        again = self.but(options=None, done=(*self.done, _key(plan.held)))
        return again.take(draft, use, feature, plan)

    def begun(self, use: Use, feature: Feature, plan: Plan) -> "Begin":
        target = self.occasion.other if feature.aim == "creature" else self.token
        return Begin.of(use, feature, plan, [*filter(None, [target])])


_SITUATIONS: dict[Trigger, str] = {
    "turn_start": "{me}’s turn begins",
    "turn_end": "{me}’s turn ends",
    "other_turn_start": "{other}’s turn begins",
    "targeted": "{other} targets {me}",
    "hit": "{other} hits {me}",
    "was_hit": "{other} has hit {me}",
    "missed": "{other} misses {me}",
    "damaged": "{me} is hurt",
    "hits": "{me} hits {other}",
    "misses": "{me} misses {other}",
    "spell": "{other} is casting a spell",
    "fails": "{me}’s roll falls short",
    "foe_succeeds": "{other} is about to succeed",
    "plummets": "{other} is falling",
    "falls": "{me} falls",
    "fells": "{me} fells {other}",
    "initiative": "The fight begins",
}
_COSTS = {"reaction": "your reaction", "bonus": "your bonus action", "action": "your action"}


def _option(me: Combatant, plan: Plan) -> Option:
    held, pools = plan.held, costs.pools_paid(me, plan)
    does = numbers_of(me.world, *prepared(me, plan))
    parts = [does, _COSTS.get(plan.cost), plan.slot and "a slot"]
    parts += [
        "once a turn" if limit.back == "turn" else f"{costs.left_of(me, name, limit)} left"
        for name, limit, _ in pools
    ]
    levels = costs.levels_for(me, held) if plan.slot else ()
    detail = " · ".join(str(part) for part in parts if part)
    return Option(name=held.name, detail=detail, levels=levels, options=held.feature.options)


class Reacting(Choosing):
    tag = "fifth.reacting"

    def helps(self, draft: Draft, feature: Feature) -> bool:
        caster = Combatant.find(draft, self.occasion.other)
        return not (self.occasion.trigger == "spell" and caster and caster.tally.countered)

    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Steps:
        return [self.begun(use, feature, plan), self]


def reacting(
    truth: sdk.Truth,
    trigger: Trigger,
    token: str | None,
    other: str | None = None,
    tags: Iterable[str] = (),
    **more: object,
) -> list[Step]:
    """No step at all for a creature with nothing that could answer."""
    it = truth.find(token)
    if it is None or not has_trigger(truth, it, trigger):
        return []
    occasion = {"trigger": trigger, "token": token, "other": other, "tags": sorted(tags)} | more
    return [Reacting(occasion=Occasion.read(occasion))]


class Begin(Step):
    """A feature has been paid for. Others may answer before it takes effect."""

    tag = "fifth.begin"
    use: Use
    feature: Feature
    targets: tuple[str, ...]
    aimed: Aimed | None = None
    slot: bool = False
    told: bool = True
    answered: bool = False

    @classmethod
    def of(cls, use: Use, feature: Feature, plan: Plan, targets: Sequence[str]) -> "Begin":
        # An attack has a line of its own, and a trait that acts by itself is told by what it does.
        silent = plan.cost == "passive" or (feature.attack and feature.level is None)
        return cls(use=use, feature=feature, targets=targets, slot=plan.slot, told=not silent)

    def stands(self, truth: sdk.Truth) -> bool:
        return truth.find(self.use.token) is not None

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        assert self.use.token
        user = draft[self.use.token]
        yield from self._take_effect(draft, user) if self.answered else self._declare(draft, user)

    def _declare(self, draft: Draft, user: Token) -> Iterator[Step]:
        use, feature = self.use, self.feature
        aimed_at = list(filter(None, map(draft.find, self.targets if not self.aimed else ())))
        if self.told:
            tell_use(draft, use, feature, aimed_at)
        if feature.level is not None:
            for foe in (it for it in near(draft, user, FURTHEST_FT) if are_foes(user, it)):
                yield from reacting(draft, "spell", foe.id, user.id, use.tags, depth=use.depth)
        damages = any(isinstance(each, Damage) for each in every(feature.effects))
        harmful = feature.attack or (feature.level is not None and damages)
        tags = (*use.tags, *["harmful"] * bool(harmful))
        for target in dict.fromkeys(it.id for it in aimed_at if it.id != user.id):
            yield from reacting(draft, "targeted", target, user.id, tags, depth=use.depth)
        yield self.but(answered=True)

    def _take_effect(self, draft: Draft, user: Token) -> Iterator[Step]:
        use, feature, me = self.use, self.feature, Combatant.of(draft, user)
        if me.tally.countered and feature.level is not None:
            change_tally(draft, user, countered=False)
            if self.slot and use.level:
                costs.give_back(draft, user, costs.slot_name(use.level), 1)
            draft.tell(
                user, "’s ", strong(use.name), " fails", quiet(" · no slot is spent" * self.slot)
            )
            return
        if feature.concentration:
            concentrate(draft, use)
        if self.aimed and self.aimed.cells:
            cells = [list(cell) for cell in self.aimed.cells]
            seen = draft.audience(lambda seat: seat.knows(user))
            draft.cue({"kind": "blast", "cells": cells}, seen)
        # Before its effects, or what a spell gives its own caster would end with its casting.
        if feature.level is not None and not feature.attack:
            yield from reacting(draft, "casts", user.id, None, use.tags, depth=use.depth)
        targets = [it for it in self.targets if self._is_fit(draft, it)]
        for target in filter(None, map(draft.find, dict.fromkeys(targets))):
            if target.id != user.id and target.details.get("evaded"):
                change_tally(draft, target, evaded=False)
                draft.tell(target, " is passed over", named(use))
                targets = [each for each in targets if each != target.id]
        yield Apply(use=use, effects=feature.effects, targets=targets, aimed=self.aimed)
        if feature.concentration and feature.effects:
            yield LetGo(use=use)

    def _is_fit(self, draft: Draft, target: str) -> bool:
        """The user may not have known what it is, so that it is only now found to be unaffected."""
        me, it = Combatant.find(draft, self.use.token), Combatant.find(draft, target)
        if (
            me is None
            or it is None
            or self.use.depth
            or ("anyway" in self.use.tags and not self.aimed)
        ):
            return it is not None
        # With a trigger, `when` is of that, and whoever uses it by hand vouches for it.
        if self.feature.triggers:
            return True
        if self.feature.aim == "self" or me.meets(self.feature.when, it, {*self.use.tags}):
            return True
        if not self.aimed:
            draft.tell(it.token, " is unaffected")
        return False


class LetGo(Step):
    tag = "fifth.let_go"
    use: Use

    def run(self, draft: Draft, replies: Replies) -> None:
        let_go_if_idle(draft, self.use)
