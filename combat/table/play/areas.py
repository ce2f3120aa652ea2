"""Making and changing an area on the mat, for the commands and for a rule set's spells."""

from typing import NamedTuple

from combat.mat.board.mat import Creature
from combat.mat.geometry.grid import Cell, Shift
from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.area_acts import come_onto
from combat.table.engine.area_time import knowers_of, lasting
from combat.table.engine.conditions import condition
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.hindrances import is_known, volume_known
from combat.table.engine.steps import Step
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known, World
from combat.table.play.aiming import Aim, at_corner
from combat.table.state.area_effects import Effect
from combat.table.state.entities import Token
from combat.table.state.log import strong
from combat.table.state.zones import AREA, Outline, Zone, with_effects

# Its reach is worked out again at each step that its bearer takes.
MAX_AURA_FT = 120


class Laid(NamedTuple):
    area: Zone
    steps: list[Step]  # what it does at once, for the caller to play


def lay_area(
    draft: Draft,
    aim: Aim,
    name: str,
    effect: Effect | None,
    follows: bool = False,
    hidden: bool = False,
    rules: Json | None = None,
) -> Laid:
    """Its maker is the aim's token. `rules` is kept under that name in its details."""
    known = draft.known()
    maker = draft[aim.token] if aim.token else aim.secret_source(known)
    outline = outline_of(known, aim, maker, follows)
    area = Zone(
        id=draft.new_id(),
        scene=draft.scene.id,
        kind=AREA,
        outline=outline,
        token=maker.id if maker else None,
        hidden=hidden,
        effect=effect,
        details={"name": name} | ({"rules": rules} if rules else {}),
    )
    check_area(draft, area)
    draft.put(area := lasting(draft, area, effect.rounds if effect else None))
    if effect:
        draft.tell("Now on the mat: ", strong(area.name), to=knowers_of(draft, area))
    return Laid(area, come_onto(draft, area, None))


def outline_of(known: Known, aim: Aim, maker: Token | None, follows: bool) -> Outline:
    mat = known.bare_mat()
    if follows and aim.token and mat.options.area_origin == "corner":
        aim = aim.but(centre=None)
    template = aim.template(known)
    # Refuses a cone or a line that points nowhere.
    template.volume(mat)
    feet = template.origin_ft(mat)
    # One that lies on the ground stays on it, however that is raised or turns out to be.
    grounded = feet == mat.terrain[template.centre].height_ft
    level = template.toward_ft in (None, feet)
    stands = known.grid.footprint(maker.at, maker.fills) if maker else []
    # It outlasts its maker's standing there, so only one that points away from them leaves a gap.
    points_away = aim.shape != "burst" and aim.toward and level and template.centre in stands
    return Outline(
        **aim.model_dump(include={"shape", "radius_ft", "toward", "ignores_cover"}),
        centre=template.centre,
        height_ft=None if follows or (grounded and level) else feet,
        toward_ft=None if level else template.toward_ft,
        spared=tuple(stands) if points_away else (),
        follows=follows,
        form=template.form,
    )


def check_area(truth: Truth, area: Zone, before: Effect | None = None) -> None:
    """`before` is the effect that it had, which need not pass again."""
    assert area.outline
    effect, outline, maker = area.effect, area.outline, truth.state.tokens.get(area.token or "")
    if area.follows and maker is None:
        raise Refusal("invalid", "Select the token that this area comes from.")
    if area.follows and outline.shape != "burst":
        raise Refusal("invalid", "Only a burst can follow a token.")
    if effect is None:
        return
    if effect.light == "darkness" and outline.shape != "burst":
        raise Refusal("invalid", "Only a burst can be darkness. Any shape can block sight.")
    if area.follows and outline.radius_ft > MAX_AURA_FT:
        raise Refusal("too_large", f"An aura with an effect reaches at most {MAX_AURA_FT} ft.")
    if maker is None and (effect.ends_with_source or (effect.spares_allies and not area.side)):
        needs = "end with its source" if effect.ends_with_source else "spare allies"
        raise Refusal("invalid", f"To {needs}, an area needs the token that it comes from.")
    if maker and maker.down and effect.ends_with_source:
        raise Refusal("invalid", f"{maker.name} is down, so the area would end at once.")
    known = truth.known()
    for token in effect.spares:
        if not (before and token in before.spares):
            known.token(token)
    if effect.condition and not (before and effect.condition == before.condition):
        truth.rules.condition(known, condition(effect.condition))
    if not before or (effect.save, effect.damage_type) != (before.save, before.damage_type):
        truth.rules.perils.check_effect(known, effect)


def moved(world: World, outline: Outline, centre: Cell) -> Outline:
    """It points the same way, and stays as far above the ground."""
    if outline.follows:
        raise Refusal("invalid", "An aura moves with its token.")
    world.check_on_mat(centre)
    mat, form = world.known().bare_mat(), outline.form
    if form.corner:
        if centre == outline.template.named_cell:
            return outline
        # It is taken to have come from where it was.
        centre, form = at_corner(mat, centre, Creature("", "", outline.centre), form)
    terrain = mat.terrain
    rise = terrain[centre].height_ft - terrain[outline.centre].height_ft
    return outline.but(
        centre=centre,
        form=form,
        toward=outline.toward and Shift(world.grid, outline.centre, centre).cell(outline.toward),
        height_ft=None if outline.height_ft is None else outline.height_ft + rise,
        toward_ft=None if outline.toward_ft is None else outline.toward_ft + rise,
        spared=outline.spared if centre == outline.centre else (),
    )


def change_area(draft: Draft, area: Zone) -> list[Step]:
    """Put an area that has changed. Whoever it has come onto has entered it."""
    old = draft.state.zones[area.id]
    with draft.on(area.scene):
        before = volume_known(draft, old)
        draft.put(area)
        return come_onto(draft, area, before) if area.outline != old.outline else []


def move_area(draft: Draft, area: Zone, centre: Cell) -> list[Step]:
    assert area.outline
    return change_area(draft, area.but(outline=moved(draft, area.outline, centre)))


def areas_of(world: Truth | Known, maker: Token) -> list[Zone]:
    """Those with an effect that it has made: of the truth on any scene, or else those known."""
    assert isinstance(world, Truth | Vantage)
    made = [area for area in with_effects(world.state.zones) if area.token == maker.id]
    if isinstance(world, Truth):
        return made
    return [area for area in made if world.reads(maker) and is_known(world, area)]
