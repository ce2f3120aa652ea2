"""The creature rows. No expected number comes from the stat-block reader.

1. Each creature is placed, starts a fight, and takes a turn in which it attacks (unarmed, if it has
   no attack). With the reference file, its figures must also be those given there, but for the
   differences in `DIFFERENT`, and for sizes and defences as `_differences` says.
2. Each action to which the package gives an `attack_bonus` or a `save_dc` is played: see
   `playing.fault_in`. The bonus, the save and the dice are the package's own fields, and each of
   those dice must agree with its printed average. Its list of damage includes conditional parts,
   so the plain pattern `_SURE` says how many of them always apply.
3. Each creature of the older edition has its actions pasted under a small header. Each action, or
   each bold choice within one, that says "to hit" or names a DC and a saving throw is compared with
   what the few plain patterns of `extracted` find in it. It is right if the `creature` query gives
   all of those numbers and it also plays with them. It is wrong if the query gives any number that
   differs from one of them, or dice that its text does not have. Otherwise it is partly unread.

Riders, such as conditions and their lengths, are not counted here. The tests cover those.
"""

import json
import re
from collections import defaultdict

from combat.refusal import Refusal
from combat.rules.fifth.blocks.terms import ABILITIES, SKILLS
from combat.rules.fifth.content.package import entries
from tests.coverage_fifth.playing import Numbers, arena, dummy_for, fault_in

FILES = ("creatures-5.2.json", "actions-5.1.json")
SECTIONS = ("traits", "actions", "bonus_actions", "reactions", "legendary_actions")
# Where the package is followed, and not the reference.
DIFFERENT = {
    "Octopus": {"abilities", "saves"},  # the reference has Constitution 0 and a save of +30
    "Mastiff": {"saves"},  # Wisdom +3, against +1
    "Swarm of Rats": {"saves"},  # Dexterity +2, against +0
    "Panther": {"skills"},  # Stealth +7, against +6
}
_GAITS = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
_DEFENCES = {
    "resistances": "damage_resistances",
    "immunities": "damage_immunities",
    "vulnerabilities": "damage_vulnerabilities",
    "immune_to": "condition_immunities",
}
_PART = r"(\d+)(?: \(([^)]+)\))? (?:(\w+) )?(?:or \w+ )?damage"
_SURE = re.compile(rf"{_PART}(?! if)(?:(?:(?:—|, )or [^—,.]*[—,])? ?plus {_PART}(?! if))?")
_HEADS = {"ACTION": "Actions", "REACTION": "Reactions", "LEGENDARY_ACTION": "Legendary Actions"}


def rows(folder=None):
    reference = {it["name"].lower(): it for it in _read(folder, FILES[0])} if folder else {}
    everyone = list(entries("creatures").values())
    checked = ", with the reference's figures" * bool(folder)
    faults = [
        _placing_fault(it, reference.get(it["name"].lower().replace("’", "'")), folder)
        for it in everyone
    ]
    yield _row(f"Creatures that are placed and fight{checked}", faults)
    faults = [fault for each in everyone for fault in _action_faults(each)]
    yield _row("Their attacks and saving-throw actions that play with the right numbers", faults)
    if folder:
        verdicts = list(older_verdicts(_read(folder, FILES[1])))
        yield _row(
            "Older attacks and saving-throw actions read rightly", [it for it, _ in verdicts]
        )
        wrong = [fault for fault, is_wrong in verdicts if is_wrong]
        yield "Of those, with a number read wrongly", len(wrong), len(verdicts), wrong


def _read(folder, name):
    return [each["fields"] for each in json.loads((folder / name).read_bytes())]


def _row(measure, faults):
    return measure, faults.count(None), len(faults), list(filter(None, faults))


