"""A creature's sheet, as it is read in play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES, SKILLS, ordinal, title_of
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import INSPIRATION
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.dying import DECIDED_AT
from combat.rules.fifth.play.movement import speed_of
from combat.rules.fifth.play.opportunity import OPPORTUNITY
from combat.rules.fifth.play.resting import (
    FAILURES,
    HIT_DICE,
    SUCCESSES,
    hit_dice_left,
    hit_dice_of,
)
from combat.rules.fifth.play.saves import SAVES
from combat.rules.fifth.play.summaries import joined
from combat.rules.fifth.reading.entries import UNLISTED
from combat.rules.fifth.screens.sheet_conditions import condition_entry
from combat.rules.fifth.screens.sheet_features import (
    MANNERS,
    counter,
    counter_of,
    entry_of,
    manner_of,
    said,
    spaced,
    text_for,
)
from combat.rules.fifth.screens.sheet_rolls import INPUTS, check_piece, save_piece
from combat.sdk import Known, Token
from combat.sdk.mat import CELL_FT
from combat.sdk.stat_block import (
    Change,
    Counter,
    Entry,
    Part,
    Piece,
    StatBlock,
    Tile,
    sharing,
    with_rolls,
)

HEADINGS = {
    "passive": "Traits",
    "attack": "Actions",
    "action": "Actions",
    "long": "Actions",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "free": "No action",
    "legendary": "Legendary actions",
}
_NOTE = "Press a name for its text. What is not marked “by hand” runs by itself."
_DAMAGE_TYPE = sdk.Input(
    name="kind", label="Damage type", options=(("", "no type"), *((it, it) for it in DAMAGE_TYPES))
)


def _subtitle(me: Combatant) -> str:
    sheet, token = me.sheet, me.token
    size = "gargantuan" if token.size == "gigantic" else token.size
    rank = f"Level {sheet.level} {sheet.hero_class or ''}".strip()
    return joined(
        rank if sheet.level else f"{size.title()} {sheet.type}",
        sheet.about,
        sharing(me.world.known(), token),
    )


def _hp_changes(me: Combatant) -> tuple[Change, ...]:
    edit = {"type": "edit_token"}
    typed = Change(
        label="Damage", command={"type": "damage"}, field="amount", inputs=(_DAMAGE_TYPE,)
    )
    plain = Change(label="Damage", command=edit, field="hp_change", sign=-1)
    heal = Change(label="Heal", command=edit, field="hp_change")
    return typed if me.world.seat.is_gm else plain, heal


def _tiles(me: Combatant) -> Iterator[tuple[Tile, ...]]:
    token, sheet = me.token, me.sheet
    hp = f"{token.hp}" if token.hp == token.max_hp else f"{token.hp}/{token.max_hp}"
    temporary = said(f"+{token.temp_hp} temp") if token.temp_hp else None
    moves = "Speed" if token.gait in ("walk", "climb") else token.gait.title()
    yield (
        Tile(label="AC", figure=said(f"{me.ac}")),
        Tile(label="HP", figure=said(hp), under=temporary, changes=_hp_changes(me)),
        Tile(label=moves, figure=said(me.world.distance(speed_of(token) * CELL_FT))),
        Tile(label="Initiative", figure=check_piece(me, "initiative")),
    )
    yield tuple(
        Tile(
            label=ability.upper(),
            figure=check_piece(me, ability),
            under=said(f"{sheet.score(ability)}") if me.is_hero else None,
        )
        for ability in ABILITIES
    )


def _lines(**lines: str) -> Iterator[Entry]:
    return (Entry(name=name, pieces=(said(text),)) for name, text in lines.items() if text)


def _rolls(name: str, pieces: Iterable[Piece]) -> Iterator[Entry]:
    if run := spaced(pieces):
        yield Entry(name=name, pieces=tuple(run))


def _saves_and_skills(me: Combatant, trained: bool) -> Iterator[Entry]:
    """All of a hero's saves are in sight, since it rolls them itself."""
    sheet = me.sheet
    better = {it for it in ABILITIES if me.is_hero or me.save_bonus(it) != sheet.modifier(it)}
    learnt = {*sheet.skills, *sheet.proficient, *sheet.expert}
    yield from _rolls(
        "Saves", (save_piece(me, it) for it in ABILITIES if (it in better) == trained)
    )
    skills = (it for it in SKILLS if (it in learnt) == trained)
    yield from _rolls("Skills", (check_piece(me, it, title_of(it)) for it in skills))


