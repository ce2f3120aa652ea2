"""A token's sheet as it is read in play, with only what the table's settings use."""

from collections.abc import Iterator
from typing import get_args

from combat.rules.standard.defence import Defence, guard_of
from combat.rules.standard.settings import Settings, settings_of
from combat.rules.standard.sheet import Attack, Blast, Nature, Sheet, Trait, sheet_of
from combat.sdk import Button, Known, Token, count_of
from combat.sdk import stat_block as sheets
from combat.sdk.stat_block import Entry, Part, StatBlock, Tile, line, rolling, signed, tile

_WHEN_ATTACKED = {"ask": "ask", "always": "always defend", "never": "never defend"}


def _traits(sheet: Sheet, settings: Settings) -> list[Tile]:
    """One that no attack usually meets shows only if it was given a number."""
    met = {getattr(settings, nature) for nature in get_args(Nature)}
    return [
        tile(trait.capitalize(), getattr(sheet, trait))
        for trait in get_args(Trait)
        if trait in met or getattr(sheet, trait) != Sheet.model_fields[trait].default
    ]


def _attack(known: Known, attack: Attack, button: Button | None) -> Entry:
    settings, reach = settings_of(known), f"reach {known.distance(attack.reach_ft)}"
    if attack.heals:
        return line(attack.name, sheets.pressing(f"heals {attack.damage}", button), reach)
    pooled = settings.attack_roll == "pool"
    dice = f"pool {attack.attribute} + {attack.skill}" if pooled else attack.attack
    trait = settings.trait_against(attack)
    notes = (
        attack.condition and f"{attack.condition} for {count_of(attack.rounds, 'round')}",
        attack.ignores_cover and "ignores cover",
        attack.no_defence and "no Active Defence",
    )
    return line(
        attack.name,
        sheets.pressing(dice, button),
        f"against {trait.capitalize()}, " * (trait != "defence") + f"{reach},",
        rolling(f"{attack.damage} damage", attack.damage, f"{attack.name} damage"),
        ", ".join(each for each in notes if each),
    )


def _blast(known: Known, blast: Blast, button: Button | None) -> Entry:
    return line(
        blast.name,
        sheets.pressing(f"{known.distance(blast.radius_ft)} {blast.shape}", button),
        f"within {known.distance(blast.range_ft)}, " * bool(blast.range_ft)
        + f"difficulty {blast.difficulty},",
        rolling(f"{blast.damage} damage", blast.damage, f"{blast.name} damage"),
        "ignores cover" * blast.ignores_cover,
    )


def _actions(known: Known, token: Token, sheet: Sheet) -> Iterator[Entry]:
    buttons = sheets.buttons_of(known, token)
    if not sheet.basic_is_named:
        basic = sheets.button_for(buttons, type="attack", name=None)
        yield _attack(known, sheet.basic_attack, basic)
    for attack in sheet.attacks:
        yield _attack(known, attack, sheets.button_for(buttons, type="attack", name=attack.name))
    for blast in sheet.blasts:
        yield _blast(known, blast, sheets.button_for(buttons, type="blast", name=blast.name))


def _active_defence(sheet: Sheet) -> Iterator[Entry]:
    guards = (
        guard_of(sheet, "defence", Defence(choice="defend", skill=skill.name))
        for skill in sheet.skills
    )
    yield line("Skills", *(f"{it.means} {signed(it.bonus)}" for it in guards), between=", ")
    for ability in sheet.abilities:
        instead = " in place of a skill" * ability.replaces
        yield line(ability.name, f"{signed(ability.bonus)}{instead}, for {ability.cost} Essence")
    yield line("Might", f"{sheet.might}")
    yield line("When attacked", _WHEN_ATTACKED[sheet.active_defence])


def _shield(sheet: Sheet) -> str:
    if sheet.shield_durability is None:
        return "carried"
    return f"durability {sheet.shield_durability}" if sheet.has_shield else "broken"


def stat_block_of(known: Known, token: Token) -> StatBlock:
    sheet, settings = sheet_of(token), settings_of(known)
    defends = bool(sheet.essence or sheet.skills or sheet.abilities)
    reaction = "Save" if settings.blast == "save" else "Reaction"
    state = (
        sheets.hp_tile(known, token),
        sheets.counter_tile(known, token, "Essence", "essence") if defends else None,
        sheets.move_tile(known, token),
    )
    rolls = (
        sheets.initiative_tile(
            known, token, rolling(sheet.initiative, sheet.initiative, "Initiative")
        ),
        tile(reaction, rolling(sheet.reaction, sheet.reaction, reaction)),
    )
    return sheets.laid_out(
        known,
        token,
        tiles=(state, _traits(sheet, settings), rolls),
        facts=[line("Shield", _shield(sheet) * sheet.shield)],
        parts=(
            Part(title="Actions", entries=tuple(_actions(known, token, sheet))),
            Part(title="Active Defence", entries=tuple(_active_defence(sheet)) * defends),
        ),
    )