def _placing_fault(entry, reference, compares):
    name = entry["name"]
    try:
        game = arena("place_creature", name=name, initiative=20)
        dummy = dummy_for(game)
        game.gm.do("start_combat")
        attack = {"token": game.monster, "target": dummy, "edge": "none", "rolled": [19]}
        if not game.gm.do("attack", **attack, anyway=True).get("hit"):
            return f"{name}: its attack did not hit"
        game.gm.do("end_turn", anyway=True)
    except Refusal as refusal:
        return f"{name}: {refusal.message}"
    if not compares:
        return None
    if reference is None:
        return f"{name}: it is not in the reference"
    differences = set(_differences(game.gm.ask("creature", name=name), reference))
    differences -= DIFFERENT.get(name, set())
    return f"{name}: {', '.join(sorted(differences))}" if differences else None


def _differences(ours, theirs):
    """The reference leaves out many defences, so ours need only include its.

    It has Tiny as Small, and "Medium or Small" too, which its d8 hit dice give away.
    """
    long = {short: name.lower() for short, name in ABILITIES.items()}
    skills = {it: theirs[f"skill_bonus_{it}"] for it in SKILLS} | {
        "initiative": theirs["initiative_bonus"]
    }
    expected = {
        "ac": theirs["armor_class"],
        "max_hp": theirs["hit_points"],
        "type": theirs["type"],
        "size": "medium" if "d8" in theirs["hit_dice"] else theirs["size"],
        "challenge": float(theirs["challenge_rating"]),
        "abilities": {it: theirs[f"ability_score_{long[it]}"] for it in long},
        "saves": {it: theirs[f"saving_throw_{long[it]}"] for it in long},
        "skills": {it: bonus for it, bonus in skills.items() if bonus is not None},
        "speeds": {it: theirs[it] for it in _GAITS if theirs[it]},
        "senses": {it: theirs[f"{it}_range"] for it in _SENSES if theirs[f"{it}_range"]},
    }
    top, _, bottom = ours["challenge"].partition("/")
    found = ours | {
        "size": ours["size"].replace("tiny", "small"),
        "challenge": int(top) / int(bottom or 1),
        "saves": {it: n // 2 - 5 for it, n in ours["abilities"].items()} | ours["saves"],
        "speeds": {it: feet for it, feet in ours["speeds"].items() if feet},
    }
    if ours["name"] == "Swarm of Insects":
        del found["speeds"]["climb"]  # it climbs or flies, and the reference has only the second
    yield from (name for name, value in expected.items() if found[name] != value)
    for name, listed in _DEFENCES.items():
        if not {*theirs[listed]} <= {each.lower() for each in ours[name]}:
            yield name


def _plain_dice(dice):
    return dice.replace(" ", "").replace("−", "-").replace("–", "-")


def _average(dice):
    count, sides, bonus = re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", dice).groups()
    return int(count) * (int(sides) + 1) // 2 + int(bonus or 0)


def _sure_parts(text):
    """The damage with which this text opens, as (dice, type)."""
    found = _SURE.match(text)
    parts = [found.groups()[:3], found.groups()[3:]] if found else []
    return tuple(
        (_plain_dice(dice or mean), kind and kind.lower()) for mean, dice, kind in parts if mean
    )


def _action_faults(entry):
    actions = [it for section in SECTIONS for it in entry.get(section, ())]
    game = arena("place_creature", name=entry["name"])
    for action in (it for it in actions if it.keys() & {"attack_bonus", "save_dc"}):
        text, listed = action["text"], action.get("damage", ())
        own = {_plain_dice(it.get("dice") or str(it["avg"])): it["avg"] for it in listed}
        opening = re.search(
            r"(?:Hit: (?:\+.*?ft\. )?|Failure: (?:If [^.]*\. [^.]*takes )?)(.*)", text
        )
        damage = _sure_parts(opening[1]) if opening else ()
        rolled = [dice for dice, kind in damage if "d" in dice and kind]
        if any(own.get(dice) != _average(dice) for dice in rolled):
            yield f"{entry['name']}, {action['name']}: the package's own fields disagree"
            continue
        save = (action["save_ability"], action["save_dc"]) if "save_dc" in action else None
        outcomes = "Success: Half" in text, "Failure: The target dies" in text
        expected = Numbers(action.get("attack_bonus"), save, damage, *outcomes)
        fault = fault_in(game, action["name"], expected)
        yield fault and f"{entry['name']}, {action['name']}: {fault}"


def extracted(text):
    """Its numbers, the damage of a save that follows a hit, and its distances."""
    to_hit = re.search(r"Attack: ([-+]\d+) to hit", text)
    save = re.search(r"DC (\d+) (\w+)(?: or \w+)? saving throw", text)
    after = text[save.end() :] if save else ""
    failing = re.match(r"[^.]*?(?:\. On a fail\w+(?: save)?,[^.]*?)?\btak(?:es?|ing) (\d.*)", after)
    saved = _sure_parts(failing[1]) if failing else ()
    numbers = Numbers(
        to_hit and int(to_hit[1]),
        save and (save[2][:3].lower(), int(save[1])),
        _sure_parts(text.partition("Hit: ")[2]) if to_hit else saved,
        bool(saved and re.search(r"half (?:as much|the)", after)),
    )
    patterns = {
        "reach_ft": r"reach ([1-9]\d*) ft",
        "range_ft": r"range (\d+)",
        "long_ft": r"range \d+/(\d+)",
    }
    patterns["area"] = r"\ban? (\d+)- ?foot (?:cone|line)"
    found = {name: re.search(pattern, text) for name, pattern in patterns.items()}
    return numbers, saved if to_hit else (), {name: int(it[1]) for name, it in found.items() if it}


def older_verdicts(actions):
    """For each action, its fault or None, and whether that is a number read wrongly."""
    by_creature = defaultdict(list)
    for action in actions:
        by_creature[action["parent"]].append(action)
    for creature, own in by_creature.items():
        text = "Creature\nMedium beast\nArmor Class 12\nHit Points 20\nSpeed 30 ft.\n"
        for kind, head in _HEADS.items():
            listed = (it for it in own if it["action_type"] == kind)
            text += f"{head}\n" + "".join(f"{it['name']}. {it['desc']}\n" for it in listed)
        game = arena("read_creature", text=text)
        read = game.gm.ask("creature", name="Creature")["actions"]
        for action in own:
            first, *rest = re.split(r"\*\*([\w ]+)\.\*\*", action["desc"])
            for name, words in [(action["name"], first), *zip(rest[::2], rest[1::2], strict=True)]:
                if re.search(r"\d to hit|DC \d+ \w+(?: or \w+)? saving throw", words):
                    fault, wrong = _older_verdict(game, read, name, words, action["action_type"])
                    yield fault and f"{creature.removeprefix('srd_')}, {name}: {fault}", wrong


def _older_verdict(game, read, name, words, kind):
    expected, save_damage, distances = extracted(words)
    kind, name = kind.split("_")[0].lower(), name.partition(" (")[0]
    ours = next(
        (it for it in read if it["kind"] == kind and it["name"].partition(" (")[0] == name), None
    )
    if ours is None:
        return "it is not listed", False
    save = ours.get("save")
    parts = [*ours.get("damage", ()), *(save or {}).get("damage", ())]
    found = {it: ours.get(it) for it in ("to_hit", "reach_ft", "range_ft", "long_ft")} | {
        "area": "area" in ours and int(ours["area"]["feet"]),
        "save": save and (save["ability"], save["dc"]),
        "damage": tuple((it["dice"], it["type"]) for it in parts),
    }
    wanted = distances | {"to_hit": expected.to_hit, "save": expected.save}
    wanted["damage"] = (*expected.damage, *save_damage)
    differing = [
        it for it, value in wanted.items() if value not in (None, ()) and found[it] != value
    ]
    # One that has the creature make another of its attacks has that attack's dice.
    borrowed = re.search(r"makes one \w+ attack", words)
    invented = not borrowed and any(it["dice"] not in _plain_dice(words) for it in parts)
    if invented or differing:
        wrong = bool(invented or any(found[it] for it in differing))
        return f"{', '.join(differing) or 'damage'} {'wrong' if wrong else 'not read'}", wrong
    return fault_in(game, ours["name"], expected, save_damage), False
