"""Everything that a browser asks for and is sent."""


class Recorder:
    def __init__(self, screen):
        self._screen = screen
        self._open, self._finished, self._responses = set(), [], []
        self.tiles = []
        page = screen.page
        page.on("request", lambda request: self._open.add(request))
        page.on("requestfinished", lambda request: self._finished.append(request))
        page.on("requestfailed", lambda request: self._open.discard(request))
        page.route("**/pictures/**", self._copy_tile)

    def _copy_tile(self, route):
        """Chromium keeps no copy of what a page reads as a blob."""
        response = route.fetch()
        if response.status == 200:
            self.tiles.append(response.body())
        route.fulfill(response=response)

    def settle(self):
        """Wait for what is on its way. Call it before leaving a page, whose bodies go with it."""
        for _ in range(300):
            self._screen.page.wait_for_timeout(50)
            while self._finished:
                self._read(self._finished.pop())
            if not self._open:
                return
        raise AssertionError(f"Never answered: {self._open}")

    def _read(self, request):
        response, is_tile = request.response(), "/pictures/" in request.url
        bodiless = is_tile or response.status == 304
        body = b"" if bodiless else response.body()
        assert body or bodiless, f"The body of {request.url} was lost."
        self._responses.append((request.url, response.headers, body))
        self._open.discard(request)

    @property
    def addresses(self):
        return [url for url, _, _ in self._responses]

    @property
    def text(self):
        """Socket frames, and the address, headers and body of each response."""
        return "\n".join([*self._screen.traffic, *map(str, self._responses)])
