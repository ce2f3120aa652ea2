"""The test kit: a table to play in a test, and the properties that every rule set must have."""

from combat.sdk.testing.game import Game, Player
from combat.sdk.testing.properties import check_rule_set

__all__ = ["Game", "Player", "check_rule_set"]
