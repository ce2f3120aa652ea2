"""Healing that is divided among several."""

from combat import sdk
from combat.rules.fifth.blocks.features import Share
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.play.effects import Doing, Steps, named, start
from combat.rules.fifth.play.targets import is_beyond_harm


def divided(amount: int, hp: list[int], caps: list[int]) -> list[int]:
    """The lowest are raised together, each as far as its cap."""

    def raised_to(level: int) -> list[int]:
        return [max(0, min(level, cap) - own) for own, cap in zip(hp, caps, strict=True)]

    low, high = 0, max(caps, default=0)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if sum(raised_to(middle)) <= amount else (low, middle - 1)
    shares = raised_to(low)
    wanting = [index for index, more in enumerate(raised_to(low + 1)) if more > shares[index]]
    for index in wanting[: amount - sum(shares)]:
        shares[index] += 1
    return shares


@start.register
def _share(effect: Share, doing: Doing) -> Steps:
    draft, everyone = doing.draft, (Combatant.of(doing.draft, it) for it in doing.targets)
    tokens = [it.token for it in everyone if not (is_beyond_harm(it) or "no_healing" in it.rules)]
    caps = [each.max_hp // (1 + effect.up_to_half) for each in tokens]
    shares = divided(least(effect.hp), [each.hp for each in tokens], caps)
    for token, share in zip(tokens, shares, strict=True):
        if share:
            sdk.heal(draft, token, share, token, " is healed", named(doing.use), "\n")
        else:
            draft.tell(token, " gains nothing", named(doing.use))
    return ()
