"""Changing the table's settings."""

from typing import Literal

from pydantic import Field

from combat.mat.vision.light import Level
from combat.model import Flag, Json, Name
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.events import SettingsChanged
from combat.table.engine.requests import Command
from combat.table.fog.old_imports import hide_old_passages
from combat.table.indexes.floors import floors_of, storeys_of
from combat.table.state.entities import Fog, Referee, Scene
from combat.table.state.log import GM, strong
from combat.table.state.scale import UNITS, USUAL_SIZE, CellSize, Unit
from combat.table.state.state import players_on

_REFEREES: Json = {"strict": "only the GM can do it anyway", "advise": "anyone can do it anyway"}


class Configure(Command):
    """Change any of the table's settings. The others stay as they are."""

    label = "a change of settings"
    type: Literal["configure"] = "configure"
    name: Name | None = None
    scene_name: Name | None = Field(None, title="Scene")
    paused: Flag | None = Field(None, title="Paused: players can only talk")
    locked: Flag | None = Field(None, description="Nobody new can join. Undo leaves this alone.")
    referee: Referee | None = Field(
        None, title="When a rule says no", json_schema_extra={"labels": _REFEREES}
    )
    unit: Unit | None = Field(
        None, title="This scene is measured in", json_schema_extra={"labels": dict(UNITS.items())}
    )
    cell_size: CellSize | None = Field(
        None, title="One cell is", description="Left out beside a new `unit`, that unit's usual."
    )
    real_dice: Flag | None = Field(None, title="Players may enter real dice")
    sheets_locked: Flag | None = Field(None, title="Lock sheets: only the GM changes them")
    preset: Name | None = Field(None, description="Applied before the other fields.")
    diagonals: Literal["equal", "alternating", "exact", "none"] | None = None
    area_shape: Literal["circle", "diamond", "square"] | None = None
    fog: Fog | None = Field(
        None, description="Of the scene that you look at. Its floors with none follow."
    )
    lighting: Level | None = Field(None, description="In the dark, tokens need light to see.")
    dark: Flag | None = Field(None, description="Short for a `lighting` of dark, or bright.")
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
        shorthand = self._chosen("diagonals", "area_shape")
        mat_options = table.options.read(options | self.options | shorthand)
        own = self._chosen("name", "paused", "locked", "real_dice", "sheets_locked", "own_sight")
        own |= self._chosen("referee")
        draft.put(table.but(**own, options=mat_options, settings=settings))
        draft.put(
            self._scaled(scene).but(**self._chosen("fog"), lighting=self._lighting(scene.lighting))
        )
        if self.fog and self.fog != "off" and scene.fog != self.fog:
            _fog_floors(draft)
        if settings != table.settings:
            draft.events += [(each, SettingsChanged()) for each in draft.state.scenes]
        if self.given().keys() == {"locked"}:
            draft.undo_by = "nobody"
        if self.paused not in (None, table.paused):
            draft.undo_by = "nobody"
            draft.tell("The table is paused" if self.paused else "Play goes on", kind="notice")

    def _scaled(self, scene: Scene) -> Scene:
        if self.unit and self.unit != scene.unit:
            scene = scene.but(unit=self.unit, cell_size=USUAL_SIZE[self.unit])
        return scene.but(**self._chosen("cell_size"))

    def _lighting(self, level: Level) -> Level:
        if self.lighting and self.dark not in (None, self.lighting == "dark"):
            raise Refusal("invalid", "dark and lighting disagree. Give one of them.")
        if self.lighting or self.dark in (None, level == "dark"):
            return self.lighting or level
        return "dark" if self.dark else "bright"

    def _chosen(self, *names: str) -> Json:
        return self.model_dump(include=set(names), exclude_none=True)


def _fog_floors(draft: Draft) -> None:
    """One with none would be given away whole. A town that the party is in is left alone."""
    state, here = draft.state, draft.scene
    storeys = storeys_of(state, here.id)
    bare = [
        floor
        for floor in (state.scenes[each] for each in floors_of(state, here.id))
        if floor.fog == "off"
        if floor in storeys or not (floor.id == state.stage or players_on(state, floor.id))
    ]
    if bare:
        draft.put(*(floor.but(fog=here.fog) for floor in bare))
        names = ", ".join(floor.name for floor in bare)
        draft.tell("Fog is now on in ", strong(names), " too", kind="notice", to=GM)
