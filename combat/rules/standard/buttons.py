"""The action bar of a token."""

from functools import lru_cache

from combat.rules.standard.actions import why_no_action
from combat.rules.standard.sheet import BASIC_ATTACK, Attack, Blast, sheet_of
from combat.sdk import Bar, Button, Token

ANY_BLAST = Button(label="Cast here", needs="area", command={"type": "blast"})


def bar_of(token: Token) -> Bar:
    sheet = sheet_of(token)
    return Bar(buttons=_buttons(sheet.attacks, sheet.blasts, why_no_action(token)))


@lru_cache(128)
def _buttons(
    attacks: tuple[Attack, ...], blasts: tuple[Blast, ...], why_not: str | None
) -> tuple[Button, ...]:
    attack = Button(label=BASIC_ATTACK, needs="target", command={"type": "attack"})
    actions = [
        attack,
        *(attack.but(label=a.name, command=attack.command | {"name": a.name}) for a in attacks),
        *(
            ANY_BLAST.but(
                label=f"{blast.name} · {blast.radius_ft} ft",
                command=ANY_BLAST.command | blast.model_dump(exclude={"range_ft"}),
            )
            for blast in blasts
        ),
        Button(label="Run", command={"type": "run"}, minor=True),
        Button(label="Describe an action", needs="text", command={"type": "act"}, minor=True),
    ]
    instant = actions[-1].but(label="Instant action", command={"type": "act", "instant": True})
    return *(action.but(why_not=why_not) for action in actions), instant
