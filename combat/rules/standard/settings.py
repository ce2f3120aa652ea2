"""What a table can change about the standard rules."""

from pydantic import Field

from combat.model import Flag, Model


class Settings(Model):
    shared_initiative: Flag = Field(True, title="Like monsters share one initiative roll")
