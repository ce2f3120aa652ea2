"""The links that the GM hands out: the invite, each seat's own, and the spectators'."""

from django.db import transaction

from combat.refusal import Refusal
from combat.table.commands.table.seats import AddSpectator
from combat.table.indexes.seating import founder_of
from combat.table.state.state import State
from vtt.live import relay
from vtt.live.tables import LiveTable, chance
from vtt.live.workers import in_worker
from vtt.models import SeatKey, Table, new_secret
from vtt.storage import store
from vtt.storage.records import no_table


async def replace_invite(live: LiveTable, seat: str) -> str:
    """The old link leads nowhere from now on. Those who have joined keep their seats."""
    live.check_gm(seat, "replace the invite")
    invite = new_secret()
    if not await in_worker(lambda: Table.objects.filter(id=live.table).update(invite=invite)):
        raise no_table()
    return invite


def may_read_key(state: State, gm: str, whose: str) -> bool:
    """A key outlasts a role, so a GM who can be made a player again is given nobody else's."""
    return gm in (whose, founder_of(state).id) or state.seats[whose].is_spectator


async def replace_key(live: LiveTable, seat: str, whose: str) -> SeatKey:
    """Every screen that came by the old link is shut out. The seat keeps all that it has."""
    live.check_gm(seat, "replace a seat’s link")
    if whose not in live.state.seats:
        raise Refusal("not_found", "There is no such seat.")
    if not may_read_key(live.state, seat, whose):
        live.check_founder(seat, "replace someone else’s link")
    key = await in_worker(_rekey, live.table, whose)
    relay.send(live.table, "keys")
    await live.check_keys()
    return key


def _rekey(table: str, seat: str) -> SeatKey:
    with transaction.atomic():
        key = store.key_of(table, seat)
        key.key = new_secret()
        key.save(update_fields=["key"])
        key.claims.filter(granted=True).delete()
    return key


async def add_spectator(live: LiveTable, seat: str) -> SeatKey:
    done = await live.execute(seat, AddSpectator(id=chance.new_id()))
    return await in_worker(store.key_of, live.table, done["result"]["id"])
