from tests.browser.ford import SIZE, draw_ford
from tests.support.clients import Seat, done


def test_the_ford_is_drawn_in_25_strokes_and_all_of_it_is_rules(server, new_screen):
    seat = Seat.at_new_table(server, **SIZE)
    gm = new_screen().sit(seat)
    assert draw_ford(gm) <= 25

    def cost(start, end):
        walker = seat.add_token("Walker", start)
        route = done(seat.ask("route", token=walker, to=end))
        seat.do("remove_token", token=walker)
        return route["cost"]

    assert cost((0, 10), (5, 10)) == 5, "over the bridge"
    assert cost((0, 2), (4, 2)) == 8, "through the river"
    archer = seat.add_token("Archer", (15, 12))
    for at, cover in ((20, 12), "half"), ((16, 10), "none"):
        target = seat.add_token("Target", at)
        assert done(seat.ask("cover", token=archer, target=target))["cover"] == cover
    goblin = seat.add_token("Goblin", (15, 3))
    assert seat.view()["tokens"][goblin]["height_ft"] == 20
