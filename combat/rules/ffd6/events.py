"""What follows from a command, whichever it was."""

from combat.rules.ffd6.actions import escape
from combat.rules.ffd6.attacks import teamwork
from combat.rules.ffd6.basics import sides
from combat.rules.ffd6.basics.steps import play
from combat.rules.ffd6.basics.turn import boosts_of
from combat.rules.ffd6.character.fighter import Fighter, has_status, interrupt, note
from combat.rules.ffd6.character.settings import settings_of
from combat.rules.ffd6.rounds import out_of
from combat.table.engine import prompts
from combat.table.engine.draft import Draft
from combat.table.play.placement import places_around
from combat.table.state.entities import Token
from combat.table.state.log import readers


def settle(draft: Draft) -> None:
    # What is undone or redone was settled when it was first done.
    if not (draft.undoes or draft.redoes):
        _release_travellers(draft)
        _time_statuses(draft)
        _put_off_boosts(draft)
        _take_back_upsets(draft)
    for scene in list(draft.state.fights):
        with draft.on(scene):
            _break_concentration(draft)
            if not prompts.waiting_here(draft):
                play(draft, teamwork.due(draft))
            if not prompts.waiting_here(draft):
                _move_on(draft)
    _clear_the_mat(draft)


def _release_travellers(draft: Draft) -> None:
    """A token that is sent to another scene leaves its fight behind."""
    changes = draft.state.tokens.since(draft.start.tokens).values()
    gone = {new.id: new for old, new in changes if old and new and old.scene != new.scene}
    for fight in draft.start.fights.values() if gone else ():
        draft.put(
            *(
                out_of(fight, gone[slot.token]).but(away=False)
                for slot in fight.slots
                if slot.token in gone
            )
        )


def _time_statuses(draft: Draft) -> None:
    """One of the GM's own lasts as long as it says, unless it was given with a time of its own."""
    own = settings_of(draft.state.table).statuses
    lasts = {status.name.casefold(): status.rounds for status in own if status.rounds}
    for token in draft.tokens(_has_untimed_status) if lasts else ():
        timed = tuple(
            each if each.rounds else each.but(rounds=lasts.get(each.name.casefold()))
            for each in token.conditions
        )
        if timed != token.conditions:
            draft.put(token.but(conditions=timed))


def _has_untimed_status(token: Token) -> bool:
    return not all(each.rounds for each in token.conditions)


def _put_off_boosts(draft: Draft) -> None:
    """A player cannot lengthen this round's turn by editing their own token."""
    if draft.seat.is_gm:
        return
    for old, new in draft.state.tokens.since(draft.start.tokens).values():
        if old and new and new.scene in draft.state.fights:
            doing = Fighter(draft, new).doing
            earned = {"Haste"} if doing.hasted_at == draft.state.seq else set()
            if gained := sorted(
                boosts_of(new) - boosts_of(old) - earned - set(old.details.get("late", ()))
            ):
                note(draft, new.id, late=(*doing.late, *gained))
                what = " and ".join("riding" if each == "rider" else each for each in gained)
                draft.tell(
                    new, f"’s {what} counts from the next round", kind="notice", to=readers(new)
                )


def _take_back_upsets(draft: Draft) -> None:
    """Until its next turn begins, one whose blow is overruled goes on with its slow action."""
    for token in draft.tokens(_is_upset):
        doing = Fighter(draft, token).doing
        if (upset := doing.upset) and (blow := draft.state.blows.get(upset.blow)) and blow.void:
            in_team = teamwork.is_for_a_team(upset.slow)
            left_out = in_team and not teamwork.still_counts_on(draft, token.id)
            slow = None if left_out else upset.slow
            note(draft, token.id, upset=None, reeling=0, slow=doing.slow or slow)
            if slow and not doing.slow:
                draft.tell(token, f" goes on with {slow.name}")


def _is_upset(token: Token) -> bool:
    return "upset" in token.details


def _clear_the_mat(draft: Draft) -> None:
    """Whoever has fled is off the mat, and comes back to the nearest free place."""
    for scene in {
        *draft.start.fights,
        *draft.state.fights,
        draft.seat.scene,
    } & draft.state.scenes.keys():
        with draft.on(scene):
            for token in draft.tokens(_has_come_or_gone):
                at = (
                    next(places_around(draft.true_mat(), token.creature))
                    if token.away
                    else token.at
                )
                draft.put(token.but(away=not token.away, at=at))


def _has_come_or_gone(token: Token) -> bool:
    return token.away != has_status(token, "Fled")


def _break_concentration(draft: Draft) -> None:
    for token in draft.tokens(_is_busy):
        slow = Fighter(draft, token).doing.slow
        if slow and token.down:
            interrupt(draft, token.id, "unconsciousness")
        elif slow and slow.spell and has_status(token, "Seal"):
            interrupt(draft, token.id, "Seal")


def _is_busy(token: Token) -> bool:
    return bool(token.details.get("slow"))


def _move_on(draft: Draft) -> None:
    """Past one who has fled, and past a side that has nobody left to act."""
    order = draft.rules.order
    if escape.all_have_fled(draft):
        order.finish(draft)
    while (fight := draft.fight) and fight.token and Fighter(draft, fight.token).has("Fled"):
        order.advance(draft, fight.but(done=(*fight.done, fight.current)))
    if fight and not fight.token and sides.next_side(draft, fight) != fight.details["side"]:
        order.advance(draft, fight)
