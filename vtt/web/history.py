"""A table's past, in the API and in the browser."""

from collections.abc import Callable

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from combat.model import Json, Model
from vtt.history import queries
from vtt.history.absence import last_seen, note_seen, standing_of
from vtt.history.queries import Listing, Search, Seq, Stretch, read_history
from vtt.live.tables import LiveTable
from vtt.live.wire import attachment
from vtt.live.workers import in_worker
from vtt.web.api import api, table_and_seat
from vtt.web.pages.visit import Visit, seated, seated_json
from vtt.web.responses import answer, fields_of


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
    text = await read_history(live, seat, queries.markdown)
    headers = attachment(f"{live.state.table.name} log.md")
    return HttpResponse(text, "text/markdown; charset=utf-8", headers=headers)


def _reading(job: Callable[..., Json], model: type[Model]) -> Callable[..., HttpResponseBase]:
    def page(visit: Visit) -> HttpResponse:
        asked = visit.asked(model)
        return answer(async_to_sync(read_history)(visit.live, visit.seat, job, asked))

    return require_safe(seated_json(page))


@require_safe
@seated
def saved_log(visit: Visit) -> HttpResponse:
    return async_to_sync(_saved)(visit.live, visit.seat)


@require_safe
@seated
def replay_screen(visit: Visit) -> HttpResponse:
    return visit.render("replay.html", script="js/replay.js")


@require_POST
@seated_json
def rewind(visit: Visit) -> HttpResponse:
    moment = visit.asked(queries.Moment)
    return visit.execute({"type": "rewind", "to": moment.at, "scene": moment.scene})


@seated_json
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
@seated_json
def waiting(visit: Visit) -> HttpResponse:
    """For a replay, which has no socket to hear that the table waits."""
    return answer({"asked": None if visit.only_looks else standing_of(visit.key).asked})


urlpatterns = [
    path("t/<slug:table>/replay", replay_screen, name="replay"),
    path("t/<slug:table>/fights", _reading(queries.fights, Listing)),
    path("t/<slug:table>/steps", _reading(queries.replay, Stretch)),
    path("t/<slug:table>/losses", _reading(queries.rewind_losses, queries.Moment)),
    path("t/<slug:table>/rewind", rewind),
    path("t/<slug:table>/log", _reading(queries.search, Search)),
    path("t/<slug:table>/log.md", saved_log, name="saved_log"),
    path("t/<slug:table>/absence", absence),
    path("t/<slug:table>/waiting", waiting),
]
