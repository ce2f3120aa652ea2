"""Random play in each rule set, where everyone does it anyway and the GM changes who fights."""

import json
from contextlib import suppress
from random import Random

import pytest

from combat.refusal import Refusal, raised_by
from combat.sdk.testing.properties import Patches, check_replay
from tests.random_play import commands
from tests.random_play.runs import GRIDS
from tests.rules.duel import random_play as duel
from tests.rules.ffd6 import random_play as ffd6
from tests.support.game import Game
from tests.support.sweeps import sweep

BY_A_RULE = "not_your_turn", "too_far", "in_cover", "spent"
# These name a turn, and are refused if it is not that one's.
OF_A_TURN = "end_turn", "begin_turn", "undo", "redo"


def table_of(rules, seed, random):
    if rules == "ffd6":
        return ffd6.set_up(seed, random), ffd6.random_order
    game = Game(seed, rules=rules, width=10, height=8, grid=GRIDS[seed % 4])
    sheets, draw = {
        "standard": (commands.random_sheet, commands.random_command),
        "duel": (duel.random_sheet, overfull_plan),
    }[rules]
    for name, at, owner in ("Mira", [2, 2], game.ana), ("Sel", [2, 4], game.ben):
        game.add(name, at, owner, hp=40, sheet=sheets(random))
    game.add("Wolf", [5, 3], count=3, linked=True, hp=20, sheet=sheets(random))
    return game, draw


def overfull_plan(game, random):
    order = duel.random_order(game, random)
    if order.type == "answer" and order.fields.get("actions") and random.random() < 0.5:
        order.fields["actions"] = [*order.fields["actions"], *random.choices(duel.ACTIONS, k=2)]
    return order


def regrouping(game, random):
    pick, tokens = random.choice, [*game.state.tokens, "none"]
    one, some = {"token": pick(tokens)}, {"tokens": random.choices(tokens[:-1] or tokens, k=3)}
    flag = pick([True, False])
    return game.gm, *pick(
        [
            *(("join_fight", one), ("leave_fight", one), ("start_combat", some)),
            ("edit_token", one | {pick(["thing", "bystander", "everyone"]): flag}),
            ("edit_token", one | {"temp_hp": 5}),
            ("link_tokens", some | {pick(["initiative", "sheet"]): flag}),
            ("set_initiative", one | {"initiative": pick(range(20))}),
            ("for_each", some | {"command": {"type": pick(["join_fight", "leave_fight"])}}),
            ("for_each", some | {"command": {"type": "edit_token", "hp_change": pick([-9, 9])}}),
            ("mount", one | {"on": pick(tokens)}),
        ]
    )


def assert_play_can_go_on(game):
    trial = game.branch()
    for _ in range(60):
        for prompt, offer in list(trial.gm.view["prompts"].items())[:1]:
            best = max(offer["choices"], key=lambda choice: choice["best"])
            trial.gm.do("answer", prompt=prompt, **best["reply"])
            break
        else:
            if trial.gm.vantage.fight and not trial.state.pending:
                trial.gm.do("end_turn")
            return
    pytest.fail("The prompts never end.")


@pytest.mark.parametrize("seed", sweep(range(3)))
@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_every_rule_gives_way_and_the_table_stays_whole(rules, seed):
    random, patches, bent = Random(seed), Patches(), 0
    game, draw = table_of(rules, seed, random)
    game.gm.do("configure", referee="advise")
    if not game.state.fights:
        game.gm.do("start_combat")
    for _ in range(90):
        player, type, fields, *_ = (regrouping if random.random() < 0.2 else draw)(game, random)
        refusal = raised_by(lambda: player.do(type, **fields))  # noqa: B023
        if refusal and player is game.gm and type not in OF_A_TURN:
            assert refusal.anyway or refusal.code not in BY_A_RULE, (type, refusal.message)
        if refusal and refusal.anyway:
            with suppress(Refusal):
                player.do(type, **fields | {"anyway": True})
                bent += 1
        patches.check(game)
        assert_play_can_go_on(game)
        seat = game.ana.vantage.seat
        secrets = [t.id for t in game.state.tokens.values() if t.hidden and not t.obeys(seat)]
        sent = json.dumps([game.ana.view, game.ana.cues_of(game.entries[-1])])
        assert not any(token in sent for token in secrets)
    assert bent
    check_replay(game)
