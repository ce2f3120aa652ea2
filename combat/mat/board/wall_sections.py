"""Walls in sections, so that changing one leaves what is known of the rest."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from combat.mat.board.walls import Hindrances, Segment, Square, Walls, squares_of
from combat.mat.geometry.cell_numbers import Lattice, Tile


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
        self._worked: dict[Square, dict[tuple[Lattice, Tile], Hindrances]] = {}

    def changed(self, updates: Mapping[str, Section | None]) -> "Sections":
        if not any(section or name in self.named for name, section in updates.items()):
            return self
        new = Sections()
        new.named, new._worked = self.named.copy(), self._worked.copy()
        refiled: dict[Square, list[str]] = {}
        for name, section in updates.items():
            old = new.named.pop(name, None)
            if section:
                new.named[name] = section
            before, after = (each.squares if each else frozenset() for each in (old, section))
            for square in new._worked.keys() & (before | after):
                del new._worked[square]
            for square in before ^ after:
                refiled.setdefault(square, []).append(name)
        new.filed = self.filed.copy() if refiled else self.filed
        for square, names in refiled.items():
            new.filed[square] = self.filed.get(square, frozenset()).symmetric_difference(names)
        return new

    def names_in(self, squares: Iterable[Square]) -> set[str]:
        return set().union(*filter(None, map(self.filed.get, squares)))

    def hindrances(self, square: Square, lattice: Lattice, tile: Tile) -> Hindrances:
        """Of the sections filed in one square, so it holds until one of those changes."""
        worked = self._worked.get(square) or self._worked.setdefault(square, {})
        found = worked.get((lattice, tile))
        if found is None:
            parts = (self.named[name].walls() for name in self.filed.get(square, ()))
            found = worked[lattice, tile] = Hindrances.combined(
                p.hindrances(lattice, tile) for p in parts
            )
        return found


class SectionedWalls(Walls):
    """The walls of all the sections, in the order that `ordered` puts names in."""

    def __init__(self, sections: Sections, ordered: Callable[[set[str]], Iterable[str]]) -> None:
        super().__init__()
        self._sections, self._ordered = sections, ordered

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

    def hindrances(self, lattice: Lattice, tile: Tile) -> Hindrances:
        if lattice.squares:
            return self._sections.hindrances(tile, lattice, tile)
        squares = squares_of(lattice, tile)
        return Hindrances.combined(
            self._sections.hindrances(each, lattice, tile) for each in squares
        )
