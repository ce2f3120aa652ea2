"""What hiding, dragging, readied actions and a hero's level do unasked."""

from collections.abc import Iterable

from combat.rules.fifth.play import (
    dragging,
    hiding,
    readying,
    sharing,  # noqa: F401 - it registers its effect
)
from combat.rules.fifth.play.hit_points import FollowLevel
from combat.sdk import Step, Truth, events


def answers(truth: Truth, event: events.Event) -> Iterable[Step]:
    match event:
        case events.Entered():
            return readying.on_entered(truth, event)
        case events.Moved(cause="walk"):
            return *dragging.on_walked(truth, event), *readying.on_walked(truth, event)
        case events.TurnEnded():
            return hiding.in_plain_sight(truth)
        case events.ConditionEnded():
            return readying.on_ended(truth, event)
        case events.Edited(before=before, token=token):
            follows = before.sheet != token.sheet and before.max_hp == token.max_hp
            return [FollowLevel(token=token.id, before=before.sheet)] * follows
    return ()
