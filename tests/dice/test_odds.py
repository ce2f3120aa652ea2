import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from combat.dice.notation import parse
from combat.dice.odds import Summary, chances, chances_by_natural, summary

EXAMPLES = Path(__file__).parents[3] / "shared" / "dice.json"


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("7", 7, 7, "7"),
        ("3d4-2", 1, 10, "11/2"),
        ("2d%", 2, 200, "101"),
        ("5d6d1x<4max0", 0, 0, "0"),
        ("2dF+1", -1, 3, "1"),
        ("2d6kh", 1, 6, "161/36"),
        ("2d6kl", 1, 6, "91/36"),
        ("3d2dl1", 2, 4, "27/8"),
        ("3d2dh1", 2, 4, "21/8"),
        ("1d6kh3", 1, 6, "7/2"),
        ("1d4ro1", 1, 4, "23/8"),
        ("1d8rr<=2", 3, 8, "11/2"),
        ("1d4min3", 3, 4, "13/4"),
        ("1d4max2", 1, 2, "7/4"),
        ("4d6<3", 0, 4, "4/3"),
        ("4d6cs6", 0, 4, "2/3"),
        ("1d4*1d6", 1, 24, "35/4"),
        ("1d6/2", 0, 3, "3/2"),
        ("6/1d3", 2, 6, "11/3"),
        ("ceil(1d6/2)", 1, 3, "2"),
        ("round(1d6/4)", 0, 2, "1"),
        ("1d2/2+1/2", 0, 1, "1/2"),
        ("floor(1d2/2+1/2)", 1, 1, "1"),
        ("1d4!", 1, None, "10/3"),
        ("1d4!1", 2, None, "10/3"),
        ("1d4!>2", 1, None, "5"),
        ("-1d4!", None, -1, "-10/3"),
        ("1d4!-1d4!", None, None, "0"),
        ("1d4!*0", 0, 0, "0"),
        ("1d10!cs>=8", 0, None, "1/3"),
        ("1d10!cs1", 0, 1, "1/9"),
        ("1d2!/2", 0, None, "1"),
        ("ceil(1d2!/4)", 1, None, "4/3"),
        ("2d2!kl1", 1, None, "5/3"),
        ("2d2!kh1", 1, None, "13/3"),
    ],
)
def test_a_summary_is_exact(text, low, high, mean):
    assert summary(parse(text)) == Summary(low, high, Fraction(mean))


@pytest.mark.skipif(not EXAMPLES.exists(), reason="the list of examples is absent")
def test_every_listed_example_in_any_case_and_spacing():
    for example in json.loads(EXAMPLES.read_text(encoding="utf-8")):
        text = example["expr"]
        expected = Summary(example["min"], example["max"], Fraction(example["mean"]))
        for typed in text, text.upper(), re.sub(r"([0-9]+)", r" \1 ", text):
            assert summary(parse(typed)) == expected, typed


@pytest.mark.parametrize(
    "text",
    ["3d6!", "2d6!>=5/3", "5d10!kh3", "4d6r1!kl2", "round((1d4!+1d2)*1d4!/3)", "5d10!cs>7/2"],
)
def test_exploding_dice_lose_only_a_sliver_and_agree_with_their_mean(text):
    odds = chances(parse(text))
    assert 0 < 1 - sum(odds.values()) < 1e-9
    mean = sum(total * chance for total, chance in odds.items())
    assert abs(mean - summary(parse(text)).mean) < 1e-6


@pytest.mark.parametrize("keep", ["", "kh1", "kl2"])
@pytest.mark.parametrize("clamp", ["max0", "max1", "max3", "min2", "min5", "min2max2"])
def test_a_clamp_leaves_the_mean_of_exploding_dice_right(clamp, keep):
    expression = parse(f"3d4!{clamp}{keep}")
    mean = sum(total * chance for total, chance in chances(expression).items())
    assert abs(mean - summary(expression).mean) < 1e-6


def test_naturals_are_tracked_beside_totals():
    assert chances_by_natural(parse("2d20kh1+7"), 20)[20, 27] == Fraction(39, 400)
    assert chances_by_natural(parse("1d20+1d4+2"), 20)[1, 7] == Fraction(1, 80)
    assert chances_by_natural(parse("1d20+1d20"), 20)[None, 40] == Fraction(1, 400)
