"""Damage and healing, to tokens and to the things that cover them."""

from combat.mat.cover import Source, durability_lost
from combat.mat.terrain import LOOKS
from combat.table.commands.terrain import lay
from combat.table.draft import Draft, Part
from combat.table.entities import Blow, Token
from combat.table.mats import mat_of
from combat.table.story import GM, Audience, both, quiet, readers

# Commands after which a blow can no longer be overruled.
_BLOWS_KEPT_FOR = 200


def change_hp(draft: Draft, token: Token, change: int) -> Token:
    token = draft.state.tokens[token.id]
    token = token.but(hp=max(0, min(token.max_hp, token.hp + change)))
    draft.put(token)
    if change:
        draft.cue({"kind": "hp", "token": token.id, "change": change}, draft.witnesses([token]))
    return token


def strike(
    draft: Draft,
    target: Token,
    dealt: int,
    full: int | None,
    dice: str,
    *told: Part,
) -> None:
    """Deal damage, and tell it in a line from which the GM can overrule it."""
    before = draft.state.tokens[target.id]
    after = change_hp(draft, before, -dealt)
    seq = draft.state.seq
    to = draft.witnesses(part for part in told if isinstance(part, Token))
    blow = Blow(
        id=draft.new_id(),
        seq=seq,
        token=target.id,
        full=full,
        dice=dice,
        dealt=dealt,
        hp_lost=before.hp - after.hp,
        audience=to,
    )
    draft.drop(*(old for old in draft.state.blows.values() if old.seq < seq - _BLOWS_KEPT_FOR))
    draft.put(blow)
    draft.tell(*told, *([left(after)] if dealt else []), to=to, blow=blow.id)
    tell_fall(draft, before, after)


def left(token: Token) -> Part:
    return quiet(f" · {token.hp} of {token.max_hp} HP left", readers(token))


def tell_fall(draft: Draft, before: Token, after: Token) -> None:
    if after.down != before.down:
        draft.tell(after, " is down" if after.down else " is up again")


def tell_health(draft: Draft, before: Token, after: Token) -> None:
    """For HP changed by hand, which only those who know the numbers hear of."""
    if change := after.hp - before.hp:
        verb = "loses" if change < 0 else "regains"
        draft.tell(after, f" {verb} {abs(change)} HP", left(after), to=readers(after))
        to = both(readers(after), draft.witnesses([after]))
        draft.cue({"kind": "hp", "token": after.id, "change": change}, to)
        tell_fall(draft, before, after)


def wear(draft: Draft, source: Source, damage: int, to: Audience) -> None:
    """Take durability from a wall or object that gave cover against a blast."""
    lost = durability_lost(damage)
    if source.kind == "wall":
        wall = draft.state.walls[str(source.key)]
        if wall.durability is None:
            return
        rest = wall.durability - lost
        if rest > 0:
            draft.put(wall.but(durability=rest))
        else:
            draft.drop(wall)
    elif isinstance(source.key, tuple):
        ground = mat_of(draft.state, draft.scene.id).terrain[source.key]
        if ground.durability is None:
            return
        rest = ground.durability - lost
        bare = [name for name in ground.features if name not in LOOKS]
        broken = {"features": bare, "durability": None, "look": None}
        lay(draft, {source.key: ground.but(**{"durability": rest} if rest > 0 else broken)})
    else:
        return
    fate = quiet(f" · {rest} left", GM) if rest > 0 else " and breaks"
    # With no fog, all on the scene see it go.
    told = draft.witnesses() if rest <= 0 and draft.scene.fog == "off" else to
    draft.tell(f"The {source.name} loses {lost} durability", fate, to=told)
