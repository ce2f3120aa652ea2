"""Filling in a panel's form."""


def type_in(within, label, text):
    field = within.get_by_label(label, exact=True).locator("visible=true")
    field.fill(text)
    field.press("Tab")


def choose(within, label, option):
    within.get_by_role("combobox", name=label).select_option(label=option)


def unfold(page, title):
    summary = page.locator("summary", has_text=title).last
    summary.click()
    return page.locator(f"[id='{summary.locator('..').get_attribute('id')}']")


def edit_sheet(screen):
    """Opens the Sheet tab at its forms, which stay open from one token to the next."""
    screen.click("Sheet", "tab")
    sheet = screen.page.locator("[data-panel=sheet]")
    if "editing" not in (sheet.get_attribute("class") or ""):
        screen.press(sheet.get_by_role("button", name="Edit", exact=True))
    return sheet
