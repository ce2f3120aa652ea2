"""The card that shows what a feature would do, before it is used.

It goes by what the seat knows, where a creature whose sheet is secret has a blank one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import Attack, Check, Feature, Lay, Save, Steer
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.compendium import text_of
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.attacks import shot_of
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.d20 import D20
from combat.rules.fifth.play.effects import Aimed
from combat.rules.fifth.play.marks import concentration_of
from combat.rules.fifth.play.saves import dc_of, trial_of
from combat.rules.fifth.play.summaries import joined, numbers_known, pips, range_of
from combat.rules.fifth.play.targets import Covered, cover_against
from combat.rules.fifth.screens.card_inputs import inputs_for
from combat.sdk import Known, Token, dice
from combat.sdk.cards import listed
from combat.sdk.mat import Spread

Row = tuple[str, str]


class Declared(NamedTuple):
    """A use as its sender knows it."""

    me: Combatant
    plan: Plan
    use: Use
    feature: Feature
    targets: Sequence[Token] = ()
    aimed: Aimed | None = None


def _edge(d20: D20) -> str:
    return "" if d20.edge == "none" else d20.edge


def _reasons(known: Known, d20: D20) -> Iterator[Row]:
    for change in ("advantage", "disadvantage", "critical"):
        told = (each for each in d20.having(change) if sdk.hears(known.seat, each.known_to))
        if names := dict.fromkeys(each.name for each in told):
            yield "A hit is critical" if change == "critical" else change.title(), ", ".join(names)
    if d20.having("advantage") and d20.having("disadvantage") and not d20.chosen:
        yield "Together", "they cancel out"
    for each in d20.having("bonus"):
        if sdk.hears(known.seat, each.known_to):
            yield (
                each.name,
                each.amount.replace("-", "−") if each.amount[0] == "-" else f"+{each.amount}",
            )


class _Outlook(NamedTuple):
    """For one creature."""

    chance: str = ""  # only where the seat may know its numbers
    of: str = ""
    notes: str = ""
    cover: Covered = Covered()

    @property
    def words(self) -> str:
        odds = f"{self.chance} {self.of}" if self.chance and not self.notes else self.chance
        return joined(self.notes, odds)


def _roll_of(feature: Feature) -> Attack | Save | Check | None:
    outer = feature.effects
    laid = (inner for each in outer if isinstance(each, Lay | Steer) for inner in each.effects)
    return next((it for it in (*outer, *laid) if isinstance(it, Attack | Save | Check)), None)


def _outlook(known: Known, made: Declared, token: Token) -> _Outlook:
    roll, use, target = _roll_of(made.feature), made.use, Combatant(known, token)
    reads = known.reads(token) and sdk.hears(known.seat, use.sums_to)
    if roll not in made.feature.effects:
        use = use.but(origin=None, area="aim")  # nothing gives cover from what lasts
    if reads and made.aimed and not made.me.meets(made.feature.when, target, {*use.tags}):
        return _Outlook(notes="unaffected")
    if isinstance(roll, Attack):
        shot = shot_of(made.me, target, use, roll)
        chance = shot.d20.chance(target.ac + shot.cover.bonus, attack=True)
        notes = joined(shot.cover.words, _edge(shot.d20))
        return _Outlook(dice.percent(chance) * reads, "to hit", notes, shot.cover)
    if roll is None:
        return _Outlook()
    trial = trial_of(target, use, roll)
    d20 = trial.d20._replace(chosen=use.edge) if isinstance(roll, Check) else trial.d20
    if d20.having("fail"):
        return _Outlook(notes=f"fails: {d20.having('fail')[0].name}")
    sheltered = isinstance(roll, Save) and "dex" in trial.tags and not roll.ignores_cover
    cover = cover_against(known, use, token) if sheltered else Covered()
    notes = joined(cover.words, reads and _edge(d20))
    of = "to save" if isinstance(roll, Save) else "to succeed"
    return _Outlook(dice.percent(d20.chance(dc_of(use, roll))) * reads, of, notes, cover)


def _grouped(made: Declared, outlooks: dict[str, _Outlook]) -> Iterator[Row]:
    """Those with the same odds share a row, and its user's own side has rows apart."""
    user, times = made.me.token, Counter(each.id for each in made.targets)
    risky = made.aimed is not None and _roll_of(made.feature) is not None
    groups: dict[tuple[bool, str], list[str]] = {}
    for token in {each.id: each for each in made.targets}.values():
        words = joined(times[token.id] > 1 and f"×{times[token.id]}", outlooks[token.id].words)
        groups.setdefault((risky and token.side == user.side, words), []).append(token.name)
    for (friends, words), names in sorted(groups.items(), key=lambda it: (it[0][0], -len(it[1]))):
        yield f"{'⚠ ' * friends}{listed(names)}", words or ("caught" if made.aimed else "chosen")


