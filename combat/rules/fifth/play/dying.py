"""What follows damage: concentration, falling to 0 HP, death saves, and getting up again."""

from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import End, Save
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import (
    CONCENTRATING,
    DEAD,
    STABLE,
    Use,
    change_tally,
    tally_of,
)
from combat.rules.fifth.play.amending import Judging, amended
from combat.rules.fifth.play.d20 import d20_of
from combat.rules.fifth.play.effects import Steps
from combat.rules.fifth.play.marks import concentration_of, stop_concentrating, with_its_rules
from combat.rules.fifth.play.saves import (
    Rolling,
    Saving,
    Trial,
    answered,
    is_asked,
    roll_offer,
    verdict,
)
from combat.rules.fifth.play.using import reacting
from combat.sdk import Draft, Known, Replies, Step, Token, count_of, dice, quiet, strong

DEATH_DC, DECIDED_AT = 10, 3
_WHILE_DOWN = ("Unconscious", STABLE, DEAD)


def concentration_dc(damage: int) -> int:
    return min(30, max(10, damage // 2))


def is_dying(token: Token) -> bool:
    """Any other monster than one that lingers is dead at 0 HP, and never unconscious."""
    if not token.down:
        return False
    names = {each.name for each in token.conditions}
    return "Unconscious" in names and names.isdisjoint((STABLE, DEAD))


def _mark(draft: Draft, token: Token, name: str) -> None:
    """With no line, since the line that says that it is down or dead says enough."""
    token, held = draft[token], with_its_rules(sdk.condition(name))
    draft.put(token.but(conditions=(*sdk.without(token, name), held)[-sdk.MAX_CONDITIONS :]))


def _unmark(draft: Draft, token: Token, *names: str) -> None:
    token = draft[token]
    draft.put(token.but(conditions=[each for each in token.conditions if each.name not in names]))


def die(draft: Draft, token: Token, why: str = "") -> None:
    draft.put(draft[token].but(hp=0))
    change_tally(draft, token, fallen=True)
    stop_concentrating(draft, token)
    _unmark(draft, token, *_WHILE_DOWN)
    _mark(draft, token, DEAD)
    draft.tell(token, " ", strong("dies"), quiet(f" · {why}" if why else ""))


def stabilise(draft: Draft, token: Token) -> None:
    change_tally(draft, token, successes=0, failures=0, last_blow=None)
    _mark(draft, token, STABLE)
    draft.tell(token, " is stable")


def _fail(draft: Draft, token: Token, failures: int, blow: str | None = None) -> None:
    total = tally_of(draft[token]).failures + failures
    _unmark(draft, token, STABLE)
    change_tally(draft, token, failures=total, last_blow=(blow, failures) if blow else None)
    if total >= DECIDED_AT:
        die(draft, token, "three failed death saves")


class Aftermath(Step):
    tag = "fifth.aftermath"
    token: str
    amount: int
    excess: int
    was_down: bool
    tags: tuple[str, ...] = ()
    by: str | None = None
    blow: str | None = None
    depth: int = 0

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        me = Combatant.of(draft, self.token)
        more = {"damage": self.amount, "depth": self.depth, "blow": self.blow}
        if self.was_down:
            self._while_down(draft, me)
            return
        if me.token.down:
            yield from reacting(draft, "falls", self.token, self.by, self.tags, **more)
            yield Fall(token=self.token, by=self.by, massive=self.excess >= me.token.max_hp)
        if sdk.find_condition(me.token.conditions, CONCENTRATING):
            yield KeepConcentration(token=self.token, damage=self.amount, by=self.by)
        yield from reacting(draft, "damaged", self.token, self.by, self.tags, **more)
        yield from reacting(draft, "deals_damage", self.by, self.token, self.tags, **more)

    def _while_down(self, draft: Draft, me: Combatant) -> None:
        if not me.is_hero or me.has(DEAD) or not self.excess:
            return
        if self.excess >= me.token.max_hp:
            die(draft, me.token, "massive damage")
            return
        failures = 2 if "critical" in self.tags else 1
        draft.tell(me.token, f" suffers {count_of(failures, 'failed death save')}")
        _fail(draft, me.token, failures, self.blow)


class KeepConcentration(Step):
    tag = "fifth.concentration"
    token: str
    damage: int
    by: str | None

    def run(self, draft: Draft, replies: Replies) -> Steps:
        token = draft[self.token]
        if not sdk.find_condition(token.conditions, CONCENTRATING):
            return ()
        spell = concentration_of(token)
        use = Use(
            name=f"concentration on {spell.name}" if spell else "concentration",
            token=token.id,
            tags=("concentration",),
            dc=concentration_dc(self.damage),
            sums_to=dice.sums_known_to(token),
            named_to=spell.named_to if spell else sdk.EVERYONE,
            depth=1,
        )
        save = Save(ability="con", fail=(End(names=(CONCENTRATING,)),))
        return [Saving(use=use, test=save, targets=(token.id,), kind="concentration")]


class Fall(Step):
    """To 0 HP, unless something has kept it up since."""

    tag = "fifth.fall"
    token: str
    by: str | None = None
    massive: bool = False

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        me = Combatant.of(draft, self.token)
        token = me.token
        if not token.down or me.tally.fallen:
            return
        change_tally(draft, token, fallen=True)
        stop_concentrating(draft, token)
        if "lingers" in me.rules and not me.is_hero:
            _mark(draft, token, "Unconscious")
        elif not me.is_hero:
            yield from reacting(draft, "dies", token.id, self.by)
        elif self.massive:
            die(draft, token, "massive damage")
        else:
            _mark(draft, token, "Unconscious")
            _mark(draft, token, "Prone")
        yield from reacting(draft, "incapacitated", token.id)
        yield from reacting(draft, "fells", self.by, token.id)


class Expire(Step):
    """For a monster that has lingered, once its turn has started."""

    tag = "fifth.expire"
    token: str

    def run(self, draft: Draft, replies: Replies) -> Steps:
        if not is_dying(token := draft[self.token]):
            return ()
        die(draft, token)
        return reacting(draft, "dies", token.id)


class Rise(Step):
    tag = "fifth.rise"
    token: str

    def run(self, draft: Draft, replies: Replies) -> None:
        token = draft[self.token]
        _unmark(draft, token, *_WHILE_DOWN)
        change_tally(draft, token, fallen=False, successes=0, failures=0, last_blow=None)


def is_out_of_step(token: Token) -> bool:
    """Its HP has crossed 0 by some other way than these rules' own damage."""
    return not token.thing and token.down != token.details.get("fallen", False)


class TakeBackFailures(Step):
    tag = "fifth.take_back_failures"
    token: str
    blow: str

    def run(self, draft: Draft, replies: Replies) -> None:
        token = draft[self.token]
        tally = tally_of(token)
        if token.down and tally.last_blow and tally.last_blow[0] == self.blow:
            change_tally(draft, token, failures=tally.failures - tally.last_blow[1], last_blow=None)
            _unmark(draft, token, DEAD)
            _mark(draft, token, "Unconscious")


def _death_trial(me: Combatant) -> Trial:
    tags = {"save", "death"}
    return Trial("death save", d20_of(me, "save", 0, tags), tags)


def standing(token: Token) -> str:
    tally = tally_of(token)
    return f"{tally.successes} of 3 successes, {tally.failures} of 3 failures"


class DeathSave(Rolling):
    tag = "fifth.death_save"
    token: str

    def stands(self, truth: sdk.Truth) -> bool:
        return super().stands(truth) and is_dying(truth[self.token])

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        asked = is_asked(draft, Combatant.of(draft, self.token), None)
        return [sdk.Ask("death_save", self.token)] if asked else []

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} is dying"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        me = Combatant.of(known, token)
        return roll_offer(known, f"{standing(me.token)}.", _death_trial(me), DEATH_DC, False)

    def run(self, draft: Draft, replies: Replies) -> Steps:
        me = Combatant.of(draft, self.token)
        reply, to = replies.get(self.token), dice.sums_known_to(me.token)
        made = answered(draft, me.token, _death_trial(me), DEATH_DC, reply, to)
        return amended(
            draft, DeathSaved(use=Use(name="death save", token=self.token), throws=(made,))
        )


class DeathSaved(Judging):
    tag = "fifth.death_saved"

    def run(self, draft: Draft, replies: Replies) -> None:
        [made] = self.throws
        if not ((token := draft.find(made.token)) and is_dying(token)):
            return
        passed = made.natural == 20 or (made.passed and made.natural != 1)
        tally = tally_of(token)
        failures = 0 if passed else 2 if made.natural == 1 else 1
        after = tally.but(successes=tally.successes + passed, failures=tally.failures + failures)
        count = quiet(f" · {standing(token.but(details=after.as_json()))}" * (made.natural != 20))
        draft.tell(token, "’s death save ", verdict(passed), count, "\n", *made.told())
        if made.natural == 20:
            sdk.heal(draft, token, 1, token, " comes round: ")
        elif not passed:
            _fail(draft, token, failures)
        elif after.successes >= DECIDED_AT:
            stabilise(draft, token)
        else:
            change_tally(draft, token, successes=after.successes)
