"""What must hold however tokens come to be aloft, or to fall."""

import pytest

from combat.sdk.testing.properties import Patches, check_export, check_replay
from combat.table.state.entities import Token
from tests.random_play.runs import climb
from tests.support.sweeps import slow_if


@pytest.mark.parametrize("seed", [pytest.param(n, marks=slow_if(n > 1)) for n in range(40)])
def test_nobody_is_left_in_the_air_and_riders_keep_their_mounts_altitude(seed):
    patches = Patches()
    for game in climb(seed):
        patches.check(game)
        tokens, entry = game.state.tokens, game.entries[-1]
        for token in tokens.values():
            assert token.altitude_ft == tokens.get(token.riding, token).altitude_ft
        by_hand = entry.retraction or entry.redoes or "plac" in entry.label
        for _, old, new in () if by_hand else entry.changes:
            if isinstance(new, Token) and old and new.altitude_ft and not new.riding:
                hung = old.altitude_ft and not old.riding and (old.helpless or old.gait != "fly")
                bent = new.waived or "bends a rule" in " ".join(game.gm.log[-4:])
                assert hung or bent or (new.gait == "fly" and not new.helpless)
    check_replay(game)
    check_export(game)