def _one_attack(known: Known, made: Declared, attack: Attack) -> Iterator[Row]:
    me, target = made.me, Combatant(known, made.targets[0])
    shot = shot_of(me, target, made.use, attack)
    if known.reads(target.token):
        yield "AC", str(target.ac + shot.cover.bonus)
    if shot.cover.bonus:
        yield "Cover", joined(f"{shot.cover.words} +{shot.cover.bonus}", shot.cover.reason)
    yield from _reasons(known, shot.d20)
    for each in me.modifiers("damage", shot.tags, target):
        if each.modifier.change == "bonus":
            yield each.name, f"+{me.amount(each)} damage".replace("+-", "−")


def _rows(known: Known, made: Declared, outlooks: dict[str, _Outlook]) -> Iterator[Row]:
    me, feature, roll = made.me, made.feature, _roll_of(made.feature)
    alone = made.targets[0] if feature.aim == "creature" and len(made.targets) == 1 else None
    if alone:
        away = known.distance(known.feet_between(me.token, alone))
        yield (
            alone.name,
            joined(f"{away} away", (far := range_of(known, feature)) and f"reaches {far}"),
        )
        if isinstance(roll, Attack):
            yield from _one_attack(known, made, roll)
        elif words := outlooks[alone.id].words:
            yield "Its roll", words
    elif made.aimed or feature.aim == "creature":
        yield from _grouped(made, outlooks)
        if made.aimed and not made.targets:
            yield "Nobody is caught", ""
    elif isinstance(roll, Check):
        yield from _reasons(known, trial_of(me, made.use, roll).d20)
    for name, limit, _ in costs.pools_paid(me, made.plan):
        if limit.back not in ("turn", "recharge"):
            label = "Uses" if name == made.use.name else name
            yield label, pips(costs.left_of(me, name, limit), me.most(limit))
    if feature.concentration:
        kept = concentration_of(me.token)
        yield "Concentration", f"⚠ ends {kept.name}" if kept else "needed"
    if feature.by_hand or not feature.automated:
        yield "By hand", feature.by_hand or "all of it"


def _heeds_cover(feature: Feature) -> bool:
    roll = _roll_of(feature)
    dodged = isinstance(roll, Save) and roll.ability == "dex" and not roll.ignores_cover
    return roll in feature.effects and (dodged or isinstance(roll, Attack))


def _covering(known: Known, made: Declared) -> sdk.Covering | None:
    if made.aimed is None:
        return None
    aim, user, mat = made.aimed.aim, made.me.token, known.bare_mat()
    spread = Spread(mat, aim.template(known), user.creature)
    origin = mat.grid.middle(mat.cells_of(user.creature))
    # A monster's would tell the players what is on its sheet.
    about = {"name": made.use.name, "partial_cover": _heeds_cover(made.feature)}
    shown = aim.as_json() | about if user.owner or user.shown else None
    return sdk.Covering(
        cells=spread.cells,
        sheltered=spread.sheltered,
        origin=origin if made.aimed.follows else spread.template.point(mat),
        aim=shown,
    )


def _headline(known: Known, made: Declared, outlooks: dict[str, _Outlook]) -> str:
    if made.aimed or len(outlooks) != 1:
        return ""
    [outlook], attack = outlooks.values(), made.feature.attack
    if outlook.chance:
        return f"{outlook.chance} {outlook.of}"
    if attack:
        d20 = shot_of(made.me, Combatant(known, made.targets[0]), made.use, attack).d20
        return d20.sum
    return ""


def _as_chosen(made: Declared) -> Declared:
    """Without the effects of the options that were not chosen."""
    others = {each.lower() for each in made.feature.options} - {*made.use.tags}
    kept = (it for it in made.feature.effects if not it.when or others.isdisjoint(it.when.tags))
    return made._replace(feature=made.feature.model_copy(update={"effects": tuple(kept)}))


def card_of(known: Known, made: Declared) -> sdk.Preview:
    made = _as_chosen(made)
    me, feature, held = made.me, made.feature, made.plan.held
    outlooks = {it.id: _outlook(known, made, it) for it in {t.id: t for t in made.targets}.values()}
    headline, spell = _headline(known, made, outlooks), feature.level is not None
    verb = "Cast" if spell else "Attack" if feature.attack else "Use it"
    if feature.aim == "place" or (made.aimed and not made.aimed.follows):
        verb += " here"
    several = feature.aim == "creature"
    return sdk.Preview(
        headline=headline,
        note=next(iter(outlooks.values())).notes if headline else "",
        detail=numbers_known(known, made.use, feature) or range_of(known, feature),
        rows=tuple(_rows(known, made, outlooks)),
        inputs=tuple(inputs_for(me, made.plan, feature, made.aimed)),
        tokens={}
        if feature.aim in ("self", "place")
        else {it: each.words for it, each in outlooks.items()},
        covers={
            it: each.cover.degree.replace("_", "-")
            for it, each in outlooks.items()
            if each.cover.bonus
        },
        confirm=f"{verb}: {headline}" if headline else verb,
        text=held.feature.text or text_of(me.token, held.feature.name, bool(held.prepared)),
        area=_covering(known, made),
        most_targets=max(1, least(feature.targets)) if several else 1,
        repeats=feature.repeats,
    )
