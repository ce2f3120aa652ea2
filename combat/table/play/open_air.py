"""The open air round an upper floor, through which tokens come down to the floor below.

Such a floor's painted cells lie at its level and the rest at none, so its edge is a cliff to
routes, pushes and sight. Only what happens at the foot of that cliff is new.
"""

from collections.abc import Sequence
from operator import attrgetter

from combat.mat.board.heights import height_of
from combat.mat.board.terrain import MAX_HEIGHT_FT
from combat.mat.geometry.grid import Cell
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import Fell
from combat.table.engine.steps import Replies, Step
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import World
from combat.table.indexes.floors import floors_aloft, floors_beneath, is_aloft, is_open_air
from combat.table.indexes.mats import grid_of, mat_of
from combat.table.indexes.occupancy import owned_on
from combat.table.play.riding import with_riders
from combat.table.play.travel import Arrive, change_floor
from combat.table.state.entities import Scene, Token
from combat.table.state.state import State


def in_open_air(truth: Truth, token: Token) -> bool:
    """Whether there is nothing to hold it up where it is placed."""
    return not token.altitude_ft and over_open_air(truth.state, token)


def over_open_air(state: State, token: Token, scene: str | None = None) -> bool:
    """Whether none of its cells has ground, on its floor or on another."""
    floor = state.scenes[scene or token.scene]
    if not is_aloft(floor):
        return False
    cells = grid_of(floor).footprint(token.at, token.fills)
    return all(is_open_air(state, floor.id, cell) for cell in cells)


def flies(world: World, token: Token) -> bool:
    """Whether it can keep itself in the air."""
    return world.rules.flies(token) and not token.helpless


def altitude_at(truth: Truth, token: Token, to: Cell) -> int:
    """Of one that is put down with none given. A flyer keeps as far above its floor as it was."""
    state = truth.state
    was, will_be = (over_open_air(state, each) for each in (token, token.but(at=to)))
    if was == will_be or not flies(truth, token):
        return token.altitude_ft
    level = state.scenes[token.scene].level_ft
    return max(0, min(token.altitude_ft + (level if will_be else -level), MAX_HEIGHT_FT))


def known_beneath(known: Vantage) -> list[Scene]:
    """For a player, those where the party has been: with no fog, nothing else keeps one secret."""
    state = known.state
    return [
        floor
        for floor in floors_beneath(state, known.scene.id)
        if known.seat.is_gm or floor.visited or any(owned_on(state.tokens, floor.id))
    ]


def ground_beneath(known: Vantage, cells: Sequence[Cell]) -> int:
    """How high a fall through these cells would end, by what a seat knows of the floors below."""
    floors = known_beneath(known)
    if not floors or any(cell in known.bare_mat().terrain for cell in cells):
        return 0
    for floor in floors:
        terrain = known.of(known.seat.but(scene=floor.id)).bare_mat().terrain
        if any(cell in terrain for cell in cells):
            return terrain.highest(cells)
    return 0


def hold_up_or_drop(draft: Draft) -> None:
    """After every command, for those that it has put in the air, or whose floor it has changed."""
    start, state = draft.start, draft.state
    floors = state.scenes.derive(floors_aloft)
    if not floors or draft.retraction or draft.redoes:
        return
    ids = [name for name, (_, new) in state.tokens.since(start.tokens).items() if new]
    if start.terrain is not state.terrain or start.passages is not state.passages:
        ids = list(state.tokens)
    for name in ids:
        token = draft.state.tokens.get(name)
        if token and not (token.riding or token.away) and is_aloft(state.scenes[token.scene]):
            with draft.on(token.scene):
                _hold_up_or_drop(draft, token)


def _hold_up_or_drop(draft: Draft, token: Token) -> None:
    start, old = draft.start, draft.start.tokens.get(token.id)
    in_air, from_ft = over_open_air(draft.state, token), None
    place = attrgetter("scene", "at", "altitude_ft")
    if old and place(old) == place(token) and in_air != over_open_air(start, old):
        from_ft = height_of(mat_of(start, old.scene), old.creature)
    if flies(draft, token) and (from_ft is not None or in_open_air(draft, token)):
        ground = height_of(draft.bare_mat(), token.creature) - token.altitude_ft
        altitude = max(0, min((from_ft or draft.scene.level_ft) - ground, MAX_HEIGHT_FT))
        rise = altitude - token.altitude_ft
        party = with_riders(draft, [token])
        draft.put(*(each.but(altitude_ft=each.altitude_ft + rise) for each in party))
    elif in_open_air(draft, token):
        play(draft, [Drop(token=token.id, from_ft=from_ft)])


class Drop(Step):
    """Down to the first floor that has something under it."""

    tag = "core.drop"
    token: str
    from_ft: int | None = None  # the height that it fell from, unless it came down gently
    blow: str | None = None

    def stands(self, truth: Truth) -> bool:
        return super().stands(truth) and in_open_air(truth, truth[self.token])

    def run(self, draft: Draft, replies: Replies) -> None:
        token, state = draft[self.token], draft.state
        under = [floor.id for floor in floors_beneath(state, token.scene)]
        scene = next((it for it in under if not over_open_air(state, token, it)), under[-1])
        verb = "goes down" if self.from_ft is None else "falls"
        draft.tell(token, f" {verb} to a floor below")
        draft.leave_undo_to_gm()
        with draft.watching(with_riders(draft, [token])):
            self._land(draft, token, scene)

    def _land(self, draft: Draft, token: Token, scene: str) -> None:
        change_floor(draft, token, scene, token.at)
        # Overruling the blow cannot push it back, since the cell is one of another floor.
        blows = (it for it in draft.state.blows.values() if it.token == token.id)
        draft.put(*(blow.but(pushed=None, dropped=None) for blow in blows))
        with draft.on(scene):
            feet = (self.from_ft or 0) - height_of(draft.bare_mat(), draft[token].creature)
            if self.from_ft is not None and feet > 0:
                for each in with_riders(draft, [draft[token]]):
                    draft.announce(Fell(each, feet, self.blow))
            play(draft, [Arrive(token=token.id, cause="fall")])
