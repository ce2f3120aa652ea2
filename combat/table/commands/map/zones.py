"""Lasting areas, and a rule set's fixtures."""

from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.terrain import Altitude
from combat.model import Flag, Id, Json, Model, Name
from combat.refusal import Refusal
from combat.table.commands.map.markers import find_zone
from combat.table.engine.actions import play
from combat.table.engine.area_time import end_area, lasting
from combat.table.engine.draft import Draft
from combat.table.engine.hindrances import is_known
from combat.table.engine.requests import Command
from combat.table.engine.turns import check_can_act
from combat.table.play.aiming import Aim, AreaFeet
from combat.table.play.areas import change_area, check_area, lay_area, moved
from combat.table.state.area_effects import MAX_SPARED, Effect
from combat.table.state.entities import CellField, Token
from combat.table.state.zones import Outline, Zone

MAX_CELLS = 2_500

Cells = Annotated[
    tuple[CellField, ...], Field(max_length=MAX_CELLS, description="None is the whole scene.")
]


class AddFixture(Command):
    """Paint one of the rule set's kinds of fixture, such as a hazard."""

    label = "painting a hazard"
    type: Literal["add_fixture"] = "add_fixture"
    kind: Name
    cells: Cells = ()
    hidden: Flag = False
    details: Json = Field(default_factory=dict, description="The kind's own fields.")

    def perform(self, draft: Draft) -> Json:
        kinds = {name: kind for name, kind in draft.rules.zones.items() if kind.painted}
        if self.kind not in kinds:
            raise Refusal("invalid", f"kind: these rules have {', '.join(kinds) or 'none'}.")
        draft.check_on_mat(*self.cells)
        details = kinds[self.kind].read(self.details)
        details.check_typed(draft.known(), None)
        fixture = Zone(
            id=draft.new_id(),
            scene=draft.scene.id,
            kind=self.kind,
            cells=tuple(sorted(set(self.cells))),
            hidden=self.hidden,
            details=details.as_json(),
        )
        draft.put(fixture)
        return {"id": fixture.id}


class EditFixture(Command):
    """Change the fields given."""

    label = "a change to a hazard"
    type: Literal["edit_fixture"] = "edit_fixture"
    fixture: Id
    cells: Cells = ()
    hidden: Flag = False
    details: Json = Field(default_factory=dict, description="Only the fields to change.")

    def perform(self, draft: Draft) -> None:
        fixture = find_zone(draft, self.fixture, "fixtures")
        kind = draft.rules.zones[fixture.kind]
        draft.check_on_mat(*self.cells)
        changes = self.given("fixture")
        if "cells" in changes:
            changes["cells"] = sorted(set(self.cells))
            if not kind.painted and len(changes["cells"]) != 1:
                raise Refusal("invalid", "An object lies on one cell.")
        details = kind.read(fixture.details | self.details)
        details.check_typed(draft.known(), kind.read(fixture.details))
        changes["details"] = details.as_json()
        draft.put(fixture.but(**changes))


class RemoveFixture(Command):
    """Take a hazard or an object off the mat."""

    label = "removing a hazard or object"
    type: Literal["remove_fixture"] = "remove_fixture"
    fixture: Id

    def perform(self, draft: Draft) -> None:
        draft.drop(find_zone(draft, self.fixture, "fixtures"))


class AddArea(Aim, Command):
    """Leave an area on the mat. A player names their own token as its caster."""

    label = "leaving an area"
    for_players = True
    type: Literal["add_area"] = "add_area"
    name: Name | None = None
    follows: Flag = Field(False, description="Move with the caster, as an aura. Bursts only.")
    effect: Effect | None = Field(None, description="With none, it is only a drawing.")
    hidden: Flag = Field(False, description="From players. It still acts on them.")

    def perform(self, draft: Draft) -> Json:
        effect = self.effect
        if self.token:
            maker = draft.own_token(self.token)
            if effect and effect.harms and "appear" in effect.on:
                _check_may_strike(draft, maker)
        elif not (draft.seat.is_gm or self.secret_source(draft.known())):
            raise Refusal("invalid", "Select the token that this area comes from.")
        _check_may_hide(draft, self.hidden)
        look = effect.look if effect else None
        usual = "Aura" if self.follows else (look or self.shape).capitalize()
        area, steps = lay_area(draft, self, self.name or usual, effect, self.follows, self.hidden)
        return play(draft, steps) | {"id": area.id}


