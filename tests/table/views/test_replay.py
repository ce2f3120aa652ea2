import json
from dataclasses import replace
from functools import reduce
from random import Random

import pytest
from pydantic_core import to_json

from combat.refusal import Refusal
from combat.sdk.testing.game import over_the_wire
from combat.table.engine.prompts import PUBLIC
from combat.table.state.entities import KINDS
from combat.table.state.state import State
from combat.table.storage.codec import as_at
from combat.table.views.patch import patched
from combat.table.views.replay import BYTES_A_PAGE, fights_known
from tests.support.replays import RUNS, replay, skirmish
from tests.support.sweeps import sweep
from tests.support.two_rooms import Rooms


def fights(sitter):
    return list(fights_known(sitter.game.state, sitter.id, sitter.game.past(0)))


def labels(sitter):
    return [turn["label"] for turn in replay(sitter, fights(sitter)[0].first)["turns"]]


def mat_of(view):
    asked = {name: {part: each[part] for part in PUBLIC} for name, each in view["prompts"].items()}
    return view | {"prompts": asked, "seq": None, "you": None, "log": None}


@pytest.mark.parametrize("seed", sweep(range(2)))
@pytest.mark.parametrize("run", RUNS)
def test_a_replay_shows_each_seat_just_what_it_was_shown_then(run, seed):
    shown = {}
    for game in RUNS[run](seed):
        shown[game.state.seq] = {each.id: each.view for each in (game.gm, game.ana, game.ben)}
    first = min(shown)
    for sitter in (game.gm, game.ana, game.ben):
        told = replay(sitter, first)
        view, steps = told["view"], {step["to"]: step for step in told["steps"]}
        for seq in range(first, game.state.seq + 1):
            view = patched(view, steps[seq]) if seq in steps else view
            assert mat_of(view) == mat_of(shown[seq][sitter.id])
            heard = shown[seq][sitter.id]["log"]
            assert view["log"] == heard[len(heard) - len(view["log"]) :]
        cues = [cue for entry in game.entries[first:] for cue in sitter.cues_of(entry)]
        assert [cue for step in told["steps"] for cue in step["cues"]] == over_the_wire(cues)


@pytest.mark.parametrize("run", RUNS)
def test_going_back_gives_the_table_that_going_forward_did(run):
    *_, game = RUNS[run](3)
    for seq in Random(0).sample(range(1, game.state.seq + 1), 8):
        forward = replace(reduce(State.after, game.entries[:seq], State()), log=(), history=())
        back = as_at(game.state, seq, game.past)
        assert all(dict(getattr(back, name)) == dict(getattr(forward, name)) for name in KINDS)


def test_a_replay_stops_short_when_its_steps_are_whole_maps(game):
    walled = game.state.stage
    game.gm.do("add_wall", points=[[n % 2 + 0.123456, round(n / 357, 6)] for n in range(5000)])
    bare = game.gm.do("add_scene")["id"]
    first = game.state.seq
    for scene in [walled, bare] * 50:
        game.gm.do("view_scene", scene=scene)
    start = replay(game.gm, first)
    rest = replay(game.gm, start["next"])
    assert BYTES_A_PAGE < len(to_json(start["steps"])) < 1.05 * BYTES_A_PAGE
    assert rest["next"] is None
    steps = start["steps"] + rest["steps"]
    assert [step["to"] for step in steps] == list(range(first + 1, game.state.seq + 1))


def test_what_was_found_later_is_not_in_the_replay_before_it():
    game = Rooms()
    game.gm.do("edit_token", token=game.mira, initiative=30)
    game.gm.do("start_combat")
    game.gm.do("place", token=game.ogre, to=[11, 4])
    game.open()
    told = replay(game.ana, fights(game.ana)[0].first)
    assert "Ogre" not in json.dumps(told["view"])
    [opening] = told["steps"]
    assert "Ogre" in json.dumps(opening)


def test_a_locked_plan_is_in_no_replay():
    game = skirmish(rules="duel")
    game.ana.do("declare", token=game.mira, target=game.ogre)
    game.ana.answer(game.mira, "lock", actions=[{"do": "talk", "words": "Swordfish"}])
    for sitter in (game.gm, game.ben):
        assert "Swordfish" not in json.dumps(replay(sitter, fights(sitter)[0].first))


def test_a_latecomer_has_the_fight_from_their_arrival():
    game = skirmish()
    began = game.state.seq
    game.ana.do("end_turn")
    cy = game.join("Cy")
    assert [(each.first, each.over) for each in fights(cy)] == [(game.state.seq, False)]
    with pytest.raises(Refusal, match="before this seat"):
        replay(cy, began)


def test_fights_are_listed_to_those_who_were_there_under_the_name_that_they_knew():
    game = skirmish()
    first, began = game.state.stage, game.state.seq
    game.gm.do("end_combat")
    ended = game.state.seq
    lair = game.gm.do("add_scene", name="Lair")["id"]
    game.add("Dragon", [1, 1])
    game.gm.do("start_combat")
    game.gm.do("rename_scene", scene=first, name="The traitor’s house")
    assert [each.scene for each in fights(game.gm)] == [lair, first]
    assert fights(game.ana) == [(first, "Scene 1", 1, True, ended, began)]


def test_a_player_who_is_sent_away_has_the_fight_until_then():
    game = skirmish()
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"], seats=[game.ben.id])
    [fought] = fights(game.ben)
    assert (fought.last, fought.over) == (game.state.seq - 1, True)


def test_the_gm_watches_the_fight_even_where_they_were_looking_elsewhere():
    game = skirmish()
    [fought] = fights(game.gm)
    game.gm.do("add_scene")
    game.ana.do("move", token=game.mira, to=[2, 1])
    told = replay(game.gm, fought.first, fought.scene)
    assert reduce(patched, told["steps"], told["view"])["tokens"][game.mira]["at"] == [2, 1]


def test_a_player_cannot_choose_the_scene():
    game = skirmish()
    lair = game.gm.do("add_scene", name="Lair")["id"]
    assert "Lair" not in json.dumps(replay(game.ana, game.state.seq, lair))


def test_turns_are_marked_as_the_seat_saw_them():
    game = skirmish()
    game.add("Shade", [9, 9], hidden=True, initiative=5, count=2)
    for _ in range(5):
        game.gm.do("end_turn")
    game.gm.do("undo")
    names = ["Round 1 · Mira", "Round 1 · Sel", "Round 1 · Ogre"]
    assert labels(game.ana) == [*names, "Round 1", "Round 2 · Mira"]
    assert labels(game.gm) == [*names, "Round 1 · Shade 1", "Round 1 · Shade 2", "Round 2 · Mira"]


def test_a_turn_in_any_order_begins_as_the_last_one_ends():
    game = skirmish(rules="ffd6")
    began = game.state.seq
    game.ben.do("move", token=game.sel, to=[2, 5])
    game.ben.do("end_turn")
    passed = game.state.seq
    game.ana.do("end_turn")
    assert replay(game.gm, began)["turns"] == [
        {"seq": began, "label": "Round 1 · heroes · Sel"},
        {"seq": passed, "label": "Round 1 · heroes"},
        {"seq": passed + 1, "label": "Round 1 · monsters"},
    ]
