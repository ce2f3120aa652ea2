"""Every roll is 2d6, with a third die if it is enhanced."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from combat.rules.ffd6.basics.hindrances import hindrances
from combat.rules.ffd6.character.fighter import Fighter
from combat.sdk import EVERYONE, Audience, Draft, Part, Span, both, quiet
from combat.sdk.dice import Cup, Die

Faces = tuple[int, ...]
Modifiers = list[tuple[str, int]]

TWO_SIXES = 12


def best_pair(faces: Faces) -> int:
    return sum(sorted(faces)[-2:])


@dataclass(frozen=True)
class DiceRoll:
    faces: Faces
    dropped: Faces = ()  # the higher roll, if it was unlucky

    @classmethod
    def of(cls, die: Die, enhanced: bool = False, unlucky: bool = False) -> "DiceRoll":
        rolls = [tuple(die(6) for _ in range(2 + enhanced)) for _ in range(1 + unlucky)]
        return cls(*sorted(rolls, key=_worth))

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def pair(self) -> int:
        return best_pair(self.faces)

    @property
    def told(self) -> list[Span]:
        dropped = [*_dice(self.dropped, "die dropped"), quiet(" or ")] if self.dropped else []
        return [*dropped, *self.kept]

    @property
    def kept(self) -> list[Span]:
        return _dice(self.faces, "die")

    def show(
        self, draft: Draft, fighter: Fighter, *others: Fighter, to: Audience = EVERYONE
    ) -> None:
        faces = [[face, True] for face in self.faces]
        seen = draft.witnesses(each.token for each in (fighter, *others))
        draft.cue({"kind": "dice", "token": fighter.id, "faces": faces}, both(seen, to))


def _worth(faces: Faces) -> tuple[int, int]:
    return sum(faces), best_pair(faces)


def _dice(faces: Faces, style: str) -> list[Span]:
    spans = [(Span(text=" + "), Span(text=str(face), style=style)) for face in faces]
    return [span for pair in spans for span in pair][1:]


def chance(
    passes: Callable[[DiceRoll], bool], enhanced: bool = False, unlucky: bool = False
) -> Fraction:
    rolls = list(product(range(1, 7), repeat=2 + enhanced))
    passing = {_worth(faces): passes(DiceRoll(faces)) for faces in rolls}
    ways = Counter(map(_worth, rolls))
    if unlucky:
        good = sum(ways[a] * ways[b] for a, b in product(ways, ways) if passing[min(a, b)])
        return Fraction(good, len(rolls) ** 2)
    return Fraction(sum(ways[worth] for worth in ways if passing[worth]), len(rolls))


def added(modifiers: Iterable[tuple[str, int]]) -> str:
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {name}" for name, n in modifiers if n)


def total_of(modifiers: Iterable[tuple[str, int]]) -> int:
    return sum(number for _, number in modifiers)


def check_modifiers(fighter: Fighter, roll: str) -> Modifiers:
    statuses = [(status.name, status.checks) for status in fighter.statuses]
    return [(roll.title(), fighter.rating(roll)), *statuses, *hindrances(fighter, roll)]


def better_of(fighter: Fighter, rolls: Sequence[str]) -> str:
    return max(rolls, key=lambda roll: total_of(check_modifiers(fighter, roll)))


def chance_to_meet(fighter: Fighter, roll: str, difficulty: int) -> Fraction:
    bonus = total_of(check_modifiers(fighter, roll))
    return chance(lambda throw: throw.total + bonus >= difficulty)


def chance_to_win(lead: int) -> Fraction:
    """Of an opposed check, by how much more it adds than the defender, who wins a tie."""
    totals = [sum(faces) for faces in product(range(1, 7), repeat=2)]
    wins = sum(own + lead > other for own, other in product(totals, totals))
    return Fraction(wins, len(totals) ** 2)


@dataclass(frozen=True)
class Check:
    total: int
    told: list[Part]

    def against(self, difficulty: int, known_to: Audience = EVERYONE) -> list[Part]:
        against = quiet(f" against {difficulty}", known_to)
        return [*self.told, against, " · ", verdict(self.total >= difficulty)]


def roll_check(
    draft: Draft,
    fighter: Fighter,
    roll: str,
    cup: Cup,
    boon: int = 0,
    foe: Fighter | None = None,
    to: Audience = EVERYONE,
) -> Check:
    throw = DiceRoll.of(cup.die)
    throw.show(draft, fighter, foe or fighter, to=to)
    modifiers = [*check_modifiers(fighter, roll), ("description", boon)]
    total = throw.total + total_of(modifiers)
    # The rating comes first, and the line has already named it.
    rating = f" {'−' if modifiers[0][1] < 0 else '+'} {abs(modifiers[0][1])}"
    sums = fighter.secret(f"{rating}{added(modifiers[1:])} = {total}")
    return Check(total, [f"{roll.title()}: ", *throw.told, sums])


def verdict(good: bool, yes: str = "succeeds", no: str = "fails") -> Span:
    return Span(text=yes if good else no, style="good" if good else "strong")
