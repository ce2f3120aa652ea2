"""What several spells have in common."""

from typing import Any

from combat.rules.fifth.content.spells.rows import (
    action,
    area,
    at,
    bonus,
    buff,
    chosen,
    damage,
    do,
    end,
    give,
    grant,
    heal,
    lay,
    row,
    save,
)
from combat.sdk import Json

DAMAGED = ("damaged",)
IN_A_FIGHT = {"ally": False, "fighting": True}
CHARMABLE = {"unless": {"immune_to": ("Charmed",)}}
TRICKED_BY_SIGHT = {"keen": False}
BY_WEAPON = ("weapon", "unarmed")
STUDY = "seeing through it"


def unwilling(ability: str, *effects: Json, **more: Any) -> tuple[Json, ...]:
    """Only one who is not on the caster's side saves."""
    willing = (each | {"when": each.get("when", {}) | {"ally": True}} for each in effects)
    return *willing, save(ability, *effects, when={"ally": False}, **more)


def saves_again(name: str, ability: str, *fail: Json, on: str = "turn_end", **more: Any) -> Json:
    return at(on, name, save(ability, *fail, success=(end(),), ignores_cover=True, **more))


def three_saves(name: str, *then: Json) -> Json:
    """Three successes end it, and three failures have these effects."""
    failed = do("tick", of="failures", reaches=3, effects=then)
    saved = do("tick", of="successes", reaches=3, effects=(end(),))
    return at("turn_end", name, save("con", failed, success=(saved,)))


def lingers(name: str, dice: str, kind: str) -> Json:
    """Damage at the end of its next turn."""
    return give(name=name, grants=(at("turn_end", name, damage(dice, kind), end()),))


def light(feet: int, dim: bool = False) -> Json:
    """For `body`. Unless it is all dim, half of it is bright."""
    return {"light_ft": feet, "dim": dim}


def charm(**more: Any) -> Json:
    return row(save("wis", give("Charmed", ends_on=DAMAGED), advantage=IN_A_FIGHT), **more)


def longer(minutes_by_slot: dict[int, int]) -> list[Json]:
    return [{"level": level, "rounds": 10 * minutes} for level, minutes in minutes_by_slot.items()]


def dominate(minutes_by_slot: dict[int, int], *types: str) -> Json:
    charmed = save("wis", give("Charmed", repeat=DAMAGED), advantage=IN_A_FIGHT)
    return row(
        charmed, when={"types": types}, longer=longer(minutes_by_slot), by_hand="commanding it"
    )


def quarry(name: str, mark: str, kind: str, *modifiers: Json, **more: Any) -> Json:
    """A mark that adds to the caster's hits, and can be moved."""
    marked, move = buff(*modifiers, name=mark, single=True), f"Move {name}"
    extra = bonus("damage", "1d6", "attack", type=kind, when={"has_mine": (mark, name, move)})
    moving = action(move, row(marked, aim="creature", range_ft=90), "bonus")
    return row(marked, grant(moving, modifiers=(extra,)), **more)


def steer(feet: int = 0, *effects: Json, **more: Any) -> Json:
    return do("steer", feet=feet, effects=effects, **more)


def movable(name: str, feet: int, cost: str = "action", *effects: Json) -> Json:
    """Lets the caster move the area."""
    return grant(action(f"Move {name}", row(steer(feet, *effects), aim="place"), cost))


def drifts(name: str, feet: int) -> Json:
    return grant(at("turn_start", name, steer(feet, away=True)))


def floating(name: str, feet: int, *effects: Json, side: int = 5, **more: Any) -> Json:
    """It appears beside a target and strikes, and a bonus action moves it and strikes again."""
    fields = {"tags": ("melee",)} | more
    again = row(steer(feet, *effects), aim="creature", **fields | {"tags": ("melee", "remote")})
    laid = lay(area={"shape": "cube", "feet": side}, look="holy")
    return row(laid, grant(action(name, again, "bonus")), *effects, **fields)


def outline(shape: str, feet: int | str, by_hand: str, *effects: Json, **more: Any) -> Json:
    """Its area stays on the mat, and the table plays what that means."""
    return area(shape, feet, lay(), *effects, by_hand=by_hand, **more)


def around_caster(feet: int, by_hand: str, **more: Any) -> Json:
    """An emanation that does not move."""
    return row(lay(area={"shape": "sphere", "feet": feet}, **more), by_hand=by_hand)


def aura(feet: int, gift: Json, **more: Any) -> Json:
    """For the caster, and for allies while they are in it."""
    laid = lay(inside=gift, look="holy")
    return area("emanation", feet, laid, gift | {"on": "self"}, who="allies", **more)


def wall(feet: int, *effects: Json, by_hand: str = "", **more: Any) -> Json:
    left = ", and ".join(filter(None, (by_hand, "any shape but a straight line")))
    return area("line", feet, *effects, by_hand=left, **more)


def trap(*effects: Json, feet: int, by_hand: str, **more: Any) -> Json:
    """A foe who steps on it sets it off, on all around that foe."""
    burst = do("around", feet=feet, who="all", effects=effects)
    laid = lay("enter", burst, steer(ends=True), on_ground=True)
    return area("cube", 10, laid, who="foes", range_ft=10, reach_ft=None, by_hand=by_hand, **more)


def shapes(forms: dict[str, int], *rules: str, **more: Any) -> tuple[Json, ...]:
    """The chosen creature's shape, and its HP as temporary ones."""
    gains = (heal(str(hp), temporary=True, when=chosen(name)) for name, hp in forms.items())
    return give(form="chosen", rules=rules, **more), *gains


def revives(hp: str, *effects: Json, **more: Any) -> Json:
    return row(heal(hp, revives=True), *effects, when={"health": "down"}, **more)


ALL_HP = "100000"
BEASTS = {"Rat": 1, "Cat": 2, "Brown Bear": 22, "Giant Eagle": 26, "Elephant": 76}
GREAT_BEASTS = BEASTS | {"Mammoth": 126, "Tyrannosaurus Rex": 136, "Giant Ape": 168}
MONSTERS = {"Adult Red Dragon": 256, "Young Gold Dragon": 178, "Roc": 248, "Unicorn": 97}
SHAPE_LEFT = "its mind and class features, and other shapes"
ORDEAL = buff(*(bonus(to, -4) for to in ("attack", "save", "check")), name="Ordeal")
CURSES = "Bestow Curse", "Hexed", "Geas", "Cursed"
