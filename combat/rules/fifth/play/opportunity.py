"""Opportunity attacks: who would get one, and the prompt that pauses the walk."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from combat import sdk
from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.blocks.terms import Edge
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.attacks import shot_of
from combat.rules.fifth.play.carrying import captor_of
from combat.rules.fifth.play.d20 import EDGE_INPUT
from combat.rules.fifth.play.effects import Steps
from combat.rules.fifth.play.manners import habits
from combat.rules.fifth.play.preparing import paid_for, prepared
from combat.rules.fifth.play.summaries import joined, numbers_of
from combat.rules.fifth.play.targets import are_foes, is_secret, is_walled_off
from combat.rules.fifth.play.using import Begin
from combat.sdk import Draft, Known, Refusal, Replies, Reply, Step, Token, World, choice, dice
from combat.sdk.mat import CELL_FT, SPAN, Threat

OPPORTUNITY = "Opportunity attacks"  # in a sheet's `manners`
_LONGEST_REACH = 16  # cells, with its own span, beyond which no foe is looked at
_STEPS_AT_ONCE = 6
_MOST_KEPT = 2048
# By the id of a sheet, which is held so that the id stays its own.
_reaches: dict[int, tuple[sdk.Json, int]] = {}


def melee_attacks(me: Combatant) -> list[Held]:
    """Its own first, and the unarmed strike that anyone has last."""
    own = (each for each in me.features if each.feature.cost == "attack")
    return [each for each in own if each.feature.attack and each.feature.reach_ft]


def _reach_of(foe: Combatant) -> int:
    return max((each.feature.reach_ft or 0 for each in melee_attacks(foe)), default=0)


def _rides(token: Token) -> bool:
    return token.riding is not None


def _party(world: World, mover: Token) -> list[Token]:
    """A mount and its riders, any of whom can be struck when it provokes."""
    party = [mover]
    riders = world.tokens(_rides)
    for each in party if riders else ():
        party += [it for it in riders if it.riding == each.id]
    return party


def _exposed(foe: Token, party: Sequence[Token]) -> list[Token]:
    """The riders first."""
    return [it for it in reversed(party) if are_foes(foe, it) and not (it.thing or it.down)]


class _Watch:
    """One foe, and those whom it might strike. What owes nothing to the place is asked once."""

    def __init__(self, world: World, token: Token, party: Sequence[Token]) -> None:
        self.world, self.foe, self.party = world, Combatant(world, token), party

    @cached_property
    def _marks(self) -> list[Token]:
        foe = self.foe
        if not costs.has_reaction(foe) or "no_opportunity_attacks" in foe.rules:
            return []
        if foe.sheet.manners.get(OPPORTUNITY) == "never":
            return []
        if any("no_opportunity" in Combatant(self.world, each).rules for each in self.party):
            return []
        # One that is being dragged along is never left.
        if captor_of(foe.token) or any(foe.has_from(each.id, "Grappled") for each in self.party):
            return []
        return [it for it in _exposed(foe.token, self.party) if not foe.has_from(it.id, "Charmed")]

    def strikes(self, here: Token) -> bool:
        place = {"at": here.at, "altitude_ft": here.altitude_ft}
        marks = (Combatant(self.world, it.model_copy(update=place)) for it in self._marks)
        return any(map(self.foe.sees, marks)) and not is_walled_off(
            self.world, self.foe.token, here
        )


def threats_to(world: World, mover: Token, within: int) -> list[Threat]:
    """By what `world` knows, to which a creature whose sheet is secret reaches 5 ft."""
    fight = world.fight
    if fight is None:
        return []
    party, found, (x, y) = _party(world, mover), [], mover.at
    own, within = {it.id for it in party}, within + SPAN[mover.fills]
    allied = {mover.side} if len(party) == 1 else set()
    for token in world.tokens_near(mover.at, within + _LONGEST_REACH):
        feet = _reach_known(world, token) if token.side not in allied else 0
        apart = max(abs(token.at[0] - x), abs(token.at[1] - y))
        if not feet or apart > within + feet // CELL_FT + SPAN[token.size] or token.id in own:
            continue
        if (
            token.id in fight.fighters
            and not (token.helpless or token.away)
            and _exposed(token, party)
        ):
            found.append(Threat(token, feet, _Watch(world, token, party).strikes))
    return found


def _reach_known(world: World, token: Token) -> int:
    """It is asked of everyone near every walk, so it is kept for as long as the sheet is."""
    if token.conditions and any(each.details for each in token.conditions):
        return _reach_of(Combatant(world, token))
    kept = _reaches.get(id(token.sheet))
    if kept is None:
        if len(_reaches) >= _MOST_KEPT:
            _reaches.clear()
        kept = _reaches[id(token.sheet)] = token.sheet, _reach_of(Combatant(world, token))
    return kept[1]


def _threats_on_the_way(truth: sdk.Truth, here: Token) -> list[Threat]:
    """They are found once for several steps, unless the walk is a long one."""
    start = truth[here]
    within = _STEPS_AT_ONCE * (1 + truth.grid.steps(start.at, here.at) // _STEPS_AT_ONCE)
    return truth.state.derive(
        (threats_to, here.id, within), lambda: threats_to(truth, start, within)
    )


def _strikes_unseen(truth: sdk.Truth, foe: Token) -> bool:
    """Only if the GM has said so, and has not hidden it."""
    return not foe.hidden and Combatant(truth, foe).sheet.manners.get(OPPORTUNITY) == "always"


def _offered(truth: sdk.Truth, foe: Token, mover: Token) -> list[Step]:
    """Even a pause with no prompt would betray a foe that the mover's player does not see."""
    if is_secret(truth, foe, mover) and not _strikes_unseen(truth, foe):
        return []
    first, *others = (it.id for it in _exposed(foe, _party(truth, mover)))
    return [Opportunity(token=foe.id, target=first, others=others)]


