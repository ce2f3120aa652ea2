"""An attack as it was declared, kept while it waits."""

from typing import Literal

from pydantic import Field

from combat.mat.targeting.cover import Cover
from combat.model import Model
from combat.rules.standard.defence import (
    Defence,
    Guard,
)
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import Attack, Trait, sheet_of
from combat.rules.standard.to_hit import ToHit
from combat.table.engine.declared import Declared, seen_as_declared
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Token
from combat.table.state.log import EVERYONE, Audience

Edge = Literal["advantage", "disadvantage"]


class Swing(Model):
    attack: Attack
    method: str  # the table's `attack_roll`, for which the dice were checked
    target: str
    trait: Trait
    feet: float
    cover: Cover
    reason: str | None
    edge: Edge | None
    footing: int
    rolled: tuple[int, ...] = ()
    ruled: bool | None = None
    proposal: Defence | None = None  # waiting for the GM's ruling
    guard: Guard | None = None
    dice_to: Audience = EVERYONE
    declared: Declared = Field(default_factory=dict)

    def defender(self, vantage: Vantage) -> Token:
        """With the sheet and conditions that it had when it was attacked."""
        return seen_as_declared(vantage, self.declared).state.tokens[self.target]

    def to_hit(self, vantage: Vantage) -> ToHit:
        settings, covered = settings_of(vantage), self.cover is Cover.HALF
        trait = getattr(sheet_of(self.defender(vantage)), self.trait)
        trait += settings.cover_bonus if covered and settings.half_cover == "bonus" else 0
        unlucky = self.edge == "disadvantage" or (covered and settings.half_cover == "unlucky")
        return ToHit(
            self.method,
            self.attack,
            trait + (self.guard.bonus if self.guard else 0),
            luck=(self.edge == "advantage") - unlucky,
            footing=self.footing,
            minimum=self.guard.minimum if self.guard else 0,
        )
