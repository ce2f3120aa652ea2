"""An undo or a rewind: how much is one step, and what the log then says."""

from combat.sdk.testing.properties import Patches, check_replay
from combat.table.commands.fight import Answer, AnswerAll
from combat.table.commands.table.rewind import losses
from combat.table.state.undo_stack import ANSWERS
from tests.support.replays import skirmish


def struck(sitter):
    view = sitter.view
    return [line["text"] for line in view["log"] if line["id"] in view["struck"]]


def fireball(game):
    aim = {"token": game.mira, "centre": [3, 4], "radius_ft": 10}
    game.ana.do("blast", name="Fireball", difficulty=30, damage="7", **aim)
    assert game.waiting == ["Ogre", "Sel"]
    game.gm.do("answer_all")


def test_one_step_takes_back_a_whole_action_and_strikes_out_its_lines():
    game = skirmish()
    before, told, patches = game.state, len(game.ben.log), Patches()
    fireball(game)
    game.ben.answer(game.sel, "stay")
    after, lines = game.state, game.ben.log[told:]
    assert game.lost(game.sel) == 7
    you = game.gm.view["you"]
    assert you["undo"] == you["undo_anyone"] == "a blast"
    assert "Fireball" in you["undo_details"]["undo"]
    patches.check(game)
    game.gm.do("undo")
    assert (game.state.tokens, game.waiting) == (before.tokens, [])
    assert struck(game.ben) == lines
    patches.check(game)
    game.gm.do("redo")
    assert (game.state.tokens, struck(game.ben)) == (after.tokens, [])
    check_replay(game)


def test_while_an_action_waits_an_answer_is_a_step_of_its_own():
    game = skirmish()
    fireball(game)
    game.gm.do("undo", anyone=True)
    assert game.waiting == ["Ogre", "Sel"]


def test_answers_are_known_by_their_labels():
    assert (Answer.label, AnswerAll.label) == ANSWERS


def test_the_gm_can_skip_a_step_that_is_too_late_and_reach_earlier_ones(game):
    game.gm.do("add_wall", points=[[0, 0], [0, 5]])
    mira = game.add("Mira", [2, 2], game.ana)
    game.ana.do("move", token=mira, to=[3, 3])
    game.gm.refused("conflict", "undo")
    game.ana.refused("forbidden", "undo", skip=True)
    game.gm.do("undo", skip=True)
    assert game.gm.view["you"]["undo"] != "adding a token"
    game.gm.do("undo")
    assert (len(game.state.walls), game.at(mira)) == (0, (3, 3))
    check_replay(game)


def test_a_rewind_keeps_notes_portraits_and_new_heroes_and_lists_what_else_goes():
    game = skirmish()
    start = game.state.seq
    game.ana.do("move", token=game.mira, to=[1, 1])
    game.gm.do("end_combat")
    tam = game.add("Tam", [2, 2], game.ben)
    game.add("Imp", [8, 8])
    game.gm.do("add_note", at=[4, 4], text="Gold")
    game.gm.do("add_trap", cells=[[6, 6]])
    game.gm.do("edit_token", token=game.sel, icon="wolf", max_hp=50)
    game.state = game.state.apply(
        [(("tokens", game.mira), None, game.state.tokens[game.mira].but(picture="abc"))]
    )
    game.gm.do("rewind", to=start)
    assert sorted(losses(game.entries[-1].changes)) == [
        "Removed: Imp, 1 trap",
        "Sheet as it was: Sel",
    ]
    assert [note.text for note in game.state.notes.values()] == ["Gold"]
    assert (game.token(game.mira)["picture"], game.token(game.sel)["icon"]) == ("abc", "wolf")
    assert game.at(game.mira) == (2, 2) != game.at(tam)
    assert tam in [slot["token"] for slot in game.ben.view["turn"]["order"]]
    assert game.turn == (1, "Mira")


def test_a_rewind_names_the_turn_and_strikes_out_play_but_not_talk():
    game = skirmish()
    game.ana.do("end_turn")
    start = game.state.seq
    game.ben.do("move", token=game.sel, to=[2, 5])
    game.ben.do("undo")
    game.ben.do("move", token=game.sel, to=[2, 6])
    game.ben.do("say", text="Oops")
    moves = [line for line in game.ana.log if line.startswith("Sel moves")]
    game.gm.do("rewind", to=start)
    assert game.ana.log[-1] == "GM rewinds the fight to Round 1 · Sel, and all since is taken back"
    assert set(moves) < set(struck(game.ana))
    assert "Ben Oops" not in struck(game.ana)
    game.gm.do("undo")
    assert [line for line in struck(game.ana) if line in moves] == moves[:1]


def test_a_rewind_does_not_name_a_hidden_tokens_turn():
    game = skirmish()
    game.gm.do("edit_token", token=game.ogre, hidden=True)
    for _ in range(2):
        game.gm.do("end_turn")
    game.gm.do("rewind", to=game.state.seq)
    assert ("Ogre" in game.gm.log[-1], "Ogre" in game.ana.log[-1]) == (True, False)


def test_a_rewind_lists_those_it_fetches_back_and_nothing_that_was_only_seen():
    game = skirmish()
    game.gm.do("paint", cells=[[18, 12]], features=["planks"])
    game.gm.do("add_wall", points=[[15, 0], [15, 14]])
    game.gm.do("configure", fog="sight")
    start, home = game.state.seq, game.state.stage
    game.gm.do("place", token=game.mira, to=[17, 12])
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"], seats=[game.ben.id])
    game.gm.do("rewind", to=start, scene=home)
    [line] = losses(game.entries[-1].changes)
    assert set(line.removeprefix("Back to the scene that they were on: ").split(", ")) == {
        "Ben",
        "Sel",
    }


def test_a_command_that_comes_late_does_not_act_in_another_round_or_scene():
    game = skirmish()
    during = {"scene": game.state.stage, "round": 1}
    game.ana.do("move", token=game.mira, to=[1, 1], during=during)
    while game.turn != (2, "Mira"):
        game.gm.do("end_turn")
    assert "Too late" in game.ana.refused("conflict", "end_turn", during=during)
    game.gm.do("add_wall", points=[[9, 0], [9, 2]], during=during)
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"])
    late = {"token": game.mira, "to": [3, 4], "during": during | {"round": None}}
    assert "another scene" in game.ana.refused("conflict", "move", **late)
    game.ana.do("say", text="Back again", during=during)
