"""The table's library of saved creatures."""

from typing import Literal

from pydantic import Field

from combat.model import Flag, Id, Json, Name
from combat.table.commands.tokens.adding import Placing
from combat.table.commands.tokens.fields import (
    side_when_played,
)
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.world import World
from combat.table.state.entities import (
    Saved,
    Token,
)
from combat.table.state.names import numbered, unnumbered


def out_of_play(token: Token) -> Token:
    """With no players, and nothing of a turn or of the rules' own bookkeeping."""
    bare = token.refilled().played_by(())
    return bare.but(
        **dict.fromkeys(("unclaimed", "everyone", "away"), False),
        climb_from=None,
        struck_by=(),
        struck_in="",
        details={},
    )


def unplaced(world: World, token: Token) -> Token:
    """Unhurt, and with no tie to any other."""
    return on_no_scene(world.rules.at_rest(world, token))


def on_no_scene(token: Token) -> Token:
    return out_of_play(token).but(
        **dict.fromkeys(("space", "riding", "turn_group", "sheet_group")),
        id="",
        scene="",
        at=(0, 0),
        hp=token.max_hp,
        temp_hp=0,
        hidden=False,
        conditions=(),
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
        saved = Saved(
            id=old.id if old else draft.new_id(), token=unplaced(draft, token).but(name=name)
        )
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
