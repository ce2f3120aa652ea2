"""What marks and areas do by themselves, as conditions come and go and as creatures move."""

from collections.abc import Iterable

from combat.rules.fifth.creatures.stored import mark_of
from combat.rules.fifth.play import (  # noqa: F401 - they register their effects
    dispelling,
    outcomes,
    steering,
)
from combat.rules.fifth.play.areas import on_a_step
from combat.rules.fifth.play.bodies import Reshape
from combat.rules.fifth.play.carrying import Emerge, left_behind
from combat.rules.fifth.play.marks import abandoned, end_what_it_kept_up
from combat.rules.fifth.play.summoning import Vanish
from combat.sdk import Draft, Replies, Step, Truth, events


def answers(truth: Truth, event: events.Event) -> Iterable[Step]:
    if isinstance(event, events.Entered):
        return on_a_step(truth, event)
    if isinstance(event, events.CommandDone):
        lapsed = (Lapse(concentration=each) for each in sorted(abandoned(truth)))
        return [*lapsed, *left_behind(truth)]
    if not isinstance(event, events.ConditionGained | events.ConditionEnded):
        return ()
    mark, ended = mark_of(event.condition), isinstance(event, events.ConditionEnded)
    if mark and mark.carried and ended:
        return [Emerge(token=event.token.id)]
    if mark and mark.summoned and ended:
        return [Vanish(token=event.token.id)]
    # One that takes the place of another of its name ends that with no word.
    if (mark and (mark.body or mark.form)) or event.token.details.get("changed"):
        return [Reshape.read({"token": event.token.id, "ended" if ended else "gained": mark})]
    return ()


class Lapse(Step):
    tag = "fifth.lapse"
    concentration: str

    def run(self, draft: Draft, replies: Replies) -> None:
        end_what_it_kept_up(draft, self.concentration)
