"""The actions of a plan or counter, as they are sent."""

from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BeforeValidator, Field, StringConstraints, model_validator

from combat.sdk import CellField, Id, Json, Model, Name
from combat.sdk.sheets import as_lower

Do = Literal["attack", "block", "dodge", "move", "talk", "skill", "if", "item", "special"]
DEFENCES = ("block", "dodge", "move")
FOE = "foe"  # in place of a token's id: whoever is on the other side

# What each action must have, and what else it may have beside words.
_NEEDS = {"talk": {"words"}, "if": {"when", "then"}} | {
    do: {"name"} for do in ("skill", "item", "special")
}
_MAY = {"move": {"to", "after"}, "skill": {"on"}, "item": {"on"}, "special": {"on"}}

Speech = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f\x7f]*$")
]


class Action(Model):
    do: Annotated[Do, BeforeValidator(as_lower)]
    to: CellField | None = Field(None, description="Where a move goes.")
    after: Id | None = Field(None, description="The token that a move follows, or “foe”.")
    name: Name | None = Field(
        None,
        description="Of a skill, item, stone or special.",
        validation_alias=AliasChoices("name", "skill", "item", "special"),
    )
    on: Id | None = Field(None, description="Whom a thing that deals no damage is used on.")
    when: Name | None = Field(None, description="attack, block, dodge, move, or a skill's name.")
    then: "Action | None" = None
    words: Speech | None = Field(None, description="What is said, or else a description.")

    @model_validator(mode="after")
    def _has_its_own_fields(self) -> Self:
        given = {name for name, value in self if value and name != "do"}
        needs = _NEEDS.get(self.do, set())
        if missing := needs - given:
            raise ValueError(f"“{self.do}” needs “{min(missing)}”")
        if stray := given - needs - _MAY.get(self.do, set()) - {"words"}:
            raise ValueError(f"“{self.do}” takes no “{min(stray)}”")
        if self.do == "move" and (self.to is None) == (self.after is None):
            raise ValueError("a move names beforehand either a place (“to”) or a token (“after”)")
        if self.then and self.then.do == "if":
            raise ValueError("an if cannot hold another if")
        return self

    def brief(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)


# More than any plan holds, so that one too long is told which rule it breaks.
Actions = Annotated[tuple[Action, ...], Field(max_length=12)]
