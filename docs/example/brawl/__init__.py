"""Tavern Brawl: a small rule set, to copy from."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.sdk import dice, events


class Sheet(sdk.Model):
    punch: dice.CheckText = Field("1d20+3", title="To hit")
    damage: dice.AmountText = "1d6"
    guard: sdk.Whole = Field(12, ge=1, le=99)


def check_unspent(known: sdk.Known, token: sdk.Token) -> None:
    if token.used.get("punch"):
        known.breach("spent", f"{token.name} has thrown this turn’s punch.")


class Punch(sdk.Action):
    """Hit someone beside you."""

    label = "a punch"
    type: Literal["punch"] = "punch"
    token: sdk.Id
    target: sdk.Id
    rolled: dice.Rolled = ()

    def check(self, known: sdk.Known) -> None:
        token, target = known.token(self.token), known.token(self.target)
        sdk.check_can_act(known, token)
        dice.check_faces(known, Sheet.recall(token.sheet).punch, self.rolled)
        if token == target:
            raise sdk.Refusal("invalid", "Choose someone else.")
        check_unspent(known, token)
        if known.feet_between(token, target) > 5:
            known.breach("too_far", f"{target.name} is not beside {token.name}.")

    def preview(self, known: sdk.Known) -> sdk.Preview:
        own, target = Sheet.recall(known[self.token].sheet), known.token(self.target)
        guard = Sheet.recall(target.sheet).guard if known.reads(target) else "its Guard"
        return sdk.Preview(headline=f"{own.punch} against {guard}", rows=(("Damage", own.damage),))

    def steps(self, draft: sdk.Draft) -> Iterator[sdk.Step]:
        if draft.fights(draft[self.token]):
            draft.put(draft[self.token].having_used("punch"))
        yield Swing(token=self.token, target=self.target, rolled=self.rolled)


class Swing(sdk.Step):
    tag = "brawl.swing"
    token: str
    target: str
    rolled: tuple[int, ...] = ()

    def run(self, draft: sdk.Draft, replies: sdk.Replies) -> Iterator[sdk.Result]:
        token, target, cup = draft[self.token], draft[self.target], dice.Cup(draft, self.rolled)
        own, guard = Sheet.recall(token.sheet), Sheet.recall(target.sheet).guard
        total = dice.roll(dice.parse(own.punch), cup.die).total
        hit = total >= guard or sdk.find_condition(target.conditions, "Dazed") is not None
        damage = max(0, dice.roll(dice.parse(own.damage), cup.die).total) if hit else 0
        told: list[sdk.Part] = [token, " punches ", target, f"\n{total}"]
        told += [sdk.quiet(f" against {guard}", to=sdk.readers(target)), *cup.mark(), " · "]
        told += [sdk.strong(f"{damage} damage" if hit else "miss")]
        blow = sdk.deal_damage(draft, target, damage, *told, missed=not hit)
        if damage >= 5:
            with sdk.effects_of(draft, blow):  # so that the GM can overrule it with the hit
                sdk.inflict(draft, target, sdk.condition("Dazed", 1, icon="dazed", source=token.id))
        yield sdk.Result({"hit": hit, "damage": damage}, to=draft.witnesses([token, target]))


class PartingSwing(sdk.Step):
    """A reaction: the walk waits while `token` decides, and then goes on."""

    tag = "brawl.parting_swing"
    token: str
    target: str

    def asks(self, draft: sdk.Draft) -> Iterator[sdk.Ask]:
        yield sdk.Ask("parting_swing", self.token)

    def title(self, known: sdk.Known) -> str:
        return f"{known[self.target].name} backs away from {known[self.token].name}"

    def offer(self, known: sdk.Known, token: str) -> sdk.Offer:
        choices = sdk.choice("Swing", "swing", best=True), sdk.choice("Let them go", "decline")
        return sdk.Offer(
            text="A free punch?", choices=choices, dice=Sheet.recall(known[token].sheet).punch
        )

    def run(self, draft: sdk.Draft, replies: sdk.Replies) -> Iterator[sdk.Step]:
        if (reply := replies[self.token]).choice == "swing":
            yield Swing(token=self.token, target=self.target, rolled=reply.rolled)


class Brawl(sdk.RuleSet):
    name = "brawl"
    title = "Tavern Brawl"
    about = "Fists, and a parting swing at whoever backs away"
    sheet = Sheet
    commands = (Punch,)

    def bar(self, known: sdk.Known, token: sdk.Token) -> sdk.Bar:
        punch = sdk.Button(label="Punch", needs="target", command={"type": "punch"})
        return sdk.Bar(buttons=(punch.barred_by(sdk.raised_by(check_unspent, known, token)),))

    def on(self, truth: sdk.Truth, event: events.Event) -> Iterator[sdk.Step]:
        if truth.fight and isinstance(event, events.Leaving) and event.cause == "walk":
            here, there = event.token, event.token.but(at=event.to)
            for foe in truth.tokens():
                leaves = truth.feet_between(foe, here) == 5 < truth.feet_between(foe, there)
                able = not foe.helpless and truth.is_aware(foe, here)
                if leaves and able and foe.side != here.side:
                    yield PartingSwing(token=foe.id, target=here.id)
