"""Opportunity attacks: who would get one, and the prompt that pauses the walk."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from combat import sdk
from combat.rules.fifth.blocks.terms import Edge
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.d20 import EDGE_INPUT
from combat.rules.fifth.play.effects import Steps
from combat.rules.fifth.play.targets import are_foes, is_secret, is_walled_off
from combat.rules.fifth.play.using import Begin, paid_for, prepared
from combat.sdk import Draft, Known, Refusal, Replies, Reply, Step, Token, World, choice, dice
from combat.sdk.mat import CELL_FT, SPAN

OPPORTUNITY = "Opportunity attacks"  # in a sheet's `manners`
_LONGEST_REACH = 12  # cells, beyond which no foe is looked at


def melee_attacks(me: Combatant) -> list[Held]:
    """Its own first, and the unarmed strike that anyone has last."""
    own = (each for each in me.features if each.feature.cost == "attack")
    return [each for each in own if each.feature.attack and each.feature.reach_ft]


def _is_near(one: Token, other: Token, cells: float) -> bool:
    far = cells + SPAN[one.fills] + SPAN[other.fills]
    return abs(one.at[0] - other.at[0]) <= far and abs(one.at[1] - other.at[1]) <= far


def provoked(world: World, foes: Sequence[Token], here: Token, there: Token) -> list[Token]:
    """Those of these whose reach it leaves with this step, and who could strike."""
    found = []
    for token in (it for it in foes if _is_near(it, here, _LONGEST_REACH)):
        foe = Combatant(world, token)
        reach = max((each.feature.reach_ft or 0 for each in melee_attacks(foe)), default=0)
        if not _is_near(token, here, reach / CELL_FT):
            continue
        if world.feet_between(token, here) <= reach < world.feet_between(token, there):
            mover, manner = Combatant(world, here), foe.sheet.manners.get(OPPORTUNITY)
            ready = costs.has_reaction(foe) and "no_opportunity_attacks" not in foe.rules
            open_to_it = ready and manner != "never" and "no_opportunity" not in mover.rules
            if open_to_it and foe.sees(mover) and not is_walled_off(world, token, here):
                found.append(token)
    return found


def foes_of(world: World, mover: Token) -> list[Token]:
    fight = world.fight
    if fight is None or mover.thing:
        return []
    others = (it for it in world.tokens() if it.id in fight.fighters and not (it.down or it.away))
    return [it for it in others if are_foes(mover, it)]


def _strikes_unseen(truth: sdk.Truth, foe: Token) -> bool:
    """Only if the GM has said so, and has not hidden it."""
    return not foe.hidden and Combatant(truth, foe).sheet.manners.get(OPPORTUNITY) == "always"


def on_leaving(truth: sdk.Truth, here: Token, there: Token) -> Iterator[Step]:
    """Even a pause with no prompt would betray a foe that the mover's player does not see."""
    foes = truth.state.derive((foes_of, here.id), lambda: foes_of(truth, here))
    for foe in provoked(truth, foes, here, there):
        if not is_secret(truth, foe, here) or _strikes_unseen(truth, foe):
            yield Opportunity(token=foe.id, target=here.id)


def passed_unseen(truth: sdk.Truth, way: Sequence[Token]) -> Iterator[Step]:
    """The GM is told of the attacks that were not offered."""
    mover = way[0]
    foes = [it for it in foes_of(truth, mover) if it.hidden or it.invisible]
    found = (
        {it.id: it for step in pairwise(way) for it in provoked(truth, foes, *step)} if foes else {}
    )
    for foe in found.values():
        if is_secret(truth, foe, mover):
            yield Unoffered(token=foe.id, target=mover.id)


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
    edge: Edge | None = None


class Opportunity(Step):
    tag = "fifth.opportunity"
    token: str
    target: str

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

    def offer(self, known: Known, token: str) -> sdk.Offer:
        names = [each.name for each in self._attacks(known)]
        attacks = tuple((name, name) for name in names)
        inputs = [
            sdk.Input(name="name", label="With", options=attacks, value=it) for it in names[:1]
        ]
        strike = choice("Attack", "attack", "your reaction", best=True)
        return sdk.Offer(
            text="An opportunity attack?",
            choices=(strike.but(inputs=(*inputs, EDGE_INPUT)), choice("Let it go", "decline")),
            dice="1d20",
        )

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        reply = reply.but(
            fields={name: value for name, value in reply.fields.items() if value != ""}
        )
        names = [each.name for each in self._attacks(known)]
        if reply.read_as(_Answer).name not in (None, *names):
            raise Refusal("invalid", f"name: choose from {', '.join(names)}.")
        return super().accept(known, token, reply)

    def run(self, draft: Draft, replies: Replies) -> Steps:
        reply, me = replies.get(self.token), Combatant.of(draft, self.token)
        answer = reply.read_as(_Answer) if reply else _Answer(choice="attack")
        held = next((it for it in self._attacks(draft) if answer.name in (None, it.name)), None)
        if answer.choice != "attack" or held is None:
            return ()
        use, feature = prepared(me, plan := self._plan(me, held))
        tags = *use.tags, "opportunity", "melee"
        use = use.but(tags=tags, rolled=answer.rolled, edge=answer.edge)
        return [Begin.of(paid_for(draft, me, plan, use, feature), feature, plan, [self.target])]
