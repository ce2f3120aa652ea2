import pytest

from tests.rules.scenes import FIREBALL, fireball


@pytest.mark.parametrize("text", ["/r 2d6+1", "/roll 2D6 + 1", "/R2d6+1"])
def test_r_in_chat_rolls_for_all_to_see(game, text):
    game.rolls(3, 4)
    assert game.ana.do("say", text=text) == {"total": 8}
    assert game.ben.log[-1] == "Ana rolls 2d6+1\n3 + 4 + 1 = 8"
    assert game.ben.cues[-1]["faces"] == [[3, True], [4, True]]


@pytest.mark.parametrize(
    ("command", "fields"),
    [("say", {"text": "/gr 1d20"}), ("roll", {"dice": "d20", "private": True})],
)
def test_a_private_roll_is_for_the_roller_and_the_gm(game, command, fields):
    before = game.ben.log
    game.rolls(17)
    game.ana.do(command, **fields)
    assert game.ana.log[-1] == game.gm.log[-1] == "Ana rolls 1d20\n17 = 17"
    assert (game.ben.log, game.ben.cues) == (before, [])


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("3d6>4", [4, 5, 6], 2),
        ("3d6>=4", [4, 5, 6], 3),
        ("1d6r1", [1, 1, 5], 1),
        ("1d6ro1", [1, 1, 5], 1),
        ("1d6rr1", [1, 1, 5], 5),
    ],
)
def test_comparisons_and_rerolls_mean_what_they_say(game, dice, faces, total):
    game.rolls(*faces)
    assert game.ana.do("roll", dice=dice) == {"total": total}


def test_words_after_a_space_are_a_label_and_text_touching_a_roll_is_an_error(game):
    game.ana.do("say", text="/r 2d6 to climb")
    assert "to climb" in game.ben.log[-1]
    assert "qq" in game.ana.refused("invalid", "say", text="/r 2d6qq")


@pytest.mark.parametrize("text", ["/r", "/gr ", "/r 1d6 = 7", "/r 1d6 = 0"])
def test_a_roll_that_makes_no_sense_is_refused(game, text):
    game.ana.refused("invalid", "say", text=text)


def test_a_roll_too_large_is_refused(game):
    game.ana.refused("too_large", "roll", dice="99999d6")
    game.gm.refused("too_large", "blast", **FIREBALL | {"damage": "99999d6"})


def test_other_words_after_a_slash_are_chat(game):
    game.ana.do("say", text="/rest now")
    assert game.ben.log[-1] == "Ana /rest now"


def test_real_dice_are_marked_and_the_server_rolls_the_rest(game):
    game.rolls(2)
    assert game.ana.do("say", text="/r 3d6 = 6 5") == {"total": 13}
    assert game.ben.log[-1].endswith("real dice")


def test_surplus_faces_are_ignored(game):
    assert game.ana.do("roll", dice="1d6", rolled=[4, 19]) == {"total": 4}


def test_a_blast_and_a_reaction_take_real_dice(game, sel):
    fireball(game, damage="2d6", rolled=[6, 5])
    game.ben.answer(sel, "clear", rolled=[2])
    assert game.hp(sel) == 39
    assert all("real dice" in line for line in game.ana.log[-2:])


@pytest.mark.parametrize("faces", [[21], [15, 9]])
def test_a_face_that_the_die_lacks_is_refused(game, mira, orc, faces):
    game.ana.refused("invalid", "attack", token=mira, target=orc, rolled=faces)


def test_the_gm_can_switch_real_dice_off_for_players(game, mira, orc, sel):
    game.gm.do("configure", real_dice=False)
    game.ana.refused("forbidden", "say", text="/r 1d20 = 20")
    game.ana.refused("forbidden", "attack", token=mira, target=orc, rolled=[20])
    game.ana.refused("forbidden", "blast", token=mira, rolled=[6], **FIREBALL)
    fireball(game)
    prompt = game.ben.prompt(sel)["id"]
    game.ben.refused("forbidden", "answer", prompt=prompt, choice="clear", rolled=[20])
    assert game.gm.do("roll", dice="1d20", rolled=[20]) == {"total": 20}
