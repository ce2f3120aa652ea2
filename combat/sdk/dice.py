"""Dice: fields that hold them, rolling, exact odds, and showing a roll in the log."""

from combat.dice.bounds import bounds as bounds
from combat.dice.fields import AmountText as AmountText
from combat.dice.fields import CheckText as CheckText
from combat.dice.fields import meant as meant
from combat.dice.fields import reading as reading
from combat.dice.notation import DiceText as DiceText
from combat.dice.notation import doubled as doubled
from combat.dice.notation import parse as parse
from combat.dice.odds import chances as chances
from combat.dice.odds import chances_by_natural as chances_by_natural
from combat.dice.odds import percent as percent
from combat.dice.rolling import Die as Die
from combat.dice.rolling import Roll as Roll
from combat.dice.rolling import roll as roll
from combat.dice.rolling import roll_dice as roll_dice
from combat.dice.terms import Dice as Dice
from combat.dice.terms import Expression as Expression
from combat.dice.terms import Keep as Keep
from combat.dice.terms import Noted as Noted
from combat.dice.terms import Target as Target
from combat.dice.terms import dice_in as dice_in
from combat.dice.terms import terms_in as terms_in
from combat.table.engine.rolls import Cup as Cup
from combat.table.engine.rolls import Private as Private
from combat.table.engine.rolls import Rehearsal as Rehearsal
from combat.table.engine.rolls import Rolled as Rolled
from combat.table.engine.rolls import arithmetic as arithmetic
from combat.table.engine.rolls import check_faces as check_faces
from combat.table.engine.rolls import equals as equals
from combat.table.engine.rolls import leading_to_total as leading_to_total
from combat.table.engine.rolls import only_for as only_for
from combat.table.engine.rolls import roller_and_gm
from combat.table.engine.rolls import show_faces as show_faces
from combat.table.engine.rolls import sums_known_to as sums_known_to
from combat.table.engine.world import World
from combat.table.state.log import EVERYONE, Audience


def seen_by(world: World, private: bool) -> Audience:
    """Those who see the dice of a command."""
    return roller_and_gm(world) if private else EVERYONE
