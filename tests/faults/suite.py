"""A trial from start to end: a table of its own, the faults, and the audit."""

from tests.faults import trials
from tests.faults.audit import audit, gather
from tests.faults.figures import Figure, zero
from tests.faults.party import Party
from tests.vtt.limits.capped import CappedServer

TRACEBACKS = "Tracebacks in the server's log, but for those of a full disk"


def new_server(folder):
    server = CappedServer(folder)
    server.env["VTT_COMMANDS_PER_SECOND"] = "0"
    return server


def try_out(trial, server, seed, count):
    """The figures of the trial itself, and those of its audit."""
    tracebacks = server.output.count("Traceback")
    with Party([server], seed) as party:
        struck = trial(party, count)
        faults = audit(gather(party))
        acknowledged = sum(bool(order.answers) for order in party.orders)
    if trial is not trials.full_disks:
        faults[TRACEBACKS] = server.output.count("Traceback") - tracebacks
    audited = (zero(label, value) for label, value in faults.items())
    return struck, [Figure("Commands acknowledged in all", acknowledged), *audited]


def try_alone(trial, server, seed, count):
    with server:
        return try_out(trial, server, seed, count)
