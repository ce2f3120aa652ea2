"""Giving conditions and other lasting effects, and concentrating on them."""

from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Check, End, Feature, Give, Save, Until
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.terms import ConditionName
from combat.rules.fifth.creatures.combatant import Combatant, in_force_by
from combat.rules.fifth.creatures.conditions import DEADLY_EXHAUSTION, exhaustion_in
from combat.rules.fifth.creatures.stored import CONCENTRATING, Mark, Use, mark_of
from combat.sdk import Condition, Draft, Json, Token, Truth, Zone, dice, quiet
from combat.sdk.areas import end_area, with_effects

MOST_COUNTED = 100  # rounds. What lasts longer is ended by a rest, or by hand
# These outlast whatever caused them, unless it says otherwise.
_OWN_END: set[ConditionName] = {"Prone", "Grappled", "Exhaustion"}
_MOMENTS: dict[Until, str] = {
    "this_turn": "turn_end",
    "turn_start": "turn_start",
    "turn_end": "turn_end",
    "source_turn_start": "source_turn_start",
    "source_turn_end": "source_turn_end",
}


def with_its_rules(held: Condition) -> Condition:
    """With what the engine must know of it."""
    does = [each for _, _, each in in_force_by([held])]
    stopped = any((m.to, m.change) == ("speed", "fail") for it in does for m in it.modifiers)
    helpless, holds = any(it.helpless for it in does), stopped or any(it.holds for it in does)
    return held.but(helpless=helpless or (held.helpless and not does), holds=holds or held.holds)


def _ways_out(use: Use, give: Give, name: str) -> Iterator[Feature]:
    ends, against = (End(),), tuple(each.lower() for each in give.conditions)
    if give.repeat and use.saved_with:
        save = Save(ability=use.saved_with, dc=str(use.dc), success=ends, ignores_cover=True)
        yield Feature(
            name=name, cost="passive", triggers=give.repeat, tags=against, effects=(save,)
        )
    if give.escape:
        agile = "Grappled" in give.conditions
        check = Check(of=("athletics", "acrobatics")[: 1 + agile], dc=give.escape, success=ends)
        yield Feature(name=f"Escape {use.name}"[:80], tags=against, effects=(check,))
    if give.ends_on:
        yield Feature(name=name, cost="passive", triggers=give.ends_on, effects=ends)


def _lasting(use: Use, give: Give) -> tuple[Use, Json, int | None]:
    """The use as its mark keeps it, the condition's own end, and any rounds too many to count."""
    apart = give.until == "removed" or (
        not (give.until or give.rounds or give.name) and _OWN_END >= {*give.conditions[:1]} != set()
    )
    use = use.lasting.but(concentration=None, rounds=None) if apart else use.lasting
    if give.until == "leaving" and use.area:
        return use, {"source": use.area, "sustained": True}, None
    own = give.until or use.concentration or not use.rounds
    rounds = give.rounds or (None if own else use.rounds)
    long = rounds if rounds and rounds > MOST_COUNTED else None
    ends = _MOMENTS.get(give.until or "removed")
    if ends and ends.startswith("source") and not use.token:
        ends = ends.removeprefix("source_")
    sustained = bool(use.token and (use.concentration or "Grappled" in give.conditions))
    timing = {"rounds": None if long else rounds, "ends": ends}
    return use, timing | {"source": use.token, "sustained": sustained}, long


def _free_name(target: Token, name: str, use: Use) -> str:
    """A second cause of one condition has an entry of its own, since each has its own end."""
    held = sdk.find_condition(target.conditions, name)
    mark = mark_of(held) if held else None
    if held is None or (mark and (mark.use.name, mark.use.token) == (use.name, use.token)):
        return name
    return f"{name} ({use.name})"[:80]


