"""Laying a feature's area on the mat to stay, and finding and ending it later."""

from math import dist

from combat import sdk
from combat.rules.fifth.blocks.features import Area, Damage, Give, Lay, Save, every
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.stored import Use, mark_of
from combat.rules.fifth.play.effects import Aimed, Doing, Steps, start
from combat.rules.fifth.play.marks import (
    MOST_COUNTED,
    concentration_of,
    stop_concentrating,
    use_of_area,
)
from combat.sdk import Cell, Draft, Refusal, Token, Zone, areas
from combat.sdk.areas import (
    end_area,
    lay_area,
    volume_known,
    with_effects,
)
from combat.sdk.mat import Aim, Point, Wall

# Of the engine's summary. If the GM edits any of these, the edit takes the place of the blocks.
WHAT_IT_DOES = {"damage", "damage_type", "condition", "save"}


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
        rules["made"] = made.model_dump(mode="json", include=WHAT_IT_DOES)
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
