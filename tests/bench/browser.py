"""What the browser pays: bytes for a first visit, and script time for a frame.

python -m tests.bench.browser [--large]
"""

import json
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from math import cos, sin, tau
from random import Random
from socketserver import BaseRequestHandler, ThreadingTCPServer
from statistics import median

from playwright.sync_api import sync_playwright

from combat.rules import installed
from tests.bench import scenes
from tests.browser.mapping import stroke
from tests.browser.screen import Screen, launch
from tests.support.clients import Seat, done, message
from tests.support.server import Server

MOST_KB = 400
HALF_A_FRAME_MS = 1000 / 60 / 2
CLOSE = 48  # pixels to a cell
IDLE_MS = 6000  # longer than the wait between two heartbeats

# The ways into a script, as a trace names them.
_SCRIPT = {"FunctionCall", "EventDispatch", "TimerFire", "FireAnimationFrame", "RunMicrotasks"}


def rows(server, lots=scenes.USUAL) -> list[tuple[str, str, str, bool]]:
    """Each is a measure, its figure, its target, and whether that is met."""
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        return [*_weights(browser, server), *_frames(browser, server, lots)]


def _weights(browser, server):
    for name, rules in installed().items():
        received, sent = first_visit(browser, server, name)
        figure = f"{received / 1000:.0f} kB received, {sent / 1000:.0f} kB of requests"
        met = received <= MOST_KB * 1000
        target = f"at most {MOST_KB} kB received"
        yield f"Home page and {rules.title} demo, cold", figure, target, met


def first_visit(browser, server, rules):
    """The bytes received and sent, from an empty cache to a demo that is fully drawn."""
    screen = Screen(browser)
    with _Meter(server) as meter, closing(screen.context):
        screen.page.goto(meter.url, wait_until="networkidle")
        screen.page.locator(f"[form=demo][value={rules}]").click()
        screen.seated().page.wait_for_load_state("networkidle")
        screen.rest()
        assert not screen.errors, screen.errors
        return sum(meter.received), sum(meter.sent)


