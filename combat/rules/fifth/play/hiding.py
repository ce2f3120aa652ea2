"""Who may hide, and being found: in a foe's plain sight, or by its search."""

from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.content.common_actions import HIDE, HIDING
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import mark_of
from combat.rules.fifth.play.targets import are_foes, shelter_of
from combat.sdk import Draft, Replies, Step, Token, Truth, World
from combat.sdk.mat import Cover

SEARCHED_FT = 60


def is_hiding(token: Token) -> bool:
    return any(each.name == HIDING and each.details for each in token.conditions)


def _onlookers(world: World, token: Token) -> Iterator[Token]:
    """The foes who would see it, with less than three-quarters cover in the way."""
    others = [it for it in token.conditions if it.details.get("follows") != HIDING]
    bare = token.model_copy(update={"conditions": tuple(others)})
    for foe in world.tokens():
        looks = are_foes(token, foe) and not (foe.hidden or foe.away or foe.helpless)
        if looks and world.sight_of(foe, bare) != "unseen":
            shelter = shelter_of(world, foe, token)
            if shelter.cover is not Cover.FULL and not shelter.mostly:
                yield foe


def check_can_hide(me: Combatant, feature: Feature) -> None:
    """It looks through every foe's eyes, which is too slow for each drawing of the bar."""
    hides = feature.effects[:1] == HIDE.effects and not me.token.waived
    if hides and (foe := next(_onlookers(me.world, me.token), None)):
        why = f"{foe.name} can see {me.token.name}. Hiding takes darkness or three-quarters cover."
        me.world.breach("forbidden", why)


class Found(Step):
    tag = "fifth.found"
    token: str
    target: str

    def run(self, draft: Draft, replies: Replies) -> None:
        if is_hiding(hider := draft[self.target]):
            draft.tell(draft[self.token], " finds ", hider)
            sdk.end_condition(draft, hider, HIDING)


def in_plain_sight(truth: Truth) -> Iterator[Step]:
    """As a turn ends, so that a hider can step out and strike first."""
    for hider in truth.tokens(is_hiding):
        # To be found by a foe that its player does not know of would betray that foe.
        known = (it for it in _onlookers(truth, hider) if truth.is_aware(hider, it))
        if foe := next(known, None):
            yield Found(token=foe.id, target=hider.id)


def searched_for(truth: Truth, seeker: Token, total: int) -> Iterator[Step]:
    for hider in truth.tokens(is_hiding):
        held = sdk.find_condition(hider.conditions, HIDING)
        mark, far = held and mark_of(held), truth.feet_between(seeker, hider)
        if mark and are_foes(seeker, hider) and far <= SEARCHED_FT and total >= mark.use.dc:
            yield Found(token=seeker.id, target=hider.id)
