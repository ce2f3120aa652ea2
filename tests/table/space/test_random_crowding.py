"""What must hold however riders and stacks come about."""

import json

import pytest

from combat.sdk.testing.properties import Patches, check_export, check_replay
from tests.random_play.runs import crowd
from tests.support.sweeps import slow_if


@pytest.mark.parametrize("seed", [pytest.param(n, marks=slow_if(n > 1)) for n in range(8)])
def test_riders_keep_to_their_mounts_and_give_no_secret_away(seed):
    patches, rode = Patches(), False
    for game in crowd(seed):
        patches.check(game)
        for player in game.gm, game.ana, game.ben:
            tokens = player.view["tokens"]
            for rider in (token for token in tokens.values() if token["riding"]):
                assert tokens[rider["riding"]]["cells"] == rider["cells"]
                rode = True
        hidden = [t.id for t in game.state.tokens.values() if t.hidden and not t.owner]
        seen = json.dumps(game.ana.view)
        assert not any(token in seen for token in hidden)
    assert rode
    check_replay(game)
    check_export(game)
