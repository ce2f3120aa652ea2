import pytest

from combat.dice.notation import DiceText, doubled, parse
from combat.model import Model
from combat.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("7", "7"),
        ("D20", "1d20"),
        ("+ 2 d 6 + 3", "2d6+3"),
        ("1d4 − 1", "1d4-1"),
        ("1d4\u00a0\u2014\u202f1\u200b", "1d4-1"),
        ("\uff12\uff24\uff16\uff0b\uff11", "2d6+1"),
        ("3d6 × 10 ÷ 4", "3d6*10/4"),
        ("/r 1d20+-2", "1d20-2"),
        ("/ROLL 1d20--2", "1d20+2"),
        ("d %", "1d100"),
        ("4 D F kh 2", "4dFkh2"),
        ("2d20 K + 7", "2d20kh1+7"),
        ("4d6 d 1", "4d6dl1"),
        ("4d6kh3r1", "4d6ro1kh3"),
        ("1d10 x 10", "1d10!"),
        ("6d10 ≥ 8", "6d10>=8"),
        ("6d10cs>=8!", "6d10!cs>=8"),
        ("1 + CEIL ( 1d6 / 2 )", "1+ceil(1d6/2)"),
        ("1d8 [Cold Iron] + 2", "1d8[Cold Iron]+2"),
        ("2W6+3", "2d6+3"),
        ("W20 + 2 w 6", "1d20+2d6"),
        ("5d6!!", "5d6!"),
        ("[[1d20+5]]", "1d20+5"),
        ("/r [[ 1d8[fire] ]]", "1d8[fire]"),
        ("[[1d6+1]]*[[2+[[1d4]]]]", "(1d6+1)*(2+(1d4))"),
        ("{1d8!,1d6!}kh1", "{1d8!,1d6!}kh1"),
        ("{ 1d20 + 5, 10, d4 } d 1 + 2", "{1d20+5,10,1d4}dl1+2"),
        ("{1d6, 1d8-1}", "(1d6+(1d8-1))"),
        ("max(1d6 - 2, 1)", "{1d6-2,1}kh1"),
        ("!r 4d6mi2pl1", "4d6min2dl1"),
        ("2d6e6ma5", "2d6!max5"),
    ],
)
def test_notation_is_read_as_people_type_it(typed, text):
    assert (parse(typed).text, parse(typed).label) == (text, "")
    assert {parse(typed)} == {parse(text)}


@pytest.mark.parametrize("roll", ["2d6", "1d20+5", "4dF", "3d6!", "2d20kh", "(1d4)"])
def test_words_after_a_space_are_a_label(roll):
    labels = "damage, Dex, radiant, fire, kick, x-ray, minor, max damage, round 2, 2nd attack"
    for label in [*labels.split(", "), "(hidden)", "Épée − off hand", "floor trap"]:
        expression = parse(f"{roll} {label}")
        assert (expression.text, expression.label) == (parse(roll).text, label)


def test_a_hash_makes_a_label_of_anything():
    assert parse("4d6#kh3").label == parse("4d6 # kh3").label == "kh3"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("2d6qq", "“qq”"),
        ("2d6Radiant", "“Radiant”"),
        ("1d20 + dex", "“dex”"),
        ("2d6 1d4", "“1d4”"),
        ("hello", "“hello” is not a roll"),
        ("", "Type some dice"),
        ("1d6+", "missing"),
        ("(1d6", "never closed"),
        ("1d6*1.5", "whole numbers"),
        ("3d6x10", "To multiply"),
        ("2d6 x 2", "To multiply"),
        ("3d6!7", "never explode"),
        ("6x4d6k3", "6 separate rolls"),
        ("{4d6+3d8}kh3", "commas"),
        ("{1d6,1d8}dl2", "keeps none"),
        ("{1d6,1d8", "never closed"),
        ("5d6!!cs>7", "“!!”"),
        ("4d6kh3kl1", "twice"),
        ("0d6", "no dice"),
        ("1d0", "one side"),
        ("2d6dl2", "keeps none"),
        ("1d6min5max2", "above"),
        ("4dF!", "Fate"),
        ("4d6!kh2cs>3", "not both"),
        ("1d1!", "never stop"),
        ("1d6rr<7", "never stop"),
        ("1d6rr<6!", "never stop"),
        ("1d6/0", "zero"),
        ("1d6/(1d4-2)", "zero"),
        ("1d6/(1/2)", "zero"),
        ("10/1d6!", "exploding"),
    ],
)
def test_a_mistake_is_explained(typed, said):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    assert refused.value.code == "invalid"
    assert said in refused.value.message


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("1d8+2d6[fire]+3", "2d8+4d6[fire]+3"),
        ("(2d6ro<3+1)*2", "(4d6ro<3+1)*2"),
        ("2d6kh1+1", "(2d6kh1+2d6kh1)+1"),
        ("7", "7"),
        ("{1d8,1d6+1}kh1", "{2d8,2d6+1}kh1"),
    ],
)
def test_a_critical_hit_doubles_only_the_dice(typed, text):
    assert doubled(parse(f"{typed} axe")) == parse(f"{text} axe")


def test_a_field_holds_only_text_that_parses():
    class Attack(Model):
        damage: DiceText

    assert Attack.read({"damage": "2d6 fire"}).damage == "2d6 fire"
    with pytest.raises(Refusal, match="damage: “qq”"):
        Attack.read({"damage": "2d6qq"})
