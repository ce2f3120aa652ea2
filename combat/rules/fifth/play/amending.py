"""Changing a d20 roll that has failed, before anything comes of it."""

from collections.abc import Sequence

from combat.rules.fifth.blocks.features import Amend, Feature
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.d20 import Throw, added
from combat.rules.fifth.play.effects import Apply, Steps
from combat.rules.fifth.play.using import Choosing, Occasion, has_trigger
from combat.sdk import Draft, Json, Known, Span, Step, dice, quiet
from combat.sdk.waiting import restored


class Judging(Step):
    """What comes of some throws. Give it to `amended` to be played."""

    use: Use
    throws: tuple[Throw, ...]

    def stands(self, truth: object) -> bool:
        return True


def amended(draft: Draft, then: Judging, start: int = 0) -> Steps:
    """Each that has failed is asked in turn, if it has anything to answer with."""
    for index, throw in enumerate(then.throws[start:], start):
        token = draft.find(throw.token)
        # One that was failed on purpose, or by the GM's ruling, stands.
        open_to_change = not throw.passed and "ruled" not in throw.tags
        if token and open_to_change and has_trigger(draft, token, "fails"):
            other = then.use.source or then.use.token
            occasion = Occasion(trigger="fails", token=token.id, other=other, tags=throw.tags)
            return [Amending(occasion=occasion, then=then.stored(), index=index)]
    return [then]


def _amendments(feature: Feature) -> Sequence[Amend]:
    return [each for each in feature.effects if isinstance(each, Amend)]


class Amending(Choosing):
    tag = "fifth.amending"
    kind = "amend"
    then: Json
    index: int

    @property
    def _judging(self) -> Judging:
        step = restored(self.then)
        assert isinstance(step, Judging)
        return step

    def when_unseen(self) -> bool:
        return True

    def helps(self, draft: Draft, feature: Feature) -> bool:
        throw = self._judging.throws[self.index]
        ways = {each.way for each in _amendments(feature)}
        hopeless = not throw.natural or ("attack" in throw.tags and throw.natural == 1)
        return not throw.passed and bool(
            "succeed" in ways or ("reroll" in ways and throw.natural) or (ways and not hopeless)
        )

    def question(self, known: Known) -> str:
        throw, use = self._judging.throws[self.index], self._judging.use
        name = f" ({use.name})" if known.seat.is_gm or known.find(use.token) else ""
        return f"{f'A total of {throw.total}' if throw.natural else 'It'} fails{name}."

    def take(self, draft: Draft, use: Use, feature: Feature, plan: Plan) -> Steps:
        then = self._judging
        throws = list(then.throws)
        for amend in _amendments(feature):
            throws[self.index] = _changed(draft, throws[self.index], amend, use.name)
        rest = [each for each in feature.effects if not isinstance(each, Amend)]
        again = self.but(then=then.but(throws=throws).stored())
        return [Apply(use=use, effects=rest, targets=(self.token,)), again]

    def go_on(self, draft: Draft) -> Steps:
        return amended(draft, self._judging, self.index + 1)


def _changed(draft: Draft, throw: Throw, amend: Amend, name: str) -> Throw:
    if amend.way == "succeed":
        return throw.but(ruled=True, notes=(*throw.notes, quiet(f" · {name}", throw.sums_to)))
    if amend.way == "reroll":
        face = draft.die(20)
        again = quiet(f", rolled again ({name}): "), Span(text=str(face), style="die")
        total = throw.total - throw.natural + face
        throw = throw.but(natural=face, total=total, sums=(*throw.sums, *again))
    if amend.amount == "0":
        return throw
    extra = dice.roll(dice.parse(amend.amount), draft.die)
    return throw.but(total=throw.total + extra.total, sums=(*throw.sums, *added(extra, name)))
