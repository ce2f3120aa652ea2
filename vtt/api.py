"""The HTTP API."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from ninja import Swagger
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from combat.model import Model
from combat.refusal import Code, Refusal
from combat.rules import RULE_SETS
from combat.table.commands import COMMANDS
from combat.table.decide import NewTable
from combat.table.queries import QUERIES
from combat.table.requests import read_request
from vtt import store, wire
from vtt.openapi import Answer, DescribedAPI
from vtt.rooms import Room, room_of
from vtt.seating import Arrival, join_table, make_table
from vtt.workers import in_worker

_STATUS: dict[Code, int] = {
    "invalid": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "too_fast": 429,
    "unavailable": 503,
}
_AGAINST_THE_RULES = 409


class Key(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> str:
        return token


class Made(Model):
    table: str
    key: str
    invite: str


class Seated(Model):
    table: str
    seat: str
    key: str


api = DescribedAPI(
    title="Battlemat",
    version="1",
    description="A seat proves itself with its key. A refusal changes nothing.",
    auth=Key(),
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=csp_update({"style-src": ["'self'", "'unsafe-inline'"]}),
)
_RULES = RULE_SETS.values()
_COMMANDS = [*COMMANDS, *(command for rules in _RULES for command in rules.commands)]
_QUERIES = [*QUERIES, *(query for rules in _RULES for query in rules.queries)]


def answer(body: object, status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(wire.encode(body), "application/json", status, headers=headers)


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, _AGAINST_THE_RULES)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return answer({"error": refusal.as_json()}, status_of(refusal))


@api.exception_handler(AuthenticationError)
def _keyless(request: HttpRequest, error: Exception) -> HttpResponse:
    return refused(request, Refusal("unauthorized", "Send “Authorization: Bearer <key>”."))


async def _seated(request: HttpRequest, table: str) -> tuple[Room, str]:
    key = await in_worker(store.seat_with, getattr(request, "auth", None), table)
    return await room_of(table), key.seat


@api.post("/tables", auth=None, openapi_extra=api.describe([NewTable], Made))
async def create_table(request: HttpRequest) -> HttpResponse:
    """Make a table with one scene of open ground. The key is the GM's."""
    key = await make_table(NewTable.read(wire.decode(request.body)))
    return answer(Made(table=key.table_id, key=key.key, invite=key.table.invite))


@api.post("/join", auth=None, openapi_extra=api.describe([Arrival], Seated))
async def join(request: HttpRequest) -> HttpResponse:
    """Take a new player's seat."""
    key = await join_table(Arrival.read(wire.decode(request.body)))
    return answer(Seated(table=key.table_id, seat=key.seat, key=key.key))


@api.get("/tables/{table}/view", openapi_extra=api.describe())
async def view(request: HttpRequest, table: str) -> HttpResponse:
    """Everything that this seat may know."""
    room, seat = await _seated(request, table)
    return answer(await room.view(seat))


@api.post("/tables/{table}/commands", openapi_extra=api.describe(_COMMANDS, Answer))
async def command(request: HttpRequest, table: str) -> HttpResponse:
    """Do something. An `id` sent again gets its first answer, and acts no more."""
    room, seat = await _seated(request, table)
    return answer(await room.execute(seat, read_request(wire.decode(request.body), room.commands)))


@api.post("/tables/{table}/queries", openapi_extra=api.describe(_QUERIES))
async def query(request: HttpRequest, table: str) -> HttpResponse:
    """Ask something. The answer uses only what this seat knows."""
    room, seat = await _seated(request, table)
    return answer(await room.ask(seat, read_request(wire.decode(request.body), room.queries)))