def conditions_for(target: Combatant, use: Use, give: Give) -> list[Condition]:
    """The first has all that the effect does, and any others end with it."""
    given = [name for name in give.conditions if not target.is_immune_to(name)]
    if give.conditions and not given:
        return []
    token, (use, timing, long) = target.token, _lasting(use, give)
    plain = []
    if "Exhaustion" in given:
        level = max((exhaustion_in(each.name) for each in token.conditions), default=0)
        plain.append(f"Exhaustion {min(level + 1, DEADLY_EXHAUSTION)}")
    # However it was knocked down, it stays so until it stands up.
    if "Prone" in given and not sdk.find_condition(token.conditions, "Prone"):
        plain.append("Prone")
    rest = [name for name in given if name not in ("Exhaustion", "Prone")]
    entries: list[tuple[str, tuple[ConditionName, ...]]]
    entries = [(_free_name(token, name, use), (name,)) for name in rest]
    if give.name or (not rest and (give.modifiers or give.rules or give.grants or not given)):
        entries.insert(0, (give.name or use.name, ()))
    made: list[Condition] = []
    for name, conditions in entries:
        mark = Mark(use=use, conditions=conditions, follows=made[0].name if made else None)
        if not made:
            mark = mark.but(
                modifiers=give.modifiers,
                rules=give.rules,
                grants=(*give.grants, *_ways_out(use, give, use.name)),
                afterwards=give.afterwards,
                max_hp=least(give.max_hp) if give.max_hp else 0,
                rounds=long,
            )
        fields = {"badge": name[:2], "details": mark.as_json()} | ({} if made else timing)
        made.append(Condition.read({"name": name} | fields))
    return [with_its_rules(each) for each in (*made, *map(sdk.condition, plain))]


def give_to(draft: Draft, token: Token, use: Use, give: Give, inside: bool = False) -> None:
    target = Combatant.of(draft, token)
    # An area offers its own after every command.
    for name in filter(target.is_immune_to, () if inside else give.conditions):
        draft.tell(token, f" cannot be {name.lower()}", to=dice.sums_known_to(token))
    for held in conditions_for(target, use, give):
        mark = mark_of(held)
        if mark and inside:
            held = held.but(details=mark.but(inside=True).as_json())
        if mark and mark.max_hp:
            sdk.end_condition(draft, token, held.name)
            now = draft[token]
            draft.put(now.but(max_hp=max(1, now.max_hp + mark.max_hp)))
            sdk.change_hp(draft, now, mark.max_hp)
        named = mark and not mark.follows and use.name not in held.name
        sdk.inflict(draft, token, held, *[quiet(f" · {use.name}", use.named_to)] * bool(named))
        if give.until == "this_turn":
            *others, last = draft[token].conditions
            draft.put(draft[token].but(conditions=(*others, last.but(fresh=False, quiet=True))))


def concentration_of(token: Token) -> Use | None:
    held = sdk.find_condition(token.conditions, CONCENTRATING)
    mark = mark_of(held) if held else None
    return mark.use if mark else None


def concentrate(draft: Draft, use: Use) -> None:
    """On this, in place of anything else."""
    assert use.token
    token, long = draft[use.token], bool(use.rounds and use.rounds > MOST_COUNTED)
    stop_concentrating(draft, token)
    mark = Mark(use=use.lasting, rounds=use.rounds if long else None)
    held = sdk.condition(CONCENTRATING, None if long else use.rounds, details=mark.as_json())
    sdk.inflict(draft, token, held, quiet(f" on {use.name}", use.named_to))


def stop_concentrating(draft: Draft, token: Token) -> None:
    use = concentration_of(draft[token])
    told = [quiet(f" on {use.name}", use.named_to)] if use else []
    sdk.end_condition(draft, token, CONCENTRATING, *told)


def use_of_area(area: Zone) -> Use | None:
    rules = area.details.get("rules")
    return Use.recall(rules["use"]) if rules else None


def kept_up_by(truth: Truth, concentration: str) -> tuple[list[tuple[Token, str]], list[Zone]]:
    """The conditions and the areas that end with it, on every scene."""
    marks = [
        (token, held.name)
        for token in truth.state.tokens.values()
        for held in token.conditions
        if held.name != CONCENTRATING
        and (mark := mark_of(held))
        and mark.use.concentration == concentration
    ]
    uses = ((area, use_of_area(area)) for area in with_effects(truth.state.zones))
    return marks, [area for area, use in uses if use and use.concentration == concentration]


def end_what_it_kept_up(draft: Draft, concentration: str) -> None:
    marks, areas = kept_up_by(draft, concentration)
    for area in areas:
        end_area(draft, area)
    for token, name in marks:
        with draft.on(token.scene):
            sdk.end_condition(draft, token, name)


def let_go_if_idle(draft: Draft, use: Use) -> None:
    """A spell that has nothing left to keep up is over.

    But not one cast on an area, where that would tell whether it had caught anyone unseen.
    """
    caster = draft.state.tokens.get(use.source or use.token or "")
    kept = concentration_of(caster) if caster else None
    alike = kept and kept.concentration == use.concentration and "area" not in kept.tags
    if caster and alike and use.concentration and not any(kept_up_by(draft, use.concentration)):
        with draft.on(caster.scene):
            stop_concentrating(draft, caster)
