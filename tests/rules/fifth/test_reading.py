"""Reading stat blocks: their layouts, their wording, and what is refused."""

from pathlib import Path

import pytest

from combat.refusal import Refusal
from combat.rules.fifth.content.bestiary import read_stat_block
from combat.rules.fifth.reading.stat_block import MAX_LENGTH
from combat.rules.fifth.reading.summary import part_of
from tests.support.fifth import table
from tests.support.stat_blocks import BOOK_2014, NEWTS, wrapped
from tests.support.stat_blocks_found import FOUND

SAMPLES = Path(__file__).parents[4] / "shared" / "statblocks"
HEAD = "Thing\nMedium beast\nAC 12\nHP 9\nSpeed 30 ft.\nActions\n"


def creature(text):
    game = table()
    return game.gm.ask("creature", saved=game.gm.do("read_creature", text=text)["saved"])


def numbers(action):
    damage = [f"{it['dice']} {it['type']}" for it in action.get("damage", ())]
    save = action.get("save")
    return action.get("to_hit"), damage, save and (save["ability"], save["dc"])


def feature(text):
    return read_stat_block(f"{HEAD}{text}").sheet.features[0]


@pytest.mark.parametrize("layout", NEWTS)
def test_every_layout_gives_the_same_creature(layout):
    newt = creature(NEWTS[layout])
    shown = [
        newt[name] for name in ("name", "size", "ac", "max_hp", "speeds", "saves", "challenge")
    ]
    assert shown == ["Mire Newt", "large", 13, 30, {"walk": 20, "swim": 40}, {"str": 5}, "1/2"]
    assert list(newt["abilities"].values()) == [16, 9, 14, 3, 10, 5]
    bite, spit = newt["actions"]
    assert (bite["name"].title(), bite["reach_ft"]) == ("Bite", 10)
    assert numbers(bite) == (5, ["2d6+3 piercing"], None)
    assert numbers(spit) == (None, ["2d6 acid"], ("dex", 12))
    assert (spit["area"], spit["limit"]) == ({"shape": "cone", "feet": "15"}, {"back": "recharge"})
    assert spit["save"]["half"]


def test_a_whole_block_in_the_older_wording():
    read = read_stat_block(BOOK_2014)
    sheet, features = read.sheet, {each.name: each for each in read.sheet.features}
    assert (read.max_hp, sheet.hovers, sheet.proficiency, sheet.legendary) == (1207, True, 5, 2)
    assert sheet.skills == {"perception": 11, "sleight_of_hand": 5}
    assert (sheet.resistances, sheet.vulnerabilities) == (("lightning",), ("cold",))
    assert (sheet.immunities, sheet.immune_to) == (("fire", "poison"), ("Charmed", "Poisoned"))
    assert features["Nonmagical resistance"].modifiers[0].when.no_tag == ("magic", "silvered")
    assert features["Legendary Resistance"].limit.most == "2"
    assert (sheet.casting.dc, sheet.casting.slots[:3], sheet.casting.level) == (16, (4, 3, 0), 5)
    spells = {each.name: each for each in sheet.spells}
    assert (spells["Hideous Laughter"].limit.most, spells["Hideous Laughter"].free) == ("2", True)
    assert (spells["Hold Person"].dc, spells["Hold Person"].free) == (14, False)
    assert {features[it].spends for it in ("Ember Breath", "Smoke Breath")} == {"Breath Weapons"}
    assert (sheet.pools[0].recharge, features["Ember Breath"].area.width_ft) == (5, 10)
    assert (features["Gust"].cost, features["Gust"].price) == ("legendary", 2)
    assert features["Swipe"].effects == features["Claw"].effects
    assert features["Spear"].options == ("One hand", "Two hands")
    assert read.unread == ["ashen grasp"]


