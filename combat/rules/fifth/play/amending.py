"""Changing a d20 roll before anything comes of it: one's own that fails, or a foe's that passes."""

from collections.abc import Sequence

from combat import sdk
from combat.rules.fifth.blocks.features import Amend, Feature
from combat.rules.fifth.creatures.combatant import Combatant, Held, near
from combat.rules.fifth.creatures.stored import Use, change_tally
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.choosing import Choosing, Occasion, answering, has_trigger
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.d20 import Throw, added
from combat.rules.fifth.play.effects import Apply, Doing, Steps, start
from combat.rules.fifth.play.targets import are_foes
from combat.rules.fifth.play.using import FURTHEST_FT
from combat.sdk import Draft, Json, Known, Span, Step, Token, dice, quiet
from combat.sdk.waiting import restored


class Judging(Step):
    """What comes of some throws. Give it to `amended` to be played."""

    use: Use
    throws: tuple[Throw, ...]

    def stands(self, truth: object) -> bool:
        return True


def amended(draft: Draft, then: Judging, start: int = 0, heard: Sequence[str] = ()) -> Steps:
    """Whoever could change each throw is asked in turn. `heard` have been, about the first."""
    for index, throw in enumerate(then.throws[start:], start):
        token, asked = draft.find(throw.token), heard if index == start else ()
        # One that was failed on purpose, or by the GM's ruling, stands.
        if token is None or "ruled" in throw.tags or throw.needs is None:
            continue
        for occasion in _occasions(draft, token, throw, then.use):
            if occasion.token not in asked:
                where = {"index": index, "heard": (*asked, occasion.token)}
                return [Amending(occasion=occasion, then=then.stored(), **where)]
    return [then]


def _occasions(draft: Draft, token: Token, throw: Throw, use: Use) -> list[Occasion]:
    facts = {"tags": throw.tags, "depth": use.depth}
    if not throw.passed:
        own = Occasion(trigger="fails", token=token.id, other=use.source or use.token, **facts)
        return [own] * has_trigger(draft, token, "fails")
    if "save" in throw.tags or not throw.natural:
        return []
    foes = (it for it in near(draft, token, FURTHEST_FT) if are_foes(token, it))
    return [
        Occasion(trigger="foe_succeeds", token=foe.id, other=token.id, **facts)
        for foe in foes
        if any("foe_succeeds" in it.triggers for it in Combatant(draft, foe).sheet.features)
    ]


def _amendments(feature: Feature) -> Sequence[Amend]:
    return [each for each in feature.effects if isinstance(each, Amend)]


class Amending(Choosing):
    tag = "fifth.amending"
    kind = "amend"
    then: Json
    index: int
    heard: tuple[str, ...] = ()

    @property
    def _judging(self) -> Judging:
        step = restored(self.then)
        assert isinstance(step, Judging)
        return step

    @property
    def _is_a_foes(self) -> bool:
        return self.occasion.trigger == "foe_succeeds"

    def when_unseen(self) -> bool:
        return not self._is_a_foes

    def known_to(self, known: Known, held: Sequence[str]) -> bool:
        """That a private roll has failed is as private."""
        throw = self._judging.throws[self.index]
        private = known[throw.token].owner and not sdk.hears(known.seat, throw.sums_to)
        return super().known_to(known, held) and not (private and not self._is_a_foes)

    def helps(self, draft: Draft, feature: Feature) -> bool:
        throw = self._judging.throws[self.index]
        ways = {each.way for each in _amendments(feature)}
        settled = not throw.natural or ("attack" in throw.tags and throw.natural in (1, 20))
        if self._is_a_foes:
            return throw.passed and not settled
        return not throw.passed and bool(
            "succeed" in ways or ("reroll" in ways and throw.natural) or (ways and not settled)
        )

    def question(self, known: Known) -> str:
        throw, use = self._judging.throws[self.index], self._judging.use
        named = known.seat.is_gm or (sdk.hears(known.seat, use.named_to) and known.find(use.token))
        shown = throw.natural and sdk.hears(known.seat, throw.sums_to)
        roll = f"A total of {throw.total}" if shown else "It"
        outcomes = ("misses", "hits") if "attack" in throw.tags else ("fails", "succeeds")
        return f"{roll} {outcomes[self._is_a_foes]}{f' ({use.name})' if named else ''}."

    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Steps:
        then = self._judging
        throws = list(then.throws)
        for amend in _amendments(feature):
            throws[self.index] = made = _changed(draft, throws[self.index], amend, use.name)
            if amend.refunds and not made.passed:
                for name, _, price in costs.pools_paid(Combatant.of(draft, self.token), plan):
                    costs.give_back(draft, draft[self.token], name, price)
        rest = [each for each in feature.effects if not isinstance(each, Amend)]
        again = self.but(then=then.but(throws=throws).stored())
        return [Apply(use=use, effects=rest, targets=(self.token,)), again]

    def go_on(self, draft: Draft) -> Steps:
        return amended(draft, self._judging, self.index, self.heard)


