"""Have a released server make the fixtures that every later one must open.

    mkdir /tmp/old && git archive COMMIT | tar -x -C /tmp/old
    python -m tests.released.make /tmp/old tests/released/format_N

Existing fixtures are never regenerated: they stand for what users have on disk. A release adds a
folder of its own. Those in `format_1` were made by fc0c797.

For each rule set there is a data folder, an export, and a record of the seats' keys, of what the
server showed them, and of what it did when copies were played on, rewound and undone.
"""

import gzip
import json
import shutil
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pyvips

from tests.released.situations import SITUATIONS
from tests.released.steps import fights_of, play, replay_of
from tests.support.clients import Seat, done
from tests.support.server import Server

SNAPSHOT_AT = 200


class Table:
    """What a situation is played with. Each seat goes by its name."""

    def __init__(self, server, rules):
        self.gm = Seat.at_new_table(server, rules=rules, width=16, height=12)
        self.seats = {"GM": self.gm}
        self.seats["Spectators"] = Seat(server, **done(self.gm.call("POST", "spectators")))
        self.steps = []

    def join(self, name):
        self.seats[name] = self.gm.invite_player(name)
        return self.seats[name].seat

    def give_picture(self, token):
        file = {"file": ("face.png", pyvips.Image.black(32, 32, bands=3).pngsave_buffer())}
        done(self.gm.call("POST", f"tokens/{token}/picture", files=file))

    def do(self, seat, kind, /, refused=None, **fields):
        step = self._record({"seat": seat, "send": {"type": kind, **fields}})
        assert step["result"].get("refused") == refused, step
        return step["outcome"]

    def answer(self, seat, token, kind, choice, **fields):
        return self.do(seat, "answer", prompt=[token, kind], choice=choice, **fields)

    def ask(self, seat, kind, **fields):
        self._record({"seat": seat, "query": True, "send": {"type": kind, **fields}})

    def _record(self, step):
        self.steps.append(step | play(self.seats, step))
        return self.steps[-1]


@contextmanager
def running(old, folder, table=None):
    with Server(folder, (sys.executable, str(old / "manage.py"))) as server:
        for seat in table.seats.values() if table else ():
            seat.server = server
        yield server
        server.process.send_signal(signal.SIGINT)
        server.process.wait(30)
    assert "Traceback" not in server.output, server.output


def build(table, situations):
    """Play each up to its waiting state. Returns them by scene."""
    scenes = {}
    for situation in situations:
        next(stages := situation(table))
        scenes[table.gm.view()["scene"]["id"]] = stages
    first, *_, last = scenes
    for scene, stages in scenes.items():
        # The last comes after the snapshot, and so is read from the entries that follow it.
        while scene == last and table.gm.view()["seq"] < SNAPSHOT_AT:
            table.do("GM", "view_scene", scene=last)
            table.do("GM", "view_scene", scene=first)
        table.do("GM", "view_scene", scene=scene)
        next(stages)
    table.do("GM", "view_scene", scene=first)
    table.do("GM", "add_trap", cells=[[0, 11]], text="Left undone")
    table.do("GM", "undo")
    return scenes


def shown_to(seat):
    fights = fights_of(seat)
    turns = [replay_of(seat, fight)["turns"] for fight in fights]
    return {"view": seat.view(), "fights": fights, "turns": turns}


def play_on(table, scenes):
    table.steps = []
    for scene, stages in scenes.items():
        table.do("GM", "view_scene", scene=scene)
        next(stages, None)
    return table.steps


def rewind(table, shown):
    """Each fight to its first turn, and then to where the fixture stands."""
    table.steps = []
    for fight, turns in zip(shown["fights"], shown["turns"], strict=True):
        table.do("GM", "rewind", scene=fight["scene"], to=turns[0]["seq"])
        if not fight["over"]:
            table.do("GM", "rewind", scene=fight["scene"], to=shown["view"]["seq"])
    return table.steps


def undo(table, scenes):
    """The GM's view of each scene, then a redo, and then undo as far as the first trap."""
    table.steps, views = [], {}
    for scene in scenes:
        table.do("GM", "view_scene", scene=scene)
        views[scene] = table.gm.view()
    redone = table.do("GM", "redo")
    undone = [table.do("GM", "undo", anyone=True)]
    while undone[-1]["scene"] != redone["scene"] or undone[-1]["traps"]:
        undone.append(table.do("GM", "undo", anyone=True))
    return {"scenes": views, "redone": redone, "undone": undone}


def make(old, target, rules, work):
    made = work / "made"
    made.mkdir()
    with running(old, made) as server:
        table = Table(server, rules)
        scenes = build(table, SITUATIONS[rules])
        export = table.gm.call("GET", "export").raise_for_status().content
        shown = {name: shown_to(seat) for name, seat in table.seats.items()}
    seats = {name: {"key": seat.key, "seat": seat.seat} for name, seat in table.seats.items()}
    record = {"table": table.gm.table, "invite": table.gm.invite, "seats": seats, "shown": shown}
    with running(old, shutil.copytree(made, work / "played"), table):
        record["played"] = play_on(table, scenes)
        record["rewound"] = rewind(table, shown["GM"])
    with running(old, shutil.copytree(made, work / "undone"), table):
        record |= undo(table, scenes)
    shutil.make_archive(target / f"{rules}_data", "zip", made / "data")
    (target / f"{rules}_export.zip").write_bytes(export)
    (target / f"{rules}.json.gz").write_bytes(gzip.compress(json.dumps(record).encode()))


if __name__ == "__main__":
    old, target = (Path(each).resolve() for each in sys.argv[1:])
    target.mkdir()  # fails on one that exists
    for rules in SITUATIONS:
        with TemporaryDirectory() as work:
            make(old, target, rules, Path(work))
