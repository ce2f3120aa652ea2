"""The nine maneuvers, and objects on the mat."""

import pytest

from tests.rules.ffd6.bout import GRIDS, Bout

CLUB = {"name": "Club", "multiplier": 2}
SHIELD = {"name": "Targe", "kind": "shield", "arm": 2}
KNIFE = {"name": "Knife", "kind": "weapon"}
OPPOSED = ("disarm", "distract", "grapple", "push", "shove", "trip")
WIN = 6, 5, 1, 1


def weapon(bout, token):
    return (bout.sheet(token)["weapon"] or {}).get("name")


def names(bout, token, among):
    return [each["name"] for each in bout.sheet(token)[among]]


@pytest.mark.parametrize(
    "command",
    [
        *({"type": "maneuver", "kind": kind} for kind in OPPOSED),
        {"type": "sunder"},
        {"type": "throw"},
    ],
)
def test_each_is_a_standard_action(command):
    bout = Bout().fight()
    bout.act(command["type"], 1, 1, 6, 6, **{k: v for k, v in command.items() if k != "type"})
    assert "standard action" in bout.refused("spent")


@pytest.mark.parametrize("kind", OPPOSED)
def test_the_defender_wins_a_tie(kind):
    bout = Bout()
    before = bout.state.tokens[bout.ogre]
    assert bout.maneuver(kind, 3, 4, 5, 2) == {"success": False}
    assert bout.state.tokens[bout.ogre] == before
    assert bout.maneuver(kind, 4, 4, 5, 2) == {"success": True}


@pytest.mark.parametrize(
    ("kind", "own", "theirs"),
    [
        *(
            (kind, "Finesse: 3 + 3 + 2", "Finesse: 1 + 1 + 5")
            for kind in ("disarm", "grapple", "trip")
        ),
        *((kind, "Force: 3 + 3 + 1", "Force: 1 + 1 + 4") for kind in ("push", "shove")),
        ("distract", "Acting: 3 + 3 + 3", "Awareness: 1 + 1 + 6"),
    ],
)
def test_the_checks_and_that_each_side_takes_its_better(kind, own, theirs):
    hero = {"force": 1, "finesse": 2, "skills": {"Acting": 3}}
    bout = Bout(hero, {"force": 4, "finesse": 5, "skills": {"Awareness": 6}})
    bout.maneuver(kind, 3, 3, 1, 1)
    [line] = [line for line in bout.gm.log if "tries to" in line]
    assert f"\n{own} =" in line
    assert f"\nagainst {theirs} =" in line


def test_the_actor_chooses_only_among_the_named_checks():
    bout = Bout({"force": 5})
    assert not bout.maneuver("trip", 3, 3, 3, 4, stat="finesse")["success"]
    refusal = bout.refused("invalid", "maneuver", kind="shove", stat="finesse")
    assert refusal == "Shove is a check of Force."


@pytest.mark.parametrize(("stat", "statuses"), [("force", []), ("finesse", ["Prone"])])
def test_a_player_chooses_how_to_resist_and_can_roll_real_dice(stat, statuses):
    bout = Bout({"force": 3})
    bout.ogre_acts("maneuver", 3, 3, kind="trip")
    assert bout.ana.choices(bout.hero)["force"]["best"]
    bout.ana.answer(bout.hero, stat, rolled=[1, 2])
    assert bout.conditions(bout.hero) == statuses
    marked = [row for line in bout.gm.log for row in line.splitlines() if "real dice" in row]
    assert [row.split(":")[0] for row in marked] == [f"against {stat.title()}"]


def test_a_maneuver_is_made_at_short_range_on_another():
    bout = Bout(at=(5, 5))
    assert "Trip reaches only Short" in bout.refused("too_far", "maneuver", kind="trip")
    bout.refused("invalid", "maneuver", kind="trip", target=bout.hero)


