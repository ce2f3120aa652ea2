"""Cards and their editors, as data that the kit draws."""

from collections.abc import Callable
from typing import Literal

from combat.rules.duel.character.powers import Skill
from combat.rules.duel.plans.cards import FOE, Card
from combat.rules.duel.plans.limits import TRIGGERS
from combat.sdk import Cell, Json, Known, Model, Scenery

# The browser has a picture and a colour for each.
Suit = Literal[
    "attack", "block", "dodge", "move", "talk", "skill", "spell", "heal", "if", "item", "stone",
    "special",
]  # fmt: skip
Namer = Callable[[str], str]
Outcome = Literal["done", "hit", "stopped", "missed", "wasted"]


class Row(Model):
    """One side's cards, face down. It has as many as the side may use, so it tells nothing."""

    token: str
    label: str  # "plan"
    slots: int
    locked: bool


class Rows(Scenery):
    rows: tuple[Row, ...]


class Face(Model):
    suit: Suit
    label: str
    detail: str = ""
    words: str = ""  # the writer's own
    slots: int = 1  # that it fills; free words fill none
    when: "Face | None" = None  # an `if` is made of these two
    then: "Face | None" = None


class Laid(Face):
    """A card of a plan that is being written."""

    problem: str | None = None  # the rule that it breaks
    warning: str | None = None  # lawful, but unlikely to do what its writer hopes
    walk: tuple[Cell, ...] = ()  # as things stand, from the first cell to the last
    cells: tuple[Cell, ...] = ()  # that it would cover


class Pick(Face):
    """A card that can be laid next. Its `action` may need one more field, to be picked."""

    action: Json
    group: str = ""
    why_not: str | None = None
    anyway: bool = False  # it can be laid all the same, and locked against the rules
    places: tuple[Cell, ...] = ()  # for `to`
    tokens: tuple[str, ...] = ()  # for `token_field`
    token_field: str | None = None
    needs_words: bool = False  # for `words`
    # An `if` is its own action, with the `action` of a trigger, and that of a response as `then`.
    triggers: tuple["Pick", ...] = ()
    responses: tuple["Pick", ...] = ()

    @property
    def is_shut(self) -> bool:
        return self.why_not is not None and not self.anyway


class Meter(Model):
    label: str
    used: int
    most: int


class Planner(Model):
    """The answer to a `planner` query."""

    title: str
    slots: int
    laid: tuple[Laid, ...]  # one for each action that was sent
    deck: tuple[Pick, ...]
    meters: tuple[Meter, ...]
    note: str = ""
    refusal: Json | None = None  # what locking it as it is would get


class OrderedCard(Face):
    """A card in the order that the GM may rearrange."""

    id: str
    token: str


class LineUp(Model):
    """The answer to a `line_up` query."""

    order: tuple[OrderedCard, ...]
    armed: tuple[OrderedCard, ...]  # which have no place in the order
    beats: tuple[str, ...]  # what that order would come to, dice aside


def names_known_to(known: Known) -> Namer:
    return lambda token_id: token.name if (token := known.find(token_id)) else "someone"


def suit_of(card: Card) -> Suit:
    if card.stone:
        return "stone"
    if isinstance(skill := card.power, Skill):
        if skill.heals and not skill.damage:
            return "heal"
        return "spell" if skill.damage_type == "magus" else "skill"
    return card.action.do


def trigger_face(when: str) -> Face:
    if when.lower() in TRIGGERS:
        return Face.read({"suit": when.lower(), "label": when.capitalize()})
    return Face(suit="skill", label=when)


def face_of(card: Card, name: Namer) -> Face:
    """It gives no numbers, since the other side sees it too."""
    action = card.action
    other = action.after or action.on
    detail = "to a place" if action.to else ""
    if other and not card.hurts:
        detail = f"{'after' if action.after else 'on'} {'the foe' if other == FOE else name(other)}"
    words = action.words or ""
    face = Face(suit=suit_of(card), label=card.name, detail=detail, words=words, slots=card.slots)
    if card.when:
        return Face(suit="if", label="If", when=trigger_face(card.when), then=face)
    return face


def in_words(face: Face) -> str:
    if face.when and face.then:
        return f"if {in_words(face.when)} then {in_words(face.then)}"
    plain = face.label.lower() == face.suit
    parts = (face.suit if plain else face.label, face.detail, face.words and f"“{face.words}”")
    return " ".join(filter(None, parts))
