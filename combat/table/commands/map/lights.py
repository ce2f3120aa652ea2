"""Lights, placed and carried."""

from typing import Annotated, Literal

from pydantic import Field

from combat.limits import MAX_LIGHT_FT
from combat.mat.vision.light import Magic
from combat.model import Flag, Id, Json, Number, Whole
from combat.refusal import Refusal
from combat.table.commands.map.markers import AnyPoint, Colour, add_marker, find, put_marker
from combat.table.commands.tokens.editing import check_sheets_open
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import Beam, Light, Token
from combat.table.state.light_kinds import LIGHT_KINDS, LightKind, light_name


class _Lighting(Command):
    kind: LightKind | None = Field(None, description="Sets all that is not given beside it.")
    range_ft: Annotated[Number, Field(gt=0, le=MAX_LIGHT_FT)] = Field(
        20, description="To the end of its dim light."
    )
    bright_ft: Annotated[Number, Field(ge=0, le=MAX_LIGHT_FT)] | None = Field(
        None, description="Null for half its range."
    )
    colour: Colour = Beam().colour
    angle: Number = Field(360, ge=1, le=360, description="Of a cone, in degrees.")
    facing: Number = Field(0, ge=-360, le=360, description="Degrees clockwise from east.")
    magic: Magic | None = Field(None, description="Only magical light shines in a darkness.")
    on: Flag = True

    def changes(self, range_ft: float, beam: Beam) -> Json:
        """To a light that has this range and beam."""
        given = self.given("kind", "light", "token")
        changes = (LIGHT_KINDS[self.kind].fields if self.kind else {}) | given
        if "facing" in given:
            changes["facing"] %= 360
        if (changes.get("bright_ft", beam.bright_ft) or 0) > changes.get("range_ft", range_ft):
            if "bright_ft" in given:
                raise Refusal("invalid", "Bright light cannot go past the light’s range.")
            changes["bright_ft"] = None
        return changes


class AddLight(_Lighting):
    """Place a light, which shows in a dim or dark scene, or a magical darkness."""

    label = "adding a light"
    type: Literal["add_light"] = "add_light"
    at: AnyPoint

    def perform(self, draft: Draft) -> Json:
        return add_marker(draft, Light, self.changes(self.range_ft, Beam()))


class EditLight(_Lighting):
    """Change the fields given."""

    label = "a change to a light"
    type: Literal["edit_light"] = "edit_light"
    light: Id
    at: AnyPoint = (0, 0)

    def perform(self, draft: Draft) -> None:
        light = find(draft, draft.state.lights, self.light, "light")
        put_marker(draft, light.but(**self.changes(light.range_ft, light)))


class CarryLight(_Lighting):
    """Light, douse, turn or change a token's light. One that has none takes a torch."""

    label = "a change of light"
    for_players = True
    type: Literal["carry_light"] = "carry_light"
    token: Id
    range_ft: Annotated[Whole, Field(gt=0, le=MAX_LIGHT_FT)] = 20

    def perform(self, draft: Draft) -> None:
        before, given = draft.own_token(self.token), self.given("token")
        if not draft.seat.is_gm and (barred := given.keys() - {"kind", "on", "facing"}):
            raise Refusal("forbidden", f"Only the GM can change a light’s {min(barred)}.")
        if self.kind and LIGHT_KINDS[self.kind].beam.magic and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can give a token magical light or darkness.")
        if not (before.light_ft or self.on):
            raise Refusal("invalid", f"{before.name} carries no light.")
        chosen = self if before.light_ft or self.kind else self.model_copy(update={"kind": "torch"})
        if chosen.kind:
            check_sheets_open(draft)
        changes = chosen.changes(before.light_ft, before.light)
        changes["on"] = before.light.on if given.keys() == {"facing"} else self.on
        range_ft = changes.pop("range_ft", before.light_ft)
        token = before.but(light_ft=range_ft, light=before.light.but(**changes))
        # Told while it burns, since that is when others can see who carries it.
        if before.light_ft and before.light.on and not token.light.on:
            draft.tell(before, " ends" if before.light.magic else " puts out", _called(before))
        draft.put(token)
        if token.light.on and (chosen.kind or not before.light.on):
            draft.tell(token, " casts" if token.light.magic else " lights", _called(token))


def _called(token: Token) -> str:
    return f" {light_name(token)}" if token.light.magic else f" a {light_name(token)}"
