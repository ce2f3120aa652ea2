"""What the side panels share. A form posts one field, as soon as it changes."""

from combat.model import Json
from combat.refusal import Refusal
from combat.table.state.names import unnumbered
from combat.table.state.scale import Scale
from vtt.web.pages.fields import read_number
from vtt.web.pages.visit import Visit


def scale_of(visit: Visit) -> Scale:
    return visit.live.vantage(visit.seat).scene.scale


def saved_as(view: Json, token: Json) -> str | None:
    """The name of the creature in the library that saving this token could replace."""
    name = unnumbered(token["name"])
    return name if any(saved["name"] == name for saved in view["library"].values()) else None


def posted(visit: Visit) -> tuple[str, str]:
    """The field and its text. A name that is typed to add it is the last step of the path."""
    form = visit.request.POST
    member = f".{form['member']}" if "member" in form else ""
    return form.get("field", "") + member, form.get("value", "")


def check_entry(values: Json, path: str, among: str) -> None:
    """A form names an entry by its place, which is another's once the list has grown shorter."""
    listed = values.get(path.partition(".")[0])
    if among and isinstance(listed, list) and len(listed) < read_number(among):
        raise Refusal("conflict", "Someone has just changed this list. Check it, and try again.")
