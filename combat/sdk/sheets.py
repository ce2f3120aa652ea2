"""What the sheets of several rule sets share: names as people write them, and hints for forms."""

from collections.abc import Iterable
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from combat.model import Model, Whole
from combat.table.commands.tokens.adding import Placing as Placing
from combat.table.commands.tokens.editing import check_sheets_open as check_sheets_open
from combat.table.commands.tokens.editing import edit_sheet as edit_sheet
from combat.table.commands.tokens.editing import take_off as take_off
from combat.table.state.entities import Initiative as Initiative
from combat.table.state.entities import Saved as Saved


class _Named(Protocol):
    @property
    def name(self) -> str: ...


M = TypeVar("M", bound=Model)
T = TypeVar("T", bound=_Named)

_STEM = 76  # of a name, which leaves room for a number


def _unsigned(value: Any) -> Any:
    return abs(value) if type(value) is int else value


# As often written −4 as 4.
Penalty = Annotated[Whole, Field(json_schema_extra={"penalty": True}), BeforeValidator(_unsigned)]


def shown(default: object, title: str, most: int | None = None, **form: Any) -> Any:
    """A field, with what its form should know. `most` limits the length of a list."""
    return Field(default, title=title, max_length=most, json_schema_extra=form)


def labelled(default: object, title: str, **labels: str) -> Any:
    """A choice, with words for those of its values that need them."""
    return shown(default, title, labels=labels)


def named(entries: Iterable[T], name: str | None) -> T | None:
    return next((each for each in entries if each.name.casefold() == (name or "").casefold()), None)


def as_lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def no_repeats(names: tuple[str, ...]) -> tuple[str, ...]:
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(name.casefold(), name)
    return tuple(firsts.values())


def numbered(entries: tuple[M, ...], others: Iterable[str] = ()) -> tuple[M, ...]:
    """Commands go by name, so a second Fire is Fire 2."""
    names: list[str] = [vars(entry)["name"] for entry in entries]
    seen = set(map(str.casefold, others))
    taken = seen | set(map(str.casefold, names))
    apart = []
    for entry, name in zip(entries, names, strict=True):
        free, number = name, 1
        while name.casefold() in seen and free.casefold() in taken:
            number += 1
            free = f"{name[:_STEM]} {number}"
        seen.add(name.casefold())
        taken.add(free.casefold())
        apart.append(entry if free == name else entry.but(name=free))
    return tuple(apart)


NoRepeats = AfterValidator(no_repeats)
Numbered = AfterValidator(lambda entries: numbered(entries))
