"""Making a table, and taking a seat at one."""

from combat.model import Model, Name, Words
from combat.rules import rule_set
from combat.table.commands.table import Join
from combat.table.decide import NewTable, found, newcomer
from vtt import store
from vtt.models import SeatKey, Table
from vtt.rooms import chance, room_of
from vtt.workers import in_worker

# In a browser's session: the key of its seat at each table.
SESSION_KEYS = "seats"


class Arrival(Model):
    invite: Words
    name: Name


async def make_table(plan: NewTable) -> SeatKey:
    return await in_worker(lambda: store.create(found(plan, rule_set(plan.rules), chance)))


def table_behind(invite: str) -> Table:
    """Takes the code, or a whole link with the code after its # or its last /."""
    return store.invited_to(invite.rpartition("#")[2])


async def join_table(arrival: Arrival) -> SeatKey:
    table = await in_worker(table_behind, arrival.invite)
    room = await room_of(table.id)
    seat = newcomer(room.state, arrival.name, chance)
    await room.execute(seat, Join(id=f"join {seat.id}"))
    return await in_worker(store.key_of, table.id, seat.id)
