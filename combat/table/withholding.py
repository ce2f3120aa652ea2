"""After a command that hides or takes back something: who never had it, and so never will."""

from combat.table.draft import Draft
from combat.table.dressing import Mark, Trap
from combat.table.entities import Area, Scene, Seat, Token, Wall
from combat.table.entry import Change
from combat.table.fixtures import Fixture
from combat.table.memories import Explored
from combat.table.past import as_at
from combat.table.retraction import Retraction, Unsent
from combat.table.scenes import Memory, scene_of
from combat.table.state import State
from combat.table.vantage import Vantage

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
    fogged = any(map(_fogs, by_hand))
    if not (hidden or fogged or draft.retraction):
        return
    tokens = {key[1] for key, old, new in hidden if isinstance(old, Token) and _vanishes(new)}
    if fogged or any(isinstance(change.before, Memory) for change in hidden):
        tokens |= _lost_to_sight(draft)
    if hidden:
        hidden += [change for change in changes if isinstance(change.before, Memory)]
    first = 0 if fogged else min(retraction.struck, default=None)
    seats = [seat for seat in draft.state.seats.values() if not seat.is_gm]
    draft.retraction = retraction.but(
        tokens=sorted(tokens),
        hidden=list(dict.fromkeys(change.key for change in hidden)),
        seats=[seat.id for seat in seats],
        unsent={
            seat.id: _unsent(draft, seat, tokens, first)
            for seat in seats
            if seat.id in draft.behind
        },
    )


def _hides(start: State, change: Change) -> bool:
    match change.before, change.after:
        case Token() as old, Token() as new:
            return (new.hidden and not old.hidden) or (old.shown and not new.shown)
        case Token() as old, None:
            # One that has traded blows stays in the story. Any other may have been a slip.
            return not old.hidden and old.hp == old.max_hp and not _has_acted(start, old)
        case Mark() | Area(), None:
            return True
        case Trap() as old, Trap() | None as new:
            return old.shown and not (new and new.shown)
        case Fixture() as old, Fixture() as new:
            return new.hidden and not old.hidden
        case Wall() as old, Wall() as new:
            return new.seems == "wall" != old.seems and not old.open
        case Explored() as old, Explored() | None as new:
            return new is None or new.field.region.area < old.field.region.area
    return False


def _has_acted(state: State, token: Token) -> bool:
    return any(token.id in line.about and len(line.about) > 1 for line in state.log)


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
        lost |= {t.id for t in before.known_tokens()} - {t.id for t in now.known_tokens()}
    return lost


def _unsent(draft: Draft, seat: Seat, tokens: set[str], first: int | None) -> Unsent:
    since = draft.behind[seat.id]
    strangers = tokens - {token.id for token in draft.of(seat).known_tokens()} if tokens else tokens
    if strangers and since:
        then = as_at(draft.start, since, draft.past)
        if seat.id in then.seats:
            known = Vantage(then, then.seats[seat.id], draft.rules).known_tokens()
            strangers -= {token.id for token in known}
    skip_from = None if first is None else max(first, since + 1)
    return Unsent(since=since, tokens=tuple(sorted(strangers)), skip_from=skip_from)
