"""The odds against every way that the dice can fall."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from combat.dice.notation import parse
from combat.dice.odds import Summary, chances, chances_by_natural, summary
from combat.dice.rolling import roll
from combat.refusal import Refusal

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)


def joined(*choices):
    return st.tuples(*map(st.sampled_from, choices)).map("".join)


def expressions(repeats):
    dice = joined(
        ["1d4", "2d3", "1d3", "2dF", "3d2"],
        repeats,
        ["", "", "min2", "max2"],
        ["", "", "kh1", "kl1", "kh2", "kl2"],
        ["", "", "", "cs>1", "cs2"],
    )
    terms = st.one_of(dice, st.sampled_from(["2", "3", "-2"]))
    wrappers = st.sampled_from(["", "-", "floor", "ceil", "round"])
    signs = st.sampled_from("+-*/")
    keeps = st.sampled_from(["", "kh1", "kl1", "kh2", "dh1"])
    groups = st.builds("{{{},1d3,{}}}{}{}2".format, dice, terms, keeps, signs)
    return dice | groups | st.builds("{}({}{}{}){}3".format, wrappers, dice, signs, terms, signs)


def accepted(text):
    with suppress(Refusal):
        return parse(text)
    assume(False)


class AnotherDie(Exception):
    pass


def every_roll(throw, most_throws=99):
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        left = list(faces)

        def die(sides, left=left):
            if not left:
                raise AnotherDie(sides)
            return left.pop(0)

        try:
            yield throw(die), chance
        except AnotherDie as wanted:
            (sides,) = wanted.args
            if len(faces) < most_throws:
                waiting += [((*faces, face + 1), chance / sides) for face in range(sides)]


@seeded
@given(expressions(["", "", "ro1"]), st.sampled_from([2, 3, 4]))
def test_odds_equal_the_count_of_every_roll(text, sides):
    expression = accepted(text)
    joint, totals = Counter(), Counter()
    for result, chance in every_roll(lambda die: roll(expression, die)):
        joint[result.natural(sides), result.total] += chance
        totals[result.total] += chance
    if "{" not in text:
        assert chances_by_natural(expression, sides) == joint
    assert chances(expression) == totals
    mean = sum(total * chance for total, chance in totals.items())
    assert summary(expression) == Summary(min(totals), max(totals), mean)


@pytest.mark.parametrize("text", ["1d4!+1", "2d4!2kh1", "2d4!kl1", "2d4rr1", "1d4!cs>2", "1d4r1!"])
def test_open_ended_odds_cover_every_short_roll(text):
    joint = Counter()
    for result, chance in every_roll(lambda die: roll(parse(text), die), most_throws=7):
        joint[result.natural(4), result.total] += chance
    assert sum(joint.values()) > 0.98
    odds = chances_by_natural(parse(text), 4)
    assert all(odds[outcome] >= chance for outcome, chance in joint.items())


@seeded
@given(expressions(["", "!", "!1", "rr1", "ro1!"]), st.integers(0, 999))
def test_rolls_lie_within_their_bounds(text, seed):
    expression, source = accepted(text), Random(seed)
    assert parse(expression.text) == expression
    try:
        ends = summary(expression)
    except Refusal:
        assume(False)
    for _ in range(20):
        total = roll(expression, lambda sides: source.randint(1, sides)).total
        assert ends.min is None or ends.min <= total
        assert ends.max is None or total <= ends.max


@seeded
@given(st.text("0126dfkhlrx!<>=+-*/()[]{},w# −é", max_size=12))
def test_any_text_is_a_roll_or_a_refusal(text):
    with suppress(Refusal):
        parse(text)
