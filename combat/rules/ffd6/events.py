"""What these rules do about what has happened."""

from collections.abc import Iterator

from combat.rules.ffd6 import rounds
from combat.rules.ffd6.actions import escape
from combat.rules.ffd6.attacks import teamwork
from combat.rules.ffd6.basics.steps import FighterStep
from combat.rules.ffd6.basics.turn import boosts_of
from combat.rules.ffd6.character.battle import battle_of
from combat.rules.ffd6.character.fighter import Fighter, has_status, interrupt, note
from combat.rules.ffd6.character.settings import settings_of
from combat.rules.ffd6.terrain.knockback import ForcedDown
from combat.sdk import Draft, Replies, Step, Token, Truth, events, readers
from combat.sdk.mat import places_around
from combat.sdk.turns import current_fight


def answers(truth: Truth, event: events.Event) -> Iterator[Step]:
    match event:
        case events.TurnEnded(token):
            yield from (ForcedDown(token=token.id), teamwork.AwaitNoMore(token=token.id))
        case events.Downed(token, blow) if token.details.get("slow"):
            yield Concentrate(token=token.id, blow=blow)
        case events.ConditionGained(token) if token.details.get("slow"):
            yield Concentrate(token=token.id)
        case events.Edited(token, before):
            yield Concentrate(token=token.id)
            gained = boosts_of(token) - boosts_of(before)
            if gained and truth.fight and not truth.seat.is_gm:
                yield PutOffBoosts(token=token.id, boosts=tuple(sorted(gained)))
        case events.Overruled(token, blow, True):
            yield from (GoOn(token=token.id, blow=blow), Concentrate(token=token.id))
        case events.LeftFight(token, fight):
            yield LeaveBehind(token=token.id, grappled=token.id in battle_of(fight).grappling)
        case events.SettingsChanged():
            yield TimeStatuses()
        case events.CommandDone():
            yield from (LandTeams(), MoveOn())


class Concentrate(FighterStep):
    tag = "ffd6.concentrate"
    blow: str | None = None

    def run(self, draft: Draft, replies: Replies) -> None:
        fighter = Fighter(draft, self.token)
        if (slow := fighter.details.slow) and fighter.token.down:
            interrupt(draft, self.token, "unconsciousness", self.blow)
        elif slow and slow.spell and fighter.has("Seal"):
            interrupt(draft, self.token, "Seal")


class PutOffBoosts(FighterStep):
    """A player cannot lengthen this round's turn by editing their own token."""

    tag = "ffd6.put_off_boosts"
    boosts: tuple[str, ...]

    def run(self, draft: Draft, replies: Replies) -> None:
        fighter = Fighter(draft, self.token)
        note(draft, self.token, late=(*fighter.details.late, *self.boosts))
        what = " and ".join("riding" if each == "rider" else each for each in self.boosts)
        said = f"’s {what} counts from the next round"
        draft.tell(fighter.token, said, kind="notice", to=readers(fighter.token))


class GoOn(FighterStep):
    """Until its next turn begins, one whose blow is overruled goes on with its slow action."""

    tag = "ffd6.go_on"
    blow: str

    def run(self, draft: Draft, replies: Replies) -> None:
        details = Fighter(draft, self.token).details
        if (upset := details.upset) and upset.blow == self.blow:
            in_team = teamwork.is_for_a_team(upset.slow)
            left_out = in_team and not teamwork.still_counts_on(draft, self.token)
            slow = None if left_out else upset.slow
            note(draft, self.token, upset=None, reeling=0, slow=details.slow or slow)
            if slow and not details.slow:
                draft.tell(draft[self.token], f" goes on with {slow.name}")


class LeaveBehind(FighterStep):
    """A token that leaves a fight leaves behind what held only in it."""

    tag = "ffd6.leave_behind"
    grappled: bool

    def run(self, draft: Draft, replies: Replies) -> None:
        draft.put(rounds.out_of_the_fight(draft[self.token], self.grappled).but(away=False))


class TimeStatuses(Step):
    """One of the GM's own lasts as long as it says, unless it was given with a time of its own."""

    tag = "ffd6.time_statuses"

    def run(self, draft: Draft, replies: Replies) -> None:
        lasts = {each.name.casefold(): each.rounds for each in settings_of(draft.table).statuses}
        for token in draft.tokens():
            had = token.conditions
            timed = (c.but(rounds=c.rounds or lasts.get(c.name.casefold())) for c in had)
            draft.put(token.but(conditions=tuple(timed)))


class LandTeams(Step):
    tag = "ffd6.land_teams"

    def run(self, draft: Draft, replies: Replies) -> list[Step]:
        return [] if draft.waiting else teamwork.due(draft)


class MoveOn(Step):
    tag = "ffd6.move_on"

    def run(self, draft: Draft, replies: Replies) -> None:
        if draft.fight and not draft.waiting:
            _move_on(draft)
        # Whoever has fled is off the mat, and comes back to the nearest free place.
        for token in draft.tokens(_has_come_or_gone):
            at = next(places_around(draft.mat(), token.creature)) if token.away else token.at
            draft.put(token.but(away=not token.away, at=at))


def _has_come_or_gone(token: Token) -> bool:
    return token.away != has_status(token, "Fled")


def _move_on(draft: Draft) -> None:
    """Past one who has fled, and past a side that has nobody left to act."""
    order = draft.rules.order
    if escape.all_have_fled(draft, current_fight(draft)):
        order.finish(draft)
    while (fight := draft.fight) and fight.token and Fighter(draft, fight.token).has("Fled"):
        order.advance(draft, fight.but(done=(*fight.done, fight.current)))
    if fight and not fight.token and rounds.next_side(draft, fight) != fight.details["side"]:
        order.advance(draft, fight)
