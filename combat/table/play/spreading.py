"""How a fight grows, to another floor and to those who were unseen, and how it loses a floor."""

from collections.abc import Set

from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.indexes.unseen import unseen_on


def spread_fight(draft: Draft, origin: str, apart: Set[str]) -> None:
    """From another scene to this one. A fight here is taken in; or else those here join, unless
    they are to stay `apart`, and monsters have no turn until a player's token sees them.
    """
    fight, other, scene = draft.state.fight_on(origin), draft.fight, draft.scene.id
    if fight is None or scene in fight.scenes:
        return
    draft.leave_undo_to_gm()
    if other:
        with draft.on(origin):
            turns.take_in(draft, other)
        return
    found = [t for t in draft.tokens(turns.takes_part) if t.id not in fight.fighters | apart]
    unseen = unseen_on(draft.state, scene)
    unaware = (*fight.unaware, *(token.id for token in found if token.id in unseen))
    draft.put(fight.but(spread=(*fight.spread, scene), unaware=unaware))
    turns.join(draft, found)


def wake(draft: Draft) -> None:
    """After every command, those that the party has come upon begin to take their turns."""
    for fight in [fight for fight in draft.state.fights.values() if fight.unaware]:
        if not (still := unseen_on(draft.state, *fight.scenes)).issuperset(fight.unaware):
            draft.put(fight.but(unaware=tuple(t for t in fight.unaware if t in still)))


def withdraw_fight(draft: Draft) -> None:
    """From this scene, which is about to be deleted. It goes on on its other floors."""
    fight, scene = draft.fight, draft.scene.id
    if fight is None or not fight.spread:
        return
    if all(draft[token].scene == scene for token in fight.fighters):
        draft.drop(fight)
        return
    # Whoever has the turn goes last, so that it passes once, to one who stays.
    acting = fight.acting
    for token in sorted(draft.tokens(), key=lambda token: token.id in acting):
        if draft.fight:
            turns.leave(draft, token)
    if fight := draft.fight:
        first, *rest = (each for each in fight.scenes if each != scene)
        draft.drop(fight)
        draft.put(fight.but(id=first, spread=rest))
