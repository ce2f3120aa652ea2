"""Adding, changing and removing tokens, and the library of saved ones."""

from math import isinf
from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from pydantic_core import to_jsonable_python

from combat.limits import MAX_SEATS, MAX_TOKEN_NOTES
from combat.mat.board.terrain import Gait
from combat.mat.geometry.size import Size
from combat.mat.movement.places import walks_from
from combat.model import Flag, Id, Json, Name, Number, Whole
from combat.refusal import Refusal
from combat.table.engine import turns
from combat.table.engine.actions import go_on_without
from combat.table.engine.draft import Draft
from combat.table.engine.events import Edited
from combat.table.engine.requests import Command, OnToken
from combat.table.indexes.seating import party_seats
from combat.table.play.damage import tell_health, with_hp_changed
from combat.table.play.placement import check_place, places_around
from combat.table.play.shared_sheets import pass_on
from combat.table.play.sheet_changes import tell_changes
from combat.table.state.entities import (
    HEROES,
    MONSTERS,
    NEUTRALS,
    SENSES,
    Beam,
    CellField,
    HitPoints,
    Icon,
    Initiative,
    MovePoints,
    Range,
    Saved,
    Token,
)
from combat.table.state.log import GM, both
from combat.table.state.names import numbered, unnumbered

DEFAULT_HP = 10

# What an owner may change, beside the GM.
OWNER_FIELDS = {"name", "icon", "hp", "max_hp", "temp_hp", "sheet", "notes"}
_GAITS: Json = {"walk": "walking", "swim": "swimming too", "fly": "flying"}
_PLAYERS = {"owner", "shared_with", "everyone", "unclaimed"}
_EVERYONE = "Every player plays it, and so do those who join later."

Seats = Annotated[
    tuple[Id, ...], Field(max_length=MAX_SEATS, description="Those who play it beside its owner.")
]
Notes = Annotated[str, StringConstraints(max_length=MAX_TOKEN_NOTES, pattern=r"^[^\x00]*$")]


class Placing(Command):
    """A command that puts new tokens on the mat."""

    at: CellField
    count: Annotated[Whole, Field(ge=1, le=50)] = 1
    owner: Id | None = None
    shared_with: Seats = ()
    everyone: Flag = Field(False, description=_EVERYONE)
    unclaimed: Flag = Field(False, description="Give it to the next player who joins.")
    hidden: Flag = False
    linked: Flag = Field(False, description="The group shares an initiative and a sheet.")

    @property
    def is_played(self) -> bool:
        return any(getattr(self, name) for name in _PLAYERS)

    def place(self, draft: Draft, model: Token) -> Json:
        group = draft.new_id() if self.linked else None
        first = model.but(
            scene=draft.scene.id,
            at=self.at,
            hidden=self.hidden,
            turn_group=group if draft.rules.order.has_initiative else None,
            sheet_group=group,
        )
        first = _handed_over(draft, first, self.given())
        first = first.but(side=NEUTRALS) if first.thing else first
        check_place(draft, first)
        places = places_around(draft.mat(), first.creature, stacked=True)
        names = group_names(draft, first, self.count)
        tokens = [first.but(id=draft.new_id(), name=name, at=next(places)) for name in names]
        draft.put(*tokens)
        if draft.fight:
            turns.join(draft, tokens)
        return {"id": tokens[0].id, "ids": [token.id for token in tokens]}


def group_names(draft: Draft, first: Token, count: int) -> list[str]:
    """Names that tell new tokens from their like. A lone "Wolf" that they join becomes "Wolf 1"."""
    kin = _kin(draft, first)
    if count == 1 and (not kin or first.owner or first.unclaimed):
        return [first.name]
    taken = {token.name for token in kin}
    for token in (token for token in kin if token.name == first.name):
        [name] = numbered(first.name, 1, taken)
        taken.add(name)
        # Whoever knows only the old one would learn of the new from its number.
        watching = draft.witnesses([token])
        known_alike = set(both(watching, draft.witnesses([first]))) == set(watching)
        if known_alike and not (token.owner or token.unclaimed):
            draft.put(token.but(name=name))
    return numbered(first.name, count, taken)


