"""What the editor calls each kind of effect, and each choice that is not already a plain word."""

from combat.rules.fifth.blocks.formulas import CHOSEN
from combat.rules.fifth.blocks.terms import ABILITIES, SKILLS, title_of
from combat.sdk import Json

# In the order that they are offered.
EFFECTS = {
    "attack": "Attack roll",
    "save": "Saving throw",
    "damage": "Damage",
    "heal": "Healing",
    "give": "Condition or lasting effect",
    "end": "End a condition or effect",
    "push": "Push or pull",
    "teleport": "Teleport",
    "walk": "Move for free",
    "check": "The target’s ability check",
    "attempt": "The user’s ability check",
    "wield": "Attack with a held weapon",
    "around": "Affect those near the target",
    "lay": "Leave a lasting area",
    "steer": "Move its lasting area",
    "share": "Healing shared among targets",
    "drain": "Lower the HP maximum",
    "gain": "Gain an action, movement or uses",
    "ward": "Defend against the hit",
    "amend": "Change a failed roll",
    "counter": "Stop the spell or attack",
    "dispel": "Dispel spells",
    "summon": "Summon creatures",
    "fate": "Kill, drop or stabilise",
    "roll": "Roll on a table",
    "tick": "Keep a count",
}
_ANYWHERE = {name: title_of(name) for name in (*ABILITIES, *SKILLS)} | {
    CHOSEN: "The one chosen on its card",
    "gigantic": "Gargantuan",
}
_COSTS = {
    "action": "An action",
    "attack": "One attack",
    "bonus": "A bonus action",
    "reaction": "A reaction",
    "legendary": "A legendary action",
    "free": "No action",
    "long": "Longer than a turn",
    "passive": "Nothing: it works by itself",
}
_TRIGGERS = {
    "turn_start": "As its turn starts",
    "turn_end": "As its turn ends",
    "other_turn_start": "As someone in range starts a turn",
    "other_turn_end": "As someone in range ends a turn",
    "targeted": "When it is targeted",
    "hit": "When it is hit, before damage",
    "was_hit": "When it is hit, after damage",
    "missed": "When an attack misses it",
    "damaged": "When it takes damage",
    "hits": "When it hits",
    "misses": "When it misses",
    "attacks": "When it attacks",
    "deals_damage": "When it deals damage",
    "casts": "When it casts a spell",
    "spell": "When it sees a spell being cast",
    "fails": "When it fails a d20 roll",
    "foe_succeeds": "When a foe succeeds at a roll",
    "moves": "When it has moved",
    "incapacitated": "When it is incapacitated",
    "short_rest": "At a short rest",
    "plummets": "When it or an ally falls from a height",
    "falls": "When it drops to 0 HP",
    "dies": "When it dies",
    "fells": "When it drops someone to 0 HP",
    "initiative": "When a fight begins",
}
_RULES = {
    "no_actions": "No actions, bonus actions or reactions",
    "loses_action": "Loses its action",
    "loses_bonus": "Loses its bonus action",
    "no_reactions": "No reactions",
    "action_or_bonus": "An action or a bonus action, not both",
    "one_attack": "Only one attack a turn",
    "no_spells": "Cannot cast spells",
    "silenced": "No spells with a verbal component",
    "revealed": "Gains nothing from being invisible",
    "soft_landing": "Its next fall does no harm",
    "deathless": "Survives being killed outright, once",
    "no_healing": "Cannot regain HP",
    "no_opportunity": "Provokes no opportunity attacks",
    "no_opportunity_attacks": "Makes no opportunity attacks",
    "most_healing": "Regains the most from healing",
    "stays": "Cannot move by itself",
    "enclosed": "Has total cover from all outside",
    "evasion": "Evasion",
    "lingers": "Dies only if it starts its turn at 0 HP",
    "potent_cantrips": "Cantrips deal half on a miss or a save",
    "quickened": "Spells take a bonus action",
    "critical_on_19": "Critical hits on 19 or 20",
    "critical_on_18": "Critical hits on 18 to 20",
}
_WHO = {"all": "Everyone", "others": "Everyone else", "foes": "Foes", "allies": "Allies"}
_HEALTH = {
    "hurt": "Below full HP",
    "bloodied": "At half HP or less",
    "down": "At 0 HP",
    "no_temporary_hp": "Without temporary HP",
}
# By the field's name, in whichever block.
_BY_FIELD = {
    "cost": _COSTS,
    **dict.fromkeys(("triggers", "repeat", "ends_on"), _TRIGGERS),
    "rules": _RULES,
    "who": _WHO,
    **dict.fromkeys(("health", "my_health"), _HEALTH),
    "on": {"target": "The target", "self": "The user", "source": "Whoever gave this feature"},
    "aim": {"self": "The user", "creature": "A creature", "area": "An area", "place": "A place"},
    "drains": {"half": "Half the damage", "all": "All the damage"},
    "until": {
        "this_turn": "This turn ends",
        "turn_start": "Its next turn starts",
        "turn_end": "Its next turn ends",
        "source_turn_start": "The user’s next turn starts",
        "source_turn_end": "The user’s next turn ends",
        "leaving": "It leaves the area",
        "removed": "It is removed",
    },
    "what": {
        "action": "Another action",
        "dash": "Its speed again",
        "feet": "Feet of movement",
        "half_speed": "Half its speed again",
        "pool": "Uses of a counted resource",
    },
    "way": {"add": "Add dice to it", "reroll": "Roll it again", "succeed": "It succeeds"},
    "at": {
        "appear": "When it appears",
        "enter": "On one who enters it",
        "turn_start": "On one who starts a turn in it",
        "turn_end": "On one who ends a turn in it",
    },
    "wall": {"wall": "A solid wall", "window": "A see-through wall"},
    "upon": {
        "target": "A target within 5 ft of it",
        "inside": "Everyone in it",
        "one_foe": "One foe in it",
    },
    "becomes": {"dead": "Dies", "down": "Drops to 0 HP", "stable": "Becomes stable"},
    "back": {
        "turn": "On every turn",
        "round": "As its own turn starts",
        "recharge": "On a d6 recharge",
        "short": "At a short rest",
        "one_short": "One at a short rest",
        "long": "At a long rest",
        "never": "Never",
    },
    "to": {
        "attack": "Its attack rolls",
        "attacked": "Attack rolls against it",
        "damage": "Damage that it deals",
        "damage_taken": "Damage that it takes",
        "save": "Its saving throws",
        "check": "Its ability checks",
        "ac": "Its AC",
        "dc": "Its save DCs",
        "speed": "Its speed (ft)",
        "healing": "Healing that it gives",
        "max_hp": "Its HP maximum",
        "condition": "Conditions, for immunity",
    },
    "change": {
        "bonus": "A bonus or penalty",
        "at_least": "A minimum",
        "double": "Twice as much",
        "halve": "Half as much",
        "fail": "A failed save, or a speed of 0",
        "critical": "Every hit is critical",
        "absorption": "Healing in place of damage",
    },
}


def choices_of(field: Json) -> list[str]:
    """Of a field's schema, or of its items'."""
    inner = [*field.get("anyOf", ()), *filter(None, [field.get("items")])]
    own = field.get("enum") or [field[it] for it in ("const",) if it in field]
    return [*own, *(each for way in inner for each in choices_of(way))]


def with_choices_named(schema: Json) -> Json:
    """Each field with choices gains `labels`, by their values."""
    for model in schema["$defs"].values():
        for name, field in model.get("properties", {}).items():
            names = _ANYWHERE | _BY_FIELD.get(name, {})
            if labels := {it: names[it] for it in choices_of(field) if it in names}:
                field["labels"] = labels
            if kinds := field.get("items", {}).get("discriminator", {}).get("mapping"):
                field["labels"] = EFFECTS | {it: title_of(it) for it in kinds if it not in EFFECTS}
    return schema
