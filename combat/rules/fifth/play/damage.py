"""Rolling typed damage, and what is left of it after resistance, immunity and vulnerability."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import Damage, Ward
from combat.rules.fifth.blocks.formulas import filled, least
from combat.rules.fifth.creatures.combatant import Combatant, Tags
from combat.rules.fifth.creatures.stored import Use, change_tally, tally_of
from combat.rules.fifth.play.d20 import Reason, reasons_of, use_up
from combat.sdk import Condition, Draft, Part, Span, Token, dice, quiet, strong
from combat.sdk.events import TokenEvent

NO_WARD = Ward()
_DICE = re.compile(r"\d*d\d+")


@dataclass(frozen=True)
class Hurt(TokenEvent):
    amount: int
    excess: int  # of it, past 0 HP
    was_down: bool
    tags: tuple[str, ...] = ()
    by: str | None = None
    blow: str | None = None
    depth: int = 0


class Dealt(NamedTuple):
    """One typed part, as rolled."""

    amount: int
    type: str | None
    sums: Sequence[Span] = ()
    block: Damage | None = None


class Blow(NamedTuple):
    id: str
    dealt: int
    seems: int  # to those who do not know what the target resists


def parts_for(
    user: Combatant | None, target: Combatant | None, blocks: Iterable[Damage], tags: Tags
) -> list[tuple[Damage, Reason | None]]:
    """Those whose conditions are met, each with a type, and then what the user's traits add."""
    parts: list[Damage] = []
    for block in blocks:
        block = block.but(type=block.type or (parts[0].type if parts else None))
        parts[slice(0, 1) if block.instead else slice(len(parts), None)] = [block]
    if not (parts and user):
        return [(part, None) for part in parts]
    tags = {*tags, *filter(None, (part.type for part in parts))}
    in_force = user.modifiers("damage", tags, target)
    extras = []
    for each, reason in zip(in_force, reasons_of(user, in_force), strict=True):
        if reason.change == "at_least":
            floored = _DICE.sub(rf"\g<0>min{least(reason.amount)}", parts[0].dice)
            parts[0] = parts[0].model_copy(update={"dice": floored})
        elif reason.change == "bonus":
            kind = each.modifier.type or parts[0].type
            extras.append(
                (parts[0].but(dice=reason.amount, type=kind, drains=None, lowers_max=False), reason)
            )
    return [*((part, None) for part in parts), *extras]


class Roller:
    """Rolls each part once, however many creatures it lands on."""

    def __init__(self, draft: Draft, use: Use) -> None:
        self._draft, self._use = draft, use
        self._cup = dice.Cup(draft, use.rolled)
        self._rolls: dict[tuple[object, ...], dice.Roll] = {}
        self._shown: set[object] = set()
        self.real: list[Span] = []  # for the log, if any of its dice were

    def roll(self, target: Combatant, blocks: Iterable[Damage], tags: Tags) -> list[Dealt]:
        user, dealt = Combatant.find(self._draft, self._use.token), list[Dealt]()
        parts, seeing = parts_for(user, target, blocks, tags), self._draft.witnesses([target.token])
        for index, (block, reason) in enumerate(parts):
            text = filled(block.dice, target.own_values)
            key = text, block.type, sum(earlier == block for earlier, _ in parts[:index])
            if key not in self._rolls:
                expression = dice.parse(text)
                twice = "critical" in tags and not text.startswith("-")
                self._rolls[key] = dice.roll(
                    dice.doubled(expression) if twice else expression, self._cup.die
                )
            rolled = self._rolls[key]
            # Each reader is shown the dice once, and after that their total.
            sums = (
                [Span(text=str(rolled.total))]
                if (key, seeing) in self._shown
                else dice.arithmetic(rolled)
            )
            sums += [quiet(f" ({reason.name})")] if reason else []
            self._shown.add((key, seeing))
            dealt.append(Dealt(rolled.total, block.type, sums, block))
        self.real = self._cup.mark() or self.real
        use_up(self._draft, (reason for _, reason in parts if reason))
        return dealt


def _by_type(parts: Iterable[Dealt]) -> dict[str | None, int]:
    totals: dict[str | None, int] = {}
    for part in parts:
        totals[part.type] = totals.get(part.type, 0) + part.amount
    return {kind: max(0, amount) for kind, amount in totals.items()}


def _less(amounts: dict[str | None, int], less: int) -> dict[str | None, int]:
    left = {}
    for kind, amount in amounts.items():
        left[kind], less = max(0, amount - less), max(0, less - amount)
    return left


