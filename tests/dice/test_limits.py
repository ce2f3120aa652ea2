import pytest

from combat.dice import odds
from combat.dice.notation import doubled, parse
from combat.dice.rolling import roll
from combat.refusal import Refusal


def assert_too_large(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    assert refused.value.code == "too_large"


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ("1 " + "a" * 498, "1 " + "a" * 499),
        ("(" * 10 + "1" + ")" * 10, "(" * 11 + "1" + ")" * 11),
        ("1" + "+1" * 39, "1" + "+1" * 40),
        ("250d6+250d6", "250d6+251d6"),
        ("1d1000", "1d1001"),
        ("1000000", "1000001"),
        ("1d1000*1000000", "1d1000*1000000+1"),
        ("1d20rr<20", "1d21rr<21"),
        ("75d20!>1", "76d20!>1"),
        ("-" * 499 + "1", "(" * 249 + "1" + ")" * 249),
    ],
    ids=lambda text: text[:20],
)
def test_each_limit_has_an_edge(most, too_much):
    parse(most)
    assert_too_large(parse, too_much)


@pytest.mark.parametrize("text", ["40d6", "100d6", "10d10kh5", "20d20", "20d6+20d8", "10d6!"])
def test_large_everyday_rolls_have_odds(text):
    assert min(odds.chances(parse(text))) == odds.summary(parse(text)).min


@pytest.mark.parametrize(
    "text", ["500d1000/2", "100d100kh50", "(99d99*99d99)/2", "9d6!/999", "500d1000!kh9"]
)
def test_costly_odds_are_refused_before_any_work(text, monkeypatch):
    monkeypatch.delattr(odds, "distribution")
    monkeypatch.delattr(odds, "kept_mean")
    monkeypatch.delattr(odds, "stand_in")
    assert_too_large(odds.summary, parse(text))
    if text != "9d6!/999":
        assert_too_large(odds.chances, parse(text))


@pytest.mark.parametrize("text", ["4d6!>4kh3", "4d6!kh3/2", "1d6!/1d4"])
def test_a_mean_without_a_closed_form_is_refused(text):
    assert_too_large(odds.summary, parse(text))


def test_a_plain_sum_has_a_summary_at_any_size():
    assert odds.summary(parse("500d1000")).mean == 250_250


def test_a_die_that_always_explodes_is_stopped():
    assert_too_large(roll, parse("1d6!"), lambda sides: sides)


def test_critical_hits_have_limits_too():
    assert_too_large(doubled, parse("251d6"))
