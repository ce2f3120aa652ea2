"""A creature's sheet, as it is read in play."""

from combat.sdk import Known, Token
from combat.sdk.stat_block import StatBlock


def stat_block_of(known: Known, token: Token) -> StatBlock:
    return StatBlock(title=token.name)
