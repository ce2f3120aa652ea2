"""After a command that hides or takes back something: who never had it, and so never will."""

from collections.abc import Iterable

from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.indexes.seating import seat_then
from combat.table.state.entities import Mark, Scene, Seat, Token, Wall
from combat.table.state.entry import Change, Retraction, Unsent
from combat.table.state.memories import Explored, Memory
from combat.table.state.passages import Passage
from combat.table.state.state import State, scene_of
from combat.table.state.zones import Zone
from combat.table.storage.codec import as_at

_SHOWS_LESS = ("off", "manual"), ("off", "sight"), ("manual", "sight"), ("sight", "manual")


def withhold(draft: Draft) -> None:
    if not (draft.seat.is_gm or draft.retraction):
        return
    retraction, changes = draft.retraction or Retraction(), draft.changes()
    # What an undo or a rewind removes is covered by the entries that it strikes out.
    by_hand = () if draft.retraction else changes
    # No player is on a scene that is deleted, and what they saw there is no secret for that.
    standing = (change for change in by_hand if scene_of(change.before) in draft.state.scenes)
    hidden = [change for change in standing if _hides(draft.start, change)]
    whisked = _whisked_away(draft, by_hand)
    hidden += whisked
    fogged = any(map(_fogs, by_hand))
    if not (hidden or fogged or draft.retraction):
        return
    tokens = {key[1] for key, old, new in hidden if isinstance(old, Token) and _vanishes(new)}
    if fogged or any(isinstance(change.before, Memory) for change in hidden):
        tokens |= _lost_to_sight(draft)
    tokens |= {key[1] for key, _, _ in whisked}
    renamed = {key[1] for key, old, new in hidden if _is_renamed(old, new)}
    if hidden:
        hidden += [change for change in changes if isinstance(change.before, Memory)]
    first = 0 if fogged else min(retraction.struck, default=None)
    seats = [seat for seat in draft.state.seats.values() if not seat.is_gm]
    draft.retraction = retraction.but(
        tokens=sorted(tokens | renamed),
        hidden=list(dict.fromkeys(change.key for change in hidden)),
        seats=[seat.id for seat in seats],
        unsent={
            seat.id: _unsent(draft, seat, tokens, renamed, first)
            for seat in seats
            if seat.id in draft.behind
        },
    )


def _hides(start: State, change: Change) -> bool:
    match change.before, change.after:
        case Token() as old, Token() as new:
            veiled = (new.hidden and not old.hidden) or (old.shown and not new.shown)
            return veiled or _is_renamed(old, new)
        case Token() as old, None:
            return _may_be_a_slip(start, old)
        case Mark(), _:
            return True
        case Scene() as old, Scene() as new:
            return old.name != new.name and not old.name_from_file
        case Zone() as old, Zone() | None as new:
            return not old.hidden and (new is None or new.hidden)
        case Passage() as old, Passage() | None as new:
            return old.in_the_open and not (new and new.in_the_open)
        case Wall() as old, Wall() as new:
            return new.seems == "wall" != old.seems and not old.open
        case Explored() as old, Explored() | None as new:
            return new is None or _shrinks(old, new)
    return False


def _shrinks(old: Explored, new: Explored) -> bool:
    less = old.rings is not new.rings and new.outlined.area < old.outlined.area
    return less or bool((old.seen & ~new.seen).any())


def _may_be_a_slip(state: State, token: Token) -> bool:
    """A token that has traded blows stays in the story."""
    if token.hidden or token.hp != token.max_hp:
        return False
    return not any(token.id in line.about and len(line.about) > 1 for line in state.log)


def _is_renamed(old: object, new: object) -> bool:
    """A monster, so that its old name is no longer to be read. A number after it hides nothing."""
    if not (isinstance(old, Token) and isinstance(new, Token)) or old.owner or old.hidden:
        return False
    return old.name not in new.name


def _whisked_away(draft: Draft, changes: Iterable[Change]) -> list[Change]:
    """Monsters that the GM has put out of sight, other than by a move on their turn."""
    acting = draft.fight.token if draft.fight else None
    moved = [
        (Change(key, old, new), old.scene != new.scene)
        for key, old, new in changes
        if isinstance(old, Token) and isinstance(new, Token)
        if (old.scene, old.at, old.altitude_ft) != (new.scene, new.at, new.altitude_ft)
        if not (old.owner or old.id == acting)
        if new.hp >= old.hp and _may_be_a_slip(draft.start, old)
    ]
    # In this order, since who is behind is read from the database.
    if not (moved and draft.behind):
        return []
    lost = _lost_to_sight(draft)
    return [change for change, left in moved if left or change.key[1] in lost]


def _vanishes(token: object) -> bool:
    return not isinstance(token, Token) or token.hidden


def _fogs(change: Change) -> bool:
    _, old, new = change
    return isinstance(old, Scene) and isinstance(new, Scene) and (old.fog, new.fog) in _SHOWS_LESS


def _lost_to_sight(draft: Draft) -> set[str]:
    scene = draft.seat.scene
    if scene not in draft.start.scenes:
        return set()
    here = [s for s in draft.start.seats.values() if s.scene == scene and not s.is_gm]
    lost: set[str] = set()
    for seat in (*here, Seat(id="", name="", role="player", scene=scene)):
        before, now = (Vantage(state, seat, draft.rules) for state in (draft.start, draft.state))
        lost |= {t.id for t in before.in_view()} - {t.id for t in now.in_view()}
    return lost


def _unsent(
    draft: Draft, seat: Seat, tokens: set[str], renamed: set[str], first: int | None
) -> Unsent:
    since = draft.behind[seat.id]
    strangers = tokens - {token.id for token in draft.known(seat).in_view()} if tokens else tokens
    strangers = strangers | renamed
    if strangers and since:
        then = as_at(draft.start, since, draft.past)
        if earlier := seat_then(then, seat):
            known = Vantage(then, earlier, draft.rules).in_view()
            strangers -= {token.id for token in known}
    skip_from = None if first is None else max(first, since + 1)
    return Unsent(since=since, tokens=tuple(sorted(strangers)), skip_from=skip_from)
