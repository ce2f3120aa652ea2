"""What skills, items, stones and specials cost, and what they do beside damage."""

from collections.abc import Sequence

from combat import sdk
from combat.rules.duel.character.powers import Item, Power, Skill, Stone
from combat.rules.duel.character.sheet import MAX_SEEN, sheet_of
from combat.rules.duel.plans import movement
from combat.rules.duel.plans.cards import Card
from combat.rules.duel.resolution.playout import Playout
from combat.sdk import Draft, Token, quiet, strong
from combat.sdk.dice import leading_to_total, only_for, parse, roll, show_faces, sums_known_to
from combat.sdk.mat import CELL_FT
from combat.sdk.sheets import no_repeats


def pay(playout: Playout, card: Card) -> None:
    draft, user, power = playout.draft, playout.token(card.row), card.power
    sheet = sheet_of(user)
    if isinstance(power, Skill):
        mana = max(0, sheet.mana - power.mana)
        draft.change_sheet(user, mana=mana)
        _show_skill(draft, playout.token(card.row), power)
        if power.mana:
            left = quiet(f" · {mana} left")
            draft.tell(user, f" spends {power.mana} mana", left, to=sdk.readers(user))
    elif isinstance(power, Item):
        items = [i.but(count=max(0, i.count - (i.name == power.name))) for i in sheet.items]
        draft.change_sheet(user, items=items)


def _show_skill(draft: Draft, user: Token, skill: Skill) -> None:
    """Whoever sees a skill can name it in an `if` from then on."""
    facing = [
        token
        for token in ([] if user.hidden else draft.tokens())
        if not (token.id == user.id or token.helpless)
        if (player := draft.player_of(token)) is None or player.knows(user)
        if skill.name not in token.sheet["seen"]
        if movement.cells_between(draft.bare_mat(), token, user) * CELL_FT <= token.sight_ft
    ]
    learners = [user, *movement.in_the_open(draft.bare_mat(), user, facing)]
    draft.put(*(_having_seen(token, skill.name) for token in learners))


def _having_seen(token: Token, name: str) -> Token:
    seen = no_repeats((*token.sheet["seen"], name))[-MAX_SEEN:]
    return token.but(sheet=token.sheet | {"seen": list(seen)})


def afflict(draft: Draft, power: Power, token: Token, user: Token) -> None:
    token = draft[token]
    if power.inflicts and not token.down:
        sdk.inflict(draft, token, sdk.condition(power.inflicts, power.turns, source=user.id))


def benefit(playout: Playout, card: Card, power: Power, tokens: Sequence[Token]) -> None:
    """One roll serves them all. The first is its target."""
    draft = playout.draft
    if power.heals:
        rolled = roll(parse(power.heals), playout.cups[card.row].die)
        show_faces(draft, rolled, tokens[0].id, draft.witnesses(tokens[:1]))
        amount, known = max(0, rolled.total), sums_known_to(playout.token(card.row))
        sums = only_for(known, leading_to_total(rolled))
        told = [*sums, strong(f"{amount} HP"), *only_for(known, playout.cups[card.row].mark())]
        for token in tokens:
            healed = sdk.change_hp(draft, token, amount)
            draft.tell(healed, " is healed for ", *told, sdk.hp_left(healed))
    for token in tokens if power.restores else ():
        _give_mana(draft, token, power.restores)


def _give_mana(draft: Draft, token: Token, most: int | None = None) -> None:
    sheet = sheet_of(draft[token])
    mana = sheet.max_mana if most is None else min(sheet.max_mana, sheet.mana + most)
    draft.change_sheet(token, mana=mana)
    draft.tell(token, " regains mana", quiet(f" · {mana} of {sheet.max_mana}", sdk.readers(token)))


def use_power(playout: Playout, card: Card, power: Power, on: Token) -> None:
    """One that deals no damage. Its radius takes in those on the same side as its target."""
    draft = playout.draft
    friends = (token for token in draft.tokens() if token.side == on.side)
    near = movement.within(draft.bare_mat(), on, power.radius, friends)
    near = movement.in_the_open(draft.open_mat(), on, near)
    benefit(playout, card, power, [on, *near])
    for token in (on, *near):
        afflict(draft, power, token, playout.token(card.row))


def use_stone(draft: Draft, user: Token, stone: Stone, on: Token) -> None:
    stones = list(sheet_of(user).stones)
    stones[stones.index(stone)] = stone.but(spent=True)
    draft.change_sheet(user, stones=stones)
    if stone.kind == "mana":
        _give_mana(draft, on)
        return
    before = draft[on]
    after = before.but(hp=1 if stone.kind == "rez" else before.max_hp)
    draft.put(after)
    sdk.tell_health(draft, before, after)
