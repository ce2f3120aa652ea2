"""A GM and players at one table, with a load whose every effect can be counted.

with Party([server]) as party:
    with party.playing():
        party.progress(20)
        server.restart()
        party.progress(20)
    assert not any(audit(gather(party)).values())
"""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from random import Random

from tests.faults.client import ROADS, Client, until
from tests.support.clients import Seat, message

HP = 10_000_000
_WIDTH, _HEIGHT = 30, 30
_STRIDE = 12  # each walker keeps to this many cells of a row of its own
_TARGET = [25, 25]


class Party:
    """The seats are spread over `servers`, and each can fail over to any other."""

    def __init__(self, servers, seed=0, players=3):
        self.servers, self.random = list(servers), Random(seed)
        self.insist = True  # off, a seat takes `unavailable` as final, as the browser does
        self.clients = []
        self._numbers = count(1)
        self._playing = []
        self._host = Seat.at_new_table(self.servers[0], width=_WIDTH, height=_HEIGHT)
        self._host.seat = self._host.view()["you"]["seat"]
        self.table = self._host.table
        self.gm = self._connect(self._host)
        self.players = [self.join(f"Player {n + 1}") for n in range(players)]
        self.add("Target", _TARGET, self.players[0])
        places = [(client, road) for client in self.clients for road in ROADS]
        self._hands = [_Hand(self, *place, row) for row, place in enumerate(places)]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with ThreadPoolExecutor(len(self.clients)) as pool:
            list(pool.map(Client.close, self.clients))

    @property
    def orders(self):
        return [order for client in self.clients for order in client.orders]

    def join(self, name):
        """A player who takes no part in the load."""
        return self._connect(self._host.invite_player(name))

    def numbered(self, word):
        return f"{word} #{next(self._numbers)}"

    def add(self, name, at, owner):
        command = message("add_token", name=self.numbered(name), at=at, owner=owner.seat, hp=HP)
        return self.gm.do(command).result["id"]

    def chat(self, text="Line"):
        return message("say", text=self.numbered(text))

    def blast(self):
        """The id of the prompt that it opens, which the GM and the first player may answer."""
        aim = {"shape": "burst", "centre": _TARGET, "radius_ft": 5, "difficulty": 12}
        cast = self.gm.do(message("blast", name=self.numbered("Blast"), damage="1d4", **aim))
        until(lambda: self.gm.has_seen(cast.answers[0]["seq"]), "the GM to see the blast")
        return next(iter(self.gm.view["prompts"]), None)

    @contextmanager
    def playing(self):
        """Every seat sends without pause, by socket and by HTTP. All is answered by the end."""
        over = threading.Event()
        with ThreadPoolExecutor(len(self._hands)) as pool:
            self._playing = [pool.submit(hand.play, over) for hand in self._hands]
            try:
                yield
            finally:
                over.set()
        for hand in self._playing:
            hand.result()

    def progress(self, commands):
        """Wait until so many more commands of the load are acknowledged."""

        def done():
            for hand in self._playing:
                if hand.done():
                    hand.result()
            return sum(hand.acknowledged for hand in self._hands)

        goal = done() + commands
        until(lambda: done() >= goal, f"{commands} more commands")

    def _connect(self, seat):
        first = len(self.clients) % len(self.servers)
        servers = self.servers[first:] + self.servers[:first]
        self.clients.append(client := Client(servers, seat.table, seat.key, seat.seat))
        return client


def wounding(token):
    return message("edit_token", token=token, hp_change=-1)


def staying(prompt):
    return message("answer", prompt=prompt, choice="stay")


class _Hand:
    """One seat's commands on one road."""

    def __init__(self, party, client, road, row):
        self.party, self.client, self.road, self.row = party, client, road, row
        self.random = Random(party.random.random())
        self.column = self.acknowledged = 0
        self.token = party.add("Walker", [0, row], client)
        self.deeds = [self.say, self.wound, self.walk]
        if client is party.gm:
            self.deeds.append(self.blast if road == "socket" else self.summon)
        elif client is party.players[0]:
            self.deeds.append(self.answer)

    def play(self, over):
        while not over.is_set():
            self.random.choice(self.deeds)()

    def do(self, command, insist=False):
        order = self.client.do(command, self.road, insist or self.party.insist)
        self.acknowledged += bool(order.answers)
        return order

    def say(self):
        self.do(self.party.chat())

    def wound(self):
        self.do(wounding(self.token))

    def walk(self):
        column = (self.column + self.random.randrange(1, _STRIDE)) % _STRIDE
        if self.do(message("move", token=self.token, to=[column, self.row])).answers:
            self.column = column

    def summon(self):
        name, hidden = self.party.numbered("Imp"), self.random.random() < 0.5
        added = self.do(message("add_token", name=name, at=[_STRIDE, self.row], hidden=hidden))
        if added.answers:
            self.do(message("remove_token", token=added.result["id"]), insist=True)

    def blast(self):
        if prompt := self.party.blast():
            self.do(staying(prompt), insist=True)

    def answer(self):
        for prompt in self.client.view["prompts"] if self.client.view else ():
            self.do(staying(prompt))
