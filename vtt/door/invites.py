"""The links that the GM hands out: the invite, each seat's own, and the spectators'."""

from django.db import transaction

from combat.refusal import Refusal
from combat.table.commands.table.seats import AddSpectator
from vtt import relay, store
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


async def replace_key(room: Room, seat: str, whose: str) -> SeatKey:
    """Every screen that came by the old link is shut out. The seat keeps all that it has."""
    if not room.vantage(seat).seat.is_gm:
        raise Refusal("forbidden", "Only the GM can replace a seat’s link.")
    if whose not in room.state.seats:
        raise Refusal("not_found", "There is no such seat.")
    key = await in_worker(_rekey, room.table, whose)
    relay.send(room.table, "keys")
    await room.check_keys()
    return key


def _rekey(table: str, seat: str) -> SeatKey:
    with transaction.atomic():
        key = store.key_of(table, seat)
        key.key = new_secret()
        key.save(update_fields=["key"])
        key.claims.filter(granted=True).delete()
    return key


async def add_spectator(room: Room, seat: str) -> SeatKey:
    done = await room.execute(seat, AddSpectator(id=chance.new_id()))
    return await in_worker(store.key_of, room.table, done["result"]["id"])
