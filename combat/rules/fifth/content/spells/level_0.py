"""Cantrips."""

from combat.rules.fifth.content.spells.rows import attack, damage, row, save
from combat.sdk import Json

ROWS: dict[str, Json] = {
    "Fire Bolt": row(attack(damage("(tier)d10", "fire"))),
    "Sacred Flame": row(save("dex", damage("(tier)d8", "radiant"), ignores_cover=True)),
}
