"""How long an area lasts: by its maker's turns, by rounds, or for as long as its source."""

from combat.table.engine.draft import Draft, Truth
from combat.table.engine.hindrances import is_known
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Fight, Token
from combat.table.state.log import Audience, strong
from combat.table.state.zones import Zone, with_effects


def knowers_of(truth: Truth, area: Zone) -> Audience:
    return truth.audience(lambda seat: isinstance(seat, Vantage) and is_known(seat, area))


def end_area(draft: Draft, area: Zone) -> None:
    """On whichever scene it lies. Conditions that it sustains end once the command is done."""
    if area.effect:
        with draft.on(area.scene):
            draft.tell("Gone from the mat: ", strong(area.name), to=knowers_of(draft, area))
    draft.drop(area)


def _round_of(fight: Fight, maker: Token) -> str:
    """Its slot tells one fight's round from another's."""
    return f"{fight.round}:{next((s.id for s in fight.slots if s.token == maker.id), '')}"


def lasting(draft: Draft, area: Zone, rounds: int | None) -> Zone:
    """For so many rounds from now. The turn that its maker is having is not one of them."""
    maker, counted_in = draft.state.tokens.get(area.token or ""), None
    if rounds and maker:
        with draft.on(maker.scene):
            if (fight := draft.fight) and draft.fights(maker):
                begun = any(
                    slot.token == maker.id and slot.id in fight.done for slot in fight.slots
                )
                if begun or draft.rules.may_act(fight, maker):
                    counted_in = _round_of(fight, maker)
    return area.but(rounds=rounds, counted_in=counted_in)


def count_areas_down(draft: Draft, maker: Token) -> None:
    """As its turn ends. One that has several turns in a round counts only the first."""
    for area in with_effects(draft.state.zones):
        if area.token == maker.id and area.rounds and draft.fight:
            now = _round_of(draft.fight, maker)
            if area.counted_in != now:
                _count(draft, area, counted_in=now)


def count_zones_down(draft: Draft) -> None:
    """As a round ends: a rule set's zones, and the areas whose makers take no turns."""
    for zone in (*draft.zones(), *with_effects(draft.state.zones, draft.seat.scene)):
        maker = draft.state.tokens.get(zone.token or "") if zone.effect else None
        if zone.rounds and not (maker and draft.fights(maker)):
            _count(draft, zone)


def _count(draft: Draft, zone: Zone, **changes: object) -> None:
    if zone.rounds and zone.rounds > 1:
        draft.put(zone.but(rounds=zone.rounds - 1, **changes))
    else:
        end_area(draft, zone)


def leave_zones(draft: Draft, maker: Token) -> None:
    """Of a token that is about to go. A fire outlasts whoever lit it, and stays as secret."""
    for zone in [each for each in draft.state.zones.values() if each.token == maker.id]:
        if zone.effect and not (zone.follows or zone.effect.ends_with_source):
            draft.put(zone.but(token=None, side=maker.side, hidden=zone.hidden or maker.hidden))
        else:
            end_area(draft, zone)
