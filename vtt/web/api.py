"""The HTTP API."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from ninja import Swagger
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import Field

from combat.model import Model
from combat.refusal import Refusal
from combat.rules import installed
from combat.table.commands import COMMANDS
from combat.table.engine.requests import read_request
from combat.table.session import NewTable
from combat.table.views.queries import QUERIES
from vtt.access.admission import check_may_found, count_join
from vtt.access.invites import add_spectator, replace_invite, replace_key
from vtt.access.seating import Arrival, join_table, make_table
from vtt.live import wire
from vtt.live.tables import LiveTable, live_table
from vtt.live.workers import in_worker
from vtt.pictures.pyramid import Tile
from vtt.pictures.scene_files import universal_vtt
from vtt.pictures.serving import Sized, picture_for, tile_for
from vtt.pictures.uploads import (
    PropPlace,
    Titled,
    add_picture,
    add_picture_prop,
    import_map,
    set_portrait,
)
from vtt.storage import store
from vtt.web.openapi import DescribedAPI, Done
from vtt.web.responses import answer, refused


class Key(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> str:
        return token


class Founding(NewTable):
    password: str | None = Field(None, description="If this server asks for one.")


class Made(Model):
    table: str
    key: str
    invite: str


class Seated(Model):
    table: str
    seat: str
    key: str


class Invite(Model):
    invite: str


class Imported(Model):
    scene: str
    warnings: list[str]
    grid_found: bool = Field(False, description="The picture was laid by the grid drawn on it.")


class Pictured(Model):
    picture: str


class PicturedProp(Pictured):
    id: str


api = DescribedAPI(
    title="Battlemat",
    version="1",
    description="A seat proves itself with its key. A refusal changes nothing.",
    auth=Key(),
    docs=Swagger(settings={"validatorUrl": None, "deepLinking": False}),
    docs_decorator=csp_update({"style-src": ["'self'", "'unsafe-inline'"]}),
)


def _commands() -> list[type[Model]]:
    return [*COMMANDS, *(each for rules in installed().values() for each in rules.commands)]


def _queries() -> list[type[Model]]:
    return [*QUERIES, *(each for rules in installed().values() for each in rules.queries)]


api.exception_handler(Refusal)(refused)


@api.exception_handler(AuthenticationError)
def _keyless(request: HttpRequest, error: Exception) -> HttpResponse:
    return refused(request, Refusal("unauthorized", "Send “Authorization: Bearer <key>”."))


async def table_and_seat(request: HttpRequest, table: str) -> tuple[LiveTable, str]:
    key = await in_worker(store.seat_with, getattr(request, "auth", None), table)
    return await live_table(table), key.seat


@api.post("/tables", auth=None, openapi_extra=api.describe([Founding], Made))
async def create_table(request: HttpRequest) -> HttpResponse:
    """Make a table with one scene of open ground. The key is the GM's."""
    plan = Founding.read(wire.decode(request.body))
    check_may_found(request, plan.password)
    key = await make_table(plan)
    return answer(Made(table=key.table_id, key=key.key, invite=key.table.invite))


@api.post("/join", auth=None, openapi_extra=api.describe([Arrival], Seated))
async def join(request: HttpRequest) -> HttpResponse:
    """Take a new player's seat, and a hero who waits or a new one."""
    count_join(request)
    key = await join_table(Arrival.read(wire.decode(request.body)))
    return answer(Seated(table=key.table_id, seat=key.seat, key=key.key))


@api.get("/tables/{table}/view", openapi_extra=api.describe())
async def view(request: HttpRequest, table: str) -> HttpResponse:
    """Everything that this seat may know."""
    live, seat = await table_and_seat(request, table)
    shown = await live.view(seat)
    await live.note_sent(seat, shown["seq"])
    return answer(shown)


@api.post("/tables/{table}/commands", openapi_extra=api.describe(_commands, Done))
async def command(request: HttpRequest, table: str) -> HttpResponse:
    """Do something. An `id` sent again gets its first answer, and acts no more."""
    live, seat = await table_and_seat(request, table)
    sent = read_request(wire.decode(request.body), live.session.commands)
    return answer(await live.execute(seat, sent))


@api.post("/tables/{table}/queries", openapi_extra=api.describe(_queries))
async def query(request: HttpRequest, table: str) -> HttpResponse:
    """Ask something. The answer uses only what this seat knows."""
    live, seat = await table_and_seat(request, table)
    sent = read_request(wire.decode(request.body), live.session.queries)
    return answer(await live.ask(seat, sent))


