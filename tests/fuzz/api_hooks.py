"""Points most generated requests at things that exist, so that they get past the first check."""

import json
import os
from random import Random
from uuid import uuid4

import schemathesis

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

random = Random(0)


@schemathesis.hook
def before_call(context, case, kwargs):
    case.path = case.path.partition("/~")[0]
    if "table" in (case.path_parameters or {}):
        case.path_parameters["table"] = SEAT["table"]
    if isinstance(case.body, dict) and case.media_type == "application/json":
        case.body = {name: _aimed(name, value) for name, value in case.body.items()}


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
