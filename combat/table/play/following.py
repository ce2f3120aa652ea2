"""Screens go from floor to floor: with a player's tokens, and to where the play is."""

from collections.abc import Sequence

from combat.table.engine.draft import Draft, Truth
from combat.table.engine.ruleset import RuleSet
from combat.table.indexes.floors import floors_of, has_eyes_on, has_floors, own_elsewhere
from combat.table.indexes.occupancy import owned_on
from combat.table.state.entities import Seat, Token
from combat.table.state.state import State, players_on


def follow_tokens(draft: Draft, tokens: Sequence[Token], scene: str) -> None:
    """They are given as they were. One that is shared draws only those who moved it, own it or
    have nothing else to look at.
    """
    state, origin = draft.state, tokens[0].scene
    for seat in state.seats.values():
        played = [token for token in tokens if seat.id in token.players]
        if played and seat.is_player and seat.scene in floors_of(state, scene):
            alone = not any(seat.id in it.players for it in owned_on(state.tokens, seat.scene))
            if alone or seat.id == draft.seat.id or any(_is_hero_of(seat, it) for it in played):
                draft.put(seat.but(scene=scene))
    left = (token for token in state.tokens.values() if token.scene == origin)
    owned = any(token.owner for token in tokens)
    if owned and origin == state.stage and not any(it.owner or it.unclaimed for it in left):
        draft.put(state.table.but(stage=scene))
        playing = {seat for token in state.tokens.values() for seat in token.players}
        idle = (seat for seat in players_on(draft.state, origin) if seat.id not in playing)
        draft.put(*(seat.but(scene=scene) for seat in idle))


def _is_hero_of(seat: Seat, token: Token) -> bool:
    return token.owner == seat.id and not token.everyone


def follow_play(draft: Draft) -> None:
    """After every command: a player who is newly awaited only on other floors is taken to one."""
    start, state = draft.start, draft.state
    for seat in state.seats.values() if has_floors(state) else ():
        if seat.is_player and own_elsewhere(state, seat):
            wanted = _awaited(state, draft.rules, seat)
            is_news = wanted and wanted.keys() != _awaited(start, draft.rules, seat).keys()
            if is_news and seat.scene not in wanted.values():
                draft.put(seat.but(scene=next(iter(wanted.values()))))


def watched_scene(truth: Truth) -> str:
    """For spectators: the stage, or in a fight on several floors, that of the last turn seen."""
    state = truth.state
    fight = state.fight_on(state.stage)
    if not (fight and fight.spread):
        return state.stage
    watcher = next((seat for seat in state.seats.values() if seat.is_spectator), None)
    if watcher is None:
        return state.stage
    peopled = [scene for scene in fight.scenes if any(owned_on(state.tokens, scene))]
    for token in (state.tokens[each] for each in fight.acting):
        if token.scene in peopled and truth.known(watcher.but(scene=token.scene)).knows(token):
            return token.scene
    return watcher.scene if watcher.scene in peopled else state.stage


def _awaited(state: State, rules: RuleSet, seat: Seat) -> dict[object, str]:
    """The scene of each of its prompts, or with none, of each turn that it may take."""

    def is_own(token: Token) -> bool:
        return seat.id in token.players and has_eyes_on(state, seat, token.scene)

    prompts = ((each, state.tokens[each.token]) for each in state.prompts.values())
    asked: dict[object, str] = {
        prompt.id: token.scene for prompt, token in prompts if is_own(token) and not prompt.for_gm
    }
    fight = state.fight_on(seat.scene)
    if asked or fight is None:
        return asked
    owned = (token for scene in fight.scenes for token in owned_on(state.tokens, scene))
    return {
        (fight.round, token.id): token.scene
        for token in state.tokens.in_order(token.id for token in owned)
        if _is_hero_of(seat, token) and token.id in fight.fighters and rules.may_act(fight, token)
    }
