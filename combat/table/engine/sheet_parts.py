"""What the sheets of most games have in common: HP, counters, rolls, conditions and notes."""

from collections.abc import Iterable, Iterator

from combat.dice.in_notes import pieces_of
from combat.mat.geometry.grid import CELL_FT
from combat.model import Json, count_of, tidy
from combat.table.engine.stat_block import Change, Entry, Part, Piece, StatBlock, Tile, rolling
from combat.table.engine.widgets import Button, Gauge, Input
from combat.table.engine.world import Known
from combat.table.state.entities import Token

WHO_SEES = Input(name="private", label="Who sees it", options=(("", "Open"), ("on", "Private")))
_EDIT: Json = {"type": "edit_token"}
_IN_A_ROW = 4


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def run_of(*runs: Piece | str | None, between: str = " ") -> tuple[Piece, ...]:
    """Words and buttons one after another, without those that are blank."""
    pieces = [Piece(text=each) if isinstance(each, str) else each for each in runs if each]
    return tuple(piece for each in pieces for piece in (Piece(text=between), each))[1:]


def line(name: str, *runs: Piece | str | None, between: str = " ") -> Entry:
    """A paragraph. A sheet leaves it out if it has a name alone."""
    return Entry(name=name, pieces=run_of(*runs, between=between))


def pressing(text: str, button: Button | None) -> Piece:
    return Piece(text=text, button=button, boxed=button is None)


def buttons_of(known: Known, token: Token) -> tuple[Button, ...]:
    """Its action bar's, which a seat that only reads it is not told."""
    acts = token.obeys(known.seat) and not token.thing
    return known.rules.bar(known, token).buttons if acts else ()


def button_for(buttons: Iterable[Button], **fields: object) -> Button | None:
    """The first whose command has these fields. None stands for one that it lacks."""
    wanted = fields.items()
    return next((it for it in buttons if all(it.command.get(k) == v for k, v in wanted)), None)


def _may_change(known: Known, token: Token) -> bool:
    return token.obeys(known.seat) and (known.seat.is_gm or not known.table.sheets_locked)


def tile(label: str, figure: Piece | str | int) -> Tile:
    shown = figure if isinstance(figure, Piece) else Piece(text=str(figure).replace("-", "−"))
    return Tile(label=label, figure=shown)


def _amount_tile(label: str, value: int, most: int | None, colour: str) -> Tile:
    if not most:
        return tile(label, value)
    full = round(max(0, min(1, value / most)), 3)
    return tile(label, f"{value}/{most}").but(full=full, colour=colour)


def hp_tile(known: Known, token: Token) -> Tile:
    changes = (
        Change(label="Damage", command=_EDIT, field="hp_change", sign=-1),
        Change(label="Heal", command=_EDIT, field="hp_change"),
        Change(label="Temp HP", command=_EDIT, field="temp_hp"),
    )
    return _amount_tile("HP", token.hp, token.max_hp, "#a8231a").but(
        under=Piece(text=f"+{token.temp_hp} temp") if token.temp_hp else None,
        changes=changes * _may_change(known, token),
    )


def counter_tile(
    known: Known, token: Token, label: str, field: str, most: int | None = None
) -> Tile:
    """A whole number of the sheet that is spent and regained in play."""
    value = token.sheet[field] if field in token.sheet else known.rules.blank_sheet[field]
    put = Change(label="Set", command=_EDIT, field=f"sheet.{field}")
    by = put.but(start=value, usual=1)
    changes = by.but(label="Spend", sign=-1), by.but(label="Gain"), put
    made = _amount_tile(label, value, most, "#2f62b3")
    return made.but(changes=changes * _may_change(known, token))


def _gauge_tile(known: Known, token: Token, gauge: Gauge) -> Tile:
    by = Change(label="Add", command=gauge.command, field="change", usual=1)
    put = Change(label="Set", command=gauge.command, field="value")
    changes = by.but(label="Take", sign=-1), by, put
    made = _amount_tile(gauge.name, gauge.value, gauge.most, gauge.colour)
    return made.but(changes=changes * _may_change(known, token))


