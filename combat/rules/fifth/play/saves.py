"""Saving throws and ability checks. Players are all asked at once, and monsters just roll."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.features import Check, Give, Save, every
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.terms import CONCENTRATING, Edge, title_of
from combat.rules.fifth.creatures.combatant import Combatant, ability_of
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play.amending import Judging, amended
from combat.rules.fifth.play.d20 import D20, EDGE_INPUT, Reason, Throw, d20_of, throw
from combat.rules.fifth.play.damage import Roller
from combat.rules.fifth.play.effects import Doing, Steps, is_damage, land, named, start
from combat.rules.fifth.play.manners import habits
from combat.rules.fifth.play.summaries import effects_in_brief
from combat.rules.fifth.play.targets import cover_against, is_beyond_harm, is_secret
from combat.sdk import Draft, Known, Part, Replies, Reply, Result, Span, Step, choice, dice, quiet

SAVES = "Saving throws"  # in a sheet's `manners`, where "always" rolls them unasked
BADLY_BY = 5
Test = Annotated[Save | Check, Field(discriminator="do")]
_OF_THE_USER = {"str", "dex", "con", "int", "wis", "cha", "attack", "melee", "ranged"}


class Trial(NamedTuple):
    """A save or a check, as one creature would make it."""

    title: str
    d20: D20
    tags: set[str]


def dc_of(use: Use, test: Save | Check) -> int:
    return least(test.dc) if test.dc else use.dc


def trial_of(me: Combatant, use: Use, test: Save | Check) -> Trial:
    user = Combatant.find(me.world, use.source or use.token)
    tags = {*use.tags} - _OF_THE_USER
    if isinstance(test, Check):
        tested = max(test.of, key=me.check_bonus)
        tags = {*tags, "check", tested, ability_of(tested)}
        return Trial(
            f"{title_of(tested)} check",
            d20_of(me, "check", me.check_bonus(tested), tags, user),
            tags,
        )
    ability = max(filter(None, (test.ability, test.alternative)), key=me.save_bonus)
    gifts = (each for each in every(test.fail) if isinstance(each, Give))
    tags |= {name.lower() for give in gifts for name in give.conditions}
    tags |= {"save", ability, *["half"] * test.half}
    d20 = d20_of(me, "save", me.save_bonus(ability), tags, user)
    more = [
        Reason(change, use.name, dice.sums_known_to(me.token))
        for change, when in (("advantage", test.advantage), ("disadvantage", test.disadvantage))
        if when and (user or me).meets(when, me, tags)
    ]
    if ability == "dex" and not test.ignores_cover:
        cover = cover_against(me.world, use, me.token)
        more += [Reason("bonus", cover.words, amount=str(cover.bonus))] * bool(cover.bonus)
    return Trial(f"{title_of(ability)} save", d20._replace(reasons=[*d20.reasons, *more]), tags)


class _Answer(sdk.Model):
    choice: str
    rolled: dice.Rolled = ()
    edge: Edge | None = None


def roll_offer(
    known: Known, text: str, trial: Trial, needs: int | None, may_fail: bool
) -> sdk.Offer:
    """`needs` only if the seat may know it."""
    d20 = trial.d20
    why = "".join(span.text for span in d20.why() if sdk.hears(known.seat, span.audience))
    odds = f" · needs {needs} · {dice.percent(d20.chance(needs))}" if needs is not None else ""
    choices = [choice(f"Roll: {trial.title}", "roll", f"{d20.sum}{odds}{why}", best=True)]
    choices += [choice("It succeeds", "succeed", "your ruling")] * known.seat.is_gm
    choices += [choice("Fail it", "decline")] * (may_fail or known.seat.is_gm)
    return sdk.Offer(
        text=text, choices=tuple(choices), inputs=(EDGE_INPUT.but(folded=True),), dice="2d20"
    )


def answered(
    draft: Draft,
    token: sdk.Token,
    trial: Trial,
    needs: int | None,
    reply: Reply | None,
    to: sdk.Audience,
) -> Throw:
    """The throw that an answer to `roll_offer` comes to. With none, it is simply rolled."""
    answer = reply.read_as(_Answer) if reply else _Answer(choice="roll")
    if answer.choice != "roll":
        ruling = reply and reply.by_gm
        said = quiet("The GM’s ruling" if ruling else "By choice")
        tags, passed = sorted({*trial.tags, "ruled"}), answer.choice == "succeed"
        return Throw(token=token.id, needs=needs, ruled=passed, tags=tags, notes=(said,))
    d20, cup = trial.d20._replace(chosen=answer.edge), dice.Cup(draft, answer.rolled)
    made = throw(draft, token.id, d20, needs, trial.tags, cup, to)
    return made.but(notes=(*made.notes, *dice.only_for(to, cup.left_over())))


class Rolling(Step):
    """A step whose prompts are each a `roll_offer`."""

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        reply = reply.but(
            fields={name: value for name, value in reply.fields.items() if value != ""}
        )
        if reply.read_as(_Answer).choice != "roll" and reply.rolled:
            raise sdk.Refusal("invalid", "rolled: this answer rolls no dice.")
        return super().accept(known, token, reply)


def is_asked(draft: Draft, me: Combatant, beside: str | None) -> bool:
    """Whether someone rolls for it at a prompt."""
    wants = me.sheet.manners.get(SAVES, "ask") != "always"
    return (
        me.is_played
        and wants
        and not (me.token.hidden or is_secret(draft, me.token, draft.find(beside)))
    )


class Saving(Rolling):
    tag = "fifth.saving"
    use: Use
    test: Test
    targets: tuple[str, ...]
    kind: str = "save"  # of its prompts
    cells: tuple[sdk.Cell, ...] = ()  # of the area that calls for it

    def _present(self, world: sdk.World) -> list[Combatant]:
        return list(filter(None, (Combatant.find(world, it) for it in dict.fromkeys(self.targets))))

    def stands(self, truth: sdk.Truth) -> bool:
        """An earlier blow may have broken the concentration while this waited."""
        tokens = filter(None, map(truth.find, self.targets))
        kept = (sdk.find_condition(it.conditions, CONCENTRATING) for it in tokens)
        return self.kind != "concentration" or any(kept)

    @property
    def _is_own_check(self) -> bool:
        """Its user has just chosen to make it, with any real dice."""
        use = self.use
        return isinstance(self.test, Check) and self.targets == (use.token,) and not use.depth

    def asks(self, draft: Draft) -> list[sdk.Ask]:
        if self._is_own_check or not self.use.prompts:
            return []
        asked = (it for it in self._present(draft) if is_asked(draft, it, self.use.token))
        rolling = (it for it in asked if not trial_of(it, self.use, self.test).d20.having("fail"))
        return [sdk.Ask(self.kind, it.token.id) for it in rolling]

    def actor(self, draft: Draft) -> str | None:
        return self.use.token

    def title(self, known: Known) -> str:
        use = self.use
        if not (sdk.hears(known.seat, use.named_to) or known.seat.is_gm):
            return "Something unseen"
        user = known.find(use.source or use.token)
        return f"{user.name}’s {use.name}" if user else use.name

    def scenery(self, known: Known) -> sdk.Scenery:
        """The area's shape would tell where an unseen caster stands."""
        cells = filter(known.has_explored, self.cells) if known.find(self.use.token) else ()
        return sdk.Scenery(title=self.title(known), cells=tuple(cells))

    def offer(self, known: Known, token: str) -> sdk.Offer:
        trial = trial_of(Combatant.of(known, token), self.use, self.test)
        needs = dc_of(self.use, self.test) if sdk.hears(known.seat, self.use.sums_to) else None
        offer = roll_offer(known, self._at_stake(known), trial, needs, isinstance(self.test, Save))
        return offer.but(habits=habits(token, SAVES, "roll for me", offer.choices[0].label))

    def _at_stake(self, known: Known) -> str:
        if self.kind == "concentration":
            return "Save, or lose the spell."
        if self.use.mark and not self.test.fail:
            return f"A success ends {self.use.mark}."
        halves = isinstance(self.test, Save) and self.test.half
        heard = sdk.hears(known.seat, self.use.sums_to)
        threat = effects_in_brief(known, self.use, self.test.fail) if heard else ""
        said = "A success halves the damage." if halves else "Roll to resist it."
        return f"{threat[0].upper()}{threat[1:]}. {said}" if threat else said

    def run(self, draft: Draft, replies: Replies) -> Steps:
        use, throws, titles = self.use, [], []
        own = Reply(choice="roll", rolled=use.rolled, fields={"edge": use.edge})
        for me in self._present(draft):
            trial, token = trial_of(me, use, self.test), me.token
            reply = own if self._is_own_check else replies.get(token.id)
            to = dice.sums_known_to(token)
            throws.append(answered(draft, token, trial, dc_of(use, self.test), reply, to))
            titles.append(trial.title)
        use = use.but(rolled=()) if self._is_own_check else use
        return amended(draft, Saved(use=use, throws=throws, test=self.test, titles=titles))


