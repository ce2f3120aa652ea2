"""Putting tokens, terrain and props on the map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN
from combat.mat.movement.places import Fitting, walks_from
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.world import World
from combat.table.indexes.floors import is_aloft
from combat.table.indexes.mats import terrain_on
from combat.table.indexes.props import furnishings_of, props_by_cell
from combat.table.play.riding import keep_seats
from combat.table.state.entities import Chunk, Token
from combat.table.state.props import Prop
from combat.table.storage.codec import as_at

# An undo looks back this many entries, at most, to see whether a stack was there before.
_LOOK_BACK = 500


def fitted(world: World, token: Token) -> Token:
    """Squeezed, if that is the only way that it fits where it is."""
    if token.riding or not (token.space or SPAN[token.size] > 1):
        return token
    space = Fitting(world.bare_mat(), token.creature).space_at(token.at)
    return token if space == token.space else token.but(space=space)


def check_place(draft: Draft, token: Token, mat: Mat | None = None) -> None:
    """It must be on the map. That it be on nobody else is a rule, which the GM can bend."""
    draft.check_on_mat(token.at)
    if token.riding:
        return
    mat, now, token = mat or draft.mat(), draft.find(token.id), fitted(draft, token)
    cells = mat.cells_of(token.creature)
    if not all(map(mat.grid.holds, cells)):
        raise Refusal("invalid", f"{token.name} would hang over the edge of the map.")
    # A thing takes up room only for its riders, who are where it was.
    creature = draft.mat().bearer(now.creature) if now and now.thing else token.creature
    if other := mat.holder_of(cells, replace(creature, altitude_ft=token.altitude_ft)):
        name = other.name if draft.known().find(other.id) else "Something"
        draft.breach("occupied", f"{name} is already there.")
    draft.check_unclaimed(token)


def check_standing(draft: Draft, tokens: Iterable[Token]) -> None:
    """For tokens that an undo or a redo has moved. A stack that was there then comes back."""
    mat, seq = draft.mat(), draft.redoes or (draft.undoes or 0) - 1

    @cache
    def then() -> Mapping[str, Token]:
        recent = draft.start.seq - seq <= _LOOK_BACK
        return as_at(draft.start, seq, draft.past).tokens if recent else {}

    def was_there(other: Creature) -> bool:
        old = then().get(other.id)
        return bool(
            old and (old.scene, old.at, old.fills) == (draft.scene.id, other.at, other.fills)
        )

    for token in (token for token in tokens if not token.away):
        cells, creature = mat.cells_of(token.creature), mat.bearer(token.creature)
        if not all(map(mat.grid.holds, cells)):
            raise Refusal("conflict", f"Too late: {token.name} would be off the map.")
        for cell in cells if not token.riding else ():
            others = (each for each in mat.on(cell) if each.holds and each.id != token.id)
            strangers = (each for each in others if not mat.carries(creature, each))
            if mat.holder_of([cell], creature) and not all(map(was_there, strangers)):
                draft.breach("occupied", f"{token.name}’s place has been taken since.")
                break


def settle_riders(draft: Draft) -> None:
    """After every command: newcomers squeeze where they must, and riders keep to their mounts."""
    tokens, before = draft.state.tokens, draft.start.tokens
    if tokens is before:
        return
    # What is taken back is put back just as it was.
    for old, new in () if draft.retraction else tokens.since(before).values():
        if new and (old is None or (old.size, old.scene) != (new.size, new.scene)):
            with draft.on(new.scene):
                draft.put(fitted(draft, new))
    keep_seats(draft)


def places_around(mat: Mat, first: Creature, stacked: bool = False) -> Iterator[Cell]:
    """Free places around the first that it could walk to, so that a group stays in one room.

    If it may be `stacked`, the first place is its own, whoever is there.
    """
    fitting, taken = Fitting(mat, first), set[Cell]()
    for at in walks_from(mat, replace(first, space=fitting.space_at(first.at), riding=None)):
        cells = fitting.cells_at(at)
        if at == first.at:
            free = stacked or not mat.holder_of(cells, first)
        else:
            free = taken.isdisjoint(cells) and mat.occupants.keys().isdisjoint(cells)
        if free and (at == first.at or fitting.suits(at)):
            taken.update(cells)
            yield at
    raise Refusal("occupied", "There is no room for that many there.")


def lay(draft: Draft, painted: Mapping[Cell, Ground]) -> None:
    """Whatever ground is given, each cell ends with the props that lie on it."""
    filed, aloft = props_by_cell(draft.state, draft.scene.id), is_aloft(draft.scene)

    def furnished(cell: Cell, ground: Ground) -> Ground:
        # A prop is no floor, so what hangs over the open air leaves it open.
        if cell not in filed or (aloft and ground.painted.is_blank):
            return ground.painted
        return ground.but(props=furnishings_of(filed[cell]))

    cells = {cell: furnished(cell, ground) for cell, ground in painted.items()}
    chunks = Chunk.painted(draft.state.terrain, draft.scene.id, cells)
    draft.put(*(chunk for chunk in chunks if chunk.patches))
    draft.drop(*(chunk for chunk in chunks if not chunk.patches))


def set_props(draft: Draft, come: Sequence[Prop] = (), gone: Sequence[Prop] = ()) -> None:
    """Every change of props goes through here, so that the cells under them keep in step."""
    grid, terrain = draft.grid, terrain_on(draft.state.terrain, draft.scene.id)
    earlier = [*gone, *filter(None, (draft.state.props.get(prop.id) for prop in come))]
    draft.drop(*gone)
    draft.put(*come)
    cells = {cell for prop in come for cell in prop.cells(grid)}
    for prop in earlier:
        cells.update(it for it in prop.within_reach(grid) if prop.furnishing in terrain[it].props)
    lay(draft, {cell: terrain[cell] for cell in cells})
