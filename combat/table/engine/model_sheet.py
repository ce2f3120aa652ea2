"""The sheet of a rule set that draws none of its own, laid out from its `sheet` model."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from combat.model import Json, tidy
from combat.table.engine import sheet_parts as sheets
from combat.table.engine.schemas import Shape, shape_of
from combat.table.engine.stat_block import Entry, Part, Piece, StatBlock, Tile, rolling
from combat.table.engine.world import Known
from combat.table.state.entities import Token
from combat.table.state.scale import IN_FEET

# Longer dice than this go in a line, which can wrap.
_FITS_A_TILE = 9


def _title(shape: Shape) -> str:
    return str(shape.schema.get("title", "")).removesuffix(IN_FEET).strip()


def _is_blank(value: object) -> bool:
    return value is None or value is False or value in ("", [], {})


class _Reader:
    def __init__(self, known: Known) -> None:
        self.known = known
        self.settings = known.rules.settings.recall(known.table.settings).as_json()

    def fields(self, shape: Shape, values: Json) -> Iterator[tuple[str, Shape, Any]]:
        """Those that say something, and that this table's rules use."""
        for name, part in shape.parts.items():
            if not _is_blank(values.get(name)) and part.applies(values, self.settings):
                yield name, part, values[name]

    def words(self, shape: Shape, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(self.words(shape.each or shape, each) for each in value)
        if isinstance(value, dict):
            worded = (
                (name, self.words(shape.parts.get(name) or shape.each or shape, each))
                for name, each in value.items()
                if not _is_blank(each)
            )
            return ", ".join(f"{name} {words}" for name, words in worded)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            is_length = shape.schema.get("title", "").endswith(IN_FEET)
            return self.known.distance(value) if is_length else f"{tidy(value)}"
        return dict(shape.choices).get(value, str(value))

    def figure(self, shape: Shape, value: Any, label: str) -> Piece:
        if shape.kind == "dice":
            return rolling(value, value, label)
        return Piece(text=self.words(shape, value))

    def entry(self, shape: Shape, values: Json, unnamed: str) -> Entry:
        """One of a list, such as an attack."""
        title = str(values.get("name") or unnamed)
        pieces: list[Piece] = []
        for name, part, value in self.fields(shape, values):
            if name != "name":
                figure = None if value is True else self.figure(part, value, title)
                pieces += [Piece(text=" · "), *sheets.run_of(_title(part), figure)]
        return Entry(name=title, pieces=tuple(pieces[1:]) or (Piece(text=""),))


def sheet_from_model(known: Known, token: Token) -> StatBlock:
    """Numbers are tiles, dice roll, each list has a heading, and its bar gives the actions."""
    reader, model = _Reader(known), known.rules.sheet
    spent: list[Tile] = []
    figures: list[Tile] = []
    headed: dict[str, list[Entry]] = defaultdict(list)
    for name, shape, value in reader.fields(shape_of(model), model.recall(token.sheet).as_json()):
        title, section = _title(shape), shape.schema.get("section", "")
        is_spent = shape.schema.get("counter") or name in known.rules.spent_in_play
        is_figure = shape.kind == "number" or (shape.kind == "dice" and len(value) <= _FITS_A_TILE)
        if shape.kind == "list" and shape.each:
            for number, each in enumerate(value, 1):
                headed[title].append(reader.entry(shape.each, each, f"{number}."))
        elif shape.kind == "part":
            headed[title].append(reader.entry(shape, value, title))
        elif is_spent and type(value) is int:
            spent.append(sheets.counter_tile(known, token, title, name))
        elif is_figure and not section:
            figures.append(sheets.tile(title, reader.figure(shape, value, title)))
        else:
            headed[section].append(sheets.line(title, reader.figure(shape, value, title)))
    buttons = (each for each in sheets.buttons_of(known, token) if not each.minor)
    actions = sheets.line("", *(sheets.pressing(each.label, each) for each in buttons))
    headed["Actions"].append(actions)
    facts = headed.pop("", [])
    state = [sheets.hp_tile(known, token), *sheets.gauge_tiles(known, token), *spent]
    return sheets.laid_out(
        known,
        token,
        tiles=([*state, sheets.move_tile(known, token)], figures),
        parts=[Part(title=title, entries=tuple(entries)) for title, entries in headed.items()],
        facts=facts,
    )
