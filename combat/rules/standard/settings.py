"""What a table can change about the standard rules, and the presets."""

from typing import Literal

from pydantic import Field

from combat.rules.standard.sheet import Attack, Trait
from combat.sdk import Flag, Model, Preset, Token, Whole, World
from combat.sdk.sheets import Penalty, labelled


class Settings(Model):
    attack_roll: Literal["total", "d20", "pool"] = labelled(
        "total",
        "An attack",
        total="hits if its total meets the Trait",
        d20="does the same, but a natural 20 or 1 decides",
        pool="rolls a pool of d12s for one success",
    )
    half_cover: Literal["unlucky", "bonus"] = labelled(
        "unlucky",
        "Half cover",
        unlucky="makes attacks unlucky and halves blasts",
        bonus="adds a bonus to defence and saves",
    )
    cover_bonus: Whole = Field(2, ge=0, le=20, title="That bonus")
    blast: Literal["way_out", "save"] = labelled(
        "way_out",
        "Someone in a blast",
        way_out="dives for a way out",
        save="saves in place for half",
    )
    instant_actions: Whole | None = Field(
        None, ge=0, le=99, title="Instant actions a turn (empty: any)"
    )
    footing_penalty: Penalty = Field(0, le=20, title="Penalty for each step of poor footing")
    shared_initiative: Flag = Field(True, title="Like monsters share one initiative roll")
    physical: Trait = Field("defence", title="Physical attacks meet")
    mental: Trait = Field("resolve", title="Mental attacks meet")
    social: Trait = Field("resolve", title="Social attacks meet")
    spiritual: Trait = Field("resistance", title="Spiritual attacks meet")

    def trait_against(self, attack: Attack) -> Trait:
        usual: Trait = getattr(self, attack.nature)
        return attack.trait or usual


def settings_of(world: World) -> Settings:
    return Settings.recall(world.table.settings)


def footing_penalty(world: World, token: Token) -> int:
    mat = world.bare_mat()
    steps = max(mat.terrain[cell].poor_footing for cell in mat.cells_of(token.creature))
    return 0 if token.gait == "fly" else steps * settings_of(world).footing_penalty


_STANDARD = {"attack_roll": "total", "half_cover": "unlucky", "blast": "way_out"}

PRESETS = {
    "standard": Preset(title="Standard", settings=_STANDARD, options={"hindrance": "adds_up"}),
    "d20": Preset(
        title="d20",
        settings={"attack_roll": "d20", "half_cover": "bonus", "cover_bonus": 2, "blast": "save"},
        options={"hindrance": "flat"},
    ),
    "pool": Preset(
        title="Pool", settings=_STANDARD | {"attack_roll": "pool"}, options={"hindrance": "adds_up"}
    ),
}
