"""Which answers are gzipped."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.views.decorators.cache import cache_control

# For a view that shows the same key or invite again and again. Compressed beside a name that
# someone else chose, it could be guessed from the length (BREACH). The header tells proxies too.
holds_keys = cache_control(no_transform=True)

_WORTH_IT = ("text/html", "application/json")


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        secret = "no-transform" in response.get("Cache-Control", "")
        if secret or not response.get("Content-Type", "").startswith(_WORTH_IT):
            return response
        return super().process_response(request, response)
