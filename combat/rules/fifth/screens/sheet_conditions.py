"""A condition on the sheet: where it is from, when it ends and what it does, but never a DC."""

from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Check, Save
from combat.rules.fifth.blocks.modifiers import Modifier
from combat.rules.fifth.blocks.terms import title_of
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.creatures.combatant import Combatant, in_force_by, source_of
from combat.rules.fifth.creatures.conditions import CONDITIONS
from combat.rules.fifth.creatures.stored import Mark, mark_of
from combat.rules.fifth.screens.sheet_features import said
from combat.sdk import Condition, count_of
from combat.sdk.stat_block import Entry, Piece

_MOMENTS = {
    "turn_start": "its next turn starts",
    "turn_end": "its turn ends",
    "round_end": "the round ends",
    "source_turn_start": "its source’s next turn starts",
    "source_turn_end": "its source’s turn ends",
}
_REPEATED = {"turn_start": "as its turn starts", "turn_end": "as its turn ends"}
_CHANGED = {
    "attack": "its attack rolls",
    "attacked": "attack rolls against it",
    "damage": "its damage",
    "damage_taken": "damage that it takes",
    "save": "its saves",
    "check": "its checks",
    "ac": "its AC",
    "dc": "its save DC",
    "speed": "its speed",
    "healing": "its healing",
}
_CHANGES = {"critical": "critical hits", "double": "doubled", "halve": "halved", "fail": "fail"}
_RULES = {
    "no_actions": "It takes no action or reaction",
    "no_reactions": "It takes no reactions",
    "action_or_bonus": "It takes an action or a bonus action, but not both",
    "one_attack": "It makes only one attack a turn",
    "no_spells": "It casts no spells",
    "no_healing": "It regains no HP",
    "no_opportunity": "It provokes no opportunity attacks",
    "no_opportunity_attacks": "It makes no opportunity attacks",
}


def _in_words(modifier: Modifier) -> str:
    amount = modifier.amount.replace("-", "−")
    change = {
        "bonus": f"{'+' * (amount[0] != '−')}{amount} {modifier.type or ''}".strip(),
        "at_least": f"at least {amount}",
        "fail": "0" if modifier.to == "speed" else "fail",
    }.get(modifier.change) or _CHANGES.get(modifier.change, modifier.change)
    what = _CHANGED.get(modifier.to, modifier.to.replace("_", " "))
    only = f" ({', '.join(modifier.of)})" if modifier.of else ""
    when = ", once" if modifier.once else ", in some cases" if modifier.when else ""
    return f"{what[0].upper()}{what[1:]}{only}: {change}{when}."


def _what_it_does(held: Condition) -> Iterator[str]:
    for _, name, does in in_force_by([held]):
        printed = name in CONDITIONS and name != "Exhaustion" and entries("conditions")
        if printed and name.lower() in printed:
            yield printed[name.lower()]["description"]
        else:
            yield from map(_in_words, does.modifiers)
            yield from (
                f"{_RULES.get(it) or it.replace('_', ' ').capitalize()}." for it in does.rules
            )


def _origin(me: Combatant, held: Condition, mark: Mark | None) -> str:
    giver = me.world.find(source_of(held))
    giver = None if giver and giver.id == me.token.id else giver
    named = mark and sdk.hears(me.world.seat, mark.use.named_to) and mark.use.name != held.name
    names = giver and giver.name, mark and named and mark.use.name
    return f"from {'’s '.join(filter(None, names))}" if any(names) else ""  # type: ignore[arg-type]


def _ends(held: Condition, mark: Mark | None) -> Iterator[str]:
    if held.rounds and (held.rounds > 1 or not held.ends):
        yield f"{count_of(held.rounds, 'round')} left"
    elif held.ends:
        yield f"until {_MOMENTS[held.ends]}"
    if mark is None:
        return
    if mark.rounds:
        minutes = mark.rounds // 10
        yield f"for {count_of(minutes // 60, 'hour') if minutes >= 60 else f'{minutes} minutes'}"
    if mark.follows:
        yield f"ends with {mark.follows}"
    elif mark.inside:
        yield "while it is in the area"
    elif mark.use.concentration:
        yield "while concentration holds"
    for feature in mark.grants:
        for test in feature.effects:
            frees = isinstance(test, Save | Check) and any(it.do == "end" for it in test.success)
            if frees and isinstance(test, Save):
                moments = (_REPEATED.get(it, f"when it is {it}") for it in feature.triggers)
                when = " or ".join(moments) or "as an action"
                yield f"a {title_of(test.ability)} save ends it, {when}"
            elif frees:
                yield "an action’s check escapes it"


def condition_entry(me: Combatant, held: Condition) -> Entry:
    mark = mark_of(held)
    about = "; ".join(filter(None, (_origin(me, held, mark), *_ends(held, mark))))
    command = {"type": "remove_condition", "name": held.name}
    end = Piece(text="End", button=sdk.Button(label=f"End {held.name}", command=command))
    does = "\n".join(dict.fromkeys(_what_it_does(held)))
    return Entry(
        name=held.name,
        pieces=(*[said(f"{about} ")] * bool(about), *[end] * me.token.obeys(me.world.seat)),
        text=(said(does),) * bool(does),
    )
