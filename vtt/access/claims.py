"""Getting a seat back by its name: whoever has the invite asks, and the GM says yes or no."""

from datetime import timedelta
from itertools import chain
from operator import eq

from django.db.models import QuerySet
from django.utils import timezone

from combat.model import Json
from combat.refusal import Refusal
from combat.table.indexes.seating import founder_of, party_seats
from combat.table.state.entities import Seat
from combat.table.state.names import look_of
from combat.table.state.state import State
from vtt.live.tables import LiveTable
from vtt.live.workers import in_worker
from vtt.models import Claim
from vtt.storage import store

MAX_WAITING = 20
_LASTS = timedelta(days=14)


def namesake(state: State, name: str) -> Seat | None:
    """The player of that name, or else one whose name is that with more or fewer words after it."""
    typed = look_of(name).split()
    party = (state.seats[seat] for seat in party_seats(state))
    players = [(look_of(seat.name).split(), seat) for seat in party]
    same = (seat for words, seat in players if words == typed)
    alike = (seat for words, seat in players if all(map(eq, words, typed)))
    return next(chain(same, alike), None) if typed else None


def code_of(claim: Claim) -> str:
    """Both screens show it, so that the GM can tell two who claim one seat apart."""
    return f"{int(claim.secret[:8], 16) % 9000 + 1000}"


def claim_with(table: str, secret: str) -> Claim | None:
    found = _claims(table).filter(secret=secret if secret.isalnum() else "")
    return found.select_related("key").first()


async def make_claim(live: LiveTable, seat: str, secret: str) -> None:
    def make() -> None:
        if _claims(live.table).filter(granted=False).count() >= MAX_WAITING:
            raise Refusal("too_large", "Too many people are waiting for the GM. Try again later.")
        Claim.objects.get_or_create(key=store.key_of(live.table, seat), secret=secret)

    await in_worker(make)
    await tell_claims(live)


async def settle_claim(live: LiveTable, seat: str, claim: int, granted: bool) -> None:
    live.check_gm(seat, "give a seat back")

    def settle() -> None:
        # With the table held, so that no role changes between the check and the grant.
        with store.holding(live.table):
            state = store.caught_up(live.table, live.state)
            waiting = _waiting_for(live.table, state, seat).filter(pk=claim)
            if granted:
                waiting.update(granted=True, by_founder=seat == founder_of(state).id)
            else:
                waiting.delete()

    await in_worker(settle)
    await tell_claims(live)


async def tell_claims(live: LiveTable) -> None:
    for gm in [seat.id for seat in live.state.seats.values() if seat.is_gm]:
        await live.tell_seat(gm, await in_worker(waiting_claims, live, gm))


def waiting_claims(live: LiveTable, gm: str) -> Json:
    """As that GM's socket is told of them."""
    waiting = _waiting_for(live.table, live.state, gm).select_related("key").order_by("id")
    claims = [{"id": each.pk, "seat": each.key.seat, "code": code_of(each)} for each in waiting]
    return {"type": "claims", "claims": claims}


def _waiting_for(table: str, state: State, gm: str) -> QuerySet[Claim]:
    """Only the founder can let anyone into a GM's seat."""
    gms = [seat.id for seat in state.seats.values() if seat.is_gm]
    waiting = _claims(table).filter(granted=False)
    if gm not in gms:
        return waiting.none()
    return waiting if gm == founder_of(state).id else waiting.exclude(key__seat__in=gms)


def _claims(table: str) -> QuerySet[Claim]:
    return Claim.objects.filter(key__table_id=table, made_at__gt=timezone.now() - _LASTS)
