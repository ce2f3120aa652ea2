"""What a table can change, which is every number that the chapter leaves open."""

from typing import Annotated, Literal

from pydantic import Field

from combat.model import Flag, Model, Name, Whole
from combat.rules.ffd6.gear import Score, labelled
from combat.table.entities import Table

Cells = Annotated[Whole, Field(ge=1, le=100)]


class Status(Model):
    """One of the GM's own. A token has it by a condition of this name."""

    name: Name = "New status"
    rounds: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(None, title="It lasts (turns)")
    pwr: Score = Field(0, title="PWR")
    acc: Score = Field(0, title="ACC")
    avd: Score = Field(0, title="AVD")
    arm: Score = Field(0, title="ARM")
    marm: Score = Field(0, title="M.ARM")
    checks: Score = Field(0, title="All checks")
    percent: Annotated[Whole, Field(ge=0, le=500)] = Field(0, title="A damage multiplier (%)")


class Settings(Model):
    measured: Flag = Field(True, title="Measure ranges and moves on the mat")
    short: Cells = Field(3, title="Short range (cells)")
    medium: Cells = Field(12, title="Medium range and move (cells)")
    long_penalty: Score = Field(4, title="Penalty at Long range")
    judged: Literal["narrated", "all", "none"] = labelled(
        "narrated",
        "The GM judges the description of",
        narrated="narrated actions",
        all="every attack",
        none="nothing",
    )
    destiny_cost: Annotated[Whole, Field(ge=0, le=100)] = Field(
        1, title="Destiny to act out of turn"
    )
    escape: Score = Field(9, title="Difficulty to run away")
    escape_boss: Score = Field(14, title="From a notorious or boss monster")
    no_escape: Flag = Field(False, title="There is no way out of this fight")
    catch: Score = Field(9, title="Finesse to catch")
    statuses: tuple[Status, ...] = Field((), title="Your own statuses", max_length=60)


def settings_of(table: Table) -> Settings:
    return Settings.read(table.settings)
