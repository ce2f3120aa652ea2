"""The rogue, a Thief."""

from collections.abc import Sequence

from combat.rules.fifth.blocks.features import (
    Amend,
    Attempt,
    Damage,
    Effect,
    Feature,
    Give,
    Save,
    Ward,
)
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.content.classes.parts import (
    EVASION,
    ONCE_A_TURN,
    SLIP_AWAY,
    Gains,
    Numbers,
    Outline,
    advantage,
    feature,
    one_handed,
    rider,
    uses,
)
from combat.rules.fifth.content.common_actions import DASH, DISENGAGE, HIDE

OUTLINE = Outline(
    icon="rogue",
    best=("dex", "con", "int", "wis", "cha", "str"),
    skills=("acrobatics", "deception", "investigation", "perception", "sleight_of_hand", "stealth"),
    weapons={"Shortsword": 1, "Dagger": 2, "Shortbow": 1},
    gear={"Arrow": 20, "Thieves’ Tools": 1, "Poisoner’s Kit": 1, "Burglar’s Pack": 1},
    gp=8,
    armour={1: "Leather Armor", 3: "Studded Leather Armor"},
    masteries={1: 2},
    increases=(4, 8, 10, 12, 16, 19),
    wielding=lambda way, level: way if "Dagger" in way.name else one_handed(way),
)

_SNEAKING = When(
    any_tag=("finesse", "ranged weapon"),
    either=(When(tags=("advantage",)), When(ally_beside=True, no_tag=("disadvantage",))),
)


def _against(ability: str, give: Give, **more: object) -> list[Effect]:
    return [Save.read({"ability": ability, "fail": (give,)} | more)]


_FOR_A_MINUTE = {"rounds": 10, "repeat": ("turn_end",)}
_ASLEEP = Give(conditions=("Unconscious",), ends_on=("damaged",)).but(**_FOR_A_MINUTE)
# The level that gives each, the dice that it costs, and what it does.
_STRIKES: dict[str, tuple[int, int, Sequence[Effect]]] = {
    "Poison": (5, 1, _against("con", Give(conditions=("Poisoned",)).but(**_FOR_A_MINUTE))),
    "Trip": (5, 1, _against("dex", Give(conditions=("Prone",)), when=When(max_size="large"))),
    "Withdraw": (5, 1, SLIP_AWAY),
    "Daze": (
        14,
        2,
        _against("con", Give(name="Dazed", rules=("action_or_bonus",), until="turn_end")),
    ),
    "Obscure": (14, 3, _against("dex", Give(conditions=("Blinded",), until="turn_end"))),
    "Knock Out": (14, 6, _against("con", _ASLEEP)),
}


def _sneak_attack(level: int) -> Feature:
    dice = (level + 1) // 2
    strikes = {
        f"{name} (−{price}d6)": (price, effects)
        for name, (gained_at, price, effects) in _STRIKES.items()
        if gained_at <= level
    }
    options = {"Full damage": (0, ()), **strikes} if strikes else {}
    parts = [
        effect.but(when=(effect.when or When()).but(tags=(option,)))
        for option, (price, effects) in options.items()
        for effect in (Damage(dice=f"{dice - price}d6"), *effects)
    ]
    return rider(
        "Sneak Attack",
        *(parts or [Damage(dice=f"{dice}d6")]),
        options=tuple(options),
        ability="dex",
        limit=ONCE_A_TURN,
        when=_SNEAKING,
    )


_STEADY_AIM = feature(
    "Steady Aim",
    "bonus",
    Give(modifiers=(advantage("attack").but(once=True),), until="this_turn"),
    Give(
        name="Standing still", modifiers=(Modifier(to="speed", change="fail"),), until="this_turn"
    ),
    when=When(unless=When(moved_ft=5)),
)


def gains(level: int) -> Gains:
    cunning = (DASH, DISENGAGE, HIDE)
    return {
        1: [_sneak_attack(level), Numbers("Expertise", expert=("sleight_of_hand", "stealth"))],
        2: [it.but(name=f"Cunning Action: {it.name}", cost="bonus", text="") for it in cunning],
        3: [
            _STEADY_AIM,
            feature(
                "Fast Hands", "bonus", Attempt(of="sleight_of_hand"), by_hand="using an object"
            ),
            Numbers("Second-Story Work", speeds={"climb": 30}),
        ],
        5: [
            Numbers("Cunning Strike"),
            feature(
                "Uncanny Dodge",
                "reaction",
                Ward(halves=True),
                triggers=("hit",),
                when=When(seen=True),
            ),
        ],
        6: [Numbers("Expertise", expert=("investigation", "perception"))],
        7: [EVASION],
        14: [Numbers("Devious Strikes")],
        15: [Numbers("Slippery Mind", proficient=("wis", "cha"))],
        20: [
            feature(
                "Stroke of Luck",
                "free",
                Amend(way="succeed"),
                triggers=("fails",),
                limit=uses(back="short"),
                by_hand="what else a 20 brings",
            )
        ],
    }
