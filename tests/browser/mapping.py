"""Making maps in a browser."""

from base64 import b64encode

from tests.vtt.pictures.samples import encoded, near, quartered

CAVE = encoded(quartered(3000, 2000))


def drop(screen, place, name, content, kind="image/png"):
    files = screen.page.evaluate_handle(
        """([name, content, type]) => {
            const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
            const files = new DataTransfer();
            files.items.add(new File([bytes], name, {type}));
            return files;
        }""",
        [name, b64encode(content).decode(), kind],
    )
    screen.page.evaluate(
        """([dataTransfer, [clientX, clientY]]) => document.querySelector('#mat').dispatchEvent(
            new DragEvent('drop', {dataTransfer, clientX, clientY, bubbles: true}))""",
        [files, screen.pixel(place)],
    )


def shows(screen, place, colour):
    """Wait until the mat has this colour there."""
    for _ in range(300):
        actual = screen.page.evaluate(
            """([x, y]) => {
                const mat = document.querySelector('#mat');
                const {left, top} = mat.getBoundingClientRect();
                return [...mat.getContext('2d').getImageData(x - left, y - top, 1, 1).data];
            }""",
            screen.pixel(place),
        )
        if near(actual, colour):
            return
        screen.page.wait_for_timeout(50)
    raise AssertionError(f"{place} is {actual}, not {colour}")


def stroke(screen, *places):
    """One drag or click, which must be one command."""
    seq = screen.read("state.view.seq")
    screen.drag(*places)
    screen.until(f"state.view.seq === {seq + 1}")


def new_scene(gm, name, width=30):
    gm.click("Scenes", role="tab")
    gm.page.locator("[data-panel=scenes]").get_by_text("New scene").click()
    gm.page.get_by_label("Name of the new scene").fill(name)
    gm.page.locator("#adding [name=width]").fill(str(width))
    gm.click("Create, in private")
    gm.expect("#scene-name").to_have_text(name)
