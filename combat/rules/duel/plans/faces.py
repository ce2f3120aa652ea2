"""How a card reads. It gives no numbers, since the other side sees it too."""

from collections.abc import Callable

from combat.rules.duel.character.powers import Skill
from combat.rules.duel.plans.actions import FOE
from combat.rules.duel.plans.cards import Card
from combat.rules.duel.plans.limits import TRIGGERS
from combat.rules.duel.plans.widgets import Face, Suit
from combat.sdk import Known

Namer = Callable[[str], str]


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
    action = card.action
    other = action.after or action.on
    detail = "to a place" if action.to else ""
    if other and not card.hurts:
        detail = f"{'after' if action.after else 'on'} {'the foe' if other == FOE else name(other)}"
    face = Face(
        suit=suit_of(card),
        label=card.name,
        detail=detail,
        words=action.words or "",
        slots=card.slots,
    )
    if card.when:
        return Face(suit="if", label="If", when=trigger_face(card.when), then=face)
    return face


def in_words(face: Face) -> str:
    if face.when and face.then:
        return f"if {in_words(face.when)} then {in_words(face.then)}"
    plain = face.label.lower() == face.suit
    parts = (face.suit if plain else face.label, face.detail, face.words and f"“{face.words}”")
    return " ".join(filter(None, parts))
