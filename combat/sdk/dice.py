"""Dice: fields that hold them, rolling, exact odds, and showing a roll in the log."""

from combat.dice.bounds import bounds
from combat.dice.fields import AmountText, CheckText, meant, reading
from combat.dice.notation import doubled, parse
from combat.dice.odds import chances, chances_by_natural, percent
from combat.dice.rolling import Die, Roll, roll, roll_dice
from combat.dice.terms import Dice, Expression, Keep, Noted, Target, terms_in
from combat.table.engine.rolls import (
    Cup,
    Private,
    Rehearsal,
    Rolled,
    arithmetic,
    check_faces,
    equals,
    leading_to_total,
    only_for,
    roller_and_gm,
    show_faces,
)

__all__ = [
    "AmountText",
    "CheckText",
    "Cup",
    "Dice",
    "Die",
    "Expression",
    "Keep",
    "Noted",
    "Private",
    "Rehearsal",
    "Roll",
    "Rolled",
    "Target",
    "arithmetic",
    "bounds",
    "chances",
    "chances_by_natural",
    "check_faces",
    "doubled",
    "equals",
    "leading_to_total",
    "meant",
    "only_for",
    "parse",
    "percent",
    "reading",
    "roll",
    "roll_dice",
    "roller_and_gm",
    "show_faces",
    "terms_in",
]  # fmt: skip