@pytest.mark.parametrize(("force", "odds"), [(0, "44%"), (1, "56%"), (11, "100%"), (-10, "0%")])
def test_the_odds_of_an_opposed_check(force, odds):
    card = Bout({"force": force}, shown=True).card("maneuver", kind="shove")
    assert card["headline"] == f"{odds} to win"


@pytest.mark.parametrize("grid", GRIDS)
def test_disarm_puts_it_on_the_mat_and_a_standard_action_gets_it_back(grid):
    bout = Bout(ogre={"weapon": CLUB}, grid=grid).fight()
    bout.maneuver("disarm", *WIN)
    [cell] = bout.state.zones[bout.lying["Club"]].cells
    assert (weapon(bout, bout.ogre), bout.gm.vantage.grid.steps(cell, (2, 5))) == (None, 1)
    bout.gm.do("end_turn")
    bout.ogre_acts("pick_up", target=bout.lying["Club"])
    assert (bout.sheet(bout.ogre)["weapon"]["multiplier"], bout.lying) == (2, {})
    bout.gm.refused("spent", "attack", token=bout.ogre, target=bout.hero)


def test_disarm_with_a_free_hand_takes_it():
    bout = Bout({"weapon": None}, {"weapon": CLUB})
    bout.maneuver("disarm", *WIN)
    assert (weapon(bout, bout.hero), weapon(bout, bout.ogre), bout.lying) == ("Club", None, {})
    assert bout.refused("invalid", "maneuver", kind="disarm") == "Ogre holds nothing."


@pytest.mark.parametrize("item", ["Targe", "shield"])
def test_disarm_takes_what_is_held_and_never_what_is_worn(item):
    bout = Bout(ogre={"equipment": [{"name": "Mail", "kind": "armour"}, SHIELD]})
    bout.refused("invalid", "maneuver", kind="disarm", item="armour")
    bout.maneuver("disarm", *WIN, item=item)
    assert [each["kind"] for each in bout.sheet(bout.ogre)["equipment"]] == ["armour"]


def test_distract_halves_armour_against_the_next_attack_only():
    bout = Bout(ogre={"arm": 8})
    bout.maneuver("distract", *WIN)
    assert [bout.attack(4, 5)["damage"] for _ in range(2)] == [20, 16]


def test_grapple_stops_both_for_the_rest_of_the_round():
    bout = Bout().fight()
    bout.maneuver("grapple", *WIN)
    assert "Stop" in bout.ana.refused("forbidden", "move", token=bout.hero, to=[1, 6])
    bout.gm.do("end_turn")
    assert "Stop" in bout.gm.refused("forbidden", "attack", token=bout.ogre, target=bout.hero)
    bout.next_round()
    assert bout.conditions(bout.hero) == bout.conditions(bout.ogre) == []


def test_a_grapple_does_not_end_a_stop_that_was_there_before():
    bout = Bout().fight()
    bout.give(bout.ogre, "Stop")
    bout.maneuver("grapple", *WIN)
    bout.next_round()
    assert (bout.conditions(bout.hero), bout.conditions(bout.ogre)) == ([], ["Stop"])


@pytest.mark.parametrize(
    ("direction", "hero", "ogre"),
    [
        ("away", (9, 5), (10, 5)),
        ("toward", (3, 5), (4, 5)),
        ("n", (6, 2), (7, 2)),
        ("sw", (3, 8), (4, 8)),
    ],
)
def test_push_or_pull_moves_both_the_chosen_way(direction, hero, ogre):
    bout = Bout(at=(7, 5))
    bout.gm.do("place", token=bout.hero, to=[6, 5])
    bout.maneuver("push", *WIN, direction=direction)
    assert (bout.at(bout.hero), bout.at(bout.ogre)) == (hero, ogre)


def test_shove_moves_only_the_target_and_the_card_warns_of_a_large_one():
    bout = Bout()
    bout.maneuver("shove", *WIN)
    assert (bout.at(bout.hero), bout.at(bout.ogre)) == ((1, 5), (5, 5))
    assert "Large" in Bout(size="large").card("maneuver", kind="shove")["note"]


