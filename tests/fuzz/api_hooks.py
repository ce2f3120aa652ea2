"""Points most generated requests at things that exist, so that they get past the first check."""

import json
import os
from functools import partial
from random import Random
from uuid import uuid4

import httpx
import schemathesis

from tests.fuzz.damage import spoil_bytes
from tests.support.clients import PATIENCE, message
from tests.vtt.archive.campaigns import VERSION_1
from tests.vtt.pictures.samples import encoded, quartered

SEAT = json.loads(os.environ["FUZZ_SEAT"])
VIEW = SEAT["view"]
IDS = {
    "token": list(VIEW["tokens"]),
    "target": list(VIEW["tokens"]),
    "wall": list(VIEW["walls"]),
    "owner": list(VIEW["seats"]),
    "scene": [VIEW["scene"]["id"]],
    "invite": [SEAT["invite"]],
    "dice": ["2d6+1", "1d20!"],
    "damage": ["2d6+1"],
}
PLACES = ("at", "to", "centre", "toward", "via", "cells", "points", "boxes")
PICTURE = encoded(quartered(16, 16))
FILES = {"imports": VERSION_1.read_bytes(), "maps": PICTURE, "picture": PICTURE}

random = Random(0)
client = httpx.Client(base_url=SEAT["url"], trust_env=False, timeout=PATIENCE)


@schemathesis.hook
def before_call(context, case, kwargs):
    case.path = case.path.partition("/~")[0]
    route, parts = case.path.rpartition("/")[2], case.path_parameters or {}
    if "token" in parts:
        parts["token"] = _aimed("token", parts["token"])
    # These would leave the other requests no table, or no way in.
    if case.method == "DELETE" or route == "invite":
        _aim_at_a_spare_table(parts, kwargs)
    elif "picture" in parts:
        _aim_at_a_picture(parts, kwargs)
    elif "table" in parts:
        parts["table"] = SEAT["table"]
    if route in FILES and isinstance(case.body, dict) and random.random() < 0.5:
        case.body["file"] = random.choice([FILES[route], spoil_bytes(random, FILES[route])])
    if isinstance(case.body, dict) and case.media_type == "application/json":
        case.body = {name: _aimed(name, value) for name, value in case.body.items()}


@schemathesis.hook
def after_call(context, case, response):
    with open("answers.txt", "a") as answers:
        print(case.method, case.path, response.status_code, file=answers)
    if response.status_code == 200 and case.path.endswith(("commands", "maps")):
        # On a new scene, every later request would miss its token.
        client.post(
            f"/api/tables/{SEAT['table']}/commands",
            json=message("view_scene", scene=VIEW["scene"]["id"]),
            auth=partial(_with_key, SEAT["key"]),
        )


def _aim_at_a_spare_table(parts, sending):
    if random.random() < 0.8:
        _aim_at(client.post("/api/tables", json={"name": "Spare"}).json(), parts, sending)


def _aim_at_a_picture(parts, sending):
    _aim_at(SEAT["pictured"], parts, sending)
    view = SEAT["pictured"]["view"]
    portraits = [token["picture"] for token in view["tokens"].values() if token.get("picture")]
    if random.random() < 0.8:
        parts["picture"] = view["scene"]["backdrop"]["picture"] if "row" in parts else portraits[0]
    for name in ("level", "column", "row"):
        if name in parts and random.random() < 0.7:
            parts[name] = 0


def _aim_at(seat, parts, sending):
    parts["table"] = seat["table"]
    sending["auth"] = partial(_with_key, seat["key"])


def _with_key(key, request):
    request.headers["Authorization"] = f"Bearer {key}"
    return request


def _aimed(name, value):
    if random.random() < 0.1:
        return value
    if name == "id":
        return uuid4().hex
    if IDS.get(name) and isinstance(value, str):
        return random.choice(IDS[name])
    return _on_the_map(value) if name in PLACES else value


def _on_the_map(value):
    if isinstance(value, list):
        return list(map(_on_the_map, value))
    return value % 14 if type(value) in (int, float) else value
