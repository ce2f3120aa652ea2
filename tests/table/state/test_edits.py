"""Changes stored as edits: they read back the same both ways, stay small, and upgrade."""

import json
from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from combat.mat.board.terrain import Ground
from combat.mat.vision.bitmaps import BLOCK_BYTES
from combat.mat.vision.fragments import Run
from combat.sdk import Upgrade
from combat.table.state.entities import Fight, Slot
from combat.table.state.entry import Change, Entry
from combat.table.state.memories import Explored, KnownChunk, KnownWalls
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.storage.upgrades import upgraded
from tests.support import plain
from tests.support.game import Game
from tests.support.replays import RUNS, skirmish


def disturbed(random, items, new):
    """With some items added, dropped, moved or repeated, or all of them."""
    items = list(items)
    for _ in range(random.choice([0, 1, 1, 2, 5])):
        at, length = random.randint(0, len(items)), random.choice([1, 1, 2, 40])
        match random.randrange(12):
            case 0:
                items = []
            case 1:
                random.shuffle(items)
            case 2 | 3:
                del items[at : at + length]
            case 4 | 5:
                items = items[length:at] + items[:length] + items[at:]
            case _:
                items[at:at] = [new() for _ in range(length)]
    return items


def next_form(random, old):
    def number():
        return random.randrange(300)

    def pair():
        return number(), number()

    def nested(pairs, key):
        pairs = disturbed(random, pairs, lambda: (key(), [pair()]))
        return [(k, disturbed(random, v, pair) if random.random() < 0.1 else v) for k, v in pairs]

    match old:
        case Fight():
            return old.but(
                slots=disturbed(
                    random, old.slots, lambda: Slot(id=str(number()), token="t", initiative=0.5)
                ),
                done=disturbed(random, old.done, lambda: str(number())),
                current=random.choice([None, "1", "Ünal"]),
                details=random.choice([old.details, {"tide": [number()]}]),
            )
        case KnownWalls():
            wall = lambda: Run(((number() / 7, 1), (2, 3)), "wall")  # noqa: E731
            return old.but(stretches=nested(old.stretches, wall))
        case KnownChunk():
            return old.but(patches=nested(old.patches, lambda: Ground(grade=number())))
    bits, at = bytearray(old.bits), random.randrange(BLOCK_BYTES - 40)
    bits[at : at + 40] = random.randbytes(40)
    return old.but(bits=bytes(bits))


FIRST_FORMS = (
    Fight(id="s", slots=()),
    KnownWalls(id="s/party:0:0", chart="s/party", stretches=()),
    KnownChunk(id="s/party:0:0", scene="s/party", patches=()),
    Explored(id="s/party:0:0", chart="s/party", block=(0, 0)),
)


def made_up(seed):
    random, state, entries = Random(seed), State(), []
    for seq in range(1, 41):
        changes = []
        for first in random.sample(FIRST_FORMS, random.randint(1, 4)):
            old = state.find(key := (first.collection, first.id))
            new = None if random.random() < 0.05 else next_form(random, old or first)
            changes += [Change(key, old, new)] if old != new else []
        entries.append(Entry(seq, "gm", "", tuple(changes)))
        state = state.apply(changes)
    return entries, state


def check_both_ways(entries, state):
    records = [codec.write_entry(each) for each in entries]
    assert any(len(change) == 3 for record in records for change in record["changes"])
    forward = list(codec.read_entries(records, State()))
    assert [each.changes for each in forward] == [each.changes for each in entries]
    backward = map(codec.Earlier(state).read_back, reversed(records))
    assert list(backward)[::-1] == forward
    for record, entry in zip(records, entries, strict=True):
        codec.check_edits(record, entry)
        assert plain.in_full(record, entry) == plain.entry_record(entry)
    for seq in 1, len(entries) // 2:
        then = reduce(State.apply, (each.changes for each in entries[:seq]), State())
        back = codec.as_at(replace(state, seq=len(entries)), seq, lambda n: records[n:][::-1])
        assert replace(back, seq=0, rules_version=1) == then


@pytest.mark.parametrize("seed", range(12))
def test_any_change_reads_back_the_same_both_ways(seed):
    check_both_ways(*made_up(seed))


@pytest.mark.parametrize("run", RUNS)
def test_whatever_play_makes_reads_back_the_same_both_ways(run):
    *_, game = RUNS[run](3)
    check_both_ways(game.entries, game.state)
    assert codec.read_snapshot(codec.write_snapshot(game.state)) == game.state


def test_turns_among_200_tokens_take_little_room_in_the_log_and_in_a_snapshot():
    game = Game()
    for number in range(200):
        game.add(f"Rat{number}", [number % 20, number // 20])
    game.gm.do("start_combat")
    for _ in range(201):
        game.gm.do("end_turn")
    [fight] = game.state.fights.values()
    assert (len(fight.slots), fight.round) == (200, 2)
    assert max(len(codec.entry_text(each)) for each in game.entries[-201:]) <= 4000
    snapshot = codec.write_snapshot(game.state)
    assert json.dumps(snapshot["history"]).count('"slots"') == 1
    assert codec.read_snapshot(snapshot) == game.state


class Marking(Upgrade):
    def sheet(self, sheet):
        return sheet | {"marked": True}

    def token(self, token):
        return token | {"details": {"hurt": token["max_hp"] - token["hp"], "at": token.get("at")}}

    def fight(self, details):
        return {"old": details}


def test_a_rule_sets_upgrade_reaches_its_data_however_that_was_stored():
    game = skirmish()
    game.ana.do("move", token=game.mira, to=[2, 3])
    game.gm.do("edit_token", token=game.mira, hp=7)
    [(scene, fight)] = game.state.fights.items()
    tide = Change(("fights", scene), fight, fight.but(details={"tide": 1}))
    game.commit(replace(game.entries[-1], seq=game.state.seq + 1, changes=(tide,)))
    game.ana.do("end_turn")
    upgrades = (*game.rules.upgrades, Marking())
    state = State()
    for stored in reversed(list(game.past(0))):
        entry = codec.read_entry(record := upgraded(stored, upgrades), state)
        codec.check_edits(record, entry)
        assert all(state.find(key) == before for key, before, _ in entry.changes)
        state = state.after(entry)
    assert state == codec.read_snapshot(upgraded(codec.write_snapshot(game.state), upgrades))
    mira = state.tokens[game.mira]
    assert (mira.at, mira.sheet["marked"], mira.details) == ((2, 3), True, {"hurt": 23, "at": None})
    assert state.fights[scene].details == {"old": {"tide": 1}}
