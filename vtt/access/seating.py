"""Making a table, and taking a seat at one."""

from datetime import timedelta

from django.db import IntegrityError
from django.utils import timezone
from django.utils.crypto import salted_hmac
from pydantic import Field

from combat.model import Id, Model, Name, Words
from combat.refusal import Refusal
from combat.rules import rules_for_new_table
from combat.table.commands.table.heroes import Choices
from combat.table.commands.table.seats import Join
from combat.table.session import NewTable, Session
from vtt.live.tables import chance, live_table
from vtt.live.workers import in_worker
from vtt.models import Entry, SeatKey, Table, new_secret
from vtt.storage import store

# A form that is sent again later than this, as by the back button, is meant again.
_RESENT_WITHIN = timedelta(minutes=1)


class Arrival(Model):
    invite: Words
    name: Name
    token: Id | None = Field(
        None, description="The unclaimed hero to play, or null for none. Left out, the next one."
    )
    hero: Name | None = Field(None, description="The name of a hero to make instead.")
    choices: Choices = Field(default_factory=dict)


def derived(once: str, *parts: object) -> str:
    """The same for a form that is sent twice, and random for one that carries no `once`."""
    form = ascii([once or new_secret(), *parts])
    return salted_hmac("once", form, algorithm="sha256").hexdigest()


async def make_table(plan: NewTable, once: str = "") -> SeatKey:
    def make() -> SeatKey:
        first = Session(rules_for_new_table(plan.rules), chance).first_entry(plan)
        table = derived(once, plan)[:12]
        try:
            return store.create(first, table)
        except IntegrityError:
            lately = timezone.now() - _RESENT_WITHIN
            made = Entry.objects.filter(table_id=table, seq=1, made_at__gt=lately).first()
            key = made and SeatKey.objects.filter(table_id=table, seat=made.seat).first()
            return key or store.create(first)

    return await in_worker(make)


def table_behind(invite: str) -> Table:
    """Takes the code, or a whole link with the code after its # or its last /."""
    return store.invited_to(invite.rpartition("#")[2])


def seat_for(arrival: Arrival, once: str) -> str:
    """The id that `join_table` gives the seat."""
    return derived(once, arrival)[:12]


async def join_table(arrival: Arrival, once: str = "") -> SeatKey:
    table = await in_worker(table_behind, arrival.invite)
    live = await live_table(table.id)
    seat = live.session.newcomer(arrival.name).but(id=seat_for(arrival, once))
    choice = arrival.model_dump(include={"token", "hero", "choices"}, exclude_unset=True)
    joined = await live.execute(seat, Join(id=f"join {seat.id}", **choice))
    made = Entry.objects.filter(table_id=table.id, seq=joined["seq"])
    # A form that is kept must not fetch a key that has since been replaced.
    fresh = await in_worker(made.filter(made_at__gt=timezone.now() - _RESENT_WITHIN).exists)
    if not fresh or seat.id not in live.state.seats:
        raise Refusal("forbidden", "That form has been used. Open the invite again.")
    return await in_worker(store.key_of, table.id, seat.id)
