"""The action bar."""

from combat.rules.duel.character.sheet import sheet_of
from combat.rules.duel.commands import check_can_declare
from combat.rules.duel.plans.cards import actions_left
from combat.rules.duel.plans.exchange import standing_counter
from combat.sdk import Allowance, Bar, Button, Known, Token, count_of, objection


def bar_of(known: Known, token: Token) -> Bar:
    sheet, why_not = sheet_of(token), objection(check_can_declare, known, token)
    declare = {"type": "declare", "token": token.id}
    saved = standing_counter(known, token) is not None
    buttons = (
        Button(
            label="Target",
            needs="target",
            command=declare,
            why_not=why_not,
            hint="Name a foe. You write a plan while they write a counter.",
            dice=False,
        ),
        Button(
            label="Plan with no target",
            command=declare,
            why_not=why_not,
            hint="Move, talk, heal or use an item. Nobody gets a counter.",
        ),
        Button(
            label="Standing counter" + " ✓" * saved,
            needs="planner",
            command={"type": "standing_counter", "token": token.id},
            hint="Locked in whenever you are targeted, so that the fight goes on without you.",
        ),
    )
    details = [f"{sheet.mana} / {sheet.max_mana} mana"] * bool(sheet.max_mana)
    details += ["weapon broken"] * sheet.weapon_broken
    left = actions_left(token)
    actions = Allowance(label="Actions", spent=not left, note=f"{left} left")
    moves = Allowance(label="A move", spent=not left, note=count_of(token.move_points, "cell"))
    return Bar(buttons=buttons, detail=" · ".join(details), allowances=(actions, moves))
