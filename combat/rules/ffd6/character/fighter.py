"""A token as these rules see it: its sheet, with its statuses and surroundings applied."""

from functools import cached_property

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.character.gear import Armour, Item, Weapon
from combat.rules.ffd6.character.settings import Settings, Status, settings_of
from combat.rules.ffd6.character.sheet import Sheet
from combat.sdk import Draft, Span, Token
from combat.sdk.dice import sums_known_to
from combat.sdk.mat import sizes_larger
from combat.sdk.sheets import named
from combat.sdk.waiting import Declared

FISTS = Weapon(name="Unarmed")

_BADGES = {"Haste": "»", "Armor Break": "AB", "Speed Break": "SB", "Staggered": "!", "Prone": "↓"}


class Slow(sdk.Model):
    """A slow action that has been begun."""

    name: str
    spell: bool = False
    steps: tuple[sdk.Json, ...]
    declared: Declared = Field(default_factory=dict)


class Upset(sdk.Model):
    """The blow that interrupted it or sent it reeling, in case the GM overrules that."""

    blow: str
    slow: Slow | None


class Boon(sdk.Model):
    """What the GM made of a description. The next roll uses it up."""

    modifier: int = 0
    no_avd: bool = False
    element: str | None = None


class Details(sdk.Model):
    """What is kept about a token from one turn to the next."""

    slow: Slow | None = None
    boon: Boon | None = None
    countered: bool = False
    reeling: int = 0  # a flyer that was knocked back: ends of its turn until it may have to land
    upset: Upset | None = None
    late: tuple[str, ...] = ()  # what lengthens a turn, and its player gave it by hand this round


def has_status(token: Token, name: str) -> bool:
    if not (token.conditions or token.sheet.get("statuses")):
        return False  # as for most, and this is asked of everyone in a fight
    names = [*(each.name for each in token.conditions), *token.sheet.get("statuses", ())]
    return name.casefold() in map(str.casefold, names)


def is_slowed(token: Token) -> bool:
    return has_status(token, "Speed Break") or has_status(token, "Prone")


class Fighter:
    def __init__(self, world: sdk.World, token: Token | str) -> None:
        self.world = world
        self.token = world[token] if isinstance(token, str) else token
        self.id, self.name = self.token.id, self.token.name

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.recall(self.token.sheet)

    @cached_property
    def settings(self) -> Settings:
        return settings_of(self.world.table)

    @cached_property
    def details(self) -> Details:
        return Details.read(self.token.details)

    @property
    def boon(self) -> Boon:
        return self.details.boon or Boon()

    @property
    def cells(self) -> list[sdk.Cell]:
        return self.world.grid.footprint(self.token.at, self.token.fills)

    @property
    def readable(self) -> bool:
        """Whether the seat may know its numbers."""
        return self.world.known().reads(self.token)

    @property
    def told_to(self) -> sdk.Audience:
        """Those to whom the log gives its numbers."""
        return sums_known_to(self.token)

    def sees(self, other: "Fighter") -> bool:
        """Whether whoever plays it knows that the other is there. Only the truth can tell."""
        assert isinstance(self.world, sdk.Truth)
        return self.world.is_aware(self.token, other.token)

    def secret(self, text: str, style: str | None = None) -> Span:
        """Part of a log line that would give its numbers away."""
        return Span(text=text, style=style, audience=self.told_to)

    def has(self, status: str) -> bool:
        return has_status(self.token, status)

    @cached_property
    def statuses(self) -> list[Status]:
        """Those of the GM's own that it has."""
        return [status for status in self.settings.statuses if self.has(status.name)]

    def added(self, stat: str) -> int:
        return sum(getattr(status, stat) for status in self.statuses)

    @property
    def pwr(self) -> int:
        return max(0, self.sheet.pwr + self.added("pwr"))

    @property
    def avd(self) -> int:
        avd = self.sheet.avd + self.added("avd")
        return avd // 2 if is_slowed(self.token) else avd

    def armour(self, against: Armour) -> int:
        if against == "nothing":
            return 0
        worn = sum(getattr(item.as_it_is, against) for item in self.sheet.worn)
        return max(0, int(getattr(self.sheet, against)) + worn + self.added(against))

    def rating(self, roll: str) -> int:
        """What it adds to a check of Force, Finesse or a skill."""
        if roll.lower() in ("force", "finesse"):
            return int(getattr(self.sheet, roll.lower()))
        skill = named(self.sheet.skills, roll)
        return skill.rating if skill else 0

    @property
    def weapon(self) -> Item:
        """A Broken weapon is no better than none, nor than it was before it broke."""
        weapon = self.sheet.weapon
        if weapon and weapon.broken:
            return FISTS.but(multiplier=weapon.as_it_is.multiplier)
        return weapon.as_it_is if weapon else FISTS

    @property
    def held(self) -> list[Item]:
        return [item for item in self.sheet.worn if item.held]

    def is_(self, property: str) -> bool:
        return property in self.sheet.properties

    @property
    def looks_large(self) -> bool:
        return sizes_larger(self.token.size, "large") >= 0

    @property
    def large(self) -> bool:
        return self.is_("large") or (self.looks_large and not self.is_("not_large"))

    @property
    def flying(self) -> bool:
        return (self.is_("flying") or self.token.gait == "fly") and not self.has("Grounded")

    def can_use(self, combat_ability: str) -> bool:
        return combat_ability in self.sheet.combat_abilities and not self.has("Staggered")

    @property
    def able(self) -> bool:
        """Whether it can do anything off its own turn."""
        return not (self.token.helpless or self.has("Stop") or self.has("Fled"))


