"""Rolling an attack or a healing, and telling it."""

from combat.dice.notation import doubled, parse
from combat.dice.rolling import roll
from combat.mat.targeting.cover import Cover
from combat.model import Json
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import BASIC_ATTACK
from combat.rules.standard.swing import Swing
from combat.rules.standard.to_hit import Throw, ToHit
from combat.table.engine import conditions
from combat.table.engine.draft import Draft, Part
from combat.table.play.damage import change_hp, deal_damage, effects_of, hp_left, tell_fall
from combat.table.play.rolls import Cup, arithmetic, equals, leading_to_total, only_for, show_faces
from combat.table.state.entities import Condition, Token
from combat.table.state.log import EVERYONE, Span, both, hears, quiet, readers, strong


def heal(draft: Draft, healer: Token, target: Token, swing: Swing) -> Json:
    cup = Cup(draft, swing.rolled)
    rolled = roll(parse(swing.attack.damage), cup.die)
    healing = max(0, rolled.total)
    after = change_hp(draft, target, healing)
    told: list[Part] = [healer, " heals ", target, quiet(f" · {swing.attack.name}")]
    draft.tell(
        *told,
        *_privacy(swing),
        "\n",
        *only_for(swing.dice_to, leading_to_total(rolled)),
        Span(text=f"{healing} healed", style="good"),
        hp_left(after),
        *only_for(swing.dice_to, (*cup.mark(), *cup.left_over())),
    )
    show_faces(draft, rolled, healer.id, both(swing.dice_to, draft.witnesses([healer, target])))
    tell_fall(draft, target, after)
    for gained in _conditions(swing):
        conditions.inflict(draft, after, gained)
    return {"healed": healing}


def strike(draft: Draft, attacker: Token, target: Token, swing: Swing) -> Json:
    attack, cup, to_hit = swing.attack, Cup(draft, swing.rolled), swing.to_hit(draft)
    throw, dice_to = to_hit.throw(cup.die), swing.dice_to
    hit = throw.hit if swing.ruled is None else swing.ruled
    told: list[Part] = [attacker, " attacks ", target]
    told += [quiet(f" · {attack.name}")] if attack.name != BASIC_ATTACK else []
    told += [*_privacy(swing), *_notes(draft, target, swing), "\n"]
    told += only_for(dice_to, (*_roll_told(to_hit, throw, target), " · "))
    verdict = ("critical hit" if throw.critical else "hit") if hit else "miss"
    told += [Span(text=verdict, style="good" if hit else "strong")]
    told += [quiet(" · the GM’s ruling")] if swing.ruled is not None else []
    damage = 0
    if hit:
        dice = parse(attack.damage)
        rolled = roll(doubled(dice) if throw.critical else dice, cup.die)
        damage = max(0, rolled.total)
        told += ["\n", *only_for(dice_to, leading_to_total(rolled)), strong(f"{damage} damage")]
    told += only_for(dice_to, (*cup.mark(), *(cup.left_over() if hit else ())))
    audience = draft.witnesses([attacker, target])
    show_faces(draft, throw.kept, attacker.id, both(dice_to, audience))
    draft.cue({"kind": "attack", "token": attacker.id, "target": target.id, "hit": hit}, audience)
    if hit and audience != draft.witnesses([target]):
        draft.tell(target, " takes ", strong(f"{damage} damage"), " from something unseen")
    given, withheld = (_conditions(swing), []) if hit else ([], _conditions(swing))
    blow = deal_damage(
        draft,
        target,
        damage,
        damage if hit else None,
        attack.damage,
        *told,
        missed=not hit,
        would_give=withheld,
        dice_to=dice_to,
    )
    with effects_of(draft, blow):
        for gained in given:
            conditions.inflict(draft, draft.state.tokens[target.id], gained)
    # The result goes to whoever answered last, who may not know the attacker.
    if not hears(draft.seat, audience):
        return {}
    result = {"hit": hit, "critical": hit and throw.critical, "damage": damage}
    total = throw.total - (to_hit.minimum if hears(draft.seat, readers(target)) else 0)
    return result | ({"total": total} if hears(draft.seat, dice_to) else {})


def _conditions(swing: Swing) -> list[Condition]:
    attack = swing.attack
    return [conditions.condition(attack.condition, attack.rounds)] if attack.condition else []


def _privacy(swing: Swing) -> list[Span]:
    return [] if swing.dice_to == EVERYONE else [quiet(" · dice in private")]


def _roll_told(to_hit: ToHit, throw: Throw, target: Token) -> list[Span | str]:
    told: list[Span | str] = []
    told += [*arithmetic(throw.other, kept=False), quiet(" or ")] if throw.other else []
    told += [*arithmetic(throw.kept), f" − {to_hit.penalty}" if to_hit.penalty else ""]
    pooled = to_hit.method == "pool"
    told += [f" = {throw.total}" if pooled else equals(throw.kept, throw.total)]
    told += [f" success{'' if throw.total == 1 else 'es'}"] if pooled else []
    if to_hit.minimum:
        rest = throw.total - to_hit.minimum
        less = f" − {to_hit.minimum} = {max(0, rest) if pooled else rest}"
        told += [Span(text=less, audience=readers(target))]
    return told if pooled else [*told, quiet(f" against {to_hit.trait}", readers(target))]


def _notes(draft: Draft, target: Token, swing: Swing) -> list[Part]:
    settings = settings_of(draft)
    effect = "Unlucky" if settings.half_cover == "unlucky" else f"+{settings.cover_bonus}"
    notes = [
        quiet(f"\n{effect}: half cover ({swing.reason})") if swing.cover is Cover.HALF else None,
        quiet(f"\nWith {swing.edge}") if swing.edge else None,
        quiet(f"\nPoor footing −{swing.footing}") if swing.footing else None,
    ]
    if guard := swing.guard:
        worth = f" · {guard.bonus:+} for {guard.cost} Essence"
        notes += [quiet(f"\nActive Defence with {guard.means}"), quiet(worth, readers(target))]
    return [note for note in notes if note]
