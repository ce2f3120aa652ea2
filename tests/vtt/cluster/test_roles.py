"""A role that is changed at one process holds at another."""

import json

from tests.support.clients import message
from tests.vtt.cluster.processes import until_hints_flow


def test_a_demotion_at_one_process_holds_at_once_at_the_other(gm, player):
    with gm.socket() as here, player.socket() as there:
        until_hints_flow(here, there)
        here.do("set_role", seat=player.seat, role="gm")
        there.do("add_token", name="Rat", at=[1, 1])
        here.do("set_role", seat=player.seat, role="player")
        assert there.send(message("add_scene"))["error"]["code"] == "forbidden"
        here.do("add_token", name="Assassin", at=[2, 2], hidden=True)
        there.do("say", text="Anyone there?")
        assert "Assassin" not in json.dumps(there.heard)
