"""The journal, as the GM and the players use it."""

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.clients import Seat, done
from tests.support.uploads import CAVE, upload
from tests.vtt.access.cast import PICTURE

GIVE_FILE = """(field, [kind, bytes]) => {
    const given = new DataTransfer();
    given.items.add(new File([new Uint8Array(bytes)], 'image.png', {type: 'image/png'}));
    const options = {bubbles: true, cancelable: true, clipboardData: given, dataTransfer: given};
    field.dispatchEvent(new (kind === 'paste' ? ClipboardEvent : DragEvent)(kind, options));
}"""
PASTE = """(field, [kind, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(kind, text);
    const options = {bubbles: true, cancelable: true, clipboardData};
    field.dispatchEvent(new ClipboardEvent('paste', options));
}"""
PASTES = [
    (
        "text/html",
        "<style>p {color: red}</style><h2>Inn</h2><ul><li><b>Ale</b> *2*</li></ul>"
        '<img src="/healthz" alt="Sign"><table><tr><td>d4<td>Who<tr><td>1<td><i>Mira</i></table>',
        "## Inn\n\n- **Ale** \\*2\\*\n\nSign\n\n| d4 | Who |\n| --- | --- |\n| 1 | *Mira* |",
    ),
    (
        "text/html",
        '<b style="font-weight:normal"><p>A <span style="font-weight:700">key</span></p></b>',
        "A **key**",
    ),
    (
        "text/html",
        "".join(f"<p><span style='mso-list:Ignore'>1.</span>{it}</p>" for it in ("Up", "Out")),
        "1. Up\n2. Out",
    ),
    ("text/plain", "d4\tWhat\r\n1\ta|b\r\n", "| d4 | What |\n| --- | --- |\n| 1 | a\\|b |"),
]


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


def test_two_write_at_once_and_keep_their_carets(server, new_screen, check):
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

    # Undo takes back one's own typing alone, whatever has come in on both sides of it.
    both = f"{clues}\n\n{loot}"
    page = next(iter(seat.view()["pages"]))
    seat.do("edit_page", page=page, base=both, text=f"Day 1\n{both}!")
    expect(text_of(ana)).to_have_value(f"Day 1\n{both}!")
    for keys, kept in (("Control+z", "Clues:"), ("Control+Shift+z", clues)):
        for _ in " a red feather":
            ana.page.keyboard.press(keys)
        expect(text_of(ben)).to_have_value(f"Day 1\n{kept}\n\n{loot}!")

    expect(text_of(ana)).to_have_value(f"Day 1\n{both}!")
    ana.page.keyboard.press("Control+a")
    ana.page.keyboard.type("x")
    expect(text_of(ben)).to_have_value("x")
    ben.click("Deleted text")
    ben.expect("#deleted-text li:first-child").to_contain_text("Deleted by Ana")
    check(ben)
    ben.page.get_by_role("button", name="Put it back").first.click()
    expect(text_of(ana)).to_have_value(f"x\n\nDay 1\n{both}!")
    ana.page.keyboard.press("Escape")
    ana.expect("#page-done").to_be_focused()
    seat.do("remove_page", page=page)
    ana.expect("#draft-trouble").to_contain_text("deleted or taken back")
    ana.click("Done")
    ana.expect("#draft-trouble .primary").to_be_focused()
    ana.click("All pages")
    ana.expect("#page-list").to_contain_text("Not savedNotes")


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
    gm.click("The mat in words")
    gm.page.locator("#words button", has_text="3: The altar").press("Enter")
    gm.expect("#reading").to_be_focused()


