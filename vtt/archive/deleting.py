"""Deleting a table for good."""

import asyncio
from contextlib import suppress

from combat.refusal import Refusal
from vtt.archive.purging import condemn, purge_deleted
from vtt.rooms import Room, close_room
from vtt.workers import in_worker


async def delete(room: Room, seat: str) -> None:
    if not room.vantage(seat).seat.is_gm:
        raise Refusal("forbidden", "Only the GM can delete the table.")
    await asyncio.shield(_delete(room.table))


async def _delete(table: str) -> None:
    await in_worker(condemn, table)
    await close_room(table)
    with suppress(Refusal):  # the table is gone all the same, and a later sweep frees its disk
        await in_worker(purge_deleted)