def on_leaving(truth: sdk.Truth, here: Token, there: Token) -> Iterator[Step]:
    """A rider's steps are its mount's, which provokes once for both."""
    for threat in () if here.riding else _threats_on_the_way(truth, here):
        if threat.is_provoked(truth, here, there):
            yield from _offered(truth, threat.token, here)


def on_departing(truth: sdk.Truth, mover: Token) -> Iterator[Step]:
    """By a passage it leaves everyone's reach."""
    for threat in threats_to(truth, mover, 0):
        if threat.reaches(truth, mover) and threat.strikes(mover):
            unoffered = Unoffered(token=threat.token.id, target=mover.id)
            yield from _offered(truth, threat.token, mover) or [unoffered]


def _is_unseen(token: Token) -> bool:
    return token.hidden or token.invisible


def passed_unseen(truth: sdk.Truth, way: Sequence[Token]) -> Iterator[Step]:
    """The GM is told of the attacks that were not offered."""
    mover = way[0]
    if mover.riding or not truth.tokens(_is_unseen):
        return
    for threat in threats_to(truth, mover, len(way)):
        provoked = (threat.is_provoked(truth, *step) for step in pairwise(way))
        if _is_unseen(threat.token) and any(provoked) and not _offered(truth, threat.token, mover):
            yield Unoffered(token=threat.token.id, target=mover.id)


class Unoffered(Step):
    tag = "fifth.unoffered"
    token: str
    target: str

    def run(self, draft: Draft, replies: Replies) -> None:
        said = " is unseen, so it was not offered its opportunity attack on "
        draft.tell(draft[self.token], said, draft[self.target], kind="notice", to=sdk.GM)


class _Answer(sdk.Model):
    choice: str
    rolled: dice.Rolled = ()
    name: str | None = None
    target: str | None = None
    edge: Edge | None = None


