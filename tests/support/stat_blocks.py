"""Stat blocks as different sources lay them out. The creatures are invented."""

import textwrap

BOOK_2014 = """\
Cinder Matron
Huge dragon (fire), lawful evil
Armor Class 18 (natural armor)
Hit Points 1,207 (18d12 + 90)
Speed 40 ft., climb 30 ft., fly 80 ft. (hover)
STR DEX CON INT WIS CHA
23 (+6) 10 (+0) 21 (+5) 8 (−1) 13 (+1) 17 (+3)
Saving Throws Dex +5, Con +10, Wis +6
Skills Perception +11, Sleight of Hand +5
Damage Vulnerabilities cold
Damage Resistances lightning; bludgeoning, piercing, and slashing from nonmagical attacks that \
aren’t silvered
Damage Immunities fire, poison
Condition Immunities charmed, poisoned
Senses blindsight 60 ft., darkvision 120 ft., passive Perception 21
Languages Common, Draconic
Challenge 13 (10,000 XP)
Legendary Resistance (2/Day). If the matron fails a saving throw, it can choose to succeed instead.
Innate Spellcasting. The matron’s innate spellcasting ability is Charisma (spell save DC 16). It \
can innately cast the following spells, requiring no material components:
At will: detect magic, produce flame
2/day each: fireball, Tasha’s hideous laughter
Spellcasting. The matron is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell \
save DC 14, +6 to hit with spell attacks). It has the following spells prepared:
Cantrips (at will): sacred flame
1st level (4 slots): bless, cure wounds
2nd level (3 slots): hold person, ashen grasp
Actions
Multiattack. The matron makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +11 to hit, reach 10 ft., one target. Hit: 17 (2d10 + 6) piercing \
damage plus 3 (1d6) fire damage, and the target is grappled (escape DC 17). Until this grapple \
ends, the target is restrained.
Claw. Melee Weapon Attack: +11 to hit, reach 5 ft., one target. Hit: 13 (2d6 + 6) slashing \
damage. If the target is a creature, it must succeed on a DC 19 Strength saving throw or be \
knocked prone.
Spear. Melee or Ranged Weapon Attack: +11 to hit, reach 5 ft. or range 20/60 ft., one target. \
Hit: 9 (1d6 + 6) piercing damage, or 10 (1d8 + 6) piercing damage if used with two hands to make \
a melee attack.
Breath Weapons (Recharge 5–6). The matron uses one of the following breath weapons.
Ember Breath. The matron exhales embers in a 60-foot line that is 10 feet wide. Each creature in \
that line must make a DC 18 Dexterity saving throw, taking 45 (13d6) fire damage on a failed \
save, or half as much damage on a successful one.
Smoke Breath. The matron exhales smoke in a 30-foot cone. Each creature in that area must succeed \
on a DC 18 Constitution saving throw or be blinded for 1 minute. A creature can repeat the saving \
throw at the end of each of its turns, ending the effect on itself on a success.
Reactions
Parry. The matron adds 3 to its AC against one melee attack that would hit it.
Legendary Actions
The matron can take 2 legendary actions, choosing from the options below.
Swipe. The matron makes one claw attack.
Gust (Costs 2 Actions). Each creature within 10 feet of the matron must succeed on a DC 19 \
Dexterity saving throw or take 13 (2d6 + 6) bludgeoning damage and be knocked prone.
"""

_SCORES = (("Str", 16, 3, 5), ("Dex", 9, -1, -1), ("Con", 14, 2, 2))
_SCORES += (("Int", 3, -4, -4), ("Wis", 10, 0, 0), ("Cha", 5, -3, -3))
_BITE = "+5 to hit, reach 10 ft., one target. Hit: 10 (2d6 + 3) piercing damage."
_SPIT = (
    "Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid "
    "damage on a failed save, or half as much damage on a successful one."
)
_BITE_2024 = "Melee Attack Roll: +5, reach 10 ft. Hit: 10 (2d6 + 3) Piercing damage."
_SPIT_2024 = (
    "Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 7 (2d6) Acid damage. "
    "Success: Half damage."
)
_ROW = " ".join(f"{score} ({modifier:+})" for _, score, modifier, _ in _SCORES)
_ACTIONS = f"Bite. Melee Weapon Attack: {_BITE}\nAcid Spit (Recharge 6). {_SPIT}\n"
_ACTIONS_2024 = f"Bite. {_BITE_2024}\nAcid Spit (Recharge 6). {_SPIT_2024}\n"


