"""Saved heroes, libraries and scenes to test with. The files of version 1 are never made again."""

from pathlib import Path

HERO, LIBRARY, SCENE = (
    Path(__file__).with_name(f"version_1_{kind}.battlemat") for kind in ("hero", "library", "scene")
)


def send_bundle(seat, content):
    return seat.call("POST", "bundles", files={"file": ("Mira (hero).battlemat", content)})


def saved(seat, part):
    response = seat.call("GET", f"{part}/bundle")
    assert response.status_code == 200, response.text
    return response.content
