"""A token's numbers. Each has a default, so a token needs only a name."""

from pydantic import Field

from combat.model import Model, Whole


class Sheet(Model):
    initiative_bonus: Whole = Field(0, ge=-1000, le=1000, title="Initiative bonus")