def test_a_long_page_keeps_the_readers_place(server, new_screen):
    seat = Seat.at_new_table(server)
    rooms = [f"Room {number} is **dark** and empty." for number in range(120)]
    rooms[60] = "A Café, kept by [[Mira]]."
    seat.do("add_page", title="Mira", text="She *lies*.")
    seat.do("add_page", title="Rooms", text="\n\n".join(rooms))
    gm = new_screen().sit(seat)
    gm.click("Journal", "tab")
    gm.page.get_by_label("Search the journal").fill("cafe")
    gm.page.locator("#page-list button", has_text="kept by").click()
    gm.expect("#page-text mark").to_have_text("Café")
    link = gm.expect("#page-text a")
    link.to_be_in_viewport()
    gm.click("Mira", "link")
    gm.expect("#page-text em").to_have_text("lies")
    gm.click("Back to Rooms")
    link.to_be_in_viewport()
    gm.reload()
    link.to_be_in_viewport()
    gm.click("Edit")
    line = text_of(gm).evaluate("(it) => it.value.slice(it.selectionStart).split('\\n')[0]")
    assert 52 < rooms.index(line) < 60
    assert text_of(gm).evaluate("(it) => Math.round(it.scrollTop / it.scrollHeight * 2)") == 1
    gm.click("Done")
    link.to_be_in_viewport()

    gm.context.set_offline(True)
    gm.click("Mira", "link")
    gm.expect("#page-text .plain").to_have_text("She *lies*.")
    gm.click("Back to Rooms")
    link.to_be_in_viewport()


def test_what_is_pasted_or_dropped_goes_into_the_page(server, new_screen):
    seat = Seat.at_new_table(server)
    seat.do("add_page", title="Notes", text="")
    gm = new_screen().sit(seat)
    with gm.page.expect_response("**/turndown*"):
        writing_in(gm, "Notes")
    gm.page.evaluate(
        "() => import('/static/js/kits/journal/pasting.js').then((it) => it.fetchConverter())"
    )
    for kind, given, markdown in PASTES:
        text_of(gm).fill("")
        text_of(gm).evaluate(PASTE, [kind, given])
        expect(text_of(gm)).to_have_value(markdown)
    gm.click("Done")
    gm.expect("#page-text td").to_have_text(["1", "a|b"])
    gm.page.locator("#page-text").evaluate(GIVE_FILE, ["drop", list(PICTURE["file"][1])])
    gm.until("document.querySelector('#draft-text').value.includes('picture:')")
    assert len(seat.view()["scenes"]) == 1
    text_of(gm).fill(text_of(gm).input_value().replace("[Picture]", "[The seal]"))
    gm.click("Done")
    gm.page.locator("#page-text [data-picture]").click()
    gm.click("Show…")
    gm.click("Show it")
    gm.expect("#viewer").to_be_hidden()
    gm.expect("#on-show").to_contain_text("The seal")
    gm.expect("#page-text [data-picture]").to_be_focused()


def test_a_phone_that_is_filled_by_a_page_is_still_told_the_news(server, new_screen, check):
    gm = Seat.at_new_table(server, demo=True)
    seat = gm.invite_player("Ana")
    gm.do("end_turn")
    gm.do("add_page", title="Notes", text="One", party=True)
    ana = new_screen(PHONE).sit(seat)
    open_page(ana, "Notes")
    picture = done(upload(gm, CAVE, "mill.png", "pictures"))["picture"]
    gm.do("show_picture", picture=picture, title="The mill")
    ana.expect("#viewer:modal img").to_be_visible()
    ana.click("Close the picture")
    ana.click("Edit")
    gm.do("show_picture", picture=picture)
    gm.do("add_page", title="Map", text="Two", party=True)
    while not seat.view()["tokens"].get(gm.view()["turn"]["token"], {}).get("yours"):
        gm.do("end_turn")
    for notice in ("#banner[data-tone=yours]", "#on-show .look", "#new-pages .primary"):
        ana.page.locator(notice).click(trial=True)
    expect(text_of(ana)).to_be_focused()
    check(ana)
    ana.page.set_viewport_size({"width": 844, "height": 390})
    ana.expect("#draft-state").to_be_in_viewport()
    ana.click("To the mat")
    ana.expect("#stage #banner").to_be_visible()

    # A browser with no record, as at a new address, takes what the seat had for read.
    seat.do("rename", name="Anna")
    gm.do("add_page", title="Later", text="Three", party=True)
    again = new_screen().sit(seat)
    again.click("Journal", "tab")
    again.expect("#page-list button").to_have_text(["LaterNew", "Map", "Notes"])
    again.expect("#gallery small").to_have_text([""])
