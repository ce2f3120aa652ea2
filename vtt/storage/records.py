"""Reading a table's stored entries a batch at a time, so that a long campaign takes no memory."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from combat.model import Json
from combat.refusal import Refusal
from combat.rules import rules_of_table
from combat.table.engine.ruleset import RuleSet
from combat.table.storage.codec import Past
from combat.table.storage.upgrades import check_format, rules_named_in, upgraded
from vtt import models
from vtt.storage.picture_files import Remaining

_BATCH = 200


def current(table: str, record: Json) -> Json:
    """A stored entry or snapshot in today's format. What is on disk is never rewritten."""
    return upgraded(record, rules_of(table).upgrades)


def rules_of(table: str) -> RuleSet:
    return rules_of_table(_rules_name(table))


@lru_cache(4096)
def _rules_name(table: str) -> str:
    first = models.Entry.objects.filter(table_id=table, seq=1).first()
    if first is None:
        raise no_table()
    check_format(first.record)
    return rules_named_in(first.record)


def no_table() -> Refusal:
    return Refusal("not_found", "That table has been deleted.")


def dated(
    table: str, first: int, last: int, newest_first: bool = False, only: Q | None = None
) -> Iterator[tuple[str, Json]]:
    entries = _entries(table, only).order_by("-seq" if newest_first else "seq")
    remaining = Remaining(table)
    while rows := list(
        entries.filter(seq__range=(first, last)).values_list("seq", "made_at", "text")[:_BATCH]
    ):
        yield from (
            (at.isoformat(), remaining.only(current(table, json.loads(text))))
            for _, at, text in rows
        )
        if len(rows) < _BATCH:
            return
        first, last = (first, rows[-1][0] - 1) if newest_first else (rows[-1][0] + 1, last)


def seqs_of(table: str, first: int, last: int, only: Q) -> list[int]:
    entries = _entries(table, only).filter(seq__range=(first, last))
    return list(entries.order_by("seq").values_list("seq", flat=True))


def _entries(table: str, only: Q | None) -> QuerySet[Any]:
    entries = models.Entry.objects.filter(table_id=table).annotate(text=Cast("record", TextField()))
    return entries.filter(only or Q())


def past_of(table: str, latest: int, only: Q | None = None) -> Past:
    return lambda seq: (record for _, record in dated(table, seq + 1, latest, True, only))


def changing(collections: Iterable[str]) -> Q:
    """These only spare the reader work: each lets through some entries that it need not."""
    return Q(*(("text__contains", f'"{name}"') for name in collections), _connector=Q.OR)


WITH_LINES = Q(text__contains='"spans"')
RETRACTING = Q(text__contains='"retraction":{')


def made_at(table: str, seqs: Iterable[int]) -> dict[int, str]:
    entries = models.Entry.objects.filter(table_id=table, seq__in=list(seqs))
    return {seq: at.isoformat() for seq, at in entries.values_list("seq", "made_at")}
