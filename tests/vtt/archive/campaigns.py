"""Exports to test with, and the ways to send and change them."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from combat.sdk.testing.game import over_the_wire
from combat.table.storage import codec
from tests.random_play.runs import make_maps, play
from tests.rules.duel import random_play as duel
from tests.rules.ffd6 import random_play as ffd6
from tests.support.clients import Seat, done, request
from tests.support.server import ROOT
from tests.vtt.pictures.samples import encoded, quartered
from vtt.archive.reading import read_export

VERSION_1 = Path(__file__).with_name("version_1.zip")
ROOM = 2**30
RUNS = {"fight": play, "maps": make_maps, "ffd6": ffd6.play, "duel": duel.play}


def upload(seat, part, pixels):
    return seat.call("POST", part, files={"file": ("Vault.png", encoded(pixels))})


def furnished(server):
    """A GM and a player, a map picture under fog, a portrait, and a prompt that waits."""
    gm = Seat.at_new_table(server, name="The Vault")
    ana = gm.invite_player("Ana")
    scene = done(upload(gm, "maps", quartered(700, 420)))["scene"]
    gm.do("fit_picture", columns=10, rows=6)
    gm.do("add_wall", points=[[6, 0], [6, 6]])
    gm.do("configure", fog="sight")
    gm.do("send_players", scene=scene)
    mira = gm.add_token("Mira", (2, 2), owner=ana.seat, hp=40)
    gm.add_token("Lurker", (8, 2))
    mage = gm.add_token("Mage", (0, 5))
    done(upload(ana, f"tokens/{mira}/picture", quartered(40, 40)))
    gm.do("blast", token=mage, centre=[3, 1], radius_ft=10, difficulty=14, damage="10")
    return gm, ana


def exported(gm):
    response = gm.call("GET", "export")
    assert response.status_code == 200, response.text
    return response.content


def send_import(server, content, **form):
    return request(server, "POST", "/api/imports", files={"file": ("t.zip", content)}, data=form)


def imported(server, content):
    """The GM's seat, then the players'."""
    made = done(send_import(server, content))
    players = [
        Seat(server, made["table"], each["key"], seat=each["seat"]) for each in made["players"]
    ]
    return Seat(server, made["table"], made["key"], made["invite"]), *players


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", compression, compresslevel=1) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def records_in(files):
    return [json.loads(line)["entry"] for line in files["history.jsonl"].splitlines()]


def with_records(files, records):
    lines = (json.dumps({"at": "2026-01-01T00:00:00Z", "entry": each}) + "\n" for each in records)
    manifest = json.loads(files["manifest.json"]) | {"entries": len(records)}
    return files | {"history.jsonl": "".join(lines).encode(), "manifest.json": json.dumps(manifest)}


def files_of_game(game):
    manifest = json.loads(unzipped(VERSION_1.read_bytes())["manifest.json"]) | {"pictures": []}
    records = [codec.write_entry(entry) for entry in game.entries]
    return with_records({"manifest.json": json.dumps(manifest)}, records)


def random_game(kind, seed, steps):
    *_, last = RUNS[kind](seed, steps)
    return last if kind in ("fight", "maps") else last[0]


def played_at_random(kind, seed, steps):
    return files_of_game(random_game(kind, seed, steps))


def read_in(folder, content, room=ROOM):
    """As an import reads it, but in this process. Gives the state."""
    (folder / "sent.zip").write_bytes(content)
    read_export(folder / "sent.zip", folder, room, lambda share: None)
    return codec.read_snapshot(json.loads((folder / "snapshot").read_text()))


def manage(server, *arguments):
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    return subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=120)


def delete(seat):
    return request(seat.server, "DELETE", f"/api/tables/{seat.table}", headers=seat.headers)


def pictures(seat):
    return seat.server.folder / "data" / "pictures" / seat.table


def snapshot(state):
    return over_the_wire(codec.write_snapshot(state))
