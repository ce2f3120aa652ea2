"""Commands about the table itself: seats and settings."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Literal

from pydantic import Field

from combat.model import Flag, Json, Name
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.events import SettingsChanged
from combat.table.engine.requests import Command
from combat.table.fog.old_imports import hide_old_passages
from combat.table.state.entities import Fog, Seat
from combat.table.state.log import strong
from combat.table.state.names import look_of, visible
from combat.table.state.state import State


class Join(Command):
    """Sent by the server for a seat that is new, so no client may send it."""

    label = "joining"
    for_players = while_paused = True
    type: Literal["join"] = "join"

    def perform(self, draft: Draft) -> Json:
        draft.undo_by = "nobody"
        check_unlocked(draft.state)
        # The stage may have moved since the seat was made.
        seat = draft.seat.but(name=_free_name(draft, draft.seat.name), scene=draft.state.stage)
        draft.seat = seat
        draft.put(seat)
        draft.tell(strong(seat.name), " joins the table", kind="notice")
        slots = draft.fight.slots if draft.fight else ()
        in_turn_order = [draft[slot.token] for slot in slots] + draft.tokens()
        if token := next((token for token in in_turn_order if token.unclaimed), None):
            draft.put(token.but(owner=seat.id, unclaimed=False))
            draft.tell(strong(seat.name), " plays ", token, kind="notice")
        return {"id": seat.id}


def check_unlocked(state: State) -> None:
    if state.table.locked:
        raise Refusal("forbidden", "The GM has locked this table. Ask them to let you in.")


class Rename(Command):
    """Change your own name."""

    label = "a new name"
    for_players = while_paused = True
    type: Literal["rename"] = "rename"
    name: Name = Field(title="Your name")

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        name = _free_name(draft, self.name)
        if name != draft.seat.name:
            draft.put(draft.seat.but(name=name))
            draft.tell(strong(draft.seat.name), " is now ", strong(name), kind="notice")


def _free_name(draft: Draft, name: str) -> str:
    others = [seat for seat in draft.state.seats.values() if seat.id != draft.seat.id]
    # Whatever the GM is called, nobody else is called that.
    return free_name(others + [draft.seat.but(name="GM")] * (not draft.seat.is_gm), name)


def free_name(others: Iterable[Seat], typed: str) -> str:
    name = visible(typed)
    if not name:
        raise Refusal("invalid", "name: this cannot be empty.")
    taken = {look_of(seat.name) for seat in others}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if look_of(each) not in taken)


class Configure(Command):
    """Change any of the table's settings. The others stay as they are."""

    label = "a change of settings"
    type: Literal["configure"] = "configure"
    name: Name | None = None
    scene_name: Name | None = Field(None, title="Scene")
    paused: Flag | None = Field(None, title="Paused: players can only talk")
    locked: Flag | None = Field(None, description="Nobody new can join. Undo leaves this alone.")
    real_dice: Flag | None = Field(None, title="Players may enter real dice")
    sheets_locked: Flag | None = Field(None, title="Lock sheets: only the GM changes them")
    preset: Name | None = Field(None, description="Applied before the other fields.")
    diagonals: Literal["equal", "alternating", "exact", "none"] | None = None
    area_shape: Literal["circle", "diamond", "square"] | None = None
    fog: Fog | None = Field(None, description="Of the scene that you look at.")
    dark: Flag | None = Field(None, description="Under fog by sight, tokens need light to see.")
    own_sight: Flag | None = Field(None, title="Each player sees only through their own tokens")
    options: Json = Field(default_factory=dict, description="Any of the mat's options.")
    settings: Json = Field(default_factory=dict, description="Any of the rule set's settings.")

    def perform(self, draft: Draft) -> None:
        table = draft.table
        options, settings = dict(table.options), table.settings
        if self.preset:
            preset = draft.rules.presets.get(self.preset.lower())
            if preset is None:
                raise Refusal("invalid", f"preset: choose from {', '.join(draft.rules.presets)}.")
            options, settings = options | preset.options, settings | preset.settings
        settings = draft.rules.settings.read(settings | self.settings).as_json()
        draft.rules.check_settings(table.settings, settings)
        if self.scene_name:
            hide_old_passages(draft)
        scene = draft.scene.renamed(self.scene_name) if self.scene_name else draft.scene
        shorthand = self.model_dump(include={"diagonals", "area_shape"}, exclude_none=True)
        draft.put(
            table.but(
                **self.model_dump(
                    include={"name", "paused", "locked", "real_dice", "sheets_locked", "own_sight"},
                    exclude_none=True,
                ),
                options=table.options.read(options | self.options | shorthand),
                settings=settings,
            ),
            scene.but(**self.model_dump(include={"fog", "dark"}, exclude_none=True)),
        )
        if settings != table.settings:
            draft.events += [(each, SettingsChanged()) for each in draft.state.scenes]
        if self.given().keys() == {"locked"}:
            draft.undo_by = "nobody"
        if self.paused not in (None, table.paused):
            draft.undo_by = "nobody"
            draft.tell("The table is paused" if self.paused else "Play goes on", kind="notice")
