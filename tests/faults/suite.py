"""A trial from start to end: a table of its own, the faults, and the audit."""

from collections import Counter

from tests.faults import trials
from tests.faults.audit import audit, gather
from tests.faults.figures import Figure, zero
from tests.faults.party import Party
from tests.limits.capped import CappedServer

TRACEBACKS = "Tracebacks in the server's log, but for those of a full disk"


def new_server(folder):
    server = CappedServer(folder)
    server.env["VTT_COMMANDS_PER_SECOND"] = "0"
    return server


class Findings:
    def __init__(self):
        self._struck = []
        self._acknowledged = 0
        self._faults = Counter()

    def run(self, trial, server, seed, count):
        tracebacks = server.output.count("Traceback")
        with Party([server], seed) as party:
            self._struck += trial(party, count)
            self._faults.update(audit(gather(party)))
            self._acknowledged += sum(bool(order.answers) for order in party.orders)
        if trial is not trials.full_disks:
            self._faults[TRACEBACKS] += server.output.count("Traceback") - tracebacks
        return self

    @property
    def figures(self):
        return [
            *self._struck,
            Figure("Commands acknowledged in all", self._acknowledged),
            *(zero(label, value) for label, value in self._faults.items()),
        ]
