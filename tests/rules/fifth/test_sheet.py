"""The stat block that a seat is given, and changes to a sheet."""

import json

import pytest

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.content.heroes import CLASSES
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.screens.patterns import PATTERNS
from combat.sdk import Refusal
from tests.support.fifth import aimed, damage, give, hero, monster, save, table, weapon


def block_of(seat, token):
    return seat.ask("stat_block", token=token)


def entry(block, name):
    every = (each for part in block["parts"] for each in part.get("entries", ()))
    return next(each for each in every if each["name"] == name)


def words(block, name, of="pieces"):
    return "".join(piece["text"] for piece in entry(block, name).get(of, ())).strip()


def pressed(block, name, text, of="pieces"):
    return next(it for it in entry(block, name)[of] if it["text"] == text)["button"]["command"]


def counters(block):
    holders = (it for part in block["parts"] for it in (part, *part.get("entries", ())))
    return {each["name"]: each for it in holders for each in it.get("counters", ())}


def of_class(game, hero_class="wizard", level=5):
    at = (2, 2 + len(game.state.tokens))
    fields = {"name": "Mira", "class": hero_class, "level": level, "owner": game.ana.id}
    return game.gm.do("add_hero", at=at, **fields)["id"]


def test_a_paragraph_gives_a_features_numbers_in_the_order_of_a_stat_block():
    game = table()
    rocks = save("dex", 12, damage("2d6", "bludgeoning"), give("Prone"))
    slide = {"name": "Rockslide", "aim": "area", "area": {"shape": "cone", "feet": 15}}
    slide |= {"limit": {"back": "recharge"}, "effects": [rocks]}
    goblin = monster(game, "Goblin", (2, 2), weapon("Hook", 4, damage("1d6+2", "slashing")), slide)
    block = block_of(game.gm, goblin)
    assert words(block, "Hook") == "+4 reach 5 ft, 1d6+2 slashing"
    assert (
        words(block, "Rockslide") == "(recharge 6) 15 ft cone, Dex 12 or 2d6 bludgeoning and Prone"
    )
    assert pressed(block, "Hook", "+4") == {"type": "attack", "name": "Hook"}
    assert pressed(block, "Hook", "1d6+2 slashing") == {"type": "roll", "dice": "1d6+2"}


def placed(name):
    game = table()
    if "\n" in name:
        game.gm.do("read_creature", text=name)
    return block_of(
        game.gm, game.gm.do("place_creature", name=name.split("\n")[0], at=(1, 1))["id"]
    )


def names_under(block, title):
    part = next((it for it in block["parts"] if it.get("title") == title), {})
    return [each["name"] for each in part.get("entries", ())]


def test_a_save_behind_an_attack_is_shown_with_its_dc():
    block = placed(
        "Asp\nAC 10\nHP 5\nBite +8, 1d6+4 piercing, DC 16 Con, 4d6 poison, half\n"
        "Leech +5, 1 piercing, DC 11 Con or poisoned"
    )
    assert words(block, "Bite") == (
        "+8 reach 5 ft, 1d6+4 piercing and Con 16 or 4d6 poison (half on a success)"
    )
    assert words(block, "Leech") == "+5 reach 5 ft, 1 piercing and Con 11 or Poisoned"


def test_a_legendary_action_that_casts_has_its_button_among_the_others():
    block = placed("Adult Red Dragon")
    names = ["Commanding Presence", "Fiery Rays", "Pounce"]
    assert sorted(names_under(block, "Legendary actions")) == names
    assert not {*names} & {*names_under(block, "Spells")}
    assert all(any("button" in it for it in entry(block, name)["pieces"]) for name in names)


def test_a_legendary_action_that_casts_keeps_its_own_words():
    text = words(placed("Adult Blue Dragon"), "Cloaked Flight", "text")
    assert "half its Fly Speed" in text
    assert "By hand: the movement" in text


def test_what_only_serves_another_trait_or_a_line_is_not_listed():
    block = placed(
        "Ghoul King\nAC 10\nHP 50\nResistances cold; bludgeoning and slashing from nonmagical "
        "attacks that aren't silvered\nRegeneration. It regains 5 hit points at the start of its "
        "turn. If it takes fire damage, this trait doesn't function on its next turn."
    )
    assert names_under(block, "Traits") == ["Regeneration"]
    assert words(block, "Resistances") == "cold; bludgeoning, slashing unless magical or silvered"


