"""The turn order. It tracks who has acted, so no change to it skips or repeats a turn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.area_time import count_zones_down
from combat.table.engine.conditions import count_down
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import LeftFight, RoundBegan, RoundEnded, TurnBegan, TurnEnded
from combat.table.engine.steps import Replies, Step
from combat.table.engine.world import Known, World
from combat.table.indexes.occupancy import mounts_of, riders_by_mount
from combat.table.state.entities import Fight, Slot, Token


class TurnOrder:
    """Who goes next. This one takes the slots in their order, and a rule set can bring another."""

    # The ways in which the GM can start a fight, beside the usual one.
    openings: ClassVar[Mapping[str, str]] = {}
    has_initiative: ClassVar[bool] = True  # if not, the slots’ numbers and order decide nothing
    binding: ClassVar[bool] = True  # if not, it is a reminder, and anyone acts at any time
    shares_turns: ClassVar[bool] = True  # tokens that share an initiative act in one turn

    def begin(self, draft: Draft, fight: Fight, opening: str | None) -> None:
        begin_round(draft, fight.round, "Round 1")
        self.advance(draft, fight)

    def take(self, draft: Draft, token: Token) -> bool:
        """Called as a token is about to act. False if what happens first holds it up."""
        return True

    def end_turn(self, draft: Draft, token: Token | None) -> None:
        """`token` is the one whose turn the seat means to end, if it named one."""
        acting = [draft[each] for each in current_fight(draft).acting]
        own = [each for each in acting if each.obeys(draft.seat)]
        if not (own or draft.seat.is_gm) or token not in (None, *own):
            raise Refusal("not_your_turn", f"It is {self.whose(draft.known())} turn.")
        draft.check_not_waiting()
        # Of a group, a player ends the turn only for their own.
        others = tuple(each.id for each in own[1:])
        play(draft, [EndOfTurn(token=each.id, others=others) for each in own[:1]])

    def advance(self, draft: Draft, fight: Fight) -> None:
        """Put the fight, with the turn passed on from one that has ended or left."""
        _next_turn(draft, fight)

    def finish(self, draft: Draft) -> None:
        draft.check_not_waiting()
        draft.put(*(token.refilled() for token in on_every_floor(draft)))
        draft.tell("The fight is over", kind="round")
        draft.drop(current_fight(draft))

    def merged(self, fight: Fight, other: Fight) -> Json:
        """The details of a fight that has come upon another, and takes it in."""
        return fight.details

    def title(self, fight: Fight) -> str:
        return f"Round {fight.round}"

    def whose(self, known: Known) -> str:
        token = known.fighter(next(iter(current_fight(known).acting), None))
        return f"{token.name}’s" if token else "the GM’s"

    def why_not(self, known: Known, token: Token) -> str:
        """For a token that may not act now."""
        return f"It is {self.whose(known)} turn, not {token.name}’s."


def begin(
    draft: Draft, tokens: Sequence[Token], unaware: Iterable[str] = (), opening: str | None = None
) -> None:
    slots = _in_order(_new_slots(draft, tokens, ()))
    spread = dict.fromkeys(token.scene for token in tokens if token.scene != draft.scene.id)
    fight = Fight(id=draft.scene.id, spread=tuple(spread), slots=slots, unaware=tuple(unaware))
    if spread:
        # So that every floor is told how it opens.
        draft.put(fight)
    draft.rules.order.begin(draft, fight, opening)


def on_every_floor(truth: Truth) -> list[Token]:
    """All the tokens on the scenes that the fight spans, in it or not."""
    floors = truth.floors
    return [token for token in truth.state.tokens.values() if token.scene in floors]


class _TurnStep(Step):
    """It stands wherever its token is, which may have fallen to another floor meanwhile."""

    token: str
    others: tuple[str, ...] = ()  # of its group

    def stands(self, truth: Truth) -> bool:
        return truth.fighter(self.token) is not None


class EndOfTurn(_TurnStep):
    tag = "core.end_of_turn"

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        tokens = list(filter(None, map(draft.fighter, (self.token, *self.others))))
        for token in tokens:
            draft.announce(TurnEnded(token))
        # The answers on other floors must also come before the turn passes on.
        for scene in dict.fromkeys(t.scene for t in tokens if t.scene != draft.scene.id):
            with draft.on(scene):
                play(draft, ())
        yield PassTurn(token=self.token, others=self.others)


class PassTurn(_TurnStep):
    tag = "core.pass_turn"

    def run(self, draft: Draft, replies: Replies) -> None:
        # An undo can have brought back another waiting action, which keeps the turn where it is.
        if not draft.fight or self.token not in draft.fight.acting or draft.waiting:
            return
        ending = [each for each in draft.fight.acting if each in (self.token, *self.others)]
        for token in ending:
            count_down(draft, "turn_end", draft[token])
            draft.put(draft[token].refilled())
        fight = current_fight(draft)
        turn = [slot for slot in fight.slots if slot.id in (fight.current, *fight.together)]
        fight = fight.but(done=(*fight.done, *(s.id for s in turn if s.token in ending)))
        _go_on_with(draft, fight, [slot.id for slot in turn if slot.token not in ending])


def _go_on_with(draft: Draft, fight: Fight, slots: Sequence[str]) -> None:
    """Those that are left of a turn. With none, it passes on."""
    if slots:
        draft.put(fight.but(current=slots[0], together=slots[1:]))
    else:
        draft.rules.order.advance(draft, fight.but(together=()))


def begin_turn(draft: Draft, token: Token) -> None:
    for mount in mounts_of(draft.state.tokens, token):
        if draft.fights(mount):
            break
        draft.put(mount.refilled())
    count_down(draft, "turn_start", token)
    draft.announce(TurnBegan(draft[token]))


def end_round(draft: Draft, number: int) -> None:
    count_down(draft, "round_end")
    for scene in draft.floors:
        with draft.on(scene):
            draft.announce(RoundEnded(number))
            count_zones_down(draft)


def begin_round(draft: Draft, number: int, title: str) -> None:
    draft.tell(title, kind="round")
    for scene in draft.floors:
        with draft.on(scene):
            draft.announce(RoundBegan(number))


def takes_part(token: Token) -> bool:
    """Whether it fights unless the GM says otherwise."""
    return not (token.thing or token.bystander)


def join(draft: Draft, tokens: Sequence[Token]) -> None:
    """Those whose place has already gone by wait for the next round."""
    fight = current_fight(draft)
    arriving = [token for token in tokens if takes_part(token) and not draft.fights(token)]
    new = _new_slots(draft, arriving, fight.slots)
    slots = _in_order([*fight.slots, *new])
    passed: Sequence[Slot] = ()
    if fight.current and draft.rules.order.has_initiative:
        passed = slots[: [slot.id for slot in slots].index(fight.current)]
    draft.put(fight.but(slots=slots, done=(*fight.done, *(s.id for s in new if s in passed))))


def take_in(draft: Draft, other: Fight) -> None:
    """Another fight becomes part of this one. Whoever has yet to act in it still has a turn."""
    fight = current_fight(draft)
    draft.drop(other)
    draft.put(
        fight.but(
            spread=(*fight.spread, *other.scenes),
            slots=_in_order([*fight.slots, *_grouped(draft, other.slots, fight.slots)]),
            done=(*fight.done, *other.done),
            unaware=(*fight.unaware, *other.unaware),
            details=draft.rules.order.merged(fight, other),
        )
    )


def leave(draft: Draft, token: Token) -> None:
    fight = current_fight(draft)
    if token.id not in fight.fighters:
        return
    slots = tuple(slot for slot in fight.slots if slot.token != token.id)
    together = [slot.id for slot in slots if slot.id in fight.together]
    unaware = [each for each in fight.unaware if each != token.id]
    rest = fight.but(slots=slots, together=together, unaware=unaware)
    if not slots:
        draft.drop(fight)
    elif fight.token != token.id:
        draft.put(rest)
    else:
        _go_on_with(draft, rest, together)


def step_out(draft: Draft, token: Token) -> None:
    """Of the fight, though not off the mat."""
    fight = current_fight(draft)
    draft.check_free(token)
    if token.id in fight.acting:
        draft.check_not_waiting()
    draft.tell(token, " leaves the fight", kind="notice")
    if fight.fighters == {token.id}:
        draft.rules.order.finish(draft)
        return
    leave(draft, token)
    draft.put(draft[token].refilled())
    draft.announce(LeftFight(draft[token], fight))


def set_initiative(draft: Draft, token: Token, initiative: float) -> None:
    """For all who share it."""
    fight, group = current_fight(draft), token.turn_group
    own = {s.id for s in fight.slots if s.token == token.id or (group and s.group == group)}
    slots = (s.but(initiative=initiative) if s.id in own else s for s in fight.slots)
    draft.put(fight.but(slots=_in_order(slots)))


def start_from_the_top(draft: Draft) -> None:
    """While initiatives are still being typed, the first turn belongs to whoever is first."""
    fight = current_fight(draft)
    begun = any(draft[token].spent or draft[token].used for token in fight.acting)
    if fight.round == 1 and not (fight.done or begun or draft.waiting):
        able = (slot.token for slot in _able(draft, fight))
        if next(able) not in fight.acting:
            draft.rules.order.advance(draft, fight)


def regroup(draft: Draft) -> None:
    """After tokens have begun or ceased to share an initiative. A group takes its first place."""
    fight = current_fight(draft)
    draft.put(fight.but(slots=_in_order(_grouped(draft, fight.slots, ()))))


def _new_slots(draft: Draft, tokens: Sequence[Token], held: Sequence[Slot]) -> list[Slot]:
    return _grouped(draft, draft.rules.slots(draft, tokens), held)


def _grouped(draft: Draft, slots: Iterable[Slot], held: Sequence[Slot]) -> list[Slot]:
    numbers, grouped = {slot.group: slot.initiative for slot in held}, []
    for slot in slots:
        group = draft[slot.token].turn_group
        number = numbers.setdefault(group, slot.initiative) if group else slot.initiative
        grouped.append(slot.but(group=group, initiative=number))
    return grouped


def _in_order(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    """Among equals, a group stays together."""
    slots, firsts = list(slots), dict[str, int]()
    for place, slot in enumerate(slots):
        firsts.setdefault(slot.group or slot.id, place)
    return tuple(sorted(slots, key=lambda slot: (-slot.initiative, firsts[slot.group or slot.id])))


def current_fight(world: World) -> Fight:
    if world.fight is None:
        raise Refusal("invalid", "There is no fight going on.")
    return world.fight


def check_turn(world: World, token: Token) -> None:
    fight = world.fight if world.rules.order.binding and world.fights(token) else None
    if fight and not token.waived and not world.rules.may_act(fight, token):
        world.breach("not_your_turn", world.rules.order.why_not(world.known(), token))


def check_is_up(world: World, token: Token) -> None:
    """For beginning or ending a turn, which means nothing for a token that does not have one."""
    fight = current_fight(world)
    check_fights(world, token)
    if not world.rules.may_act(fight, token):
        raise Refusal("not_your_turn", world.rules.order.why_not(world.known(), token))


def check_fights(world: World, token: Token) -> None:
    if token.id not in current_fight(world).fighters:
        raise Refusal("invalid", f"{token.name} is not in the fight.")


def check_can_act(world: World, token: Token) -> None:
    """It is the token's turn, or there is no fight; and it is neither busy nor helpless."""
    check_turn(world, token)
    world.check_free(token)
    if token.helpless and not token.waived:
        world.breach("forbidden", f"{token.name} is {'down' if token.down else 'helpless'}.")


