"""All that a rule set may import. docs/rule-sets.md is the guide.

What most rule sets need is here. The rest is in this package's modules, by subject.
"""

from combat.mat.geometry.grid import Cell
from combat.model import Flag, Id, Json, Model, Name, Number, Whole, Words, count_of, tidy
from combat.refusal import Refusal, objection, refusal_of
from combat.table.engine.actions import play
from combat.table.engine.conditions import (
    HELPLESS,
    MAX_CONDITIONS,
    condition,
    end_condition,
    find_condition,
    inflict,
    without,
)
from combat.table.engine.draft import Draft, Part
from combat.table.engine.requests import Action, Command, Query
from combat.table.engine.ruleset import Looks, Preset, RuleSet
from combat.table.engine.steps import Ask, Replies, Result, Step
from combat.table.engine.truth import Truth
from combat.table.engine.turns import check_can_act
from combat.table.engine.widgets import (
    PRIVATE,
    Allowance,
    Bar,
    Button,
    Choice,
    Input,
    Offer,
    Place,
    Preview,
    RangeBand,
    Scenery,
    choice,
)
from combat.table.engine.world import Known, World
from combat.table.engine.zones import ZoneKind
from combat.table.play.damage import (
    change_hp,
    deal_damage,
    effects_of,
    hp_left,
    tell_fall,
    tell_health,
    wear_cover,
)
from combat.table.play.movement import Movement
from combat.table.state.entities import (
    HEROES,
    MONSTERS,
    NEUTRALS,
    CellField,
    Condition,
    Fight,
    HitPoints,
    Reply,
    Table,
    Token,
)
from combat.table.state.log import (
    EVERYONE,
    GM,
    ONLOOKERS,
    Audience,
    Span,
    both,
    hears,
    quiet,
    readers,
    strong,
)
from combat.table.state.zones import Zone
from combat.table.storage.upgrades import Upgrade

__all__ = [
    "EVERYONE",
    "GM",
    "HELPLESS",
    "HEROES",
    "MAX_CONDITIONS",
    "MONSTERS",
    "NEUTRALS",
    "ONLOOKERS",
    "PRIVATE",
    "Action",
    "Allowance",
    "Ask",
    "Audience",
    "Bar",
    "Button",
    "Cell",
    "CellField",
    "Choice",
    "Command",
    "Condition",
    "Draft",
    "Fight",
    "Flag",
    "HitPoints",
    "Id",
    "Input",
    "Json",
    "Known",
    "Looks",
    "Model",
    "Movement",
    "Name",
    "Number",
    "Offer",
    "Part",
    "Place",
    "Preset",
    "Preview",
    "Query",
    "RangeBand",
    "Refusal",
    "Replies",
    "Reply",
    "Result",
    "RuleSet",
    "Scenery",
    "Span",
    "Step",
    "Table",
    "Token",
    "Truth",
    "Upgrade",
    "Whole",
    "Words",
    "World",
    "Zone",
    "ZoneKind",
    "both",
    "change_hp",
    "check_can_act",
    "choice",
    "condition",
    "count_of",
    "deal_damage",
    "effects_of",
    "end_condition",
    "find_condition",
    "hears",
    "hp_left",
    "inflict",
    "objection",
    "play",
    "quiet",
    "readers",
    "refusal_of",
    "strong",
    "tell_fall",
    "tell_health",
    "tidy",
    "wear_cover",
    "without",
]  # fmt: skip