def test_a_spell_of_ones_own_is_listed_at_its_level():
    game = table()
    own = aimed("Thorn", damage("1d6", "piercing"), level=1)
    sheet = {"casting": {"slots": [2]}, "spells": [{"name": "Bless"}]}
    block = block_of(game.gm, hero(game, "Mira", (1, 1), own, **sheet))
    assert names_under(block, "1st level") == ["Bless", "Thorn"]
    assert names_under(block, "Actions") == []


def test_an_amount_that_is_chosen_is_not_shown_as_the_least():
    game = table()
    block = block_of(game.gm, of_class(game, "paladin"))
    assert words(block, "Lay On Hands").endswith("heals as much as is chosen")


def test_what_is_left_to_the_table_is_marked_and_its_dice_roll():
    game = table()
    lore = {"name": "Lore", "cost": "passive", "text": "Add 1d4 + 1 to a guess."}
    mira = hero(game, "Mira", (2, 2), weapon(), weapon("Net", by_hand="cutting free"), lore)
    block = block_of(game.ana, mira)
    marks = [entry(block, name).get("by_hand") for name in ("Sword", "Net", "Lore")]
    assert marks == [None, "part", "all"]
    assert words(block, "Net", "text") == "By hand: cutting free"
    assert pressed(block, "Lore", "1d4 + 1", "text") == {"type": "roll", "dice": "1d4 + 1 # Lore"}


def test_a_roll_shows_its_disadvantage_and_why():
    game = table()
    mira = hero(game, "Mira", (2, 2))
    game.gm.do("add_condition", token=mira, name="Poisoned")
    block = block_of(game.ana, mira)
    strength = block["tiles"][1][0]["figure"]
    assert (strength["lean"], strength["button"]["hint"]) == ("down", "disadvantage: Poisoned")
    assert all("lean" not in piece for piece in entry(block, "Saves")["pieces"])
    assert "disadvantage" in words(block, "Poisoned", "text").lower()


def test_a_player_reads_a_monster_only_once_it_is_shown():
    game = table()
    ogre = monster(game, "Ogre", (2, 2), weapon("Club"))
    lurker = monster(game, "Lurker", (4, 4), hidden=True)
    for token, code in ((ogre, "forbidden"), (lurker, "not_found")):
        with pytest.raises(Refusal) as refusal:
            block_of(game.ana, token)
        assert refusal.value.code == code
    game.gm.do("edit_token", token=ogre, shown=True)
    assert words(block_of(game.ana, ogre), "Club").startswith("+5")
    for query in ({"type": "sheet_form"}, {"type": "feature", "name": "Club"}):
        with pytest.raises(Refusal, match="not your token"):
            game.ana.ask(query.pop("type"), token=ogre, **query)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_condition_gives_its_source_and_its_end_but_not_a_monsters_dc(hidden):
    game = table()
    holds = give("Restrained", repeat=["turn_end"], escape=73, rounds=3)
    witch = monster(game, "Witch", (2, 2), aimed("Briars", save("wis", 73, holds)), hidden=hidden)
    mira = hero(game, "Mira", (4, 2), manners={"Saving throws": "always"})
    game.gm.do("use", token=witch, name="Briars", target=mira)
    block, form = block_of(game.ana, mira), game.ana.ask("sheet_form", token=mira)
    ends = (
        "3 rounds left; a Wisdom save ends it, as its turn ends; an action’s check escapes it End"
    )
    assert words(block, "Restrained") == f"{'' if hidden else 'from Witch’s Briars; '}{ends}"
    assert "73" not in json.dumps([block, form])
    assert ("Briars" in json.dumps([block, form])) != hidden


@pytest.mark.parametrize("hero_class", CLASSES)
def test_every_counter_and_setting_of_a_hero_can_be_changed_from_its_sheet(hero_class):
    game = table()
    token = of_class(game, hero_class)
    game.gm.do("edit_token", token=token, hp=0)
    block = block_of(game.ana, token)
    assert {"Hit dice", "Successes", "Failures"} <= counters(block).keys()
    for name, counter in counters(block).items():
        command, value = dict(counter["command"]), min(1, counter["most"] - 1)
        game.ana.do(command.pop("type"), token=token, value=value, **command)
        assert counters(block_of(game.ana, token))[name]["left"] == value
    for each in (it for part in block["parts"] for it in part.get("entries", ())):
        for setting in each.get("settings", ()):
            game.ana.do("set_manner", token=token, name=setting["command"]["name"], manner="always")
            [now] = entry(block_of(game.ana, token), each["name"])["settings"]
            assert now["input"]["value"] == "always"