def _able(draft: Draft, fight: Fight) -> list[Slot]:
    """Or else the next best, since a fight is always at someone's turn."""
    tokens = draft.state.tokens
    aware = [slot for slot in fight.slots if slot.token not in fight.unaware] or list(fight.slots)
    return [slot for slot in aware if draft.rules.has_turns(tokens[slot.token])] or aware


def _next_turn(draft: Draft, fight: Fight) -> None:
    tokens, able = draft.state.tokens, _able(draft, fight)
    slot = next((slot for slot in able if slot.id not in fight.done), None)
    if slot is None:
        for fallen in dict.fromkeys(s.token for s in fight.slots if s.id not in fight.done):
            count_down(draft, "turn_start", tokens[fallen])
            count_down(draft, "turn_end", tokens[fallen])
        end_round(draft, fight.round)
        slot, fight = able[0], fight.but(round=fight.round + 1, done=())
        begin_round(draft, fight.round, f"Round {fight.round}")
    alike = slot.group and draft.rules.order.shares_turns
    group = [s for s in able if s.group == slot.group and s.id not in fight.done] if alike else []
    draft.put(fight.but(current=slot.id, together=[s.id for s in group if s != slot]))
    ridden = riders_by_mount(draft.state.tokens)
    for token in [draft[each] for each in current_fight(draft).acting]:
        # What its rider has spent of its points since its last turn stays spent.
        draft.put(token.refilled().but(spent=token.spent if token.id in ridden else 0))
        begin_turn(draft, draft[token])
