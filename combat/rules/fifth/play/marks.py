"""Giving conditions and other lasting effects, and concentrating on them."""

from collections.abc import Iterable, Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Check, End, Feature, Give, Save, Until
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.modifiers import Rule
from combat.rules.fifth.blocks.terms import ConditionName
from combat.rules.fifth.creatures.combatant import Combatant, in_force_by
from combat.rules.fifth.creatures.conditions import DEADLY_EXHAUSTION, Does, exhaustion_in
from combat.rules.fifth.creatures.looks import marked
from combat.rules.fifth.creatures.stored import CONCENTRATING, Mark, Use, mark_of
from combat.sdk import Condition, Draft, Json, Token, Truth, Zone, dice, events, quiet
from combat.sdk.areas import end_area, with_effects

MOST_COUNTED = 100  # rounds. What lasts longer is ended by a rest, or by hand
UNKNOWN = "Unknown effect"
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
    held = marked(held)
    helpless, reveals = helpless or (held.helpless and not does), _has_rule(does, "revealed")
    return held.but(helpless=helpless, holds=holds or held.holds, reveals=reveals)


def _has_rule(does: Iterable[Does], rule: Rule) -> bool:
    return any(rule in each.rules for each in does)


def with_rule(token: Token, rule: Rule) -> str | None:
    """The name of a condition that gives it this."""
    found = in_force_by(token.conditions)
    return next((held.name for held, _, does in found if rule in does.rules), None)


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
    # Not for concentration, since the engine would end it when the two are on different scenes.
    sustained = bool(use.token and (give.carried or "Grappled" in give.conditions))
    timing = {"rounds": None if long else rounds, "ends": ends}
    return use, timing | {"source": use.token, "sustained": sustained}, long


def _is_secret(target: Combatant, use: Use) -> bool:
    """Whether someone who sees the target may not know what is being done to it."""
    world = target.world
    if use.area or use.token == target.token.id or not isinstance(world, Truth):
        return False
    seeing = world.witnesses([target.token])
    return set(sdk.both(use.named_to, seeing)) != set(seeing)


def _free_name(target: Combatant, name: str, use: Use) -> str:
    """A second cause of one condition has an entry of its own, since each has its own end."""
    caused = [] if use.name in name or _is_secret(target, use) else [f"{name} ({use.name})"[:80]]
    numbered = (f"{name[:70]} ({number})" for number in range(2, sdk.MAX_CONDITIONS + 2))

    def is_free(entry: str) -> bool:
        held = sdk.find_condition(target.token.conditions, entry)
        if held is None or (mark := mark_of(held)) is None:
            return held is None
        kept_up = use.concentration and mark.use.concentration == use.concentration
        return bool(kept_up) or (mark.use.name, mark.use.token) == (use.name, use.token)

    return next(filter(is_free, (name, *caused, *numbered)), name)


def conditions_for(target: Combatant, use: Use, give: Give) -> list[Condition]:
    """The first has all that the effect does, and any others end with it."""
    given = [name for name in give.conditions if not target.is_immune_to(name)]
    if give.dependent and given[:1] != [*give.conditions[:1]]:
        return []
    # An area's other effects do not hang on its condition.
    if give.conditions and not given and not (give.name and give.until == "leaving"):
        return []
    # What an effect goes on to do to its own bearer is still the doing of whoever gave it.
    if use.source and use.token == target.token.id:
        use = use.but(token=use.source)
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
    entries = [(_free_name(target, name, use), (name,)) for name in rest]
    if give.name or (
        not rest and (give.modifiers or give.rules or give.grants or give.body or not given)
    ):
        own = give.name or (UNKNOWN if _is_secret(target, use) else use.name)
        # Each caster's concentration keeps up an entry of its own.
        apart = use.concentration or own == UNKNOWN
        entries.insert(0, (_free_name(target, own, use) if apart else own, ()))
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
                form=give.form,
                body=give.body,
                carried=give.carried,
            )
        fields = {"badge": name[:2], "details": mark.as_json()} | ({} if made else timing)
        made.append(Condition.read({"name": name} | fields))
    return [with_its_rules(each) for each in (*made, *map(sdk.condition, plain))]


