"""Choosing a hero and changing roles, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import DESKTOP, PHONE
from tests.support.clients import Seat
from tests.vtt.pictures.samples import encoded, quartered

FACE = {"name": "face.png", "mimeType": "image/png", "buffer": encoded(quartered(90, 64))}
DEVICES = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])


@pytest.fixture
def gm(server):
    gm = Seat.at_new_table(server, name="The Drowned Chapel")
    gm.io, gm.kes = (
        gm.add_token(name, (x, 2), unclaimed=True) for x, name in enumerate(["Io", "Kes"])
    )
    return gm


def at_the_door(screen, gm, name):
    screen.page.goto(f"{gm.server.url}/join#{gm.invite}")
    screen.expect(".hero-choice").to_be_visible()
    expect(screen.page.get_by_label("Your name")).to_be_focused()
    screen.page.keyboard.insert_text(name)
    return screen


def name_hero(screen, name, picture=None):
    screen.page.get_by_label("Your hero’s name").fill(name)
    if picture:
        with screen.page.expect_file_chooser() as asked:
            screen.press(screen.page.get_by_label("Your hero’s picture"))
        asked.value.set_files(picture)
        screen.expect(".picture-note").to_contain_text(picture["name"])


def own(screen):
    return [token["name"] for token in screen.view["tokens"].values() if token["yours"]]


@DEVICES
def test_two_pick_one_hero_and_the_second_chooses_again(gm, new_screen, device):
    ana, ben = (at_the_door(new_screen(device), gm, name) for name in ("Ana", "Ben"))
    expect(ana.page.get_by_role("radio", name="Io")).to_be_checked()
    for screen in (ana, ben):
        screen.click("Kes", role="radio")
    ana.click("Join")
    assert own(ana.seated()) == ["Kes"]
    ben.click("Join")
    ben.expect("#problem").to_contain_text("just taken it")
    ben.expect(".heroes").not_to_contain_text("Kes")
    ben.click("Join")
    assert own(ben.seated()) == ["Io"]


@pytest.mark.quick
@DEVICES
def test_a_hero_is_made_with_a_picture_even_past_the_question_of_a_namesake(gm, new_screen, device):
    gm.invite_player("Ana Lee")
    ana = at_the_door(new_screen(device), gm, "Ana")
    ana.expect(".own-hero").to_be_hidden()
    ana.click("Make my own", role="radio")
    name_hero(ana, "Pip", FACE)
    ana.expect(".own-hero canvas").to_be_visible()
    ana.click("Join")
    ana.click("No, I am new")
    assert own(ana.seated()) == ["Pip"]
    assert ana.token("Pip")["picture"]


def test_a_file_that_is_no_picture_costs_neither_seat_nor_hero(server, new_screen):
    ana = at_the_door(new_screen(), Seat.at_new_table(server), "Ana")
    name_hero(ana, "Pip", FACE | {"buffer": b"not a picture"})
    ana.click("Join")
    ana.expect("#no-picture .problem").to_contain_text("picture")
    ana.click("Go to the table", role="link")
    assert own(ana.seated()) == ["Pip"]


def test_by_keyboard_one_joins_with_no_token_and_makes_a_hero_at_the_table(gm, worked_by):
    ana = at_the_door(worked_by("keys", DESKTOP), gm, "Ana")
    keys = ana.page.keyboard
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    assert own(ana.seated()) == []
    ana.page.get_by_role("button", name="Choose a hero").press("Enter")
    expect(ana.page.get_by_role("radio", name="Io")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Tab", "Tab", *"Pip", "Enter"):
        keys.press(key)
    ana.token_is("Pip", yours=True)
    ana.expect("#mat").to_be_focused()


@DEVICES
def test_at_the_table_a_taken_hero_gives_way_and_a_new_one_gets_its_picture(gm, new_screen, device):
    ana = at_the_door(new_screen(device), gm, "Ana")
    ana.click("No token yet", role="radio")
    ana.click("Join")
    ana.seated().click("Choose a hero")
    expect(ana.page.get_by_role("radio", name="Io")).to_be_checked()
    gm.invite_player("Ben")
    ana.click("Play")
    ana.expect("#hero-dialog .problem").to_contain_text("just taken it")
    ana.click("Make my own", role="radio")
    name_hero(ana, "Pip", FACE)
    ana.click("Play")
    ana.until("Object.values(state.view.tokens).some((token) => token.yours && token.picture)")


def test_one_who_plays_only_the_pet_finds_a_hero_under_my_seat(server, new_screen):
    gm = Seat.at_new_table(server)
    gm.add_token("Wolf", everyone=True)
    ana = new_screen().sit(gm.invite_player("Ana"))
    ana.click("My seat")
    ana.press(ana.page.locator("#dialog .choose-hero"))
    name_hero(ana, "Pip")
    ana.click("Play")
    ana.token_is("Pip", yours=True)


def open_players(screen):
    screen.page.on("dialog", lambda question: question.accept())
    screen.click("Invite")
    screen.press(screen.page.get_by_text("Players (1)"))


@DEVICES
def test_an_open_window_changes_role_by_itself(gm, new_screen, device):
    gm.add_token("Assassin", (8, 8), hidden=True)
    ana, founder = (new_screen(device).sit(seat) for seat in (gm.invite_player("Ana"), gm))

    def becomes(role):
        ana.expect(f"body[data-role={role}]").to_be_visible()
        seen = {token["name"] for token in ana.seated().view["tokens"].values()}
        assert ("Assassin" in seen) == (role == "gm")

    open_players(founder)
    for button, role in (("Make GM", "gm"), ("Make player", "player"), ("Make GM", "gm")):
        founder.click(f"{button}: Ana")
        becomes(role)
    open_players(ana)
    ana.click("Step down")
    becomes("player")
    assert own(ana) == ["Io"]
