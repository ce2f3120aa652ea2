"""A picture as a prop: its shape, who may fetch it, and its way through an export."""

import numpy as np
import pytest

from tests.support.clients import Browser, Seat, done, refusal, request
from tests.vtt.pictures.samples import RED, decoded, encoded, near, quartered


def cart(width=200, height=100):
    """Clear but for its left half."""
    alpha = np.zeros((height, width, 1), np.uint8)
    alpha[:, : width // 2] = 255
    return encoded(np.dstack([quartered(width, height), alpha]))


def place(seat, content, **fields):
    form = {"x": 4, "y": 3.5} | fields
    return seat.call("POST", "props/picture", files={"file": ("cart.png", content)}, data=form)


def test_it_keeps_its_shape_and_is_known_only_with_its_prop(gm, player):
    gm.do("configure", fog="sight")
    made = done(place(gm, cart(), length=3))
    prop, address = gm.view()["props"][made["id"]], f"pictures/{made['picture']}"
    assert (prop["at"], prop["size"], prop["picture"]) == ([4, 3.5], [3, 1.5], made["picture"])
    assert refusal(player.call("GET", address)) == (404, "not_found")
    assert refusal(place(player, cart())) == (403, "forbidden")
    gm.add_token("Mira", owner=player.view()["you"]["seat"])
    pixels = decoded(player.call("GET", address).content)
    assert pixels.shape == (100, 200, 4)
    assert near(pixels[5, 5], RED)
    assert (pixels[5, 5, 3], pixels[5, -5, 3]) == (255, 0)


def test_it_shows_from_the_floor_above_and_in_a_replay(server, gm):
    made, seq = done(place(gm, cart())), gm.view()["seq"]
    address = f"pictures/{made['picture']}"
    gm.do("add_floor", where="above")
    assert not gm.view()["props"]
    content = gm.call("GET", address).content
    assert decoded(content).shape == (100, 200, 4)
    gm.do("undo")
    gm.do("remove_selection", props=[made["id"]])
    assert refusal(gm.call("GET", address)) == (404, "not_found")
    then = Browser(server).sit(gm).get(f"/t/{gm.table}/{address}", params={"at": seq})
    assert then.content == content


def test_it_moves_with_its_table(server, gm):
    address = f"pictures/{done(place(gm, cart(2000, 500)))['picture']}"
    files = {"file": ("table.zip", gm.call("GET", "export").content)}
    arrived = request(server, "POST", "/api/imports", files=files).json()
    copy = Seat(server, arrived["table"], arrived["key"]).call("GET", address).content
    assert copy == gm.call("GET", address).content
    assert decoded(copy).shape == (192, 768, 4)


@pytest.mark.parametrize(
    ("content", "fields", "cause"),
    [
        (cart()[:150], {}, "damaged"),
        (encoded(np.zeros((9, 9, 4), np.uint8)), {}, "wholly transparent"),
        (cart(), {"x": 900}, "off the map"),
        (cart(), {"y": "nan"}, "y:"),
        (cart(), {"length": 31}, "length:"),
        (cart(), {"turn": 90}, "turn"),
    ],
    ids=["cut short", "clear", "off the map", "no number", "too long", "unknown field"],
)
def test_a_bad_one_changes_nothing(server, gm, content, fields, cause):
    before = gm.view()
    answer = place(gm, content, **fields)
    assert refusal(answer) == (400, "invalid")
    assert cause in answer.json()["error"]["message"]
    assert gm.view() == before
    assert not (server.folder / "data" / "pictures" / gm.table).exists()
