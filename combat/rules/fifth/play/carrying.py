"""A creature that is swallowed or engulfed goes wherever its captor goes."""

from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.creatures.stored import mark_of
from combat.sdk import Draft, Replies, Step, Token, Truth
from combat.sdk.mat import places_around


def captor_of(token: Token) -> str | None:
    marks = (mark_of(each) for each in token.conditions if "carried" in each.details)
    return next((mark.use.token for mark in marks if mark), None)


def _is_carried(token: Token) -> bool:
    return captor_of(token) is not None


def left_behind(truth: Truth) -> Iterator[Step]:
    for token in truth.tokens(_is_carried):
        captor = truth.find(captor_of(token))
        if captor and (captor.at, captor.altitude_ft) != (token.at, token.altitude_ft):
            going = sdk.Movement(token=token.id, cells=(token.at, captor.at), cause="place")
            if not sdk.objection(truth.check_free, token):
                yield going.but(heedless=True, altitude_ft=captor.altitude_ft)


class Emerge(Step):
    """Onto the nearest free cell."""

    tag = "fifth.emerge"
    token: str

    def run(self, draft: Draft, replies: Replies) -> list[Step]:
        token, mat = draft[self.token], draft.mat()
        if _is_carried(token) or not mat.holder_of(mat.cells_of(token.creature), token.creature):
            return []
        try:
            to = next(places_around(mat.changed(gone=[token.creature]), token.creature))
        except sdk.Refusal:  # the map is full
            return []
        return [sdk.Movement(token=token.id, cells=(token.at, to), cause="place")]
