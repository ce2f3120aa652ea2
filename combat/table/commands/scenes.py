"""Scenes, and who is on which."""

from typing import Annotated, Literal

from pydantic import Field

from combat.mat.grid import GridKind
from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table import prompts
from combat.table.commands.table import MAX_SEATS
from combat.table.draft import Draft
from combat.table.entities import CellField, Scene, Seat, Side, Token
from combat.table.naming import numbered
from combat.table.requests import Command
from combat.table.scenes import players_on, scene_by_id, things_on
from combat.table.seats import follow_stage
from combat.table.story import GM, ONLOOKERS, strong
from combat.table.travel import travel

MAX_SCENES = 200

_ARRIVAL = "The cell to gather round. By default the scene's entrance, or else a free place."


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
        )
        open_scene(draft, scene)
        return {"id": scene.id}


class ViewScene(Command):
    """Look at another scene. Your commands act on the one that you look at."""

    label = "looking at a scene"
    type: Literal["view_scene"] = "view_scene"
    scene: Id

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.put(draft.seat.but(scene=scene_by_id(draft.state, self.scene).id))


class RenameScene(Command):
    """Give a scene another name."""

    label = "renaming a scene"
    type: Literal["rename_scene"] = "rename_scene"
    scene: Id
    name: Name

    def perform(self, draft: Draft) -> None:
        draft.put(scene_by_id(draft.state, self.scene).but(name=self.name))


class RemoveScene(Command):
    """Delete a scene with all that is on it. Players and their tokens must have left."""

    label = "deleting a scene"
    type: Literal["remove_scene"] = "remove_scene"
    scene: Id

    def perform(self, draft: Draft) -> None:
        state = draft.state
        scene = scene_by_id(state, self.scene)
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
        draft.drop(*things)
        if draft.seat.scene == scene.id:
            draft.put(draft.seat.but(scene=state.stage))


class SetEntrance(Command):
    """Choose where tokens gather when they are sent to the scene that you look at."""

    label = "setting the entrance"
    type: Literal["set_entrance"] = "set_entrance"
    at: CellField | None = Field(None, description="Left out, the scene has none.")

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(self.at)
        draft.put(draft.scene.but(entrance=self.at))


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
        scene = scene_by_id(state, self.scene)
        players = {seat.id: seat for seat in state.seats.values() if seat.is_player}
        if not players.keys() >= set(self.seats or ()):
            raise Refusal("not_found", "There is no such player.")
        away = [seat for seat in players.values() if seat.scene != scene.id]
        going = [seat for seat in away if self.seats is None or seat.id in self.seats]
        party = [token for seat in going for token in self._tokens_of(draft, seat)]
        for token in party:
            prompts.check_free(draft, token)
        if going == away and state.stage != scene.id:
            party += [t for t in state.tokens.values() if t.unclaimed and t.scene == state.stage]
            draft.put(state.table.but(stage=scene.id))
        # Seats first, so that they do not hear how the fight that they leave goes on.
        draft.put(*(seat.but(scene=scene.id) for seat in going))
        following = follow_stage(draft)
        travel(draft, party if self.tokens else [], scene.id, self.at)
        if going:
            names = strong(", ".join(seat.name for seat in going))
            verb = " goes to " if len(going) == 1 else " go to "
            told = (*GM, ONLOOKERS, *(seat.id for seat in going + following))
            draft.tell(names, verb, strong(scene.name), kind="notice", to=told)

    def _tokens_of(self, draft: Draft, seat: Seat) -> list[Token]:
        own = [token for token in draft.state.tokens.values() if token.owner == seat.id]
        if any(token.scene in (seat.scene, self.scene) for token in own):
            return [token for token in own if token.scene == seat.scene]
        # They were only shown the scene that they leave, and their tokens waited elsewhere.
        return own if self.tokens else []


class SendToken(Command):
    """Move one token of the scene that you look at to another. Its player, if any, stays."""

    label = "sending a token to a scene"
    type: Literal["send_token"] = "send_token"
    token: Id
    scene: Id
    at: CellField | None = Field(None, description=_ARRIVAL)

    def perform(self, draft: Draft) -> None:
        token, scene = draft.token(self.token), scene_by_id(draft.state, self.scene)
        if token.scene == scene.id:
            raise Refusal("invalid", f"{token.name} is already in {scene.name}.")
        travel(draft, [token], scene.id, self.at)


def open_scene(draft: Draft, scene: Scene) -> None:
    """Add a scene, and have the GM look at it."""
    # From here on the stage is named, since undo can change which scene is the first.
    draft.put(draft.state.table.but(stage=draft.state.stage))
    draft.put(scene, draft.seat.but(scene=scene.id))
    check_scene_room(draft)


def check_scene_room(draft: Draft) -> None:
    """For a command that has just put a new scene."""
    draft.check_room("scenes", len(draft.state.scenes), MAX_SCENES)


COMMANDS: tuple[type[Command], ...] = (
    AddScene,
    ViewScene,
    RenameScene,
    RemoveScene,
    SetEntrance,
    SendPlayers,
    SendToken,
)
