"""What the tools offer."""

import json
from functools import cache
from typing import Literal, NamedTuple

from django.conf import settings

from combat.mat.board.terrain import CLIMB_GRADE, DETAILS, FEATURES, FLOORS, LOOKS
from combat.model import Json
from combat.table.engine.ruleset import CONDITIONS as CONDITIONS
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.schemas import shape_of
from combat.table.state.light_kinds import LIGHT_KINDS
from vtt.web.pages.fields import form_fields
from vtt.web.rule_files import icons_in, rule_files

NEXT_PLAYER = "next"
_WAYS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
FACINGS = [(str(45 * eighths), way) for eighths, way in enumerate(_WAYS)]


class Tool(NamedTuple):
    name: str
    icon: str
    key: str
    gm_only: bool = True
    # When the rail shows it: during play, behind the Build button, or always.
    shown: Literal["play", "build", "always"] = "build"


TOOLS = (
    Tool("select", "mouse-pointer-2", "V", gm_only=False, shown="always"),
    Tool("measure", "ruler", "M", gm_only=False, shown="play"),
    Tool("ping", "radar", "P", gm_only=False, shown="play"),
    Tool("area", "flame", "A", gm_only=False, shown="play"),
    Tool("draw", "pen-line", "N", shown="play"),
    Tool("token", "user-plus", "T", shown="always"),
    Tool("fog", "cloud-fog", "F", shown="play"),
    Tool("room", "square", "R"),
    Tool("wall", "brick-wall", "W"),
    Tool("door", "door-open", "D"),
    Tool("stairs", "layers", "Z"),
    Tool("terrain", "paintbrush", "B"),
    Tool("props", "trees", "Q"),
    Tool("path", "route", "J"),
    Tool("place", "map-pin", "L"),
    Tool("hazard", "triangle-alert", "H"),
    Tool("map", "image", "I"),
    Tool("arrange", "square-dashed-mouse-pointer", "G"),
    Tool("erase", "eraser", "E"),
)


@cache
def token_icons(rules: RuleSet) -> list[str]:
    """Those that begin `is-` are for conditions."""
    icons = {*icons_in(settings.ASSETS / "static"), *rule_files(rules).icons}
    return sorted(name for name in icons if not name.startswith("is-"))


def brushes() -> list[Json]:
    """One for each terrain feature, and for each look of an object."""
    return [
        {
            "feature": name,
            "look": look,
            "label": look.capitalize() if look else feature.label,
            "effect": _effect(name),
            "details": " ".join(detail for detail, owners in DETAILS.items() if name in owners),
        }
        for name, feature in FEATURES.items()
        for look in LOOKS.get(name, ("",))
    ]


def hazard_kinds(rules: RuleSet) -> list[Json]:
    """The kinds of fixture that the GM paints, each with the fields of a new one."""
    return [
        {
            "name": name,
            "title": kind.title,
            "colour": kind.colour,
            "fields": [
                (each, json.dumps(each.schema.get("when", {})))
                for each in form_fields(
                    kind, kind.read({}).as_json(), f"{name}.", shape_of(kind).parts
                )
            ],
        }
        for name, kind in rules.zones.items()
        if kind.painted
    ]


def light_kinds() -> list[Json]:
    return [
        {"title": kind.title, "icon": kind.icon, "fields": json.dumps(kind.fields)}
        for kind in LIGHT_KINDS.values()
    ]


def floors() -> list[tuple[str, str]]:
    return [(name, FEATURES[name].label) for name in FLOORS]


def _effect(name: str) -> str:
    feature = FEATURES[name]
    if feature.immobile:
        return "immobile"
    if name in FLOORS:
        return "a floor"
    special = {
        "steep_slope": f"+1; a climb from {CLIMB_GRADE}%",
        "obstacle": "blocks; full cover",
        "low_obstacle": "half cover",
        "road": "clears",
    }
    return special.get(name, f"+{feature.modifier}")
