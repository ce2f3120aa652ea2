"""The encounter, as the GM's side panel."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import isinf

from combat.rules.duel.character.mixed_levels import paired_by_hand
from combat.rules.duel.character.powers import DAMAGE_TYPES
from combat.rules.duel.encounter.balance import Encounter, Member, Spread, TopDamage
from combat.sdk import Known, Refusal, count_of
from combat.sdk.panel import Band, Blank, Comparison, Figure, Item, Panel, Press, Section

_MOST_TYPED = 1_000_000
_MOST_WARNINGS = 12
_MOST_TYPES = 12


def encounter_panel(known: Known, entered: Mapping[str, str]) -> Panel:
    try:
        encounter = Encounter(known)
    except Refusal as refusal:
        return Panel(note=refusal.message)
    sections = (
        _pool(encounter, entered),
        _matchup(encounter),
        _pairings(encounter),
        _top_damage(encounter, entered),
        _stones(encounter),
    )
    return Panel(sections=tuple(filter(None, sections)))


def _typed(
    entered: Mapping[str, str], labels: Mapping[str, str], least: int
) -> tuple[dict[str, int], list[str]]:
    """The numbers in these blanks, and what is wrong with the others that are not empty."""
    numbers, problems = {}, []
    for name, label in labels.items():
        text = entered.get(name, "").strip()
        if text.isdecimal() and len(text) < 10 and least <= int(text) <= _MOST_TYPED:
            numbers[name] = int(text)
        elif text:
            problems.append(f"{label}: type a whole number from {least} to {_MOST_TYPED:,}.")
    return numbers, problems


def _pool(encounter: Encounter, entered: Mapping[str, str]) -> Section:
    monsters = [monster.token for monster in encounter.monsters]
    by_hand, problems = _typed(entered, {token.id: token.name for token in monsters}, least=1)
    shares = encounter.shares(by_hand)
    left = encounter.pool - sum(shares.values())
    items = [
        Item(
            label=token.name,
            token=token,
            note=f"now {token.hp} / {token.max_hp} HP",
            blank=Blank(name=token.id, label=f"Share of {token.name}", otherwise=shares[token.id]),
        )
        for token in monsters
    ]
    if by_hand:
        balance = "Over the pool" if left < 0 else "Left over"
        items.append(Item(label=balance, figure=f"{abs(left)}"))
    why_not = problems[0] if problems else encounter.why_not(shares)
    command = {"type": "share_pool", "shares": by_hand}
    label = "Apply as their HP" if by_hand else "Apply evenly"
    return Section(
        title="Health pool",
        figure=f"{encounter.pool}",
        working=_pool_working(encounter),
        items=tuple(items),
        note="Type any monster’s share. The others split the rest." if monsters else "",
        warnings=(why_not,) if why_not else (),
        presses=(Press(name="share", label=label, command=command, why_not=why_not),),
        clear="Even out" if by_hand or problems else None,
    )


def _pool_working(encounter: Encounter) -> str:
    health, mana = (" + ".join(map(str, each)) for each in (encounter.health, encounter.mana))
    if len(encounter.mana) > 1:
        mana = f"({mana}) ÷ {len(encounter.mana)}"
    terms = [health and f"HP {health}", mana and f"mana {mana}"]
    return " + ".join(filter(None, terms)) or "No token here is on the heroes’ side."


def _matchup(encounter: Encounter) -> Section | None:
    party, monsters = encounter.party, encounter.monsters
    if not party or not monsters:
        return None
    mismatches = encounter.mismatches()
    marked = {(t, kind) for m in mismatches for t in (m.hero, m.monster) for kind in m.types}
    warnings = [mismatch.message for mismatch in mismatches[:_MOST_WARNINGS]]
    if more := len(mismatches) - len(warnings):
        warnings.append(f"And {more} more.")
    return Section(
        title="Party against monsters",
        figure=count_of(len(mismatches), "warning") if mismatches else "",
        comparisons=(
            _compare("Party deals", party, "Monsters stop", monsters, marked),
            _compare("Monsters deal", monsters, "Party stops", party, set()),
        ),
        warnings=tuple(warnings),
    )


def _compare(
    deals: str,
    attackers: list[Member],
    stops: str,
    defenders: list[Member],
    marked: set[tuple[str, str]],
) -> Comparison:
    used = [kind for each in attackers for kind in each.damage]
    used += [kind for each in defenders for kind in each.defences]
    kinds = [*dict.fromkeys([*(kind for kind in DAMAGE_TYPES if kind in used), *used])]
    kinds = kinds[:_MOST_TYPES]

    def band(title: str, members: Iterable[Member], text: Callable[[Member, str], str]) -> Band:
        def figure(member: Member, kind: str) -> Figure:
            return Figure(text=text(member, kind), marked=(member.token.id, kind) in marked)

        rows = ((_named(each), tuple(figure(each, kind) for kind in kinds)) for each in members)
        return Band(title=title, rows=tuple(rows))

    bands = band(deals, attackers, _damage), band(stops, defenders, _defence)
    return Comparison(columns=tuple(kinds), bands=bands)


def _named(member: Member) -> str:
    return member.token.name + " (weapon broken)" * member.sheet.weapon_broken


def _damage(member: Member, kind: str) -> str:
    least, most = member.damage.get(kind, Spread(0, 0))
    if isinf(most):
        return f"{least}+"
    return f"{least}–{most}" if least < most else f"{most or ''}"


def _defence(member: Member, kind: str) -> str:
    defence = member.defences.get(kind, 0)
    return "immune" if defence is None else f"{defence or ''}"


def _pairings(encounter: Encounter) -> Section | None:
    if not encounter.party or not encounter.monsters:
        return None
    items = (
        Item(
            label=monster.token.name,
            token=monster.token,
            note=f"level {monster.sheet.level}",
            presses=tuple(_switches(monster, encounter.party)),
        )
        for monster in encounter.monsters
    )
    levels: defaultdict[int, list[str]] = defaultdict(list)
    for hero in encounter.party:
        levels[hero.sheet.level].append(hero.token.name)
    return Section(
        title="Meant for",
        working=" · ".join(f"Level {n}: {', '.join(levels[n])}" for n in sorted(levels)),
        items=tuple(items),
        note="Levels decide until you do. An area does nothing across these pairings.",
    )


def _switches(monster: Member, party: list[Member]) -> Iterable[Press]:
    pairing = {"type": "meant_for", "token": monster.token.id}
    meant = {hero.token.id for hero in party if monster.is_meant_for(hero)}
    for hero in party:
        heroes = sorted(meant ^ {hero.token.id})
        yield Press(
            name=f"{monster.token.id} for {hero.token.id}",
            label=hero.token.name,
            on=hero.token.id in meant,
            command=pairing | {"heroes": None if len(heroes) == len(party) else heroes},
        )
    if paired_by_hand(monster.token):
        command = pairing | {"by_level": True}
        yield Press(name=f"{monster.token.id} by level", label="By level", command=command)


def _top_damage(encounter: Encounter, entered: Mapping[str, str]) -> Section:
    fields = TopDamage.model_fields
    labels = {name: str(field.title) for name, field in fields.items()}
    numbers, problems = _typed(entered, labels, least=0)
    top = TopDamage.read(numbers)
    return Section(
        title="Top damage",
        figure="" if problems else f"{top.total}",
        blanks=tuple(Blank(name=n, label=labels[n], otherwise=fields[n].default) for n in fields),
        working="" if problems else f"{top.base} + {top.bonus} × {top.effects} × {top.items}",
        items=tuple(map(_real_top, encounter.party)),
        note="Each hero’s best base attack, as equipped now." if encounter.party else "",
        warnings=tuple(problems),
    )


def _real_top(hero: Member) -> Item:
    skill = hero.top_skill
    return Item(
        label=_named(hero),
        token=hero.token,
        note=f"{skill[1]}: {_top(skill[0])}" if skill else "",
        figure=_top(hero.top_damage),
    )


def _top(damage: float) -> str:
    return "no limit" if isinf(damage) else f"{damage}"


def _stones(encounter: Encounter) -> Section | None:
    members = (*encounter.party, *encounter.monsters)
    if not any(member.sheet.stones for member in members):
        return None
    spent = [(each.token, [s.kind for s in each.sheet.stones if s.spent]) for each in members]
    count = sum(len(kinds) for _, kinds in spent)
    why_not = None if count else "No stone is spent."
    command = {"type": "refresh_stones"}
    return Section(
        title="Shirra stones",
        figure=f"{count or 'none'} spent",
        items=tuple(Item(label=t.name, token=t, note=", ".join(its)) for t, its in spent if its),
        presses=(Press(name="stones", label="Refresh stones", command=command, why_not=why_not),),
    )
