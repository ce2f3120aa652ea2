"""Fifth edition on the mat: the bar, the cards, the prompts and the route."""

import pytest

from tests.browser.fighting import choose
from tests.browser.screen import DESKTOP, PHONE, called
from tests.support.clients import Seat
from tests.support.fifth import aimed, damage, save, weapon

pytestmark = pytest.mark.quick
SPELLS = ("Fire Bolt", "Magic Missile", "Shield", "Misty Step", "Fireball", "Spirit Guardians")
GOBLINS = (7, 5), (11, 6), (12, 5), (12, 7)


class Ford:
    """It is Mira's turn, and a goblin is beside her."""

    def __init__(self, server, **sheet):
        self.gm = gm = Seat.at_new_table(server, rules="fifth", width=20, height=14)
        self.ana = gm.invite_player("Ana")
        wall = {"aim": "area", "area": {"shape": "line", "feet": 30}, "range_ft": 120}
        sheet = {
            "level": 5,
            "attacks": 2,
            "abilities": {"int": 18},
            "proficiency": 3,
            "casting": {"slots": [4, 3, 2, 1]},
            "spells": [{"name": name} for name in SPELLS],
            "features": [
                weapon("Sword", 30, damage("3", "slashing")),
                aimed("Thorns", save("con", 30, damage("2", "piercing")), **wall),
            ],
        } | sheet
        owner = self.ana.view()["you"]["seat"]
        self.mira = gm.add_token("Mira", (6, 5), owner=owner, hp=27, initiative=20, sheet=sheet)
        sheet = {"challenge": "1", "ac": 13, "features": [weapon("Hook", 4, damage("2"))]}
        self.goblins = [
            gm.add_token(f"Goblin {number}", at, hp=99, initiative=5, sheet=sheet)
            for number, at in enumerate(GOBLINS, 1)
        ]
        gm.do("start_combat")

    def hurt(self):
        tokens = self.gm.view()["tokens"]
        return [99 - tokens[each]["hp"] for each in self.goblins]


@pytest.fixture
def ford(server):
    return Ford(server)


def cast(screen, name):
    screen.click("Spells")
    screen.press(screen.page.locator("#actions .menu").get_by_role("button", name=called(name)))


def done(screen):
    screen.expect("#target").to_be_hidden()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_of_two_attacks_takes_three_presses(ford, new_screen, device):
    ana = new_screen(device).sit(ford.ana)
    ana.expect("#actions .parts").to_have_text("ActionBonusReaction2 attacks30 ft left")
    ana.page.evaluate("presses = 0; addEventListener('pointerup', () => presses++, true)")
    for number, left in (1, "1 attack left"), (2, "Reaction30 ft left"):
        ana.click("Sword")
        ana.tap(GOBLINS[0])
        ana.click("Attack: d20+30")
        ana.expect("#actions .parts").to_contain_text(left)
        assert ana.page.evaluate("presses") == 3 * number
    # Only a 1 misses, and plain damage is not doubled.
    hits = sum("hit" in line["text"] for line in ford.gm.view()["log"] if "attacks" in line["text"])
    assert ford.hurt()[0] == 3 * hits
    ana.expect("#actions .parts .spent").to_have_text("Action")
    assert ana.page.locator("#actions").bounding_box()["height"] <= 120


def test_a_fireball_snaps_to_a_corner_and_is_cast_from_a_higher_slot(ford, new_screen):
    gm, ana = new_screen().sit(ford.gm), new_screen().sit(ford.ana)
    cast(ana, "Fireball")
    ana.tap((12.8, 6.2))
    ana.expect("#target .facts").to_contain_text("8d6 fire · Dex 15")
    ana.expect("#target .facts").to_contain_text("Goblins 2, 3, 4")
    ana.expect("#target .facts").not_to_contain_text("%")
    gm.sees("Ana aims Fireball")
    aim = gm.read("[...state.gestures.values()][0]")
    assert (aim["centre"], len(aim["cells"])) == ([13, 6], 52)
    ana.click("4th ●")
    ana.expect("#target .facts").to_contain_text("9d6 fire")
    ana.click("Cast here")
    done(ana)
    assert [hurt > 0 for hurt in ford.hurt()] == [False, True, True, True]
    ana.click("Spells")
    ana.expect("#actions .heading").to_contain_text(["3rd level ●●"])
    ana.expect("#log").to_contain_text("Mira casts Fireball at 4th level")


