"""What any creature can do. One with a feature of the same name uses that instead."""

from combat.rules.fifth.blocks.features import (
    Attack,
    Check,
    Damage,
    Effect,
    Feature,
    Gain,
    Give,
    Push,
    Save,
)
from combat.rules.fifth.blocks.modifiers import Modifier, When

HIDING_DC = 15
_ONE_LARGER = When(larger_by=1)


def _unarmed(name: str, text: str, effect: Effect, **more: object) -> Feature:
    fields = {"cost": "attack", "aim": "creature", "reach_ft": 5, "ability": "str"} | more
    return Feature.read({"name": name, "text": text, "effects": (effect,)} | fields)


def _resisted(*effects: Effect) -> Save:
    return Save(ability="str", alternative="dex", fail=effects, ignores_cover=True)


UNARMED_STRIKE = _unarmed(
    "Unarmed Strike",
    "A punch, a kick or a headbutt.",
    Attack(hit=(Damage(dice="1+mod", type="bludgeoning"),)),
    tags=("unarmed",),
)
GRAPPLE = _unarmed(
    "Grapple",
    "Hold a creature fast, unless it saves. It can be one size larger at most.",
    _resisted(Give(conditions=("Grappled",), escape="8+mod+pb")),
    when=_ONE_LARGER,
)
SHOVE = _unarmed(
    "Shove",
    "Push a creature 5 ft away or knock it prone, unless it saves.",
    _resisted(
        Push(feet="5", when=When(tags=("away",))),
        Give(conditions=("Prone",), when=When(tags=("prone",))),
    ),
    when=_ONE_LARGER,
    options=("Away", "Prone"),
)
DASH = Feature(name="Dash", text="Move as far again this turn.", effects=(Gain(what="dash"),))
DISENGAGE = Feature(
    name="Disengage",
    text="Provoke no opportunity attacks this turn.",
    effects=(Give(name="Disengaged", rules=("no_opportunity",), until="this_turn"),),
)
_ALERT = When(i_lack=("Incapacitated", "Grappled", "Restrained"))
DODGE = Feature(
    name="Dodge",
    text="Until your next turn, attacks that you see have disadvantage, and you save better.",
    effects=(
        Give(
            name="Dodging",
            modifiers=(
                Modifier(to="attacked", change="disadvantage", when=_ALERT.but(seen=True)),
                Modifier(to="save", change="advantage", of=("dex",), when=_ALERT),
            ),
            until="turn_start",
        ),
    ),
)
HELP = Feature(
    name="Help",
    text="Distract a foe beside you for an ally's next attack, or aid an ally's next check.",
    aim="creature",
    reach_ft=5,
    effects=(
        Give(
            name="Distracted",
            modifiers=(
                Modifier(to="attacked", change="advantage", once=True, when=When(is_source=False)),
            ),
            until="source_turn_start",
            when=When(ally=False),
        ),
        Give(
            name="Helped",
            modifiers=(Modifier(to="check", change="advantage", once=True),),
            until="source_turn_start",
            when=When(ally=True),
        ),
    ),
)
HIDE = Feature(
    name="Hide",
    text="Out of every foe's sight: pass a Stealth check to be unseen until you attack or cast.",
    by_hand="whether there is anywhere to hide, and being found",
    effects=(
        Check(
            of=("stealth",),
            dc=str(HIDING_DC),
            success=(Give(conditions=("Invisible",), ends_on=("attacks", "casts")),),
        ),
    ),
)

COMMON_ACTIONS = (UNARMED_STRIKE, GRAPPLE, SHOVE, DASH, DISENGAGE, DODGE, HELP, HIDE)
