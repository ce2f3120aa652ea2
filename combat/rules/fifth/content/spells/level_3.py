"""Spells of 3rd level."""

from combat.rules.fifth.content.spells.rows import (
    area,
    buff,
    change,
    damage,
    do,
    half,
    lay,
    row,
    save,
)
from combat.sdk import Json

ROWS: dict[str, Json] = {
    "Counterspell": row(save("con", do("counter")), triggers=("spell",), when={"seen": True}),
    "Fireball": area("sphere", 20, half("dex", damage("(8+up)d6", "fire"))),
    "Spirit Guardians": area(
        "emanation",
        15,
        lay(
            "enter turn_end",
            half("wis", damage("(3+up)d8", "chosen")),
            inside=buff(change("speed", "halve")),
            look="holy",
        ),
        who="foes",
        options=("Radiant", "Necrotic"),
    ),
}
