"""What an aim shows before anything is cast: whom it would catch, and whom it would miss."""

from pydantic import Field

from combat.mat.board.heights import band_of
from combat.mat.board.mat import Mat
from combat.mat.board.volumes import Volume, touches
from combat.mat.targeting.shapes import Template
from combat.model import Flag, Id, Json
from combat.refusal import Refusal
from combat.table.engine.hindrances import bears_on
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.indexes.area_volumes import Extent, Plan
from combat.table.play.aiming import Aim, describe
from combat.table.play.areas import outline_of
from combat.table.state.area_effects import Effect
from combat.table.state.zones import AREA, Zone

# Cover and a dive are no help against what lasts.
_EXPOSED: Json = {"cover": "none"} | dict.fromkeys(
    ("reason", "escape_ft", "difficulty_bonus", "escape_to", "way_out")
)


class ShownAim(Aim):
    effect: Effect | None = Field(None, description="To see it as a lasting area would lie.")
    follows: Flag = Field(False, description="As an aura of the caster. It needs an effect.")
    side: Id | None = Field(None, description="Whose allies are spared, with no caster.")
    partial_cover: Flag = Field(True, description="Whether less than full cover is any help.")

    def shown(self, known: Known, spares: bool = True) -> Json:
        """Whom it `spares` is only for the one who aims it to know."""
        if self.effect:
            return self._lasting(known, spares)
        if self.follows or self.side:
            raise Refusal("invalid", f"{'follows' if self.follows else 'side'}: needs an effect.")
        spread = self.spread(known)
        missed = _missed(spread.mat, spread.volume)
        missed.pop(self.token or "", None)
        altitude = _altitude(known, spread.template)
        shown = describe(spread)
        for token, plight in shown["tokens"].items():
            if plight["cover"] != "full":
                plight |= self._cover(known, spread.template, token)
        return shown | {"altitude_ft": altitude, "missed": missed}

    def _cover(self, known: Known, template: Template, token: str) -> Json:
        """As the rule set judges it, where that is not as the mat does."""
        assert isinstance(known, Vantage)
        if not self.partial_cover:
            return {"cover": "none", "reason": None}
        found = None if self.ignores_cover else known.find(token)
        ruled = found and known.rules.cover_in_area(known, template, found)
        return {"cover": ruled[0], "reason": ruled[1]} if ruled else {}

    def _lasting(self, known: Known, spares: bool) -> Json:
        assert isinstance(known, Vantage)
        maker, mat = known.token(self.token) if self.token else None, known.mat()
        if self.follows and not (maker and self.shape == "burst"):
            raise Refusal("invalid", "Only a burst that comes from a token can follow it.")
        outline = outline_of(known, self, maker, self.follows)
        about = {"outline": outline, "token": self.token, "effect": self.effect, "side": self.side}
        area = Zone.read({"id": "aim", "scene": known.scene.id, "kind": AREA} | about)
        bearer = maker.creature if maker and self.follows else None
        extent = Extent(Plan.of(area), known.bare_mat(), bearer)
        missed, caught = _missed(mat, extent.volume), []
        for creature in mat.creatures_on(extent.volume):
            token = known.find(creature.id)
            if token is None or token.id in missed or (bearer and token.id == bearer.id):
                continue
            if spares and not bears_on(known.state, area, token):
                missed[token.id] = "spared"
            elif not token.down or known.rules.perils.harms_the_fallen:
                caught.append(token.id)
        template = self.template(known)
        return {
            "centre": outline.template.named_cell,
            "height_ft": template.origin_ft(mat),
            "altitude_ft": _altitude(known, template),
            "cells": extent.cells,
            "sheltered": [],
            "tokens": dict.fromkeys(caught, _EXPOSED),
            "missed": missed,
        }


def _altitude(known: Known, template: Template) -> int:
    """Of where it is aimed."""
    mat = known.bare_mat()
    cell, feet = template.centre, template.origin_ft(mat)
    if template.toward_ft is not None:
        cell, feet = template.toward or cell, template.toward_ft
    return max(0, feet - mat.terrain[cell].height_ft)


def _missed(mat: Mat, volume: Volume) -> dict[str, str]:
    """Those who would be in it on a flat map."""
    missed = {}
    for creature in mat.creatures_on(volume):
        cells, band = mat.cells_of(creature), band_of(mat, creature)
        if not touches(volume, cells, band):
            under = any(band.top <= volume[cell].bottom for cell in cells if cell in volume)
            missed[creature.id] = "below" if under else "above"
    return missed
