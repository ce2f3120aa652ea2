"""Tokens that go from one scene to another."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice
from math import dist

from combat.mat.grid import Cell
from combat.mat.mat import Creature, Mat
from combat.mat.places import gather, walks_from
from combat.mat.terrain import FLOORS
from combat.refusal import Refusal
from combat.table import prompts, turns
from combat.table.draft import Draft
from combat.table.entities import Token

MAX_TRAVELLERS = 500
_ROOMS_TRIED = 12
_NEAR_THE_MIDDLE = 50  # cells


def travel(draft: Draft, tokens: Sequence[Token], scene: str, at: Cell | None) -> None:
    if len(tokens) > MAX_TRAVELLERS:
        raise Refusal("too_large", f"At most {MAX_TRAVELLERS} tokens can travel at once.")
    with draft.on(scene):
        draft.check_on_mat(at)
        if not tokens:
            return
        places = _places(draft, [token.creature for token in tokens], at)
    _leave_fights(draft, tokens)
    arrived = [
        t.refilled().but(
            scene=scene, at=places[t.id], climb_from=None, details=draft.rules.carried(t)
        )
        for t in tokens
    ]
    draft.put(*arrived)
    _settle_areas(draft, {token.id: token for token in arrived})
    with draft.on(scene):
        if draft.fight:
            turns.join(draft, arrived)


def _leave_fights(draft: Draft, tokens: Sequence[Token]) -> None:
    acting = {fight.token for fight in draft.state.fights.values()}
    # Whoever has the turn goes last, so that it passes once, to one who stays.
    for token in sorted(tokens, key=lambda token: token.id in acting):
        prompts.check_free(draft, token)
        with draft.on(token.scene):
            if draft.fight:
                turns.leave(draft, token)


def _settle_areas(draft: Draft, arrived: dict[str, Token]) -> None:
    for area in list(draft.state.areas.values()):
        caster = arrived.get(area.token or "")
        if caster is None:
            continue
        if area.follows:
            draft.put(area.but(scene=caster.scene, centre=caster.at))
        elif caster.hidden:
            # With no caster to hide it, it would show.
            draft.drop(area)
        else:
            draft.put(area.but(token=None))


def _places(draft: Draft, party: list[Creature], at: Cell | None) -> dict[str, Cell]:
    mat = draft.true_mat()
    traps = (trap for trap in draft.state.traps.values() if trap.scene == draft.scene.id)
    barred = {cell for trap in traps if trap.armed for cell in trap.cells}
    barred |= prompts.claimed_cells(draft).keys()
    floors = {cell for cell, ground in mat.terrain.items() if set(ground.features) & set(FLOORS)}
    friend = next((token.at for token in draft.tokens() if token.owner), None)
    rooms: Iterable[list[Cell]]
    if start := at or draft.scene.entrance or friend:
        room = _room_round(mat, start)
        # The rock round a dungeon can be walked on, but nobody belongs there.
        indoors = draft.scene.base == "rock" and start in floors
        rooms = [[cell for cell in room if cell in floors or not indoors]]
    else:
        rooms = _empty_first(mat, islice(_rooms(mat, floors), _ROOMS_TRIED))
    for room in rooms:
        if places := gather(mat, party, room, barred):
            return places
    raise Refusal(
        "occupied",
        f"There is no room to arrive in {draft.scene.name}. Set its entrance in a more open place.",
    )


def _room_round(mat: Mat, cell: Cell) -> list[Cell]:
    return list(walks_from(mat, Creature("", "", cell)))


def _empty_first(mat: Mat, rooms: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    """An empty room spoils no ambush."""
    held = []
    for room in rooms:
        if mat.occupants.keys().isdisjoint(room):
            yield room
        else:
            held.append(room)
    yield from held


def _rooms(mat: Mat, floors: Set[Cell]) -> Iterator[list[Cell]]:
    """Stretches of floor, or of any ground if there is none, from the middle of the map out."""
    grid = mat.grid
    middle = grid.width // 2, grid.height // 2
    ground = floors or grid.around(middle, _NEAR_THE_MIDDLE)
    seen: set[Cell] = set()
    for cell in sorted(ground, key=lambda cell: (dist(cell, middle), cell)):
        here = mat.terrain[cell]
        if cell not in seen and not (here.part or here.tall or here.pins("walk")):
            room = _room_round(mat, cell)
            seen.update(room)
            yield sorted(room, key=lambda cell: cell not in floors)
