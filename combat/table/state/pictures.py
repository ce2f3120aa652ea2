"""Pictures that are shown to seats, or put in the journal's pages."""

from combat.table.state.entities import Entity
from combat.table.state.log import GM, Audience


class Picture(Entity):
    collection = "pictures"
    title: str
    audience: Audience = GM  # every GM has it besides
