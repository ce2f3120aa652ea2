"""Saying which rules a command has bent."""

from combat.refusal import Code
from combat.table.engine.draft import Draft
from combat.table.engine.rolls import roller_and_gm
from combat.table.state.log import GM, quiet, strong

_RULES: dict[Code, str] = {
    "not_your_turn": "out of turn",
    "too_far": "too far",
    "no_route": "no free way",
    "occupied": "a place that is taken",
    "in_cover": "through cover",
    "spent": "nothing left to spend",
}


def tell_bent(draft: Draft, token_id: str | None) -> None:
    """All learn the kind of rule. Its words may hold what only the sender knows."""
    if not (draft.leave and draft.leave.bent):
        return
    token, bent = draft.find(token_id), draft.leave.bent
    rules = dict.fromkeys(_RULES.get(each.code, "not normally allowed") for each in bent)
    reasons = list(dict.fromkeys(each.message for each in bent))[:5]
    preparing = draft.seat.is_gm and not (token and draft.fight)
    draft.tell(
        strong(draft.seat.name),
        " bends a rule",
        *((" for ", token) if token else ()),
        f": {', '.join(rules)}",
        quiet(f" · {' '.join(reasons)}", roller_and_gm(draft)),
        kind="notice",
        to=GM if preparing else draft.witnesses(),
    )
