"""Lasting areas and falls. A spell's area keeps its own effects, and the GM's is read as blocks."""

from collections.abc import Iterator, Mapping

from combat import sdk
from combat.rules.fifth.blocks.features import Damage, Effect, End, Give, Lay, Save, every
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.modifiers import Modifier
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES, title_of
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.conditions import condition_named
from combat.rules.fifth.creatures.stored import Use, mark_of
from combat.rules.fifth.play.effects import Apply, Doing, Steps, start
from combat.rules.fifth.play.marks import MOST_COUNTED, give_to, use_of_area
from combat.rules.fifth.play.targets import is_beyond_harm
from combat.sdk import Draft, Known, Refusal, Replies, Step, Table, Token, Zone, areas
from combat.sdk.areas import Caught, Perils, inside, lay_area, with_effects

MOST_FALL_DICE = 20


def _summary(lay: Lay, use: Use) -> sdk.Json:
    """For the engine, which shows it and routes round it."""
    effects = list(every(lay.effects))
    damage = next((each for each in effects if isinstance(each, Damage)), None)
    save = next((each for each in effects if isinstance(each, Save)), None)
    given = next((each for each in effects if isinstance(each, Give)), None)
    if not (effects and lay.at):
        return {}
    summary: sdk.Json = {"on": lay.at}
    if damage:
        summary |= {"damage": damage.dice, "damage_type": damage.type}
    if given or not damage:
        names = (given.name, *given.conditions) if given else ()
        summary["condition"] = next(filter(None, names), use.name)
    if save:
        success = "halves" if save.half else "negates"
        difficulty = least(save.dc) if save.dc else use.dc
        summary["save"] = {"check": save.ability, "difficulty": difficulty, "success": success}
    return summary


@start.register
def _lay(effect: Lay, doing: Doing) -> Steps:
    draft, use, aimed = doing.draft, doing.use, doing.aimed
    if aimed is None:
        return ()
    counted = use.rounds and not use.concentration and use.rounds <= MOST_COUNTED
    lasting = _summary(effect, use) | effect.model_dump(
        include={"cost", "blocks_sight", "light", "look"}
    )
    lasting |= {
        "depth_ft": 5 if effect.on_ground else None,
        "rounds": use.rounds if counted else None,
        "ends_with_source": bool(use.concentration),
        "spares_allies": aimed.who == "foes" and aimed.spares is None,
        "spares": aimed.spares or (),
    }
    try:
        made = areas.Effect.read(lasting)
        rules = {"use": use.lasting.as_json(), "lay": effect.as_json(), "who": aimed.who}
        rules["made"] = made.model_dump(mode="json", include=_WHAT_IT_DOES)
        return lay_area(draft, aimed.aim, use.name, made, aimed.follows, rules=rules).steps
    except Refusal as refusal:
        # It may come after a wait, in which its caster can have fallen.
        draft.tell(f"{use.name} is not laid: {refusal.message}", kind="notice", to=use.sums_to)
        return ()


_WHAT_IT_DOES = {"damage", "damage_type", "condition", "save"}


def _own(area: Zone) -> tuple[Use, Lay] | None:
    """Unless the GM has since changed what it does."""
    use, rules = use_of_area(area), area.details.get("rules", {})
    now = area.effect and area.effect.model_dump(mode="json", include=_WHAT_IT_DOES)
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
            effects = lay.effects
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
        use = Use(name="the fall", tags=("fall",), depth=1)
        effects = Damage(dice=f"{count}d6", type="bludgeoning"), Give(conditions=("Prone",))
        # At once, so that the blow is one that can be taken back with whatever caused the fall.
        return list(Apply(use=use, effects=effects, targets=(token.id,)).run(draft, {}))


def _is_affected(truth: sdk.Truth, area: Zone, token: Token) -> bool:
    maker = truth.state.tokens.get(area.token or "")
    for_allies = area.details.get("rules", {}).get("who") == "allies"
    stranger = for_allies and maker is not None and maker.side != token.side
    return not (stranger or is_beyond_harm(Combatant.of(truth, token)))


class Envelop(Step):
    tag = "fifth.envelop"
    token: str
    area: str

    def run(self, draft: Draft, replies: Replies) -> None:
        area = draft.zone(self.area)
        if (own := _own(area) if area else None) and own[1].inside:
            give_to(
                draft, draft[self.token], own[0], own[1].inside.but(until="leaving"), inside=True
            )


def enveloping(truth: sdk.Truth) -> Iterator[Envelop]:
    """For those who lack what an area that they are in gives. The engine ends it as they leave."""
    for area in with_effects(truth.state.zones, truth.scene.id):
        if "inside" in area.details.get("rules", {}).get("lay", ()):
            for token in inside(truth, area):
                marks = (mark for each in token.conditions if (mark := mark_of(each)))
                has = any(mark.use.name == area.name and mark.inside for mark in marks)
                if not has and _is_affected(truth, area, token):
                    yield Envelop(token=token.id, area=area.id)