def test_darts_are_shared_among_those_tapped(ford, new_screen):
    ana = new_screen().sit(ford.ana)
    cast(ana, "Magic Missile")
    ana.tap(GOBLINS[1])
    ana.expect("#target").to_contain_text("1 of 3 chosen")
    ana.tap(GOBLINS[2])
    ana.expect("#target .facts").to_contain_text("Goblin 2×2")
    ana.click("Cast")
    done(ana)
    first, second, third, fourth = ford.hurt()
    assert (first, fourth) == (0, 0)
    assert 4 <= second <= 10
    assert 2 <= third <= 5


def test_an_emanation_asks_for_its_damage_and_whom_it_spares(ford, new_screen):
    ana = new_screen().sit(ford.ana)
    cast(ana, "Spirit Guardians")
    ana.click("Necrotic")
    ana.expect("#target .facts").to_contain_text("3d8 necrotic")
    ana.press(ana.page.get_by_role("group", name="Spares").get_by_role("button", name="Goblin 1"))
    ana.expect("#target .facts").to_contain_text("Nobody is caught")
    ana.click("Cast")
    done(ana)
    [area] = ford.gm.view()["areas"].values()
    assert (area["effect"]["spares"], len(area["cells"])) == ([ford.goblins[0]], 49)


def test_a_wall_takes_two_points_and_a_teleport_one(ford, new_screen):
    ana = new_screen().sit(ford.ana)
    ana.click("Thorns")
    ana.tap((12, 3))
    ana.tap((12, 9))
    ana.click("Use it here")
    done(ana)
    assert ford.hurt() == [0, 0, 2, 2]
    cast(ana, "Misty Step")
    ana.tap((3, 7))
    ana.click("Cast here")
    ana.token_is("Mira", at=[3, 7])


def test_several_targets_are_picked_by_keyboard(ford, new_screen):
    ana = new_screen().sit(ford.ana)
    keys = ana.page.keyboard
    cast(ana, "Magic Missile")
    ana.expect("#target").to_be_visible()
    keys.press(".")
    ana.expect("#target").to_contain_text("1 of 3 chosen")
    keys.press(" ")
    ana.expect("#target").to_contain_text("Start again")
    keys.press(".")
    keys.press(" ")
    ana.expect("#target").to_contain_text("2 of 3 chosen")
    keys.press("Enter")
    done(ana)
    assert [hurt > 0 for hurt in ford.hurt()] == [True, True, False, False]


def test_a_route_shows_who_it_provokes_and_the_prompt_can_be_put_away(ford, new_screen):
    gm, ana = new_screen(PHONE).sit(ford.gm), new_screen().sit(ford.ana)
    ana.drag((6, 5), (4, 5), drop=False)
    ana.sees("10 ft of 30 ft · ⚠ provokes Goblin 1")
    ana.page.mouse.up()
    gm.expect("#prompts").to_contain_text("Mira is leaving Goblin 1’s reach")
    choose(gm, "Never attack")
    ana.token_is("Mira", at=[4, 5])
    ford.ana.do("move", token=ford.mira, to=(6, 5))
    assert ford.ana.do("move", token=ford.mira, to=(5, 5))["stopped"] is None


def test_a_reaction_is_shown_as_spent_though_nothing_else_has_changed(ford, new_screen):
    ana = new_screen().sit(ford.ana)
    ford.ana.do("end_turn")
    ana.expect("#actions .parts").to_have_text("Reaction")
    ford.ana.do(
        "attack", token=ford.mira, name="Sword", target=ford.goblins[0], reaction=True, rolled=[1]
    )
    ana.expect("#actions .parts .spent").to_have_text("Reaction")


def test_a_barred_button_says_why_and_can_be_used_anyway(ford, new_screen):
    ana = new_screen().sit(ford.ana)
    for name in "Dodge", "Dash":
        ana.click("More")
        assert ana.page.locator("#actions .menu").bounding_box()["height"] > 150
        ana.press(
            ana.page.locator("#actions .menu").get_by_role("button", name=called(name)), force=True
        )
        ana.expect("#actions .parts .spent").to_have_text("Action")
    ana.expect("#toast").to_contain_text("Mira has no action left this turn.")
    ana.click("Do it anyway")
    ana.expect("#actions .parts").to_contain_text("60 ft left")