def test_trip_halves_avd_and_movement_until_the_move_is_spent_on_standing():
    bout = Bout(ogre={"avd": 8}, shown=True, move_points=4).fight()
    bout.maneuver("trip", *WIN)
    assert "AVD 4" in dict(bout.card()["rows"])["Roll"]
    assert bout.token(bout.ogre)["move_points_left"] == 2
    bout.gm.do("end_turn")
    bout.gm.do("stand", token=bout.ogre)
    assert (bout.conditions(bout.ogre), bout.token(bout.ogre)["move_points_left"]) == ([], 0)
    assert bout.ogre_acts("attack", 4, 5)["hit"]


def tiers_lost(bout):
    return bout.sheet(bout.ogre)["weapon"]["tiers_lost"]


@pytest.mark.parametrize(
    ("faces", "lost"), [((3, 4, 6, 6), 0), ((4, 4, 4, 4), 0), ((4, 4, 4, 5), 1)]
)
def test_sunder_must_beat_avd_and_then_meet_the_material(faces, lost):
    bout = Bout({"force": 2}, {"weapon": {"material": 11}}, shown=True)
    assert bout.card("sunder")["headline"] == "12% to sunder it"  # 15 × 10 in 36²
    assert bout.act("sunder", rolled=faces) == {"success": bool(lost)}
    assert (tiers_lost(bout), bout.lost(bout.ogre)) == (lost, 0)


def test_tiers_are_lost_cumulatively_and_past_half_it_is_broken():
    bout = Bout(ogre={"weapon": CLUB | {"tier": 4}})
    damage = []
    for _ in range(3):
        bout.act("sunder", 5, 5, 5, 5)
        damage.append(bout.ogre_acts("attack", 4, 4)["damage"])
    assert (tiers_lost(bout), damage) == (3, [15, 13, 13])


@pytest.mark.parametrize("lasting", [False, True])
def test_it_lasts_until_combat_ends_or_if_the_gm_says_until_repaired(lasting):
    bout = Bout().fight()
    assert "Only the GM" in bout.refused("forbidden", "sunder", until_repaired=True)
    bout.ogre_acts("sunder", 5, 5, 5, 5, token=bout.hero, target=bout.ogre, until_repaired=lasting)
    bout.gm.do("end_combat")
    assert tiers_lost(bout) == lasting


def test_indestructible_is_found_out_by_trying_unless_the_sheet_is_shown():
    bout = Bout(ogre={"weapon": {"properties": ["indestructible"]}})
    assert (bout.act("sunder", 5, 5, 5, 5), tiers_lost(bout)) == ({"success": False}, 0)
    bout.gm.do("edit_token", token=bout.ogre, shown=True)
    assert "Indestructible" in bout.refused("forbidden", "sunder")


def test_swap_is_a_standard_action_with_no_check():
    bout = Bout({"weapon": CLUB, "inventory": [SHIELD, KNIFE]}).fight()
    bout.ana.do("swap", token=bout.hero, item="Knife")
    assert weapon(bout, bout.hero) == "Knife"
    assert names(bout, bout.hero, "inventory") == ["Targe", "Club"]
    bout.refused("spent")


def test_swap_takes_off_the_worn_item_that_is_named():
    ruby, opal, jade = ({"name": name, "kind": "accessory"} for name in ("Ruby", "Opal", "Jade"))
    bout = Bout({"equipment": [ruby, opal], "inventory": [jade]})
    card = bout.ana.ask("preview", command={"type": "swap", "token": bout.hero})
    assert "worn" in [each["name"] for each in card["inputs"]]
    bout.ana.do("swap", token=bout.hero, worn="Opal")
    assert names(bout, bout.hero, "equipment") == ["Ruby", "Jade"]
    assert "carries no spare equipment" in bout.gm.refused("invalid", "swap", token=bout.ogre)


