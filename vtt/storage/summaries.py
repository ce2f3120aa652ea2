"""Long stretches of a log, each as one record, so that the way back takes few steps.

A summary covers 100 entries, or 400, 1,600 and so on, from a multiple of that number. It is made
from the log alone, so one that is missing costs only time.
"""

import json
import zlib
from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import replace

from django.db import DatabaseError
from django.db.models import Q, Sum

from combat.model import Json
from combat.table.state.entry import Entry, Key, Retraction
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.replay import earliest_affected
from vtt import models
from vtt.storage import quota, records, store
from vtt.storage.picture_files import Remaining

SHORTEST = 100
_PARTS = 4  # of each longer summary
_SEQS_A_QUERY = 500

# Of each: its `seq`, the earliest entry that it affects, and its tokens.
Retractions = list[tuple[int, int, tuple[str, ...]]]


def state_at(table: str, state: State, seq: int) -> State:
    """As `codec.as_at`, at the cost of what has changed since, however often it did."""
    codec.check_in_history(state, seq)
    walk = _Walk(table, state)
    walk.back(seq, state.seq, state.seq)
    return replace(walk.earlier.state(), seq=seq, log=(), history=())


def keep_latest(table: str, state: State) -> None:
    """Make the summaries that end at this state."""
    length = _longest(state.seq, state.seq)
    _Walk(table, state).back(state.seq - length, state.seq, length)


def _longest(end: int, most: int) -> int:
    """The length of the longest summary that ends here, or 0."""
    found, length = 0, SHORTEST
    while length <= most and end % length == 0:
        found, length = length, length * _PARTS
    return found


class _Walk:
    """The way back from a state, which makes and keeps the summaries that it finds missing."""

    def __init__(self, table: str, state: State) -> None:
        self.earlier = codec.Earlier(state)
        self._table, self._remaining = table, Remaining(table)
        self._rules_version = records.rules_of(table).version

    def back(self, start: int, end: int, most: int) -> tuple[dict[Key, None], Retractions]:
        """By summaries of at most that length. Gives the keys that changed, and what retracted."""
        keys: dict[Key, None] = {}
        retractions: Retractions = []
        while end > start:
            if length := _longest(end, min(most, end - start)):
                stop = end - length
                changed, found = self._kept(stop, end) or self._made(stop, end)
            else:
                stop = max(start, (end - 1) // SHORTEST * SHORTEST)
                changed, found = self._one_by_one(stop, end)
            keys |= changed
            retractions += found
            end = stop
        return keys, retractions

    def _one_by_one(self, start: int, end: int) -> tuple[dict[Key, None], Retractions]:
        keys: dict[Key, None] = {}
        retractions: Retractions = []
        for _, record in records.dated(self._table, start + 1, end, newest_first=True):
            keys |= self._take_back(record)
            if record.get("retraction"):
                seq, retraction = record["seq"], Retraction.read(record["retraction"])
                retractions.append((seq, earliest_affected(seq, retraction), retraction.tokens))
        return keys, retractions

    def _take_back(self, record: Json) -> dict[Key, None]:
        self.earlier.take_back(record)
        return {(change[0], change[1]): None for change in record["changes"]}

    def _kept(self, start: int, end: int) -> tuple[dict[Key, None], Retractions] | None:
        summary = models.Summary.objects.filter(table_id=self._table, start=start, end=end).first()
        if summary is None:
            return None
        record = json.loads(zlib.decompress(summary.deflated))
        if (record["format"], record["rules_version"]) != (codec.FORMAT, self._rules_version):
            return None  # it is made again, so no upgrade need know of summaries
        return self._take_back(self._remaining.only(record)), summary.retractions

    def _made(self, start: int, end: int) -> tuple[dict[Key, None], Retractions]:
        keys, retractions = self.back(start, end, end - start - 1)
        text = codec.summary_text(self.earlier, keys, self._rules_version)
        deflated = zlib.compress(text.encode(), 1)
        summary = models.Summary(table_id=self._table, start=start, end=end, size=len(deflated))
        summary.retractions, summary.deflated = retractions, deflated
        _keep(summary)
        return keys, retractions


def _keep(summary: models.Summary) -> None:
    """A full disk is no reason to refuse a replay."""
    table = summary.table_id
    with suppress(DatabaseError), store.holding(table):
        models.Summary.objects.filter(table_id=table, start=summary.start, end=summary.end).delete()
        used = (
            models.Summary.objects.filter(table_id=table).aggregate(size=Sum("size"))["size"] or 0
        )
        if (
            used + summary.size <= quota.for_summaries()
            and models.Table.objects.filter(id=table).exists()
        ):
            summary.save()


def retracting(table: str, first: int, last: int, latest: int, named: Set[str]) -> Iterator[Entry]:
    """Oldest first: at least those that bear on entries `first` to `last`, or on these tokens."""
    summaries = models.Summary.objects.filter(table_id=table, start__gte=first - 1, end__lte=latest)
    reached, seqs = first - 1, list[int]()
    for start, end, found in summaries.order_by("start", "-end").values_list(
        "start", "end", "retractions"
    ):
        if start >= reached:
            seqs += _searched(table, reached, start)
            seqs += sorted(
                seq
                for seq, affected, tokens in found
                if affected <= last or not named.isdisjoint(tokens)
            )
            reached = end
    seqs += _searched(table, reached, latest)
    for at in range(0, len(seqs), _SEQS_A_QUERY):
        some = seqs[at : at + _SEQS_A_QUERY]
        for _, record in records.dated(table, some[0], some[-1], only=Q(seq__in=some)):
            yield codec.read_retracting(record)


def _searched(table: str, start: int, end: int) -> list[int]:
    """Where there is no summary, the database reads every entry."""
    return records.seqs_of(table, start + 1, end, records.RETRACTING) if end > start else []
