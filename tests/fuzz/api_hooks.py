"""Points most generated requests at things that exist, so that they get past the first check."""

import json
import os
from functools import partial
from random import Random
from uuid import uuid4

import httpx
import schemathesis

from tests.archive.campaigns import VERSION_1
from tests.fuzz.damage import spoil_bytes
from tests.pictures.samples import encoded, quartered
from tests.vtt.clients import PATIENCE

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


@schemathesis.hook
def before_call(context, case, kwargs):
    case.path = case.path.partition("/~")[0]
    route, parts = case.path.rpartition("/")[2], case.path_parameters or {}
    if "token" in parts:
        parts["token"] = _aimed("token", parts["token"])
    # These would leave the other requests no table, or no way in.
    if case.method == "DELETE" or route == "invite":
        _aim_at_a_spare_table(parts, kwargs)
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


def _aim_at_a_spare_table(parts, sending):
    if random.random() < 0.8:
        made = httpx.post(
            f"{SEAT['url']}/api/tables",
            json={"name": "Spare"},
            trust_env=False,
            verify=False,
            timeout=PATIENCE,
        ).json()
        parts["table"] = made["table"]
        sending["auth"] = partial(_with_key, made["key"])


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