def _kin(draft: Draft, first: Token) -> list[Token]:
    """A gap in the numbers would give away others, so only those met together share a series."""
    kin = [token for token in draft.tokens() if unnumbered(token.name) == first.name]
    kin = [token for token in kin if first.hidden or not (token.hidden or token.invisible)]
    if kin and draft.scene.fog != "off":
        unseen = draft.witnesses([first]) == GM
        room = set(walks_from(draft.mat(), first.creature) if unseen else ())
        kin = [token for token in kin if token.at in room or draft.witnesses([token]) != GM]
    return kin


def side_when_played(token: Token) -> str:
    """A monster that is handed to a player joins the heroes."""
    return HEROES if token.side == MONSTERS else token.side


class AddToken(Placing):
    """Add a token, or a numbered group around a cell."""

    label = "adding a token"
    type: Literal["add_token"] = "add_token"
    name: Name
    size: Size = "medium"
    side: Name | None = None
    icon: Icon | None = None
    gait: Gait = "walk"
    sight_ft: Range = 120
    darkvision_ft: Range = 0
    blindsight_ft: Range = 0
    sees_invisible: Flag = False
    light_ft: Range = 0
    shown: Flag = False
    thing: Flag = False
    bystander: Flag = False
    notes: Notes = ""
    temp_hp: HitPoints = 0
    hp: HitPoints | None = Field(None, description=f"By default `max_hp`, or else {DEFAULT_HP}.")
    max_hp: HitPoints | None = None
    move_points: MovePoints | None = None
    initiative: Initiative | None = None
    sheet: Json = Field(default_factory=dict)

    def perform(self, draft: Draft) -> Json:
        hp = (self.max_hp or DEFAULT_HP) if self.hp is None else self.hp
        max_hp = self.max_hp or max(hp, 1)
        _check_hp(self.name, hp, max_hp)
        default_points = draft.table.options.move_points
        model = Token(
            **self.model_dump(include={"name", "at", "size", "icon", "gait", "shown", *SENSES}),
            **self.model_dump(include={"thing", "bystander", "notes", "temp_hp"}),
            id="",
            scene=draft.scene.id,
            side=self.side or (HEROES if self.is_played else MONSTERS),
            hp=hp,
            max_hp=max_hp,
            move_points=default_points if self.move_points is None else self.move_points,
            initiative=self.initiative,
            sheet=draft.rules.sheet.read(self.sheet).as_json(),
        )
        draft.rules.check_sheet(draft.known(), model.but(sheet=draft.rules.blank_sheet), model)
        return self.place(draft, model)


class EditToken(OnToken):
    """Change the fields given. Its players may change its name, icon, HP, sheet and notes."""

    label = "a change to a token"
    for_players = True
    type: Literal["edit_token"] = "edit_token"
    name: Name = "Token"
    size: Size = "medium"
    owner: Id | None = None
    shared_with: Seats = ()
    everyone: Flag = Field(False, description=_EVERYONE)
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

    def perform(self, draft: Draft) -> None:
        before = draft.own_token(self.token)
        changes = self.given("token", "hp_change")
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
        if self.given().keys() & {"hp", "hp_change"}:
            # Temporary HP that is typed in is neither damage nor healing.
            tell_health(draft, before.but(temp_hp=edited.temp_hp), token, asked=self.hp_change)

    def _edited(self, draft: Draft, before: Token, changes: Json) -> Token:
        if changes.keys() & _PLAYERS:
            handed = _handed_over(draft, before, changes)
            changes |= handed.model_dump(include=_PLAYERS)
            if _is_played(handed) and not _is_played(before):
                changes.setdefault("side", side_when_played(before))
        if changes.get("thing", before.thing):
            if changes.get("side", NEUTRALS) != NEUTRALS and "side" in self.given():
                raise Refusal("invalid", f"side: {before.name} is a thing, and takes no side.")
            changes["side"] = NEUTRALS
        changes["sheet"] = draft.rules.sheet.read(before.sheet | self.sheet).as_json()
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
        unhurt = before.hp == before.max_hp
        hp: int = given.get("hp", max_hp if unhurt else min(before.hp, max_hp))
        _check_hp(before.name, hp, max_hp)
        return hp


