"""The features that answer an occasion, and the prompt that offers them."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from combat import sdk
from combat.rules.fifth.blocks.features import Feature, Trigger
from combat.rules.fifth.blocks.formulas import Block, filled
from combat.rules.fifth.blocks.terms import ordinal
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.effects import first_dice
from combat.rules.fifth.play.manners import habits
from combat.rules.fifth.play.preparing import paid_for, prepared
from combat.rules.fifth.play.summaries import numbers_of
from combat.rules.fifth.play.targets import is_secret
from combat.sdk import Draft, Known, Outcome, Refusal, Replies, Step, Token

# One trigger can set off another, but not for ever.
MOST_DEPTH = 4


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
    dice: str | None = None  # of its damage or healing, for which real ones can be typed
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
        """What a monster is weighing would tell of its traits."""
        token = known[self.token]
        return self.situation(known) if token.owner or known.reads(token) else "The GM is deciding"

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        token = draft.find(self.token) if self.options else None
        played = token and Combatant(draft, token).is_played
        return [sdk.Ask(self.kind if played else "reaction", token.id)] if token else []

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
        offer = sdk.Offer(
            text=question, choices=tuple(choices), habits=kept if self.options else ()
        )
        return offer.but(dice=next(filter(None, (it.dice for it in self.options or ())), None))

    def question(self, known: Known) -> str:
        return f"{self.situation(known)}."

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        super().accept(known, token, reply.but(rolled=()))
        chosen = [each for each in self.options or () if each.name == reply.choice]
        if reply.rolled:
            if not (chosen and chosen[0].dice):
                raise Refusal("invalid", "rolled: this answer rolls no dice.")
            sdk.dice.check_faces(known, chosen[0].dice, reply.rolled)
        for option in chosen:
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
                draft,
                me,
                costs.plan_of(me, chosen, level, reply.fields.get("option")),
                reply.rolled,
            )
        secret = is_secret(draft, me.token, draft.find(self.occasion.other))
        options = []
        for held, plan in open_to_it:
            manner = me.sheet.manners.get(held.name, "ask")
            if held.feature.cost == "passive" or manner == "always":
                return self._use(draft, me, plan)
            if manner == "ask" and secret and self.when_unseen():
                return self._use(draft, me, plan)
            if manner == "ask" and secret:
                said = f" is unseen, so it was not offered {held.name}"
                draft.tell(me.token, said, kind="notice", to=sdk.GM)
            elif manner == "ask":
                options.append(_option(me, plan))
        return [self.but(options=options)] if options else self.go_on(draft)

    def _use(self, draft: Draft, me: Combatant, plan: Plan, rolled: Sequence[int] = ()) -> Outcome:
        use, feature = prepared(me, plan, self.occasion.damage)
        use = use.but(rolled=rolled)
        tags = (*use.tags, *["countering"] * (self.occasion.trigger == "spell"))
        use = paid_for(draft, me, plan, use.but(depth=self.occasion.depth + 1, tags=tags), feature)
        again = self.but(options=None, done=(*self.done, _key(plan.held)))
        return again.take(draft, use, feature, plan)


_SITUATIONS: dict[Trigger, str] = {
    "turn_start": "{me}’s turn begins",
    "turn_end": "{me}’s turn ends",
    "other_turn_start": "{other}’s turn begins",
    "other_turn_end": "{other}’s turn ends",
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
    use, feature = prepared(me, plan)
    does = numbers_of(me.world, use, feature)
    parts = [does, _COSTS.get(plan.cost), plan.slot and "a slot"]
    parts += [
        "once a turn" if limit.back == "turn" else f"{costs.left_of(me, name, limit)} left"
        for name, limit, _ in pools
    ]
    levels = costs.levels_for(me, held) if plan.slot else ()
    detail = " · ".join(str(part) for part in parts if part)
    dice = first_dice(feature.effects)
    return Option(
        name=held.name,
        detail=detail,
        dice=dice and filled(dice, me.own_values),
        levels=levels,
        options=held.feature.options,
    )
