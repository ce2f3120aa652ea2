"""Attacking, casting and using any other feature. The three differ only in how they find it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.features import (
    Attack,
    Attempt,
    Check,
    Feature,
    SpellLevel,
    every,
)
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.sheet import Prepared
from combat.rules.fifth.blocks.terms import Edge, key_of, ordinal
from combat.rules.fifth.commands.aims import Pointed, as_it_takes_it
from combat.rules.fifth.commands.use_checks import check_place, check_real_dice, check_targets
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.compendium import keep_references
from combat.rules.fifth.creatures.stored import sums_audience
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.effects import takes_real_dice
from combat.rules.fifth.play.hiding import check_can_hide
from combat.rules.fifth.play.preparing import paid_for, prepared
from combat.rules.fifth.play.targets import aimed_at, caught_by, shelter_of, spreading_from
from combat.rules.fifth.play.using import Begin
from combat.rules.fifth.screens.cards import Declared, card_of
from combat.sdk import Draft, Known, Refusal, Result, Step, Token, dice
from combat.sdk.mat import (
    Altitude,
    stops,
)
from combat.sdk.turns import check_turn

MAX_TARGETS = 60
Ids = Annotated[tuple[sdk.Id, ...], Field(max_length=MAX_TARGETS)]


class UseFeature(sdk.Action):
    """Use an action, a trait or a class feature. It answers `pending` if someone must be asked."""

    label = "an action"
    type: Literal["use"] = "use"
    token: sdk.Id
    name: sdk.Name | None = None
    target: sdk.Id | None = None
    targets: Ids = Field((), description="For several. Name one twice for a second dart or ray.")
    centre: sdk.CellField | None = Field(None, description="Of an area.")
    toward: sdk.CellField | None = Field(None, description="Where a cone or a line points.")
    to: sdk.CellField | None = Field(None, description="Where it teleports.")
    altitude_ft: Altitude | None = None
    spares: Ids | None = Field(None, description="If the user chooses. By default, its allies.")
    level: SpellLevel | None = Field(None, description="By default, the lowest slot that is left.")
    option: sdk.Name | None = Field(None, description="One of the feature's. By default the first.")
    amount: Annotated[sdk.Whole, Field(ge=1, le=1000)] | None = Field(None, description="To spend.")
    ritual: sdk.Flag = Field(False, description="With no slot, outside a fight.")
    reaction: sdk.Flag = Field(False, description="As its reaction, on anyone's turn.")
    edge: Edge | None = Field(None, description="In place of what is worked out.")
    rolled: dice.Rolled = ()
    private: dice.Private = False
    hit: sdk.Flag | None = Field(None, description="The GM's ruling, in place of the roll's.")
    cover: Literal["none", "half", "three_quarters"] | None = Field(
        None, description="The GM's ruling, in place of the mat's."
    )

    def _among(self, me: Combatant) -> list[Held]:
        return [it for it in me.features if it.feature.cost != "passive" or it.feature.effects]

    def _not_found(self, me: Combatant) -> Held:
        names = ", ".join(dict.fromkeys(each.name for each in self._among(me)[:20]))
        raise Refusal("invalid", f"{me.token.name} has no “{self.name or ''}”. It has {names}.")

    def _held(self, me: Combatant) -> Held:
        """Of several with the name, the first that it can pay for."""
        key = key_of(self.name or "")
        named = [it for it in self._among(me) if key in (key_of(it.name), key_of(it.feature.name))]
        named.sort(
            key=lambda it: (key_of(it.name) != key, not costs.can_pay(me, costs.plan_of(me, it)))
        )
        return named[0] if named else self._not_found(me)

    def _plan(self, me: Combatant) -> Plan:
        held = self._held(me)
        feature, name = held.feature, held.name
        options = {key_of(each): each for each in feature.options}
        if self.option and key_of(self.option) not in options:
            choices = f"choose from {', '.join(feature.options)}" if options else f"{name} has none"
            raise Refusal("invalid", f"option: {choices}.")
        if self.level is not None and self.level != feature.level:
            if not (feature.level or feature.spends_slot):
                raise Refusal("invalid", f"level: {name} takes no slot.")
            if self.level < (lowest := feature.level or 1):
                raise Refusal("invalid", f"level: {name} is of {ordinal(lowest)} level.")
        if self.amount and not feature.any_price:
            raise Refusal("invalid", f"amount: {name} has a fixed price.")
        if self.ritual and "ritual" not in feature.tags:
            raise Refusal("invalid", f"ritual: {name} is none.")
        plan = costs.plan_of(me, held, self.level, options.get(key_of(self.option or "")))
        plan = plan._replace(price=self.amount or plan.price)
        if self.ritual:
            return plan._replace(cost="long", slot=False, level=feature.level)
        return plan._replace(cost="reaction") if self.reaction else plan

    def declared(self, known: Known) -> Declared:
        """Refuses what cannot be read, and leaves the rules to `check`."""
        me = Combatant(known, known.own_token(self.token))
        use, feature = prepared(me, plan := self._plan(me))
        # With the user's numbers in them, its dice may be past a limit.
        Feature.recall(feature.as_json())
        if not known.seat.is_gm and (self.hit is not None or self.cover):
            raise Refusal(
                "forbidden", f"Only the GM can overrule {'cover' if self.cover else 'a roll'}."
            )
        use = use.but(edge=self.edge, ruled=self.hit, cover=self.cover, rolled=self.rolled)
        use = use.but(sums_to=sdk.both(use.sums_to, sums_audience(known, me.token, self.private)))
        known.check_on_mat(self.centre, self.toward, self.to)
        named = [known.token(each) for each in (*filter(None, [self.target]), *self.targets)]
        self._check_fields(feature, named)
        sent = Pointed(named, self.to or self.centre, self.toward, self.altitude_ft)
        sent = as_it_takes_it(known, me.token, feature, sent)
        named = sent.targets
        if feature.aim == "area":
            return self._on_an_area(Declared(me, plan, use, feature), sent)
        if feature.aim == "creature":
            # Darts and rays that are given one target all go to it.
            named *= least(feature.targets) if feature.repeats and len(named) == 1 else 1
            return Declared(me, plan, use.but(to=sent.centre), feature, named)
        to = sent.centre if feature.aim == "place" else None
        return Declared(me, plan, use.but(to=to), feature, [me.token])

    def _check_fields(self, feature: Feature, named: list[Token]) -> None:
        """A spell that is only text takes any aim, and names it in the log."""
        rolls = {type(each) for each in every(feature.effects)}
        others = [each for each in named if each.id != self.token]
        # A spell on its own caster is cast wherever it is pointed, and the log says so.
        takes_none = feature.aim == "self" and feature.automated and feature.level is None
        pointed = self.to or self.centre
        idle = {
            "target": others and (takes_none or (feature.aim == "place" and pointed)),
            "centre": self.centre and (takes_none or (feature.aim == "creature" and named)),
            "toward": feature.aim != "area" and self.toward,
            "to": feature.aim != "place" and self.to,
            "spares": self.spares is not None
            and not (feature.area and feature.area.who in ("foes", "allies")),
            "edge": self.edge and rolls.isdisjoint((Attack, Check, Attempt)),
            "hit": self.hit is not None and Attack not in rolls,
            "rolled": self.rolled and not takes_real_dice(feature),
        }
        if field := next((name for name, is_idle in idle.items() if is_idle), None):
            raise Refusal("invalid", f"{field}: {feature.name} has no use for this.")

    def _on_an_area(self, made: Declared, sent: Pointed) -> Declared:
        known, user, feature = made.me.world.known(), made.me.token, made.feature
        assert feature.area
        aims = sent.centre, sent.toward, sent.altitude_ft
        aimed = aimed_at(known, user, feature.area, bool(feature.range_ft), *aims)
        if self.spares is not None:
            aimed = aimed.but(spares=[known.token(each).id for each in self.spares])
        use = spreading_from(made.use, aimed.aim.template(known))
        return made._replace(use=use, aimed=aimed, targets=caught_by(known, known, user, aimed))

    def check(self, known: Known) -> None:
        made = self.declared(known)
        me, plan, feature = made.me, made.plan, made.feature
        if plan.cost not in ("reaction", "legendary", "passive") and not feature.triggers:
            check_turn(known, me.token)
        known.check_free(me.token)
        self._check_known(me, plan)
        costs.check_costs(me, plan)
        check_can_hide(me, plan.held.feature)
        if feature.aim == "self" and not feature.triggers and not me.meets(feature.when):
            known.breach("forbidden", f"{me.token.name} cannot use {made.use.name} now.")
        if feature.aim == "creature":
            check_targets(known, made)
        if feature.aim in ("area", "place") or made.use.to:
            check_place(known, made)
        check_real_dice(known, made)

    def _check_known(self, me: Combatant, plan: Plan) -> None:
        if plan.held.prepared and plan.held.prepared not in me.sheet.spells:
            me.world.breach("forbidden", f"{plan.held.name} is not among {me.token.name}’s spells.")

    def preview(self, known: Known) -> sdk.Preview:
        return card_of(known, self.declared(known))

    def steps(self, draft: Draft) -> Iterator[Step | Result]:
        known = draft.known()
        made = self.declared(known)
        me, plan, feature, aimed = (
            Combatant.of(draft, self.token),
            made.plan,
            made.feature,
            made.aimed,
        )
        elsewhere = self.centre or {self.target, *self.targets} - {None, self.token}
        if feature.aim == "self" and feature.automated and elsewhere:
            draft.tell(me.token, f"’s {made.use.name} can be cast only on its caster")
        if made.targets != [me.token]:
            draft.leave_undo_to_gm()
        keep_references(draft, me.token, *[feature.name] * bool(plan.held.prepared))
        use = made.use.but(tags=(*made.use.tags, *["anyway"] * bool(draft.bent_by)))
        use = paid_for(draft, me, plan, use, feature)
        targets = caught_by(draft, known, me.token, aimed) if aimed else self._reached(draft, made)
        if feature.attack and not targets:
            yield Result({"hit": False, "critical": False, "total": 0, "damage": 0}, sdk.EVERYONE)
        yield Begin.of(use, feature, plan, [each.id for each in targets]).but(aimed=aimed)

    def _reached(self, draft: Draft, made: Declared) -> list[Token]:
        user, reached = draft[self.token], []
        for target in map(draft.__getitem__, made.targets):
            excused = user.waived or self.cover or made.feature.aim != "creature"
            if (
                excused
                or "remote" in made.feature.tags
                or not stops(shelter_of(draft, user, target), draft.bent_by)
            ):
                reached.append(target)
            else:
                draft.tell(user, f"’s {made.use.name} is stopped by something unseen")
        return reached


class MakeAttack(UseFeature):
    """Attack with a weapon or a cantrip. `rolled` is the d20s, and then the damage dice."""

    label = "an attack"
    type: Literal["attack"] = "attack"  # type: ignore[assignment]

    def _held(self, me: Combatant) -> Held:
        attacks = (each for each in me.features if each.feature.attack)
        return super()._held(me) if self.name else next(attacks, None) or self._not_found(me)


class CastSpell(UseFeature):
    """Cast a spell. One that is not on the sheet needs `anyway`."""

    label = "a spell"
    type: Literal["cast"] = "cast"  # type: ignore[assignment]

    def _among(self, me: Combatant) -> list[Held]:
        return [each for each in me.features if each.feature.level is not None]

    def _not_found(self, me: Combatant) -> Held:
        held = me.casting(Prepared(name=self.name)) if self.name else None
        if held is None:
            raise Refusal("invalid", f"name: there is no spell called “{self.name or ''}”.")
        return held
