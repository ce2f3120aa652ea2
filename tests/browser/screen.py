"""One person's browser, driven as they would: by pointing at the mat."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cached_property, partial
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from tests.support.clients import Seat
from tests.support.tunnels import DOMAINS

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
TABLET = PHONE | {"viewport": {"width": 1180, "height": 820}}
TV = {"viewport": {"width": 1920, "height": 1080}}
# Stands for a LAN address: it leads to loopback, but browsers give it no secure context.
PLAIN_HOST = "table.test"
_PATIENCE_MS = 15_000

# A script presses one spot twice quicker than any hand, and the page would take that for a double
# click. So after each press the hand is seen to move off, unless a double click is what is meant.
_HAND = """
    window.moveOff = () => dispatchEvent(new PointerEvent('pointermove', {clientX: -99}));
    addEventListener('pointerdown', ({timeStamp, clientX, clientY}) => {
        if (!window.doubling) moveOff();
        window.pressed = [performance.timeOrigin + timeStamp, clientX, clientY];
    }, true);
    addEventListener('beforeunload', () => { window.leaving = true; });"""
# On a busy machine a real second press would come late, and hit a control of the next page or hang.
# So on a page that is being left it is made by script, and on the next page not at all.
_AGAIN = """() => {
    if (window.leaving && window.pressed) document.elementFromPoint(...pressed.slice(1))?.click();
    return !window.leaving && window.pressed;
}"""
# Kept before a test can stop the page's clock.
_CLOCK = "window.realClock = [performance.now.bind(performance), setTimeout.bind(window)];"
_UNTIL = """async () => {
    const [{state}, [now, after]] = [await import('/static/js/core/state.js'), realClock];
    for (const end = now() + 15000; now() < end; ) {
        const value = await (%s);
        if (value && !(Array.isArray(value) && !value.length)) return value;
        await new Promise((again) => after(again, 10));
    }
}"""


def launch(playwright):
    """An installed Chromium, the lightest first, or else Playwright's own, fetched if need be."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("VTT_TEST_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    local = (PLAIN_HOST, *(f"*{domain}" for domain in DOMAINS))
    rules = ", ".join(f"MAP {name} 127.0.0.1" for name in local)
    flags = [f"--host-resolver-rules={rules}", "--ignore-certificate-errors", "--disable-gpu"]
    start = partial(playwright.chromium.launch, executable_path=path, args=flags)
    try:
        return start()
    except Error:
        if path:
            raise
    fetch_browser()
    return start()


def fetch_browser():
    """If this fails, so does the launch that follows, and that is what is reported."""
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command, timeout=600, check=False)


def called(name):
    """The name of a control, which a card or a menu's item follows with what it does."""
    return re.compile(f"^{re.escape(name)}(; .*)?$")


def _leave_anyway(warning):
    warning.accept()


def on_the_lan(url):
    return url.replace("127.0.0.1", PLAIN_HOST)


