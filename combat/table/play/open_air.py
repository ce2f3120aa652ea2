"""The open air round an upper floor, through which tokens come down to the floor below.

Such a floor's painted cells lie at its level and the rest at none, so its edge is a cliff to
routes, pushes and sight. Only what happens at the foot of that cliff is new.
"""

from combat.mat.board.heights import height_of
from combat.mat.geometry.grid import Cell
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import Fell
from combat.table.engine.steps import Replies, Step
from combat.table.indexes.floors import is_open_air, storeys_of
from combat.table.play.riding import with_riders
from combat.table.play.travel import Arrive, change_floor
from combat.table.state.entities import Token
from combat.table.state.state import State


def in_open_air(truth: Truth, token: Token) -> bool:
    """Whether there is nothing to hold it up where it is placed."""
    if truth.state.scenes[token.scene].base != "air" or token.altitude_ft:
        return False
    return _unsupported(truth.state, token.scene, truth.grid.footprint(token.at, token.fills))


def _unsupported(state: State, scene: str, cells: list[Cell]) -> bool:
    return all(is_open_air(state, scene, cell) for cell in cells)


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
        cells, storeys = draft.grid.footprint(token.at, token.fills), storeys_of(state, token.scene)
        under = [each.id for each in storeys[storeys.index(draft.scene) + 1 :]]
        scene = next((each for each in under if not _unsupported(state, each, cells)), under[-1])
        verb = "goes down" if self.from_ft is None else "falls"
        draft.tell(token, f" {verb} to a floor below")
        draft.leave_undo_to_gm()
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
