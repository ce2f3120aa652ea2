"""A table's past, in the API and in the browser."""

from collections.abc import Callable
from functools import partial

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from combat.model import Json, Model
from vtt.history import queries
from vtt.history.absence import asked_of, last_seen, note_seen
from vtt.history.queries import Listing, Search, Seq, Stretch, read_history
from vtt.live.tables import LiveTable
from vtt.live.wire import attachment
from vtt.live.workers import in_worker
from vtt.web.api import api, table_and_seat
from vtt.web.pages.modules import imported_by
from vtt.web.pages.visit import Visit, seated
from vtt.web.responses import answer, fields_of, refused

_MARKDOWN = "text/markdown; charset=utf-8"


class Seen(Model):
    seen: Seq | None = None


@api.get("/tables/{table}/fights", openapi_extra=api.describe_search(Listing))
async def list_fights(request: HttpRequest, table: str) -> HttpResponse:
    """The fights that this seat was there for, latest first, each with its `first` and `last`."""
    live, seat = await table_and_seat(request, table)
    return answer(await read_history(live, seat, queries.fights, fields_of(request, Listing)))


@api.get("/tables/{table}/replay", openapi_extra=api.describe_search(Stretch))
async def replay(request: HttpRequest, table: str) -> HttpResponse:
    """This seat's `view` as it was, the patches that followed as `steps`, and where `turns` begin.

    If there is a `next`, ask again with that as `first`.
    """
    live, seat = await table_and_seat(request, table)
    return answer(await read_history(live, seat, queries.replay, fields_of(request, Stretch)))


@api.get("/tables/{table}/log", openapi_extra=api.describe_search(Search))
async def search_log(request: HttpRequest, table: str) -> HttpResponse:
    """The latest `lines` with these words, out of all that this seat may read."""
    live, seat = await table_and_seat(request, table)
    return answer(await read_history(live, seat, queries.search, fields_of(request, Search)))


@api.get("/tables/{table}/log.md", openapi_extra=api.describe_picture("text/markdown"))
async def save_log(request: HttpRequest, table: str) -> HttpResponse:
    """All of the log that this seat may read, as Markdown."""
    return await _saved(*await table_and_seat(request, table))


async def _saved(live: LiveTable, seat: str) -> HttpResponse:
    headers = attachment(f"{live.state.table.name} log.md")
    return HttpResponse(
        await read_history(live, seat, queries.markdown), _MARKDOWN, headers=headers
    )


def _for_scripts(job: Callable[..., Json], model: type[Model]) -> Callable[..., HttpResponse]:
    def page(visit: Visit) -> HttpResponse:
        asked = visit.asked(model)
        return answer(async_to_sync(read_history)(visit.live, visit.seat, job, asked))

    return require_safe(seated(page, refuse=refused))


@require_safe
@seated
def saved_log(visit: Visit) -> HttpResponse:
    return async_to_sync(_saved)(visit.live, visit.seat)


@require_safe
@seated
def replay_screen(visit: Visit) -> HttpResponse:
    return visit.render("replay.html", modules=imported_by("js/replay.js"))


@require_POST
@partial(seated, refuse=refused)
def rewind(visit: Visit) -> HttpResponse:
    moment = visit.asked(queries.Moment)
    return visit.execute({"type": "rewind", "to": moment.at, "scene": moment.scene})


@partial(seated, refuse=refused)
def absence(visit: Visit) -> HttpResponse:
    """A page posts how far it has read as it is put away, and asks what it missed on its return."""
    request, key = visit.request, visit.key
    seen = min(visit.asked(Seen).seen or 0, visit.live.state.seq)
    if request.method == "POST":
        visit.actor()  # the GM, looking as a player, reads nothing for them
        async_to_sync(in_worker)(note_seen, key, seen)
        return HttpResponse(status=204)
    seen = max(seen, last_seen(key))
    away = not visit.only_looks and 0 < seen < visit.live.state.seq
    return answer(
        async_to_sync(read_history)(visit.live, key.seat, queries.missed, seen) if away else None
    )


@require_safe
@partial(seated, refuse=refused)
def waiting(visit: Visit) -> HttpResponse:
    """For a replay, which has no socket to hear that the table waits."""
    return answer({"asked": None if visit.only_looks else asked_of(visit.key)})


urlpatterns = [
    path("t/<slug:table>/replay", replay_screen, name="replay"),
    path("t/<slug:table>/fights", _for_scripts(queries.fights, Listing)),
    path("t/<slug:table>/steps", _for_scripts(queries.replay, Stretch)),
    path("t/<slug:table>/losses", _for_scripts(queries.rewind_losses, queries.Moment)),
    path("t/<slug:table>/rewind", rewind),
    path("t/<slug:table>/log", _for_scripts(queries.search, Search)),
    path("t/<slug:table>/log.md", saved_log, name="saved_log"),
    path("t/<slug:table>/absence", absence),
    path("t/<slug:table>/waiting", waiting),
]
