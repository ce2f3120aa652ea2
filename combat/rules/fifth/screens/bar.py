"""The action bar: what a creature can do, and what is left of its turn."""

from combat import sdk
from combat.rules.fifth.creatures.combatant import Combatant

_NEEDS = {"self": None, "creature": "target", "area": "area", "place": "place"}


def bar_of(known: sdk.Known, token: sdk.Token) -> sdk.Bar:
    usable = (it for it in Combatant(known, token).features if it.feature.cost != "passive")
    buttons = (
        sdk.Button(
            label=it.name, needs=_NEEDS[it.feature.aim], command={"type": "use", "name": it.name}
        )
        for it in usable
    )
    return sdk.Bar(buttons=tuple(buttons))
