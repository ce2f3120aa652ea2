"""Conditions set by hand, and the GM's last word on a blow."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.model import Flag, Id, Name, Whole, count_of
from combat.refusal import Refusal
from combat.table.commands.tokens.editing import check_sheets_open
from combat.table.engine.conditions import condition, end_condition, find_condition, inflict
from combat.table.engine.draft import Draft
from combat.table.engine.events import Edited, Overruled
from combat.table.engine.requests import Command
from combat.table.engine.rolls import arithmetic
from combat.table.play import overruling
from combat.table.play.damage import announce_damage, hp_left, tell_fall
from combat.table.state.entities import HitPoints
from combat.table.state.log import GM, Span, quiet, strong

Rounds = Annotated[Whole, Field(ge=1, le=1000)]


class AddCondition(Command):
    """Give a token a condition, for so many of its turns or until it is removed."""

    label = "a condition"
    for_players = True
    type: Literal["add_condition"] = "add_condition"
    token: Id
    name: Name
    rounds: Rounds | None = None
    badge: Annotated[Name, StringConstraints(max_length=3)] | None = None
    helpless: Flag | None = Field(None, description="Left out, the name decides.")

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_sheets_open(draft)
        gained = condition(self.name, self.rounds, self.badge, self.helpless)
        if self.rounds not in (None, gained.rounds):
            raise Refusal("invalid", f"“{self.name}” and the rounds beside it disagree.")
        lasting = f", for {count_of(gained.rounds, 'round')}" if gained.rounds else ""
        gained = draft.rules.condition(draft.known(), gained)
        inflict(draft, token, gained, *_by_hand(draft, lasting))
        draft.announce(Edited(draft[token], token))


class RemoveCondition(Command):
    """End a condition."""

    label = "ending a condition"
    for_players = True
    type: Literal["remove_condition"] = "remove_condition"
    token: Id
    name: Name

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_sheets_open(draft)
        if not find_condition(token.conditions, self.name):
            raise Refusal("not_found", f"{token.name} has no such condition.")
        end_condition(draft, token, self.name, *_by_hand(draft))
        draft.announce(Edited(draft[token], token))


def _by_hand(draft: Draft, more: str = "") -> list[Span]:
    """In a fight, the GM can tell a player's own change from what the rules did."""
    noted = draft.fight and not draft.seat.is_gm
    return [quiet(f" · set by {draft.seat.name}{more}", GM)] if noted else []


class Overrule(Command):
    """Change the damage of a recent attack or blast. The log line gives its `blow`.

    With no damage, its conditions and knockback are taken back too.
    """

    label = "an overruling"
    type: Literal["overrule"] = "overrule"
    blow: Id
    damage: Literal["none", "half", "full"] | HitPoints

    def perform(self, draft: Draft) -> None:
        blow = draft.state.blows.get(self.blow)
        if blow is None:
            raise Refusal("not_found", "That is too long ago. Change the HP on the sheet.")
        before = draft.token(blow.token)
        full, sums = blow.full, list[Span]()
        if self.damage in ("half", "full") and full is None:
            rolled = roll(parse(blow.dice), draft.die)
            full, sums = max(0, rolled.total), [Span(text="\nDamage roll: "), *arithmetic(rolled)]
            sums = [span.but(audience=blow.audience) for span in sums]
        shares = {"none": 0, "half": (full or 0) // 2, "full": full or 0}
        dealt = shares[self.damage] if isinstance(self.damage, str) else self.damage
        overruling.change_damage(draft, blow.but(full=full), dealt)
        after = draft[before]
        ruling = (" takes ", strong(f"{dealt} damage"), f", not {blow.dealt}", hp_left(after))
        draft.tell("The GM rules that ", after, *ruling, *sums)
        tell_fall(draft, before, after)
        if (void := self.damage in ("none", 0)) != blow.void:
            settle = overruling.take_back_effects if void else overruling.give_effects
            settle(draft, draft.state.blows[blow.id])
        announce_damage(draft, before, blow.id)
        draft.announce(Overruled(draft[after], blow.id, void))