def note(draft: Draft, token: str, **changes: object) -> None:
    """Change what is kept about a token."""
    now = draft[token]
    details = Details.read(now.details).but(**changes)
    draft.put(now.but(details=details.model_dump(mode="json", exclude_defaults=True)))


def as_condition(
    world: sdk.World, name: str, rounds: int | None, source: str | None = None
) -> sdk.Condition:
    own = named(settings_of(world.table).statuses, name)
    rounds = rounds or (own.rounds if own else None)
    given = sdk.condition(name, rounds, _BADGES.get(name), source=source)
    stance = given.name.casefold() == "defending" and not given.rounds
    return given.but(ends="turn_start", quiet=True) if stance else given


def afflict(
    draft: Draft, token: str, name: str, rounds: int | None = None, source: str | None = None
) -> None:
    sdk.inflict(draft, draft[token], as_condition(draft, name, rounds, source))
    if name.casefold() == "haste":
        late = Fighter(draft, token).details.late
        note(draft, token, late=[each for each in late if each != "Haste"])


def cure(draft: Draft, token: str, name: str) -> None:
    now = draft[token]
    draft.put(now.but(conditions=sdk.without(now, name)))


def interrupt(draft: Draft, token: str, cause: str, blow: str | None = None) -> None:
    fighter = Fighter(draft, token)
    if blow and (fighter.details.slow or (fighter.flying and not fighter.details.upset)):
        note(draft, token, upset=Upset(blow=blow, slow=fighter.details.slow))
    if slow := fighter.details.slow:
        note(draft, token, slow=None)
        draft.tell(fighter.token, f"’s {slow.name} is interrupted by {cause}")


def looks_of(token: Token) -> sdk.Looks:
    """Its gear is on its body, and it is plain whether it flies, is held or is a foe to fear."""
    sheet, slow = token.sheet, token.details.get("slow")
    weapon, *worn = (
        each and {"name": each["name"], "kind": each["kind"]}
        for each in (sheet["weapon"], *sheet["equipment"])
    )
    plain = {
        "weapon": weapon,
        "equipment": worn,
        "properties": [p for p in sheet["properties"] if p in ("flying", "notorious", "boss")],
        "statuses": [s for s in sheet["statuses"] if s.casefold() in ("fled", "stop", "grounded")],
    }
    return sdk.Looks(tags=(f"{slow['name']}…",) if slow else (), sheet=plain)
