"""Making and importing scenes, and who is on which."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from combat.importers.plan import Plan
from combat.limits import MAX_SEATS
from combat.mat.geometry.grid import GridKind
from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table.commands.map.plans import lay_plan, scene_fields
from combat.table.engine.area_time import leave_zones
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.fog.old_imports import hide_old_name, hide_old_passages
from combat.table.indexes.floors import floor_above, floors_of, has_eyes_on, storeys_of
from combat.table.indexes.seating import heroes_of, party_seats
from combat.table.play.following import watched_scene
from combat.table.play.spreading import withdraw_fight
from combat.table.play.travel import go_straight, has_landmark, travel
from combat.table.state.entities import (
    Backdrop,
    CellField,
    Scene,
    Seat,
    Side,
    Token,
)
from combat.table.state.log import GM, ONLOOKERS, Span, quiet, strong
from combat.table.state.names import numbered
from combat.table.state.state import State, on_scene, players_on, things_on

_ARRIVAL = (
    "The cell to gather round. By default where they last stood on that scene, or its entrance, or "
    "beside a player's token, or else a free place that is behind no secret or locked door."
)


class AddScene(Command):
    """Add an empty scene and look at it. Players stay where they are, and learn nothing."""

    label = "adding a scene"
    type: Literal["add_scene"] = "add_scene"
    name: Name | None = None
    width: Side = 30
    height: Side = 20
    grid: GridKind | None = Field(None, description="By default, that of the scene you look at.")

    def perform(self, draft: Draft) -> Json:
        taken = {scene.name for scene in draft.state.scenes.values()}
        scene = Scene(
            id=draft.new_id(),
            name=self.name or numbered("Scene", 1, taken, first=len(taken) + 1)[0],
            width=self.width,
            height=self.height,
            grid=self.grid or draft.scene.grid,
            name_from_file=False,
        )
        open_scene(draft, scene)
        return {"id": scene.id}


class ViewScene(Command):
    """Look at another scene, on which your commands then act. A player can look at a floor of the
    same place on which they have a token.
    """

    label = "looking at a scene"
    for_players = True
    while_paused = True
    type: Literal["view_scene"] = "view_scene"
    scene: Id

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        if not (draft.seat.is_gm or has_eyes_on(draft.state, draft.seat, self.scene)):
            raise Refusal("forbidden", "Only the GM can look at a scene where you have no token.")
        draft.put(draft.seat.but(scene=draft.state.scenes.require(self.scene, "scene").id))


class RenameScene(Command):
    """Give a scene another name, which the players who are there can read."""

    label = "renaming a scene"
    type: Literal["rename_scene"] = "rename_scene"
    scene: Id
    name: Name

    def perform(self, draft: Draft) -> None:
        with draft.on(draft.state.scenes.require(self.scene, "scene").id):
            hide_old_passages(draft)
            draft.put(draft.scene.renamed(self.name))


class RemoveScene(Command):
    """Delete a scene, all that is on it and the passages into it.

    Players and their tokens must have left.
    """

    label = "deleting a scene"
    type: Literal["remove_scene"] = "remove_scene"
    scene: Id

    def perform(self, draft: Draft) -> None:
        state = draft.state
        scene = state.scenes.require(self.scene, "scene")
        things = things_on(state, scene.id)
        staying = [seat.name for seat in players_on(state, scene.id)]
        staying += [thing.name for thing in things if isinstance(thing, Token) and thing.owner]
        if len(state.scenes) == 1:
            raise Refusal("invalid", "A table needs at least one scene.")
        if staying:
            raise Refusal(
                "conflict", f"{staying[0]} is still there. Send them to another scene first."
            )
        # Any other choice of stage could be a scene that the GM means to keep private.
        if scene.id == state.stage:
            raise Refusal(
                "conflict", "New players arrive there. Bring everyone to another scene first."
            )
        with draft.on(scene.id):
            withdraw_fight(draft)
        makers = {zone.token for zone in state.zones.values() if zone.scene != scene.id}
        for maker in (it for it in things if isinstance(it, Token) and it.id in makers):
            leave_zones(draft, maker)
        draft.drop(*things_on(draft.state, scene.id))
        if (above := floor_above(state, scene.id)) and scene.below:
            draft.put(above.but(below=scene.below))
        if draft.seat.scene == scene.id:
            draft.put(draft.seat.but(scene=state.stage))


class SetEntrance(Command):
    """Choose where tokens gather when they are sent to the scene that you look at.

    Those that have been there before then come that way too.
    """

    label = "setting the entrance"
    type: Literal["set_entrance"] = "set_entrance"
    at: CellField | None = Field(None, description="Left out, the scene has none.")

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(self.at)
        departures = () if self.at else draft.scene.departures
        draft.put(draft.scene.but(entrance=self.at, departures=departures))


class SendPlayers(Command):
    """Move players to a scene. Once all are there, new players arrive there too."""

    label = "sending players to a scene"
    type: Literal["send_players"] = "send_players"
    scene: Id
    seats: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_SEATS)] | None = Field(
        None, description="By default, every player."
    )
    at: CellField | None = Field(None, description=_ARRIVAL)
    tokens: Flag = Field(True, description="Bring their tokens.")

    def perform(self, draft: Draft) -> None:
        state = draft.state
        going, party = self._going(state), self._party(state)
        for token in party:
            draft.check_free(token)
        with draft.on(self.scene):
            hide_old_passages(draft)
            hide_old_name(draft)
            scene = draft.scene
        if self._moves_stage(state):
            draft.put(state.table.but(stage=scene.id))
        # Seats first, so that they do not hear how the fight that they leave goes on.
        draft.put(*(seat.but(scene=scene.id) for seat in going))
        following = follow_stage(draft)
        travel(draft, party if self.tokens else [], scene.id, self.at)
        if going:
            names = strong(", ".join(seat.name for seat in going))
            verb = " goes to " if len(going) == 1 else " go to "
            told = (*GM, ONLOOKERS, *(seat.id for seat in going + following))
            place = [strong(scene.name)]
            if scene.name_from_file:
                place = [Span(text="another scene"), quiet(f" · {scene.name}", GM)]
            draft.tell(names, verb, *place, kind="notice", to=told)

    def needs_place(self, state: State) -> bool:
        """Whether, with no `at`, there would be only a guess to go by."""
        party = self._party(state)
        return bool(self.tokens and party) and not has_landmark(state, self.scene, party)

    def _away(self, state: State) -> list[Seat]:
        scene = state.scenes.require(self.scene, "scene")
        return [seat for seat in state.seats.values() if seat.is_player and seat.scene != scene.id]

    def _going(self, state: State) -> list[Seat]:
        players = {seat.id for seat in state.seats.values() if seat.is_player}
        if not players.issuperset(self.seats or ()):
            raise Refusal("not_found", "There is no such player.")
        return [seat for seat in self._away(state) if self.seats is None or seat.id in self.seats]

    def _moves_stage(self, state: State) -> bool:
        return self._going(state) == self._away(state) and state.stage != self.scene

    def _party(self, state: State) -> list[Token]:
        going = self._going(state)
        party = [token for seat in going for token in self._tokens_of(state, seat)]
        leaving = {seat.id for seat in going}
        near = floors_of(state, self.scene)
        looked_at = {seat.scene for seat in going}
        tokens = (
            it for it in state.tokens.values() if it.scene in looked_at or it.scene not in near
        )
        party += [token for token in tokens if _is_left(state, token, leaving)]
        if self._moves_stage(state):
            waiting = on_scene(state.tokens, state.stage)
            party += [token for token in waiting if token.unclaimed or token.everyone]
        if self.seats is None or self._moves_stage(state):
            # A player who has been made a GM is not sent, but their hero keeps with the rest.
            scenes = {state.stage, *(seat.scene for seat in going)}
            promoted = (seat for name in party_seats(state) if (seat := state.seats[name]).is_gm)
            party += [t for seat in promoted for t in heroes_of(state, seat) if t.scene in scenes]
        return list({token.id: token for token in party if token.scene != self.scene}.values())

    def _tokens_of(self, state: State, seat: Seat) -> list[Token]:
        own = heroes_of(state, seat)
        if any(token.scene in (seat.scene, self.scene) for token in own):
            # Whoever leaves a place takes their tokens from all of its floors.
            floors = floors_of(state, seat.scene)
            left = (seat.scene,) if self.scene in floors else floors
            return [token for token in own if token.scene in left]
        # They were only shown the scene that they leave, and their tokens waited elsewhere.
        return own if self.tokens else []


def _is_left(state: State, token: Token, leaving: set[str]) -> bool:
    """Whether a shared token would have none of its players with it. It goes with the last."""
    players = filter(None, map(state.seats.get, token.players))
    here = {seat.id for seat in players if seat.is_player and has_eyes_on(state, seat, token.scene)}
    return bool(here) and here <= leaving


class SendToken(Command):
    """Move one token to another scene, or straight up or down to a floor. Its player stays."""

    label = "sending a token to a scene"
    type: Literal["send_token"] = "send_token"
    token: Id
    scene: Id
    at: CellField | None = Field(None, description=_ARRIVAL)

    def perform(self, draft: Draft) -> None:
        token = self._traveller(draft.state)
        if self.at is None and self._is_storey(draft.state, token):
            go_straight(draft, token, self.scene)
        else:
            travel(draft, [token], self.scene, self.at)

    def _is_storey(self, state: State, token: Token) -> bool:
        return any(each.id == self.scene for each in storeys_of(state, token.scene))

    def needs_place(self, state: State) -> bool:
        """Only for a player's token, which looks round wherever it lands."""
        token = self._traveller(state)
        known = self._is_storey(state, token) or has_landmark(state, self.scene, [token])
        return bool(token.owner) and not known

    def _traveller(self, state: State) -> Token:
        scene = state.scenes.require(self.scene, "scene")
        token = state.tokens.require(self.token, "token")
        if token.scene == scene.id:
            raise Refusal("invalid", f"{token.name} is already in {scene.name}.")
        return token


