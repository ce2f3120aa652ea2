"""Stat blocks as they are found: in books, on wikis and forums, and in notes.

Each comes with its name, AC, HP and walking speed, and with each entry as the preview words it.
All are made up, and what they should read as is model-labelled.
"""

from typing import NamedTuple


class Found(NamedTuple):
    text: str
    head: tuple[str, int, int, int]
    entries: dict[str, str]


SCORES = "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 14 (+2) 10 (+0) 12 (+1) 8 (-1)"

FOUND = {
    "a book with capital headings": Found(
        f"""SALT WIGHT CR 3
Medium Undead, Neutral Evil
ARMOR CLASS 14 (studded leather)
HIT POINTS 45 (6d8 + 18)
SPEED 30 ft.
{SCORES}
ACTIONS
MULTIATTACK. The wight makes two Brine Claw attacks.
BRINE CLAW. Melee Weapon Attack: +5 to hit, reach 5 ft., one
target. Hit: 7 (1d8 + 3) slashing damage + 3 (1d6) necrotic damage.
PARCH (RECHARGE 6). One creature within 30 feet of the wight must
make a DC 13 CON save, taking 14 (4d6) necrotic damage on a failure
or half that on a success.""",
        ("Salt Wight", 14, 45, 30),
        {
            "MULTIATTACK": "2 × BRINE CLAW",
            "BRINE CLAW": "reach 5 ft, +5 to hit, 1d8+3 slashing, 1d6 necrotic",
            "PARCH": "recharge 6, range 30 ft, DC 13 Constitution save, 4d6 necrotic, "
            "half on a success",
        },
    ),
    "a book that says ongoing and makes": Found(
        f"""Cinder Hound Challenge 2
Medium monstrosity 450 XP
AC 13
HP 39 (6d8+12; bloodied 19)
Speed 50 ft.
{SCORES}
Proficiency +2; Maneuver DC 13
ACTIONS
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6+3) piercing damage. If
the target is a creature, it makes a DC 13 Strength saving throw, falling prone on a failure.
Cinders (Recharge 5-6). The hound exhales a 15-foot cone of ash. Each creature in the area makes a
DC 12 Dexterity saving throw, taking 14 (4d6) fire damage on a failed save or half damage on a
success.""",
        ("Cinder Hound", 13, 39, 50),
        {
            "Bite": "reach 5 ft, +5 to hit, 2d6+3 piercing, DC 13 Strength save, Prone",
            "Cinders": "recharge 5–6, 15 ft cone, DC 12 Dexterity save, 4d6 fire, "
            "half on a success",
        },
    ),
    "a book with roles and action types": Found(
        f"""Gutter Duelist
Medium Humanoid, Any Alignment
CR 1 Skirmisher
200 XP
Armor Class 15 (leather armor)
Hit Points 27 (5d8 + 5)
Speed 35 ft.
{SCORES}
ACTIONS
Rapier (Signature Attack). Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3)
piercing damage, and the target is pushed 5 feet.
Sand Toss (1/Encounter). Each enemy within 10 feet of the duelist must succeed on a DC 13 Dexterity
saving throw or be blinded (save ends at end of turn).""",
        ("Gutter Duelist", 15, 27, 35),
        {
            "Rapier": "reach 5 ft, +5 to hit, 1d8+3 piercing, pushed 5 ft",
            "Sand Toss": "1/rest, 10 ft emanation, DC 13 Dexterity save, Blinded",
        },
    ),
    "a narrow column with a page's foot in it": Found(
        f"""Reed Stalker
Large plant, unaligned
Armor Class 13 (natural
armor)
Hit Points 52 (7d10 + 14)
Speed 20 ft., swim 20 ft.
{SCORES}
Actions
Lash. Melee Weapon At-
tack: +5 to hit, reach 15
ft., one target. Hit: 12
(2d8 + 3) bludgeoning

114

damage, and the target is
grappled (escape DC 13).
Spores (1/Day). Each crea-
ture in a 20-foot-
radius sphere centered on a
point within 60 feet must
succeed on a DC 12 Con-
stitution saving throw or be
poisoned for 1 minute.""",
        ("Reed Stalker", 13, 52, 20),
        {
            "Lash": "reach 15 ft, +5 to hit, 2d8+3 bludgeoning, Grappled (escape DC 13)",
            "Spores": "1/day, 20 ft sphere, range 60 ft, DC 12 Constitution save, Poisoned",
        },
    ),
    "a wiki's markup": Found(
        """== Glass Scorpion ==
''Small construct, unaligned''
* '''Armor Class:''' 15
* '''Hit Points:''' 22 (4d6+8)
* '''Speed:''' 30 ft.
=== Actions ===
'''''Sting.''''' ''Melee Weapon Attack:'' +4 to hit, reach 5 ft., one creature. ''Hit:'' 5 (1d6+2) \
[[piercing]] damage plus 7 (2d6) [[Damage#Poison|poison]] damage.""",
        ("Glass Scorpion", 15, 22, 30),
        {"Sting": "reach 5 ft, +4 to hit, 1d6+2 piercing, 2d6 poison"},
    ),
    "a forum's codes": Found(
        """[b][size=150]Tomb Ape[/size][/b]
[i]Large undead, chaotic evil[/i]
[b]Armor Class[/b] 12
[b]Hit Points[/b] 68 (8d10+24)
[b]Speed[/b] 30 ft., climb 30 ft.
[hr]
[u][b]Actions[/b][/u]
[b]Multiattack.[/b] The ape attacks twice with its fists.
[b]Fist.[/b] [i]Melee Weapon Attack:[/i] +6 to hit, reach 10 ft., one target. [i]Hit:[/i] 11 \
(2d6+4) bludgeoning damage.""",
        ("Tomb Ape", 12, 68, 30),
        {"Multiattack": "2 × Fist", "Fist": "reach 10 ft, +6 to hit, 2d6+4 bludgeoning"},
    ),
    "a forum post with talk around it": Found(
        """Here is what I threw at my party last week, feedback welcome!

**Lantern Eel**
*Medium beast*

**AC** 13 | **HP** 26 (4d8+8) | **Speed** 5 ft, swim 40 ft

**Bite:** +4 to hit for 1d8+2 piercing damage
**Jolt (Recharge 5-6):** Everyone within 10 ft makes a DC 12 Con save or takes 3d6 lightning \
damage (half on save)""",
        ("Lantern Eel", 13, 26, 5),
        {
            "Bite": "reach 5 ft, +4 to hit, 1d8+2 piercing",
            "Jolt": "recharge 5–6, 10 ft emanation, DC 12 Constitution save, 3d6 lightning, "
            "half on a success",
        },
    ),
    "an adventure's one line": Found(
        "Toll Guard: AC 16; HP 11; Spd 30 ft; Spear +3 (1d6+1 piercing); "
        "Light crossbow +3 (80/320, 1d8+1 piercing)",
        ("Toll Guard", 16, 11, 30),
        {
            "Spear": "reach 5 ft, +3 to hit, 1d6+1 piercing",
            "Light crossbow": "range 80/320 ft, +3 to hit, 1d8+1 piercing",
        },
    ),
    "notes in bullets": Found(
        """Ogre cook
- AC 11
- HP 59
- Speed 40
- Cleaver +6, 2d8+4 slashing
- Pot +6, range 20/60, 2d6+4 bludgeoning + 1d6 fire
- Boiling soup (recharge 6) 15' cone, Dex DC 13, 3d8 fire, save halves""",
        ("Ogre cook", 11, 59, 40),
        {
            "Cleaver": "reach 5 ft, +6 to hit, 2d8+4 slashing",
            "Pot": "range 20/60 ft, +6 to hit, 2d6+4 bludgeoning, 1d6 fire",
            "Boiling soup": "recharge 6, 15 ft cone, DC 13 Dexterity save, 3d8 fire, "
            "half on a success",
        },
    ),
    "notes with numbers first": Found(
        """Cave bear
12 AC, 42 HP, 40 ft speed
bite +7 1d8+5 piercing
2x claw +7 2d6+5 slashing""",
        ("Cave bear", 12, 42, 40),
        {
            "Multiattack": "2 × claw",
            "bite": "reach 5 ft, +7 to hit, 1d8+5 piercing",
            "claw": "reach 5 ft, +7 to hit, 2d6+5 slashing",
        },
    ),
    "notes with short damage types": Found(
        """Frost cultist
AC 12 HP 33 Speed 30
Sickle: +4, 1d4+2 slash + 1d6 cold
Mace: +4, 1d6+2 bludg.
Ice dart: +5, 60 ft, 2d8 cold""",
        ("Frost cultist", 12, 33, 30),
        {
            "Sickle": "reach 5 ft, +4 to hit, 1d4+2 slashing, 1d6 cold",
            "Mace": "reach 5 ft, +4 to hit, 1d6+2 bludgeoning",
            "Ice dart": "range 60 ft, +5 to hit, 2d8 cold",
        },
    ),
    "notes with reach and riders last": Found(
        """Bog troll
AC 15, HP 84, Speed 30
Club - +7 to hit - 2d8+4 bludgeoning - reach 10
Tongue - +7 to hit - 1d6+4 acid, 15 ft reach, DC 15 Str or prone""",
        ("Bog troll", 15, 84, 30),
        {
            "Club": "reach 10 ft, +7 to hit, 2d8+4 bludgeoning",
            "Tongue": "reach 15 ft, +7 to hit, 1d6+4 acid, DC 15 Strength save, Prone",
        },
    ),
    "notes with the damage before the save": Found(
        """Storm imp
AC 13
HP 18
Speed 20, fly 40
Zap: +5 to hit, range 30, 2d6 lightning
Thunderclap (2/day): 3d6 thunder in a 10 ft radius, DC 13 Con for half
Static (recharge 5+): 30 ft line, 2d8 lightning (Dex DC 13 half)""",
        ("Storm imp", 13, 18, 20),
        {
            "Zap": "range 30 ft, +5 to hit, 2d6 lightning",
            "Thunderclap": "2/day, 10 ft sphere, DC 13 Constitution save, 3d6 thunder, "
            "half on a success",
            "Static": "recharge 5–6, 30 ft line, DC 13 Dexterity save, 2d8 lightning, "
            "half on a success",
        },
    ),
    "a table of attacks": Found(
        """# Dune Raider
AC: 14
HP: 32
Speed: 30 ft

| Attack | To hit | Damage | Range |
|---|---|---|---|
| Scimitar | +4 | 1d6+2 slashing | 5 ft |
| Shortbow | +4 | 1d6+2 piercing | 80/320 |""",
        ("Dune Raider", 14, 32, 30),
        {
            "Scimitar": "reach 5 ft, +4 to hit, 1d6+2 slashing",
            "Shortbow": "range 80/320 ft, +4 to hit, 1d6+2 piercing",
        },
    ),
    "a virtual tabletop's sheet": Found(
        """Mine Foreman
Medium humanoid (dwarf), lawful neutral
Armor Class 16 (chain mail)
Hit Points 39 (6d8+12)
Speed 25 ft.
Actions
War Pick
Melee Weapon Attack: +5, Reach 5 ft., one target
Hit: 7 (1d8+3) piercing damage
Blasting Cap (3/Day)
Ranged Weapon Attack: +3, Range 20/60 ft., one target
Hit: 7 (2d6) thunder damage""",
        ("Mine Foreman", 16, 39, 25),
        {
            "War Pick": "reach 5 ft, +5 to hit, 1d8+3 piercing",
            "Blasting Cap": "3/day, range 20/60 ft, +3 to hit, 2d6 thunder",
        },
    ),
    "a vault's keys and values": Found(
        """```statblock
name: Moss Golem
size: Large
type: construct
ac: 15
hp: 76
speed: 25 ft.
stats: [18, 8, 16, 3, 10, 1]
actions:
  - name: Slam
    desc: "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) \
bludgeoning damage."
```""",
        ("Moss Golem", 15, 76, 25),
        {"Slam": "reach 5 ft, +6 to hit, 2d8+4 bludgeoning"},
    ),
    "the newer wording, cut short": Found(
        """Gloom Bat
Small Monstrosity, Unaligned
AC 13 Initiative +3 (13)
HP 18 (4d6 + 4)
Speed 10 ft., Fly 50 ft.
Actions
Bite. Melee: +5, reach 5 ft. 6 (1d6 + 3) Piercing.
Shriek (Recharge 4–6). Con Save: DC 11, each creature in a 15-foot Cone. Fail: 7 (2d6) Thunder \
damage and Deafened until the end of its next turn. Success: Half.""",
        ("Gloom Bat", 13, 18, 10),
        {
            "Bite": "reach 5 ft, +5 to hit, 1d6+3 piercing",
            "Shriek": "recharge 4–6, 15 ft cone, DC 11 Constitution save, 2d6 thunder, Deafened, "
            "half on a success",
        },
    ),
    "a playtest's wording": Found(
        """Barrow Wolf
Large Beast
Armor Class 14
Hit Points 37 (5d10 + 10)
Speed 50 ft.
Actions
Melee Attack—Bite: +5 to hit (reach 5 ft.; one creature). Hit: 10 (2d6 + 3) piercing damage, and \
the target must succeed on a DC 13 Strength saving throw or fall prone.
Ranged Attack—Spit: +4 to hit (range 20 ft./60 ft.; one creature). Hit: 5 (2d4) acid damage.""",
        ("Barrow Wolf", 14, 37, 50),
        {
            "Bite": "reach 5 ft, +5 to hit, 2d6+3 piercing, DC 13 Strength save, Prone",
            "Spit": "range 20/60 ft, +4 to hit, 2d4 acid",
        },
    ),
    "a blog's plain talk": Found(
        """The Miller's Ghost
Medium undead
Armour Class: 12
Hit Points: 40
Speed: 30 feet
Actions
Cold Hand: +5 to hit, 5 ft. On a hit, deals 2d6+3 cold damage.
Flour Cloud (once per day): All creatures in a 20 foot cube must pass a DC 13 Constitution save or \
suffer 3d6 points of necrotic damage. Half damage on a pass.""",
        ("The Miller's Ghost", 12, 40, 30),
        {
            "Cold Hand": "reach 5 ft, +5 to hit, 2d6+3 cold",
            "Flour Cloud": "1/day, 20 ft cube, DC 13 Constitution save, 3d6 necrotic, "
            "half on a success",
        },
    ),
    "notes with a poison on a hit": Found(
        """giant centipede queen
ac 14 / hp 45 / speed 30
Bite (+5): 1d8+3 piercing, DC 12 Con save or 3d6 poison (half on success)
Spit (+4, 30/60 ft): 2d6 acid
Coil: +5 vs AC, 2d4+3 bludgeoning & grappled (DC 13)""",
        ("Giant Centipede Queen", 14, 45, 30),
        {
            "Bite": "reach 5 ft, +5 to hit, 1d8+3 piercing, DC 12 Constitution save, 3d6 poison, "
            "half on a success",
            "Spit": "range 30/60 ft, +4 to hit, 2d6 acid",
            "Coil": "reach 5 ft, +5 to hit, 2d4+3 bludgeoning, Grappled (escape DC 13)",
        },
    ),
}
