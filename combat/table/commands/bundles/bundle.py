"""What goes from one table to another, but for the pictures. See docs/keeping.md."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from combat.model import Json, Model, Name, Words
from combat.table.engine.facts import Fact
from combat.table.state.entities import (
    Chunk,
    Entity,
    Light,
    Mark,
    Note,
    Reference,
    Saved,
    Scene,
    Token,
    Wall,
)
from combat.table.state.passages import Passage
from combat.table.state.props import Prop
from combat.table.state.zones import Zone

Kind = Literal["hero", "library", "scene"]
MAX_FACTS = 300  # of one creature

_HELD_BY: dict[Kind, set[str]] = {"hero": {"tokens"}, "library": {"library"}}


class Contents(Model):
    """Under the names of a state's collections, so that the upgrades of a snapshot apply."""

    scenes: tuple[Scene, ...] = ()
    terrain: tuple[Chunk, ...] = ()
    walls: tuple[Wall, ...] = ()
    props: tuple[Prop, ...] = ()
    lights: tuple[Light, ...] = ()
    marks: tuple[Mark, ...] = ()
    notes: tuple[Note, ...] = ()
    zones: tuple[Zone, ...] = ()
    passages: tuple[Passage, ...] = ()
    tokens: tuple[Token, ...] = ()
    library: tuple[Saved, ...] = ()
    references: tuple[Reference, ...] = ()

    @property
    def entities(self) -> list[Entity]:
        return [entity for _, held in self for entity in held]


class Bundle(Model):
    kind: Kind
    rules: Name
    rules_title: Name
    entities: Contents
    # By the id of a token or a saved creature. They are worked out by the rules that it leaves,
    # which the next server may not have.
    facts: dict[str, Annotated[tuple[Fact, ...], Field(max_length=MAX_FACTS)]] = Field(
        default_factory=dict
    )
    left_behind: Annotated[tuple[Words, ...], Field(max_length=20)] = ()

    @model_validator(mode="after")
    def _holds_what_its_kind_does(self) -> Self:
        held = self.entities
        filled = {name for name, entities in held if entities} - {"references"}
        if self.kind == "scene":
            fits = len(held.scenes) == 1 and not held.library
        else:
            fits = filled == _HELD_BY[self.kind] and len(held.tokens) <= 1
        if not fits:
            raise ValueError(f"it does not hold one {self.kind}")
        times = Counter((entity.collection, entity.id) for entity in held.entities)
        if max(times.values()) > 1:
            raise ValueError("it has two things with one id")
        return self

    @property
    def references(self) -> dict[str, Json]:
        return {each.id: each.figures for each in self.entities.references}
