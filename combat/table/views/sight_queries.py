"""Questions about what one token sees."""

from typing import Literal

from combat.model import Id, Json
from combat.table.engine.requests import Query
from combat.table.engine.vantage import as_gm
from combat.table.engine.world import Known
from combat.table.indexes.occupancy import SharedSight
from combat.table.indexes.optics import lighting_of
from combat.table.indexes.sight import gaze_through
from combat.table.views.fog_view import light_seen


class SightQuery(Query):
    """How well `token` sees `target`: `clear`, `dim` or `unseen`."""

    type: Literal["sight"] = "sight"
    token: Id
    target: Id

    def answer(self, known: Known) -> Json:
        return {"sight": known.sight_of(known.token(self.token), known.token(self.target))}


class EyesQuery(Query):
    """For the GM: the `sight` and `light` of any token, and the `tokens` that it sees."""

    type: Literal["eyes"] = "eyes"
    token: Id

    def answer(self, known: Known) -> Json:
        known = as_gm(known, "see through a token’s eyes")
        state, scene, viewer = known.state, known.scene, known.token(self.token)
        gaze = gaze_through(state, scene, [] if viewer.away else [viewer])
        sight = SharedSight(state.tokens, scene.id, known.grid, frozenset(), gaze, gaze.piercing)
        return {
            "sight": gaze.outlines,
            "light": light_seen(lighting_of(state, scene), gaze),
            "tokens": sorted(sight.ids | {viewer.id}),
        }