def _end_elsewhere(draft: Draft, token: Token, use: Use, give: Give) -> None:
    """On others: what the same user gave by this casting, or by an earlier one of its name."""
    name = give.name or next(iter(give.conditions), use.name)
    for other in [each for each in draft.state.tokens.values() if each.id != token.id]:
        for held in (each for each in other.conditions if each.name.startswith(name)):
            given = mark.use if (mark := mark_of(held)) else None
            kept_up = given and use.concentration and given.concentration == use.concentration
            if given and given.token == use.token and (kept_up or given.name == use.name):
                with draft.on(other.scene):
                    sdk.end_condition(draft, other, held.name)


def _slip_on(draft: Draft, token: Token, held: Condition) -> None:
    """With no line in the log."""
    held, token = held.but(quiet=True), draft[token]
    draft.put(token.but(conditions=(*sdk.without(token, held.name), held)))
    draft.announce(events.ConditionGained(draft[token], held))


def give_to(
    draft: Draft, token: Token, use: Use, give: Give, inside: bool = False, summoned: bool = False
) -> None:
    if give.single:
        _end_elsewhere(draft, token, use, give)
    if give.max_hp:
        give = give.but(max_hp=str(dice.roll(dice.parse(give.max_hp), draft.die).total))
    target, giver = Combatant.of(draft, token), Combatant.find(draft, use.token)
    warded = [
        name
        for name in give.conditions
        if not target.is_immune_to(name)
        and target.modifiers("condition", {name.lower(), *use.tags}, giver)
    ]
    for name in warded:
        draft.tell(token, f" is warded against being {name.lower()}", to=dice.sums_known_to(token))
    if warded:
        give = give.but(conditions=[name for name in give.conditions if name not in warded])
        if not give.conditions:
            return
    # An area offers its own after every command.
    for name in filter(target.is_immune_to, () if inside else give.conditions):
        draft.tell(token, f" cannot be {name.lower()}", to=dice.sums_known_to(token))
    for held in conditions_for(target, use, give):
        mark = mark_of(held)
        if mark and (inside or summoned):
            held = held.but(details=mark.but(inside=inside, summoned=summoned).as_json())
        if mark and mark.max_hp:
            sdk.end_condition(draft, token, held.name)
            now = draft[token]
            draft.put(now.but(max_hp=max(1, now.max_hp + mark.max_hp)))
            sdk.change_hp(draft, now, mark.max_hp)
        named = mark and not mark.follows and use.name not in held.name
        # "Concentrating" has just said as much.
        own = use.concentration and token.id == use.token and held.name == use.name and give.grants
        # So has the line that named what it used.
        passing = give.until == "this_turn" and token.id == use.token
        if (inside or own or passing) and len(draft[token].conditions) < sdk.MAX_CONDITIONS:
            _slip_on(draft, token, held)
        elif not inside:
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
    held = marked(
        sdk.condition(CONCENTRATING, None if long else use.rounds, details=mark.as_json())
    )
    # The line that names the spell says enough.
    fresh, token = bool(draft.fight and token.id in draft.fight.acting), draft[token]
    draft.put(
        token.but(conditions=(*token.conditions, held.but(fresh=fresh))[-sdk.MAX_CONDITIONS :])
    )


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
    if wall := draft.state.walls.get(concentration):
        draft.drop(wall)
    for token, name in marks:
        with draft.on(token.scene):
            sdk.end_condition(draft, token, name)


def _is_kept_up(token: Token) -> bool:
    return any("concentration" in held.details.get("use", ()) for held in token.conditions)


def abandoned(truth: Truth) -> set[str]:
    """The concentrations on this scene whose casters have been taken off the table."""
    marks = (mark_of(held) for token in truth.tokens(_is_kept_up) for held in token.conditions)
    areas = with_effects(truth.state.zones, truth.scene.id)
    uses = filter(None, (*(mark.use for mark in marks if mark), *map(use_of_area, areas)))
    return {
        use.concentration
        for use in uses
        if use.concentration and (use.source or use.token) not in truth.state.tokens
    }


def let_go_if_idle(draft: Draft, use: Use, told: bool = True) -> None:
    """A spell that has nothing left to keep up is over.

    But not one cast on an area, where that would tell whether it had caught anyone unseen.
    """
    caster = draft.state.tokens.get(use.source or use.token or "")
    kept = concentration_of(caster) if caster else None
    alike = kept and kept.concentration == use.concentration and "area" not in kept.tags
    if caster and alike and use.concentration and not any(kept_up_by(draft, use.concentration)):
        with draft.on(caster.scene):
            if told:
                stop_concentrating(draft, caster)
            else:
                draft.put(caster.but(conditions=sdk.without(caster, CONCENTRATING)))