def _halved(amounts: dict[str | None, int]) -> dict[str | None, int]:
    """The whole is rounded down once, and not each part."""
    rounded_up = {kind: (amount + 1) // 2 for kind, amount in amounts.items()}
    return _less(rounded_up, sum(rounded_up.values()) - sum(amounts.values()) // 2)


class _Taken(NamedTuple):
    amounts: dict[str | None, int]
    notes: list[str]
    applied: list[Reason]
    absorbed: int


def _taken(
    draft: Draft, target: Combatant, amounts: dict[str | None, int], tags: Tags, by: str | None
) -> _Taken:
    """Bonuses first, then resistance, then vulnerability."""
    sheet, dealer = target.sheet, Combatant.find(draft, by)
    taken, notes, applied = {}, list[str](), list[Reason]()
    absorbed = 0
    for kind, amount in amounts.items():
        in_force = target.modifiers("damage_taken", {*tags, *filter(None, [kind])}, dealer)
        reasons = reasons_of(target, in_force)
        for each in (it for it in reasons if it.change == "bonus" and it not in applied):
            change = dice.roll(dice.parse(each.amount), draft.die).total
            amount = max(0, amount + change)
            notes.append(f"{change:+} ({each.name})".replace("-", "−"))
        applied += reasons
        changes = {each.change for each in reasons}
        if "absorption" in changes:
            absorbed, amount = absorbed + amount, 0
            notes.append(f"absorbs {kind or 'it'}")
        elif "immunity" in changes or kind in sheet.immunities:
            amount = 0
            by_what = next((it.name for it in reasons if it.change == "immunity"), None)
            notes.append(f"stopped by {by_what}" if by_what else f"immune to {kind}")
        if amount and ("resistance" in changes or kind in sheet.resistances):
            amount //= 2
            notes.append(f"resists {kind or 'it'}")
        if amount and ("vulnerability" in changes or kind in sheet.vulnerabilities):
            amount *= 2
            notes.append(f"vulnerable to {kind or 'it'}")
        taken[kind] = amount
    return _Taken(taken, notes, applied, absorbed)


def _in_words(amounts: dict[str | None, int]) -> str:
    kinds = [f"{amount} {kind}" if kind else str(amount) for kind, amount in amounts.items()]
    total = f" = {sum(amounts.values())}" * (len(kinds) > 1)
    return f"{' + '.join(kinds)}{total} damage"


def hurt(
    draft: Draft,
    use: Use,
    token: Token,
    parts: Sequence[Dealt],
    *told: Part,
    tags: Tags = frozenset(),
    share: float = 1,
    ward: Ward = NO_WARD,
    missed: str | None = None,
    would_give: Sequence[Condition] = (),
    notes: Sequence[Span] = (),
    rulings: Mapping[str, str] | None = None,
) -> Blow:
    """Tell it in a line from which the GM can overrule it. `share` is 1, a half or 0.

    `missed` is the dice that it would have dealt, of a miss or of a save that succeeded.
    """
    target, whole = Combatant.of(draft, token), _by_type(parts)
    before, by = target.token, use.token if use.token != token.id else use.source
    tags, known = {*use.tags, *tags}, dice.sums_known_to(token)
    amounts = whole if share == 1 else _halved(whole) if share else dict.fromkeys(whole, 0)
    less = dice.roll(dice.parse(ward.less), draft.die).total
    amounts = _halved(_less(amounts, less)) if ward.halves else _less(amounts, less)
    taken, why, applied, absorbed = _taken(draft, target, amounts, tags, by)
    dealt, seems = sum(taken.values()), sum(amounts.values())
    if why and applied and all(each.known_to == sdk.EVERYONE for each in applied):
        # All can see what a spell does for it, unless its own nature is at work too.
        sheet = target.sheet
        natural = {*sheet.immunities, *sheet.resistances, *sheet.vulnerabilities}
        known, seems = (sdk.EVERYONE, dealt) if natural.isdisjoint(amounts) else (known, seems)
    full = (
        dealt if amounts == whole else sum(_taken(draft, target, whole, tags, by).amounts.values())
    )
    line: list[Part] = [*told]
    if parts:
        _, *sums = (span for part in parts for span in (Span(text=" + "), *part.sums))
        plain = len(sums) < 2 and amounts == whole
        cuts = [", halved"] * (share == 0.5) + [f", less {less}"] * bool(less)
        cuts += [", halved"] * ward.halves + [", avoided"] * (not share)
        sums += [Span(text=f" = {sum(whole.values())}{''.join(cuts)}: " if cuts else " = ")]
        line += ["\n" if told else "", *dice.only_for(use.sums_to, () if plain else sums)]
        line += [strong(_in_words(amounts)), *notes]
    if why:
        line.append(quiet(f" · {', '.join(why)}: takes {dealt}", known))
    blow = sdk.deal_damage(
        draft,
        token,
        dealt,
        *line,
        full=missed if missed and not parts else full,
        missed=missed is not None and not dealt,
        would_give=would_give,
        dice_to=use.sums_to,
        amount_to=known,
        seems=seems,
        rulings=rulings,
    )
    use_up(draft, applied)
    if absorbed and not before.down:
        with draft.only_to(known):
            sdk.heal(draft, token, absorbed, token, " absorbs it: ")
    _drain(draft, use, token, parts, taken)
    if dealt:
        kinds = filter(None, (kind for kind, amount in taken.items() if amount))
        excess = max(0, dealt - before.temp_hp - before.hp)
        marks = tuple(sorted({*tags, *kinds})), by, blow, use.depth
        draft.announce(Hurt(draft[token], dealt, excess, before.down, *marks))
    return Blow(blow, dealt, seems)


def _drain(
    draft: Draft, use: Use, token: Token, parts: Sequence[Dealt], taken: dict[str | None, int]
) -> None:
    for kind, block in {part.type: part.block for part in reversed(parts)}.items():
        amount, user = taken[kind], draft.find(use.token)
        if block and block.lowers_max:
            lower_max_hp(draft, token, amount)
        if block and block.drains and user and amount:
            gained = amount // 2 if block.drains == "half" else amount
            sdk.heal(draft, user, gained, user, " draws on it: ")


def lower_max_hp(draft: Draft, token: Token, amount: int) -> None:
    token = draft[token]
    if lost := min(amount, token.max_hp - 1):
        draft.put(token.but(max_hp=token.max_hp - lost, hp=min(token.hp, token.max_hp - lost)))
        change_tally(draft, token, max_hp_lost=tally_of(token).max_hp_lost + lost)
        draft.tell(token, f"’s HP maximum falls by {lost}", to=sdk.readers(token))
