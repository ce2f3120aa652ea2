"""Putting tokens and terrain on the map."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell
from combat.mat.movement.places import walks_from
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.state.entities import Chunk, Token


def check_place(draft: Draft, token: Token) -> None:
    """The two limits that hold even for the GM: on the map, and on nobody else."""
    mat = draft.mat()
    draft.check_on_mat(token.at)
    if not all(map(mat.grid.holds, mat.cells_of(token.creature))):
        raise Refusal("invalid", f"{token.name} would hang over the edge of the map.")
    if other := mat.in_the_way(token.creature, token.at):
        name = other.name if draft.known().find(other.id) else "Something"
        raise Refusal("occupied", f"{name} is already there.")
    draft.check_unclaimed(token)


def check_standing(draft: Draft, tokens: Iterable[Token]) -> None:
    """For tokens that an undo or a redo has moved."""
    grid = draft.grid
    standing = (token for token in draft.tokens() if not token.away)
    filled = Counter(cell for token in standing for cell in grid.footprint(token.at, token.fills))
    for token in (token for token in tokens if not token.away):
        cells = grid.footprint(token.at, token.fills)
        if not all(map(grid.holds, cells)):
            raise Refusal("conflict", f"Too late: {token.name} would be off the map.")
        if any(filled[cell] > 1 for cell in cells):
            raise Refusal("occupied", f"{token.name}’s place has been taken since.")


def settle_riders(draft: Draft) -> None:
    """After every command."""


def places_around(mat: Mat, first: Creature) -> Iterator[Cell]:
    """Free places around the first that it could walk to, so that a group stays in one room."""
    taken: set[Cell] = set()
    for at in walks_from(mat, first):
        cells = mat.cells_of(first, at)
        if taken.isdisjoint(cells) and mat.occupants.keys().isdisjoint(cells):
            taken.update(cells)
            yield at
    raise Refusal("occupied", "There is no room for that many there.")


def lay(draft: Draft, painted: Mapping[Cell, Ground]) -> None:
    chunks = Chunk.painted(draft.state.terrain, draft.scene.id, painted)
    draft.put(*(chunk for chunk in chunks if chunk.patches))
    draft.drop(*(chunk for chunk in chunks if not chunk.patches))