@pytest.mark.slow
def test_every_creature_and_every_spell_has_a_paragraph():
    game = table()
    for creature in entries("creatures").values():
        assert game.gm.ask("creature_block", name=creature["name"])["title"] == creature["name"]
        token = game.gm.do("place_creature", name=creature["name"], at=(8, 8))["id"]
        block = block_of(game.gm, token)
        assert block["tiles"][0][1]["figure"]["text"] == str(game.hp(token))
        assert game.gm.ask("sheet_form", token=token)["changed"] == []
        game.gm.do("remove_token", token=token)
    names = [spell["name"] for spell in entries("spells").values()]
    block = block_of(game.ana, hero(game, "Mira", (2, 2), spells=[{"name": it} for it in names]))
    assert all(words(block, name, "text") for name in names)


def test_only_what_differs_from_the_class_is_stored_and_it_can_be_put_back():
    game = table()
    mira = of_class(game)
    plain, whole = game.sheet(mira), game.ana.ask("sheet_form", token=mira)["whole"]
    changes = [
        ("ac", None, 17),
        ("abilities", "str", 15),
        ("proficient", "stealth", True),
        ("coins", "pp", 3),
        ("spells", "Fireball", None),
        ("features", "Dagger", None),
        ("features", "Quarterstaff", weapon("Quarterstaff", 9)),
    ]
    for field, name, value in changes:
        game.ana.do("change_sheet", token=mira, field=field, entry=name, value=value)
    stored = game.sheet(mira)
    assert (stored["ac"], stored["abilities"], stored["without"]) == (17, {"str": 15}, ["Dagger"])
    assert [each["name"] for each in stored["features"]] == ["Quarterstaff"]
    changed = game.ana.ask("sheet_form", token=mira)["changed"]
    assert {"ac", "abilities.str", "features.Dagger", "features.Quarterstaff"} <= {*changed}
    for field, name, _ in changes:
        name = None if field == "spells" else name
        game.ana.do("change_sheet", token=mira, field=field, entry=name, put_back=True)
    game.ana.do("change_sheet", token=mira, field="ac", value=whole["ac"])
    unchanged = game.ana.ask("feature", token=mira, name="Arcane Recovery")
    game.ana.do(
        "change_sheet", token=mira, field="features", entry="Arcane Recovery", value=unchanged
    )
    assert game.sheet(mira) == plain


def test_what_was_not_changed_still_follows_the_level():
    game = table()
    mira, plain = of_class(game, "cleric", 1), of_class(game, "cleric", 9)
    game.ana.do("change_sheet", token=mira, field="pools", value={"name": "Luck", "most": 3})
    game.ana.do("change_sheet", token=mira, field="casting", entry="ability", value="int")
    game.ana.do("change_sheet", token=mira, field="level", value=9)
    own, usual = (game.ana.ask("sheet_form", token=it)["whole"] for it in (mira, plain))
    assert own["casting"] == usual["casting"] | {"ability": "int"}
    assert own["pools"] == [*usual["pools"], {"name": "Luck", "most": "3"}]
    removal = {"field": "pools", "entry": usual["pools"][0]["name"], "value": None}
    assert "0 uses" in game.ana.refused("invalid", "change_sheet", token=mira, **removal)


def test_slots_are_changed_by_level():
    game = table()
    mira = of_class(game)
    game.ana.do("change_sheet", token=mira, field="slots", entry="5", value=1)
    assert game.sheet(mira)["casting"]["slots"] == [4, 3, 2, 0, 1]
    game.ana.do("change_sheet", token=mira, field="slots", entry="5", value=None)
    assert "casting" not in game.sheet(mira)


def test_a_change_and_its_putting_back_reach_all_who_share_the_sheet():
    game = table()
    ids = game.gm.do("place_creature", name="Goblin Warrior", at=(5, 5), count=2, linked=True)[
        "ids"
    ]
    game.gm.do("start_combat")
    game.gm.do("change_sheet", token=ids[0], field="ac", value=18)
    assert game.sheet(ids[1])["ac"] == 18
    assert "15 → 18" in game.gm.log[-1]
    game.gm.do("change_sheet", token=ids[0], field="ac", put_back=True)
    assert game.sheet(ids[1]) == {"creature": "Goblin Warrior"}
    game.gm.do("undo")
    assert game.sheet(ids[1])["ac"] == 18


