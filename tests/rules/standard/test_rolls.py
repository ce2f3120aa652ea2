import pytest

from tests.rules.standard.scenes import FIREBALL, fireball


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


def test_real_dice_are_marked_and_the_server_rolls_the_rest(game):
    game.rolls(2)
    assert game.ana.do("say", text="/r 3d6 = 6 5") == {"total": 13}
    assert game.ben.log[-1].endswith("6 + 5 + 2 = 13 · only 6, 5 from real dice")


@pytest.mark.parametrize("typed", ["2d6 = 3 4", "2d6 =3+4", "2d6 axe = 3, 4", "2d6 = 3 4 axe"])
def test_faces_follow_an_equals_sign(game, typed):
    assert game.ana.do("say", text=f"/r {typed}") == {"total": 7}
    assert game.ben.log[-1].endswith("3 + 4 = 7 · real dice")


@pytest.mark.parametrize("face", ["abc", 0, -1, 2.5, True, 1001])
def test_what_is_no_face_is_refused_in_plain_words(game, face):
    said = game.ana.refused("invalid", "roll", dice="1d6", rolled=[face])
    assert said.startswith(f"Real dice: no die shows “{face}”.")


def test_the_log_shows_how_a_roll_was_read(game):
    game.rolls(3, 17)
    assert game.ana.do("say", text="/r d20+5 Stealth adv") == {"total": 22}
    assert game.ben.log[-1] == "Ana rolls 2d20kh1+5 · Stealth adv\n3 + 17 + 5 = 22"


def test_six_times_is_six_rolls(game):
    game.rolls(*(face for face in range(1, 7) for _ in range(4)))
    assert game.ana.do("say", text="/r 6x4d6k3")["totals"] == [3, 6, 9, 12, 15, 18]
    assert game.ben.log[-1].splitlines()[::6] == ["Ana rolls 4d6kh3, 6 times", "6 + 6 + 6 + 6 = 18"]


def test_the_gm_rolls_in_private_for_themself_alone(game, mira):
    before = game.ana.log
    game.gm.do("roll", dice="1d20", token=mira, private=True)
    assert (game.ana.log, game.ana.cues) == (before, [])
    assert game.gm.log[-1].startswith("Mira rolls 1d20")


def test_a_private_attack_shows_others_its_outcome_and_none_of_its_dice(game, mira, orc):
    game.gm.do("edit_token", token=orc, owner=game.ben.id, sheet={"essence": 1})
    game.ana.do("attack", token=mira, target=orc, rolled=[17, 4], private=True)
    assert game.ben.answer(orc, "decline") == {"hit": True, "critical": False, "damage": 6}
    assert game.ben.log[-1].startswith("Mira attacks Orc · dice in private\nhit\n6 damage · 24")
    assert "dice" not in [cue["kind"] for cue in game.ben.cues]
    assert all("17 + 5 = 22" in seat.log[-1] for seat in (game.ana, game.gm))


def test_a_private_blast_shows_others_only_what_each_takes(game, sel):
    fireball(game, damage="2d6", rolled=[6, 5], private=True)
    game.ben.answer(sel, "stay")
    assert game.ben.log[-2] == "Blast goes off · dice in private"
    assert "6 + 5 = 11" in game.gm.log[-2]
    assert game.hp(sel) == 39


def test_surplus_faces_are_told_and_not_counted(game):
    assert game.ana.do("roll", dice="1d6", rolled=[4, 19]) == {"total": 4}
    assert game.ana.log[-1].endswith("19 not needed")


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
