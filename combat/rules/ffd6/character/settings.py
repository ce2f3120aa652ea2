"""What a table can change, which is every number that the chapter leaves open."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules.ffd6.character.gear import Score, Turns
from combat.sdk import Flag, Model, Name, Table, Whole
from combat.sdk.sheets import Numbered, Penalty, labelled, shown

Cells = Annotated[Whole, Field(ge=1, le=100)]


class Status(Model):
    """One of the GM's own. A token has it by a condition of this name."""

    name: Name = "New status"
    rounds: Turns | None = Field(None, title="Turns it lasts (empty: until ended)")
    pwr: Score = shown(0, "Adds to PWR", brief="{:+} PWR")
    acc: Score = shown(0, "Adds to ACC", brief="{:+} ACC")
    avd: Score = shown(0, "Adds to AVD", brief="{:+} AVD")
    arm: Score = shown(0, "Adds to ARM", brief="{:+} ARM")
    marm: Score = shown(0, "Adds to M.ARM", brief="{:+} M.ARM")
    checks: Score = shown(0, "Adds to all checks", brief="{:+} to checks")
    percent: Annotated[Whole, Field(ge=0, le=500)] = shown(
        0, "Damage dealt, in % (0: as usual)", brief="{}% damage"
    )


class Settings(Model):
    measured: Flag = Field(True, title="Measure ranges and moves on the mat")
    short: Cells = Field(3, title="Short range (cells)")
    medium: Cells = Field(12, title="Medium range and move (cells)")
    long_penalty: Penalty = Field(4, le=1000, title="Penalty at Long range")
    footing_penalty: Penalty = Field(0, le=1000, title="Penalty for each step of poor footing")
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
    statuses: Annotated[tuple[Status, ...], Numbered] = Field(
        (), title="Your own statuses", max_length=60
    )


def settings_of(table: Table) -> Settings:
    return Settings.recall(table.settings)
