"""Knockback, and the fall that can follow it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from combat import sdk
from combat.rules.ffd6.basics.ranges import cells_in
from combat.rules.ffd6.basics.steps import FighterStep
from combat.rules.ffd6.character.fighter import Fighter, afflict, interrupt, note
from combat.rules.ffd6.character.gear import Band
from combat.sdk import Draft, Known, Step, quiet, strong
from combat.sdk.dice import only_for, sums_known_to
from combat.sdk.mat import CELL_FT, Point

Height = Literal["medium", "long"]


class Knockback(FighterStep):
    tag = "ffd6.knockback"
    toward: Point
    band: Band = "short"
    blow: str | None = None  # the hit that it comes from

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        fighter = Fighter(draft, self.token)
        token = fighter.token
        if fighter.large:
            draft.tell(token, " is Large, and ignores knockback")
            return
        far = cells_in(fighter.settings, self.band)
        flight = sdk.push(draft, token, self.toward, far, self.blow)
        flown = flight.reach(draft)
        stopped = quiet(
            " · something is in the way" if flown == len(flight.cells) - 1 < far else ""
        )
        draft.tell(token, f" is knocked back {draft.distance(flown * CELL_FT)}", stopped)
        interrupt(draft, token.id, "knockback", self.blow)
        if fighter.flying:
            own_turn = bool(draft.fight and draft.fight.token == token.id)
            note(draft, token.id, reeling=1 + own_turn)
        yield flight
        if draft.fight is None:
            # There is no next turn to wait for.
            yield ForcedDown(token=token.id)


class ForcedDown(FighterStep):
    """At the end of a flyer's next turn after a knockback."""

    tag = "ffd6.forced_down"

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        fighter = Fighter(draft, self.token)
        due = fighter.details.reeling == 1 and fighter.flying
        return [sdk.Ask("forced_down", self.token, for_gm=True)] if due else []

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} reels in the air"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        falls = [
            sdk.choice("It falls from Medium height", "medium", "half its maximum HP"),
            sdk.choice("It falls from Long height", "long", "unconscious"),
        ]
        if altitude := known[token].altitude_ft:
            falls = [sdk.choice(f"It falls {known.distance(altitude)}", "fall")]
        choices = (
            sdk.choice("It is forced to land", "land", "unharmed", best=True),
            *falls,
            sdk.choice("It stays aloft", "decline"),
        )
        return sdk.Offer(text="It was knocked back while flying.", choices=choices)

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        note(draft, self.token, reeling=max(0, Fighter(draft, self.token).details.reeling - 1))
        fate = replies[self.token].choice if replies else "decline"
        if fate != "decline":
            afflict(draft, self.token, "Grounded", rounds=1)
        if fate in ("medium", "long"):
            fall(draft, self.token, "long" if fate == "long" else "medium")
        if fate != "decline" and not draft[self.token].riding:
            yield sdk.Fall(token=self.token, lands=fate != "fall")


def fall(draft: Draft, token_id: str, height: Height, feet: int = 0) -> None:
    token = draft[token_id]
    lost = token.max_hp // 2 if height == "medium" else token.hp + token.temp_hp
    # It is a share of its HP, which the amount would give away.
    known = sums_known_to(token)
    amount = only_for(known, ["\n", strong(f"{lost} damage")])
    told = f" falls{f' {draft.distance(feet)},' if feet else ''} from {height.title()} height"
    sdk.deal_damage(draft, token, lost, token, told, *amount, amount_to=known)


class Fall(sdk.Command):
    """From Medium height it costs half of maximum HP, and from Long all that is left."""

    label = "a fall"
    type: Literal["fall"] = "fall"
    token: sdk.Id
    height: Height = "medium"

    def perform(self, draft: Draft) -> None:
        draft.check_free(draft.token(self.token))
        if not draft[self.token].riding:
            # The GM has named the height, so its altitude does no further harm.
            sdk.play(draft, [sdk.Fall(token=self.token, lands=True)])
        with draft.on(draft[self.token].scene):
            fall(draft, self.token, self.height)
