"""A frightened creature does not willingly move nearer what it fears."""

from collections.abc import Sequence

from combat.rules.fifth.creatures.combatant import in_force_by, source_of
from combat.sdk import Cell, Known, Token


def check_keeps_away(known: Known, token: Token, cells: Sequence[Cell]) -> None:
    """A refusal would betray a source that the seat does not know to be there."""
    if token.waived or not token.conditions:
        return
    given = (held for held, name, _ in in_force_by(token.conditions) if name == "Frightened")
    for fear in filter(None, (known.find(source_of(held)) for held in given)):
        start, *later = (known.feet_between(token.but(at=cell), fear) for cell in cells)
        if any(feet < start for feet in later):
            known.breach(
                "forbidden", f"{token.name} is frightened of {fear.name}, and would go no nearer."
            )
