import json
from functools import cache

import pytest

from combat.rules import rules_for_new_table
from combat.sdk.testing.properties import Patches, check_replay
from tests.rules.ffd6.random_play import (
    HEIGHT,
    WIDTH,
    play,
)
from tests.support.stacks import assert_nobody_was_put_on_another
from tests.support.sweeps import sweep

SEEDS = range(8)
PROMPTS = {
    *("avoid", "catch", "counterattack", "description", "forced_down", "limit_break"),
    *("limit_ruling", "resist", "skill_ruling", "take_the_attack"),
}


def assert_lawful(game):
    state, gm = game.state, game.gm.view
    cells = [tuple(cell) for t in gm["tokens"].values() if not t["away"] for cell in t["cells"]]
    assert_nobody_was_put_on_another(game)
    assert all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in cells)
    assert all((token["move_points_left"] or 0) >= 0 for token in gm["tokens"].values())
    for token in state.tokens.values():
        assert 0 <= token.hp <= token.max_hp
        assert 0 <= token.sheet["mp"] <= 60
        assert token.sheet["destiny"] >= 0
    assert {prompt.pending for prompt in state.prompts.values()} == state.pending.keys()
    if gm["turn"]:
        assert {place["token"] for place in gm["turn"]["order"]} == gm["tokens"].keys()
    for player in (game.ana, game.ben):
        secrets = [t.id for t in state.tokens.values() if t.hidden and t.owner != player.id]
        seen = json.dumps(player.view) if secrets else ""
        assert not any(token in seen for token in secrets)


def assert_play_can_go_on(game, whole_round):
    """On a copy, the GM gives each prompt its best choice, and ends turns until the round does."""
    trial = game.branch()
    gm = trial.gm
    began = gm.vantage.fight
    for _ in range(100):
        fight = gm.vantage.fight
        if asked := trial.state.prompts and gm.view["prompts"]:
            prompt, offer = next(iter(asked.items()))
            [best] = [choice for choice in offer["choices"] if choice["best"]]
            gm.do("answer", prompt=prompt, **best["reply"])
        elif whole_round and fight and fight.round == began.round:
            gm.do("end_turn")
        else:
            return
    pytest.fail("The round never ends.")


@cache
def lawful_run(seed):
    """Gives the commands and the kinds of prompt that it met."""
    met = set()
    for game, command in play(seed):
        assert_lawful(game)
        assert_play_can_go_on(game, whole_round=game.state.seq % 8 == 0)
        met |= {command, *(prompt.kind for prompt in game.state.prompts.values())}
    return met


@pytest.mark.parametrize("seed", sweep(SEEDS, 2))
def test_the_table_stays_lawful_and_play_can_go_on(seed):
    assert "end_turn" in lawful_run(seed)


@pytest.mark.slow
def test_random_play_meets_every_command_and_every_kind_of_prompt():
    missing = PROMPTS | {
        each.model_fields["type"].default for each in rules_for_new_table("ffd6").commands
    }
    # Further runs are played only if a change to the rules has made these miss something.
    for seed in range(60):
        missing -= lawful_run(seed)
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize("seed", sweep(range(100, 102)))
def test_patched_views_and_the_stored_table_equal_the_live_ones(seed):
    patches = Patches()
    for game, _ in play(seed, steps=60):
        patches.check(game)
    check_replay(game)