@api.post("/tables/{table}/maps", url_name="maps", openapi_extra=api.describe_upload(Imported))
async def add_map(request: HttpRequest, table: str) -> HttpResponse:
    """Make a scene of a picture, or of a Universal VTT, One Page Dungeon or donjon file.

    For the GM, who then looks at that scene.
    """
    live, seat = await table_and_seat(request, table)
    return answer(await import_map(live, seat, request))


@api.post(
    "/tables/{table}/tokens/{token}/picture",
    url_name="portraits",
    openapi_extra=api.describe_upload(Pictured),
)
async def add_portrait(request: HttpRequest, table: str, token: str) -> HttpResponse:
    """Give a token of yours a picture."""
    live, seat = await table_and_seat(request, table)
    return answer(await set_portrait(live, seat, token, request))


@api.post(
    "/tables/{table}/props/picture",
    url_name="prop_pictures",
    openapi_extra=api.describe_upload(PicturedProp, PropPlace),
)
async def add_prop_picture(request: HttpRequest, table: str) -> HttpResponse:
    """Place a picture as a prop, in its own shape. For the GM."""
    live, seat = await table_and_seat(request, table)
    return answer(await add_picture_prop(live, seat, request))


@api.post(
    "/tables/{table}/pictures",
    url_name="pictures",
    openapi_extra=api.describe_upload(Pictured, Titled),
)
async def new_picture(request: HttpRequest, table: str) -> HttpResponse:
    """Add a picture to show, or to put in a page. Until then only you and the GM have it."""
    live, seat = await table_and_seat(request, table)
    return answer(await add_picture(live, seat, request))


@api.get(
    "/tables/{table}/pictures/{picture}",
    openapi_extra=api.describe_search(Sized) | api.describe_picture("image/webp"),
)
async def portrait(request: HttpRequest, table: str, picture: str) -> HttpResponse:
    """One of your `pictures`, one in a page that you read, or a token's or a prop's."""
    live, seat = await table_and_seat(request, table)
    return await picture_for(request, live, seat, picture)


@api.get(
    "/tables/{table}/pictures/{picture}/{int:level}/{int:column}/{int:row}",
    openapi_extra=api.describe_picture("image/jpeg"),
)
async def tile(
    request: HttpRequest, table: str, picture: str, level: int, column: int, row: int
) -> HttpResponse:
    """A square of your scene's picture, 512 pixels on a side, after `level` halvings.

    In fog, a player's is blank but for the ground that they have explored. While a large picture
    is being cut, an ETag that starts with `coarse-` marks a stand-in: ask again for the finer one.
    """
    live, seat = await table_and_seat(request, table)
    return await tile_for(request, table, await live.view(seat), picture, Tile(level, column, row))


@api.get("/tables/{table}/scenes/{scene}/uvtt", openapi_extra=api.describe())
async def scene_as_uvtt(request: HttpRequest, table: str, scene: str) -> HttpResponse:
    """For the GM: a scene as a Universal VTT file, with its picture, walls, doors and lights."""
    return await universal_vtt(*await table_and_seat(request, table), scene)


@api.post("/tables/{table}/invite", openapi_extra=api.describe(gives=Invite))
async def new_invite(request: HttpRequest, table: str) -> HttpResponse:
    """For the GM: replace the invite. The old one stops working, and every seat stays."""
    return answer(Invite(invite=await replace_invite(*await table_and_seat(request, table))))


@api.post("/tables/{table}/spectators", openapi_extra=api.describe(gives=Seated))
async def new_spectator(request: HttpRequest, table: str) -> HttpResponse:
    """For the GM: a seat that only watches. Many screens can share its key."""
    key = await add_spectator(*await table_and_seat(request, table))
    return answer(Seated(table=key.table_id, seat=key.seat, key=key.key))


@api.post("/tables/{table}/seats/{seat}/key", openapi_extra=api.describe(gives=Seated))
async def new_key(request: HttpRequest, table: str, seat: str) -> HttpResponse:
    """For the GM: replace any seat's key, their own too. The old one stops working at once.

    A GM who is not the table's founder can replace only their own, or a spectator's.
    """
    key = await replace_key(*await table_and_seat(request, table), seat)
    return answer(Seated(table=key.table_id, seat=key.seat, key=key.key))