@pytest.mark.parametrize(
    ("code", "fields", "said"),
    [
        ("invalid", {"field": "luck", "value": 1}, "no “luck”"),
        ("invalid", {"field": "ac"}, "either"),
        ("invalid", {"field": "ac", "value": 1, "put_back": True}, "either"),
        ("invalid", {"field": "ac", "entry": "x", "value": 1}, "has none"),
        ("invalid", {"field": "ac", "entry": "x", "put_back": True}, "has none"),
        ("invalid", {"field": "abilities", "entry": "str", "value": 31}, "30 or less"),
        ("invalid", {"field": "abilities", "entry": "luck", "value": 3}, "abilities.luck"),
        ("invalid", {"field": "abilities", "entry": "luck", "value": None}, "luck"),
        ("invalid", {"field": "proficient", "entry": "juggling", "value": False}, "proficient"),
        ("invalid", {"field": "proficient", "entry": "stealth", "value": 1}, "true or false"),
        ("invalid", {"field": "slots", "entry": "10", "value": 1}, "1 to 9"),
        ("invalid", {"field": "slots", "entry": "9", "value": False}, "whole number"),
        ("invalid", {"field": "spells", "value": {"name": "Fireball"}}, "already has"),
        ("invalid", {"field": "spells", "value": {"name": "Nap"}}, "none called"),
        ("invalid", {"field": "spells", "value": None}, "give one to add"),
        ("invalid", {"field": "features", "value": weapon("dagger")}, "already has"),
        ("invalid", {"field": "features", "value": []}, "JSON object"),
        ("invalid", {"field": "features", "value": weapon("Axe", 1, damage("d"))}, "damage.dice"),
        ("not_found", {"field": "inventory", "entry": "Kite", "value": None}, "no “Kite”"),
        ("not_found", {"field": "features", "entry": "Kite", "put_back": True}, "Kite"),
    ],
)
def test_a_bad_change_is_refused(code, fields, said):
    game = table()
    mira = of_class(game)
    before = game.sheet(mira)
    assert said in game.ana.refused(code, "change_sheet", token=mira, **fields)
    assert game.sheet(mira) == before


def test_a_change_keeps_to_the_lock_and_to_ones_own_token():
    game = table()
    mira, ogre = of_class(game), monster(game, "Ogre", (6, 6))
    game.ana.refused("forbidden", "change_sheet", token=ogre, field="ac", value=1)
    game.gm.do("configure", sheets_locked=True)
    game.ana.refused("forbidden", "change_sheet", token=mira, field="ac", value=30)
    game.ana.refused("forbidden", "change_sheet", token=mira, field="ac", put_back=True)


def test_only_a_field_that_the_sheet_has_can_be_unset():
    game = table()
    mira = hero(game, "Mira", (2, 2), ac=15)
    assert "no “luck”" in game.ana.refused("invalid", "edit_token", token=mira, unset=["luck"])
    game.ana.refused("invalid", "edit_token", token=mira, unset=["ac"], sheet={"ac": 3})
    game.ana.do("edit_token", token=mira, unset=["ac"])
    assert "ac" not in game.sheet(mira)


def without_blanks(value):
    if isinstance(value, dict):
        return {name: without_blanks(it) for name, it in value.items() if it is not None}
    return list(map(without_blanks, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda it: it["name"])
def test_a_pattern_needs_only_a_name(pattern):
    feature = Feature.read(without_blanks(pattern["feature"]) | {"name": "Mine"})
    assert feature.automated == (pattern["name"] != "Text")


def test_the_librarys_creatures_are_found_first_and_only_by_the_gm():
    game = table()
    pup = monster(game, "Wolf Pup", (2, 2), weapon("Nip"), type="beast")
    saved = game.gm.do("save_token", token=pup)["id"]
    first, second = game.gm.ask("creatures", search="wolf", kind="beast")["creatures"][:2]
    assert (first["saved"], second["name"]) == (saved, "Wolf")
    for filters in ({"challenge": "1/4"}, {"kind": "fey"}, {"search": "ogre"}):
        assert all("saved" not in it for it in game.gm.ask("creatures", **filters)["creatures"])
    assert words(game.gm.ask("creature_block", saved=saved), "Nip").startswith("+5")
    for query, fields in (("creatures", {}), ("creature_block", {"name": "Wolf"})):
        with pytest.raises(Refusal, match="Only the GM"):
            game.ana.ask(query, **fields)
    for fields in ({}, {"name": "Wolf", "saved": saved}, {"saved": "gone"}, {"text": ""}):
        with pytest.raises(Refusal):
            game.gm.ask("creature_block", **fields)
