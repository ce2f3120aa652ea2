"""Putting new tokens on the mat."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.terrain import Altitude, Gait
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import Size
from combat.mat.movement.places import walks_from
from combat.model import Flag, Id, Json, Name, Whole
from combat.refusal import Refusal
from combat.table.commands.tokens.fields import (
    DEFAULT_HP,
    PLAYER_FIELDS,
    Everyone,
    Notes,
    Seats,
    check_hp,
    handed_over,
)
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.floors import is_aloft
from combat.table.play.open_air import flies, in_open_air
from combat.table.play.placement import check_place, places_around
from combat.table.state.entities import (
    HEROES,
    MONSTERS,
    NEUTRALS,
    SENSES,
    CellField,
    HitPoints,
    Icon,
    Initiative,
    MovePoints,
    Range,
    Token,
)
from combat.table.state.log import GM, both
from combat.table.state.names import numbered, unnumbered


class Placing(Command):
    """A command that puts new tokens on the mat."""

    at: CellField
    altitude_ft: Altitude = Field(
        0, description="Above the ground, for a flyer. In open air, by default the floor's level."
    )
    count: Annotated[Whole, Field(ge=1, le=50)] = 1
    owner: Id | None = None
    shared_with: Seats = ()
    everyone: Everyone = False
    unclaimed: Flag = Field(False, description="Give it to the next player who joins.")
    hidden: Flag = False
    linked: Flag = Field(False, description="The group shares an initiative and a sheet.")

    @property
    def is_played(self) -> bool:
        return any(getattr(self, name) for name in PLAYER_FIELDS)

    def place(self, draft: Draft, model: Token) -> Json:
        group = draft.new_id() if self.linked else None
        first = model.but(
            scene=draft.scene.id,
            at=self.at,
            altitude_ft=self.altitude_ft,
            hidden=self.hidden,
            turn_group=group if draft.rules.order.has_initiative else None,
            sheet_group=group,
        )
        first = handed_over(draft, first, self.given())
        first = first.but(side=NEUTRALS) if first.thing else first
        if first.altitude_ft and not draft.rules.flies(first):
            raise Refusal("invalid", f"altitude_ft: {first.name} cannot fly.")
        check_place(draft, first)
        places = places_around(draft.mat(), first.creature, stacked=True)
        if is_aloft(draft.scene):
            places = self._held_up(draft, first, places)
        names = group_names(draft, first, self.count)
        tokens = [first.but(id=draft.new_id(), name=name, at=next(places)) for name in names]
        draft.put(*tokens)
        if draft.fight:
            turns.join(draft, tokens)
        return {"id": tokens[0].id, "ids": [token.id for token in tokens]}

    def _held_up(self, draft: Draft, first: Token, places: Iterator[Cell]) -> Iterator[Cell]:
        """On an upper floor. Flyers that are left in its air are then brought level with it."""
        if flies(draft, first) and (first.altitude_ft or "altitude_ft" not in self.given()):
            return places
        why = f"{first.name} would fall: that is open air. Paint ground there with Terrain."
        if in_open_air(draft, first):
            raise Refusal("invalid", why)
        return (at for at in places if not in_open_air(draft, first.but(at=at)))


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
        check_hp(self.name, hp, max_hp)
        default_points = draft.table.options.move_points
        unplayed = NEUTRALS if self.bystander else MONSTERS
        model = Token(
            **self.model_dump(include={"name", "at", "size", "icon", "gait", "shown", *SENSES}),
            **self.model_dump(include={"thing", "bystander", "notes", "temp_hp"}),
            id="",
            scene=draft.scene.id,
            side=self.side or (HEROES if self.is_played else unplayed),
            hp=hp,
            max_hp=max_hp,
            move_points=default_points if self.move_points is None else self.move_points,
            initiative=self.initiative,
            sheet=draft.rules.sheet.read(self.sheet).as_json(),
        )
        draft.rules.check_sheet(draft.known(), model.but(sheet=draft.rules.blank_sheet), model)
        return self.place(draft, model)
