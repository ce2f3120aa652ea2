"""A creature for a file: as it is at rest, and in terms that other rules can read."""

from collections.abc import Iterator, Mapping
from textwrap import shorten

from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import mark_of, tally_of
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.rules.fifth.reading.summary import summary_of
from combat.sdk import Json, Token, World
from combat.sdk.facts import MAX_FACT_LENGTH, Fact, Meaning, attack_fact, facts_of_sheet

MEANINGS: Mapping[str, Meaning] = {"level": "level", "ac": "defence"}
# Other facts give these, or they mean nothing away from the compendium.
_TOLD_ELSEWHERE = {"creature", "ac", "features", "without", "manners", "spells"}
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
    summary = summary_of(token.name, token.size, token.max_hp, me.sheet, dict(me.own_values))
    attacks = [each for each in summary["actions"] if "to_hit" in each and "damage" in each]
    for each in attacks:
        damage = "+".join(part["dice"] for part in each["damage"])
        reach_ft = each.get("range_ft") or each.get("reach_ft") or 5
        yield attack_fact(each["name"], each["to_hit"], damage, reach_ft)
    on_the_token = {
        "speeds": len(me.sheet.speeds) < 2,
        "senses": me.sheet.senses.keys() <= {"darkvision", "blindsight"},
    }
    told = _TOLD_ELSEWHERE | {name for name, whole in on_the_token.items() if whole}
    yield from facts_of_sheet(_without(me, told), MEANINGS)
    features = [it["name"] for it in (*summary["traits"], *summary["actions"]) if it not in attacks]
    yield from _listed("Features", features)
    yield from _listed("Spells", [each.name for each in me.sheet.spells])


def _without(me: Combatant, fields: set[str]) -> Sheet:
    return me.sheet.model_copy(update={name: getattr(Sheet(), name) for name in fields})


def _listed(title: str, names: list[str]) -> Iterator[Fact]:
    if names:
        yield Fact(title=title, text=shorten(", ".join(names), MAX_FACT_LENGTH, placeholder="…"))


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
