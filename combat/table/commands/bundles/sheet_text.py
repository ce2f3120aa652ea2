"""A creature's sheet as facts, in the words of its own stat block."""

from collections.abc import Iterable, Iterator

from combat.model import count_of
from combat.table.engine.facts import MAX_FACT_LENGTH, Fact
from combat.table.engine.sheet_parts import signed
from combat.table.engine.stat_block import Entry, Piece, StatBlock, Tile
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Seat, Token

_ONLY_A_BUTTON = {"Use", "Cast", "Plan"}


def facts_of(known: Vantage, token: Token) -> Iterator[Fact]:
    """Those that other rules may take, and all else that sets it apart from a blank sheet."""
    rules = known.rules
    meant = list(rules.facts(known, token))
    token = token.but(id="", scene=known.seat.scene, conditions=(), notes="", sheet_group=None)
    shared = {name: token.sheet[name] for name in rules.meanings if name in token.sheet}
    blank = token.but(sheet=rules.blank_sheet | shared)
    # One who cannot play it is given no buttons, which would need it to stand on the mat.
    reader = Vantage(known.state, Seat(id="", name="", role="player", scene=token.scene), rules)
    block, usual = rules.stat_block(reader, token), rules.stat_block(reader, blank)
    attacks = {each.title: each for each in meant if each.means == "attack"}
    yield from (each for each in meant if each.means != "attack")
    if block.subtitle != usual.subtitle:
        yield Fact(title="About", text=_clean(block.subtitle))
    # A tile for mana also has the most that there can be.
    if numbers := _numbers(block, usual, {it.title for it in meant if it.means != "mana"}):
        yield Fact(title="Numbers", text=_clean(numbers))
    unremarkable = set(_paragraphs(usual))
    for fact in _paragraphs(block):
        if attack := attacks.pop(fact.title, None):
            yield attack.but(
                text=_with_d20(fact.text, attack), rule=fact.rule, heading=fact.heading
            )
        elif fact not in unremarkable:
            yield fact
    yield from attacks.values()


def _numbers(block: StatBlock, usual: StatBlock, told: set[str]) -> str:
    """A row is read as a whole, but for the first, which has the token's own HP and speed."""
    same = {_tile(tile) for row in usual.tiles for tile in row}
    kept: list[str] = []
    for number, row in enumerate(block.tiles):
        tiles = [_tile(tile) for tile in row if tile.label not in told]
        own = [each for each in tiles if each not in same]
        kept += tiles if own and number else own
    return ", ".join(kept)


def _tile(tile: Tile) -> str:
    return f"{tile.label} {tile.figure.text}" + (f" ({tile.under.text})" if tile.under else "")


def _paragraphs(block: StatBlock) -> Iterator[Fact]:
    for part in (each for each in block.parts if not each.folded):
        heading = _title(part.title) or None
        for it in part.counters:
            text = f"{it.most} ({it.note})" if it.note else str(it.most)
            yield Fact(title=_title(it.name) or "Uses", text=_clean(text), heading=heading)
        for entry in part.entries:
            rule = _clean("".join(piece.text for piece in entry.text))
            title = _title(entry.name) or "Also"
            yield Fact(title=title, text=_figures(entry), rule=rule, heading=heading)


def _figures(entry: Entry) -> str:
    uses = (count_of(each.most, "use") for each in entry.counters if each.most > 1)
    figures = " ".join("".join(_unboxed(entry.pieces)).split())
    return _clean(", ".join(filter(None, (figures, *uses))))


def _unboxed(pieces: Iterable[Piece]) -> Iterator[str]:
    """A comma parts what the edge of a box did."""
    boxed = False
    for piece in pieces:
        if piece.text not in _ONLY_A_BUTTON:
            yield ", " if boxed and piece.text == " " else piece.text
            boxed = piece.boxed or piece.button is not None


def _with_d20(text: str, attack: Fact) -> str:
    """A bare bonus would not roll from the notes."""
    if "d20" in text or not isinstance(attack.value, int):
        return text or attack.text
    return _clean(text.replace(_clean(signed(attack.value)), f"1d20{attack.value:+} to hit,", 1))


def _title(name: str) -> str:
    return _clean(name)[:80].strip()


def _clean(text: str) -> str:
    text = text.replace("\0", "").replace("−", "-").strip(" ,\n")
    return text if len(text) <= MAX_FACT_LENGTH else f"{text[: MAX_FACT_LENGTH - 1]}…"
