"""Checks and saves for their own sake: from the sheet, at the GM's asking, or in an action."""

from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Attempt, Check
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import Use, change_tally
from combat.rules.fifth.play.amending import Judging, amended
from combat.rules.fifth.play.choosing import has_trigger
from combat.rules.fifth.play.d20 import Throw
from combat.rules.fifth.play.effects import Apply, Doing, Steps, start
from combat.rules.fifth.play.hiding import searched_for
from combat.rules.fifth.play.initiative import surprise_of
from combat.rules.fifth.play.saves import (
    Rolling,
    Test,
    Trial,
    answered,
    is_asked,
    roll_offer,
    trial_of,
    verdict,
)
from combat.sdk import Draft, Known, Replies, Reply, Result, Span, Step, Token, dice, quiet
from combat.sdk.turns import set_initiative, start_from_the_top

_PLAIN = Use(name="a roll")


def plain_trial(me: Combatant, test: Test) -> Trial:
    trial = trial_of(me, _PLAIN, test)
    if "initiative" not in trial.tags:
        return trial
    d20 = trial.d20._replace(reasons=[*trial.d20.reasons, *surprise_of(me)])
    return trial._replace(title="initiative", d20=d20)


class Testing(Rolling):
    """With `own`, the one creature has already chosen to roll. Otherwise players are asked."""

    tag = "fifth.testing"
    test: Test
    targets: tuple[str, ...]
    dc: int | None = None
    dc_to: sdk.Audience = sdk.GM
    private: bool = False
    own: Reply | None = None
    seeks: bool = True  # a Perception check finds those who hide
    passing: Apply | None = None
    failing: Apply | None = None

    def _present(self, world: sdk.World) -> list[Combatant]:
        return list(filter(None, (Combatant.find(world, it) for it in self.targets)))

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        asked = (it for it in self._present(draft) if not self.own and is_asked(draft, it, None))
        rolling = (it for it in asked if not plain_trial(it, self.test).d20.having("fail"))
        return [sdk.Ask(self.test.do, it.token.id) for it in rolling]

    def title(self, known: Known) -> str:
        return "The GM asks for a roll"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        trial = plain_trial(Combatant.of(known, token), self.test)
        text = "Only you and the GM will see it." if self.private else "Everyone will see it."
        needs = self.dc if sdk.hears(known.seat, self.dc_to) else None
        return roll_offer(known, text, trial, needs, may_fail=self.test.do == "save")

    def _seen_by(self, token: Token) -> sdk.Audience:
        return (*sdk.GM, *token.players) if self.private else sdk.EVERYONE

    def run(self, draft: Draft, replies: Replies) -> Steps:
        throws, titles, seen = [], [], []
        for me in self._present(draft):
            trial, token = plain_trial(me, self.test), me.token
            to = sdk.both(dice.sums_known_to(token), self._seen_by(token))
            reply = self.own or replies.get(token.id)
            throws.append(answered(draft, token, trial, self.dc, reply, to))
            titles.append(trial.title)
            seen.append(self._seen_by(token))
        told = {"titles": titles, "seen_by": seen}
        return amended(draft, Tested(use=_PLAIN, throws=throws, of=self.but(own=None), **told))


class Tested(Judging):
    tag = "fifth.tested"
    of: Testing
    titles: tuple[str, ...]
    seen_by: tuple[sdk.Audience, ...]

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        totals = {}
        for made, title, to in zip(self.throws, self.titles, self.seen_by, strict=True):
            if token := draft.find(made.token):
                self._tell(draft, token, made, title, to)
                totals[token.id] = made.total
                yield from self._follow(draft, token, made)
        yield Result({"totals": totals}, sdk.GM)
        if len(self.throws) == 1:
            yield Result({"total": self.throws[0].total}, self.throws[0].sums_to)

    def _tell(self, draft: Draft, token: Token, made: Throw, title: str, to: sdk.Audience) -> None:
        judged = made.needs is not None or made.ruled is not None
        total: list[sdk.Part] = [": ", sdk.strong(str(made.total))] if made.natural else []
        # A monster's total is said aloud, but with its die it would give the bonus away.
        told: list[sdk.Part] = [token, f"’s {title}", *total]
        told += [Span(text=" · "), verdict(made.passed)] * judged + [
            quiet(" · private" * self.of.private)
        ]
        against = quiet(f" against {made.needs}", self.of.dc_to) if made.needs is not None else None
        sums = dice.only_for(made.sums_to, [Span(text="\n"), *made.told(against)])
        draft.tell(*told, *sums, to=to)

    def _follow(self, draft: Draft, token: Token, made: Throw) -> Iterator[Step]:
        initiative = "initiative" in made.tags
        if initiative and draft.fights(token):
            set_initiative(draft, token, made.total)
            start_from_the_top(draft)
        keeps = not draft.fights(token) if initiative else has_trigger(draft, token, "fails")
        kept = made.as_json() if keeps and made.needs is None and made.natural else None
        if kept or token.details.get("open_roll"):
            change_tally(draft, token, open_roll=kept)
        if "perception" in made.tags and self.of.seeks:
            yield from searched_for(draft, token, made.total)
        if then := self.of.passing if made.passed else self.of.failing:
            yield then


@start.register
def _attempt(effect: Attempt, doing: Doing) -> Steps:
    use, targets = doing.use, [each.id for each in doing.targets]
    if use.token is None:
        return ()
    later = Apply(use=use.but(rolled=(), edge=None), effects=(), targets=targets)
    return [
        Testing(
            test=Check(of=(effect.of,)),
            targets=(use.token,),
            dc=least(effect.dc) if effect.dc else None,
            dc_to=use.sums_to,
            private=set(use.sums_to) != set(dice.sums_known_to(doing.draft[use.token])),
            own=Reply(choice="roll", rolled=use.rolled, fields={"edge": use.edge}),
            passing=later.but(effects=effect.success),
            failing=later.but(effects=effect.fail),
        )
    ]
