"""Chat and saved rolls, by every road out of the server."""

import pytest

from tests.support.clients import done, get
from tests.vtt.archive.campaigns import exported, imported


@pytest.mark.parametrize("hidden_at_first", [True, False])
def test_an_unseen_speakers_words_are_found_saved_and_replayed_without_its_name(
    gm, player, hidden_at_first
):
    gm.add_token("Mira", (2, 2), owner=player.seat, initiative=9)
    gm.do("start_combat")
    left = player.view()["seq"]
    dragon = gm.add_token("Dragon", (9, 9), hidden=hidden_at_first)
    gm.do("say", text="Burn for [[1d6 = 4]]", token=dragon)
    gm.do("edit_token", token=dragon, hidden=True)

    [found] = done(get(player, "log", q="burn"))["lines"]
    assert found["text"] == "Someone (GM) Burn for 4\n1d6: 4 = 4 · real dice"
    assert done(get(player, "log", q="dragon"))["lines"] == []
    saved, replay = get(player, "log.md").text, get(player, "replay", first=left).text
    assert "**Someone** (GM) Burn for `4`" in saved
    assert "Someone (GM) Burn for 4" in replay
    assert "Dragon" not in saved + replay + str(player.view())
    assert "**Dragon** (GM) Burn" in get(gm, "log.md").text


def test_saved_rolls_and_unseen_speakers_come_through_an_export(server, gm, player):
    player.do("save_roll", name="Axe", dice="1d12+3", private=True)
    gm.do("say", text="Boo", token=gm.add_token("Ghost", hidden=True))
    new_gm, new_player = imported(server, exported(gm))
    [saved] = new_player.view()["saved_rolls"].values()
    assert saved == {"name": "Axe", "dice": "1d12+3", "private": True}
    assert new_gm.view()["saved_rolls"] == {}
    assert "Someone (GM) Boo" in [line["text"] for line in new_player.view()["log"]]
    assert 4 <= new_player.do("say", text="/r axe")["total"] <= 15
