"""The demo fight, in metres. Its heroes go to the first players who join."""

from combat.sdk import Draft, Json
from combat.sdk.demo import AddToken, Configure, Mount, StartCombat, build_chapel, hero, monster

_TABLE = Configure(
    unit="m",
    settings={
        "initiative": "2d6",
        "gauges": [
            {"name": "Stamina", "most": 6, "colour": "green"},
            {"name": "Luck", "kind": "counter", "colour": "gold"},
        ],
        "rolls": [{"name": "Test", "dice": "2d6"}],
    },
)


def _rolls(**dice: str) -> Json:
    return {"rolls": [{"name": name, "dice": text} for name, text in dice.items()]}


_CAST = (
    hero(
        "Mira",
        (4, 7),
        icon="wizard",
        hp=14,
        initiative=11,
        sheet=_rolls(Spark="2d6+2"),
        notes="Spark: 2d6+2 to hit, for 1d6+1\nHer owl sees in the dark.",
    ),
    hero("Brann", (5, 9), icon="knight", hp=22, initiative=8, sheet=_rolls(Lance="2d6+3")),
    AddToken(
        name="Owl",
        at=(4, 6),
        icon="owl",
        size="tiny",
        gait="fly",
        hp=3,
        everyone=True,
        bystander=True,
    ),
    AddToken(
        name="Horse", at=(3, 9), icon="horse", size="large", hp=20, everyone=True, bystander=True
    ),
    monster(
        "Goblin",
        (16, 7),
        icon="goblin",
        count=8,
        linked=True,
        hp=5,
        initiative=6,
        sheet=_rolls(Stab="2d6"),
    ),
    AddToken(name="Chest", at=(18, 3), icon="chest", thing=True, notes="Coins: 3d6*10"),
)


def set_up(draft: Draft) -> None:
    build_chapel(draft, _TABLE, *_CAST)
    named = {token.name: token.id for token in draft.tokens()}
    for rider, mount in ("Owl", "Mira"), ("Brann", "Horse"):
        Mount(token=named[rider], on=named[mount]).perform(draft)
    StartCombat().perform(draft)
