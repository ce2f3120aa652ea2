"""A creature for a file: as it is at rest, and in terms that other rules can read."""

from collections.abc import Iterator, Mapping

from combat.rules.fifth.blocks.features import Damage
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import mark_of, tally_of
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.preparing import prepared
from combat.rules.fifth.play.summaries import is_sure
from combat.rules.fifth.reading.entries import UNLISTED
from combat.sdk import Json, Token, World
from combat.sdk.facts import Fact, Meaning, attack_fact, facts_of_sheet

MEANINGS: Mapping[str, Meaning] = {"level": "level", "ac": "defence"}
_LONGEST_REACH_FT = 15  # an attack that goes further is taken for a ranged one


def at_rest(world: World, token: Token) -> Token:
    tally, now = tally_of(token), token.as_json()
    own = {name: was for name, (was, given) in tally.changed.items() if now[name] == given}
    gained = sum(mark.max_hp for mark in map(mark_of, token.conditions) if mark)
    most = max(1, token.max_hp + tally.max_hp_lost - gained)
    rested = follow_sheet(world, token.but(conditions=()), token)
    return rested.but(**own).but(max_hp=most, hp=token.hp_under(most), conditions=token.conditions)


def facts_of(world: World, token: Token) -> Iterator[Fact]:
    me = Combatant(world, token)
    yield Fact(title="AC", text=str(me.ac), means="defence", value=me.ac)
    if bonus := me.check_bonus("initiative"):
        dice = f"1d20{bonus:+}"
        yield Fact(title="Initiative", text=dice, means="initiative", value=dice)
    yield from facts_of_sheet(me.sheet, {"level": "level"})
    own = (Held(each) for each in me.sheet.features if UNLISTED not in each.tags)
    for held in (*own, *filter(None, map(me.casting, me.sheet.spells))):
        if held.feature.attack and (fact := _as_attack(me, held)):
            yield fact


def _as_attack(me: Combatant, held: Held) -> Fact | None:
    """With the figures that its sheet shows, so a cantrip's are those of its caster's level."""
    use, feature = prepared(me, costs.plan_of(me, held))
    if not (attack := feature.attack):
        return None
    sure = (it for it in attack.hit if isinstance(it, Damage) and is_sure(it.when, use))
    dice = [it.dice.replace(" ", "") for it in sure if it.on == "target" and not it.instead]
    if not dice:
        return None
    bonus = least(attack.bonus) if attack.bonus else use.bonus
    reach_ft = feature.range_ft or feature.reach_ft or 5
    more = len(dice) < len(attack.hit) or len(feature.effects) > 1 or feature.by_hand
    limited = feature.limit or feature.spends or feature.cost not in ("attack", "action")
    does_more = bool(more or limited or feature.level is not None)
    return attack_fact(held.name, bonus, "+".join(dice), reach_ft, does_more)


def attack_from(token: Token, fact: Fact) -> Json:
    """The fields of the sheet that change."""
    hit = {"do": "damage", "dice": fact.damage}
    near = (fact.reach_ft or 5) <= _LONGEST_REACH_FT
    feature = {
        "name": fact.title,
        "cost": "attack",
        "aim": "creature",
        "tags": ["weapon"],
        "reach_ft" if near else "range_ft": fact.reach_ft,
        "effects": [{"do": "attack", "bonus": str(fact.value), "hit": [hit]}],
    }
    return {"features": [*token.sheet.get("features", ()), feature]}
