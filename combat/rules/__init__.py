"""The rule sets. A new one is a package here, and its name in this list."""

from combat.refusal import Refusal
from combat.rules.duel import Duel
from combat.rules.ffd6 import FFd6
from combat.rules.standard import Standard
from combat.table.engine.ruleset import RuleSet

RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (Standard(), FFd6(), Duel())}


def rule_set(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise Refusal("invalid", f"rules: this server has {', '.join(RULE_SETS)}, not “{name}”.")
    return RULE_SETS[name]
