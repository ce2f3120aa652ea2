import pytest

from combat.dice.in_notes import pieces_of
from combat.dice.notation import parse


@pytest.mark.parametrize(
    ("notes", "rolls"),
    [
        ("Bite: d20+4, for 2d6 + 1 piercing.", ["d20+4 # Bite", "2d6 + 1 # Bite"]),
        ("HP 7 (2d6)\r\n- Bow: 1d8–1", ["2d6", "1d8–1 # Bow"]),
        ("4d6kh3, 2d6!, 4dF, d% or 5d10>=7", ["4d6kh3", "2d6!", "4dF", "d%", "5d10>=7"]),
        ("Coins 3d6×10 and 1d4+1d6-2", ["3d6×10", "1d4+1d6-2"]),
        ("Fall 2d6 - 10 ft or more", ["2d6"]),
        ("2d6 – 1, 1d4 - 1 piercing, d8 -1 or d6− 2", ["2d6 – 1", "1d4 - 1", "d8 -1", "d6− 2"]),
        ("2d6\u00a0+\u00a01, 1d8\u20111, 3d6 x 10 gp", ["2d6 + 1", "1d8-1", "3d6 × 10"]),
        ("1d6 – 1-2 rats. 1d4 - 1 = bats. 2d6 – 3 rounds", ["1d6", "1d4", "2d6"]),
        ("Schaden 2W6+2", ["2W6+2"]),
        ("[[(1d6+1)*2 # crit]] or [[a friend]]", ["(1d6+1)*2 # crit"]),
        ("R2d2, 3d printer, 2d6s, d0, 1d6x", []),
    ],
)
def test_the_rolls_in_notes_are_found_and_the_text_is_kept(notes, rolls):
    pieces = list(pieces_of(notes))
    assert [piece.dice for piece in pieces if piece.dice] == rolls
    assert all(parse(roll) for roll in rolls)
    assert "".join(piece.text for piece in pieces) == notes.replace("[[(", "(").replace("t]]", "t")
