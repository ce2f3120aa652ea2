"""An open field, with Ana's Mira and whatever a test adds."""

from tests.browser.screen import DESKTOP
from tests.support.clients import Seat

MIRA = (8, 6)


class Field:
    def __init__(self, server, new_screen, **plan):
        self._new_screen = new_screen
        self.gm = Seat.at_new_table(server, **plan)
        self.ana = self.gm.invite_player("Ana")
        self.mira = self.hero("Mira", MIRA, hp=20, initiative=20, icon="wizard")

    def hero(self, name, at, **fields):
        return self.gm.add_token(name, at, owner=self.ana.seat, **fields)

    def goblins(self, *cells, **fields):
        return [
            self.gm.add_token(f"Goblin {number}", at, icon="goblin", **fields)
            for number, at in enumerate(cells, 1)
        ]

    def screen(self, seat, device=DESKTOP):
        return self._new_screen(device).sit(seat)


def keys(screen, *pressed):
    for key in pressed:
        screen.page.keyboard.press(key)


def selected(screen, *names):
    chosen = "(state.group.length ? state.group : [state.selected])"
    listed = f"{chosen}.map((id) => state.view.tokens[id]?.name).sort().join()"
    screen.until(f"{listed} === {','.join(sorted(names))!r}")


def drawn_at(screen, name):
    """The point at which a token is drawn, once it has come to rest."""
    screen.until("!state.motions.size && !state.dropped.size")
    id = screen.id_of(name)
    position = f"positionOf({id!r}, state.view.tokens[{id!r}])"
    point = screen.read(
        f"import('/static/js/draw/effects.js').then(({{positionOf}}) => {position})"
    )
    return tuple(map(float, point))


def with_shift(screen, deed):
    screen.page.keyboard.down("Shift")
    deed()
    screen.page.keyboard.up("Shift")


def offer(screen):
    return screen.page.locator("#toast").get_by_role("button", name="Do it anyway")
