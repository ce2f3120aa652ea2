"""A token's sheet as it is read in play: the table's bars and counters, and its rolls."""

from combat.rules.plain.actions import rolls_of
from combat.rules.plain.initiative import dice_of
from combat.rules.plain.settings import SavedRoll, settings_of
from combat.sdk import Known, Token
from combat.sdk import stat_block as sheets
from combat.sdk.stat_block import Entry, Part, StatBlock, Tile, line, rolling, tile


def _saved(roll: SavedRoll) -> Entry:
    piece = rolling(roll.dice, roll.dice, roll.name)
    if roll.private and piece.button:
        piece = piece.but(button=piece.button.but(command=piece.button.command | {"private": True}))
    return line(roll.name, piece, "in private" * roll.private)


def _initiative(known: Known, token: Token) -> Tile | None:
    """In a fight its roll also takes its place in the order."""
    dice = dice_of(known, token)
    roll = rolling(dice, dice, "Initiative") if dice else None
    again = sheets.button_for(sheets.buttons_of(known, token), type="roll_initiative")
    return sheets.initiative_tile(known, token, roll.but(button=again) if roll and again else roll)


def stat_block_of(known: Known, token: Token) -> StatBlock:
    save = settings_of(known.table).save
    state = sheets.hp_tile(known, token), *sheets.gauge_tiles(known, token)
    return sheets.laid_out(
        known,
        token,
        tiles=(state, (_initiative(known, token), tile("Save", rolling(save, save, "Save")))),
        parts=[Part(title="Rolls", entries=tuple(map(_saved, rolls_of(known, token))))],
    )
