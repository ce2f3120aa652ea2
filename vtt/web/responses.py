"""Reading a request's fields, and answering with JSON or a refusal."""

from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from combat.model import Model
from combat.refusal import Code, Refusal
from vtt.live import wire
from vtt.live.rates import retry_header

M = TypeVar("M", bound=Model)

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


def answer(body: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    headers = {"Cache-Control": "no-store"} | (headers or {})
    return HttpResponse(wire.encode(body), "application/json", status, headers=headers)


def fields_of(request: HttpRequest, model: type[M]) -> M:
    """From a form or a query string, in which an empty field is one left out."""
    form = request.POST if request.method == "POST" else request.GET
    return model.read({name: form[name] for name in model.model_fields if form.get(name)})


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, _AGAINST_THE_RULES)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return answer({"error": refusal.as_json()}, status_of(refusal), retry_header(refusal))


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = status_of(refusal)
    if getattr(request, "htmx", False):
        response = trigger_client_event(HttpResponse(status=status), "refused", refusal.as_json())
    else:
        response = render(request, "refused.html", {"message": refusal.message}, status=status)
    for name, value in retry_header(refusal).items():
        response[name] = value
    return response
