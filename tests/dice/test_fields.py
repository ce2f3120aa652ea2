import pytest

from combat.dice.fields import meant, reading
from combat.table.storage import upgrades

EITHER = "“/” would divide there. Give one roll here, and add another attack."


@pytest.mark.parametrize(
    ("typed", "reads", "said"),
    [
        ("+5", "check", "1d20+5: 6 to 25"),
        (" − 1 to hit", "check", "1d20-1: 0 to 19"),
        ("+1d4+5 adv", "check", "2d20kh1+1d4+5: 7 to 29"),
        ("adv", "check", "2d20kh1: 1 to 20"),
        ("+5+d20", "check", "5+1d20: 6 to 25"),
        ("5", "check", "Always 5, with no die. Write +5 for 1d20+5"),
        ("5-8", "amount", "1d4+4: 5 to 8"),
        ("1 – 6 fire", "amount", "1d6: 1 to 6"),
        ("0 to 3 cold + 2-5 fire", "amount", "1d4-1[cold]+1d4+1[fire]: 2 to 8"),
        ("4-4", "amount", "Always 4"),
        ("5-8d1", "amount", "5-8d1: -3 to -3"),
        ("1d8+1-2", "amount", "1d8+1-2: 0 to 7"),
        ("7 (1d8 + 3) slashing plus 3 (1d6) fire", "amount", "1d8+3[slashing]+1d6[fire]: 5 to 17"),
        ("1-5000", "amount", "A die can have at most 1000 sides."),
        ("1d8/1d10", "amount", EITHER),
        ("+7/+2", "check", EITHER),
        ("8d6/2", "amount", "8d6/2: 4 to 24"),
        ("3d6!", None, "3d6!: 3 or more"),
        ("5-8", None, "Always -3"),
        ("", "check", "Type some dice to roll, such as 1d20+5."),
    ],
)
def test_a_field_says_how_it_was_read(typed, reads, said):
    assert reading(typed, reads) == said
    if said != EITHER:
        assert meant(meant(typed, reads), reads) == meant(typed, reads)


def test_versatile_damage_is_no_average():
    assert meant("1d8+3 (1d10+3)", "amount") == "1d8+3 (1d10+3)"


@pytest.mark.parametrize(
    ("stored", "upgraded"),
    [
        ("1d8 slashing + 2d6 fire", "1d8 slashing + 2d6 fire"),
        ("1d8 or 1d10 in two hands", "1d8 # or 1d10 in two hands"),
        ("2 d 6 + 3 crit", "2 d 6 + 3 # crit"),
        ("2d6x2", "2d6!2"),
        ("6#4d6", "6 # 4d6"),
        ("1-5000", "(1-5000)"),
        ("1d8/1d10", "(1d8/1d10)"),
        ("physical", "physical"),
    ],
)
def test_stored_text_that_is_now_refused_goes_on_rolling(stored, upgraded):
    def snapshot(text):
        token = {"name": stored, "sheet": {"attacks": [{"damage": text}]}}
        deed = {"changes": [["tokens", "a", None, token]]}
        return {"format": 1, "entities": {"tokens": [token]}, "history": [deed]}

    assert upgrades.upgraded(snapshot(stored), ()) == snapshot(upgraded) | {
        "format": 2,
        "rules_version": 1,
    }