class Screen:
    """A touch screen is worked by finger, and any other by mouse."""

    def __init__(self, browser, device=DESKTOP):
        self.by_touch = device.get("has_touch", False)
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(_PATIENCE_MS)
        self.context.add_init_script(_HAND + _CLOCK)
        self.page = self.context.new_page()
        self.errors = []
        self.traffic = []
        self.clicks = 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_error)
        self.page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: self.traffic.append(f))
        )

    def _note_error(self, message):
        # Refusals and dropped connections are logged too, and tests cause those on purpose.
        expected = ("status of 4", "Status Error Code 4", "net::ERR_", "WebSocket connection")
        expected += ("htmx:sendError", "htmx:afterRequest")
        if message.type == "error" and not any(text in message.text for text in expected):
            self.errors.append(message.text)

    def press(self, control, **options):
        (control.tap if self.by_touch else control.click)(**options)

    def twice(self, press, gap_ms=150):
        """Do something that presses once, and then press that spot again as a double click does."""
        press()
        with suppress(Error):  # the first may have led to another page
            self.page.evaluate("window.doubling = Boolean(window.pressed)")
            self.page.wait_for_timeout(gap_ms)
            if not (first := self.page.evaluate(_AGAIN)):
                return
            at, x, y = first
            # Stamped, so that it is the same gesture however busy this machine is.
            stamp = {"timestamp": (at + gap_ms) / 1000}
            if self.by_touch:
                self.touch("Start", (x, y), **stamp)
                self.touch("End", **stamp)
            for phase in () if self.by_touch else ("mousePressed", "mouseReleased"):
                mouse = {"type": phase, "x": x, "y": y, "button": "left", "clickCount": 2}
                self._input("Mouse", mouse | stamp)
            self.page.evaluate("window.doubling = false")

    def click(self, name, role="button"):
        self.clicks += 1
        self.press(self.page.get_by_role(role, name=called(name)))

    def note_inputs(self):
        """From the next page on, `inputs` has "touch", "mouse" and "keys", as each is used."""
        self.inputs = set()
        self.context.expose_function("used", lambda kind: self.inputs.add(kind))
        self.context.add_init_script(
            """addEventListener('pointerdown', (event) => used(event.pointerType), true);
               addEventListener('keydown', () => used('keys'), true);"""
        )

    def start_demo(self, url):
        self.page.goto(url)
        self.click("Try the demo fight")
        return self.seated()

    def start_table(self, url, grid="square"):
        self.page.goto(url)
        self.press(self.page.get_by_text("Grid and size"))
        self.page.get_by_label("Grid").select_option(grid)
        self.click("New table")
        return self.seated()

    def invite(self):
        self.click("Invite")
        link = self.page.get_by_label("Invite link", exact=True).input_value()
        self.clicks += 1
        self.press(self.page.get_by_role("button", name="Copy").first)
        expect(self.page.get_by_role("button", name="Copied")).to_be_visible()
        self.press(self.page.locator("#dialog .close"))
        return link

    def join(self, link, name):
        self.page.goto(link)
        expect(self.page.get_by_label("Your name")).to_be_focused()
        self.page.keyboard.insert_text(name)
        self.click("Join")
        return self.seated()

    def open(self, seat, address=str):
        self.page.goto(f"{address(seat.server.url)}/seat#{seat.key}", wait_until="commit")
        return self

    def sit(self, seat, address=str):
        return self.open(seat, address).seated()

    def reload(self):
        """Whatever is still on its way, and so past the warning about that."""
        self.page.on("dialog", _leave_anyway)
        self.page.reload()
        self.page.remove_listener("dialog", _leave_anyway)
        return self.seated()

    def as_script(self):
        """The same seat, through the API."""
        dialog = self.page.evaluate(
            "fetch(`${location.pathname}/invite${location.search}`).then((got) => got.text())"
        )
        address, invite = urlsplit(self.page.url), re.search(r"/join#(\w+)", dialog)
        server = SimpleNamespace(url=f"http://127.0.0.1:{address.port}", port=address.port)
        key = re.findall(r"/seat#(\w+)", dialog)[-1]
        return Seat(server, address.path.split("/")[2], key, invite and invite[1])

    def seated(self):
        expect(self.page.locator("#presence summary")).to_contain_text(
            "at the table", timeout=20_000
        )
        return self

    def read(self, expression):
        """Evaluate against the page's `state`."""
        return self.page.evaluate(
            f"import('/static/js/core/state.js').then(({{state}}) => {expression})"
        )

    def until(self, expression):
        value = self.page.evaluate(_UNTIL % expression)
        assert value is not None, f"Never true: {expression}"
        return value

    @property
    def view(self):
        return self.read("state.view")

    def token(self, name):
        return next(token for token in self.view["tokens"].values() if token["name"] == name)

    def id_of(self, name):
        return next(id for id, token in self.view["tokens"].items() if token["name"] == name)

    def token_is(self, name, **fields):
        for _ in range(300):
            found = self.read(
                f"Object.values(state.view.tokens).filter((t) => t.name === {name!r})"
            )
            actual = {field: found[0].get(field) for field in fields} if found else None
            if actual == fields:
                return
            self.page.wait_for_timeout(50)
        assert actual == fields

    def pixel(self, place):
        """Whole numbers are a cell's centre; floats are a point."""
        return self.page.evaluate(
            """async ([place, isCell]) => {
                const {canvas, toScreen} = await import('/static/js/core/camera.js');
                const {centre} = await import('/static/js/core/grid.js');
                const {state} = await import('/static/js/core/state.js');
                // Aiming may move the camera once its kit has come, and a hand follows the eye.
                if (state.tool === 'target') {
                    await (await import('/static/js/kits/index.js')).aiming.load();
                    await new Promise((done) => realClock[1](done));
                }
                const [x, y] = toScreen(isCell ? centre(place) : place);
                const box = canvas.getBoundingClientRect();
                return [x + box.left, y + box.top];
            }""",
            [list(place), all(isinstance(part, int) for part in place)],
        )

    def tool(self, name, wait=True):
        """The GM's tools are fetched when the first of them is picked."""
        button = self.page.locator(f"[data-tool={name}]")
        if button.get_attribute("hidden") is not None:
            self.press(self.page.locator("#build"))
        self.press(button)
        if wait:
            self.until("import('/static/js/tools/toolbox.js').then(({hasTool}) => hasTool())")

    def hover(self, place):
        self.page.mouse.move(*self.pixel(place), steps=3)

    @cached_property
    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def touch(self, phase, *pixels, **stamp):
        """Start, Move or End, with the fingers that are then on the glass."""
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(pixels)]
        event = {"type": f"touch{phase}", "touchPoints": fingers}
        self._input("Touch", event | stamp)

    def _input(self, device, event):
        """A page that is left just then never acknowledges it, so the wait needs an end."""
        self.devtools.send(f"Input.dispatch{device}Event", event, timeout=_PATIENCE_MS)

    def swipe(self, start, *pixels, drop=True):
        self.touch("Start", start)
        for pixel in pixels:
            self.touch("Move", pixel)
        if drop:
            # A finger that lifts in full flight is a fling, and the next tap would only stop that.
            self.page.wait_for_timeout(150)
            self.touch("End")

    def tap(self, place):
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*self.pixel(place))

    def menu(self, place, *choices):
        """Right-click there, or press long, and then choose each of these in turn."""
        if self.by_touch:
            self.touch("Start", self.pixel(place))
        else:
            self.page.mouse.click(*self.pixel(place), button="right")
        menu = self.page.get_by_role("menu")
        expect(menu).to_be_visible()
        if self.by_touch:
            self.touch("End")
        for choice in choices:
            self.press(menu.locator("button", has_text=re.compile(f"^{re.escape(choice)}")).first)
        return menu

    def drag(self, start, *places, drop=True):
        self.clicks += 1
        if self.by_touch:
            return self.swipe(*map(self.pixel, (start, *places)), drop=drop)
        self.hover(start)
        self.page.mouse.down()
        for place in places:
            self.hover(place)
        if drop:
            self.page.mouse.up()

    def record_text(self):
        self.page.evaluate(
            """() => {
                const pen = document.querySelector('#mat').getContext('2d');
                const {fillText, clearRect} = CanvasRenderingContext2D.prototype;
                pen.clearRect = (...box) => { window.drawn = []; clearRect.apply(pen, box); };
                window.everDrawn ??= new Set();
                pen.fillText = (text, ...at) => {
                    drawn.push(text);
                    everDrawn.add(text);
                    fillText.call(pen, text, ...at);
                };
                return import('/static/js/core/state.js').then(({changed}) => changed());
            }"""
        )

    def sees(self, text):
        """Wait until the latest frame of the mat has this text on it."""
        self.record_text()
        self.until(f"window.drawn?.includes({text!r})")

    def saw(self, text):
        """For what fades by itself. Call `record_text` before causing it."""
        self.until(f"window.everDrawn.has({text!r})")

    def draws_in(self, milliseconds):
        """How often any canvas is drawn on in the time to come."""
        return self.page.evaluate(
            """async (milliseconds) => {
                const pen = CanvasRenderingContext2D.prototype;
                const names = Object.keys(pen).filter((name) =>
                    /^(draw|put|clear|(fill|stroke)(Rect|Text|$))/.test(name));
                const own = Object.fromEntries(names.map((name) => [name, pen[name]]));
                let draws = 0;
                for (const name of names)
                    pen[name] = function (...parts) { draws++; own[name].apply(this, parts); };
                await new Promise((done) => setTimeout(done, milliseconds));
                await new Promise(requestAnimationFrame);
                Object.assign(pen, own);
                return draws;
            }""",
            milliseconds,
        )

    def rest(self):
        """Wait until the mat is fully drawn, and nothing on it moves."""
        assert any(not self.draws_in(400) for _ in range(100)), "The mat never came to rest"

    def expect(self, selector):
        return expect(self.page.locator(selector))
