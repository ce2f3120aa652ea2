import json
from functools import cache

import pytest

from combat.rules.duel.character.sheet import sheet_of
from combat.sdk.testing.properties import Patches, check_replay
from tests.rules.duel.random_play import HEIGHT, WIDTH, play
from tests.support.stacks import assert_nobody_was_put_on_another
from tests.support.sweeps import sweep


def assert_lawful(game):
    state, gm = game.state, game.gm.view
    cells = [tuple(cell) for token in gm["tokens"].values() for cell in token["cells"]]
    assert_nobody_was_put_on_another(game)
    assert all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in cells)
    slots = [slot["token"] for slot in gm["turn"]["order"]] if gm["turn"] else None
    for token in state.tokens.values():
        # Reading it refuses negative mana or counts, and mends mana over the most.
        sheet = sheet_of(token)
        assert sheet.as_json() == token.sheet
        assert 0 <= token.hp <= token.max_hp
        assert token.used.get("moves", 0) <= 3
        assert slots is None or 1 <= slots.count(token.id) <= 3
    assert {prompt.pending for prompt in state.prompts.values()} == state.pending.keys()
    busy = [token for pending in state.pending.values() for token in pending.tokens]
    assert len(busy) == len(set(busy))
    for player in (game.ana, game.ben):
        secrets = [t.id for t in state.tokens.values() if t.hidden and t.owner != player.id]
        sent = json.dumps([player.view, player.cues_of(game.entries[-1])]) if secrets else ""
        assert not any(token in sent for token in secrets)


def assert_no_prompt_is_stuck(game):
    """On a copy, the GM takes a ready-made answer to each: a plan, a counter and an order."""
    trial = game.branch()
    gm = trial.gm
    for _ in range(3 * len(game.state.pending)):
        for prompt, offer in list(gm.view["prompts"].items())[:1]:
            choices = offer["choices"]
            gm.do("answer", prompt=prompt, **choices[game.state.seq % len(choices)]["reply"])
    assert not trial.state.pending


@cache
def lawful_run(seed):
    """Gives the commands, the kinds of prompt and the suits of beat that it met."""
    met = set()
    for game, command in play(seed):
        assert_lawful(game)
        assert_no_prompt_is_stuck(game)
        met |= {command, *(prompt.kind for prompt in game.state.prompts.values())}
        met |= {cue.play.get("suit") for cue in game.entries[-1].cues}
    return met


@pytest.mark.parametrize("seed", sweep(range(4)))
def test_the_table_stays_lawful_and_what_is_offered_is_accepted(seed):
    assert "answer" in lawful_run(seed)


@pytest.mark.slow
def test_random_play_meets_every_prompt_and_every_kind_of_card():
    missing = {"plan", "counter", "arrange", "unlock", "standing_counter"}
    missing |= {"attack", "block", "dodge", "move", "talk", "skill", "item", "stone", "special"}
    # Further runs are played only if a change to the rules has made these miss something.
    for seed in range(60):
        missing -= lawful_run(seed)
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize("seed", sweep(range(100, 102)))
def test_patched_views_and_the_stored_table_equal_the_live_ones(seed):
    patches = Patches()
    for game, _ in play(seed, steps=40):
        patches.check(game)
    check_replay(game)
