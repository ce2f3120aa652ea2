import json
from itertools import chain

import pytest

from combat.refusal import Refusal
from combat.sdk.testing.properties import Patches, check_replay, reloaded
from combat.table.storage import codec
from combat.table.storage.upgrades import upgraded
from tests.random_play.commands import (
    gms_view,
)
from tests.random_play.runs import make_maps, play
from tests.random_play.scenes import assert_everything_has_its_place
from tests.support.stacks import assert_nobody_was_put_on_another
from tests.support.sweeps import slow_if


def runs(fights, maps):
    """As parameters: the seeds of runs that are mostly fighting, and mostly map making."""
    cases = [
        pytest.param(run, seed, marks=slow_if(place))
        for run, seeds in ((play, fights), (make_maps, maps))
        for place, seed in enumerate(seeds)
    ]
    return pytest.mark.parametrize(("run", "seed"), cases)


def assert_no_prompt_is_stuck(game):
    """On a copy, the GM gives each prompt its best choice until nothing waits."""
    trial = game.branch()
    gm = trial.gm
    # A proposal that is turned down asks once more.
    for _ in range(2 * len(game.state.prompts)):
        gm.do("view_scene", scene=next(iter(trial.state.pending.values())).scene)
        for prompt, offer in list(gm.view["prompts"].items())[:1]:
            [best] = [choice for choice in offer["choices"] if choice["best"]]
            gm.do("answer", prompt=prompt, **best["reply"])
        if not trial.state.prompts:
            break
    assert not trial.state.prompts
    assert not trial.state.pending


@runs(fights=range(8), maps=range(4))
def test_old_view_plus_patch_is_the_fresh_view(run, seed):
    patches = Patches()
    for game in run(seed):
        patches.check(game)


def assert_the_scene_is_lawful(gm):
    cells = [tuple(cell) for token in gm["tokens"].values() for cell in token["cells"]]
    assert all(0 <= x < 10 and 0 <= y < 8 for x, y in cells)
    for token in gm["tokens"].values():
        assert 0 <= token["hp"] <= token["max_hp"]
        assert token["move_points_left"] >= 0
        assert token["sheet"]["essence"] >= 0
        assert (token["sheet"]["shield_durability"] or 0) >= 0
    if gm["turn"]:
        assert {place["token"] for place in gm["turn"]["order"]} == gm["tokens"].keys()
        assert gm["turn"]["token"] in gm["tokens"]


@runs(fights=range(100, 116), maps=range(100, 108))
def test_the_table_stays_lawful(run, seed):
    for game in run(seed):
        state = game.state
        assert_everything_has_its_place(state)
        assert_nobody_was_put_on_another(game)
        for scene in state.scenes:
            assert_the_scene_is_lawful(gms_view(game, scene))
        assert_no_prompt_is_stuck(game)
        hidden = [t.id for t in state.tokens.values() if t.hidden and t.owner != game.ana.id]
        seen = json.dumps(game.ana.view)
        for secret in (*hidden, *state.notes, *state.lights, *state.library, "secret_door"):
            assert secret not in seen


@runs(fights=range(200, 204), maps=range(200, 202))
def test_the_stored_table_equals_the_live_one(run, seed):
    for game in run(seed):
        if game.state.pending:
            assert reloaded(game.state) == game.state
    check_replay(game)


def test_random_play_meets_every_kind_of_prompt():
    missing = {"reaction", "active_defence", "skill_ruling"}
    for game in chain.from_iterable(map(play, range(100, 160))):
        missing -= {prompt.kind for prompt in game.state.prompts.values()}
        if not missing:
            break
    assert not missing


def test_a_record_from_a_newer_version_is_refused(game):
    with pytest.raises(Refusal, match="newer Battlemat"):
        upgraded(codec.write_snapshot(game.state) | {"format": codec.FORMAT + 1}, ())
