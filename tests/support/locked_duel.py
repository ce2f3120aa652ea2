"""A duel on the real server, with one plan locked."""

import json

from tests.rules.duel.bout import ATTACK, DODGE, move, talk, when
from tests.support.clients import Browser, Seat
from tests.support.viewing_as import PAGES

PLAN = [talk("Marzipan"), move(13, 17), ATTACK | {"words": "Nougat"}, when("attack", DODGE)]
STANDING = [ATTACK | {"words": "Praline"}]
SECRETS = ("Marzipan", "Nougat", "Praline", "13,17", "13, 17")


class Duel:
    """Ann's Mira is about to target the ogre, and Bo watches."""

    def __init__(self, server):
        self.gm = gm = Seat.at_new_table(server, rules="duel")
        self.ann, self.bo = gm.invite_player(), gm.invite_player("Bo")
        self.mira = gm.add_token("Mira", (10, 17), owner=self.ann.seat, hp=30, sheet={"damage": 7})
        self.ogre = gm.add_token("Ogre", (14, 17), hp=30, sheet={"damage": 5})
        gm.do("start_combat")

    def write(self):
        self.ann.do("standing_counter", token=self.mira, actions=STANDING)
        self.ann.do("declare", token=self.mira, target=self.ogre)
        self.lock(self.ann, self.mira, PLAN)

    def lock(self, seat, token, actions):
        [prompt] = [id for id, each in seat.view()["prompts"].items() if each["token"] == token]
        seat.do("answer", prompt=prompt, choice="lock", actions=actions)

    def pages(self, seat, **params):
        browser = Browser(seat.server).sit(seat)
        for page in (*PAGES, "/rules"):
            address = f"/t/{seat.table}{page}"
            yield browser.get(address, params=params | {"token": self.mira}).text


def leaked(sent):
    text = json.dumps(sent)
    return [secret for secret in SECRETS if secret in text]
