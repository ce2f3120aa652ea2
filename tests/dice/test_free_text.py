"""Words beside a roll are a label, change the roll, or are refused. None is swallowed."""

from fractions import Fraction

import pytest

from combat.dice.notation import parse, parse_repeated
from combat.dice.odds import summary
from combat.dice.rolling import roll
from combat.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("1d8 slashing + 2d6 fire", "1d8[slashing]+2d6[fire]"),
        ("1d8+3 Cold Iron+2d6", "1d8+3[Cold Iron]+2d6"),
        ("1d8 (slashing) + 2d6 (fire)", "1d8[slashing]+2d6[fire]"),
        ("1d8 slashing, plus 2d6 fire damage", "1d8[slashing]+2d6[fire damage]"),
        ("1d8 plus 3 minus 1d4", "1d8+3-1d4"),
        ("1d20 attack − 1d4 bane", "1d20[attack]-1d4[bane]"),
        ("1d8 slashing - 1", "1d8[slashing]-1"),
        ("8d6 fire / 2", "8d6[fire]/2"),
        ("(1d8 slashing + 2d6 fire)*2", "(1d8[slashing]+2d6[fire])*2"),
        ("{1d8! trait, 1d6! wild}kh1", "{1d8![trait],1d6![wild]}kh1"),
        ("1d8[axe] magic + 1", "1d8[axe][magic]+1"),
        ("1d20+5 adv", "2d20kh1+5"),
        ("1d20+5 DIS", "2d20kl1+5"),
        ("d20+1d4 Stealth, with disadvantage", "2d20kl1+1d4"),
        ("1d20 adv + 5", "2d20kh1[adv]+5"),
        ("[[1d20+5]] (advantage)", "2d20kh1+5"),
        ("2d20+5 adv", "2d20kh1+5"),
        ("2d20kh advantage", "2d20kh1"),
        ("1d20 adv dis", "1d20"),
        ("1d8+2 adv", "2d8kh1+2"),
        ("2d6+1 with advantage", "{2d6+1,2d6+1}kh1"),
    ],
)
def test_words_never_hide_part_of_a_roll(typed, text):
    assert parse(typed).text == text
    assert parse(text).term == parse(typed).term


@pytest.mark.parametrize(
    ("typed", "low", "high", "mean"),
    [
        ("1d8 slashing + 2d6 fire", 3, 20, 11.5),
        ("1d20+5 adv", 6, 25, 18.825),
        ("1d20+5 dis", 6, 25, 12.175),
        ("5d6!!", 5, None, 21),
        ("{1d8,1d6}kh1", 1, 8, Fraction(251, 48)),
        ("{1d6!,1d6!}kh1", 1, None, summary(parse("2d6!kh1")).mean),
    ],
)
def test_the_odds_are_those_of_what_was_meant(typed, low, high, mean):
    odds = summary(parse(typed))
    assert (odds.min, odds.max, odds.mean) == (low, high, pytest.approx(mean))


def test_a_group_keeps_whole_rolls_with_their_explosions():
    faces = [7, 6, 2]
    assert roll(parse("{1d8!,1d6!}kh1"), lambda sides: faces.pop(0)).total == 8


@pytest.mark.parametrize(
    "label",
    [
        "vs DC 15",
        "range 20/60",
        "attack - 2nd swing",
        "no advantage",
        "disarm the adventurer",
        "half-orc with a double axe",
        "Fireball!",
    ],
)
def test_other_words_are_only_a_label(label):
    assert (parse(f"1d20 {label}").text, parse(f"1d20 {label}").label) == ("1d20", label)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("1d8 or 1d10", "1d10"),
        ("1d20+5 to hit and 1d8+3 damage", "1d8"),
        ("1d8 slashing, 2D6 fire", "2D6"),
        ("1d8 (versatile 1d10)", "1d10"),
        ("1d8 slashing + STR", "+ STR"),
        ("1d20 vs AC 15 + 2", "+ 2"),
        ("2d6 falling - 20 ft", "- 20"),
        ("2d6 fire x2", "x2"),
        ("4d6 stats kh3", "kh3"),
        ("6d10 shoot >= 8", ">= 8"),
        ("4d6 drop lowest", "drop lowest"),
        ("2d20 take higher", "take higher"),
        ("3d6 best 2", "best 2"),
        ("1d20+5 advantge", "advantge"),
        ("1d20 plus five", "plus five"),
        ("2d6 reroll 1s", "reroll 1s"),
        ("3d6 exploding", "exploding"),
        ("2d6+3 crit", "crit"),
        ("8d6 half damage", "half damage"),
        ("4dF create an advantage", "advantage"),
        ("7 adv", "adv"),
    ],
)
def test_what_might_have_changed_the_roll_is_refused_by_name_unless_after_a_hash(typed, named):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    assert refused.value.message.startswith(f"“{named}”")
    dice, words = typed.split(" ", 1)
    assert parse(f"{dice} # {words}").term == parse(dice).term


def test_words_cannot_contradict_the_notation():
    with pytest.raises(Refusal, match="different dice"):
        parse("2d20kl adv")


@pytest.mark.parametrize("typed", ["6x4d6k3", "/r 6 X 4d6k3", "6#4d6k3"])
def test_a_roll_can_be_repeated(typed):
    assert parse_repeated(typed) == (parse("4d6kh3"), 6)


@pytest.mark.parametrize("typed", ["0x1d6", "21x1d6", "2x251d6"])
def test_the_limits_count_every_repeat(typed):
    with pytest.raises(Refusal) as refused:
        parse_repeated(typed)
    assert refused.value.code == "too_large"


def test_advantage_counts_in_square_brackets_too():
    read = parse("1d20+5 [adv]").text
    assert read.startswith("2d20kh1+5")
    assert parse(read).text == read
