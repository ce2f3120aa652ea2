"""Bringing down whoever a command has left with nothing to hold them up."""

from combat.table.engine.actions import play, play_out
from combat.table.engine.draft import Draft
from combat.table.play.movement import Fall
from combat.table.play.open_air import flies
from combat.table.play.placement import settle_riders
from combat.table.state.entities import Token


def settle(draft: Draft) -> None:
    """After every command. A mount falls with its riders, and one that is unseated falls alone."""
    _drop_the_unsupported(draft)
    settle_riders(draft)
    if _drop_the_unsupported(draft):
        settle_riders(draft)


def _drop_the_unsupported(draft: Draft) -> bool:
    """What is taken back is put back just as it was, and what the GM hangs in the air stays."""
    tokens, before = draft.state.tokens, draft.start.tokens
    if tokens is before or draft.retraction or draft.redoes:
        return False
    falling = [
        new
        for old, new in tokens.since(before).values()
        if old
        and new
        and new.altitude_ft
        and _is_held_up(draft, old)
        and not _is_held_up(draft, new)
    ]
    for token in falling:
        with draft.on(token.scene):
            play(draft, [Fall(token=token.id, blow=_felled_by(draft, token))])
    if falling:
        play_out(draft)
    return bool(falling)


def _is_held_up(draft: Draft, token: Token) -> bool:
    return bool(token.riding) or token.away or flies(draft, token)


def _felled_by(draft: Draft, token: Token) -> str | None:
    """The blow of this command that left it helpless."""
    blows = (new for _, new in draft.state.blows.since(draft.start.blows).values() if new)
    felling = [
        blow
        for blow in blows
        if blow.token == token.id and blow.audience and not blow.void
        if (token.down and blow.hp_lost) or any(each.helpless for each in blow.gave)
    ]
    return max(felling, key=lambda blow: blow.number).id if felling else None
