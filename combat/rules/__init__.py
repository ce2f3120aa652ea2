"""The rule sets that are installed. Each is found by its `battlemat.rules` entry point."""

import logging
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import TypeVar

from combat.refusal import Refusal
from combat.table.engine.ruleset import Listing, RuleSet

L = TypeVar("L", bound=Listing)

GROUP = "battlemat.rules"

logger = logging.getLogger(__name__)


@cache
def listed() -> Mapping[str, Listing]:
    """Those that load, in the order that they are offered."""
    loaded = []
    for name, point in _entry_points().items():
        try:
            loaded.append(_load(point, Listing))
        except Exception:
            # One that is broken must not take the other tables with it.
            logger.exception("The rule set %s cannot be loaded", name)
    return {rules.name: rules for rules in sorted(loaded, key=lambda each: (each.rank, each.name))}


def installed() -> Mapping[str, RuleSet]:
    """All of them in full, which a server has no need of until it has a table of each."""
    return {name: rules for name in listed() if (rules := _in_full(name))}


@cache
def _in_full(name: str) -> RuleSet | None:
    listing = listed().get(name)
    if listing is None or isinstance(listing, RuleSet):
        return listing
    try:
        return _load(EntryPoint(name, listing.loads, GROUP), RuleSet)
    except Exception:
        logger.exception("The rule set %s cannot be loaded", name)
        return None


def rules_for_new_table(name: str | None) -> RuleSet:
    name = name or next(iter(listed()), "")
    if name not in listed():
        raise Refusal("invalid", f"rules: this server has {', '.join(listed())}, not “{name}”.")
    return rules_of_table(name)


def rules_of_table(name: str) -> RuleSet:
    if rules := _in_full(name):
        return rules
    fault = "cannot be loaded" if name in _entry_points() else "is not installed"
    raise Refusal(
        "unavailable",
        f"This table plays by the rule set “{name}”, which {fault} on this server. "
        "Nothing is lost: it opens again once that is put right.",
    )


@cache
def _entry_points() -> dict[str, EntryPoint]:
    points = {point.name: point for point in entry_points(group=GROUP)}
    # A checkout is not installed, so its own are still in its project file.
    manifest = files("combat") / ".." / "pyproject.toml"
    project = (
        tomllib.loads(manifest.read_text("utf-8")).get("project", {}) if manifest.is_file() else {}
    )
    own = project.get("entry-points", {}).get(GROUP, {})
    return points | {name: EntryPoint(name, value, GROUP) for name, value in own.items()}


def _load(point: EntryPoint, kind: type[L]) -> L:
    rules = point.load()()
    if not isinstance(rules, kind) or rules.name != point.name or not rules.title:
        raise TypeError(f"{point.value} must be a RuleSet with a title, named “{point.name}”.")
    return rules