def _changed(draft: Draft, throw: Throw, amend: Amend, name: str) -> Throw:
    if amend.way == "succeed":
        return throw.but(ruled=True, notes=(*throw.notes, quiet(f" · {name}", throw.sums_to)))
    if amend.way == "reroll":
        throw = _rolled_again(draft, throw, name)
    if amend.amount == "0":
        return throw
    extra = dice.roll(dice.parse(amend.amount), draft.die)
    sums = added(extra, name)
    # Those who may not see a foe's sums are still told what was taken from them.
    notes = [quiet(f" · {name}: {extra.total:+}".replace("-", "−"))] * (extra.total < 0)
    changes = {"sums": (*throw.sums, *sums), "notes": (*throw.notes, *notes)}
    return throw.but(total=throw.total + extra.total, **changes)


def _rolled_again(draft: Draft, throw: Throw, name: str) -> Throw:
    """Of two dice, only the lower is."""
    face, higher = draft.die(20), max(throw.natural, throw.dropped or 0)
    pair = sorted((face, higher), reverse="advantage" in throw.tags) if throw.dropped else [face]
    again = quiet(f", rolled again ({name}): "), Span(text=str(face), style="die")
    total, dropped = throw.total - throw.natural + pair[0], next(iter(pair[1:]), None)
    return throw.but(natural=pair[0], dropped=dropped, total=total, sums=(*throw.sums, *again))


def open_to(me: Combatant) -> list[Held]:
    """What it could use on its last check with no DC, whose outcome only the GM can tell it."""
    kept = me.tally.open_roll
    occasion = kept and Occasion(trigger="fails", token=me.token.id, tags=kept.get("tags", ()))
    return [held for held, _ in answering(me.world, occasion)] if occasion else []


@start.register
def _amend(effect: Amend, doing: Doing) -> Steps:
    """Used by hand. With no check of its own left open, its die is rolled for the table."""
    draft, use, me = doing.draft, doing.use, doing.user
    if me is None:
        return ()
    if me.tally.open_roll and [it.id for it in doing.targets] == [me.token.id]:
        made = _changed(draft, Throw.read(me.tally.open_roll), effect, use.name)
        change_tally(draft, me.token, open_roll=made.as_json())
        draft.tell(me.token, "’s roll is now ", *made.told(), to=made.sums_to)
    elif effect.way != "succeed":
        terms = ["1d20"] * (effect.way == "reroll") + [effect.amount] * (effect.amount != "0")
        rolled = dice.roll(dice.parse("+".join(terms) or "0"), draft.die)
        sums = *dice.leading_to_total(rolled), sdk.strong(str(rolled.total))
        draft.tell(me.token, f"’s {use.name}: ", *sums, to=use.sums_to)
    return ()
