"""The actions of a plan or counter: as they are sent, and read against a sheet as cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BeforeValidator, Field, StringConstraints, model_validator

from combat.rules.duel.character.powers import Power, Stone
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.character.sheet import Sheet, sheet_of
from combat.sdk import CellField, Code, Id, Json, Known, Model, Name, Refusal, Token, objection
from combat.sdk.mat import steered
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


PLAN, COUNTER = 0, 1
ROW_NAMES = ("plan", "counter")
SLOTS = (3, 2)
FREE_WORDS = 4


@dataclass(frozen=True)
class Card:
    row: int
    index: int
    action: Action  # of an `if`, what it then does
    when: str | None = None
    power: Power | None = None
    stone: Stone | None = None
    free: bool = False  # words that take no action
    void: str | None = None  # why it can no longer be done, if things changed after it was locked
    on_foe: bool = False

    @property
    def id(self) -> str:
        return f"{ROW_NAMES[self.row]}-{self.index}"

    @property
    def do(self) -> str:
        return "nothing" if self.void else self.action.do

    @property
    def name(self) -> str:
        thing = self.power or self.stone
        return thing.name if thing else self.action.name or self.action.do.capitalize()

    @property
    def hurts(self) -> bool:
        """An attack is any action that deals damage."""
        return self.do == "attack" or bool(self.power and self.power.damage and not self.void)

    @property
    def threatens(self) -> bool:
        """Whether a defence can meet it: an attack, or whatever else does the foe no good."""
        harms = self.power and self.on_foe and not (self.power.heals or self.power.restores)
        return self.hurts or bool(harms and not self.void)

    @property
    def defends(self) -> bool:
        return self.do in DEFENCES

    @property
    def whole_turn(self) -> bool:
        return bool(self.stone or (self.power and self.power.one_turn))

    @property
    def ignores_cover(self) -> bool:
        return bool(self.power and self.power.ignores_cover)

    @property
    def slots(self) -> int:
        return 0 if self.free else SLOTS[PLAN] if self.whole_turn else 1

    def fires_on(self, other: "Card") -> bool:
        names = {other.do, other.name.casefold(), "attack" if other.threatens else ""}
        return not (self.void or other.void) and (self.when or "?").casefold() in names


@dataclass(frozen=True)
class Hand:
    """`known` is the writer's, so nothing that is worked out here tells them more."""

    known: Known
    token: Token
    row: int
    foe: Token | None = None  # which the writer may not know
    standing: bool = False  # a counter for whoever may come
    bent: bool = False  # its orders were locked against the rules

    def breach(self, rule: str, code: Code = "invalid") -> None:
        """For a rule that orders can be played without."""
        if not self.bent:
            raise Refusal(code, rule, self.known.may_bend)

    @classmethod
    def for_standing(cls, known: Known, token: Token) -> Self:
        return cls(known, token, COUNTER, standing=True)

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.token)

    @cached_property
    def pace(self) -> int:
        """The points of one move: a rider has its mount's, or none if it cannot steer."""
        if self.token.riding and objection(steered, self.known, self.token):
            return 0
        return (steered(self.known, self.token) if self.token.riding else self.token).move_points

    @cached_property
    def powers(self) -> dict[str, Sequence[Power]]:
        specials = settings_of(self.known.table).specials
        return {"skill": self.sheet.attack_skills, "item": self.sheet.items, "special": specials}

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Power]:
        """Of two with one name, the first."""
        kinds = self.powers.items()
        return {(do, each.name.casefold()): each for do, own in kinds for each in reversed(own)}

    @property
    def opposed(self) -> bool:
        return self.standing or self.foe is not None

    @property
    def known_foe(self) -> Token | None:
        return self.known.find(self.foe.id) if self.foe else None

    @property
    def slots(self) -> int:
        return actions_left(self.token) if self.row == PLAN else SLOTS[COUNTER]

    def token_named(self, name: str | None) -> Token:
        """Its own, if none is named."""
        if name == FOE and self.foe:
            name = self.foe.id
        return self.known.token(name or self.token.id)

    def reach(self, card: Card) -> int:
        return (card.power and card.power.reach) or self.sheet.reach

    def cards(self, actions: Sequence[Action]) -> list[Card]:
        cards, said = [], 0
        for index, written in enumerate(actions):
            action = written.then or written
            power = self._by_name.get((action.do, (action.name or "").casefold()))
            stone = self._stone(action.name or "") if action.do == "item" and not power else None
            words = len((action.words or "").split())
            free = written.do == "talk" and said + words <= FREE_WORDS
            said += words if free else 0
            if written.then and written.words and action.do != "talk":
                action = action.but(words=written.words)
            on_foe = bool(self.foe and action.on in (FOE, self.foe.id))
            card = Card(self.row, index, action, written.when, power, stone, free, on_foe=on_foe)
            cards.append(card)
        return cards

    def _stone(self, name: str) -> Stone | None:
        kind = [word for word in name.lower().split() if word not in ("shirra", "stone")]
        stones = (stone for stone in self.sheet.stones if [stone.kind] == kind)
        return min(stones, key=lambda stone: stone.spent, default=None)


def actions_left(token: Token) -> int:
    """Moves made in the open, before a plan, come out of the same three."""
    return SLOTS[PLAN] - (0 if token.waived else token.used.get("moves", 0))
