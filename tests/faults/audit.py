"""What the seats were told, held against what the database holds and the server shows."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce

from combat.rules import rules_for_new_table
from combat.sdk.testing.game import over_the_wire
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Pending, Prompt, Token
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.view import view
from tests.faults.client import until
from tests.faults.database import database, on_sqlite

LOST = "Acknowledged commands lost"
DOUBLED = "Commands applied twice"
MISANSWERED = "Answers that differ from the log's"
REFUSED_IN_VAIN = "Refused commands that had an effect"
STALE = "Clients whose final view differs from the server's"
UNTRUE = "Views, held or served, that differ from a replay of the log"
GAPS = "Gaps in the log"
DAMAGE = "Complaints of the database's integrity check"
BAD_SNAPSHOT = "Snapshots that, with their tail, differ from a replay of the log"


@dataclass
class Evidence:
    orders: list
    log: list  # of (the command's id, its entry)
    snapshot: State | None
    final: list  # for each client, (its own view, the server's)
    earlier: list  # views that clients held on the way
    damage: list


def gather(party):
    """Once every command is answered. A client that never catches up is for the audit to count."""
    served = [until(client.fetch, "a view") for client in party.clients]
    latest = max(each["seq"] for each in served)
    with suppress(AssertionError):
        until(lambda: all(client.has_seen(latest) for client in party.clients), "the clients")
    server = party.gm.server
    with database(server) as stored:
        entries = "SELECT command_id, record FROM vtt_entry WHERE table_id = ? ORDER BY seq"
        log = stored.rows(entries, party.table)
        snapshots = stored.rows("SELECT record FROM vtt_snapshot WHERE table_id = ?", party.table)
        checked = stored.rows("PRAGMA integrity_check") if on_sqlite(server) else []
    records = (codec.inflated(json.loads(text)) for _, text in log)
    commands = (command for command, _ in log)
    return Evidence(
        orders=party.orders,
        log=list(zip(commands, codec.read_entries(records, State()), strict=True)),
        snapshot=next((codec.read_snapshot(json.loads(text)) for [text] in snapshots), None),
        final=[(client.view, own) for client, own in zip(party.clients, served, strict=True)],
        earlier=[held for client in party.clients for held in client.replaced],
        damage=[complaint for [complaint] in checked if complaint != "ok"],
    )


def audit(evidence):
    """Counts that should all be zero."""
    entries = [entry for _, entry in evidence.log]
    views = [*evidence.earlier, *(served for _, served in evidence.final)]
    state, untrue = _replay(entries, views)
    start = evidence.snapshot or State()
    loaded = reduce(State.after, (entry for entry in entries if entry.seq > start.seq), start)
    return _commands(evidence) | {
        STALE: sum(held != served for held, served in evidence.final),
        UNTRUE: untrue,
        GAPS: state.seq - len(entries),
        DAMAGE: len(evidence.damage),
        # As stored, since the order of entities counts too.
        BAD_SNAPSHOT: int(codec.write_snapshot(loaded) != codec.write_snapshot(state)),
    }


def _commands(evidence):
    """Effects are counted by what they did, so that the server's use of ids is not trusted."""
    acknowledged = [order for order in evidence.orders if order.answers]
    refused = [order for order in evidence.orders if not order.answers]
    wanted = Counter(_intended(order.message) for order in acknowledged)
    unwanted = Counter(_intended(order.message) for order in refused)
    found = Counter(effect for _, entry in evidence.log for effect in _effects(entry))
    surplus = Counter({effect: found[effect] for effect in wanted | unwanted}) - wanted

    answers = {(entry.seat, command): entry.answer for command, entry in evidence.log}
    logged = partial(_logged, answers)
    missing = Counter(_intended(order.message) for order in acknowledged if not logged(order))
    present = Counter(_intended(order.message) for order in refused if logged(order))
    return {
        LOST: ((wanted - found) | missing).total(),
        DOUBLED: (surplus - unwanted).total(),
        REFUSED_IN_VAIN: ((surplus & unwanted) | present).total(),
        MISANSWERED: sum(
            reply != logged(order)
            for order in acknowledged
            if logged(order)
            for reply in order.replies
        ),
    }


def _logged(answers, order):
    return answers.get((order.seat, order.message["id"]))


def _intended(command):
    match command:
        case {"type": "say", "text": text}:
            return "said", text
        case {"type": "add_token" | "blast", "name": name}:
            return "made", name
        case {"type": "remove_token", "token": gone} | {"type": "answer", "prompt": gone}:
            return "gone", gone
        case {"type": "edit_token", "token": token, "hp_change": -1}:
            return "wounded", token
        case {"type": "move" | "place", "token": token, "to": cell}:
            return "moved", token, tuple(cell)
    raise ValueError(f"The audit cannot count the effect of {command}.")


def _effects(entry):
    for line in entry.story:
        if line.kind == "chat":
            yield "said", line.spans[-1].text.strip()
    for _, before, after in entry.changes:
        match before, after:
            case None, Token():
                yield "made", after.name
            case None, Pending():
                yield "made", after.steps[0]["name"]
            case Token() | Prompt(), None:
                yield "gone", before.id
            case Token(), Token():
                yield from [("wounded", after.id)] * (before.hp - after.hp)
                if before.at != after.at:
                    yield "moved", after.id, after.at


def _replay(entries, views):
    """The state after the whole log, and how many of the views were never true."""
    by_seq = defaultdict(list)
    for each in views:
        by_seq[each["seq"]].append(each)
    state, true = State(), 0
    for entry in entries:
        state = state.after(entry)
        for held in by_seq.pop(state.seq, ()):
            vantage = Vantage(
                state, state.seats[held["you"]["seat"]], rules_for_new_table(state.table.rules)
            )
            true += held == over_the_wire(view(vantage))
    return state, len(views) - true
