"""Changing and removing a token."""

from math import isinf
from typing import Annotated, Literal

from pydantic import Field
from pydantic_core import to_jsonable_python

from combat.mat.board.terrain import Gait
from combat.mat.geometry.size import Size
from combat.model import Flag, Id, Json, Name, Number, Whole
from combat.refusal import Refusal
from combat.table.commands.tokens.fields import (
    DEFAULT_HP,
    PLAYER_FIELDS,
    Everyone,
    Notes,
    Seats,
    check_hp,
    handed_over,
    is_played,
    side_when_played,
)
from combat.table.engine import turns
from combat.table.engine.actions import go_on_without
from combat.table.engine.area_time import leave_zones
from combat.table.engine.blows import tell_health, with_hp_changed
from combat.table.engine.draft import Draft
from combat.table.engine.events import Edited
from combat.table.engine.requests import OnToken
from combat.table.play.placement import check_place
from combat.table.play.shared_sheets import pass_on
from combat.table.play.sheet_changes import tell_changes
from combat.table.state.entities import (
    MONSTERS,
    NEUTRALS,
    Beam,
    HitPoints,
    Icon,
    Initiative,
    MovePoints,
    Range,
    Token,
)
from combat.table.state.log import readers

# What an owner may change, beside the GM.
OWNER_FIELDS = {"name", "icon", "hp", "max_hp", "temp_hp", "sheet", "notes"}
_GAITS: Json = {"walk": "walking", "swim": "swimming too", "climb": "climbing", "fly": "flying"}


