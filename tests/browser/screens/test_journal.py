"""The journal, as the GM and the players use it."""

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.clients import Seat
from tests.vtt.access.cast import PICTURE

GIVE_FILE = """(field, [kind, bytes]) => {
    const given = new DataTransfer();
    given.items.add(new File([new Uint8Array(bytes)], 'image.png', {type: 'image/png'}));
    const options = {bubbles: true, cancelable: true, clipboardData: given, dataTransfer: given};
    field.dispatchEvent(new (kind === 'paste' ? ClipboardEvent : DragEvent)(kind, options));
}"""


def text_of(screen):
    return screen.page.get_by_label("Text of the page")


def open_page(screen, title):
    screen.click("Journal", "tab")
    screen.press(screen.page.locator("#page-list button", has_text=title))
    screen.expect("#page-title").to_have_text(title)


def writing_in(screen, title):
    open_page(screen, title)
    screen.click("Edit")
    expect(text_of(screen)).to_be_focused()
    return screen


def texts(seat):
    return {page["title"]: page["text"] for page in seat.view()["pages"].values()}


def test_a_letter_is_written_handed_over_read_and_taken_back(server, new_screen, check):
    seat = Seat.at_new_table(server)
    gm, ana = new_screen().sit(seat), new_screen(PHONE).sit(seat.invite_player("Ana"))
    ben = seat.invite_player("Ben")
    gm.click("Journal", "tab")
    gm.click("New page")
    gm.page.keyboard.type("A letter\nCome alone")
    gm.page.keyboard.press("Shift+Home")
    gm.click("Bold")
    gm.page.keyboard.press("End")
    gm.page.keyboard.type("\nwax, 2d6+1")
    gm.click("List")
    gm.page.keyboard.type("\nink\n\n")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Put in a picture")
    name, content, *_ = PICTURE["file"]
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})
    gm.until("document.querySelector('#draft-text').value.includes('picture:')")
    for kind in ("paste", "drop"):
        text_of(gm).evaluate(GIVE_FILE, [kind, list(content)])
    gm.until("document.querySelector('#draft-text').value.split('picture:').length === 4")
    check(gm)
    gm.click("Done")
    gm.expect("#page-text strong").to_have_text("Come alone")
    gm.expect("#page-text li").to_have_text(["wax, 2d6+1", "ink"])
    assert (gm.read("state.tool"), len(seat.view()["scenes"])) == ("select", 1)

    gm.click("Hand to…")
    gm.click("Ana", "checkbox")
    gm.expect("#page-readers").to_contain_text("Handed to Ana")
    check(gm)
    ana.expect("[data-tab=journal]").to_have_accessible_description("Unread pages")
    ana.click("New page: A letter")
    ana.until("document.querySelector('#page-text img')?.naturalWidth")
    ana.expect("[data-tab=journal]").to_have_accessible_description("")
    ana.click("Roll 2d6+1")
    ana.expect("#page-text output").to_be_visible()
    gm.expect("#log").to_contain_text("Ana rolls 2d6+1")
    assert "2d6" not in str(ben.view())
    check(ana)

    gm.click("Take back")
    ana.expect("#journal-said").to_contain_text("taken back")
    gm.click("Delete the page")
    gm.click("Bring it back")
    gm.expect("#page-text strong").to_have_text("Come alone")


def test_two_write_at_once_and_keep_their_carets(server, new_screen):
    seat = Seat.at_new_table(server)
    seat.do("add_page", title="Notes", text="Clues:\n\nLoot:", party=True)
    seats = seat.invite_player("Ana"), seat.invite_player("Ben")
    ana, ben = (writing_in(new_screen().sit(each), "Notes") for each in seats)
    ana.page.keyboard.press("Control+Home")
    ana.page.keyboard.press("End")
    ben.page.keyboard.press("Control+End")
    clues, loot = "Clues:", "Loot:"
    for clue, find in ((" a red", " ten gold"), (" feather", " and a key")):
        ana.page.keyboard.type(clue)
        ben.page.keyboard.type(find)
        clues, loot = clues + clue, loot + find
        for screen in (ana, ben):
            expect(text_of(screen)).to_have_value(f"{clues}\n\n{loot}")
    assert texts(seat) == {"Notes": "Clues: a red feather\n\nLoot: ten gold and a key"}


def test_nothing_typed_is_lost(server, new_screen):
    seat = Seat.at_new_table(server)
    page = seat.do("add_page", title="Notes", text="One", party=True)["id"]
    ana = writing_in(new_screen().sit(seat.invite_player("Ana")), "Notes")
    ana.page.keyboard.press("End")
    # The reload comes while a save is unanswered, with more typed after it.
    ana.page.evaluate(
        """() => {
            const {send} = WebSocket.prototype;
            WebSocket.prototype.send = function (text) {
                [this.onmessage, window.sent] = [null, true];
                send.call(this, text);
            };
        }"""
    )
    ana.page.keyboard.type(" two")
    ana.until("window.sent")
    ana.page.keyboard.type(" three")
    ana.reload().expect("#draft-state").to_have_text("Saved")
    assert texts(seat) == {"Notes": "One two three"}

    text_of(ana).fill("x " * 25_001)
    ana.expect("#draft-trouble").to_contain_text("at most 50,000")
    text_of(ana).fill("One two three four")
    ana.expect("#draft-state").to_have_text("Saved")

    ana.context.set_offline(True)
    ana.page.keyboard.type(" five")
    ana.expect("#draft-state").to_contain_text("Kept here")
    seat.do("remove_page", page=page)
    ana.context.set_offline(False)
    ana.click("Keep it as a new page")
    ana.expect("#draft-state").to_have_text("Saved")
    assert texts(seat) == {"Notes": "One two three four five"}


def test_links_lead_to_pages_scenes_and_pins_and_back(server, new_screen):
    seat = Seat.at_new_table(server)
    first = seat.view()["scene"]["id"]
    seat.do("add_scene", name="Crypt")
    seat.do("add_note", at=(20, 12), text="The altar. See [[the cult]]", label="3")
    seat.do("view_scene", scene=first)
    seat.do("add_page", title="The Cult", text="They meet at the café.")
    seat.do("add_page", title="Plan", text="[[The Cult]] ")
    gm = writing_in(new_screen().sit(seat), "Plan")
    gm.page.keyboard.press("End")
    gm.click("Add a link")
    gm.expect("#link-picker").to_contain_text("Pin in Crypt")
    gm.page.keyboard.type("altar\n")
    gm.click("Done")
    gm.page.locator("#page-text [data-pin]").click()
    gm.expect("#scene-name").to_contain_text("Crypt")
    gm.expect("#reading").to_contain_text("In the journal: Plan")
    gm.page.locator("#reading").get_by_role("link", name="the cult").click()
    gm.expect("#page-text").to_have_text("They meet at the café.")
    gm.click("All pages")
    gm.page.get_by_label("Search the journal").fill("CAFE")
    gm.expect("#page-list button").to_have_text(["The CultThey meet at the café."])
    gm.page.get_by_label("Search the journal").fill("")
    gm.page.locator("#page-list button", has_text="Plan").click()
    gm.click("The Cult", "link")
    gm.expect("#page-title").to_have_text("The Cult")