def verdict(passed: bool, good: str = "succeeds", bad: str = "fails") -> Span:
    return Span(text=good, style="good") if passed else sdk.strong(bad)


class Saved(Judging):
    tag = "fifth.saved"
    test: Test
    titles: tuple[str, ...]

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        test, use = self.test, self.use.but(dc=dc_of(self.use, self.test))
        if isinstance(test, Save):
            use = use.but(saved_with=test.ability)
        roller, later = Roller(draft, use), list[Step | Result]()
        for made, title in zip(self.throws, self.titles, strict=True):
            if target := Combatant.find(draft, made.token):
                against = quiet(f" against {made.needs}", use.sums_to)
                told: list[Part] = [target.token, f"’s {title} ", verdict(made.passed), named(use)]
                told += [Span(text="\n", audience=made.sums_to), *made.told(against)]
                later += self._land(draft, use, target, made, roller, told)
        yield from later

    def _land(
        self,
        draft: Draft,
        use: Use,
        target: Combatant,
        made: Throw,
        roller: Roller,
        told: Sequence[Part],
    ) -> Steps:
        test, tags = self.test, {"save" if isinstance(self.test, Save) else "check"}
        if isinstance(test, Check) and made.natural:
            use = use.but(dc=made.total)  # as when a hider is searched for
        halves = isinstance(test, Save) and test.half
        evades = halves and "dex" in made.tags and "evasion" in target.rules and target.able
        rulings = {"half" if halves else "none": "It succeeds", "full": "It fails"}
        if not made.passed:
            share = 0.5 if evades else 1
            if made.natural and made.total + BADLY_BY <= (made.needs or 0):
                tags.add("badly")
            return land(
                draft, use, target.token, test.fail, roller, told, tags, share, rulings=rulings
            ).steps
        effects = [*filter(is_damage, test.fail if halves else ()), *test.success]
        share = 0 if evades else 0.5 if halves else 1
        token = target.token
        return land(
            draft,
            use,
            token,
            effects,
            roller,
            told,
            tags,
            share,
            escaped=test.fail,
            rulings=rulings,
        ).steps


@start.register
def _test(effect: Save | Check, doing: Doing) -> Steps:
    # A hit that kills calls for no save against what else it does.
    # Its own, as a zombie's when it falls, is another matter.
    targets = [
        each.id
        for each in doing.targets
        if each.id == doing.use.token or not is_beyond_harm(Combatant.of(doing.draft, each))
    ]
    cells = doing.aimed.cells if doing.aimed else ()
    return [Saving(use=doing.use, test=effect, targets=targets, cells=cells)] if targets else []
