"""What the classes are written with, and the features that several of them share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from combat.rules.fifth.blocks.features import Effect, Feature, Gain, Give, Limit
from combat.rules.fifth.blocks.modifiers import Changed, Modifier, When
from combat.rules.fifth.blocks.sheet import Pool, Prepared, Sheet
from combat.rules.fifth.blocks.terms import Ability, Skill, ordinal

T = TypeVar("T")


def by_level(level: int, steps: Mapping[int, T]) -> T:
    """The value of the last step that it has reached, or before any of them the first."""
    return steps[max((each for each in steps if each <= level), default=min(steps))]


class Outline(NamedTuple):
    """The choices that are made for a ready hero. What is keyed by a number goes by level."""

    icon: str
    best: tuple[Ability, ...]  # all six, from the highest
    skills: tuple[Skill, ...]  # the class's, and a background's two
    weapons: Mapping[str, int]  # with how many it carries
    gear: Mapping[str, int]
    gp: int
    armour: Mapping[int, str] = {}
    shield: bool = False
    natural_armour: Ability | None = None  # added to its AC when it wears none
    natural_from: int = 1
    masteries: Mapping[int, int] = {1: 0}  # how many of its weapons, from the first
    increases: tuple[int, ...] = (4, 8, 12, 16, 19)
    perfected: tuple[Ability, ...] = ()  # raised by 4 at the last level
    spells: Mapping[int, str] = {}
    # One way of using a weapon as this class has it, or None to leave that way out.
    wielding: Callable[[Feature, int], Feature | None] = lambda way, level: one_handed(way)


def one_handed(way: Feature) -> Feature | None:
    return None if way.name.endswith(("(two hands)", "(off hand)")) else way


def two_weapons(way: Feature, level: int) -> Feature | None:
    return way


class Numbers:
    """A feature that only changes the sheet, whose lists it adds to."""

    def __init__(
        self, name: str, text: str = "", faster: int = 0, ac: int = 0, **fields: object
    ) -> None:
        self.feature = Feature(name=name, text=text, cost="passive", included=True)
        self._faster, self._ac, self._fields = faster, ac, fields

    def applied_to(self, sheet: Sheet) -> Sheet:
        speeds = sheet.speeds | {"walk": sheet.speeds["walk"] + self._faster}
        changes: dict[str, Any] = {"ac": sheet.ac + self._ac, "speeds": speeds}
        for name, value in self._fields.items():
            had: Any = changes.get(name, getattr(sheet, name))
            if isinstance(value, tuple):
                changes[name] = tuple(dict.fromkeys((*had, *value)))
            else:
                changes[name] = had | value if isinstance(value, dict) else value
        return sheet.but(**changes)


Gained = Feature | Pool | Prepared | Numbers
Gains = Mapping[int, Sequence[Gained]]  # by the level that gives them


def feature(name: str, cost: str, *effects: Effect, **more: object) -> Feature:
    return Feature.read({"name": name, "cost": cost, "effects": effects} | more)


def trait(name: str, *modifiers: Modifier, **more: object) -> Feature:
    return feature(name, "passive", modifiers=modifiers, **more)


def rider(name: str, *effects: Effect, cost: str = "free", **more: object) -> Feature:
    """Offered on a hit, or if it is passive simply added."""
    return feature(name, cost, *effects, triggers=("hits",), aim="creature", **more)


def advantage(to: Changed, *of: str, when: When | None = None) -> Modifier:
    return Modifier(to=to, change="advantage", of=of, when=when)


def regain(pool: str, amount: int | str = 1, **more: object) -> Gain:
    return Gain.read({"what": "pool", "pool": pool, "amount": amount} | more)


def uses(most: int | str = 1, back: str = "long") -> Limit:
    return Limit.read({"most": most, "back": back})


def pool(name: str, most: int | str, back: str = "long") -> Pool:
    return Pool.read({"name": name, "most": most, "back": back})


def free_spell(name: str, limit: Limit | None = None) -> Prepared:
    return Prepared(name=name, label=f"{name} (no slot)", free=True, limit=limit)


def recovery(name: str, level: int) -> Feature:
    """Slots of half its level in all. Its user says from which level of slot to work down."""
    levels = range(min((level + 1) // 2, 5), 0, -1)
    options = {each: f"{ordinal(each)} {'and down' if each > 1 else 'level'}" for each in levels}
    effects = (
        regain(f"slots to {each}", (level + 1) // 2, when=When(tags=(option,)))
        for each, option in options.items()
    )
    more = {"triggers": ("short_rest",), "options": tuple(options.values())}
    return feature(name, "long", *effects, limit=uses(), **more)


ONCE_A_TURN = uses(back="turn")
WITH_A_WEAPON = When(tags=("weapon",))
IN_MELEE = When(tags=("melee",), any_tag=("weapon", "unarmed"))
ABLE = When(i_lack=("Incapacitated",))

EXTRA_ATTACK = Numbers("Extra Attack", attacks=2)
EVASION = trait("Evasion", rules=("evasion",))
DEFENSE = Numbers("Fighting Style: Defense", "+1 AC in armour.", ac=1)
ARCHERY = trait(
    "Fighting Style: Archery",
    Modifier(to="attack", amount="2", of=("ranged weapon",)),
    text="+2 to hit with ranged weapons.",
)
# Half its speed, and the next walk that it takes provokes nothing.
SLIP_AWAY = (
    Gain(on="self", what="half_speed"),
    Give(
        on="self",
        name="Slipping away",
        rules=("no_opportunity",),
        until="this_turn",
        ends_on=("moves",),
    ),
)