class Opportunity(Step):
    tag = "fifth.opportunity"
    token: str
    target: str
    others: tuple[str, ...] = ()  # its mount, or those who ride with it

    def stands(self, truth: sdk.Truth) -> bool:
        """An earlier one may have felled the mover."""
        if not super().stands(truth) or truth[self.target].down:
            return False
        return costs.has_reaction(Combatant.of(truth, self.token))

    def _attacks(self, world: World) -> list[Held]:
        me, target = Combatant.of(world, self.token), Combatant.of(world, self.target)
        usable = [it for it in melee_attacks(me) if costs.can_pay(me, self._plan(me, it))]
        reaching = [it for it in usable if (it.feature.reach_ft or 0) >= me.feet_to(target)]
        return reaching or usable

    def _plan(self, me: Combatant, held: Held) -> costs.Plan:
        return costs.plan_of(me, held)._replace(cost="reaction")

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        manner = Combatant.of(draft, self.token).sheet.manners.get(OPPORTUNITY)
        return [] if manner == "always" else [sdk.Ask("opportunity", self.token)]

    def title(self, known: Known) -> str:
        return f"{known[self.target].name} is leaving {known[self.token].name}’s reach"

    def _outlook(self, me: Combatant, target: Combatant, held: Held) -> str:
        known, (use, feature) = me.world.known(), self._prepared(me, held)
        assert feature.attack
        shot = shot_of(me, target, use, feature.attack)
        chance = dice.percent(shot.d20.chance(target.ac + shot.cover.bonus, attack=True))
        edge = shot.d20.edge != "none" and shot.d20.edge
        return joined(numbers_of(known, use, feature), edge, known.reads(target.token) and chance)

    def _prepared(self, me: Combatant, held: Held) -> tuple[Use, Feature]:
        use, feature = prepared(me, self._plan(me, held))
        return use.but(tags=(*use.tags, "opportunity", "melee")), feature

    def offer(self, known: Known, token: str) -> sdk.Offer:
        usable = self._attacks(known)
        names = [each.name for each in usable]
        attacks = tuple((name, name) for name in names)
        inputs = [
            sdk.Input(name="name", label="With", options=attacks, value=it) for it in names[:1]
        ]
        marks = [(it.id, it.name) for it in map(known.find, (self.target, *self.others)) if it]
        if len(marks) > 1:
            inputs.append(sdk.Input(name="target", label="At", options=marks, value=marks[0][0]))
        me, target = Combatant.of(known, self.token), Combatant.of(known, self.target)
        details = {each.name: joined(each.name, self._outlook(me, target, each)) for each in usable}
        strike = choice("Attack", "attack", next(iter(details.values()), ""), best=True)
        return sdk.Offer(
            text="Make an opportunity attack?",
            choices=(strike.but(details={"name": details}), choice("Let it go", "decline")),
            inputs=[it.but(folded=it.name != "target") for it in (*inputs, EDGE_INPUT)],
            dice="1d20",
            habits=habits(token, OPPORTUNITY, "attack", always="Attack", never="Let it go"),
        )

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        reply = reply.but(
            fields={name: value for name, value in reply.fields.items() if value != ""}
        )
        names = [each.name for each in self._attacks(known)]
        answer = reply.read_as(_Answer)
        if answer.name not in (None, *names):
            raise Refusal("invalid", f"name: choose from {', '.join(names)}.")
        if answer.target and not (
            answer.target in (self.target, *self.others) and known.find(answer.target)
        ):
            raise Refusal("invalid", "target: choose the mount or one of its riders.")
        if answer.choice != "attack" and answer.rolled:
            raise Refusal("invalid", "rolled: this answer rolls no dice.")
        return super().accept(known, token, reply)

    def run(self, draft: Draft, replies: Replies) -> Steps:
        reply, me = replies.get(self.token), Combatant.of(draft, self.token)
        answer = reply.read_as(_Answer) if reply else _Answer(choice="attack")
        held = next((it for it in self._attacks(draft) if answer.name in (None, it.name)), None)
        if answer.choice != "attack" or held is None:
            return ()
        (use, feature), plan = self._prepared(me, held), self._plan(me, held)
        use = paid_for(draft, me, plan, use.but(rolled=answer.rolled, edge=answer.edge), feature)
        return [Begin.of(use, feature, plan, [answer.target or self.target])]
