"""What someone caught in a blast can do about it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import chain
from math import inf
from typing import Literal

from combat.dice.notation import parse
from combat.dice.odds import chances
from combat.mat.geometry.grid import Cell
from combat.mat.targeting.areas import Spread, WayOut
from combat.mat.targeting.cover import Cover, Shelter
from combat.model import Model
from combat.refusal import Refusal
from combat.rules.standard.settings import footing_penalty, settings_of
from combat.rules.standard.sheet import sheet_of
from combat.rules.standard.to_hit import percent
from combat.table.engine import prompts
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Token
from combat.table.views.map_view import has_explored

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


class Reaction(Model):
    """A choice, with the roll that it needs. Staying needs none."""

    choice: Way
    walk: tuple[Cell, ...] = ()
    feet: int = 0
    needs: int | None = None
    rolled: tuple[int, ...] = ()
    ruled: bool | None = None


@dataclass
class Plight:
    """One token in one blast."""

    vantage: Vantage
    token: Token
    spread: Spread
    without_divers: Callable[[], Spread]
    difficulty: int

    @cached_property
    def shelter(self) -> Shelter:
        return self.spread.shelter_of(self.token.creature)

    @cached_property
    def modifier(self) -> int:
        """Added to its reaction roll."""
        settings = settings_of(self.vantage)
        covered = self.shelter.cover is Cover.HALF and settings.half_cover == "bonus"
        return covered * settings.cover_bonus - footing_penalty(self.vantage, self.token)

    @cached_property
    def is_safe(self) -> bool:
        """In full cover that cannot dive away."""
        return self.shelter.cover is Cover.FULL and self._lasting(None) is Cover.FULL

    def share(self, cover: Cover, success: Way | None = None) -> Fraction:
        """Of the damage, given the cover that it ends in and what it has succeeded at."""
        if cover is Cover.FULL or success == "clear":
            return Fraction(0)
        dived = success in ("full_cover", "half_cover")
        halves = cover is Cover.HALF and (
            dived or settings_of(self.vantage).half_cover == "unlucky"
        )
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
            if settings_of(self.vantage).blast == "save":
                yield Reaction(choice="save", needs=self.difficulty)
            else:
                for way in self._dives(suggested):
                    needs = self.difficulty + way.difficulty_bonus
                    yield Reaction(choice=way.safety, walk=way.cells, feet=way.feet, needs=needs)
                if sheet_of(self.token).has_shield:
                    yield Reaction(choice="shield", needs=self.difficulty)
        yield Reaction(choice="stay")

    def choose(self, choice: Way, to: Cell | None) -> Reaction:
        for reaction in chain(() if to else self.reactions(), self.reactions(suggested=False)):
            if reaction.choice == choice and (to is None or reaction.walk[-1:] in ((), (to,))):
                return reaction
        if to:
            prompts.check_unclaimed(self.vantage, self.token.but(at=to))
        where = " there" if to else ""
        raise Refusal("invalid", f"{self.token.name} cannot {LABELS[choice].lower()}{where}.")

    def chance(self, reaction: Reaction) -> Fraction | None:
        if reaction.needs is None or self._totals is None:
            return None
        enough = (p for total, p in self._totals.items() if total + self.modifier >= reaction.needs)
        return sum(enough, Fraction(0))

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
        return min(
            sure if len(sure) > 1 else reactions,
            key=lambda each: (expected(each), each.needs is not None),
        )

    def detail(self, reaction: Reaction) -> str:
        offered = self.share(self.cover_offered(reaction), reaction.choice)
        unsure = self.share(self._lasting(reaction), reaction.choice) > offered
        chance = self.chance(reaction)
        notes = [
            f"{reaction.feet} ft" if reaction.walk else "",
            _DAMAGE[int(offered * 2)] if reaction.needs is None else f"needs {reaction.needs}",
            "" if chance is None else percent(chance),
            "the cover may dive away" if unsure else "",
            "into the unknown" if self._is_blind(reaction.walk) else "",
        ]
        return " · ".join(filter(None, notes))

    @cached_property
    def _totals(self) -> dict[int, Fraction] | None:
        try:
            return chances(parse(sheet_of(self.token).reaction))
        except Refusal:
            return None

    def _is_blind(self, walk: tuple[Cell, ...]) -> bool:
        """Unexplored ground is taken to be open, and may well be rock."""
        return not all(map(self._has_explored, walk[1:]))

    @cached_property
    def _has_explored(self) -> Callable[[Cell], bool]:
        return cache(partial(has_explored, self.vantage))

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
