"""The map on which the journeys are played."""

import json
from base64 import b64encode

import numpy as np

from tests.importers.files import uvtt
from tests.vtt.pictures.samples import BLUE, GREEN, RED, encoded

HALL = [(2, 2), (10, 2), (10, 10), (2, 10), (2, 2)]
DOOR, DEN = (10.0, 6.5), (13, 6)


def hall_file():
    """A red hall in a green field, which is blue where the ogre will stand."""
    pixels = np.full((12, 20, 3), GREEN, np.uint8)
    pixels[2:10, 2:10], pixels[DEN[::-1]] = RED, BLUE
    picture = encoded(pixels.repeat(70, axis=0).repeat(70, axis=1))
    content = json.dumps(uvtt(HALL, size=(20, 12), image=b64encode(picture).decode()))
    return {"name": "hall.dd2vtt", "mimeType": "", "buffer": content.encode()}


def add_token(gm, name, cell, seat=""):
    gm.tool("token")
    form = gm.page.locator("[data-options=token]")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Played by").select_option(seat)
    gm.tap(cell)
    gm.token_is(name, at=list(cell))
