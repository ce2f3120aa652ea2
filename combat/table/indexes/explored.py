"""The explored blocks of each chart."""

from combat.mat.geometry.polygons import Block
from combat.table.state.collection import Changes
from combat.table.state.memories import Explored
from combat.table.state.state import State


class Blocks(dict[Block, Explored]):
    """Of one chart. It is the same object for as long as they are the same."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__


def explored_on(state: State, chart: str) -> Blocks:
    return state.explored.fold(_blocks, chart)


def _blocks(last: Blocks | None, changes: Changes[Explored], chart: str) -> Blocks:
    own = [(it, new) for old, new in changes.values() if (it := new or old) and it.chart == chart]
    if last is not None and not own:
        return last
    blocks = Blocks(last or {})
    for each, new in own:
        if new:
            blocks[each.block] = new
        else:
            del blocks[each.block]
    return blocks
