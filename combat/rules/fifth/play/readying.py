"""A readied action. It is a reaction that a condition grants, and is offered at its trigger."""

from collections.abc import Iterator
from typing import Literal

from combat import sdk
from combat.rules.fifth.blocks.features import (
    Attack,
    Damage,
    End,
    Feature,
    Give,
    Save,
    Walk,
    Wield,
    every,
)
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import CONCENTRATING, Use, mark_of
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.effects import Doing, Steps, start
from combat.rules.fifth.play.marks import concentrate, concentration_of, give_to, stop_concentrating
from combat.rules.fifth.play.movement import speed_of
from combat.rules.fifth.play.preparing import paid_for, prepared
from combat.rules.fifth.play.targets import (
    aimed_at,
    are_foes,
    caught_by,
    is_secret,
    is_walled_off,
    spreading_from,
)
from combat.rules.fifth.play.using import Begin
from combat.sdk import Draft, Known, Refusal, Replies, Step, Token, Truth, World, events
from combat.sdk.mat import CELL_FT, Navigator, hindered

Cue = Literal["reach", "attack", "other"]
READY = "Ready"
_HOLDING = "a readied spell"


def range_of(feature: Feature) -> int | None:
    """Within which a foe sets it off. None for what is not aimed at one."""
    harms = any(isinstance(it, Attack | Save | Damage | Wield) for it in every(feature.effects))
    if feature.aim not in ("creature", "area") or not harms:
        return None
    spread = least(feature.area.feet) if feature.area else None
    return feature.reach_ft or feature.range_ft or spread


def get_ready(draft: Draft, token: Token, use: Use, feature: Feature, cue: Cue) -> None:
    """It has been paid for, and its formulas are filled in."""
    paid = {"level": None, "limit": None, "spends": None, "spends_slot": False, "any_price": False}
    held = feature.but(
        name=f"Readied {use.name}"[:80],
        cost="reaction",
        tags=(*feature.tags[:28], "readied", f"on {cue}"),
        effects=(*feature.effects[:19], End(on="self")),
        options=(),
        triggers=(),
        **paid,
    )
    if feature.level is not None:
        concentrate(draft, Use(name=_HOLDING, token=token.id, concentration=draft.new_id()))
    kept = use.but(name=READY, concentration=None)
    give_to(draft, token, kept, Give(name=READY, grants=(held,), until="turn_start"))


def _is_ready(token: Token) -> bool:
    return any(each.name == READY and each.details for each in token.conditions)


def _readied(me: Combatant) -> Held | None:
    return next((it for it in me.features if it.granted and it.granted[0] == READY), None)


def _can_strike(truth: Truth, me: Combatant, held: Held, foe: Token) -> bool:
    feet = range_of(held.feature)
    if feet is None or truth.feet_between(me.token, foe) > feet or foe.down:
        return False
    return me.sees(Combatant(truth, foe)) and not is_walled_off(truth, me.token, foe)


def _watching(truth: Truth, foe: Token, cue: Cue, was: Token | None = None) -> Iterator[Step]:
    for token in truth.tokens(_is_ready):
        me = Combatant(truth, token)
        held = _readied(me) if are_foes(token, foe) and costs.has_reaction(me) else None
        if not (held and f"on {cue}" in held.feature.tags and _can_strike(truth, me, held, foe)):
            continue
        if was and _can_strike(truth, me, held, was):
            continue
        # A pause would betray one that is unseen, so the GM is only told.
        yield (Missed if is_secret(truth, token, foe) else Spring)(token=token.id, target=foe.id)


def on_entered(truth: Truth, event: events.Entered) -> Iterator[Step]:
    steps = _watching(truth, event.token, "reach", event.was)
    # Any step at all would pause the walk, so what was missed is told when that is over.
    return (each for each in steps if isinstance(each, Spring))


def on_walked(truth: Truth, event: events.Moved) -> Iterator[Step]:
    steps = _watching(truth, event.token, "reach", event.way[0]) if event.way else ()
    return (each for each in steps if isinstance(each, Missed))


