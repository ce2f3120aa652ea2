"""Short and long rests: what they outlast, what they restore, and spending hit dice."""

import re
from collections.abc import Iterator
from typing import Literal

from combat import sdk
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.conditions import exhaustion_in
from combat.rules.fifth.creatures.stored import CONCENTRATING, change_tally, mark_of
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.choosing import Occasion, answering
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.marks import use_of_area, with_its_rules
from combat.rules.fifth.play.preparing import paid_for, prepared
from combat.rules.fifth.play.using import Begin
from combat.sdk import Condition, Draft, Known, Refusal, Replies, Reply, Span, Step, Token, dice
from combat.sdk.areas import end_area, with_effects

Kind = Literal["short", "long"]
HIT_DICE = "Hit dice"
SUCCESSES, FAILURES = "Death save successes", "Death save failures"
ROUNDS: dict[Kind, int] = {"short": 600, "long": 4800}
_PRINTED = re.compile(r"(\d{1,3})d(\d{1,2})")


def hit_dice_of(me: Combatant) -> tuple[int, int]:
    """How many it has in all, and their sides."""
    printed = None if me.sheet.level else _PRINTED.match(me.sheet.hit_dice)
    count, sides = map(int, printed.groups()) if printed else (me.sheet.level, me.sheet.hit_die)
    return min(count, 100), max(sides, 1)


def hit_dice_left(me: Combatant) -> int:
    return max(0, hit_dice_of(me)[0] - me.tally.spent.get(HIT_DICE, 0))


def _after(held: Condition, rounds: int) -> Condition | None:
    mark = mark_of(held)
    if held.ends or held.save or (held.rounds and held.rounds <= rounds):
        return None
    if not (mark and mark.rounds):
        return held.but(rounds=held.rounds - rounds) if held.rounds else held
    left = mark.rounds - rounds
    return held.but(details=mark.but(rounds=left).as_json()) if left > 0 else None


class TimePasses(Step):
    tag = "fifth.time_passes"
    rounds: int
    only: tuple[str, ...] | None = None  # by default, for all on the scene and its areas

    def _is_for(self, token: str | None) -> bool:
        return self.only is None or token in self.only

    def run(self, draft: Draft, replies: Replies) -> None:
        with draft.in_one_line():
            for token in (
                each for each in draft.tokens() if each.conditions and self._is_for(each.id)
            ):
                later = [(held, _after(held, self.rounds)) for held in token.conditions]
                draft.put(draft[token].but(conditions=[now or held for held, now in later]))
                for held in (held for held, now in later if now is None):
                    sdk.end_condition(draft, token, held.name)
            for area in [it for it in with_effects(draft.state.zones) if draft.zone(it.id)]:
                use = use_of_area(area)
                lasts = area.rounds or (use and not use.concentration and use.rounds)
                if lasts and lasts <= self.rounds and self._is_for(area.token):
                    end_area(draft, area)


class Restore(Step):
    tag = "fifth.restore"
    token: str
    kind: Kind

    def run(self, draft: Draft, replies: Replies) -> None:
        me = Combatant.of(draft, self.token)
        spent = _still_spent(me, self.kind)
        change_tally(draft, me.token, spent=spent, used_in={}, reacted=False, open_roll=None)
        if self.kind == "long":
            _sleep(draft, draft[self.token], me.tally.max_hp_lost)
        if not me.token.down or self.kind == "long":
            token = draft[self.token]
            draft.put(token.but(conditions=sdk.without(token, "Prone")))


def _still_spent(me: Combatant, kind: Kind) -> dict[str, int]:
    # A feature that spends a pool may have a limit of its own too.
    limits = {it.name: it.feature.limit for it in me.features if it.feature.limit} | me.pools
    pact = [costs.slot_name(each) for each in range(1, 10)] * me.sheet.casting.pact
    left = {}
    for name, count in me.tally.spent.items():
        back = limits[name].back if name in limits else "short" if name in pact else "long"
        if back == "never" or (kind == "short" and back in ("long", "one_short")):
            left[name] = count - (back == "one_short")
    return {name: count for name, count in left.items() if count and name != costs.LEGENDARY}


def _sleep(draft: Draft, token: Token, lost: int) -> None:
    most = token.max_hp + lost
    draft.put(token.but(max_hp=most, temp_hp=0))
    sdk.change_hp(draft, token, most - token.hp)
    change_tally(draft, token, max_hp_lost=0)
    sdk.end_condition(draft, token, CONCENTRATING)
    for held in token.conditions:
        if (level := exhaustion_in(held.name)) > 1:
            sdk.inflict(draft, token, with_its_rules(sdk.condition(f"Exhaustion {level - 1}")))
        elif level:
            sdk.end_condition(draft, token, held.name)