class EditArea(Command):
    """Move an area, or change the fields given. Whoever it comes onto has entered it."""

    label = "a change to an area"
    for_players = True
    type: Literal["edit_area"] = "edit_area"
    area: Id
    name: Name | None = None
    centre: CellField | None = None
    toward: CellField | None = None
    radius_ft: AreaFeet | None = None
    altitude_ft: Altitude | None = Field(None, description="Of its centre, above the ground.")
    hidden: Flag | None = None
    effect: Json | None = Field(
        None, description="Only the fields to change. Null leaves it a drawing."
    )

    def perform(self, draft: Draft) -> Json:
        old = _own_area(draft, self.area)
        _check_may_hide(draft, bool(self.hidden))
        area = old.but(
            outline=self._outline(draft, old),
            hidden=old.hidden if self.hidden is None else self.hidden,
            details=old.details | ({"name": self.name} if self.name else {}),
        )
        if "effect" in self.model_fields_set:
            area = self._with_effect(draft, area)
        check_area(draft, area, old.effect)
        if area.outline != old.outline and area.effect and area.effect.harms and area.token:
            _check_may_strike(draft, draft.state.tokens[area.token])
        return play(draft, change_area(draft, area))

    def _outline(self, draft: Draft, area: Zone) -> Outline:
        assert area.outline
        outline = moved(draft, area.outline, self.centre) if self.centre else area.outline
        mat = draft.known().bare_mat()
        if self.toward and outline.shape == "burst":
            raise Refusal("invalid", "A burst points nowhere.")
        if self.altitude_ft is not None:
            if outline.follows:
                raise Refusal("invalid", "An aura moves with its token.")
            feet = mat.terrain[outline.centre].height_ft + self.altitude_ft
            rise = feet - outline.template.origin_ft(mat)
            aimed = None if outline.toward_ft is None else outline.toward_ft + rise
            aloft = self.altitude_ft or aimed is not None
            outline = outline.but(height_ft=feet if aloft else None, toward_ft=aimed)
        outline = outline.but(**self.model_dump(include={"toward", "radius_ft"}, exclude_none=True))
        # Refuses a cone or a line that points nowhere.
        outline.template.volume(mat)
        return outline

    def _with_effect(self, draft: Draft, area: Zone) -> Zone:
        if self.effect is None:
            return area.but(effect=None, rounds=None, counted_in=None)
        had = area.effect or Effect()
        effect = _Changed.read({"effect": had.as_json() | self.effect}).effect
        if not draft.seat.is_gm:
            unknown = (each for each in had.spares if not draft.known().find(each))
            effect = effect.but(spares=[*unknown, *effect.spares][:MAX_SPARED])
        area = area.but(effect=effect)
        recounted = "rounds" in self.effect and effect.rounds != area.rounds
        return lasting(draft, area, effect.rounds) if recounted else area


class _Changed(Model):
    """So that a refusal names the field as it was sent."""

    effect: Effect


class RemoveArea(Command):
    """Take an area off the mat. A player can remove those of their own tokens."""

    label = "removing an area"
    for_players = True
    type: Literal["remove_area"] = "remove_area"
    area: Id

    def perform(self, draft: Draft) -> None:
        end_area(draft, _own_area(draft, self.area))


def _own_area(draft: Draft, area_id: str) -> Zone:
    area = draft.zone(area_id)
    if not (area and area.outline and is_known(draft.known(), area)):
        raise Refusal("not_found", "There is no such area.")
    maker = draft.state.tokens.get(area.token or "")
    if not (draft.seat.is_gm or (maker and maker.obeys(draft.seat))):
        raise Refusal("forbidden", "That area is not yours.")
    return area


def _check_may_hide(draft: Draft, hidden: bool) -> None:
    if hidden and not draft.seat.is_gm:
        raise Refusal("forbidden", "Only the GM can hide an area.")


def _check_may_strike(draft: Draft, maker: Token) -> None:
    """A player brings harm onto others only when their token could act."""
    if not draft.seat.is_gm:
        check_can_act(draft, maker)
