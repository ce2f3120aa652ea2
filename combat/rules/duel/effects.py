"""What skills, items, stones and specials cost, and what they do beside damage."""

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.cover import Cover, cover_from
from combat.mat.grid import CELL_FT
from combat.rules.duel import footwork
from combat.rules.duel.bout import Bout
from combat.rules.duel.hand import Card
from combat.rules.duel.powers import Item, Power, Skill, Stone
from combat.rules.duel.sheet import MAX_SEEN, sheet_of
from combat.table import conditions, harm
from combat.table.cup import leading_to_total, show_faces
from combat.table.draft import Draft
from combat.table.entities import Token
from combat.table.story import quiet, readers, strong


def change_sheet(draft: Draft, token: Token, **changes: object) -> None:
    token = draft.state.tokens[token.id]
    draft.put(token.but(sheet=sheet_of(token).but(**changes).as_json()))


def pay(bout: Bout, card: Card) -> None:
    draft, user, power = bout.draft, bout.token(card.row), card.power
    sheet = sheet_of(user)
    if isinstance(power, Skill):
        change_sheet(draft, user, mana=sheet.mana - power.mana)
        _show_off(draft, user, power)
        if power.mana:
            left = quiet(f" · {sheet.mana - power.mana} left")
            draft.tell(user, f" spends {power.mana} mana", left, to=readers(user))
    elif isinstance(power, Item):
        items = [i.but(count=i.count - 1) if i.name == power.name else i for i in sheet.items]
        change_sheet(draft, user, items=items)


def _show_off(draft: Draft, user: Token, skill: Skill) -> None:
    """Whoever sees a skill can name it in an `if` from then on."""
    mat = draft.open_mat(user)
    for token in draft.tokens():
        seen = token.sheet.get("seen", [])
        if skill.name in seen or token.helpless or (user.hidden and token.id != user.id):
            continue
        if footwork.cells_between(mat.grid, token, user) * CELL_FT > token.sight_ft:
            continue
        player = draft.state.seats.get(token.owner or "")
        if player and not draft.of(player.but(scene=user.scene)).knows(user):
            continue
        if token.id == user.id or (
            cover_from(mat, token.creature, user.creature).cover is not Cover.FULL
        ):
            change_sheet(draft, token, seen=[*seen, skill.name][-MAX_SEEN:])


def afflict(draft: Draft, power: Power, token: Token) -> None:
    token = draft.state.tokens[token.id]
    if power.inflicts and not token.down:
        conditions.inflict(draft, token, conditions.condition(power.inflicts, power.turns))


def benefit(bout: Bout, card: Card, power: Power, token: Token) -> None:
    draft = bout.draft
    if power.heals:
        rolled = roll(parse(power.heals), bout.cups[card.row].die)
        show_faces(draft, rolled, token.id, draft.witnesses([token]))
        amount = max(0, rolled.total)
        healed = harm.change_hp(draft, token, amount)
        sums = (*leading_to_total(rolled), strong(f"{amount} HP"), harm.left(healed))
        draft.tell(healed, " is healed for ", *sums)
    if power.restores:
        _give_mana(draft, token, power.restores)


def _give_mana(draft: Draft, token: Token, most: int | None = None) -> None:
    sheet = sheet_of(draft.state.tokens[token.id])
    mana = sheet.max_mana if most is None else min(sheet.max_mana, sheet.mana + most)
    change_sheet(draft, token, mana=mana)
    draft.tell(token, " regains mana", quiet(f" · {mana} of {sheet.max_mana}", readers(token)))


def use_power(bout: Bout, card: Card, power: Power, on: Token) -> None:
    """One that deals no damage. Its radius takes in those on the same side as its mark."""
    draft, mat = bout.draft, bout.draft.open_mat()
    near = (
        token
        for token in draft.tokens()
        if token.id != on.id and token.side == on.side and not token.down
        if not footwork.out_of_reach(mat, on.but(waived=False), token, power.radius)
    )
    for token in [on, *near]:
        benefit(bout, card, power, token)
        afflict(draft, power, token)


def use_stone(draft: Draft, user: Token, stone: Stone, on: Token) -> None:
    stones = list(sheet_of(user).stones)
    stones[stones.index(stone)] = stone.but(spent=True)
    change_sheet(draft, user, stones=stones)
    if stone.kind == "mana":
        _give_mana(draft, on)
        return
    before = draft.state.tokens[on.id]
    after = before.but(hp=1 if stone.kind == "rez" else before.max_hp)
    draft.put(after)
    harm.tell_health(draft, before, after)