def _recoveries(world: sdk.World, token: str) -> dict[str, Plan]:
    """By the name of the field that picks each."""
    found = answering(world, Occasion(trigger="short_rest", token=token))
    return {f"use_{index}" if index else "use": plan for index, (_, plan) in enumerate(found)}


def _worth_spending(me: Combatant) -> int:
    """As many as would on average leave it unhurt, or nearly."""
    each = max(1, (hit_dice_of(me)[1] + 1) / 2 + me.sheet.modifier("con"))
    return min(hit_dice_left(me), int((me.token.max_hp - me.token.hp) / each + 0.5))


class SpendHitDice(Step):
    """Each player chooses, all at once. A monster spends what is worth it."""

    tag = "fifth.hit_dice"
    resting: tuple[str, ...]

    def _present(self, world: sdk.World) -> list[Combatant]:
        return list(filter(None, (Combatant.find(world, it) for it in self.resting)))

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        played = (it for it in self._present(draft) if it.is_played)
        return [
            sdk.Ask("hit_dice", me.token.id)
            for me in played
            if (me.token.hp < me.token.max_hp and hit_dice_left(me))
            or _recoveries(draft, me.token.id)
        ]

    def title(self, known: Known) -> str:
        return "A short rest"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        me = Combatant.of(known, token)
        left, sides = hit_dice_left(me) * (me.token.hp < me.token.max_hp), hit_dice_of(me)[1]
        counts = tuple((str(n), f"up to {n}" if n else "none") for n in range(left + 1))
        spend = sdk.Input(
            name="dice", label="Hit dice", options=counts, value=str(_worth_spending(me))
        )
        inputs = [spend] * bool(left)
        for name, plan in _recoveries(known, token).items():
            options = [(each, each) for each in plan.held.feature.options or ("Use it",)]
            picks = {"options": (*options, ("no", "Not now")), "value": options[0][0]}
            inputs.append(sdk.Input(name=name, label=plan.held.name, **picks))
        text = f"{me.token.hp} of {me.token.max_hp} HP."
        each = f"d{sides}{me.sheet.modifier('con'):+}".replace("-", "−")
        text += f" Each hit die heals {each}, and none is spent once you are unhurt." * bool(left)
        choices = sdk.choice("Rest", "rest", best=True), sdk.choice("Spend nothing", "decline")
        rolls = f"{left}d{sides}" if left else None
        return sdk.Offer(text=text, choices=choices, inputs=tuple(inputs), dice=rolls)

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        reply = super().accept(known, token, reply)
        for each in self.offer(known, token).inputs:
            allowed = [value for value, _ in each.options]
            if str(reply.fields.get(each.name, each.value)) not in allowed:
                raise Refusal("invalid", f"{each.name}: choose from {', '.join(allowed)}.")
        return reply

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        for token in [each.token for each in self._present(draft)]:
            reply = replies.get(token.id) or Reply(choice="rest")
            if reply.choice == "rest":
                me = Combatant.of(draft, token)
                usual = len(reply.rolled) or _worth_spending(me)
                _spend(
                    draft, me, max(int(reply.fields.get("dice", usual)), len(reply.rolled)), reply
                )
                yield from _recover(draft, token, reply)


def _spend(draft: Draft, me: Combatant, count: int, reply: Reply) -> None:
    token, cup, con = me.token, dice.Cup(draft, reply.rolled), me.sheet.modifier("con")
    gains, sums = list[int](), list[Span]()
    wanted = 0 if "no_healing" in me.rules else token.max_hp - token.hp
    while len(gains) < min(count, hit_dice_left(me)) and sum(gains) < wanted:
        face = cup.die(hit_dice_of(me)[1])
        sums += [Span(text=" + " if gains else ""), Span(text=str(face), style="die")]
        gains.append(max(1, face + con))
    if not gains:
        return
    spent = me.tally.spent
    change_tally(draft, token, spent=spent | {HIT_DICE: spent.get(HIT_DICE, 0) + len(gains)})
    each = f", each {con:+}".replace("-", "−") * bool(con)
    shown = dice.only_for(dice.sums_known_to(token), [*sums, f"{each}: "])
    said = f" spends {len(gains)} hit {'die' if len(gains) == 1 else 'dice'}\n"
    sdk.heal(draft, token, sum(gains), token, said, *shown, notes=[*cup.mark(), *cup.left_over()])


def _recover(draft: Draft, token: Token, reply: Reply) -> list[Begin]:
    steps = []
    for name, plan in _recoveries(draft, token.id).items():
        if (picked := reply.fields.get(name)) != "no":
            me = Combatant.of(draft, token)
            chosen = plan._replace(option=picked) if picked in plan.held.feature.options else plan
            use, feature = prepared(me, chosen)
            use = paid_for(draft, me, chosen, use, feature)
            steps.append(Begin.of(use, feature, chosen, [token.id]))
    return steps
