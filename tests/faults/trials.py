"""Each trial strikes one kind of fault at a party, and returns figures of what it did."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise

from websockets.frames import Frame, Opcode

from combat.table.state.log import LOG_LINES
from tests.faults.client import ROADS, until
from tests.faults.database import database, full_disk
from tests.faults.figures import Figure, zero
from tests.faults.party import staying, wounding
from tests.support.clients import message
from tests.vtt.limits.capped import CAP, MIB
from vtt.storage.store import SNAPSHOT_EVERY

_PRIZE = [21, 15]
_LONG_LINE = "🐉" * 1990
_DEAF = 4
_ROOM_FOR_AN_ENTRY = 64 * 1024  # but not for a snapshot


def kills(party, count):
    server, moments, resent = party.gm.server, [], 0
    with party.playing():
        for _ in range(count):
            party.progress(party.random.randint(10, 50))
            time.sleep(party.random.uniform(0, 0.05))
            server.kill()
            moments.append(time.time())
            settled = [(c, o) for c in party.clients for o in c.orders[-10:] if o.answers]
            server.start()
            for client, order in party.random.sample(settled, 3):
                client.send(order, party.random.choice(ROADS))
                order.sent_at.clear()  # or it would seem to have been cut short
                resent += 1
        party.progress(20)
    with database(server) as stored:
        query = "SELECT command_id, made_at FROM vtt_entry WHERE table_id = ?"
        made = {command: _seconds(at) for command, at in stored.rows(query, party.table)}
    repeated = [order for order in party.orders if len(order.sent_at) > 1]
    stranded = {
        moment: [
            order
            for order in repeated
            if any(since < sent < moment < again for sent, again in pairwise(order.sent_at))
        ]
        for since, moment in pairwise([0, *moments])
    }
    committed = {
        order
        for moment, orders in stranded.items()
        for order in orders
        if made.get(order.message["id"], moment) < moment
    }
    return [
        Figure("Kills (`kill -9`) under load", count),
        Figure("… that struck with a command in flight", sum(map(bool, stranded.values())), 1),
        Figure("… commands that they left unanswered", sum(map(len, stranded.values()))),
        Figure("… of those, committed but not yet acknowledged", len(committed)),
        Figure("… acknowledged commands sent again after the restart", resent),
    ]


def _seconds(stored_time):
    moment = datetime.fromisoformat(str(stored_time))
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def cuts(party, count):
    """A command that went out whole is resent. One that was torn is given up, so must not act."""
    client, random = party.join("Flaky"), party.random
    token = party.add("Flaky", _PRIZE, client)
    with party.playing():
        for turn in range(count):
            road, torn = ROADS[turn % 2], turn % 4 > 1
            order = client.order(random.choice([party.chat(), wounding(token)]))
            line, sent = (_as_frame if road == "socket" else _as_request)(client, order)
            line.sendall(sent[: random.randrange(1, len(sent))] if torn else sent)
            time.sleep(random.uniform(0, 0.02))
            had = client.connections
            line.shutdown(socket.SHUT_RDWR)
            random.choice([party.gm, *party.players]).cut()
            if road == "socket":
                until(lambda had=had: client.connections > had, "a new socket")
            else:
                line.close()
            if not torn:
                client.send(order, random.choice(ROADS))
        party.progress(20)
    return [
        Figure("Connections cut in mid-command, half of them in mid-frame or mid-request", count),
        Figure("… other seats' sockets cut meanwhile, under load", count),
    ]


def _as_frame(client, order):
    frame = Frame(Opcode.TEXT, json.dumps(order.message).encode())
    return until(lambda: client.line, "a socket").socket, frame.serialize(mask=True)


def _as_request(client, order):
    body, port = json.dumps(order.message), client.server.port
    head = (
        f"POST /api/tables/{client.table}/commands HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
        f"Authorization: {client.headers['Authorization']}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return socket.create_connection(("127.0.0.1", port)), (head + body).encode()


def resends(party, count):
    """Three times at once, and once more when all the others have followed it."""
    client, random = party.players[-1], party.random
    token = party.add("Echo", _PRIZE, client)
    orders = [client.order(random.choice([party.chat(), wounding(token)])) for _ in range(count)]
    with party.playing():
        for order in orders:
            _at_once([(client, order, road) for road in (*ROADS, "http")])
        for order in orders:
            client.send(order, random.choice(ROADS))
    return [Figure("Commands sent four times, by socket and HTTP, three at once", count)]


def _at_once(sendings):
    start = threading.Barrier(len(sendings))

    def send(client, order, road):
        start.wait()
        return client.send(order, road)

    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(send, *zip(*sendings, strict=True)))


def races(party, count):
    def race(commands):
        sendings = [(c, c.order(command), party.random.choice(ROADS)) for c, command in commands]
        return [order for order in _at_once(sendings) if order.answers]

    rivals = party.players[:2]
    homes = [[_PRIZE[0] + step, _PRIZE[1]] for step in (-1, 1)]
    tokens = [party.add("Rival", home, rival) for home, rival in zip(homes, rivals, strict=True)]
    cells, prompts = [], []
    for _ in range(count):
        moves = [message("move", token=token, to=_PRIZE) for token in tokens]
        cells.append(race(zip(rivals, moves, strict=True)))
        for winner in cells[-1]:
            token = winner.message["token"]
            party.gm.do(message("place", token=token, to=homes[tokens.index(token)]))
        prompt = party.blast()
        prompts.append(race((client, staying(prompt)) for client in (party.gm, rivals[0])))
    unfair = sum(len(winners) != 1 for winners in cells + prompts)
    return [
        Figure("Races of two seats for one cell", count),
        Figure("Races of two seats for one prompt", count),
        zero("… without exactly one winner", unfair),
    ]


def deafness(party, count):
    """So many long lines of chat go to seats that read nothing, until it is over."""
    server, speaker = party.gm.server, party.players[0]
    for _ in range(min(count, LOG_LINES)):  # or the log's filling would pass for a leak
        speaker.do(party.chat(_LONG_LINE))
    deaf = [party.join("Deaf") for _ in range(_DEAF)]
    until(lambda: all(client.view for client in deaf), "the first views")
    for client in deaf:
        client.reading.clear()
    with server.growing_at_most(CAP // MIB):
        before = server.peak
        said = [speaker.do(party.chat(_LONG_LINE)) for _ in range(count)]
        grown = server.peak - before
    seq = said[-1].answers[0]["seq"]
    until(lambda: party.gm.has_seen(seq), "the others to hear")
    for client in deaf:
        client.reading.set()
    with suppress(AssertionError):  # the audit counts those that do not
        until(lambda: all(client.has_seen(seq) for client in deaf), "the deaf to catch up")
    # A patch has a line twice: as text, and in spans.
    due = _DEAF * count * 2 * len(_LONG_LINE.encode())
    allowed = _DEAF * 2 * 8 + 64  # 8 MiB for each socket and a copy of that, and room to work
    return [
        Figure("Clients that stopped reading", _DEAF),
        Figure("… commands that the others played meanwhile", count),
        Figure("… MiB of patches that came due to them", due // MIB),
        Figure("… MiB by which the server's memory grew at its peak", grown // MIB, most=allowed),
        Figure("… cut off, and back by themselves", sum(c.connections > 1 for c in deaf)),
    ]


def full_disks(party, count):
    """Seats take a failed write as final here, so the audit sees whether it left a trace."""
    server, random = party.gm.server, party.random
    token = party.add("Dummy", _PRIZE, party.gm)
    party.insist = False

    def failed():
        replies = (reply for order in party.orders for reply in order.replies)
        return sum(reply.get("error", {}).get("code") == "unavailable" for reply in replies)

    with party.playing():
        for _ in range(count):
            party.progress(random.randint(10, 50))
            goal = failed() + 10
            with full_disk(server, room=random.randrange(200_000)):
                until(lambda goal=goal: failed() >= goal, "writes to fail")
        party.progress(20)

    def wound():
        return party.gm.do(wounding(token), random.choice(ROADS), insist=False).replies[0]

    def snapshot_fails():
        while (wound()["seq"] + 2) % SNAPSHOT_EVERY:
            pass
        with full_disk(server, _ROOM_FOR_AN_ENTRY):
            assert "seq" in wound()
        with full_disk(server, _ROOM_FOR_AN_ENTRY):
            return "error" in wound()

    at_snapshot = snapshot_fails()
    server.restart()  # with the torn write still on the disk
    assert "seq" in wound()
    return [
        Figure("Times that the disk filled under load", count),
        Figure("… and at a snapshot, followed by a kill", int(at_snapshot), least=1),
        Figure("… commands refused because their write failed", failed()),
    ]
