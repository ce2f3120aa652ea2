"""A ford with a ridge and a camp, drawn with the GM's tools alone."""

from tests.browser.mapping import stroke

SIZE = {"width": 24, "height": 19}


class Hand:
    """Counts each drag or click on the mat."""

    def __init__(self, gm):
        self.gm, self.strokes = gm, 0

    def draw(self, *points):
        stroke(self.gm, *((float(x), float(y)) for x, y in points))
        self.strokes += 1

    def choose(self, tool, *choices):
        self.gm.tool(tool)
        form = self.gm.page.locator(f"[data-options={tool}]")
        for choice in choices:
            form.get_by_role("radio", name=choice, exact=True).check()
        return form

    def prop(self, name, *places, mode="Place"):
        """Each place is the points of a stroke."""
        self.choose("props", mode).get_by_label("Search the props").fill(name)
        self.gm.press(self.gm.page.get_by_role("radio", name=name, exact=True))
        for points in places:
            self.draw(*points)


def _clear_of_the_options(gm):
    gm.page.evaluate(
        """async () => {
            const {hold} = await import('/static/js/core/camera.js');
            hold([0, 0], [370, 130], 26);
        }"""
    )


def draw_ford(gm):
    """Gives the number of strokes."""
    hand = Hand(gm)
    _clear_of_the_options(gm)
    hand.choose("path", "River").locator("[name=river]").select_option("3")
    hand.draw((2.6, 0.1), (2.5, 5), (2.6, 10), (3.2, 13.5), (5, 16.5), (6.8, 19.8))
    hand.choose("path", "Road")
    hand.draw((0.1, 11), (5, 11), (9, 10.7), (14, 11), (19, 11.8), (24.8, 12.2))

    feet = hand.choose("terrain", "Height", "Huge").get_by_role("textbox", name="Height (ft)")
    hand.draw((11.5, 0.5), (11.5, 2.5), (13.5, 4.5), (23.5, 5.5), (23.5, 1.5), (14.5, 1.5))
    feet.fill("35")
    hand.draw((21.5, 0.5), (23.5, 0.5))
    hand.choose("terrain", "Ground", "Heavy brush")
    hand.draw((18.5, 18.5), (20.5, 17.5), (23.5, 17.5))
    hand.choose("terrain", "Bare earth", "Wide")
    hand.draw((12.5, 15.5))

    hand.prop("Tree", [(7.2, 0.5), (7.5, 3), (7.2, 5.2)], mode="Scatter")
    trees = (
        (11.5, 1.5),
        (22.5, 0.5),
        (0.5, 5.5),
        (0.5, 15.5),
        (1.5, 17.5),
        (22.5, 15.5),
        (19.5, 17.5),
    )
    hand.prop("Tree", *([at] for at in trees))
    hand.prop("Stones", [(8.5, 8.5)], [(22.5, 9.5)])
    hand.prop("Campfire", [(12.5, 15.5)])
    hand.prop("Tent", [(10.3, 14.5), (11.1, 14.8)])
    hand.prop("Log", [(14.5, 14.8), (14.1, 16.6)])
    hand.prop("Bedroll", [(12.5, 17.3)])
    hand.prop("Crate", [(14.5, 13.5)])
    hand.prop("Cart", [(18.5, 12.5), (17.5, 12.2)])
    hand.prop("Barrel", [(20.5, 13.5)])
    gm.tool("select")
    return hand.strokes