def check_sheets_open(draft: Draft) -> None:
    if draft.table.sheets_locked and not draft.seat.is_gm:
        raise Refusal("forbidden", "The GM has locked the sheets. Ask them to make that change.")


def edit_sheet(draft: Draft, token: Token, **fields: object) -> None:
    """By hand, and so as `edit_token` would: it keeps to the lock, and reaches those who share."""
    EditToken(token=token.id, sheet=to_jsonable_python(fields)).perform(draft)


def _check_hp(name: str, hp: int, max_hp: int) -> None:
    if hp > max_hp:
        raise Refusal("invalid", f"hp: {name} has at most {max_hp}. Raise Max HP first.")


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
    draft.drop(token, *(zone for zone in draft.state.zones.values() if zone.token == token.id))
    go_on_without(draft, token)


def _is_played(token: Token) -> bool:
    return bool(token.owner or token.unclaimed or token.everyone)


def _handed_over(draft: Draft, token: Token, given: Json) -> Token:
    """With the players that a command names. A new owner, or the next to join, has it alone."""
    afresh = "owner" in given or given.get("unclaimed")
    owner = given.get("owner") if afresh else token.owner
    others = given.get("shared_with", () if afresh or "everyone" in given else token.shared_with)
    everyone = given.get("everyone", token.everyone and not (afresh or "shared_with" in given))
    seats = [*filter(None, [owner]), *others]
    for seat in seats:
        if draft.state.seats.require(seat, "seat").is_spectator:
            raise Refusal("invalid", "A spectator cannot play a token.")
    seats += party_seats(draft.state) if everyone else ()
    waiting = given.get("unclaimed", token.unclaimed and not afresh)
    return token.played_by(seats).but(
        everyone=everyone, unclaimed=waiting and not (seats or everyone)
    )


class SaveToken(Command):
    """Keep a token in the library, unhurt and unowned."""

    label = "saving a creature"
    type: Literal["save_token"] = "save_token"
    token: Id
    name: Name | None = Field(None, description="By default the token's, less its number.")
    replace: Flag | None = Field(
        None,
        description="Whether to replace a creature of that name, or keep both. By default it is "
        "replaced only if the name was given, or is the token's whole name.",
    )

    def perform(self, draft: Draft) -> Json:
        token = draft.token(self.token)
        name = self.name or unnumbered(token.name)
        library = {each.token.name: each for each in draft.state.library.values()}
        asked_for = name in (self.name, token.name) if self.replace is None else self.replace
        if name in library and not asked_for:
            name = token.name if token.name not in library else numbered(name, 1, library, 2)[0]
        old = library.get(name)
        fresh = token.refilled().but(
            name=name, hp=token.max_hp, conditions=(), climb_from=None, details={}
        )
        unplaced = fresh.played_by(()).but(
            **dict.fromkeys(("unclaimed", "everyone", "hidden"), False),
            **dict.fromkeys(("space", "riding", "turn_group", "sheet_group")),
            id="",
            scene="",
            at=(0, 0),
            temp_hp=0,
        )
        saved = Saved(id=old.id if old else draft.new_id(), token=unplaced)
        draft.put(saved)
        return {"id": saved.id}


class PlaceSaved(Placing):
    """Add a token from the library, or a numbered group around a cell."""

    label = "placing a saved creature"
    type: Literal["place_saved"] = "place_saved"
    saved: Id

    def perform(self, draft: Draft) -> Json:
        model = draft.state.library.require(self.saved, "creature in the library").token
        side = side_when_played(model) if self.is_played else model.side
        return self.place(draft, model.but(side=side))


class RemoveSaved(Command):
    """Take a creature out of the library. Tokens placed from it stay."""

    label = "removing a saved creature"
    type: Literal["remove_saved"] = "remove_saved"
    saved: Id

    def perform(self, draft: Draft) -> None:
        draft.drop(draft.state.library.require(self.saved, "creature in the library"))
