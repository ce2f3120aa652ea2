"""The Ready action."""

from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.features import Feature, SpellLevel, Walk
from combat.rules.fifth.blocks.terms import key_of, ordinal
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.movement import speed_of
from combat.rules.fifth.play.preparing import prepared
from combat.rules.fifth.play.readying import READY, Cue, get_ready, range_of
from combat.sdk import Draft, Known, Refusal, Step, quiet
from combat.sdk.mat import CELL_FT
from combat.sdk.turns import check_turn

_THE_ACTION = Plan(Held(Feature(name=READY)), "action")
_CUES: dict[Cue, str] = {
    "reach": "a foe comes within reach or range",
    "attack": "a foe within reach or range attacks",
    "other": "I say so",
}


def _readiable(me: Combatant) -> list[Held]:
    far = max(speed_of(me.token) * CELL_FT, CELL_FT)
    move = Feature(name="Move", aim="place", range_ft=far, effects=(Walk(),))
    own = (it for it in me.features if it.feature.cost in ("attack", "action") and not it.granted)
    return [*(it for it in own if not it.feature.routines), Held(move)]


class Ready(sdk.Action):
    """Spend the action now, and take it as a reaction before your next turn.

    It is then the feature "Readied" and its name, which `use` takes at any time.
    """

    label = "readying an action"
    type: Literal["ready"] = "ready"
    token: sdk.Id
    name: sdk.Name | None = Field(None, description="An attack, a spell, an action or “Move”.")
    when: Cue | None = Field(None, description="By default `reach`, if it is aimed at a foe.")
    level: SpellLevel | None = None

    def _plan(self, me: Combatant) -> Plan:
        among = _readiable(me)
        held = next((it for it in among if key_of(self.name or it.name) == key_of(it.name)), None)
        if held is None:
            raise Refusal("invalid", f"name: {me.token.name} has no action called “{self.name}”.")
        if self.level is not None and not (
            held.takes_a_slot and self.level >= (held.feature.level or 1)
        ):
            raise Refusal("invalid", f"level: {held.name} cannot be cast at that level.")
        return costs.plan_of(me, held, self.level)._replace(cost="free")

    def _cue(self, me: Combatant) -> Cue:
        _, feature = prepared(me, self._plan(me))
        if range_of(feature):
            return self.when or "reach"
        if self.when not in (None, "other"):
            raise Refusal("invalid", f"when: {feature.name} is taken when you say so.")
        return "other"

    def check(self, known: Known) -> None:
        me = Combatant(known, known.own_token(self.token))
        self._cue(me)
        if not known.fights(me.token):
            raise Refusal("invalid", "An action is readied in a fight.")
        check_turn(known, me.token)
        known.check_free(me.token)
        costs.check_costs(me, _THE_ACTION)
        costs.check_costs(me, self._plan(me))

    def preview(self, known: Known) -> sdk.Preview:
        me = Combatant(known, known.own_token(self.token))
        plan = self._plan(me)
        feet = range_of(prepared(me, plan)[1])
        names = tuple((it.name, it.name) for it in _readiable(me))
        cues = tuple((cue, said) for cue, said in _CUES.items() if feet or cue == "other")
        inputs = [
            sdk.Input(name="name", label="Action", options=names, value=plan.held.name),
            sdk.Input(name="when", label="When", options=cues, value=cues[0][0]),
        ]
        if len(levels := costs.levels_for(me, plan.held) * plan.slot) > 1:
            slots = tuple((str(each), ordinal(each)) for each in levels)
            inputs.append(sdk.Input(name="level", label="Slot", options=slots, parsed=True))
        spell = " The spell is cast now, and held by concentration." * (plan.level is not None)
        note = f"It takes your reaction, before your next turn.{spell}"
        rows = [("Within", known.distance(feet))] if feet else []
        return sdk.Preview(headline=plan.held.name, note=note, rows=rows, inputs=inputs)

    def steps(self, draft: Draft) -> list[Step]:
        me = Combatant.of(draft, self.token)
        plan, cue = self._plan(me), self._cue(me)
        use, feature = prepared(me, plan)
        costs.pay(draft, me.token, plan)
        costs.pay(draft, me.token, _THE_ACTION)
        said = quiet(
            f" · {use.name}, for when {_CUES[cue]}".replace("I say", "it says"), use.sums_to
        )
        draft.tell(me.token, " readies an action", said)
        get_ready(draft, me.token, use, feature, cue)
        return []
