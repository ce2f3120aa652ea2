"""One of two tables that differ only in their secrets."""

import json
import re

from combat.refusal import Refusal
from combat.sdk.testing.game import LoadedDice, Player
from combat.table.views.patch import diff
from tests.random_play.runs import GRIDS
from tests.support.game import Game, gesture
from tests.support.replays import replay

WIDTH, HEIGHT = 22, 12


class Twin(Game):
    def __init__(self, seed=0, **plan):
        super().__init__(seed, **{"width": WIDTH, "height": HEIGHT, "grid": GRIDS[seed % 4]} | plan)
        self.ids, self.issued = {}, set()

    def step(self, number, who, how, type, fields):
        """All that Ana is sent because of one request."""
        self.chance = SplitDice(number, self.issued)
        before, told = self.ana.view, len(self.ana.cues)
        try:
            send = gesture if how == "gesture" else getattr(Player, how)
            answer = send(getattr(self, who), type, **fields)
        except Refusal as refusal:
            answer = refusal.as_json() if how != "gesture" else {}
        if how == "gesture":
            answer = answer.get(self.ana.id)
        elif who != "ana":
            answer = None
        after = self.ana.view | {"seq": 0}
        sent = json.dumps([answer, diff(before | {"seq": 0}, after), self.ana.cues[told:], after])
        return re.sub(r"\w+", lambda word: self._alias(word[0]), sent)

    def replayed(self):
        """From when both players have joined, and without the `seq`s, which secrets may move."""
        sent = re.sub(r'"(seq|from|to)": \d+', "", json.dumps(replay(self.ana, 3)))
        return re.sub(r"\w+", lambda word: self._alias(word[0]), sent)

    def _alias(self, word):
        return self.ids.setdefault(word, f"#{len(self.ids)}") if word in self.issued else word


class SplitDice(LoadedDice):
    """The dice fall alike at both tables, however many ids a secret uses up."""

    def __init__(self, seed, issued):
        super().__init__(seed)
        self._issued = issued
        self._ids = LoadedDice(f"ids {seed}")

    def new_id(self):
        self._issued.add(id := self._ids.new_id())
        return id
