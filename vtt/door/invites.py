"""The links that the GM hands out: the invite, and the spectators'."""

from combat.refusal import Refusal
from combat.table.commands.seats import AddSpectator
from vtt import store
from vtt.models import SeatKey, Table, new_secret
from vtt.rooms import Room, chance
from vtt.workers import in_worker


async def replace_invite(room: Room, seat: str) -> str:
    """The old link leads nowhere from now on. Those who have joined keep their seats."""
    if not room.vantage(seat).seat.is_gm:
        raise Refusal("forbidden", "Only the GM can replace the invite.")
    invite = new_secret()
    if not await in_worker(lambda: Table.objects.filter(id=room.table).update(invite=invite)):
        raise store.no_table()
    return invite


async def add_spectator(room: Room, seat: str) -> SeatKey:
    done = await room.execute(seat, AddSpectator(id=chance.new_id()))
    return await in_worker(store.key_of, room.table, done["result"]["id"])
