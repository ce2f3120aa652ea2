"""What someone caught in a blast can do about it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, pairwise
from math import inf
from typing import Literal

from combat import sdk
from combat.rules.standard.settings import footing_penalty, settings_of
from combat.rules.standard.sheet import sheet_of
from combat.sdk import Draft, Part, Refusal, Span, Token, quiet, strong
from combat.sdk.dice import Cup, arithmetic, chances, equals, parse, percent, roll, show_faces
from combat.sdk.mat import Cover, Mover, Shelter, Spread, WayOut

Way = Literal["clear", "full_cover", "half_cover", "shield", "save", "stay"]

LABELS: dict[Way, str] = {
    "clear": "Get clear",
    "full_cover": "Dive for full cover",
    "half_cover": "Dive for half cover",
    "shield": "Raise the shield",
    "save": "Save for half",
    "stay": "Stay put",
}
_DAMAGE = ("no damage", "half damage", "full damage")
_DIVES: dict[Way, Cover] = {"clear": Cover.NONE, "full_cover": Cover.FULL, "half_cover": Cover.HALF}

# Places this much further than the nearest way clear are accepted, but not suggested.
_SUGGESTED_FT = 15
_PLACES_SHOWN = 40


class Reaction(sdk.Model):
    """A choice, with the roll that it needs. Staying needs none."""

    choice: Way
    walk: tuple[sdk.Cell, ...] = ()
    feet: int = 0
    needs: int | None = None
    rolled: tuple[int, ...] = ()
    ruled: bool | None = None


@dataclass
class Victim:
    """One token in one blast."""

    world: sdk.World
    token: Token
    spread: Spread
    without_divers: Callable[[], Spread]
    difficulty: int
    _at_least: dict[int, Fraction] = field(default_factory=dict, init=False)  # the chance of a roll

    @cached_property
    def shelter(self) -> Shelter:
        return self.spread.shelter_of(self.token.creature)

    @cached_property
    def modifier(self) -> int:
        """Added to its reaction roll."""
        settings = settings_of(self.world)
        covered = self.shelter.cover is Cover.HALF and settings.half_cover == "bonus"
        return covered * settings.cover_bonus - footing_penalty(self.world, self.token)

    @cached_property
    def is_safe(self) -> bool:
        """In full cover that cannot dive away."""
        return self.shelter.cover is Cover.FULL and self._lasting(None) is Cover.FULL

    def share(self, cover: Cover, success: Way | None = None) -> Fraction:
        """Of the damage, given the cover that it ends in and what it has succeeded at."""
        if cover is Cover.FULL or success == "clear":
            return Fraction(0)
        dived = success in ("full_cover", "half_cover")
        halves = cover is Cover.HALF and (dived or settings_of(self.world).half_cover == "unlucky")
        return Fraction(1, 2) if halves or success in ("shield", "save") else Fraction(1)

    def cover_offered(self, reaction: Reaction) -> Cover:
        """Where it ends, if it succeeds and nobody else moves."""
        return _DIVES.get(reaction.choice, self.shelter.cover)

    def _lasting(self, reaction: Reaction | None) -> Cover:
        """The cover that it can count on there, whoever dives away."""
        if (self.cover_offered(reaction) if reaction else self.shelter.cover) is Cover.NONE:
            return Cover.NONE
        at = reaction.walk[-1] if reaction and reaction.walk else None
        return self.without_divers().shelter_of(self.token.creature, at).cover

    def reactions(self, suggested: bool = True) -> Iterator[Reaction]:
        """Dives come nearest first."""
        if not self.token.helpless:
            if settings_of(self.world).blast == "save":
                yield Reaction(choice="save", needs=self.difficulty)
            else:
                for way in self._dives(suggested):
                    needs = self.difficulty + way.difficulty_bonus
                    yield Reaction(choice=way.safety, walk=way.cells, feet=way.feet, needs=needs)
                if sheet_of(self.token).has_shield:
                    yield Reaction(choice="shield", needs=self.difficulty)
        yield Reaction(choice="stay")

    def choose(self, choice: Way, to: sdk.Cell | None) -> Reaction:
        for reaction in chain(() if to else self.reactions(), self.reactions(suggested=False)):
            if reaction.choice == choice and (to is None or reaction.walk[-1:] in ((), (to,))):
                return reaction
        if to:
            self.world.check_unclaimed(self.token.but(at=to))
        where = " there" if to else ""
        raise Refusal("invalid", f"{self.token.name} cannot {LABELS[choice].lower()}{where}.")

    def chance(self, reaction: Reaction) -> Fraction | None:
        if reaction.needs is None or self._totals is None:
            return None
        if (least := reaction.needs - self.modifier) not in self._at_least:
            enough = (p for total, p in self._totals.items() if total >= least)
            self._at_least[least] = sum(enough, Fraction(0))
        return self._at_least[least]

    def best(self, reactions: list[Reaction]) -> Reaction:
        """The least damage to expect, if others dive. Of equals, staying, and then the first."""
        staying = self.share(self._lasting(None))

        def expected(reaction: Reaction) -> Fraction:
            if reaction.needs is None:
                return staying
            chance = self.chance(reaction)
            chance = Fraction(1, 2) if chance is None else chance
            success = self.share(self._lasting(reaction), reaction.choice)
            return chance * success + (1 - chance) * staying

        sure = [each for each in reactions if not self._is_blind(each.walk)]
        among = sure if len(sure) > 1 else reactions
        return min(among, key=lambda each: (expected(each), each.needs is not None))

    def detail(self, reaction: Reaction) -> str:
        offered = self.share(self.cover_offered(reaction), reaction.choice)
        unsure = self.share(self._lasting(reaction), reaction.choice) > offered
        chance = self.chance(reaction)
        notes = [
            self.world.distance(reaction.feet) if reaction.walk else "",
            _DAMAGE[int(offered * 2)] if reaction.needs is None else f"needs {reaction.needs}",
            "" if chance is None else percent(chance),
            "the cover may dive away" if unsure else "",
            "into the unknown" if self._is_blind(reaction.walk) else "",
        ]
        return " · ".join(filter(None, notes))

    def offer(self) -> sdk.Offer:
        ways: dict[Way, list[Reaction]] = {}
        for reaction in self.reactions():
            ways.setdefault(reaction.choice, []).append(reaction)
        nearest = [ways[way][0] for way in LABELS if way in ways]
        best = self.best(nearest)
        choices = [
            sdk.Choice(
                label=LABELS[reaction.choice],
                reply={"choice": reaction.choice},
                detail=self.detail(reaction),
                best=reaction is best,
                places=tuple(
                    sdk.Place(at=each.walk[-1], walk=each.walk, detail=self.detail(each))
                    for each in ways[reaction.choice][:_PLACES_SHOWN]
                    if each.walk
                ),
            )
            for reaction in nearest
        ]
        cover = f"Caught, in {self.shelter.cover} cover ({self.shelter.reason})."
        text = cover if self.shelter.source else "Caught in the open."
        return sdk.Offer(text=text, choices=tuple(choices), dice=sheet_of(self.token).reaction)

    @cached_property
    def _totals(self) -> dict[int, Fraction] | None:
        try:
            return chances(parse(sheet_of(self.token).reaction))
        except Refusal:
            return None

    def _is_blind(self, walk: tuple[sdk.Cell, ...]) -> bool:
        """Unexplored ground is taken to be open, and may well be rock."""
        return not all(map(self._has_explored, walk[1:]))

    @cached_property
    def _has_explored(self) -> Callable[[sdk.Cell], bool]:
        return cache(self.world.known().has_explored)

    def _dives(self, suggested: bool) -> Iterable[WayOut]:
        ways = (way for way in self.spread.ways_out(self.token.creature) if way.feet)
        if not suggested:
            return ways
        near, horizon = [], inf
        for way in ways:
            if way.feet > horizon:
                break
            near.append((way, blind := self._is_blind(way.cells)))
            if way.safety == "clear":
                horizon = min(horizon, way.feet + _SUGGESTED_FT * (2 if blind else 1))
        known = {way.safety for way, blind in near if not blind}
        return [way for way, blind in near if not (blind and way.safety in known)]


_ATTEMPTS: dict[Way, str] = {
    "clear": "tries to get clear",
    "full_cover": "dives for full cover",
    "half_cover": "dives for half cover",
    "shield": "raises a shield",
    "save": "tries to save",
}


@dataclass(frozen=True)
class Attempt:
    told: Sequence[Part]
    expected: Cover  # if nobody else had moved
    success: Way | None = None


def _is_open(draft: Draft, token: Token, walk: Sequence[sdk.Cell]) -> bool:
    """The dive was chosen from what its player knew."""
    mat = draft.mat()
    mover = Mover(replace(mat, creatures=()), token.creature)
    steps = (b in (step.to for step in mover.steps_from(a)) for a, b in pairwise(walk))
    return not mat.in_the_way(token.creature, walk[-1]) and all(steps)


def react(draft: Draft, victim: Victim, reaction: Reaction) -> Attempt:
    token, cover = victim.token, victim.shelter.cover
    if reaction.needs is None or token.helpless:
        return Attempt([token, " stays put\n"], cover)
    told: list[Part] = [token, f" {_ATTEMPTS[reaction.choice]}"]
    told += [quiet(f" · {draft.distance(reaction.feet)}") if reaction.walk else "", "\n"]
    success = reaction.ruled
    if success is None:
        cup = Cup(draft, reaction.rolled)
        rolled = roll(parse(sheet_of(token).reaction), cup.die)
        total = rolled.total + victim.modifier
        success = total >= reaction.needs
        modifier = f" {'+' if victim.modifier > 0 else '−'} {abs(victim.modifier)}"
        told += [*arithmetic(rolled), modifier if victim.modifier else "", equals(rolled, total)]
        told += [quiet(f" against {reaction.needs}"), *cup.mark(), *cup.left_over(), " · "]
        show_faces(draft, rolled, token.id, draft.witnesses([token]))
    else:
        told += [quiet("The GM’s ruling · ")]
    if not success:
        return Attempt([*told, strong("fails"), "\n"], cover)
    if reaction.walk:
        if not _is_open(draft, token, reaction.walk):
            return Attempt([*told, strong("blocked"), "\n"], cover)
        sdk.play(draft, [sdk.Movement(token=token.id, cells=reaction.walk, cause="dive")])
        if draft[token].at != reaction.walk[-1]:
            return Attempt([*told, strong("stopped short on the way"), "\n"], cover)
    told += [Span(text="succeeds", style="good"), "\n"]
    return Attempt(told, victim.cover_offered(reaction), reaction.choice)
