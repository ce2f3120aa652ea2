"""Spells of 1st level."""

from combat.rules.fifth.content.spells.rows import (
    advantage,
    attack,
    bonus,
    buff,
    change,
    damage,
    heal,
    row,
)
from combat.sdk import Json

ROWS: dict[str, Json] = {
    "Bless": row(buff(bonus("attack", "1d4"), bonus("save", "1d4")), targets="3+up"),
    "Cure Wounds": row(heal("(2+2*up)d8+mod")),
    "Healing Word": row(heal("(2+2*up)d4+mod")),
    "Guiding Bolt": row(
        attack(
            damage("(4+up)d6", "radiant"),
            buff(advantage("attacked", once=True), until="source_turn_end"),
        )
    ),
    "Magic Missile": row(damage("1d4+1", "force"), targets="3+up", repeats=True),
    "Shield": row(
        buff(
            bonus("ac", 5), change("damage_taken", "immunity", "magic missile"), until="turn_start"
        ),
        triggers=("hit", "targeted"),
        when={"any_tag": ("hit", "magic missile"), "i_lack": ("Shield",)},
    ),
}
