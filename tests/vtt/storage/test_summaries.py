"""Summaries make the way back shorter, and change nothing that anyone is told."""

import asyncio
import json
import zlib
from random import Random

import pytest

from combat.refusal import Refusal
from combat.sdk.testing.game import over_the_wire
from combat.table.commands.table.chat import Say
from combat.table.session import NewTable
from combat.table.state.entities import KINDS
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.replay import Redactor, retold, vantage_then
from tests.support.replays import RUNS, skirmish
from vtt import models
from vtt.access.seating import make_table
from vtt.archive.deleting import condemn, purge_deleted
from vtt.history import queries
from vtt.live.tables import LiveTable
from vtt.storage import quota, records, store, summaries

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def short_summaries(monkeypatch):
    monkeypatch.setattr(summaries, "SHORTEST", 3)


def stored(game):
    table, state = store.create(game.entries[0]).table_id, State().after(game.entries[0])
    for entry in game.entries[1:]:
        store.append(table, entry, str(entry.seq), state := state.after(entry))
    return table


def in_order(state):
    return [list(getattr(state, name).values()) for name in KINDS]


@pytest.mark.parametrize("run", RUNS)
def test_the_way_back_by_summaries_leads_where_the_entries_do(run):
    *_, game = RUNS[run](3)
    table = stored(game)
    for seq in 1, 1, *Random(0).sample(range(1, game.state.seq + 1), 6):
        by_summaries = summaries.state_at(table, game.state, seq)
        by_entries = codec.as_at(game.state, seq, records.past_of(table, game.state.seq))
        assert in_order(by_summaries) == in_order(by_entries)
    assert {summary.end - summary.start for summary in models.Summary.objects.all()} >= {3, 12}


def with_secrets(seed):
    """Ben comes and goes, while the GM hides, renames and takes back."""
    game, random = skirmish(), Random(seed)
    game.gm.do("configure", fog="manual" if seed % 2 else "off")
    monsters = [game.ogre]
    for number in range(70):
        if random.random() < 0.15:
            game.behind = {} if game.behind else {game.ben.id: game.state.seq}
        token = random.choice(monsters)
        kind, fields = random.choice(
            [
                ("add_token", {"name": f"Imp{number}", "at": [number % 25, 8 + number // 25]}),
                ("edit_token", {"token": token, "hidden": random.random() < 0.6}),
                ("edit_token", {"token": token, "name": f"Shade{number}"}),
                ("edit_token", {"token": token, "hp_change": -1}),
                ("configure", {"fog": random.choice(["off", "off", "sight"])}),
                *[("end_turn", {}), ("undo", {}), ("redo", {})],
            ]
        )
        try:
            result = game.gm.do(kind, **fields)
        except Refusal:
            continue
        monsters += [result["id"]] if kind == "add_token" else []
    return game


@pytest.mark.parametrize("seed", range(3))
def test_a_short_replay_is_redacted_as_if_by_every_later_entry(seed):
    game = with_secrets(seed)
    table = stored(game)
    for sitter in game.ben, game.ana:
        redactor = Redactor(sitter.vantage.seat, game.entries)
        for asked in range(4, game.state.seq - 1):
            first = redactor.next_shown(asked)
            last = max(first, redactor.next_shown(asked + 2))
            start = vantage_then(
                summaries.state_at(table, game.state, first), sitter.vantage.seat, game.rules
            )
            expected = retold(start, game.entries[first - 1 : last], redactor)
            told = queries.replay(
                table, sitter.vantage, queries.Stretch(first=asked, last=asked + 2)
            )
            assert over_the_wire(told) == over_the_wire(expected), asked


def test_an_early_step_reads_few_entries_however_many_follow(monkeypatch):
    game = skirmish()
    first = game.state.seq
    for _ in range(60):
        game.gm.do("end_turn")
        game.gm.do("edit_token", token=game.ogre, hidden=True)
        game.gm.do("undo")
    game.gm.do("edit_token", token=game.mira, name="Myra")
    table, asked, read = stored(game), queries.Stretch(first=first - 2, last=first - 1), []
    slowly = queries.replay(table, game.ana.vantage, asked)
    current = records.current
    monkeypatch.setattr(records, "current", lambda *it: read.append(it) or current(*it))
    assert queries.replay(table, game.ana.vantage, asked) == slowly
    assert len(read) < 25


def test_summaries_stay_within_their_share_of_the_disk_and_go_with_their_table(monkeypatch):
    *_, game = RUNS["standard"](3)
    table = stored(game)
    monkeypatch.setattr(quota, "for_summaries", lambda: 2000)
    expected = codec.as_at(game.state, 2, game.past)
    assert (
        summaries.state_at(table, game.state, 2)
        == summaries.state_at(table, game.state, 2)
        == expected
    )
    assert 0 < sum(len(summary.deflated) for summary in models.Summary.objects.all()) <= 2000
    condemn(table)
    purge_deleted()
    assert not models.Summary.objects.exists()


def test_a_summary_of_another_version_is_made_again():
    game = skirmish()
    table = stored(game)
    expected = summaries.state_at(table, game.state, 3)
    [made] = models.Summary.objects.values_list("deflated", flat=True)
    other = json.loads(zlib.decompress(made)) | {"format": codec.FORMAT + 1, "changes": []}
    models.Summary.objects.update(deflated=zlib.compress(json.dumps(other).encode()))
    assert summaries.state_at(table, game.state, 3) == expected
    assert bytes(models.Summary.objects.get().deflated) == bytes(made)


def test_a_live_table_makes_its_summaries_as_it_goes():
    key = asyncio.run(make_table(NewTable(name="Crypt")))
    live = LiveTable(key.table_id, store.load(key.table_id))

    async def play():
        while live.state.seq < 13:
            await live.execute(key.seat, Say(id=str(live.state.seq), text="Hello"))
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(play())
    kept = set(models.Summary.objects.values_list("start", "end"))
    assert kept == {(0, 3), (3, 6), (6, 9), (9, 12), (0, 12)}
