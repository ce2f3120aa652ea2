"""What any creature can do. One with a feature of the same name uses that instead."""

from combat.rules.fifth.blocks.features import (
    Amend,
    Attack,
    Attempt,
    Check,
    Damage,
    Effect,
    End,
    Fate,
    Feature,
    Gain,
    Give,
    Push,
    Save,
)
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.terms import INSPIRATION

HIDING, HIDING_DC = "Hiding", 15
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
            modifiers=(
                Modifier(
                    to="check", change="advantage", once=True, when=When(no_tag=("initiative",))
                ),
            ),
            until="source_turn_start",
            when=When(ally=True, beyond_ft=0),
        ),
    ),
)
STABILISE = Feature(
    name="Stabilise",
    text="Help a dying creature: it is stable if you pass a DC 10 Medicine check.",
    aim="creature",
    reach_ft=5,
    when=When(health="down"),
    effects=(Attempt(of="medicine", dc="10", success=(Fate(becomes="stable"),)),),
)
_UNSEEN = Give(name=HIDING, conditions=("Invisible",), ends_on=("attacks", "casts"))
HIDE = Feature(
    name="Hide",
    text="Out of sight, pass a Stealth check to be unseen until you attack, cast or are found.",
    effects=(Check(of=("stealth",), dc=str(HIDING_DC), success=(_UNSEEN,)),),
)
SEARCH = Feature(
    name="Search",
    text="A Perception check, which finds those hiding nearby whose Stealth it meets.",
    effects=(Attempt(of="perception"),),
)
LET_GO = Feature(
    name="Let Go",
    text="Release a creature that you have grappled.",
    cost="free",
    aim="creature",
    when=When(has_mine=("Grappled",)),
    effects=(End(names=("Grappled",)),),
)
HEROIC_INSPIRATION = Feature(
    name="Heroic Inspiration",
    text="Roll a d20 again, and keep the new roll.",
    cost="free",
    triggers=("fails",),
    when=When(i_have=(INSPIRATION,)),
    effects=(Amend(way="reroll"), End(names=(INSPIRATION,))),
)

COMMON_ACTIONS = (
    *(UNARMED_STRIKE, GRAPPLE, SHOVE, DASH, DISENGAGE, DODGE, HELP, STABILISE, HIDE, SEARCH),
    *(LET_GO, HEROIC_INSPIRATION),
)
