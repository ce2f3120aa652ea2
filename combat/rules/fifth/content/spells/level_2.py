"""Spells of 2nd level."""

from combat.rules.fifth.content.spells.rows import REPEATS, SPELL_DC, area, do, give, lay, row, save
from combat.sdk import Json

ROWS: dict[str, Json] = {
    "Hold Person": row(
        save("wis", give("Paralyzed", repeat=REPEATS)),
        targets="1+up",
        when={"types": ("humanoid",)},
    ),
    "Misty Step": row(do("teleport"), aim="place", range_ft=30),
    "Web": area(
        "cube",
        20,
        lay(
            "enter turn_start",
            save("dex", give("Restrained", until="leaving", escape=SPELL_DC), ignores_cover=True),
            cost=1,
            look="web",
        ),
        by_hand="anchoring it, and burning it",
    ),
}
