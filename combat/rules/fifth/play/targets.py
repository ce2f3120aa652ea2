"""Who can be reached: sides, cover, and those whom an area catches."""

from itertools import product
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import Area
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.combatant import Combatant, in_force_by, near, source_of
from combat.rules.fifth.creatures.stored import DEAD, Use
from combat.rules.fifth.play.effects import Aimed
from combat.sdk import NEUTRALS, Cell, Known, Refusal, Token, World
from combat.sdk.mat import (
    CELL_FT,
    EXPOSED,
    MAX_AREA_FT,
    Aim,
    Cover,
    Creature,
    Mat,
    Shape,
    Shelter,
    Spread,
    Template,
    cover_from,
    is_shut_off,
)

COVER_BONUS = {"none": 0, "half": 2, "three_quarters": 5}
_SHAPES: dict[str, Shape] = {"cone": "cone", "line": "line", "cube": "cube"}


def are_foes(one: Token, other: Token) -> bool:
    return one.side != other.side and NEUTRALS not in (one.side, other.side)


def is_among(who: str, user: Token | None, token: Token, middle: Token | None = None) -> bool:
    """`middle` is whom "others" leaves out, if not the user."""
    friend = user is not None and user.side == token.side
    itself = (left_out := middle or user) is not None and left_out.id == token.id
    return {"all": True, "others": not itself, "foes": not friend, "allies": friend}[who]


def is_beyond_harm(it: Combatant) -> bool:
    """It is dead. A monster is so at 0 HP, unless it lingers."""
    return it.token.down and (it.has(DEAD) or not (it.is_hero or it.has("Unconscious")))


def enclosed_by(token: Token) -> str | None:
    inside = (held for held, _, does in in_force_by(token.conditions) if "enclosed" in does.rules)
    return next(map(source_of, inside), None)


def are_kept_apart(one: Token, other: Token) -> bool:
    """One of them is inside a creature that is neither the other, nor holds it too."""
    first, second = enclosed_by(one), enclosed_by(other)
    return first != second and other.id != first and one.id != second


def shelter_of(world: World, user: Token, target: Token) -> Shelter:
    if user.id == target.id:
        return Shelter(Cover.NONE)
    return cover_from(world.open_mat(user, target), user.creature, target.creature)


def is_walled_off(world: World, one: Token, other: Token) -> bool:
    if one.id == other.id:
        return False
    return are_kept_apart(one, other) or is_shut_off(world.bare_mat(), one.creature, other.creature)


class Covered(NamedTuple):
    degree: str = "none"
    reason: str | None = None

    @property
    def bonus(self) -> int:
        """To AC and to Dexterity saves."""
        return COVER_BONUS[self.degree]

    @property
    def words(self) -> str:
        return f"{self.degree.replace('_', '-')} cover" if self.bonus else ""


def _shelter_in_area(world: World, origin: Cell, corner: Cell | None, target: Token) -> Shelter:
    """From a corner, creatures are in the way only if they are so from every square at it."""
    peopled, own = world.open_mat(target), world.grid.footprint(target.at, target.fills)

    def seen_from(cell: Cell, mat: Mat = peopled) -> Shelter:
        there = Creature("", "", cell)
        return EXPOSED if cell in own else cover_from(mat, there, target.creature)

    shelter = seen_from(origin)
    if corner and shelter.source and shelter.source.kind == "creature":
        squares = product((corner[0] - 1, corner[0]), (corner[1] - 1, corner[1]))
        if any(seen_from(it).cover is Cover.NONE for it in squares if world.grid.holds(it)):
            return seen_from(origin, world.bare_mat())
    return shelter


def spreading_from(use: Use, template: Template) -> Use:
    return use.but(origin=template.centre, corner=template.form.corner and template.named_cell)


def cover_against(world: World, use: Use, target: Token) -> Covered:
    """Whatever has been let through total cover meets three-quarters."""
    if use.cover:
        return Covered(use.cover, "GM’s ruling")
    if use.origin:
        shelter = _shelter_in_area(world, use.origin, use.corner, target)
    elif (user := world.find(use.token)) and not use.area:
        shelter = shelter_of(world, user, target)
    else:
        return Covered()
    return _covered(shelter)


def cover_in(world: World, template: Template, target: Token) -> Covered:
    """From an area that is only being aimed."""
    corner = template.named_cell if template.form.corner else None
    return _covered(_shelter_in_area(world, template.centre, corner, target))


def _covered(shelter: Shelter) -> Covered:
    if shelter.cover is Cover.NONE:
        return Covered()
    most = shelter.mostly or shelter.cover is Cover.FULL
    return Covered("three_quarters" if most else "half", shelter.reason)


def aimed_at(
    known: Known,
    user: Token,
    area: Area,
    ranged: bool,
    centre: Cell | None,
    toward: Cell | None,
    altitude_ft: int | None,
) -> Aimed:
    """One with no range starts at its user, and `centre` then only says which way it points."""
    shape, feet = _SHAPES.get(area.shape, "burst"), least(area.feet)
    if area.shape == "emanation" or (shape == "burst" and not ranged):
        aim = Aim.read({"token": user.id, "radius_ft": feet})
        return Aimed(aim=aim, follows=True, who="others" if area.who == "all" else area.who)
    if not ranged:
        centre, toward = None, toward or centre
    if centre is None and (ranged or toward is None):
        raise Refusal("invalid", "centre: say where it is aimed.")
    if shape == "burst" and toward:
        raise Refusal("invalid", f"toward: a {area.shape} points nowhere.")
    places: sdk.Json = {"centre": centre, "toward": toward, "altitude_ft": altitude_ft}
    if shape == "line":
        places["width_ft"] = min(max(area.width_ft, CELL_FT), MAX_AREA_FT)
    if area.shape == "cylinder":
        places["tall_ft"] = min(max(area.height_ft, CELL_FT), MAX_AREA_FT)
    aim = Aim.read({"token": user.id, "shape": shape, "radius_ft": feet} | places)
    return Aimed(aim=aim, who=area.who, cells=aim.spread(known).cells)


def caught_by(world: World, known: Known, user: Token, aimed: Aimed) -> list[Token]:
    """In `world`, by an area that was aimed on what was `known`. Total cover keeps it off."""
    if aimed.follows:
        nearby = near(world, user, aimed.aim.radius_ft)
        reached = [each for each in nearby if not is_walled_off(world, user, each)]
    else:
        spread = Spread(world.bare_mat(), aimed.aim.template(known), user.creature)
        inside = (it for it in world.tokens() if not (it.thing or it.away))
        reached = [
            each
            for each in inside
            if spread.catches(each.creature)
            and spread.shelter_of(each.creature).cover is not Cover.FULL
        ]
    return [
        each
        for each in reached
        if not (is_spared(aimed, user, each) or enclosed_by(each) != enclosed_by(user))
        and not is_beyond_harm(Combatant.of(world, each))
    ]


def is_spared(aimed: Aimed, user: Token, token: Token) -> bool:
    """Those chosen take the place of those whom it spares unasked."""
    if aimed.spares is None or aimed.who not in ("foes", "allies"):
        return not is_among(aimed.who, user, token)
    return token.id in aimed.spares or (token.id == user.id and aimed.who == "foes")


def is_secret(truth: sdk.Truth, token: Token, beside: Token | None) -> bool:
    """Whether waiting for this monster would show it to one who sees only the other."""
    if token.owner:
        return False
    if beside is None or beside.id == token.id:
        return False
    return set(truth.witnesses([token, beside])) != set(truth.witnesses([beside]))
