"""Lasting areas and falls. A spell's area keeps its own effects, and the GM's is read as blocks."""

from collections.abc import Iterator, Mapping
from math import dist

from combat import sdk
from combat.rules.fifth.blocks.features import Area, Damage, Effect, End, Give, Lay, Save, every
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.modifiers import Modifier
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES, title_of
from combat.rules.fifth.creatures.combatant import Combatant, near
from combat.rules.fifth.creatures.conditions import condition_named
from combat.rules.fifth.creatures.stored import Use, mark_of
from combat.rules.fifth.play.effects import Aimed, Apply, Doing, Steps, start
from combat.rules.fifth.play.marks import (
    MOST_COUNTED,
    concentration_of,
    give_to,
    stop_concentrating,
    use_of_area,
    with_rule,
)
from combat.rules.fifth.play.targets import is_beyond_harm
from combat.rules.fifth.play.using import FURTHEST_FT, reacting
from combat.sdk import Cell, Draft, Known, Refusal, Replies, Step, Table, Token, Zone, areas, events
from combat.sdk.areas import (
    Caught,
    Perils,
    end_area,
    inside,
    knowers_of,
    lay_area,
    volume_known,
    with_effects,
)
from combat.sdk.mat import Aim, Point, Wall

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


def beside(world: sdk.World, token: Token, start: Cell, mover: Token | None = None) -> Cell:
    """The free cell next to it that is nearest to `start`. `mover` is not in its own way."""
    grid, mat = world.grid, world.bare_mat()
    others = (it for it in world.tokens() if not (it.away or it.hidden or it == mover != token))
    own = grid.footprint(token.at, token.fills)
    taken = {cell for it in others for cell in grid.footprint(it.at, it.fills)} | {*own}
    ring = {it for cell in own for it in grid.around(cell, 1.5) if grid.steps(cell, it) == 1}
    free = sorted(cell for cell in ring - taken if not mat.terrain[cell].tall)
    return min(free, key=lambda it: dist(grid.centre(it), grid.centre(start)), default=token.at)


def _aimed_by_itself(area: Area, doing: Doing) -> Aimed | None:
    """Where the user pointed, or else beside its target, or else around the user."""
    draft, user = doing.draft, doing.draft.find(doing.use.token)
    if user is None:
        return None
    target = next((each for each in doing.targets if each.id != user.id), None)
    known = draft.player_of(user) or draft
    centre = doing.use.to or (beside(known, target, user.at) if target else user.at)
    shape = "cube" if area.shape == "cube" else "burst"
    aim = {"token": user.id, "shape": shape, "centre": centre, "radius_ft": least(area.feet)}
    aim["altitude_ft"] = (target or user).altitude_ft or None
    return Aimed(aim=Aim.read(aim), who=area.who)


def area_behind(draft: Draft, use: Use) -> Zone | None:
    """The one that is acting, or the latest that came with whatever granted this feature."""
    user = draft.find(use.token)
    held = sdk.find_condition(user.conditions, use.mark) if user and use.mark else None
    if user is None or held is None or (mark := mark_of(held)) is None:
        return draft.zone(use.area)
    uses = ((it, use_of_area(it)) for it in reversed(with_effects(draft.state.zones, user.scene)))
    wanted = user.id, mark.use.name
    return next((area for area, made in uses if made and (made.token, made.name) == wanted), None)


def end_with_its_spell(draft: Draft, area: Zone) -> None:
    use = use_of_area(area)
    maker = draft.state.tokens.get(use.token or "") if use else None
    if draft.zone(area.id):
        end_area(draft, area)
    kept = concentration_of(maker) if maker else None
    if use and maker and kept and kept.concentration == use.concentration:
        with draft.on(maker.scene):
            stop_concentrating(draft, maker)


@start.register
def _lay(effect: Lay, doing: Doing) -> Steps:
    draft, use = doing.draft, doing.use
    aimed = doing.aimed or (_aimed_by_itself(effect.area, doing) if effect.area else None)
    if aimed is None:
        return ()
    # A feature that came with an area, and lays one, aims that area afresh.
    if earlier := area_behind(draft, use) if use.mark else None:
        use = use.but(name=earlier.name, mark=None, source=None)
        draft.drop(earlier)
    counted = use.rounds and not use.concentration and use.rounds <= MOST_COUNTED
    lasting = _summary(effect, use) | effect.model_dump(
        include={"cost", "blocks_sight", "light", "look"}
    )
    lasting |= {
        "depth_ft": 5 if effect.on_ground else None,
        "rounds": use.rounds if counted else None,
        # Any other stays while its caster goes to another scene.
        "ends_with_source": bool(use.concentration and aimed.follows),
        "spares_allies": aimed.who == "foes" and aimed.spares is None,
        "spares": aimed.spares or (),
    }
    try:
        made = areas.Effect.read(lasting)
        rules = {"use": use.lasting.as_json(), "lay": effect.as_json(), "who": aimed.who}
        rules["made"] = made.model_dump(mode="json", include=_WHAT_IT_DOES)
        laid = lay_area(draft, aimed.aim, use.name, made, aimed.follows, rules=rules)
    except Refusal as refusal:
        # It may come after a wait, in which its caster can have fallen.
        draft.tell(f"{use.name} is not laid: {refusal.message}", kind="notice", to=use.sums_to)
        return ()
    if effect.wall and (points := _wall_along(draft, laid.area)):
        # It has the id of the concentration that keeps it up, so that it is found as that ends.
        wall_id = use.concentration or draft.new_id()
        draft.put(Wall(id=wall_id, scene=draft.scene.id, points=points, kind=effect.wall))
    return laid.steps


def _wall_along(draft: Draft, area: Zone) -> tuple[Point, ...]:
    """On the corners of squares, so that nobody stands in it."""
    assert area.outline
    grid = draft.grid
    centres = [grid.centre(cell) for cell in volume_known(draft, area)]
    if not centres:
        return ()
    if area.outline.shape != "line":
        xs, ys = zip(*centres, strict=True)
        left, right, top, bottom = min(xs) - 0.5, max(xs) + 0.5, min(ys) - 0.5, max(ys) + 0.5
        return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    origin = grid.centre(area.outline.centre)
    last = max(centres, key=lambda it: dist(it, origin))
    ends = (origin, last)
    forward = [b > a for a, b in zip(origin, last, strict=True)]
    return tuple(
        (x + (0.5 if forward[0] else -0.5), y + (0.5 if forward[1] else -0.5)) for x, y in ends
    )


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
    return not (stranger or is_beyond_harm(Combatant.of(truth, token)))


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
