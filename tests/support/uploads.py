"""Maps to upload to the real server, and fetching their tiles."""

import json
from base64 import b64encode

from tests.vtt.pictures.samples import (
    encoded,
    quartered,
)

CAVE = encoded(quartered(1200, 800))


def upload(seat, content, name="Cave 30x20.png", route="maps"):
    return seat.call("POST", route, files={"file": (name, content)})


def tile(seat, picture, place="2/0/0"):
    return seat.call("GET", f"pictures/{picture}/{place}")


def picture_of(seat):
    return seat.view()["scene"]["backdrop"]["picture"]


def uvtt(picture):
    """Two rooms of 5 by 8, side by side."""
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 8}}
    fields = {
        "resolution": resolution | {"pixels_per_grid": 64},
        "line_of_sight": [[{"x": 5, "y": 0}, {"x": 5, "y": 8}]],
        "image": b64encode(picture).decode(),
    }
    return json.dumps(fields).encode()


def send_along(gm, player):
    gm.do("send_players", scene=gm.view()["scene"]["id"])
    assert player.view()["scene"]["id"] == gm.view()["scene"]["id"]
