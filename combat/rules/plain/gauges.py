"""A token's bars and counters, and the command that changes one."""

from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.plain.settings import COLOURS, Amount, Most, Tracked, settings_of
from combat.rules.plain.sheet import sheet_of
from combat.sdk import Draft, Gauge, Refusal, Token
from combat.sdk.sheets import edit_sheet, named

_FURTHEST = 1_000_000


def gauge_of(tracked: Tracked, token: Token) -> Gauge:
    sheet, key = sheet_of(token), str(tracked.key)
    most = sheet.maxima.get(key, tracked.most) if tracked.kind == "bar" else None
    value = sheet.values.get(key, most if most and tracked.starts == "full" else 0)
    return Gauge(
        name=tracked.name,
        value=max(0, min(value, most)) if most else value,
        most=most,
        colour=COLOURS[tracked.colour or [*COLOURS][(tracked.key - 1) % len(COLOURS)]],
        command={"type": "set_gauge", "name": tracked.name},
    )


class SetGauge(sdk.OnToken):
    """Change one of the bars and counters that the GM has named."""

    label = "a change to a bar or counter"
    for_players = True
    type: Literal["set_gauge"] = "set_gauge"
    name: sdk.Name
    value: Amount | None = None
    change: Amount | None = Field(None, description="A bar stops at 0 and at its maximum.")
    most: Most | None = Field(None, description="This token's own maximum, for a bar.")

    def is_moot(self, draft: Draft) -> bool:
        token = draft.own_token(self.token)
        tracked = named(settings_of(draft.table).gauges, self.name)
        return token.thing or bool(tracked and self._is_at_its_end(gauge_of(tracked, token)))

    def _is_at_its_end(self, gauge: Gauge) -> bool:
        if not (self.change and gauge.most) or self.most:
            return False
        return gauge.value == (gauge.most if self.change > 0 else 0)

    def perform(self, draft: Draft) -> None:
        token, every = draft.own_token(self.token), settings_of(draft.table).gauges
        if (tracked := named(every, self.name)) is None:
            raise Refusal("invalid", f"This table has no bar or counter called “{self.name}”.")
        if token.thing:
            raise Refusal("invalid", f"{token.name} is a thing, and has no bars or counters.")
        before, key, sheet = gauge_of(tracked, token), str(tracked.key), sheet_of(token)
        self._check(before)
        # Those of bars that the GM has removed are dropped here.
        keys = {str(each.key) for each in every}
        values, maxima = (
            {k: of[k] for k in of if k in keys} for of in (sheet.values, sheet.maxima)
        )
        if self.most:
            maxima[key] = self.most
        if self.value is not None or self.change is not None:
            most = self.most or before.most
            value = before.value + (self.change or 0) if self.value is None else self.value
            values[key] = max(0 if most else -_FURTHEST, min(value, most or _FURTHEST))
        edit_sheet(draft, token, values=values, maxima=maxima)
        if (after := gauge_of(tracked, draft[token])) != before:
            told = f": {tracked.name} {_in_words(before)} → {_in_words(after)}"
            draft.tell(token, told, to=sdk.readers(token))

    def _check(self, gauge: Gauge) -> None:
        if self.value is not None and self.change is not None:
            raise Refusal("invalid", "Give either `value` or `change`.")
        if (self.value, self.change, self.most) == (None, None, None):
            raise Refusal("invalid", "Give `value`, `change` or `most`.")
        if self.most and not gauge.most:
            raise Refusal("invalid", f"{gauge.name} is a counter, and has no maximum.")
        if self._is_at_its_end(gauge):
            raise Refusal("invalid", f"{gauge.name} is already at {_in_words(gauge)}.")
        most = self.most or gauge.most
        if most and self.value is not None and not 0 <= self.value <= most:
            raise Refusal("invalid", f"{gauge.name} goes from 0 to {most}.")


def _in_words(gauge: Gauge) -> str:
    return f"{gauge.value} of {gauge.most}" if gauge.most else str(gauge.value)
