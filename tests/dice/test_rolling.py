import pytest

from combat.dice.notation import parse
from combat.dice.rolling import Face, roll
from combat.refusal import Refusal


def rolled(text, *faces):
    left = list(faces)
    result = roll(parse(text), lambda sides: left.pop(0))
    assert not left
    return result


def shown(result):
    return "".join(
        part if isinstance(part, str) else f"{'' if part.counted else '~'}{part.value}"
        for part in result.parts
    )


def test_parts_are_faces_and_the_text_between_them():
    assert rolled("1d20+5", 14).parts == (Face(20, 14, True), " + 5")


@pytest.mark.parametrize(
    ("text", "faces", "arithmetic", "total"),
    [
        ("2d6+1d4", [3, 5, 2], "3 + 5 + 2", 10),
        ("10-2d6*2", [1, 2], "10 − (1 + 2) × 2", 4),
        ("4d6kh3", [4, 1, 6, 1], "4 + 1 + 6 + ~1", 11),
        ("2d6ro<3", [1, 2, 5], "~1 → 2 + 5", 7),
        ("1d6rr<3", [1, 2, 5], "~1 → ~2 → 5", 5),
        ("2d6!", [6, 6, 1, 3], "6 + 6 + 1 + 3", 16),
        ("2d6!kl1", [6, 1, 5], "~6 + ~1 + 5", 5),
        ("1d20min10", [3], "3 as 10", 10),
        ("3d10>=8", [8, 7, 10], "(8, 7, 10 ≥ 8)", 2),
        ("3dF", [1, 2, 3], "-1 + 0 + 1", 0),
        ("round(1d6/2)", [5], "round(5 ÷ 2)", 3),
        ("-1d6/2", [5], "−5 ÷ 2", -3),
        ("1d8[fire]", [5], "5 [fire]", 5),
    ],
)
def test_a_roll_shows_its_arithmetic(text, faces, arithmetic, total):
    result = rolled(text, *faces)
    assert (shown(result), result.total) == (arithmetic, total)


def test_a_natural_needs_exactly_one_counted_die():
    assert rolled("2d20kh1+1d4", 3, 20, 1).natural(20) == 20
    assert rolled("1d20r1", 1, 7).natural(20) == 7
    assert rolled("1d20min10", 1).natural(20) == 1
    assert rolled("2d20", 20, 20).natural(20) is None
    assert rolled("1d6", 1).natural(20) is None


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(Refusal, match="cannot show 7"):
        rolled("1d6", 7)