@pytest.mark.parametrize("width", range(24, 90, 3))
def test_it_does_not_matter_where_lines_wrap(width):
    def figures(text):
        sheet = read_stat_block(text).sheet
        return sheet.but(features=[each.but(text="") for each in sheet.features])

    assert figures(wrapped(BOOK_2014, width)) == figures(BOOK_2014)


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("5 (1d6+2)", ["1d6+2 None"]),
        ("1 piercing damage.", ["1 piercing"]),
        ("2 (1d6 − 1) slashing damage", ["1d6-1 slashing"]),
        ("9 (1d8 + 1d4 + 2) cold damage.", ["1d8+1d4+2 cold"]),
        ("(2d6+3) cold damage and 3 (1d6) fire damage.", ["2d6+3 cold", "1d6 fire"]),
        ("4 (1d8) cold damage, plus 2 (1d4) cold damage while enlarged.", ["1d8 cold"]),
        ("4 (1d8) cold damage. If it is raining, it takes 3 (1d6) fire damage.", ["1d8 cold"]),
        ("3 (1d6) cold damage for every 10 feet that it fell.", []),
        ("11 (2d6 4) cold damage.", []),
        ("11 (ld6 + 4) cold damage.", []),
        ("1d6 + PB cold damage.", []),
        ("1d8 + 3 + the spell's level cold damage.", []),
    ],
)
def test_damage_is_read_whole_or_not_at_all(hit, damage):
    [claw] = creature(f"{HEAD}Claw. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: {hit}")[
        "actions"
    ]
    assert numbers(claw) == (4, damage, None)
    assert damage or claw["by_hand"]


@pytest.mark.parametrize(
    "text",
    [
        "Claw. Melee Weapon Attack: your spell attack modifier to hit. Hit: 4 (1d8) cold damage.",
        "Claw. Melee Weapon Attack: +1 2 to hit, reach 5 ft. Hit: 4 (1d8) cold damage.",
        "Claw. Melee Weapon Attack: +3 + PB to hit, reach 5 ft. Hit: 4 (1d8) cold damage.",
        "Roar. Each creature within 10 feet must make a DC 8 + PB Wisdom saving throw.",
        "Roar. Wisdom Saving Throw: DC 8 plus your Proficiency Bonus. Failure: 1d4 Cold damage.",
        "Shake. The thing must succeed on a DC 12 Constitution saving throw or be stunned.",
    ],
)
def test_a_roll_whose_number_is_not_plain_stays_as_text(text):
    read = read_stat_block(HEAD + text)
    assert (read.sheet.features[0].automated, read.unread) == (False, [text])


def test_a_misprinted_area_is_left_to_the_table():
    gas = feature(
        "Gas. Each creature in a 1 5-foot cone must make a DC 11 Wisdom save or be blinded."
    )
    assert (gas.area, gas.by_hand) == (None, "whom it reaches")


def test_what_is_at_odds_or_missing_is_said():
    text = "Thing\nAC 12\nHP 9\nSTR 18 (+3)\nBite: +3 to hit, 9 (1d6 + 1) piercing"
    assert read_stat_block(text).notes == (
        "Strength 18 gives +4, not +3. The score is used.",
        "No score is given for Dexterity, Constitution, Intelligence, Wisdom, Charisma, so"
        " 10 is used.",
        "No size is given, so it is Medium.",
        "No speed was read, so it moves 30 ft.",
        "Bite: “9 (1d6 + 1)” is not the average of its dice. The dice are used.",
    )


