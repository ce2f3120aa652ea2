"""Fifth edition's side panel: the sheet, its editor, and the GM's Creatures tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import DESKTOP, PHONE
from tests.support.clients import Seat
from tests.support.fifth import aimed, give, save

pytestmark = pytest.mark.quick

MOSS_TROLL = """Moss Troll
Large giant, neutral
Armor Class 14
Hit Points 45 (6d10 + 12)
Speed 30 ft.
STR DEX CON INT WIS CHA
17 (+3) 12 (+1) 15 (+2) 7 (-2) 10 (+0) 7 (-2)
Senses darkvision 60 ft., passive Perception 10
Challenge 2 (450 XP)
Actions
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.
Hum. Moss creeps over 1d4 stones that the troll can name.
"""


@pytest.fixture
def gm(server):
    return Seat.at_new_table(server, rules="fifth")


@pytest.fixture
def ana(gm):
    return gm.invite_player("Ana")


def add_hero(gm, player, hero_class="wizard", name="Mira", at=(3, 3)):
    return gm.do("add_hero", name=name, level=5, at=at, owner=player.seat, **{"class": hero_class})[
        "id"
    ]


def at_the_sheet(screen):
    screen.click("Sheet", "tab")
    screen.expect("#stat-block .parchment").to_be_visible()
    return screen


def entry(screen, name):
    named = screen.page.locator(":is(b, .name)", has_text=re.compile(f"^{re.escape(name)}$"))
    return screen.page.locator(".entry").filter(has=named)


def field(screen, label):
    return screen.page.get_by_label(label, exact=True).locator("visible=true")


def choice(screen, label):
    return screen.page.get_by_role("combobox", name=label, exact=True)


def type_in(screen, values):
    for label, value in values.items():
        editor = screen.page.locator("#editor")
        editor.get_by_label(label, exact=True).locator("visible=true").fill(str(value))
        screen.page.keyboard.press("Tab")


def test_eight_goblins_take_a_typed_word_and_four_clicks(gm, new_screen, check):
    screen = new_screen().sit(gm)
    screen.expect("#bestiary .who").not_to_have_count(0)
    screen.expect("#bestiary").to_contain_text("System Reference Document 5.2.1")
    screen.click("Add tokens")
    expect(field(screen, "Find a creature")).to_be_focused()
    screen.page.keyboard.type("goblin")
    screen.click("8")
    screen.click("Place Goblin Warrior")
    screen.tap((8, 8))
    assert screen.clicks + 1 == 4
    screen.until("Object.keys(state.view.tokens).length === 8")
    screen.expect("#actions").to_contain_text("Scimitar")
    screen.expect("#budget").to_contain_text("400 XP")
    expect(field(screen, "How many")).to_have_value("1")
    check(screen)
    at_the_sheet(screen).expect(".parchment").to_contain_text("one sheet for all 8")
    expect(entry(screen, "Scimitar")).to_contain_text("+4 reach 5 ft, 1d6+2 slashing")
    check(screen)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_a_creature_is_read_and_then_dragged_out(gm, new_screen, check, device):
    screen = new_screen(device).sit(gm)
    screen.click("Add tokens")
    choice(screen, "Type").select_option("beast")
    choice(screen, "Challenge").select_option("1/4")
    field(screen, "Find a creature").fill("wolf")
    screen.expect("#bestiary .who strong").to_have_text(["Wolf", "Giant Wolf Spider"])
    screen.click("Read Wolf")
    expect(entry(screen, "Bite")).to_contain_text("1d6+2 piercing")
    check(screen)
    box = screen.page.locator("#bestiary .piece").first.bounding_box()
    start, end = (box["x"] + 15, box["y"] + 15), screen.pixel((5, 5))
    if screen.by_touch:
        screen.swipe(start, (start[0], start[1] - 40), end)
    else:
        screen.page.mouse.move(*start)
        screen.page.mouse.down()
        screen.page.mouse.move(*end, steps=4)
        screen.page.mouse.up()
    screen.token_is("Wolf", at=[5, 5])


def test_a_creature_is_placed_by_the_keys_alone(gm, new_screen):
    screen = new_screen().sit(gm)
    field(screen, "Find a creature").focus()
    screen.page.keyboard.type("ogre\n")
    screen.expect("#hint").to_contain_text("add Ogre")
    screen.page.keyboard.press("ArrowRight")
    screen.page.keyboard.press("Enter")
    screen.token_is("Ogre", size="large")


def test_a_pasted_creature_is_shown_before_it_is_saved(gm, new_screen, check):
    screen = new_screen().sit(gm)
    screen.click("Paste a stat block")
    field(screen, "The stat block’s text").fill("Dear diary")
    screen.expect("#pasting .problem").to_be_visible()
    expect(screen.page.get_by_role("button", name="Save to the library")).to_be_disabled()
    field(screen, "The stat block’s text").fill(MOSS_TROLL)
    expect(entry(screen, "Claw")).to_contain_text("+5 reach 5 ft, 2d6+3 slashing")
    screen.expect("#pasting mark").to_contain_text(["Moss creeps"])
    assert screen.view["library"] == {}
    check(screen)
    screen.click("Save to the library")
    screen.click("Place Moss Troll")
    screen.tap((6, 6))
    screen.token_is("Moss Troll", max_hp=45)
    screen.press(entry(at_the_sheet(screen), "Hum").locator(".name"))
    screen.click("Roll 1d4")
    screen.expect("#stat-block .log").to_contain_text("Moss Troll rolls 1d4")


def test_the_gm_adds_a_hero_and_runs_the_party(gm, ana, new_screen, check):
    screen = new_screen().sit(gm)
    screen.click("Party")
    choice(screen, "Class").select_option("cleric")
    choice(screen, "Level").select_option("5")
    choice(screen, "Played by").select_option(label="Ana")
    screen.click("Place the hero")
    screen.tap((4, 4))
    screen.token_is("Cleric", owner=ana.seat)
    cleric, left_out = screen.id_of("Cleric"), add_hero(gm, ana, at=(7, 7))
    for token in (cleric, left_out):
        gm.do("edit_token", token=token, hp=3)
    screen.expect("#budget").to_contain_text("1,000")
    screen.page.get_by_role("checkbox", name="Mira").uncheck()
    check(screen)
    for control in ("Give Inspiration", "Long rest"):
        screen.click(control)
        screen.expect("#log").to_be_visible()
        screen.click("Creatures", "tab")
    rested, tired = screen.token("Cleric"), screen.token("Mira")
    assert (rested["hp"], tired["hp"], tired["conditions"]) == (rested["max_hp"], 3, [])
    assert [each["name"] for each in rested["conditions"]] == ["Inspiration"]
    choice(screen, "Roll").select_option(label="Wisdom save")
    screen.click("Ask for the roll")
    screen.until("Object.keys(state.view.prompts).length")
    assert [each["token"] for each in ana.view()["prompts"].values()] == [cleric]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_a_player_plays_from_the_sheet(gm, ana, new_screen, check, device):
    mira = add_hero(gm, ana)
    gm.do("place_creature", name="Ogre", at=(4, 2))
    screen = at_the_sheet(new_screen(device).sit(ana))
    choice(screen, "Roll with").select_option("advantage")
    field(screen, "Real dice").fill("3 17")
    screen.click("Arcana check")
    screen.expect("#stat-block .log").to_contain_text("27")
    expect(choice(screen, "Roll with")).to_have_value("")
    expect(field(screen, "Real dice")).to_have_value("")

    screen.click("3rd-level slots 2")
    expect(field(screen, "3rd-level slots: 1 of 2")).to_be_visible()
    gm.do("set_pool", token=mira, name="slot 3", value=0)
    expect(field(screen, "3rd-level slots: 0 of 2")).to_be_visible()
    gm.do("undo")
    expect(field(screen, "3rd-level slots: 1 of 2")).to_be_visible()
    choice(screen, "Shield: when it applies").select_option("never")
    screen.until(f"state.view.tokens[{mira!r}].sheet.manners?.Shield === 'never'")
    screen.press(entry(screen, "Fire Bolt").locator(".name"))
    expect(entry(screen, "Fire Bolt").locator(".text")).to_contain_text("fire")
    check(screen)

    screen.press(entry(screen, "Fire Bolt").locator("button.box").first)
    screen.until("state.aimed?.label === 'Fire Bolt'")


def test_the_gm_deals_damage_by_type(gm, new_screen):
    gm.add_token("Imp", hp=20, sheet={"challenge": "1", "resistances": ["cold"]})
    screen = new_screen().sit(gm)
    screen.tap((2, 2))
    at_the_sheet(screen).click("HP 20")
    choice(screen, "Damage type").select_option("cold")
    field(screen, "Amount").fill("9")
    gm.do("edit_token", token=screen.id_of("Imp"), temp_hp=1)
    screen.expect(".parchment").to_contain_text("+1 temp")
    screen.page.keyboard.press("Enter")
    screen.token_is("Imp", hp=17)
    expect(field(screen, "Amount")).to_have_value("")


def test_a_players_page_holds_a_monsters_sheet_only_while_it_is_shown(gm, ana, new_screen):
    mira = add_hero(gm, ana)
    holds = aimed("Briars", save("wis", 73, give("Restrained", repeat=["turn_end"], escape=73)))
    sheet = {"challenge": "1", "features": [holds, {"name": "Old Grudge", "cost": "passive"}]}
    witch = gm.add_token("Witch", (6, 3), sheet=sheet)
    ana.do("set_manner", token=mira, name="Saving throws", manner="always")
    screen, bodies = new_screen(), []
    screen.page.on("response", lambda got: "/t/" in got.url and bodies.append(got))
    at_the_sheet(screen.sit(ana))
    gm.do("use", token=witch, name="Briars", target=mira)
    expect(entry(screen, "Restrained")).to_contain_text(
        "from Witch’s Briars; a Wisdom save ends it"
    )
    screen.tap((6, 3))
    screen.expect("[data-panel=sheet]").to_contain_text("not yours to know")
    received = " ".join([*map(str, screen.traffic), *(got.text() for got in bodies if got.ok)])
    assert "Old Grudge" not in received
    assert re.findall(r".{0,40}(?<![\w.-])73(?![\w.-]).{0,20}", received) == []

    master = new_screen().sit(gm)
    master.tap((6, 3))
    at_the_sheet(master).click("Show to players")
    screen.expect(".parchment").to_contain_text("Old Grudge")
    screen.expect(".parchment button.box").to_have_count(0)
    master.click("Show to players")
    screen.expect("body").not_to_contain_text("Old Grudge")


def test_a_character_from_elsewhere_is_typed_in(gm, ana, new_screen, check):
    token = add_hero(gm, ana, "fighter")
    screen = at_the_sheet(new_screen().sit(ana))
    screen.click("Edit")
    choice(screen, "Class").select_option("ranger")
    screen.expect(".parchment").to_contain_text("Level 5 ranger")
    type_in(screen, {"Name": "Tam", "Dexterity": 20, "AC": 17, "Max HP": 51, "Darkvision (ft)": 90})
    field(screen, "Arcana").first.check()
    choice(screen, "Weapon").select_option("Whip")
    screen.click("Add the weapon")
    screen.click("Melee attack")
    typed = {"Name": "Moonblade", "To hit": "+9", "Damage dice": "2d6 + 5"}
    type_in(screen, typed)
    screen.click("Save")
    field(screen, "Find a spell").fill("misty")
    screen.page.keyboard.press("Enter")
    for noun, name in (("resource", "Luck"), ("item", "Kite")):
        field(screen, f"New {noun}").fill(name)
        screen.page.keyboard.press("Enter")
    type_in(screen, {"Level 3": 1, "Luck: Uses": 3, "Kite: Count": 2, "GP": 125})
    field(screen, "Dice in them become buttons").fill("Owes the ferryman 2d6 gp")
    check(screen)
    screen.page.keyboard.press("Escape")
    expect(screen.page.get_by_role("button", name="Edit", exact=True)).to_be_focused()

    expect(entry(screen, "Moonblade")).to_contain_text("+9 reach 5 ft, 2d6+5 slashing")
    expect(entry(screen, "Whip")).to_contain_text("+8 reach 10 ft, 1d4+5 slashing")
    for text in ("Tam", "darkvision 90 ft", "Arcana", "Misty Step", "Kite × 2", "125 gp"):
        screen.expect(".parchment").to_contain_text(text)
    for counter in ("Luck: 3 of 3", "3rd-level slots: 1 of 1"):
        expect(field(screen, counter)).to_be_visible()
    screen.expect("#token-sheet").to_contain_text("Owes the ferryman")
    stored = ana.view()["tokens"][token]
    assert (stored["max_hp"], stored["darkvision_ft"]) == (51, 90)
    assert (stored["sheet"]["ac"], stored["sheet"]["abilities"]) == (17, {"dex": 20})


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_errors_are_by_the_field_and_typed_work_is_never_lost(gm, ana, new_screen, check, device):
    mira = add_hero(gm, ana)
    screen = at_the_sheet(new_screen(device).sit(ana))
    screen.click("Edit")
    type_in(screen, {"Strength": 45})
    expect(field(screen, "Strength")).to_have_accessible_description("Should be 30 or less.")
    field(screen, "Languages").fill("Elvish, Dw")
    gm.do("change_sheet", token=mira, field="ac", value=19)
    expect(field(screen, "AC")).to_have_value("19")
    expect(field(screen, "Languages")).to_have_value("Elvish, Dw")
    expect(field(screen, "Strength")).to_have_value("45")
    screen.click("Put back AC")
    expect(field(screen, "AC")).to_have_value("12")

    screen.click("Copy Fireball")
    screen.expect("#editor-draft form").to_be_visible()
    type_in(screen, {"Name": "Frostball", "Damage dice": "8d"})
    choice(screen, "Damage type").select_option("cold")
    screen.click("Save")
    expect(field(screen, "Damage dice")).to_have_attribute("aria-invalid", "true")
    at_the_sheet(screen.reload()).click("Edit")
    expect(field(screen, "Name")).to_have_value("Frostball")
    field(screen, "Damage dice").fill("(6+up)d8")
    screen.click("Show every setting")
    choice(screen, "On a failure: an effect").select_option("push")
    screen.click("Add: On a failure: an effect")
    screen.page.keyboard.type("10")
    check(screen)
    screen.click("Save")
    screen.click("Done")
    expect(entry(screen, "Frostball")).to_contain_text("Dex 15 or 6d8 cold")
    [made] = ana.view()["tokens"][mira]["sheet"]["features"]
    assert made["effects"][0]["fail"][-1] == {"do": "push", "feet": "10"}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_damage_of_several_types_is_typed_or_added(gm, ana, new_screen, check, device):
    add_hero(gm, ana, "paladin")
    screen = at_the_sheet(new_screen(device).sit(ana))
    screen.click("Edit")
    type_in(screen, {"Strength": "16 (+3)", "Walk (ft)": "35 ft", "GP": "1,250"})
    for label, value in ("Strength", "16"), ("Walk (ft)", "35"), ("GP", "1250"):
        expect(field(screen, label)).to_have_value(value)
    screen.click("Melee attack")
    screen.expect("#editor-draft").to_contain_text("“mod” is the modifier of the ability used")
    type_in(screen, {"Name": "Brand", "Damage dice": "1d8+4 + 2d6 fier"})
    screen.click("Add more damage")
    screen.page.keyboard.type("1d4")
    choice(screen, "Damage type 2").select_option("radiant")
    screen.click("Save")
    expect(field(screen, "Damage dice")).to_have_accessible_description(re.compile("“fier” would"))
    screen.click("Show every setting")
    check(screen)
    field(screen, "Damage dice").first.fill("1d8+4 + 2d6 fire")
    screen.click("Save")
    screen.click("Done")
    expect(entry(screen, "Brand")).to_contain_text("1d8+4 slashing and 2d6 fire and 1d4 radiant")


def test_a_field_that_is_retyped_as_it_was_still_follows_the_sheet(gm, ana, new_screen):
    token = add_hero(gm, ana, "paladin")
    screen = at_the_sheet(new_screen().sit(ana))
    screen.click("Edit")
    most = screen.page.locator("#editor").get_by_label("Max HP")
    before = most.input_value()
    most.focus()
    screen.page.keyboard.type(before)
    type_in(screen, {"Level": 6})
    expect(most).not_to_have_value(before)
    expect(most).to_have_value(str(ana.view()["tokens"][token]["max_hp"]))
