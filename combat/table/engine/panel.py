"""A rule set's own side panel for the GM, as data that one template draws."""

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.state.entities import Token


class Blank(Model):
    """A number to type. What is typed comes back by name, and is never stored."""

    name: str
    label: str
    otherwise: int | None = None  # what counts while it is empty


class Press(Model):
    """A button. The panel is worked out afresh when it is pressed, so it cannot go stale."""

    name: str
    label: str
    command: Json
    on: bool | None = None  # of a switch
    why_not: str | None = None


class Item(Model):
    label: str
    token: Token | None = None
    note: str = ""
    figure: str = ""
    blank: Blank | None = None
    presses: tuple[Press, ...] = ()


class Figure(Model):
    text: str
    marked: bool = False  # a warning speaks of it


class Band(Model):
    """Rows of a comparison that belong together, each with its name first."""

    title: str
    rows: tuple[tuple[str, tuple[Figure, ...]], ...]


class Comparison(Model):
    columns: tuple[str, ...]
    bands: tuple[Band, ...]


class Section(Model):
    title: str
    figure: str = ""  # beside the title, so it shows while the section is folded
    note: str = ""
    blanks: tuple[Blank, ...] = ()
    working: str = ""
    items: tuple[Item, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    warnings: tuple[str, ...] = ()
    presses: tuple[Press, ...] = ()
    clear: str | None = None  # the label of a button that empties its blanks


class Panel(Model):
    sections: tuple[Section, ...] = ()
    note: str = ""

    def command_of(self, name: str) -> Json:
        holders: list[Section | Item] = [*self.sections]
        holders += [item for section in self.sections for item in section.items]
        presses = (press for holder in holders for press in holder.presses)
        press = next((each for each in presses if each.name == name), None)
        if press is None:
            raise Refusal("not_found", "That button is no longer there.")
        if press.why_not:
            raise Refusal("invalid", press.why_not)
        return press.command
