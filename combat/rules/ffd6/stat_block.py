"""A token's sheet as it is read in play, with its gear and statuses counted in."""

from collections.abc import Iterator, Sequence

from combat.rules.ffd6.basics.rolls import check_modifiers, total_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import ARMOURS, Consumable, Item, Power
from combat.sdk import Button, Known, Token, count_of, tidy
from combat.sdk import stat_block as sheets
from combat.sdk.stat_block import Entry, Part, Piece, StatBlock, Tile, line, signed, tile

_POWERS = {"Magic": "spells", "Abilities": "abilities", "Items": "items"}


def _check(fighter: Fighter, buttons: Sequence[Button], skill: str, text: str = "") -> Piece:
    """It opens the check's card, where the GM sets a difficulty and real dice are typed."""
    button = sheets.button_for(buttons, type="check")
    if button:
        command = button.command | {"skill": skill}
        button = button.but(label=f"{skill} check", command=command, hint="")
    bonus = signed(total_of(check_modifiers(fighter, skill)))
    return sheets.pressing(f"{text} {bonus}".strip(), button)


def _tiles(
    known: Known, fighter: Fighter, buttons: Sequence[Button]
) -> Iterator[list[Tile | None]]:
    sheet, token = fighter.sheet, fighter.token
    casts = sheet.mp or any(each.mp for each in (*sheet.spells, *sheet.abilities))
    destined = sheet.destiny or token.side == "heroes"
    yield [
        sheets.hp_tile(known, token),
        sheets.counter_tile(known, token, "MP", "mp") if casts else None,
        sheets.counter_tile(known, token, "Destiny", "destiny") if destined else None,
        sheets.move_tile(known, token) if fighter.settings.measured else None,
    ]
    yield [
        tile("AVD", fighter.avd),
        tile("ARM", fighter.armour("arm")),
        tile("M.ARM", fighter.armour("marm")),
        tile("PWR", fighter.pwr),
    ]
    attack = sheets.button_for(buttons, type="attack", teamwork=None, target=None)
    yield [
        tile("ACC", sheets.pressing(signed(sheet.acc + fighter.added("acc")), attack)),
        *(tile(skill, _check(fighter, buttons, skill)) for skill in ("Force", "Finesse")),
    ]


def _amount(fighter: Fighter, multiplier: float, bonus: int = 0, dice: str = "2d6") -> str:
    base = tidy(round(fighter.pwr * multiplier + bonus, 2))
    return " + ".join(filter(None, (f"{base}" if base or not dice else "", dice)))


def _weapon(fighter: Fighter, buttons: Sequence[Button]) -> Entry:
    weapon, crit = fighter.weapon, fighter.sheet.crit_from
    attack = sheets.button_for(buttons, type="attack", teamwork=None, target=None)
    deals = f"{_amount(fighter, weapon.multiplier)} {weapon.element or ''}".strip()
    notes = (
        f"{weapon.range.title()} range",
        weapon.knockback and f"{weapon.knockback.title()} knockback",
        f"critical from {crit}" * (crit < 12),
    )
    return line(weapon.name, sheets.pressing(deals, attack), ", ".join(filter(None, notes)))


def _does(fighter: Fighter, power: Power) -> str:
    if power.effect not in ("damage", "healing"):
        return power.status or ("Escape" if power.effect == "escape" else "Use")
    dice = ("3d6" if power.enhanced else "2d6") * power.dice
    amount = _amount(fighter, power.multiplier, power.bonus, dice)
    return f"heals {amount}" if power.effect == "healing" else f"{amount} {power.element or ''}"


def _notes(power: Power) -> str:
    lasts = f" for {count_of(power.rounds, 'turn')}" if power.rounds else ""
    told_apart = power.status and (lasts or power.effect != "none")
    notes = (
        f"{power.count} left" if isinstance(power, Consumable) else "",
        f"{power.mp} MP" * bool(power.mp),
        power.speed * (power.speed != "standard"),
        power.target * (power.target != "single"),
        f"{power.range.title()} range" * (power.target != "self"),
        f"against {ARMOURS[power.against]}" * (power.effect == "damage"),
        f"{power.status}{lasts}" if told_apart else "",
        power.knockback and f"{power.knockback.title()} knockback",
    )
    return ", ".join(filter(None, notes))


def _power(fighter: Fighter, power: Power, button: Button | None) -> Entry:
    return line(power.name, sheets.pressing(_does(fighter, power).strip(), button), _notes(power))


def _gear(item: Item) -> str:
    notes = ", ".join(filter(None, (item.numbers, "Broken" * item.broken)))
    return f"{item.name} ({notes})" if notes else item.name


def _nature(fighter: Fighter) -> Iterator[Entry]:
    sheet = fighter.sheet
    for affinity in dict.fromkeys(sheet.affinities.values()):
        elements = (name for name, each in sheet.affinities.items() if each == affinity)
        yield line(affinity.capitalize(), *elements, between=", ")
    for name, words in (
        ("Properties", sheet.properties),
        ("Combat abilities", sheet.combat_abilities),
        ("Always", sheet.statuses),
    ):
        yield line(name, ", ".join(words).replace("_", " "))


def _parts(fighter: Fighter, buttons: Sequence[Button]) -> Iterator[Part]:
    sheet = fighter.sheet
    yield Part(title="Attack", entries=(_weapon(fighter, buttons),))
    for title, among in _POWERS.items():
        entries = (
            _power(fighter, each, sheets.button_for(buttons, among=among, name=each.name))
            for each in getattr(sheet, among)
        )
        yield Part(title=title, entries=tuple(entries))
    if limit := sheet.limit_break:
        offered = line(limit.name, f"{_does(fighter, limit).strip()}, {_notes(limit)}")
        yield Part(title="Limit Break", entries=(offered,))
    worn = line("Worn", *map(_gear, sheet.equipment), between=", ")
    carried = line("Carried", *map(_gear, sheet.inventory), between=", ")
    broken = sheet.weapon and sheet.weapon.broken and _gear(sheet.weapon)
    yield Part(title="Gear", entries=(line("Weapon", broken or None), worn, carried))


def stat_block_of(known: Known, token: Token) -> StatBlock:
    fighter, buttons = Fighter(known, token), sheets.buttons_of(known, token)
    skills = (_check(fighter, buttons, each.name, each.name) for each in fighter.sheet.skills)
    return sheets.laid_out(
        known,
        token,
        about=f"Level {fighter.sheet.level} · {token.size}",
        tiles=_tiles(known, fighter, buttons),
        facts=(line("Skills", *skills), *_nature(fighter)),
        parts=_parts(fighter, buttons),
    )