def _each(form, between="\n"):
    fields = (
        {"name": n, "NAME": n.upper(), "score": s, "mod": m, "save": v} for n, s, m, v in _SCORES
    )
    return between.join(form.format(**each) for each in fields)


_PLAIN = (
    "Mire Newt\nLarge beast, unaligned\nArmor Class 13 (natural armor)\nHit Points 30 (4d10 + 8)\n"
    f"Speed 20 ft., swim 40 ft.\nSTR DEX CON INT WIS CHA\n{_ROW}\nSaving Throws Str +5\n"
    f"Challenge 1/2 (100 XP)\nActions\n{_ACTIONS}"
)
_PLAIN_2024 = (
    "Mire Newt\nLarge Beast, Unaligned\nAC 13 Initiative −1 (9)\nHP 30 (4d10 + 8)\n"
    "Speed 20 ft., Swim 40 ft.\nMOD SAVE MOD SAVE MOD SAVE\n"
    f"{_each('{name} {score} {mod:+} {save:+}', ' ')}\nCR 1/2 (XP 100; PB +2)\n"
    f"Actions\n{_ACTIONS_2024}"
)


def wrapped(text, width):
    """As a column of a PDF is copied."""
    lines = (textwrap.wrap(line, width, break_long_words=False) for line in text.splitlines())
    return "\n".join(each for parts in lines for each in parts)


# Each is the same creature.
NEWTS = {
    "plain": _PLAIN,
    "plain, 2024": _PLAIN_2024,
    "narrow column": wrapped(_PLAIN, 26),
    "double spaced": wrapped(_PLAIN, 50).replace("\n", "\n\n"),
    "hyphens and odd characters": "\ufeff"
    + _PLAIN.replace("piercing", "pierc-\ning")
    .replace("15-foot", "15-\nfoot")
    .replace("successful", "suc\u00ad\ncessful")
    .replace("1/2", "½")
    .replace(" ft", "\u00a0ft")
    .replace("(-", "(–")
    .replace("Actions", "A CTIONS")
    .replace("\n", "\r\n"),
    "small capitals": _PLAIN_2024.replace("Str", "S tr").replace("Con ", "C on"),
    "one line": " ".join(_PLAIN.split()),
    "one line, 2024": " ".join(_PLAIN_2024.split()),
    "a cell a line": "Monsters\nMire Newt\nLegacy\nLarge Beast, Unaligned\nArmor Class\n13\n"
    "Hit Points\n30\n(4d10 + 8)\nSpeed\n20 ft., swim 40 ft.\n"
    + _each("{NAME}\n{score}\n({mod:+})")
    + "\nSaving Throws\nSTR +5\nChallenge\n1/2 (100 XP)\nProficiency Bonus\n+2\nActions\n"
    + _ACTIONS.replace("Bite. ", "Bite\n").replace("6). ", "6)\n"),
    "a cell a line, 2024": _PLAIN_2024.replace(
        _each("{name} {score} {mod:+} {save:+}", " "), _each("{NAME}\n{score}\n{mod:+}\n{save:+}")
    ),
    "scores first, in two rows": "MIRE NEWT\nLarge beast\nSTR DEX CON\n16 9 14\n+3 -1 +2\n"
    "INT WIS CHA\n3 10 5\n-4 +0 -3\nArmour Class: 13\nHit Points: 30 (4d10+8)\n"
    f"Speed: 20 feet, swim 40 feet\nRole: Brute\nSaving Throws: Strength +5\nCR:"
    f" 0.5\nACTIONS\n{_ACTIONS}",
    "braces": "{{monster,frame,wide\n## Mire Newt\n*Large beast, unaligned*\n___\n**AC** :: 13\n"
    "**HP** :: 30 (4d10 + 8)\n**Speed** :: 20 ft., swim 40 ft.\n{{tables\n| | |MOD|SAVE|\n|:-|:-|\n"
    + _each("|{name}|{score}|{mod:+}|{save:+}|").replace("|-", "|--")
    + "\n}}\n**CR** :: 1/2 (XP 100; PB +2)\n:\n### Actions\n"
    f"***Bite.*** {_BITE_2024}\n:\n***Acid Spit (Recharge 6).*** {_SPIT_2024}\n}}}}",
    "a note with lore above": "---\ntags:\n- monster/cr/1-2\n---\n# Bog Beasts\n*Source: notes*\n\n"
    "Newts lurk in pools.\n\n```ad-statblock\ntitle: Mire Newt\n![](newt.png)\n*Large"
    " beast, unaligned*\n"
    "- **Armor Class** 13\n- **Hit Points** 30 (`4d10 + 8`)\n- **Speed** 20 ft., swim 40 ft.\n"
    f"|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|\n|{_ROW}|\n- **Saving Throws** Strength +5\n"
    "- **Challenge** 1/2\n## Actions\n***Bite.*** *Melee Attack Roll:* `+5`, reach 10 ft. *Hit:* "
    f"10 (`2d6 + 3`) [Piercing](rules/a.md#b) damage.\n\n**Acid Spit.** (Recharge 6). {_SPIT}\n```",
    "html": "<h1>Mire Newt</h1><p><i>Large beast</i></p><p><b>Armor Class</b> 13<br><b>Hit"
    " Points</b>"
    "&nbsp;30 (4d10 + 8)<br><b>Speed</b> 20 ft., swim 40 ft.</p><table>"
    + _each("<tr><th>{NAME}</th><td>{score}</td><td>{mod:+}</td><td>{save:+}</td></tr>")
    + f"</table><p><b>Challenge</b> 1/2</p><h3>Actions</h3><p><b>Bite.</b> {_BITE_2024}</p>"
    f"<p><b>Acid Spit (Recharge 6).</b> {_SPIT}</p>",
    "tags": _PLAIN.replace("Melee Weapon Attack: +5", "{@atk mw} {@hit 5}")
    .replace("Hit: 10 (2d6 + 3)", "{@h}10 ({@damage 2d6 + 3})")
    .replace("(Recharge 6)", "{@recharge}")
    .replace("DC 12", "{@dc 12}"),
    "notes": "mire newt (large beast) - cr 1/2, ac 13, hp 30, speed 20, swim 40\n"
    f"{_each('{name} {score}', ', ').lower()}\nsaves: str +5\n"
    "- bite +5 to hit, reach 10ft, 2d6 + 3 piercing\n"
    "- acid spit (recharge 6): DC 12 dex save, 15' cone, 2d6 acid (half on save)",
    "terse notes": f"Mire Newt\nSize: Large\nAC 13 | HP 30 | Speed 20 ft, swim 40"
    f" ft\nStats: {_ROW}\n"
    "Saves: Str +5\nAttacks:\nBite - +5, 10 ft reach, 2d6+3 piercing\n"
    "Acid Spit (Recharge 6) - 15-ft cone. Dex save DC 12 or take 2d6 acid damage, half on"
    " success.\n"
    "CR 1/2",
}


