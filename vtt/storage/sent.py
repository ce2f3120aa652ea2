"""How far each seat has been sent its table. What is taken back after that never reaches it.

It may fall short, as after a crash, which only keeps back a little more than it need.
"""

from collections.abc import Container

from vtt.models import SeatKey


def note(table: str, seat: str, seq: int) -> None:
    keys = SeatKey.objects.filter(table_id=table, seat=seat, sent__lt=seq)
    if keys.exists():  # which, unlike a write, waits for nobody
        keys.update(sent=seq)


def behind(table: str, seq: int, present: Container[str]) -> dict[str, int]:
    rows = SeatKey.objects.filter(table_id=table).values_list("seat", "sent", "seen")
    had = {seat: max(sent, seen) for seat, sent, seen in rows if seat not in present}
    return {seat: last for seat, last in had.items() if last < seq}
