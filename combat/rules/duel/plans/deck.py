"""The cards that can be laid next, and why the rest cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from combat.rules.duel.character.powers import Item, Power, Skill
from combat.rules.duel.plans import limits, movement
from combat.rules.duel.plans.cards import COUNTER, FOE, FREE_WORDS, Action, Card, Hand
from combat.rules.duel.plans.widgets import Pick, suit_of, trigger_face
from combat.sdk import Json, count_of

_GROUPS = {"skill": "Skills and spells", "item": "Items", "special": "Special"}
_STONES = {"health": "heals to full", "mana": "refills mana", "rez": "raises the dead"}
_BASIC = 4  # attack, block, dodge and move
_NEAREST = 40  # tokens that are offered


class Deck:
    def __init__(self, hand: Hand, laid: Sequence[Card], steps: movement.Steps) -> None:
        self._hand, self._laid, self._steps = hand, laid, steps
        self._places = cache(lambda at: tuple(movement.places(hand, at)))
        known = [] if hand.standing else hand.known.tokens()
        known.sort(key=lambda token: hand.known.grid.steps(hand.token.at, token.at))
        foes = [hand.known_foe] if hand.known_foe else []
        self._near = dict.fromkeys(token.id for token in (*foes, *known[:_NEAREST]))
        self._fit: dict[object, list[str]] = {}

    def picks(self) -> list[Pick]:
        picks, extras = list(self._plain(None)), (self._if(), *self._talk())
        if self._hand.row == COUNTER:
            return [*picks, *(pick.but(group="Not in a counter") for pick in extras)]
        return [*picks[:_BASIC], *extras, *picks[_BASIC:]]

    def _plain(self, when: str | None) -> Iterator[Pick]:
        hand = self._hand
        for do in ("attack", "block", "dodge"):
            yield self._pick(Action.read({"do": do}), when)
        yield self._move(when)
        names = [(do, power.name) for do, powers in hand.powers.items() for power in powers]
        # An item of the same name would be found before the stone.
        taken = {item.name.casefold() for item in hand.sheet.items}
        stones = (stone.name for stone in hand.sheet.stones)
        names += [("item", f"Shirra {n}" if n.casefold() in taken else n) for n in stones]
        for do, name in dict.fromkeys(names):
            action = Action.read({"do": do, "name": name})
            [card] = hand.cards([action])
            aimed = card.hurts or hand.standing
            yield self._pick(action, when) if aimed else self._on_one(action, "on", when)
            # With nobody to tap, a condition would otherwise only ever fall on its user.
            if hand.standing and card.power and card.power.inflicts and not card.hurts:
                yield self._pick(action.but(on=FOE), when).but(label=f"{name}, on the foe")

    def _card(self, action: Action, when: str | None) -> Card:
        return replace(self._hand.cards([action])[0], when=when)

    def _barred(self, card: Card) -> Json:
        """A pick's `why_not`, and whether it can be laid anyway."""
        problem = limits.problem(self._hand, self._laid, card)
        if problem is None:
            return {}
        rest = limits.problem(replace(self._hand, bent=True), self._laid, card)
        return {"why_not": problem.message, "anyway": problem.anyway and rest is None}

    def _pick(self, action: Action, when: str | None) -> Pick:
        card = self._card(action, when)
        return Pick(
            suit=suit_of(card),
            label=card.name,
            detail=numbers(self._hand, card),
            slots=card.slots,
            action=action.brief(),
            group=_GROUPS.get(card.do, ""),
            **self._barred(card),
        )

    def _move(self, when: str | None) -> Pick:
        """To a place or after a token, whichever is then picked."""
        follow = Action(do="move", after=FOE)
        if self._hand.standing:
            return self._pick(follow, when).but(detail="after the foe")
        at = self._steps.after_opening if when else self._steps.end
        pick = self._pick(Action(do="move", to=at), when).but(action={"do": "move"})
        if pick.is_shut:
            return pick
        places, tokens = self._places(at), self._on_one(follow, "after", when).tokens
        if not (places or tokens):
            return pick.but(why_not="There is nowhere to go.", anyway=False)
        return pick.but(places=places, tokens=tokens, token_field="after")

    def _on_one(self, action: Action, field: str, when: str | None) -> Pick:
        """A card that names a token."""
        unnamed: Json = {name: value for name, value in action.brief().items() if name != field}
        card = self._card(action, when)
        # Whom it can name depends only on what sort of card it is.
        sort = field, card.stone and card.stone.kind
        if sort not in self._fit:
            tries = {t: replace(card, action=action.but(**{field: t})) for t in self._near}
            self._fit[sort] = [t for t, each in tries.items() if limits.can_name(self._hand, each)]
        tokens = self._fit[sort]
        pick = self._pick(action.but(**{field: tokens[0] if tokens else self._hand.token.id}), when)
        return pick.but(action=unnamed, tokens=() if pick.is_shut else tokens, token_field=field)

    def _if(self) -> Pick:
        responses = tuple(self._plain("attack"))
        triggers = (
            Pick.read(dict(trigger_face(when)) | {"action": {"when": when}})
            for when in dict.fromkeys(limits.triggers(self._hand))
        )
        pick = Pick(suit="if", label="If", detail="react to the foe, once", action={"do": "if"})
        pick = pick.but(**self._barred(self._card(Action(do="dodge"), "attack")))
        return pick if pick.is_shut else pick.but(triggers=tuple(triggers), responses=responses)

    def _talk(self) -> Iterator[Pick]:
        left = FREE_WORDS - words_said(self._laid)
        card = replace(self._card(Action(do="talk", words="…"), None), free=left > 0)
        free = left > 0 and self._hand.row != COUNTER
        yield Pick(
            suit="talk",
            label="Talk",
            detail=f"{count_of(left, 'word')} free" if free else "",
            slots=card.slots,
            action={"do": "talk"},
            needs_words=True,
            **self._barred(card),
        )


def words_said(cards: Sequence[Card]) -> int:
    return sum(len((card.action.words or "").split()) for card in cards if card.free)


def numbers(hand: Hand, card: Card) -> str:
    """What a card does, for its writer."""
    sheet = hand.sheet
    if card.stone:
        return _STONES[card.stone.kind]
    if card.power:
        return " · ".join(filter(None, _of_power(hand, card.power)))
    return {
        "attack": _damage(hand, sheet.damage, None) + " · broken" * sheet.weapon_broken,
        "block": "with a shield" if sheet.shield else "the weapon breaks 1 in 6",
        "dodge": "avoids one attack",
        "move": f"up to {count_of(hand.pace, 'cell')}",
    }.get(card.do, "")


def _damage(hand: Hand, dice: str, power: Power | None) -> str:
    bonus = sum(hand.sheet.bonuses_with(power).values())
    return f"{dice}{f' {bonus:+}' if bonus else ''} {(power or hand.sheet).damage_type}"


def _of_power(hand: Hand, power: Power) -> Iterator[str | None]:
    """Its price comes first, since a small card may cut the rest short."""
    yield ("1trn, safe" if power.safe else "1trn") if power.one_turn else None
    yield f"{power.mana} mana" if isinstance(power, Skill) and power.mana else None
    yield f"{power.count} left" if isinstance(power, Item) else None
    yield power.damage and _damage(hand, power.damage, power)
    yield power.heals and f"heals {power.heals}"
    yield f"restores {power.restores} mana" if power.restores else None
    yield power.inflicts
    yield f"radius {power.radius}" if power.radius else None
    yield f"reach {power.reach}" if power.reach else None
    yield power.note