def _defences(me: Combatant, change: str, whole: Iterable[str]) -> str:
    """With those that its traits give it always, or against all but magic."""
    lists = [", ".join(whole)]
    for each in (it for feature in me.sheet.features for it in feature.modifiers):
        if (each.to, each.change) != ("damage_taken", change) or not each.of:
            continue
        if each.when is None:
            lists.append(", ".join(each.of))
        elif each.when.as_json().keys() == {"no_tag"}:
            but = " or ".join(it.replace("magic", "magical") for it in each.when.no_tag)
            lists.append(f"{', '.join(each.of)} unless {but}")
    return "; ".join(filter(None, lists))


def _facts(me: Combatant) -> Iterator[Entry]:
    sheet, far = me.sheet, me.world.distance
    speeds = [
        f"{gait} {far(feet)}{' (hover)' * (gait == 'fly' and sheet.hovers)}"
        for gait, feet in sheet.speeds.items()
        if feet
    ]
    senses = [f"{sense} {far(feet)}" for sense, feet in sheet.senses.items() if feet]
    challenge = sheet.challenge and f"{sheet.challenge}{f' ({sheet.xp:,} XP)' * bool(sheet.xp)}"
    return _lines(
        Speeds=", ".join(speeds) * (len(speeds) > 1 or sheet.hovers),
        Vulnerabilities=_defences(me, "vulnerability", sheet.vulnerabilities),
        Resistances=_defences(me, "resistance", sheet.resistances),
        Immunities=_defences(me, "immunity", (*sheet.immunities, *sheet.immune_to)),
        Senses=", ".join((*senses, f"passive Perception {10 + me.check_bonus('perception')}")),
        Languages=sheet.languages,
        Challenge=challenge or "",
    )


def _death_saves(me: Combatant) -> Part:
    counters = (
        counter("Successes", me.tally.successes, DECIDED_AT, pool=SUCCESSES),
        counter("Failures", min(me.tally.failures, DECIDED_AT), DECIDED_AT, pool=FAILURES),
    )
    return Part(title="Death saves", counters=counters)


def _pools(me: Combatant) -> Iterator[Counter]:
    for pool in me.sheet.pools:
        yield counter_of(me, pool.name, pool)
    count, sides = hit_dice_of(me)
    if me.is_hero and count:
        yield counter(HIT_DICE, hit_dice_left(me), count, f"d{sides}")
    if me.is_hero:
        yield counter(INSPIRATION, int(me.has(INSPIRATION)), 1)


def _heading(me: Combatant, feature: Feature) -> str:
    """One with no button of its own, such as a Multiattack, has a tag for where it is listed."""
    if "trait" in feature.tags or (feature.cost == "free" and not me.is_hero):
        return HEADINGS["passive"]
    tagged = (tag for tag in feature.tags if tag in ("action", "bonus", "reaction", "legendary"))
    return HEADINGS[next(tagged, "passive") if feature.cost == "passive" else feature.cost]


def _all_spells(me: Combatant) -> Iterator[Held]:
    """The compendium's, and its own."""
    yield from filter(None, map(me.casting, me.sheet.spells))
    yield from (Held(it) for it in me.sheet.features if it.level is not None)


def _is_listed(feature: Feature) -> bool:
    """Not a spell, nor what a line of the sheet or another paragraph already says."""
    return feature.level is None and UNLISTED not in feature.tags


def _cast_by(me: Combatant, action: Held, spell: Held) -> Held:
    """An action that casts a spell is shown as that spell, with the words of both."""
    words = {
        "text": "\n".join(text_for(me, it) for it in (action, spell)),
        "by_hand": "; ".join(filter(None, (action.feature.by_hand, spell.feature.by_hand))),
    }
    return spell._replace(feature=spell.feature.model_copy(update=words))


