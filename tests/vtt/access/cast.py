"""A table on the real server that furnishes itself with whatever an example names."""

from contextlib import contextmanager
from functools import cached_property

from tests.support.clients import Seat, Socket, done, message
from tests.vtt.pictures.samples import encoded, quartered

PICTURE = {"file": ("map.png", encoded(quartered(64, 64)))}


class Cast:
    """Ana plays the hero, Ben is another player, and the foe is the GM's."""

    def __init__(self, server, client, rules="standard"):
        self.server, self.client, self.rules = server, client, rules
        plan = {"name": "Crypt", "rules": rules, "width": 12, "height": 12}
        self.gm = Seat(server, **done(client.post("/api/tables", json=plan)))
        self.table = self.gm.table

    def call(self, seat, method, part, **options):
        path = f"/api/tables/{self.table}/{part}"
        return self.client.request(method, path, headers=seat.headers if seat else {}, **options)

    def do(self, kind, /, by=None, **fields):
        sent = message(kind, **fields)
        return done(self.call(by or self.gm, "POST", "commands", json=sent))["result"]

    def made(self, kind, /, **fields):
        return self.do(kind, **fields)["id"]

    def view(self):
        return done(self.call(self.gm, "GET", "view"))

    @contextmanager
    def socket(self, seat, looking_as=None):
        query = f"?as={looking_as.seat}" if looking_as else ""
        with Socket(self.server, self.table + query, seat.headers if seat else {}) as line:
            yield line

    def _join(self, name):
        arrival = {"invite": self.gm.invite, "name": name}
        return Seat(self.server, **done(self.client.post("/api/join", json=arrival)))

    @cached_property
    def ana(self):
        return self._join("Ana")

    @cached_property
    def ben(self):
        return self._join("Ben")

    @cached_property
    def spectator(self):
        return Seat(self.server, **done(self.call(self.gm, "POST", "spectators")))

    @cached_property
    def hero(self):
        return self.made(
            "add_token", name="Mira", at=[2, 2], hp=50, initiative=20, owner=self.ana.seat
        )

    @cached_property
    def foe(self):
        return self.made("add_token", name="Ogre", at=[3, 2], hp=50, initiative=1)

    @cached_property
    def pair(self):
        return {"token": self.hero, "target": self.foe}

    @cached_property
    def door(self):
        return self.made("add_wall", points=[[2, 2], [2, 3]], kind="door")

    @cached_property
    def scene(self):
        """Another than the one that everyone looks at."""
        first = self.view()["scene"]["id"]
        other = self.made("add_scene")
        self.do("view_scene", scene=first)
        return other

    @cached_property
    def backdrop(self):
        scene = done(self.call(self.gm, "POST", "maps", files=PICTURE))["scene"]
        self.do("send_players", scene=scene)
        return self.view()["scene"]["backdrop"]["picture"]

    @cached_property
    def portrait(self):
        part = f"tokens/{self.hero}/picture"
        return done(self.call(self.gm, "POST", part, files=PICTURE))["picture"]

    @cached_property
    def picture(self):
        """Ana's, which everyone is being shown."""
        picture = done(self.call(self.ana, "POST", "pictures", files=PICTURE))["picture"]
        self.do("show_picture", picture=picture)
        return picture

    @cached_property
    def fight(self):
        assert self.pair
        self.do("start_combat")
        return self.view()["turn"]

    def prompt(self, token):
        return next(i for i, each in self.view()["prompts"].items() if each["token"] == token)

    def sheet(self, token, **fields):
        self.do("edit_token", token=token, sheet=fields)

    @cached_property
    def handout(self):
        page = self.made("add_page", title="Letter", text="Meet at the mill")
        self.do("share_page", page=page)
        return page