@pytest.mark.parametrize(
    ("words", "routines"),
    [
        ("The thing makes two claw attacks.", ["2 Claw"]),
        ("It makes three attacks: one with its bite and two with its claws.", ["1 Bite 2 Claw"]),
        ("It makes two attacks, using Claw and Bow in any combination.", ["2 Claw/Bow"]),
        ("It makes two melee attacks or three ranged attacks.", ["2 Bite/Claw", "3 Bow"]),
        ("It makes two attacks, only one of which can be a bite.", ["1 Bite/Claw/Bow 1 Claw/Bow"]),
        ("It makes two Claw attacks. It can replace one with a Bite.", ["2 Claw", "1 Claw 1 Bite"]),
        ("It attacks twice with its claws.", ["2 Claw"]),
        ("It attacks three times: once with its bite and twice with its claws.", ["1 Bite 2 Claw"]),
        ("2 claws, 1 bite", ["2 Claw 1 Bite"]),
        ("claw x2 and bite", ["2 Claw 1 Bite"]),
        ("It makes 1d4 claw attacks.", []),
        ("It makes two tusk attacks.", []),
    ],
)  # fmt: skip
def test_multiattack(words, routines):
    attacks = "Bite: +3, 1d4\nClaw: +3, 1d4\nBow: +3, range 80/320, 1d6"
    found = feature(f"Multiattack. {words}\n{attacks}").routines
    assert [
        " ".join(f"{it.count} {'/'.join(it.names)}" for it in each) for each in found
    ] == routines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no stat block"),
        ("Dear all,\nthe game is at 7 on Friday.", "no Armor Class or Hit Points"),
        ("Rat\nAC 10", "no Hit Points"),
        ("AC 10\nHP 1", "no name"),
        ("Spirit\nAC 11 + the spell's level\nHP 30", "is not one whole number"),
        ("Rat\nAC 10\nHP 0", "from 1 to"),
        ("Rat\nAC 10\nHP 1\nSTR 99", "abilities.str"),
        ("Rat\nAC 10\nHP 1\nSTR DEX CON INT WIS CHA\n10 11 12 13 14", "5 numbers follow"),
        (NEWTS["plain"] * 2, "more than one stat block"),
        ('{"name": "Rat", "ac": 10, "hp": 1}', "JSON"),
        ("x" * (MAX_LENGTH + 1), "at most 20,000 characters"),
        (HEAD + "Bite: +3, 1d4\n" * 101, "at most 100 traits and actions"),
    ],
    ids=lambda it: it[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_stat_block(text)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the reference files are not beside the project")
def test_the_reference_blocks_are_one_creature():
    files = sorted(SAMPLES.glob("*.txt"))
    for path in files:
        lurker = creature(path.read_text())
        shown = [lurker[name] for name in ("name", "size", "ac", "max_hp", "speed_ft", "saves")]
        assert shown == ["Fen Lurker", "large", 14, 59, 20, {"str": 6, "con": 5}]
        assert list(lurker["abilities"].values()) == [18, 12, 16, 4, 13, 6]
        assert {each["name"]: numbers(each) for each in lurker["actions"]} == {
            "Multiattack": (None, [], None),
            "Bite": (6, ["2d6+4 piercing", "1d6 poison"], None),
            "Tail": (6, ["1d8+4 bludgeoning"], ("str", 14) if "pdf" in path.name else None),
            "Marsh Gas": (None, ["4d6 poison"], ("con", 13)),
        }
    assert len(files) == 4


CONE = "Each creature in a 15-foot cone"
DC = "DC 12 Dexterity saving throw"


@pytest.mark.parametrize(
    "words",
    [
        f"{CONE} must make a {DC}. A creature takes 7 (2d6) acid damage on a failed save, or half "
        "as much damage on a successful one.",
        f"{CONE} must make a {DC}. On a failure, it takes 7 (2d6) acid damage. On a success, it "
        "takes half as much damage.",
        f"{CONE} must make a {DC}. A creature that fails the save takes 7 (2d6) acid damage. A "
        "creature that succeeds takes half as much damage.",
        f"{CONE} takes 7 (2d6) acid damage, or half damage with a successful {DC}.",
        f"{CONE} must succeed on a Dexterity saving throw (DC 12) or take 2d6 magical acid damage "
        "(half on a success).",
    ],
)
def test_the_ways_of_saying_half_on_a_success(words):
    [spray] = creature(f"{HEAD}Spray. {words}")["actions"]
    assert numbers(spray) == (None, ["2d6 acid"], ("dex", 12))
    assert spray["save"]["half"]
    assert "by_hand" not in spray


@pytest.mark.parametrize(
    ("words", "triggers", "cost"),
    [
        ("If it moves at least 20 feet straight toward a target and then hits it with a tusk attack"
         ", the target takes an extra 3 (1d6) slashing damage.", ("hits",), "passive"),
        ("When the thing dies, it bursts. Each creature within 5 feet of it must succeed on a DC 11"
         " Dexterity saving throw or take 7 (2d6) fire damage.", ("dies",), "passive"),
        ("A creature that touches the thing or hits it with a melee attack while within 5 feet of"
         " it takes 5 (1d10) fire damage.", ("was_hit",), "passive"),
        ("The thing can take the Disengage or Hide action as a bonus action.", (), "bonus"),
    ],
)  # fmt: skip
def test_a_trait_is_known_by_its_older_wording_whatever_its_name(words, triggers, cost):
    [trait] = read_stat_block(f"Thing\nAC 10\nHP 5\nKnack. {words}").sheet.features
    assert (trait.triggers, trait.cost, trait.by_hand) == (triggers, cost, "")


def test_a_defence_with_a_condition_on_it_is_not_taken_as_whole():
    lines = "Resistances cold, bludgeoning and piercing from good foes\nImmunities fatigue, prone"
    read = read_stat_block(f"Thing\nAC 10\nHP 5\n{lines}")
    assert (read.sheet.resistances, read.sheet.immune_to) == (("cold",), ("Prone",))
    assert read.unread == lines.splitlines()


def read_as(text):
    return {it["name"]: it["read"] for it in map(part_of, read_stat_block(text).parts)}


@pytest.mark.parametrize("layout", FOUND)
def test_blocks_as_they_are_found(layout):
    text, head, entries = FOUND[layout]
    read = read_stat_block(text)
    assert (read.name, read.sheet.ac, read.max_hp, read.sheet.speeds["walk"]) == head
    assert read_as(text) == entries


HALF = "half on a success"
NOTES = {
    "Axe +5, 1d12+3 slashing": "reach 5 ft, +5 to hit, 1d12+3 slashing",
    "Firebomb (1/day): DC 13 Dex save, 3d6 fire, half on save, 10 ft radius":
        f"1/day, 10 ft sphere, DC 13 Dexterity save, 3d6 fire, {HALF}",
    "Bite +5 1d8+3 piercing + 1d6 fire": "reach 5 ft, +5 to hit, 1d8+3 piercing, 1d6 fire",
    "Claws x2 +5 (2d4+3)": "reach 5 ft, +5 to hit, 2d4+3 damage",
    "Bow: +4, 1d8+2 piercing, 150/600": "range 150/600 ft, +4 to hit, 1d8+2 piercing",
    "Breath (recharge 5-6): 15ft cone, DC 12 Dex, 4d6 fire, half":
        f"recharge 5–6, 15 ft cone, DC 12 Dexterity save, 4d6 fire, {HALF}",
    "Handaxe +5 to hit, 20/60, 1d6+3": "reach 5 ft, range 20/60 ft, +5 to hit, 1d6+3 damage",
    "Sword +1: +6 to hit, 1d8+4 slashing": "reach 5 ft, +6 to hit, 1d8+4 slashing",
    "Nip -1, 1d4 piercing": "reach 5 ft, -1 to hit, 1d4 piercing",
    "Bolt: 60x5 ft line, DC 15 Dex, 8d6 lightning, recharge 6":
        "recharge 6, 60 ft line, DC 15 Dexterity save, 8d6 lightning",
    "Gaze: DC 13 Wis or frightened, 30 ft": "range 30 ft, DC 13 Wisdom save, Frightened",
}  # fmt: skip


@pytest.mark.parametrize("first", NOTES)
def test_a_line_of_notes_is_read_whatever_stands_before_it(first):
    for second in NOTES.keys() - {first}:
        text = f"Thing\nAC 12\nHP 9\n{first}\n{second}"
        read = read_as(text)
        read.pop("Multiattack", None)
        assert list(read.values()) == [NOTES[first], NOTES[second]]
        assert not any("average" in note for note in read_stat_block(text).notes)


@pytest.mark.parametrize(
    "text",
    [
        "Sword +4, 1d8+2 slashing, half on miss",
        "Sword +4, 1d8+2 slashing, crit 19-20",
        "Sword +4/+4, 1d8+2 slashing",
        "Sword +4, 1d8 slashing +2d6 vs undead",
        "Sting +4, 1d4 piercing + 3d6 poison (DC 12 Con half)",
        "Sting +4, 1d4 piercing, 2d6 poison, DC 12 Con negates",
        "Breath: 15 ft cone, DC 12 Dex, 4d6 fire (2d6 on save)",
        "Breath: 15 ft cone, DC 12 Dex, 4d6 fire. Halved on a good roll.",
        "Ray: hits 2 targets within 60 ft, DC 12 Dex, 4d6 fire",
        "Bow: +4 to hit. Hit: 1d8+2 piercing, range 150/600",
        f"Spray. {CONE} must make a {DC} or take 2d6 acid damage. The lucky get away with half.",
    ],
)
def test_an_entry_with_a_figure_left_over_stays_as_text(text):
    assert not feature(text).automated


def test_words_that_are_left_to_the_table_are_quoted():
    bite = feature("Bite +5, 1d8+3 piercing. It then hides in the reeds.")
    assert (bite.automated, bite.by_hand) == (True, "“it then hides in the reeds”")


def test_a_statistic_after_the_entries_is_no_part_of_the_last():
    read = read_stat_block(
        "Crab\nAC 13\nHP 9\nclaw: +4, 1d6+2 slashing\nresist fire\nHabitat: Coast"
    )
    assert (read.sheet.resistances, read.unread) == (("fire",), ["Habitat: Coast"])
    assert [(it.name, it.automated) for it in read.sheet.features] == [("claw", True)]
    assert read_as(f"{HEAD}Bite. +4 to hit. Hit: 1 acid damage.\nTreasure: Any").keys() == {"Bite"}
