"""Using a feature, and the reactions that it draws, which are uses too."""

from collections.abc import Iterable, Iterator, Sequence

from combat import sdk
from combat.rules.fifth.blocks.features import Damage, Feature, Trigger, every
from combat.rules.fifth.creatures.combatant import Combatant, near
from combat.rules.fifth.creatures.stored import Use, change_tally
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.choosing import Choosing, Occasion, has_trigger
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.effects import Aimed, Apply, Steps, named
from combat.rules.fifth.play.marks import concentrate, let_go_if_idle
from combat.rules.fifth.play.preparing import tell_use
from combat.rules.fifth.play.targets import are_foes
from combat.sdk import Draft, Replies, Step, Token, quiet, strong

FURTHEST_FT = 120  # of a trigger that is about someone else


def begun(occasion: Occasion, use: Use, feature: Feature, plan: Plan) -> "Begin":
    target = occasion.other if feature.aim == "creature" else occasion.token
    return Begin.of(use, feature, plan, [*filter(None, [target])])


class Reacting(Choosing):
    tag = "fifth.reacting"

    def helps(self, draft: Draft, feature: Feature) -> bool:
        caster = Combatant.find(draft, self.occasion.other)
        return not (self.occasion.trigger == "spell" and caster and caster.tally.countered)

    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Steps:
        return [begun(self.occasion, use, feature, plan), self]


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
                costs.give_back_slot(draft, user, use.level)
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
        let_go_if_idle(draft, self.use, told=False)
