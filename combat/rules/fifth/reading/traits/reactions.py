"""Reactions to being hit."""

from combat.rules.fifth.reading.clauses.pieces import triggered
from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.traits.patterns import ME, ON, Traits
from combat.rules.fifth.reading.wording import (
    DICE,
)
from combat.sdk import Json

trait = Traits()


@trait(
    rf"(?:trigger: {ME} is hit by an? (?P<melee>melee )?attack roll{ON}\. response: )?{ME} adds "
    rf"(?P<ac>\d{{1,2}}) to (?:its|his|her) ac against (?:that attack|the attack|one (?P<one>melee "
    rf")?attack that would hit [a-z]+)(?:, possibly causing (?:it|the attack) to miss)?"
    rf"(?:\. to do so, {ON})?"
)
def _parry(found: Found, name: str) -> Json:
    when = {"tags": ["melee"] * bool(found["melee"] or found["one"])}
    when |= {"seen": True} if "must see" in found[0] else {}  # type: ignore[dict-item]
    return triggered(name, "hit", {"do": "ward", "ac": found["ac"]}, cost="reaction", when=when)


@trait(
    rf"trigger: {ME} is hit by a (melee|ranged) attack roll{ON}\. response: {ME} reduces the "
    rf"damage it takes from the attack by ({DICE})"
)
def _deflect(found: Found, name: str) -> Json:
    ward = {"do": "ward", "less": found[2]}
    return triggered(name, "hit", ward, cost="reaction", when={"tags": [found[1], "weapon"]})


@trait(rf"{ME} halves the damage that it takes from an attack that hits it(?:\. {ON}see{ON})?")
def _dodge(found: Found, name: str) -> Json:
    ward = {"do": "ward", "halves": True}
    return triggered(name, "hit", ward, cost="reaction", when={"seen": True})