def printed(entry):
    """One of the package's creatures, as the book prints it."""
    saves, scores = entry.get("saving_throws", {}), entry["abilities"].items()
    speeds = (
        f"{gait.title()} {feet} ft." for gait, feet in entry["speed"].items() if gait != "hover"
    )
    skills = ", ".join(f"{name.title()} {it:+}" for name, it in entry.get("skills", {}).items())
    lines = [
        entry["name"],
        f"{entry['size']} {entry['creature_type'].title()}, {entry['alignment']}",
        f"AC {entry['ac']} Initiative {entry['initiative']:+} ({10 + entry['initiative']})",
        f"HP {entry['hp']} ({entry['hp_formula']})",
        f"Speed {', '.join(speeds).removeprefix('Walk ')}",
        *(f"{a.title()} {n} {n // 2 - 5:+} {saves.get(a, n // 2 - 5):+}" for a, n in scores),
        *[f"Skills {skills}"] * bool(skills),
        f"Languages {', '.join(entry['languages']) or 'None'}",
        f"CR {entry['cr']} (XP {entry['xp']:,}; PB +{entry['proficiency_bonus']})",
    ]
    for section in ("traits", "actions", "bonus_actions", "reactions", "legendary_actions"):
        lines += [section.replace("_", " ").title()] * (section in entry)
        lines += [entry[f"{section}_intro"]] if f"{section}_intro" in entry else []
        lines += [f"{each['name']}. {each['text']}" for each in entry.get(section, ())]
    return "\n".join(lines)
