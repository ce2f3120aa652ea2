"""Whatever the GM changes while a prompt waits, it can still be answered and play goes on."""

import pytest

from tests.rules.ffd6.bout import FIRE, Bout

GEARED = {
    "spells": [FIRE, FIRE | {"name": "Hail", "target": "group"}],
    "items": [{"name": "Potion"}],
    "mp": 20,
    "weapon": {"name": "Maul", "knockback": "short"},
    "limit_break": {},
    "combat_abilities": ["counterattack", "magical_counterattack"],
}
BARE = {"spells": [], "items": [], "mp": 0, "weapon": None, "limit_break": None}
TOLD = {"narration": "With a flourish"}

WAITS = {
    "attack": lambda b: b.attack(**TOLD),
    "teamwork": lambda b: b.attack(teamwork="all", **TOLD),
    "spell": lambda b: b.cast("Fire", **TOLD),
    "group": lambda b: b.cast("Hail", **TOLD),
    "at a hazard": lambda b: b.cast("Fire", target=b.oil, **TOLD),
    "item": lambda b: b.cast("Potion", target=b.friend, **TOLD),
    "disarm": lambda b: b.maneuver("disarm", rolled=[6, 6, 1, 1], **TOLD),
    "resist": lambda b: b.maneuver("disarm", rolled=[6, 6, 1, 1], target=b.friend),
    "sunder": lambda b: b.act("sunder", **TOLD),
    "throw": lambda b: b.act("throw", **TOLD),
    "catch": lambda b: b.act("throw", target=b.friend),
    "limit break": lambda b: b.attack(6, 6),
    "counterattack": lambda b: b.attack(1, 2),
}


def cast_of(bout):
    return bout.hero, bout.ogre, bout.friend


UPSETS = {
    "actor removed": lambda b: b.gm.do("remove_token", token=b.hero),
    "foe removed": lambda b: b.gm.do("remove_token", token=b.ogre),
    "friend removed": lambda b: b.gm.do("remove_token", token=b.friend),
    "sheets emptied": lambda b: [b.edit(token, **BARE) for token in cast_of(b)],
    "all down": lambda b: [b.gm.do("edit_token", token=token, hp=0) for token in cast_of(b)],
    "foe hidden": lambda b: b.gm.do("edit_token", token=b.ogre, hidden=True),
    "mat cleared": lambda b: [b.gm.do("remove_fixture", fixture=f) for f in b.state.zones],
}


@pytest.mark.parametrize("upset", UPSETS)
@pytest.mark.parametrize("wait", WAITS)
def test_the_prompts_can_be_answered(wait, upset):
    bout = Bout(GEARED, GEARED)
    bout.friend = bout.add("Friend", [1, 7], bout.ben, sheet=GEARED)
    oil = {"trigger": "element"}
    bout.oil = bout.gm.do("add_fixture", kind="one_time", cells=[[9, 9]], details=oil)["id"]
    WAITS[wait](bout.fight())
    assert bout.waiting
    UPSETS[upset](bout)
    for _ in range(10):
        assert bout.ana.view["prompts"].keys() <= bout.gm.view["prompts"].keys()
        for key, prompt in list(bout.gm.view["prompts"].items())[:1]:
            bout.gm.do("answer", prompt=key, **prompt["choices"][0]["reply"])
        if not bout.waiting:
            break
    assert not bout.state.pending
