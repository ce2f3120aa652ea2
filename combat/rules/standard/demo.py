"""The demo fight. Its heroes go to the first players who join."""

from combat.rules.chapel import build_chapel
from combat.table.commands.fight import StartCombat
from combat.table.commands.tokens import AddToken
from combat.table.draft import Draft

_FIGHTERS = (
    AddToken(name="Mira", at=(4, 7), icon="wizard", hp=24, initiative=18, unclaimed=True),
    AddToken(name="Ogre", at=(15, 9), icon="ogre", hp=45, initiative=15, size="large"),
    AddToken(name="Brann", at=(13, 7), icon="dwarf", hp=34, initiative=13, unclaimed=True),
    AddToken(name="Goblin 1", at=(15, 3), icon="goblin", hp=9, initiative=11),
    AddToken(name="Goblin 2", at=(19, 7), icon="goblin", hp=9, initiative=11),
    AddToken(name="Sel", at=(7, 4), icon="rogue", hp=22, initiative=8, unclaimed=True),
    AddToken(name="Lurker", at=(3, 14), icon="crocodile", initiative=4, gait="swim", hidden=True),
)


def set_up(draft: Draft) -> None:
    build_chapel(draft)
    for command in (*_FIGHTERS, StartCombat()):
        command.perform(draft)
