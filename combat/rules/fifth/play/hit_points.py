"""A hero's maximum HP, which follows its level and Constitution until it is set by hand."""

from combat import sdk
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import mark_of
from combat.sdk import Draft, Replies, Step, Token, World

_BLANK = 10  # that a token has when nothing is said


def usual_max_hp(world: World, token: Token) -> int | None:
    """A full die at the first level, and the fixed value after. None for one with no level."""
    me = Combatant(world, token.but(conditions=()))
    level, die, con = me.sheet.level, me.sheet.hit_die, me.sheet.modifier("con")
    rolled = max(1, die + con) + (level - 1) * max(1, die // 2 + 1 + con)
    return me.changed(rolled, "max_hp") if level else None


class FollowLevel(Step):
    tag = "fifth.follow_level"
    token: str
    before: sdk.Json  # its sheet

    def run(self, draft: Draft, replies: Replies) -> None:
        me = Combatant.of(draft, self.token)
        token = me.token
        was, now = usual_max_hp(draft, token.but(sheet=self.before)), usual_max_hp(draft, token)
        raised = sum(mark.max_hp for mark in map(mark_of, token.conditions) if mark)
        plain = token.max_hp - raised + me.tally.max_hp_lost
        if now is None or plain != (was or _BLANK):
            return
        most = max(1, token.max_hp + now - plain)
        hp = token.hp and min(most, token.hp + max(0, most - token.max_hp))
        draft.put(token.but(max_hp=most, hp=hp))