def on_attack(truth: Truth, attacker: Token) -> Iterator[Step]:
    return _watching(truth, attacker, "attack")


class Missed(Step):
    tag = "fifth.ready_unoffered"
    token: str
    target: str

    def run(self, draft: Draft, replies: Replies) -> None:
        said = " is unseen, so it was not offered its readied action against "
        draft.tell(draft[self.token], said, draft[self.target], kind="notice", to=sdk.GM)


class Spring(Step):
    tag = "fifth.readied"
    token: str
    target: str

    def stands(self, truth: Truth) -> bool:
        if not super().stands(truth):
            return False
        me = Combatant.of(truth, self.token)
        held = _readied(me) if costs.has_reaction(me) else None
        return bool(held) and not truth[self.target].down

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        return [sdk.Ask("readied", self.token)]

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} was ready for {known[self.target].name}"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        held = _readied(Combatant.of(known, token))
        take = sdk.choice(held.name if held else "Act", "act", "your reaction", best=True)
        rolls = "1d20" if held and held.feature.attack else None
        choices = take, sdk.choice("Wait", "decline")
        return sdk.Offer(text="Take the readied action?", choices=choices, dice=rolls)

    def run(self, draft: Draft, replies: Replies) -> Steps:
        me, reply = Combatant.of(draft, self.token), replies[self.token]
        if reply.choice != "act" or (held := _readied(me)) is None:
            return ()
        use, feature = prepared(me, plan := costs.plan_of(me, held))
        use, aimed, targets = use.but(rolled=reply.rolled), None, [self.target]
        if feature.area:
            known = draft.player_of(me.token) or draft.known(draft.seat.but(role="gm"))
            at = draft[self.target].at
            try:
                aimed = aimed_at(
                    known, me.token, feature.area, bool(feature.range_ft), at, None, None
                )
            except Refusal as refusal:
                draft.tell(me.token, f" must aim it by hand: {refusal.message}", to=use.sums_to)
                return ()
            use = spreading_from(use, aimed.aim.template(known))
            targets = [each.id for each in caught_by(draft, known, me.token, aimed)]
        elif feature.repeats:
            targets *= least(feature.targets)
        use = paid_for(draft, me, plan, use, feature)
        return [Begin.of(use, feature, plan, targets).but(aimed=aimed)]


def on_ended(truth: Truth, event: events.ConditionEnded) -> Iterator[Step]:
    """A readied spell and the concentration that holds it end together."""
    mark = mark_of(event.condition) if event.condition.name in (READY, CONCENTRATING) else None
    if mark and mark.use.name in (READY, _HOLDING):
        yield Unready(token=event.token.id, lost=mark.use.name == _HOLDING)


class Unready(Step):
    tag = "fifth.unready"
    token: str
    lost: bool  # its concentration

    def run(self, draft: Draft, replies: Replies) -> None:
        token = draft[self.token]
        kept = concentration_of(token)
        holds = kept is not None and kept.name == _HOLDING
        if self.lost and not holds:
            sdk.end_condition(draft, token, READY)
        elif holds and not _is_ready(token):
            stop_concentrating(draft, token)


def way_to(world: World, token: Token, to: sdk.Cell) -> list[sdk.Cell]:
    return Navigator(hindered(world, world.mat(), token), token.creature).route(to).cells


@start.register
def _walk(effect: Walk, doing: Doing) -> Steps:
    draft, to, token = doing.draft, doing.use.to, doing.draft.find(doing.use.token)
    if not (to and token):
        return ()
    try:
        cells = way_to(draft.player_of(token) or draft, token, to)
    except Refusal:
        draft.tell(token, " finds no way there, and stays")
        return ()
    points = least(effect.feet) // CELL_FT if effect.feet else speed_of(token)
    return [sdk.Movement(token=token.id, cells=tuple(cells), cause="walk", points=points)]
