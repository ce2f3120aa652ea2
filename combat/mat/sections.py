"""Walls in sections, so that changing one leaves what is known of the rest."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from combat.mat.lattice import Lattice, Tile
from combat.mat.walls import Hindrances, Segment, Square, Walls, squares_of


class Section(NamedTuple):
    squares: frozenset[Square]  # all that its walls come within a step of, and perhaps more
    walls: Callable[[], Walls]  # not called until something near them is asked

    @classmethod
    def of(cls, walls: Walls) -> "Section":
        return cls(frozenset(walls.squares), lambda: walls)


class Sections:
    """By name, and by where they lie. Never changed once built."""

    def __init__(self) -> None:
        self.named: dict[str, Section] = {}
        self.filed: dict[Square, frozenset[str]] = {}
        self.hindrances: dict[tuple[Lattice, Tile], Hindrances] = {}

    def changed(self, updates: Mapping[str, Section | None]) -> "Sections":
        if not any(section or name in self.named for name, section in updates.items()):
            return self
        new = Sections()
        new.named = self.named.copy()
        refiled: dict[Square, list[str]] = {}
        for name, section in updates.items():
            old = new.named.pop(name, None)
            if section:
                new.named[name] = section
            before, after = (each.squares if each else frozenset() for each in (old, section))
            for square in before ^ after:
                refiled.setdefault(square, []).append(name)
        new.filed = self.filed.copy() if refiled else self.filed
        for square, names in refiled.items():
            new.filed[square] = self.filed.get(square, frozenset()).symmetric_difference(names)
        return new

    def names_in(self, squares: Iterable[Square]) -> set[str]:
        return set().union(*filter(None, map(self.filed.get, squares)))


class SectionedWalls(Walls):
    """The same as `Walls.together` of the sections, in the order that `ordered` puts names in."""

    def __init__(self, sections: Sections, ordered: Callable[[set[str]], Iterable[str]]) -> None:
        super().__init__()
        self._sections, self._ordered = sections, ordered
        self._hindrances = sections.hindrances

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SectionedWalls) and self._sections is other._sections

    def __hash__(self) -> int:
        return id(self._sections)

    @property
    def squares(self) -> Collection[Square]:
        return self._sections.filed.keys()

    def filed_in(self, squares: Iterable[Square]) -> list[Segment]:
        squares, named = list(squares), self._sections.named
        names = self._ordered(self._sections.names_in(squares))
        return [each for name in names for each in named[name].walls().filed_in(squares)]

    def _hinder(self, lattice: Lattice, tile: Tile) -> Hindrances:
        bits: dict[int, int] = {}
        segments = 0
        for name in self._sections.names_in(squares_of(lattice, tile)):
            part = self._sections.named[name].walls().hindrances(lattice, tile)
            shared = {place: bits[place] | part.bits[place] for place in bits.keys() & part.bits}
            bits |= part.bits
            bits |= shared
            segments += part.segments
        return Hindrances(bits, segments)
