"""The static files, each read and compressed once, when it is first asked for."""

import gzip
import posixpath
import re
from functools import cache
from hashlib import sha256
from mimetypes import guess_type
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import get_conditional_response
from django.utils.deprecation import MiddlewareMixin

# Not left to `guess_type`, which on Windows goes by the registry and may call a script plain text.
_TEXT = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_SHEET_IMPORT = re.compile(rb'^@import url\("(\w+\.css)"\);', re.MULTILINE)
_MODULE_IMPORT = re.compile(rb'^(?:import|export)\b[^;"(=]*"(\.[^"]+)";', re.MULTILINE)


class File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes | None
    etag: str


class FilesMiddleware(MiddlewareMixin):
    """A browser asks each time whether its copy is good, so no module outlives an upgrade."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        name = request.path_info.removeprefix(settings.STATIC_URL)
        if name not in _paths():
            return None
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        file = _file(name)
        headers = {"Cache-Control": "no-cache", "ETag": file.etag, "Vary": "Accept-Encoding"}
        response = HttpResponse(file.plain, file.content_type, headers=headers)
        if file.gzipped and re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
            response.content = file.gzipped
            response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
        return get_conditional_response(request, file.etag, response=response)


@cache
def imported_by(module: str) -> tuple[str, ...]:
    """All that it needs before it can run. A page lists them, so that they are fetched at once."""
    found = [module]
    for name in found:
        for relative in _MODULE_IMPORT.findall(_paths()[name].read_bytes()):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative.decode()))
            if other not in found:
                found.append(other)
    return tuple(found[1:])


@cache
def _paths() -> dict[str, Path]:
    """By name. No path is ever made from what a request says."""
    paths: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            paths.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return paths


@cache
def _file(name: str) -> File:
    path = _paths()[name]
    plain = _whole_sheet(path) if path.suffix == ".css" else path.read_bytes()
    text = _TEXT.get(path.suffix)
    return File(
        content_type=text or guess_type(name)[0] or "application/octet-stream",
        plain=plain,
        gzipped=gzip.compress(plain, mtime=0) if text else None,
        # Of the content, since an installer may give every version of a file one date.
        etag=f'W/"{sha256(plain).hexdigest()[:16]}"',
    )


def _whole_sheet(path: Path) -> bytes:
    """With the sheets that it imports put in their place, each of which would be a request."""
    return _SHEET_IMPORT.sub(
        lambda found: _whole_sheet(path.with_name(found[1].decode())), path.read_bytes()
    )
