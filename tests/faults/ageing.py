"""The benchmark: a table with a long log against one with a short log, each on its own server."""

import json
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from combat.table.state.state import State
from combat.table.storage import codec
from tests.faults.campaign import Campaign, command_id, extend
from tests.faults.database import database
from tests.faults.figures import Figure
from tests.faults.suite import new_server
from tests.support.clients import Browser, Seat, done, http, message
from vtt.storage.store import SNAPSHOT_EVERY

_REPEATS = 101  # of each quick request


class _Aged:
    def __init__(self, server, length, seed):
        self.server, self.length = server, length
        self.other = Seat.at_new_table(server)
        self.gm = Seat.at_new_table(server)
        for _ in range(4):
            self.gm.invite_player()
        self.browser = Browser(server).sit(self.gm)
        with database(server) as stored:
            query = "SELECT record FROM vtt_entry WHERE table_id = ? ORDER BY seq"
            rows = stored.rows(query, self.gm.table)
        records = (codec.inflated(json.loads(text)) for [text] in rows)
        self.campaign = Campaign(codec.read_entries(records, State()), seed)
        # The campaign begins with a command of the GM's.
        self.oldest = message("say", text="Again") | {"id": command_id(len(rows) + 1)}

    def grow(self, past):
        with database(self.server) as stored:
            extend(stored, self.gm.table, self.campaign, self.length + past)

    def open(self):
        self.server.restart()
        # A first request's fixed cost would flatter the ratio.
        self.other.view()
        took, view = self._timed("GET", "view")
        assert view["seq"] == self.campaign.state.seq
        return took

    def command(self):
        return self._timed("POST", "commands", json=message("say", text="Hello"))[0]

    def resend(self):
        took, answer = self._timed("POST", "commands", json=self.oldest)
        assert command_id(answer["seq"]) == self.oldest["id"]
        return took

    def home(self):
        began = perf_counter()
        assert self.gm.table in self.browser.get("/").text
        return perf_counter() - began

    def _timed(self, method, part, **options):
        with http(self.server, headers=self.gm.headers) as client:
            began = perf_counter()
            response = client.request(method, f"/api/tables/{self.gm.table}/{part}", **options)
            return perf_counter() - began, done(response)


def ageing(folder, seed, entries, openings):
    """The long log has about that many entries, and the short one 1,000."""
    with ExitStack() as stack:
        pair = []
        for name, length in ("short", 1000), ("long", entries - entries % SNAPSHOT_EVERY):
            (folder / name).mkdir()
            pair.append(_Aged(stack.enter_context(new_server(folder / name)), length, seed))

        def compare(what, measure, repeats, past):
            # In turns, so that both meet the same noise.
            rounds = [[measure(each) for each in pair] for _ in range(repeats)]
            short, long = (1000 * median(times) for times in zip(*rounds, strict=True))
            few, many = (f"{each.length + past:,}" for each in pair)
            label = f"{what}, {many} entries against {few} ({long:.1f} ms, {short:.1f} ms)"
            return Figure(label, long / short, most=2)

        figures, worst = [], SNAPSHOT_EVERY - 1
        for what, past in ("Opening at a snapshot", 0), ("Opening furthest from one", worst):
            for each in pair:
                each.grow(past)
            figures.append(compare(what, _Aged.open, openings, past))
        return [
            *figures,
            compare("A command", _Aged.command, _REPEATS, worst),
            compare("A resend of an old command", _Aged.resend, _REPEATS, worst),
            compare("The home page", _Aged.home, _REPEATS, worst),
        ]
