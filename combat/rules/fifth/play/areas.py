"""Lasting areas and falls. A spell's area keeps its own effects, and the GM's is read as blocks."""

from collections.abc import Iterator, Mapping

from combat import sdk
from combat.rules.fifth.blocks.features import Damage, Effect, End, Give, Lay, Save
from combat.rules.fifth.blocks.modifiers import Modifier
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES, title_of
from combat.rules.fifth.creatures.combatant import Combatant, near
from combat.rules.fifth.creatures.conditions import condition_named
from combat.rules.fifth.creatures.stored import Use, mark_of
from combat.rules.fifth.play.effects import Apply, Steps
from combat.rules.fifth.play.laying import WHAT_IT_DOES
from combat.rules.fifth.play.marks import (
    give_to,
    use_of_area,
    with_rule,
)
from combat.rules.fifth.play.targets import enclosed_by, is_beyond_harm
from combat.rules.fifth.play.using import FURTHEST_FT, reacting
from combat.sdk import Draft, Known, Refusal, Replies, Step, Table, Token, Zone, areas, events
from combat.sdk.areas import (
    Caught,
    Perils,
    inside,
    knowers_of,
    with_effects,
)

MOST_FALL_DICE = 20


def _own(area: Zone) -> tuple[Use, Lay] | None:
    """Unless the GM has since changed what it does."""
    use, rules = use_of_area(area), area.details.get("rules", {})
    now = area.effect and area.effect.model_dump(mode="json", include=WHAT_IT_DOES)
    return (
        (use.but(area=area.id), Lay.recall(rules["lay"])) if use and now == rules["made"] else None
    )


def _as_blocks(effect: areas.Effect) -> tuple[Effect, ...]:
    harms: list[Effect] = []
    if effect.damage:
        kind = (effect.damage_type or "").lower()
        harms.append(
            Damage.read({"dice": effect.damage, "type": kind if kind in DAMAGE_TYPES else None})
        )
    if name := effect.condition:
        known, rounds = condition_named(name), effect.condition_rounds
        held = [Modifier(to="speed", change="fail")] * effect.holds
        names = {"conditions": (known,)} if known else {"name": name}
        timing = {"rounds": rounds} if rounds else {"until": "leaving"}
        harms.append(Give.read(names | timing | {"modifiers": held}))
    if effect.save is None:
        return tuple(harms)
    freed = [End(names=(name,), of_this=True)] if name and not effect.condition_rounds else []
    fields = {"ability": effect.save.check or "dex", "half": effect.save.success == "halves"}
    dc = effect.save.difficulty or Hazards.difficulty
    return (Save.read(fields | {"dc": dc, "fail": harms, "success": freed}),)


class Hazards(Perils):
    harms_the_fallen = True
    damage_types = DAMAGE_TYPES

    def checks(self, table: Table) -> Mapping[str, str]:
        return {"dex": "Dexterity"} | {short: title_of(short) for short in ABILITIES}

    def check_effect(self, known: Known, effect: areas.Effect) -> None:
        super().check_effect(known, effect)
        if effect.damage_type and effect.damage_type.lower() not in DAMAGE_TYPES:
            raise Refusal("invalid", f"effect.damage_type: choose from {', '.join(DAMAGE_TYPES)}.")

    def act(self, draft: Draft, caught: Caught) -> list[Step]:
        area = caught.area
        assert area.effect
        secrets = {name: getattr(caught, name) for name in ("named_to", "sums_to", "prompts")}
        if own := _own(area):
            use, lay = own
            effects = () if lay.each_step else lay.effects
        else:
            use, effects = Use(name=area.name, area=area.id), _as_blocks(area.effect)
        victims = [it for it in caught.victims if _is_affected(draft, area, draft[it])]
        # At once, since it may slow the rest of a walk.
        entering = (it for it in enveloping(draft) if it.area == area.id and it.token in victims)
        return [*entering, Apply(use=use.but(**secrets, depth=1), effects=effects, targets=victims)]

    def fall(self, draft: Draft, token: Token, feet: int) -> Steps:
        draft.tell(token, f" falls {draft.distance(feet)}")
        if token.thing or not (count := min(feet // 10, MOST_FALL_DICE)):
            return ()
        landing = Landing(token=token.id, dice=count)
        allies = (it for it in near(draft, token, FURTHEST_FT) if it.side == token.side)
        answers = [step for it in allies for step in reacting(draft, "plummets", it.id, token.id)]
        # At once, so that the blow is one that can be taken back with whatever caused the fall.
        return [*answers, landing] if answers else landing.run(draft, {})


class Landing(Step):
    tag = "fifth.landing"
    token: str
    dice: int

    def run(self, draft: Draft, replies: Replies) -> Steps:
        token = draft[self.token]
        if soft := with_rule(token, "soft_landing"):
            draft.tell(token, " lands unharmed")
            sdk.end_condition(draft, token, soft)
            return ()
        use = Use(name="the fall", tags=("fall",), depth=1)
        effects = Damage(dice=f"{self.dice}d6", type="bludgeoning"), Give(conditions=("Prone",))
        return list(Apply(use=use, effects=effects, targets=(token.id,)).run(draft, {}))


def on_a_step(truth: sdk.Truth, event: events.Entered) -> Iterator[Step]:
    """The areas that act for every 5 ft, and not once a turn."""
    token = event.token
    if event.cause == "place" or event.came_from == token.at:
        return
    for area in with_effects(truth.state.zones, truth.scene.id):
        stepped = area.details.get("rules", {}).get("lay", {}).get("each_step")
        own = _own(area) if stepped else None
        there = own and any(each.id == token.id for each in inside(truth, area))
        if own and there and _is_affected(truth, area, token):
            use = own[0].but(depth=1, named_to=sdk.both(own[0].named_to, knowers_of(truth, area)))
            yield Apply(use=use, effects=own[1].effects, targets=(token.id,))


def _is_affected(truth: sdk.Truth, area: Zone, token: Token) -> bool:
    maker = truth.state.tokens.get(area.token or "")
    for_allies = area.details.get("rules", {}).get("who") == "allies"
    stranger = for_allies and maker is not None and maker.side != token.side
    return not (stranger or enclosed_by(token) or is_beyond_harm(Combatant.of(truth, token)))


class Envelop(Step):
    tag = "fifth.envelop"
    token: str
    area: str

    def run(self, draft: Draft, replies: Replies) -> None:
        area, token = draft.zone(self.area), draft[self.token]
        if area and not _is_affected(draft, area, token):
            draft.put(token.but(conditions=[it for it in token.conditions if not _is_of(area, it)]))
        elif (own := _own(area) if area else None) and own[1].inside:
            give_to(
                draft, draft[self.token], own[0], own[1].inside.but(until="leaving"), inside=True
            )


def _is_of(area: Zone, held: sdk.Condition) -> bool:
    """Or of another of its name, since the two do not add up."""
    mark = mark_of(held)
    return mark is not None and mark.inside and mark.use.name == area.name


def enveloping(truth: sdk.Truth) -> Iterator[Envelop]:
    """For those who lack what an area that they are in gives, and those who have died with it.

    The engine ends it as they leave.
    """
    for area in with_effects(truth.state.zones, truth.scene.id):
        if "inside" in area.details.get("rules", {}).get("lay", ()):
            for token in inside(truth, area):
                own = [each for each in token.conditions if _is_of(area, each)]
                affected = _is_affected(truth, area, token)
                if not own if affected else any(each.source == area.id for each in own):
                    yield Envelop(token=token.id, area=area.id)
