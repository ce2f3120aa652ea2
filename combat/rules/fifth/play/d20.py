"""A d20 roll: its advantage and bonuses with their reasons, its odds, and throwing it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.formulas import Block
from combat.rules.fifth.blocks.modifiers import Changed
from combat.rules.fifth.blocks.terms import Edge
from combat.rules.fifth.creatures.combatant import Combatant, InForce, Tags
from combat.sdk import EVERYONE, Audience, Draft, Span, dice, quiet

_DICE: dict[Edge, str] = {"none": "1d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}
EDGE_INPUT = sdk.Input(
    name="edge",
    label="Roll with",
    options=(
        ("", "as worked out"),
        ("advantage", "advantage"),
        ("disadvantage", "disadvantage"),
        ("none", "neither"),
    ),
)


class Reason(NamedTuple):
    """For advantage, disadvantage, a bonus, a sure failure or a critical hit."""

    change: str
    name: str
    known_to: Audience = EVERYONE
    amount: str = "0"
    ends: tuple[str, str] | None = None  # a token, and its condition that this uses up


def reasons_of(who: Combatant, in_force: Iterable[InForce], said: str = "{}") -> list[Reason]:
    return [
        Reason(
            each.modifier.change,
            said.format(each.name),
            each.known_to,
            who.amount(each),
            (who.token.id, each.mark) if each.modifier.once and each.mark else None,
        )
        for each in in_force
    ]


class D20(NamedTuple):
    bonus: int
    reasons: Sequence[Reason]
    chosen: Edge | None = None  # in place of what the reasons come to

    def having(self, change: str) -> list[Reason]:
        return [each for each in self.reasons if each.change == change]

    @property
    def edge(self) -> Edge:
        lead = bool(self.having("advantage")) - bool(self.having("disadvantage"))
        edges: tuple[Edge, ...] = "none", "advantage", "disadvantage"
        return self.chosen or edges[lead]

    @property
    def dice(self) -> str:
        return _DICE[self.edge]

    @property
    def sum(self) -> str:
        """As a card shows it."""
        extras = (f"{'' if it.amount[0] == '-' else '+'}{it.amount}" for it in self.having("bonus"))
        return f"d20{self.bonus:+}{''.join(extras)}".replace("-", "−")

    def why(self) -> list[Span]:
        """Each reason reaches only those who may know it."""
        spans = []
        for change in ("advantage", "disadvantage"):
            named = {each.name: each for each in self.having(change)}.values()
            spans += [quiet(f" · {change}: {each.name}", each.known_to) for each in named]
        if self.chosen:
            how = "neither advantage nor disadvantage" if self.chosen == "none" else self.chosen
            spans.append(quiet(f" · {how}, by choice"))
        return spans

    def chance(self, needs: int, attack: bool = False) -> Fraction:
        if self.having("fail"):
            return Fraction(0)
        extras = "+".join(["0", *(f"({each.amount})" for each in self.having("bonus"))])
        return _chance(self.dice, extras, needs - self.bonus, attack)


@lru_cache(1024)
def _chance(d20s: str, extras: str, needs: int, attack: bool) -> Fraction:
    added, total = dice.chances(dice.parse(extras)).items(), Fraction(0)
    for face, odds in dice.chances(dice.parse(d20s)).items():
        passes = sum(p for extra, p in added if face + extra >= needs)
        total += odds * ((face == 20) if attack and face in (1, 20) else passes)
    return total


def d20_of(
    me: Combatant, to: Changed, bonus: int, tags: Tags, other: Combatant | None = None
) -> D20:
    return D20(bonus, reasons_of(me, me.modifiers(to, tags, other)))


class Throw(Block):
    """A d20 roll that has been made, and can still be amended."""

    token: str
    needs: int | None  # none for one that the GM judges
    natural: int = 0  # none was rolled if it fails or succeeds outright
    total: int = 0
    dropped: int | None = None  # the other die, of two
    ruled: bool | None = None
    tags: tuple[str, ...] = ()
    sums: tuple[Span, ...] = ()
    notes: tuple[Span, ...] = ()
    sums_to: Audience = EVERYONE

    @property
    def passed(self) -> bool:
        if self.ruled is not None:
            return self.ruled
        if "attack" in self.tags and self.natural in (1, 20):
            return self.natural == 20
        return self.needs is None or self.total >= self.needs

    def told(self, against: Span | None = None) -> list[Span]:
        """Its sums, the number that it had to meet, and the reasons."""
        total = [*self.sums, Span(text=f" = {self.total}"), *filter(None, [against])]
        return [*dice.only_for(self.sums_to, total if self.natural else ()), *self.notes]


def added(rolled: dice.Roll, name: str) -> list[Span]:
    """A further term of a sum, with what it is from."""
    first, *rest = dice.arithmetic(rolled)
    less = first.text.startswith("−")
    terms = first.but(text=first.text.removeprefix("−")), *rest
    return [Span(text=" − " if less else " + "), *terms, quiet(f" ({name})")]


def throw(
    draft: Draft, token: str, d20: D20, needs: int | None, tags: Tags, cup: dice.Cup, to: Audience
) -> Throw:
    """Real dice are for the d20s alone, so that the faces after them are the damage's."""
    edge = {d20.edge} - {"none"}
    made = Throw(token=token, needs=needs, tags=sorted({*tags, *edge}), sums_to=to)
    if failing := d20.having("fail"):
        return made.but(
            ruled=False, notes=[quiet(f"No roll: {failing[0].name}", failing[0].known_to)]
        )
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(cup.die(sides))
        return faces[-1]

    rolled = dice.roll(dice.parse(d20.dice), die)
    made = made.but(dropped=sum(faces) - rolled.total or None)
    dice.show_faces(draft, rolled, token, sdk.both(to, draft.witnesses([draft[token]])))
    total, sums = rolled.total + d20.bonus, dice.arithmetic(rolled)
    sums.append(Span(text=f" {'−' if d20.bonus < 0 else '+'} {abs(d20.bonus)}"))
    for each in d20.having("bonus"):
        extra = dice.roll(dice.parse(each.amount), draft.die)
        total += extra.total
        sums += dice.only_for(each.known_to, added(extra, each.name))
    use_up(draft, d20.reasons)
    notes = [*dice.only_for(to, cup.mark()), *d20.why()]
    return made.but(natural=rolled.total, total=total, sums=sums, notes=notes)


def use_up(draft: Draft, reasons: Iterable[Reason]) -> None:
    for token, name in filter(None, (each.ends for each in reasons)):
        sdk.end_condition(draft, draft[token], name)
