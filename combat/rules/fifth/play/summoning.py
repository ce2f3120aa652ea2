"""Creatures that a feature brings to the mat, and takes off it again."""

from itertools import islice

from combat.rules.fifth.blocks.features import Give, Summon
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.terms import ABILITIES, key_of
from combat.rules.fifth.content import bestiary
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.creatures.compendium import keep_references
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.rules.fifth.play.effects import Doing, Steps, named, start
from combat.rules.fifth.play.marks import give_to
from combat.sdk import Draft, Json, Refusal, Replies, Step, Token, turns
from combat.sdk.mat import places_around
from combat.sdk.sheets import take_off

MOST_SUMMONED = 20


def _figure(formula: str | None, most: int) -> int | None:
    return min(max(least(formula), 1), most) if formula else None


def _model(effect: Summon) -> Json | None:
    """The fields of its token. Whatever the effect gives takes the place of the bestiary's."""
    speeds = {"walk": effect.walk_ft, "fly": effect.fly_ft}
    given = {
        "ac": _figure(effect.ac, 100),
        "attacks": _figure(effect.attacks, 20),
        "type": effect.type,
        "abilities": dict(zip(ABILITIES, effect.scores, strict=False)),
        "speeds": {gait: feet for gait, feet in speeds.items() if feet},
        "features": [each.as_json() for each in effect.features],
    }
    sheet = {name: value for name, value in given.items() if value}
    if hp := _figure(effect.hp, 100_000):
        own = {"name": effect.name, "size": effect.size or "medium", "hp": hp}
        return own | {"sheet": sheet | {"challenge": "0"}}
    entry = entries("creatures").get(key_of(effect.name))
    return entry and {
        "name": entry["name"],
        "size": effect.size or bestiary.size_of(entry),
        "hp": entry["hp"],
        "sheet": sheet | {"creature": entry["name"]},
    }


@start.register
def _summon(effect: Summon, doing: Doing) -> Steps:
    draft, use, user = doing.draft, doing.use, doing.draft.find(doing.use.token)
    if user is None:
        return ()
    if (model := _model(effect)) is None:
        draft.tell(f"The bestiary has no “{effect.name}”.", kind="notice", to=use.sums_to)
        return ()
    theirs = user.model_dump(
        include={"scene", "side", "owner", "shared_with", "everyone", "hidden"}
    )
    slots = draft.fight.slots if draft.fight and "creature" not in model["sheet"] else ()
    shared = next((slot.initiative for slot in slots if slot.token == user.id), None)
    placed = {"id": "", "at": use.to or user.at, "max_hp": model["hp"], "move_points": 6}
    first = Token.read(model | theirs | placed | {"initiative": shared})
    keep_references(draft, first)
    first, count = follow_sheet(draft, first), min(max(least(effect.count), 0), MOST_SUMMONED)
    mat, tokens = draft.mat(), list[Token]()
    fits = (
        at
        for at in places_around(mat, first.creature)
        if all(map(mat.grid.holds, mat.grid.footprint(at, first.size)))
    )
    try:
        for number, at in enumerate(islice(fits, count), 1):
            name = f"{first.name} {number}" if count > 1 else first.name
            tokens.append(first.but(id=draft.new_id(), name=name, at=at))
    except Refusal:
        draft.tell(user, " finds no more room there", named(use))
    draft.put(*tokens)
    if draft.fight and tokens:
        turns.join(draft, tokens)
    for token in tokens:
        draft.tell(token, " appears", named(use))
        if use.rounds or use.concentration:
            give_to(draft, token, use, Give(name="Summoned"), summoned=True)
    return ()


class Vanish(Step):
    tag = "fifth.vanish"
    token: str

    def run(self, draft: Draft, replies: Replies) -> None:
        draft.tell(token := draft[self.token], " vanishes")
        take_off(draft, token)
