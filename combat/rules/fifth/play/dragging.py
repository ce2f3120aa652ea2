"""A grappler that walks out of reach brings its victim along, if it has the movement for that."""

from collections.abc import Iterator, Sequence

from combat import sdk
from combat.rules.fifth.creatures.stored import Mark, mark_of
from combat.rules.fifth.play.movement import points_left
from combat.sdk import Cell, Draft, Replies, Step, Token, Truth, events, quiet
from combat.sdk.mat import CELL_FT, check_place, sizes_larger


def is_grappled(token: Token) -> bool:
    return any("Grappled" in each.details.get("conditions", ()) for each in token.conditions)


def reach_of_grapple(mark: Mark | None) -> int | None:
    """None unless it is a grapple, and no spell's."""
    if mark is None or "Grappled" not in mark.conditions or mark.use.level is not None:
        return None
    return max(mark.use.reach_ft or 0, mark.use.range_ft or 0, CELL_FT)


def _reach_of(holder: Token, token: Token) -> int | None:
    own = (it for it in map(mark_of, token.conditions) if it and it.use.token == holder.id)
    return next(filter(None, map(reach_of_grapple, own)), None)


def _is_light(holder: Token, victim: Token) -> bool:
    return victim.size == "tiny" or sizes_larger(holder.size, victim.size) >= 2


def check_can_drag(known: sdk.Known, holder: Token, cells: Sequence[Cell]) -> None:
    """Or it would lose its grip with no warning, and leave with no opportunity attack."""
    if holder.waived or not known.fights(holder) or 2 * (len(cells) - 1) <= points_left(holder):
        return
    for victim in known.tokens(is_grappled):
        reach = None if _is_light(holder, victim) else _reach_of(holder, victim)
        if reach and known.feet_between(holder.but(at=cells[-1]), victim) > reach:
            most = known.distance(points_left(holder) // 2 * CELL_FT)
            known.breach("too_far", f"{holder.name} can drag {victim.name} {most}, or Let Go.")


def on_walked(truth: Truth, event: events.Moved) -> Iterator[Step]:
    holder, way = event.token, [each.at for each in event.way]
    for token in truth.tokens(is_grappled):
        reach = _reach_of(holder, token)
        if reach and truth.feet_between(holder, token) > reach:
            yield Drag(token=holder.id, target=token.id, way=way, cost=event.cost, reach_ft=reach)


class Drag(Step):
    tag = "fifth.drag"
    token: str
    target: str
    way: tuple[Cell, ...]
    cost: float
    reach_ft: int

    def _place(self, draft: Draft, holder: Token, victim: Token) -> Token | None:
        """On the way that it came by, so that it passes through no wall."""
        way: Sequence[Cell] = self.way[::-1]
        for there in (victim.but(at=cell, altitude_ft=holder.altitude_ft) for cell in way):
            in_reach = draft.feet_between(holder, there) <= self.reach_ft
            if in_reach and not sdk.objection(check_place, draft, there):
                return there
        return None

    def run(self, draft: Draft, replies: Replies) -> list[Step]:
        holder, victim = draft[self.token], draft[self.target]
        extra = (
            0
            if _is_light(holder, victim) or holder.waived or not draft.fights(holder)
            else self.cost
        )
        if extra > points_left(holder):
            draft.tell(holder, " has too little movement left to drag ", victim)
            return []
        if (there := self._place(draft, holder, victim)) is None:
            return []
        draft.put(holder.but(spent=holder.spent + extra))
        paid = quiet(f" · {draft.distance(extra * CELL_FT)} more of its move" * bool(extra))
        draft.tell(holder, " drags ", victim, paid)
        going = sdk.Movement(token=victim.id, cells=(victim.at, there.at), cause="place")
        return [going.but(altitude_ft=there.altitude_ft)]