def open_scene(draft: Draft, scene: Scene) -> None:
    """Add a scene, at the scale of the one that the GM leaves for it."""
    scene = scene.but(cell_size=draft.scene.cell_size, unit=draft.scene.unit)
    # From here on the stage is named, since undo can change which scene is the first.
    draft.put(draft.table.but(stage=draft.state.stage))
    draft.put(scene, draft.seat.but(scene=scene.id))


def follow_stage(draft: Draft) -> list[Seat]:
    """Bring the spectators to the scene that they watch, and return those who came.

    A GM comes too, if another has deleted the scene that they looked at.
    """
    state = draft.state
    if state.scenes is not draft.start.scenes:
        lost = (seat for seat in state.seats.values() if seat.scene not in state.scenes)
        draft.put(*(seat.but(scene=state.stage) for seat in lost if seat.is_gm))
    behind = state.seats.derive(_behind, scene := watched_scene(draft))
    if behind:
        draft.put(*(seat.but(scene=scene) for seat in behind))
    return list(behind)


def _behind(seats: Iterable[Seat], stage: str) -> list[Seat]:
    return [seat for seat in seats if seat.is_spectator and seat.scene != stage]


class ImportMap(Command):
    """Sent by the server for a file that it has read, so no client may send it."""

    label = "importing a map"
    internal = True
    type: Literal["import_map"] = "import_map"
    plan: InstanceOf[Plan]
    backdrop: Backdrop | None = None

    def perform(self, draft: Draft) -> Json:
        fields = {"id": draft.new_id(), "backdrop": self.backdrop, "name_from_file": True}
        scene = Scene.read(scene_fields(self.plan) | fields)
        open_map(draft, scene)
        with draft.on(scene.id):
            lay_plan(draft, self.plan)
        return {"scene": scene.id, "warnings": list(self.plan.warnings)}


def open_map(draft: Draft, scene: Scene) -> None:
    """On a new table, the first map is the one that players are invited to."""
    fresh = _is_unused(draft.state)
    open_scene(draft, scene)
    if fresh:
        draft.put(draft.table.but(stage=scene.id))


def _is_unused(state: State) -> bool:
    alone = not party_seats(state)
    return alone and len(state.scenes) == len(things_on(state, state.stage)) == 1