def _features(me: Combatant) -> Iterator[Part]:
    """A hero's traits come last, since there are many and it acts by few."""
    headed: dict[str, list[Held]] = {heading: [] for heading in HEADINGS.values()}
    if me.is_hero:
        headed["Traits"] = headed.pop("Traits")
    cast = {it.name: it for it in _all_spells(me) if it.feature.cost == "legendary"}
    for feature in filter(_is_listed, me.sheet.features):
        if feature.included and feature.name in cast:
            cast[feature.name] = _cast_by(me, Held(feature), cast[feature.name])
        else:
            headed[_heading(me, feature)].append(Held(feature))
    headed[HEADINGS["legendary"]] += cast.values()
    for heading, held in headed.items():
        legendary = heading == HEADINGS["legendary"] and me.sheet.legendary
        uses = [counter_of(me, costs.LEGENDARY, costs.legendary_limit(me))] if legendary else []
        entries = tuple(entry_of(me, each) for each in held)
        yield Part(title=heading, counters=tuple(uses), entries=entries)


def _spells(me: Combatant) -> Iterator[Part]:
    casting, left = me.sheet.casting, costs.slots_left(me)
    levels: dict[int, list[Held]] = defaultdict(list, {level: [] for level in left})
    for held in (it for it in _all_spells(me) if it.feature.cost != "legendary"):
        level = held.feature.level or 0
        levels[level if held.takes_a_slot or (me.is_hero and not level) else -1].append(held)
    for level, spells in sorted(levels.items()):
        title = f"{ordinal(level)} level" if level > 0 else "Spells" if level else "Cantrips"
        counters = []
        if level in left:
            most, back = casting.slots[level - 1], "short rest" * casting.pact
            name = f"{ordinal(level)}-level slots"
            counters.append(counter(name, left[level], most, back, costs.slot_name(level)))
        entries = (entry_of(me, each) for each in sorted(spells, key=lambda it: it.name))
        yield Part(title=title, counters=tuple(counters), entries=tuple(entries))


def _inventory(me: Combatant) -> Iterator[Entry]:
    items = {f"{it.name}{f' × {it.count:,}' * (it.count != 1)}": it for it in me.sheet.inventory}
    yield from _lines(Gear=", ".join(name for name, item in items.items() if not item.note))
    yield from (
        Entry(name=name, pieces=with_rolls(it.note)) for name, it in items.items() if it.note
    )
    yield from _lines(Coins=", ".join(f"{n:,} {coin}" for coin, n in me.sheet.coins.items() if n))


def _habits(me: Combatant) -> Iterator[Entry]:
    yield Entry(name=OPPORTUNITY, settings=(manner_of(me, OPPORTUNITY),))
    if me.is_hero:
        options = MANNERS[0], ("always", "roll unasked")
        yield Entry(name=SAVES, settings=(manner_of(me, SAVES, options),))


def _parts(me: Combatant) -> Iterator[Part]:
    token = me.token
    if me.is_hero and token.down:
        yield _death_saves(me)
    yield Part(
        title="Conditions", entries=tuple(condition_entry(me, it) for it in token.conditions)
    )
    yield Part(entries=(*_saves_and_skills(me, trained=True), *_facts(me)))
    yield Part(title="Resources", counters=tuple(_pools(me)))
    features = list(_features(me))
    yield from features[: -1 if me.is_hero else None]
    yield from _spells(me)
    yield from features[-1:] * me.is_hero
    yield Part(title="Inventory", entries=tuple(_inventory(me)))
    if token.id:
        others = tuple(_saves_and_skills(me, trained=False))
        yield Part(title="Other rolls", entries=others, folded=True)
    if token.id and token.obeys(me.world.seat):
        yield Part(title="When to ask", entries=tuple(_habits(me)), folded=True)


def stat_block_of(known: Known, token: Token) -> StatBlock:
    """A token that is not yet placed has no id."""
    me = Combatant(known, token)
    return StatBlock(
        title=token.name,
        subtitle=_subtitle(me),
        tiles=tuple(_tiles(me)),
        parts=tuple(part for part in _parts(me) if part.entries or part.counters),
        inputs=INPUTS,
        note=_NOTE,
    )
