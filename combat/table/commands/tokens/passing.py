"""Taking a passage."""

from typing import Literal

from pydantic import Field

from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.size import SPAN, squeezed
from combat.mat.movement.routes import TOLERANCE
from combat.model import Id, Json
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import Departing
from combat.table.engine.requests import Command
from combat.table.engine.steps import Replies, Step
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.indexes.floors import floors_of
from combat.table.play.movement import budget, too_dear
from combat.table.play.planning import check_can_move
from combat.table.play.riding import Team, team_of
from combat.table.play.travel import Arrive, change_floor
from combat.table.state.entities import Token
from combat.table.state.log import GM, quiet
from combat.table.state.passages import Passage

COST = 1  # move points


class TakePassage(Command):
    """Go through the passage that a token stands on, for 1 move point. A rider takes its mount."""

    label = "taking a passage"
    for_players = True
    type: Literal["take_passage"] = "take_passage"
    token: Id
    passage: Id | None = Field(None, description="Needed only where it stands on several.")

    def perform(self, draft: Draft) -> Json:
        result: Json = {}
        with draft.on(self._floor(draft)):
            known = draft.known()
            team = team_of(known, draft.own_token(self.token))
            end = self._chosen(known, team.mount)
            _check_can_pass(known, team, end)
            # What it has seen there, or has set off, cannot be unseen.
            draft.leave_undo_to_gm()
            if not draft.fights(team.driver) or draft.rules.order.take(draft, team.driver):
                counted = draft.fights(team.mount) or draft.fights(team.driver)
                result = play(draft, [Pass(token=team.mount.id, passage=end.id, paid=counted)])
        there = draft[self.token]
        went = (there.scene, there.at) != (team.mount.scene, team.mount.at)
        waits = {"pending": result["pending"]} if result.get("pending") else {}
        return {"cost": COST if went else 0, "scene": there.scene, "at": list(there.at)} | waits

    def _floor(self, draft: Draft) -> str:
        """The seat's screen may have followed another of its tokens."""
        token, here = draft.state.tokens.get(self.token), draft.scene.id
        near = token and token.obeys(draft.seat) and token.scene in floors_of(draft.state, here)
        return token.scene if token and near else here

    def _chosen(self, known: Vantage, token: Token) -> Passage:
        """One that the seat does not know of is refused as if there were none."""
        ends = [end for end in _under(known, token) if self.passage in (None, end.id)]
        ends = [end for end in ends if not end.exit_only] or ends
        if not ends:
            which = "that" if self.passage else "a"
            raise Refusal("invalid", f"{token.name} is not standing on {which} passage.")
        if len(ends) > 1:
            names = " and ".join(end.called for end in ends)
            raise Refusal("invalid", f"passage: {token.name} is on {names}. Say which.")
        return ends[0]


def _under(known: Vantage, token: Token) -> list[Passage]:
    cells = known.grid.footprint(token.at, token.fills)
    return [end for end in known.passages() if end.at in cells]


def _check_can_pass(known: Vantage, team: Team, end: Passage) -> None:
    mount, called = team.mount, end.called
    check_can_move(known, team)
    if mount.away:
        raise Refusal("invalid", f"{mount.name} is off the mat.")
    if end.exit_only:
        known.breach("forbidden", "That passage only leads here.", gm_only=True)
    if end.locked:
        known.breach("forbidden", f"The way through the {end.kind} is locked.", gm_only=True)
    if mount.altitude_ft > CELL_FT:
        high = known.distance(mount.altitude_ft)
        known.breach("too_far", f"{mount.name} is {high} above {called}. Come down first.")
    if end.kind != "portal" and SPAN[squeezed(mount.size) or mount.size] > 1:
        known.breach("no_route", f"{mount.name} is too large for {called}.")
    if known.bare_mat().terrain[mount.at].pins(mount.gait) and not mount.waived:
        known.breach("no_route", f"{mount.name} is stuck fast.")
    if (left := budget(known, mount, team.driver)) + TOLERANCE < COST:
        known.breach("too_far", too_dear(known, mount, COST, left))


class Pass(Step):
    tag = "core.pass"
    token: str
    passage: str
    paid: bool  # out of this turn's move points
    announced: bool = False

    @property
    def holds(self) -> list[str]:
        return [self.token]

    def stands(self, truth: Truth) -> bool:
        token, end = truth.find(self.token), truth.state.passages.get(self.passage)
        if token and self.announced and (token.helpless or token.held) and not token.waived:
            return False
        return bool(token and end and end.at in truth.grid.footprint(token.at, token.fills))

    def run(self, draft: Draft, replies: Replies) -> list[Step]:
        token, near = draft[self.token], draft.state.passages[self.passage]
        # A portal is no walk.
        walks = not self.announced and near.kind != "portal"
        if answers := [*draft.rules.on(draft, Departing(token))] if walks else []:
            return [*answers, self.but(announced=True)]
        far = draft.state.passages[near.other]
        if token.owner and near.secret:
            draft.put(near := near.but(secret=False), far := far.but(secret=False))
        # Onlookers learn nothing from it of a passage that they do not know.
        knowing = draft.audience(lambda known: _knows(known, near))
        where = quiet(f" · to {draft.state.scenes[far.scene].name}", GM)
        draft.tell(token, f" takes {near.called}", where, to=knowing)
        draft.put(
            token := token.but(spent=token.spent + COST * self.paid * draft.rules.move_rate(token))
        )
        change_floor(draft, token, far.scene, far.at)
        with draft.on(far.scene):
            play(draft, [Arrive(token=token.id, cause="walk")])
        return []


def _knows(known: Known, end: Passage) -> bool:
    return end.in_the_open and known.has_explored(end.at)