@pytest.mark.parametrize(
    ("heft", "faces", "damage"),
    [
        (9, (4, 4, 3, 3), 38),
        (9, (4, 4, 3, 2), 0),
        (9, (3, 4, 6, 6), 0),
        (11, (4, 4, 4, 4), 38),
        (14, (4, 4, 5, 5), 0),
        (14, (4, 4, 5, 6), 38),
    ],
)
def test_a_throw_at_a_foe_needs_the_attack_roll_and_finesse(heft, faces, damage):
    bout = Bout({"weapon": CLUB | {"heft": heft}, "finesse": 3}, at=(13, 5))
    assert bout.act("throw", *faces)["damage"] == damage
    assert (weapon(bout, bout.hero), list(bout.lying)) == (None, ["Club"])


def test_a_throw_flies_up_to_medium_and_not_through_a_wall():
    bout = Bout({"weapon": CLUB}, at=(14, 5))
    bout.wall([0, 8], [20, 8])
    bout.refused("too_far", "throw")
    bout.refused("too_far", "throw", target=None, to=[14, 1])
    bout.refused("in_cover", "throw", target=None, to=[1, 10])
    bout.act("throw", target=None, to=[9, 1])
    club = bout.lying["Club"]
    assert bout.state.zones[club].cells == ((9, 1),)
    assert "reaches only Short" in bout.refused("too_far", "pick_up", target=club)


@pytest.mark.parametrize("aim", ["token", "cell"])
@pytest.mark.parametrize(
    ("answer", "faces", "caught"),
    [("catch", [4, 4], True), ("catch", [3, 4], False), ("decline", [], False)],
)
def test_someone_near_may_catch_it_with_finesse(aim, answer, faces, caught):
    bout = Bout({"weapon": CLUB}, at=(7, 9))
    friend = bout.add("Friend", [9, 9], bout.ben, sheet={"weapon": None, "finesse": 1})
    bout.act("throw", **{"target": friend} if aim == "token" else {"target": None, "to": [8, 9]})
    bout.ben.answer(friend, answer, rolled=faces)
    assert (weapon(bout, friend) == "Club", "Club" not in bout.lying) == (caught, caught)


def test_with_a_weapon_in_hand_what_is_picked_up_goes_in_the_pack():
    bout = Bout(ogre={"weapon": CLUB})
    bout.maneuver("disarm", *WIN)
    club = bout.lying["Club"]
    bout.act("pick_up", target=club)
    assert names(bout, bout.hero, "inventory") == ["Club"]
    bout.refused("not_found", "pick_up", target=club)


@pytest.mark.parametrize("narration", [None, "Catch!"])
def test_an_object_is_not_lost_if_the_throw_is_called_off(narration):
    bout = Bout({"weapon": CLUB})
    bout.act("throw", target=bout.add("Friend", [9, 9], bout.ben), narration=narration)
    bout.gm.do("cancel")
    assert [weapon(bout, bout.hero), *bout.lying].count("Club") == 1


def test_a_lost_tier_takes_its_share_of_a_weapon_and_of_armour():
    gear = {
        "weapon": {"multiplier": 3, "tier": 3},
        "equipment": [{"name": "Mail", "arm": 8, "tier": 4}],
    }
    bout = Bout(ogre=gear | {"pwr": 10}, shown=True)
    assert ["On a win", "It loses a tier: now PWR × 2"] in bout.card("sunder")["rows"]
    for item in ("Weapon", "Mail"):
        bout.act("sunder", 5, 5, 5, 5, item=item)
    assert bout.ana.log[-1].endswith("It loses a tier: now +6 ARM")
    assert bout.ogre_acts("attack", 4, 5)["damage"] == 20 + 9
    assert bout.attack(4, 5)["damage"] == 15 + 9 - 6
