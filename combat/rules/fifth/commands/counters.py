"""Setting by hand what a creature has left, and how it answers its prompts."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.sheet import Manner
from combat.rules.fifth.blocks.terms import key_of, ordinal
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import DEAD, INSPIRATION, STABLE, change_tally
from combat.rules.fifth.play import costs, dying
from combat.rules.fifth.play.marks import with_its_rules
from combat.rules.fifth.play.opportunity import OPPORTUNITY
from combat.rules.fifth.play.resting import (
    FAILURES,
    HIT_DICE,
    SUCCESSES,
    hit_dice_left,
    hit_dice_of,
)
from combat.rules.fifth.play.saves import SAVES
from combat.sdk import Draft, Refusal, Token
from combat.sdk.sheets import check_sheets_open, edit_sheet
from combat.sdk.turns import turn_of

Amount = Annotated[sdk.Whole, Field(ge=-100_000, le=100_000)]


class Counter(NamedTuple):
    value: int  # what is left of it, but of death saves how many it has had
    most: int


def counters_of(me: Combatant) -> dict[str, Counter]:
    """All that `set_pool` can change, by name."""
    limits = {it.name: it.feature.limit for it in me.features if it.feature.limit} | me.pools
    limits |= {costs.LEGENDARY: costs.legendary_limit(me)} if me.sheet.legendary else {}
    slots = me.sheet.casting.slots
    found = {
        costs.slot_name(n): Counter(left, slots[n - 1]) for n, left in costs.slots_left(me).items()
    }
    found |= {
        name: Counter(costs.left_of(me, name, it), me.most(it)) for name, it in limits.items()
    }
    if most := hit_dice_of(me)[0]:
        found[HIT_DICE] = Counter(hit_dice_left(me), most)
    found[INSPIRATION] = Counter(int(me.has(INSPIRATION)), 1)
    if me.is_hero and me.token.down:
        found[SUCCESSES] = Counter(me.tally.successes, dying.DECIDED_AT)
        found[FAILURES] = Counter(min(me.tally.failures, dying.DECIDED_AT), dying.DECIDED_AT)
    return found


def _named(name: str, among: list[str]) -> str:
    found = next((each for each in among if key_of(each) == key_of(name)), None)
    if found is None:
        raise Refusal("invalid", f"name: choose from {', '.join(among[:30])}.")
    return found


class SetPool(sdk.OnToken):
    """Change what is left of "slot 1", a pool, "Hit dice" or "Inspiration", or death saves."""

    label = "a change to what is left"
    for_players = True
    type: Literal["set_pool"] = "set_pool"
    name: sdk.Name
    change: Amount | None = Field(None, description="It stops at 0 and at the most.")
    value: Amount | None = None

    def perform(self, draft: Draft) -> sdk.Json:
        me = Combatant(draft, draft.own_token(self.token))
        check_sheets_open(draft)
        counters = counters_of(me)
        was, most = counters[name := _named(self.name, list(counters))]
        if (self.change is None) == (self.value is None):
            raise Refusal("invalid", "Give either a change or a value.")
        value = min(most, max(0, was + (self.change or 0))) if self.value is None else self.value
        if not 0 <= value <= most:
            raise Refusal("invalid", f"value: {name} goes from 0 to {most}.")
        if value != was:
            _set(draft, me, name, value, most)
        return {"value": value}


def _set(draft: Draft, me: Combatant, name: str, value: int, most: int) -> None:
    token, tally = me.token, me.tally
    if name == INSPIRATION:
        if value:
            sdk.inflict(draft, token, sdk.condition(name))
        else:
            sdk.end_condition(draft, token, name)
        return
    slots = {costs.slot_name(n): f"{ordinal(n)}-level slots" for n in range(1, 10)}
    said = f" · {slots.get(name, name)}: {value} of {most}"
    draft.tell(token, said, kind="notice", to=sdk.readers(token))
    if name in (SUCCESSES, FAILURES):
        _set_death_saves(draft, token, name, value)
        return
    spent = {key: n for key, n in (tally.spent | {name: most - value}).items() if n}
    used_in = tally.used_in | {name: turn_of(draft, token)}
    change_tally(draft, token, spent=spent, used_in=used_in)


def _set_death_saves(draft: Draft, token: Token, name: str, value: int) -> None:
    change_tally(draft, token, **{"successes" if name == SUCCESSES else "failures": value})
    dead = sdk.find_condition(token.conditions, DEAD)
    if value == dying.DECIDED_AT and name == FAILURES:
        dying.die(draft, token, "three failed death saves")
    elif value == dying.DECIDED_AT and not dead:
        dying.stabilise(draft, token)
    elif name == FAILURES and dead:
        sdk.end_condition(draft, token, DEAD)
        sdk.inflict(draft, token, with_its_rules(sdk.condition("Unconscious")))
    elif name == FAILURES and value:
        sdk.end_condition(draft, token, STABLE)


def offered_names(me: Combatant) -> list[str]:
    """All that have a manner."""
    asked = (it.name for it in me.features if it.feature.triggers and it.feature.cost != "passive")
    return [OPPORTUNITY, SAVES, *dict.fromkeys(asked)]


class SetManner(sdk.OnToken):
    """Whether a reaction or a rider is asked about, always taken or never."""

    label = "a change of habit"
    for_players = True
    type: Literal["set_manner"] = "set_manner"
    name: sdk.Name = Field(description=f"A feature, “{OPPORTUNITY}” or “{SAVES}”.")
    manner: Manner

    def perform(self, draft: Draft) -> None:
        """It is no number of the sheet's, so a lock leaves it open."""
        me = Combatant(draft, draft.own_token(self.token))
        name = _named(self.name, [*offered_names(me), *me.sheet.manners])
        if (name, self.manner) == (SAVES, "never"):
            raise Refusal("invalid", "manner: a save is asked for, or always rolled.")
        manners = me.token.sheet.get("manners", {}) | {name: self.manner}
        if me.token.sheet_group and draft.seat.is_gm:
            edit_sheet(draft, me.token, manners=manners)
        else:
            draft.change_sheet(me.token, manners=manners)
