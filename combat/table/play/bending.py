"""Saying which rules a command has bent."""

from itertools import islice

from combat.refusal import Code
from combat.table.engine.draft import Draft
from combat.table.engine.rolls import roller_and_gm
from combat.table.engine.vantage import Vantage
from combat.table.state.log import GM, Audience, quiet, strong

_RULES: dict[Code, str] = {
    "not_your_turn": "out of turn",
    "too_far": "too far",
    "no_route": "the way is not free",
    "occupied": "a place that is taken",
    "in_cover": "through cover",
    "spent": "nothing left to spend",
}
_MOST_REASONS = 5


def tell_bent(draft: Draft, token_id: str | None) -> None:
    """All learn the kind of rule. Its words reach those who could have been told them."""
    if not (draft.leave and draft.leave.bent):
        return
    token, bent = draft.find(token_id), draft.leave.bent
    rules = dict.fromkeys(_RULES.get(each.code, "not normally allowed") for each in bent)
    own, alike = roller_and_gm(draft), _knowing_alike(draft)
    # What is left to spend is on a sheet, which other players may not read.
    reasons = {each.message: own if each.code == "spent" else alike for each in bent}
    preparing = draft.seat.is_gm and not (token and draft.fight)
    draft.tell(
        strong(draft.seat.name),
        " bends a rule",
        *((" for ", token) if token else ()),
        f": {', '.join(rules)}",
        *(quiet(f" · {reason}", to) for reason, to in islice(reasons.items(), _MOST_REASONS)),
        kind="notice",
        to=GM if preparing else draft.witnesses(),
    )


def _knowing_alike(draft: Draft) -> Audience:
    """The seats that knew what the sender did, as the command began."""
    if draft.seat.is_gm:
        return GM
    sender = Vantage(draft.start, draft.seat, draft.rules)
    seats = (seat for seat in draft.start.seats.values() if seat.scene == sender.seat.scene)
    return (*GM, *(s.id for s in seats if sender.of(s).knowledge() == sender.knowledge()))
