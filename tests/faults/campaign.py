"""Long logs of real play, decided without a server and written to its database in bulk."""

from datetime import UTC, datetime
from itertools import islice
from random import Random

from combat.sdk.testing.game import Player
from combat.table.state.state import State
from combat.table.storage import codec
from tests.faults.party import HP
from tests.support.game import Game
from vtt.storage.store import SNAPSHOT_EVERY

_BATCH = 2000


class Campaign:
    """Goes on from a table's first entries, which have seated a GM and players."""

    def __init__(self, entries, seed=0):
        self.game, self.random = Game(seed + 1, players=False), Random(seed)
        self.game.state = State()
        for entry in entries:
            self.game.commit(entry)
        self._playing = self._play()

    @property
    def state(self):
        return self.game.state

    def until(self, seq):
        """Each entry up to that one, as it is played."""
        while self.state.seq < seq:
            next(self._playing)
            yield self.game.entries.pop()

    def _play(self):
        """Encounter after encounter, so that the log grows and the state does not."""
        seats = sorted(self.state.seats.values(), key=lambda seat: not seat.is_gm)
        gm, *players = (Player(self.game, seat.id) for seat in seats)
        heroes = []
        for row, player in enumerate(players):
            hero = gm.do("add_token", name="Hero", at=[0, row], owner=player.id, hp=HP)
            yield heroes.append((player, hero["id"], row))
        while True:
            yield (ogre := gm.do("add_token", name="Ogre", at=[20, 10], hp=500)["id"])
            brush = self.random.choice([[], ["light_brush"]])
            yield gm.do("paint", cells=[[20, 11], [21, 11]], features=brush)
            for player, hero, row in heroes * 3:
                column = (self.state.tokens[hero].at[0] + self.random.randint(1, 5)) % 8
                yield player.do("move", token=hero, to=[column, row])
                yield player.do("roll", dice="1d20+5")
                yield gm.do("edit_token", token=self.random.choice([hero, ogre]), hp_change=-3)
                yield player.do("say", text="I step back and keep my shield up.")
            aim = {"shape": "burst", "centre": [20, 10], "radius_ft": 5}
            yield gm.do("blast", difficulty=12, damage="4d6", **aim)
            yield gm.do("answer", prompt=next(iter(self.state.prompts)), choice="stay")
            yield gm.do("remove_token", token=ogre)


def command_id(seq):
    return f"played {seq}"


def extend(stored, table, campaign, seq):
    """Leaves the log and the snapshot as the server would have."""
    columns = "table_id, seq, seat, command_id, record, made_at"
    now = str(datetime.now(UTC))

    def write_until(last):
        rows = (
            (table, e.seq, e.seat, command_id(e.seq), codec.entry_text(e), now)
            for e in campaign.until(last)
        )
        while batch := list(islice(rows, _BATCH)):
            stored.write(f"INSERT INTO vtt_entry ({columns}) VALUES (?, ?, ?, ?, ?, ?)", batch)

    if campaign.state.seq < (snapshot := seq - seq % SNAPSHOT_EVERY):
        write_until(snapshot)
        stored.write("DELETE FROM vtt_snapshot WHERE table_id = ?", [(table,)])
        row = table, codec.as_text(codec.write_snapshot(campaign.state))
        stored.write("INSERT INTO vtt_snapshot (table_id, record) VALUES (?, ?)", [row])
    write_until(seq)
