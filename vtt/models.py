import json
import secrets
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils import timezone

from combat.table.storage.codec import as_text


def new_table_id() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_hex(16)


if TYPE_CHECKING:
    _Text = models.TextField[Any, Any]
else:
    _Text = models.TextField


class RecordField(_Text):
    """JSON kept as text. PostgreSQL's own kind would reorder its keys and respell its numbers."""

    def from_db_value(self, value: str, *context: object) -> Any:
        return json.loads(value)

    def get_prep_value(self, value: Any) -> str:
        return value if isinstance(value, str) else as_text(value)


class Stage(StrEnum):
    ARRIVING = "arriving"  # an import that is not yet whole
    IN_PLAY = "in play"
    DELETED = "deleted"  # its entries and files have yet to go


class _InPlay(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(stage=Stage.IN_PLAY)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    invite = models.CharField(max_length=64, unique=True, default=new_secret)
    name = models.TextField()  # a copy, so that a list of tables need not load them
    played_at = models.DateTimeField(auto_now_add=True)
    stage = models.CharField(max_length=16, default=Stage.IN_PLAY.value)
    disk_bytes = models.BigIntegerField(default=0)  # at least the size of its entries

    objects = _InPlay()
    stored = models.Manager["Table"]()

    def __str__(self) -> str:
        return self.name


class SeatKey(models.Model):
    """Kept apart from the game's state, so that no view or log entry can hold a key."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="keys")
    seat = models.CharField(max_length=32)
    key = models.CharField(max_length=64, unique=True, default=new_secret)
    seen = models.PositiveBigIntegerField(default=0)  # the latest entry that it has had on screen
    sent = models.PositiveBigIntegerField(default=0)  # the latest that a screen of it was sent

    def __str__(self) -> str:
        return f"Key of seat {self.seat}"


class Claim(models.Model):
    """Someone with the invite says that a seat is theirs, and waits for the GM's word."""

    key = models.ForeignKey(SeatKey, models.CASCADE, related_name="claims")
    secret = models.CharField(max_length=64, unique=True)
    granted = models.BooleanField(default=False)
    by_founder = models.BooleanField(default=True)  # if another GM granted it, they may hold it
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Claim {self.pk}"


class Entry(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveBigIntegerField()
    seat = models.CharField(max_length=32)
    command_id = models.CharField(max_length=200)
    record = RecordField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "seq"], name="one_entry_per_seq"),
            models.UniqueConstraint(
                fields=["table", "seat", "command_id"], name="one_entry_per_command"
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.seq}"


class Snapshot(models.Model):
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    record = RecordField()

    def __str__(self) -> str:
        return f"Snapshot of table {self.pk}"


class Summary(models.Model):
    """What takes back the entries after `start`, up to `end`. It can be made again from the log."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="summaries", db_index=False)
    start = models.PositiveBigIntegerField()
    end = models.PositiveBigIntegerField()
    size = models.PositiveBigIntegerField()
    retractions = RecordField()  # an index of those among its entries
    deflated = models.BinaryField()  # last, so that the others are read without it

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "start", "end"], name="one_summary_per_range"),
        )

    def __str__(self) -> str:
        return f"Summary from {self.start} to {self.end}"