class _Meter(ThreadingTCPServer):
    """Stands before the server and counts what passes, so headers and sockets count too."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.received, self.sent = [], []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.behind) as far:
            asking = (self.request, far, self.server.sent)
            threading.Thread(target=_pass_on, args=asking, daemon=True).start()
            _pass_on(far, self.request, self.server.received)


def _pass_on(source, sink, sizes):
    with suppress(OSError):
        while piece := source.recv(65536):
            sizes.append(len(piece))
            sink.sendall(piece)
        sink.shutdown(socket.SHUT_WR)


def _frames(browser, server, lots):
    gm, players = set_table(server, lots)
    target = f"under {HALF_A_FRAME_MS:.1f} ms"
    draws = 0
    for who, seat in ("GM", gm), ("player in fog", players[0]):
        screen = Screen(browser)
        with closing(screen.context):
            screen.sit(seat)
            yield f"First paint, {who}", first_paint(browser, screen), "", True
            for deed, act in ("Dragging", drag), ("Panning", pan):
                p95s = []
                for scale in None, CLOSE:
                    look_at_hero(screen, scale)
                    with traced(browser, screen) as events:
                        act(screen)
                    times = sorted(script_times(events))
                    p95s.append(times[len(times) * 95 // 100])
                figure = "{:.1f} ms zoomed out, {:.1f} ms in".format(*p95s)
                measure = f"{deed}, {who}: script time per frame, p95"
                yield measure, figure, target, max(p95s) < HALF_A_FRAME_MS
            if seat is gm:
                yield "A brush stroke of 6 cells", brush_stroke(browser, screen), "", True
            screen.rest()
            draws += screen.draws_in(IDLE_MS)
            assert not screen.errors, screen.errors
    yield f"Canvas draws in {IDLE_MS // 1000} idle seconds", f"{draws}", "none", not draws


def first_paint(browser, screen):
    """The median of five reloads. The first frame of the map is the longest."""
    trials = []
    for _ in range(5):
        with traced(browser, screen) as events:
            screen.reload()
            screen.rest()
        start = min(each["ts"] for each in events if each["name"] == "ResourceSendRequest")
        frames = (each for each in events if each["name"] == "FireAnimationFrame")
        first = max(frames, key=lambda each: each.get("dur", 0))
        trials.append(((first["ts"] + first["dur"] - start) / 1000, max(script_times(events))))
    return "{:.0f} ms after a reload, {:.0f} ms of it painting".format(
        *map(median, zip(*trials, strict=True))
    )


def brush_stroke(browser, screen):
    """Zoomed in. The median over five strokes of the longest frame, which repaints the map."""
    column, row = _hero(screen)
    look_at_hero(screen, CLOSE)
    screen.tool("terrain")
    screen.click("Water, waist deep", "radio")
    times = []
    for down in range(-4, 5, 2):
        with traced(browser, screen) as events:
            stroke(screen, (column + 2, row + down), (column + 7, row + down))
            screen.rest()
        times.append(max(script_times(events)))
    screen.tool("select")
    return f"{median(times):.1f} ms of script in its longest frame"


def set_table(server, lots):
    """The party has walked about, so there is ground that it only remembers."""
    gm = Seat.at_new_table(server, **scenes.plan(lots))
    players = [gm.invite_player(name) for name in scenes.PLAYERS]
    with gm.socket() as line:
        for command in scenes.painted(lots, [player.seat for player in players]):
            sent = message(command["type"]) | command
            while "error" in (reply := line.send(sent)):
                assert reply["error"]["code"] == "too_fast", reply
                time.sleep(0.5)
    heroes = {token["owner"]: name for name, token in gm.view()["tokens"].items()}
    random = Random(1)
    for player in players * 4:
        reach = done(player.ask("reach", token=heroes[player.seat]))
        player.do("move", token=heroes[player.seat], to=scenes.destination(random, reach))
    return gm, players


def _hero(screen):
    return screen.read("Object.values(state.view.tokens).find(({name}) => name === 'Hero 1').at")


def look_at_hero(screen, scale):
    """With no scale, the whole map is on the screen."""
    screen.page.evaluate(
        """async ([at, scale]) => {
            const {fit, hold, screenCentre} = await import('/static/js/core/camera.js');
            scale ? hold(at, screenCentre(), scale) : fit();
        }""",
        [_hero(screen), scale],
    )
    screen.rest()


def drag(screen):
    """Twice round, five cells out, so that the route changes all the way. Then the drop."""
    column, row = _hero(screen)
    (x, y), mouse = screen.pixel((column, row)), screen.page.mouse
    radius = 5 * screen.read("state.camera.scale")
    mouse.move(x, y)
    mouse.down()
    for step in range(120):
        mouse.move(x + radius * cos(step * tau / 60), y + radius * sin(step * tau / 60))
    assert screen.read("state.selected")
    mouse.up()
    screen.until("!state.dropped.size")


def pan(screen):
    """Strokes of 900 pixels at 30 a frame: two one way, and then two back by another."""
    box, mouse = screen.page.locator("#mat").bounding_box(), screen.page.mouse
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for across, down in (450, 150), (450, 150), (-450, 150), (-450, -300):
        mouse.move(x + across, y + down)
        mouse.down(button="middle")  # which pans even from on top of a token
        mouse.move(x - across, y - down, steps=30)
        mouse.up(button="middle")


@contextmanager
def traced(browser, screen):
    events = []
    browser.start_tracing(page=screen.page, categories=["devtools.timeline", "v8.execute"])
    yield events
    events += json.loads(browser.stop_tracing())["traceEvents"]


def script_times(events):
    """For each frame, the milliseconds of CPU that scripts have taken since the frame before."""
    frames = [event for event in events if event["name"] == "FireAnimationFrame"]
    thread = frames[0]["pid"], frames[0]["tid"]
    scripts = [e for e in events if e["name"] in _SCRIPT and (e["pid"], e["tid"]) == thread]
    spent = counted_to = 0
    for event in sorted(scripts, key=lambda each: (each["ts"], -each.get("dur", 0))):
        if event["ts"] < counted_to:  # it lies within another
            continue
        counted_to = event["ts"] + event.get("dur", 0)
        spent += event.get("tdur", 0)
        if event["name"] == "FireAnimationFrame":
            yield spent / 1000
            spent = 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
        for *row, met in rows(running, scenes.LARGE if "--large" in sys.argv else scenes.USUAL):
            print(*row, "met" if met else "MISSED", sep=" | ")
