"""On the real server, a locked plan reaches nobody else, and outlives the process."""

import pytest

from tests.rules.duel.bout import ATTACK, DODGE
from tests.support.clients import done, message
from tests.support.locked_duel import PLAN, STANDING, Duel, leaked
from tests.support.viewing_as import socket_as


def test_no_other_socket_hears_of_a_plan_until_both_are_locked(server):
    duel = Duel(server)
    with (
        duel.gm.socket() as gm,
        duel.bo.socket() as bo,
        socket_as(duel.gm, duel.ann.seat) as as_ann,
    ):
        duel.write()
        sockets = (gm, bo, as_ann)
        replies = [each.send(message("written", token=duel.mira)) for each in sockets]
        assert replies[0]["result"]["locked"] is None
        assert [reply["error"]["code"] for reply in replies[1:]] == ["forbidden"] * 2
        for socket in sockets:
            socket.send(message("planner", token=duel.mira))
            assert socket.news("patch")[-1]["to"] == duel.gm.view()["seq"]
            assert leaked(socket.heard) == []
        duel.lock(duel.gm, duel.ogre, [DODGE])
        reveals = [socket.news("patch")[-1] for socket in sockets]
    for reveal in reveals:
        assert {"Marzipan", "Nougat"} <= set(leaked(reveal))
        assert "Praline" not in leaked(reveal)


def test_no_page_or_view_holds_a_locked_plan(server):
    duel = Duel(server)
    duel.write()
    as_ann = {"as": duel.ann.seat}
    pages = [*duel.pages(duel.gm), *duel.pages(duel.gm, **as_ann), *duel.pages(duel.bo)]
    assert any("Base damage" in page for page in pages)
    asked = duel.gm.call(
        "POST", "queries", params=as_ann, json={"type": "written", "token": duel.mira}
    )
    assert leaked([pages, asked.text, duel.gm.view(), duel.bo.view()]) == []


@pytest.mark.slow
def test_a_locked_plan_and_a_standing_counter_survive_a_kill_and_stay_secret(own_server):
    duel = Duel(own_server)
    duel.write()
    before = duel.gm.view()
    own_server.restart()
    assert duel.gm.view() == before
    assert leaked([before, duel.bo.view(), own_server.output]) == []
    written = done(duel.ann.ask("written", token=duel.mira))
    assert (written["locked"]["actions"], written["standing"]["actions"]) == (PLAN, STANDING)
    duel.lock(duel.gm, duel.ogre, [ATTACK, ATTACK])
    duel.gm.do("declare", token=duel.ogre, target=duel.mira)
    duel.lock(duel.gm, duel.ogre, [])
    tokens = duel.gm.view()["tokens"]
    assert (tokens[duel.mira]["hp"], tokens[duel.ogre]["hp"]) == (30 - 5, 30 - 7 - 7)
