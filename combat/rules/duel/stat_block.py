"""A token's sheet as it is read in play. Whatever strikes is a card in a plan, so it starts one."""

from collections.abc import Iterator

from combat.rules.duel.character.powers import Item, Power, Skill
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.character.sheet import Sheet, sheet_of
from combat.sdk import Button, Known, Token, count_of
from combat.sdk import stat_block as sheets
from combat.sdk.stat_block import Entry, Part, StatBlock, Tile, line, signed, tile

_BROKEN = {"full": "broken", "half": "broken: half damage", "none": "broken: no damage"}


def _damage(sheet: Sheet, dice: str, power: Power | None = None) -> str:
    """A bonus of another type meets another defence, so it is told apart."""
    own, bonuses = (power or sheet).damage_type, sheet.bonuses_with(power)
    first = f"{dice} {signed(bonuses.pop(own))} {own}" if own in bonuses else f"{dice} {own}"
    return " ".join((first, *(f"{signed(amount)} {kind}" for kind, amount in bonuses.items())))


def _defences(sheet: Sheet) -> Iterator[Tile]:
    for kind in dict.fromkeys(("physical", "magus", *sheet.defences, *sheet.worn("defence"))):
        defence = sheet.defence(kind)
        made = tile(kind.capitalize(), "immune" if defence is None else defence)
        yield made.but(under=sheets.Piece(text="defence"))


def _power(sheet: Sheet, power: Power, at_foe: Button | None, alone: Button | None) -> Entry:
    does = (
        power.damage and _damage(sheet, power.damage, power),
        power.heals and f"heals {power.heals}",
        f"restores {power.restores} mana" * bool(power.restores),
    )
    notes = (
        f"{power.count} left" if isinstance(power, Item) else "",
        f"{power.mana} mana" if isinstance(power, Skill) and power.mana else "",
        f"reach {power.reach}" * bool(power.reach),
        f"radius {power.radius}" * bool(power.radius),
        power.inflicts and f"{power.inflicts} for {count_of(power.turns, 'turn')}",
        ("1trn, safe" if power.safe else "1trn") * power.one_turn,
        "ignores cover" * power.ignores_cover,
        power.note,
    )
    button = at_foe if power.damage else alone
    press = sheets.pressing(", ".join(filter(None, does)) or "Plan", button)
    return line(power.name, press, ", ".join(filter(None, notes)))


def _parts(known: Known, token: Token, sheet: Sheet) -> Iterator[Part]:
    settings = settings_of(known.table)
    declaring = [it for it in sheets.buttons_of(known, token) if it.command["type"] == "declare"]
    at_foe, alone = declaring or (None, None)
    notes = f"reach {sheet.reach}", _BROKEN[settings.broken_weapon] * sheet.weapon_broken
    weapon = line(
        "Weapon",
        sheets.pressing(_damage(sheet, sheet.damage), at_foe),
        ", ".join(filter(None, notes)),
    )
    yield Part(title="Attack", entries=(weapon, line("Shield", "blocks with it" * sheet.shield)))
    for title, powers in (("Skills and spells", sheet.attack_skills), ("Items", sheet.items)):
        yield Part(title=title, entries=tuple(_power(sheet, it, at_foe, alone) for it in powers))
    stones = (f"{stone.kind}{' (spent)' * stone.spent}" for stone in sheet.stones)
    worn = (line(piece.name, ", ".join(piece.briefs) or "worn") for piece in sheet.equipment)
    yield Part(title="Equipment", entries=(*worn, line("Shirra stones", *stones, between=", ")))


def stat_block_of(known: Known, token: Token) -> StatBlock:
    sheet = sheet_of(token)
    mana = sheets.counter_tile(known, token, "Mana", "mana", sheet.max_mana)
    state = (
        sheets.hp_tile(known, token),
        mana if sheet.max_mana else None,
        sheets.move_tile(known, token),
        tile("Turns", sheet.turn_slots) if sheet.turn_slots > 1 else None,
    )
    return sheets.laid_out(
        known,
        token,
        about=" · ".join(filter(None, (f"Level {sheet.level} {sheet.role}", sheet.class_))),
        tiles=(state, _defences(sheet)),
        facts=[line("Has seen", *sheet.seen, between=", ")],
        parts=_parts(known, token, sheet),
    )
