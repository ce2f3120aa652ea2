"""Django's own errors as refusals: JSON for the API, and a page for people."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin

from combat.refusal import Refusal
from vtt.live import wire
from vtt.live.workers import broken, cannot_save
from vtt.storage.limits import ENVELOPE_BYTES, too_many_bytes
from vtt.storage.quota import upload_limit
from vtt.web.responses import refusal_page, refused


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case DisallowedHost():
            remedy = "Whoever runs it can add the name to VTT_ALLOWED_HOSTS."
            refusal = Refusal("invalid", f"This server does not answer to that name. {remedy}")
        case RequestDataTooBig():
            refusal = wire.too_long()
        case _:
            refusal = Refusal("invalid", "The server could not read that request.")
    return _refuse(request, refusal)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form has expired, or cookies are off. Reload its page and try again."
    return _refuse(request, Refusal("forbidden", message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, Refusal("not_found", "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    in_storage = isinstance(sys.exception(), DatabaseError)
    return _refuse(request, cannot_save() if in_storage else broken())


class WrongMethodMiddleware(MiddlewareMixin):
    """Django has no handler for a 405."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            response = _refuse(request, Refusal("invalid", f"This address takes only {allowed}."))
            response.status_code, response["Allow"] = 405, allowed
        return response


class TooLargeMiddleware(MiddlewareMixin):
    """Django's own limit leaves out files, so this holds a request to its route's."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        route = request.resolver_match.url_name if request.resolver_match else None
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if upload := upload_limit(route):
            what, limit = upload
            if length > limit + ENVELOPE_BYTES:
                return refused(request, too_many_bytes(what, limit))
        elif length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return bad_request(request, RequestDataTooBig())
        return None


def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return (refused if request.path.startswith("/api/") else refusal_page)(request, refusal)