def gauge_tiles(known: Known, token: Token) -> list[Tile]:
    return [_gauge_tile(known, token, each) for each in known.rules.gauges(known.table, token)]


def move_tile(known: Known, token: Token) -> Tile | None:
    """None where moves are not measured."""
    if not known.rules.has_move_points:
        return None
    if known.rules.speed_is_distance:
        return tile("Speed", known.distance(token.move_points * CELL_FT))
    return tile("Fly" if token.gait == "fly" else "Move", f"{tidy(token.move_points)}")


def initiative_tile(known: Known, token: Token, roll: Piece | None) -> Tile | None:
    """Its fixed initiative, for those who play it, or else what it rolls."""
    if token.initiative is not None and token.obeys(known.seat):
        return tile("Initiative", f"{tidy(token.initiative)}")
    return tile("Initiative", roll) if roll else None


def sharing(known: Known, token: Token) -> str:
    group = token.obeys(known.seat) and token.sheet_group
    count = len(known.tokens(lambda each: each.sheet_group == group)) if group else 0
    return f"one sheet for all {count}" if count > 1 else ""


def _conditions(known: Known, token: Token) -> Iterator[Entry]:
    for held in token.conditions:
        command = {"type": "remove_condition", "name": held.name}
        end = pressing("End", Button(label=f"End {held.name}", command=command))
        lasts = f"{count_of(held.rounds, 'round')} left" if held.rounds else "until it ends"
        yield line(held.name, lasts, end if _may_change(known, token) else None)


def _notes(token: Token) -> Iterator[Entry]:
    if token.notes:
        pieces = (
            rolling(each.text, each.dice) if each.dice else Piece(text=each.text)
            for each in pieces_of(token.notes, labelled=bool(token.owner))
        )
        yield Entry(name="", pieces=tuple(pieces))


def _senses(known: Known, token: Token) -> Entry:
    ranges = {"darkvision": token.darkvision_ft, "blindsight": token.blindsight_ft}
    senses = (f"{name} {known.distance(feet)}" for name, feet in ranges.items() if feet)
    return line("Senses", *senses, "sees the invisible" * token.sees_invisible, between=", ")


def _in_rows(tiles: Iterable[Tile | None]) -> list[tuple[Tile, ...]]:
    """As evenly as they go, so that five are three and two."""
    kept = [each for each in tiles if each]
    rows = -(-len(kept) // _IN_A_ROW)
    edges = [-(-len(kept) * row // max(1, rows)) for row in range(rows + 1)]
    return [tuple(kept[edges[row] : edges[row + 1]]) for row in range(rows)]


def _said(part: Part) -> Part:
    kept = (it for it in part.entries if it.pieces or it.text or it.counters or it.settings)
    return part.but(entries=tuple(kept))


def laid_out(
    known: Known,
    token: Token,
    tiles: Iterable[Iterable[Tile | None]],
    parts: Iterable[Part] = (),
    facts: Iterable[Entry] = (),
    about: str = "",
) -> StatBlock:
    """With the token's conditions, senses and notes, and without what is empty."""
    # A seat that is only shown its numbers is told no more here than in its view.
    own = token.obeys(known.seat)
    every = (
        Part(entries=(*facts, *[_senses(known, token)] * own)),
        Part(title="Conditions", entries=tuple(_conditions(known, token))),
        *parts,
        Part(title="Notes", entries=tuple(_notes(token)) * own),
    )
    about = about or f"{token.size.capitalize()} · {token.side}"
    return StatBlock(
        title=token.name,
        subtitle=" · ".join(filter(None, (about, sharing(known, token)))),
        tiles=tuple(row for group in tiles for row in _in_rows(group)),
        parts=tuple(part for part in map(_said, every) if part.entries or part.counters),
        inputs=(WHO_SEES,),
    )