class EditToken(OnToken):
    """Change the fields given. Its players may change its name, icon, HP, sheet and notes."""

    label = "a change to a token"
    for_players = True
    type: Literal["edit_token"] = "edit_token"
    name: Name = "Token"
    size: Size = "medium"
    owner: Id | None = None
    shared_with: Seats = ()
    everyone: Everyone = False
    unclaimed: Flag = False
    thing: Flag = Field(False, title="A thing: it holds no cell and takes no turn")
    bystander: Flag = Field(False, title="A bystander: it stays out of fights")
    notes: Notes = ""
    side: Name = MONSTERS
    icon: Icon | None = None
    gait: Gait = Field("walk", title="Moves by", json_schema_extra={"labels": _GAITS})
    sight_ft: Range = Field(120, title="Sees (ft)")
    darkvision_ft: Range = Field(0, title="Darkvision (ft)")
    blindsight_ft: Range = Field(0, title="Blindsight (ft)")
    sees_invisible: Flag = Field(False, title="Sees the invisible")
    light_ft: Range = Field(0, title="Its light reaches (ft)")
    hidden: Flag = Field(False, title="Hidden from players")
    shown: Flag = Field(False, title="Players can read its numbers")
    hp: HitPoints = Field(DEFAULT_HP, title="HP")
    hp_change: Whole = Field(0, ge=-10_000_000, le=10_000_000, description="Damage is negative.")
    max_hp: Annotated[HitPoints, Field(ge=1)] = Field(
        DEFAULT_HP, title="Max HP", json_schema_extra={"counter": True}
    )
    temp_hp: HitPoints = Field(0, title="Temp HP")
    move_points: MovePoints = Field(6, title="Move points")
    move_points_left: Annotated[Number, Field(ge=0, le=2000)] = Field(0, title="Left this turn")
    waived: Flag = Field(False, description="Lift its limits until its turn begins or ends.")
    initiative: Initiative | None = Field(None, title="Fixed initiative")
    sheet: Json = Field(default_factory=dict, description="Only the fields to change.")
    unset: tuple[Id, ...] = Field(
        (), max_length=200, description="Fields of the sheet to take back to their defaults."
    )

    def perform(self, draft: Draft) -> None:
        before = draft.own_token(self.token)
        changes = self.given("token", "hp_change", "unset")
        if not draft.seat.is_gm and (barred := changes.keys() - OWNER_FIELDS):
            raise Refusal("forbidden", f"Only the GM can change {min(barred).replace('_', ' ')}.")
        if self.given("token", "icon", "notes"):
            check_sheets_open(draft)
        edited = self._edited(draft, before, changes)
        token = with_hp_changed(edited, self.hp_change)
        draft.rules.check_sheet(draft.known(), before, token)
        if token.size != before.size:
            draft.check_free(token)
            check_place(draft, token)
        draft.put(token)
        draft.announce(Edited(token, before))
        pass_on(draft, before, token)
        if draft.fight:
            self._in_the_fight(draft, before, token)
        if edited.temp_hp != before.temp_hp:
            draft.tell(token, f" has {edited.temp_hp or 'no'} temporary HP", to=readers(token))
        if self.given().keys() & {"hp", "hp_change"}:
            # Temporary HP that is typed in is neither damage nor healing.
            tell_health(draft, before.but(temp_hp=edited.temp_hp), token, asked=self.hp_change)

    def _edited(self, draft: Draft, before: Token, changes: Json) -> Token:
        if changes.keys() & PLAYER_FIELDS:
            handed = handed_over(draft, before, changes)
            changes |= handed.model_dump(include=PLAYER_FIELDS)
            if is_played(handed) and not is_played(before):
                changes.setdefault("side", side_when_played(before))
        if changes.get("thing", before.thing):
            if changes.get("side", NEUTRALS) != NEUTRALS and "side" in self.given():
                raise Refusal("invalid", f"side: {before.name} is a thing, and takes no side.")
            changes["side"] = NEUTRALS
        changes["sheet"] = self._sheet(draft, before)
        changes["hp"] = self._hp(before)
        if "move_points_left" in changes:
            resized = before.but(move_points=changes.get("move_points", before.move_points))
            allowance = draft.rules.move_points(draft.table, resized)
            if isinf(allowance):
                raise Refusal("invalid", "Moves are not measured at this table.")
            changes["spent"] = allowance - changes.pop("move_points_left")
        if changes.get("light_ft", before.light_ft) != before.light_ft:
            changes["light"] = (
                before.light.but(on=True, bright_ft=None) if before.light_ft else Beam()
            )
        return before.but(**changes)

    def _sheet(self, draft: Draft, before: Token) -> Json:
        for name in self.unset:
            if name not in draft.rules.sheet.model_fields:
                raise Refusal("invalid", f"unset: the sheet has no “{name}”.")
            if name in self.sheet:
                raise Refusal("invalid", f"unset: “{name}” is also given a value.")
        kept = {name: value for name, value in before.sheet.items() if name not in self.unset}
        return draft.rules.sheet.read(kept | self.sheet).as_json()

    def _in_the_fight(self, draft: Draft, before: Token, token: Token) -> None:
        if "initiative" in self.given() and token.initiative is not None:
            turns.set_initiative(draft, token, token.initiative)
        tell_changes(draft, before, token)
        if turns.takes_part(token) and not turns.takes_part(before):
            turns.join(draft, [token])
        elif draft.fights(token) and (token.thing or token.bystander > before.bystander):
            turns.step_out(draft, token)

    def _hp(self, before: Token) -> int:
        given = self.given()
        max_hp: int = given.get("max_hp", before.max_hp)
        hp: int = given.get("hp", before.hp_under(max_hp))
        check_hp(before.name, hp, max_hp)
        return hp


def check_sheets_open(draft: Draft) -> None:
    if draft.table.sheets_locked and not draft.seat.is_gm:
        raise Refusal("forbidden", "The GM has locked the sheets. Ask them to make that change.")


def edit_sheet(draft: Draft, token: Token, *unset: str, **fields: object) -> None:
    """By hand, and so as `edit_token` would: it keeps to the lock, and reaches those who share."""
    EditToken(token=token.id, sheet=to_jsonable_python(fields), unset=unset).perform(draft)


class RemoveToken(OnToken):
    """Take a token off the mat, with its areas and its place in the turn order."""

    label = "removing a token"
    type: Literal["remove_token"] = "remove_token"

    def perform(self, draft: Draft) -> None:
        token = draft.token(self.token)
        if draft.fights(token) and not token.down:
            draft.tell(token, " leaves the fight", kind="notice")
        take_off(draft, token)


def take_off(draft: Draft, token: Token) -> None:
    if draft.fight:
        turns.leave(draft, token)
    leave_zones(draft, token)
    draft.drop(token)
    go_on_without(draft, token)
