import pytest

from tests.rules.standard.scenes import FIREBALL, crate, fireball, ground, sheet, wall, write


def outcome(game, token):
    return game.token(token)["at"], game.hp(token)


@pytest.fixture
def imp(game):
    """On the northern edge of the fireball."""
    return game.add("Imp", [10, 2], hp=50)


def test_each_choice_shows_its_distance_difficulty_and_chance(game, sel):
    fireball(game)
    choices = game.ben.choices(sel)
    assert game.ben.prompt(sel)["kind"] == "reaction"
    assert choices.keys() == {"clear", "stay"}
    assert choices["clear"]["detail"] == "15 ft · needs 15 · 30%"
    assert len(choices["clear"]["places"][0]["walk"]) == 4


@pytest.mark.parametrize("face", [18, 15])
def test_ten_feet_from_the_centre_15_or_more_gets_clear(game, sel, face):
    fireball(game)
    [area] = game.ben.view["pending"].values()
    game.ben.answer(sel, "clear", rolled=[face])
    (x, y), hp = outcome(game, sel)
    assert (abs(x - 12) + abs(y - 6), hp) == (3, 50)
    assert [x, y] not in area["cells"]


def test_a_14_fails_and_leaves_the_token_where_it_was(game, sel):
    fireball(game)
    game.ben.answer(sel, "clear", rolled=[14])
    assert outcome(game, sel) == ([12, 6], 8)


@pytest.mark.parametrize(("at", "needs"), [([14, 6], 14), ([12, 6], 15), ([10, 6], 16)])
def test_each_full_ten_feet_adds_one(game, sel, at, needs):
    game.gm.do("place", token=sel, to=at)
    fireball(game)
    assert f"needs {needs}" in game.ben.choices(sel)["clear"]["detail"]


def test_the_check_is_the_reaction_on_the_sheet_less_poor_footing(game, sel):
    write(game, sel, reaction="1d20+6")
    game.gm.do("paint", cells=[[12, 6]], features=["steep_slope"], grade=70)
    game.gm.do("configure", settings={"footing_penalty": 1})
    fireball(game)
    assert game.ben.choices(sel)["clear"]["detail"].endswith("50%")
    game.ben.answer(sel, "clear", rolled=[10])
    assert outcome(game, sel) == ([12, 6], 8)


def test_a_further_cell_can_be_picked_at_its_own_difficulty(game, sel):
    for face, expected in [(16, ([12, 6], 40)), (17, ([5, 6], 40))]:
        fireball(game, damage="10")
        game.ben.answer(sel, "clear", to=[5, 6], rolled=[face])
        assert outcome(game, sel) == expected


@pytest.mark.parametrize(
    "reply",
    [
        {"choice": "clear", "to": [13, 6]},
        {"choice": "clear", "to": [99, 6]},
        {"choice": "full_cover"},
        {"choice": "shield"},
        {"choice": "save"},
        {"choice": "defend"},
        {"choice": "clear", "rolled": [21]},
        {"choice": "stay", "colour": "red"},
    ],
)
def test_what_is_not_on_offer_is_refused(game, sel, reply):
    fireball(game)
    game.ben.refused("invalid", "answer", prompt=game.ben.prompt(sel)["id"], **reply)


def test_a_dive_costs_no_move_points(game, sel):
    game.gm.do("start_combat")
    fireball(game)
    game.ben.answer(sel, "clear", to=[15, 6], rolled=[20])
    assert (game.token(sel)["at"], game.token(sel)["move_points_left"]) == ([15, 6], 6)


def test_a_dive_for_full_cover_is_unharmed(game, sel):
    wall(game, [11, 7], [14, 7])
    fireball(game)
    game.ben.answer(sel, "full_cover", to=[13, 7], rolled=[20])
    assert outcome(game, sel) == ([13, 7], 50)


def test_a_dive_for_half_cover_takes_half_and_wears_that_cover(game, sel):
    game.gm.do("place", token=sel, to=[12, 4])
    crate(game, durability=10)
    fireball(game, damage="43")
    game.ben.answer(sel, "half_cover", to=[12, 6], rolled=[15])
    assert outcome(game, sel) == ([12, 6], 29)
    assert ground(game, [11, 6])["durability"] == 6


@pytest.mark.parametrize("choice", ["stay", "decline", "clear"])
def test_behind_a_crate_42_is_21_and_the_crate_loses_4(game, sel, choice):
    crate(game, durability=10)
    fireball(game)
    game.rolls(1)
    game.ben.answer(sel, choice)
    assert outcome(game, sel) == ([12, 6], 29)
    assert ground(game, [11, 6])["durability"] == 6
    assert game.chance.faces == ([] if choice == "clear" else [1])


def test_cover_loses_at_least_one(game, sel):
    crate(game, durability=10)
    fireball(game, damage="7")
    game.ben.answer(sel, "stay")
    assert (game.hp(sel), ground(game, [11, 6])["durability"]) == (47, 9)


def test_a_broken_crate_gives_no_more_cover(game, sel):
    crate(game, durability=2)
    for hp in (40, 20):
        fireball(game, damage="20")
        game.ben.answer(sel, "stay")
        assert (game.hp(sel), ground(game, [11, 6])) == (hp, None)


def test_a_thing_with_no_durability_never_breaks(game, sel):
    crate(game)
    fireball(game, damage="9999")
    game.ben.answer(sel, "stay")
    assert ground(game, [11, 6])["features"] == ["low_obstacle"]


def test_a_wall_wears_once_a_blast_and_those_behind_it_get_no_prompt(game, sel):
    other = game.add("Other", [12, 7], hp=50)
    screen = wall(game, [12, 0], [12, 6.5], [12, 14], durability=8)
    fireball(game)
    assert (game.waiting, game.gm.view["walls"][screen]["durability"]) == ([], 4)
    fireball(game)
    assert (game.gm.view["walls"], game.hp(sel), game.hp(other)) == ({}, 50, 50)
    fireball(game)
    assert game.waiting == ["Other", "Sel"]


def test_a_blast_can_ignore_cover(game, sel):
    screen = wall(game, [12, 0], [12, 14], durability=8)
    fireball(game, ignores_cover=True)
    game.ben.answer(sel, "stay")
    assert (game.hp(sel), game.gm.view["walls"][screen]["durability"]) == (8, 8)


@pytest.mark.parametrize(("face", "hp", "durability"), [(14, 29, 6), (13, 8, 10)])
def test_a_shield_halves_the_damage_and_wears(game, sel, face, hp, durability):
    write(game, sel, shield=True, shield_durability=10)
    fireball(game)
    game.ben.answer(sel, "shield", rolled=[face])
    assert outcome(game, sel) == ([12, 6], hp)
    assert sheet(game, sel)["shield_durability"] == durability


@pytest.mark.parametrize(("durability", "lasts"), [(3, False), (None, True)])
def test_a_shield_breaks_only_if_it_has_durability(game, sel, durability, lasts):
    write(game, sel, shield=True, shield_durability=durability)
    fireball(game)
    game.ben.answer(sel, "shield", rolled=[20])
    fireball(game)
    assert ("shield" in game.ben.choices(sel)) == lasts


def test_the_helpless_can_only_stay(game, sel):
    write(game, sel, shield=True)
    game.gm.do("add_condition", token=sel, name="Paralysed")
    fireball(game)
    assert game.ben.choices(sel).keys() == {"stay"}
    game.ben.refused("invalid", "answer", prompt=game.ben.prompt(sel)["id"], choice="clear")


def test_the_immobile_cannot_move_but_can_raise_a_shield(game, sel):
    write(game, sel, shield=True)
    game.gm.do("paint", cells=[[12, 6]], features=["buried"])
    fireball(game)
    assert game.ben.choices(sel).keys() == {"shield", "stay"}


def test_the_fallen_get_no_prompt(game, sel):
    game.gm.do("edit_token", token=sel, hp=0)
    fireball(game)
    assert (game.waiting, game.gm.view["pending"]) == ([], {})


def test_all_are_asked_at_once_and_nothing_happens_before_the_last_answer(game, sel, imp, mira):
    fireball(game, damage="1d20")
    assert game.waiting == ["Imp", "Sel"]
    assert "choices" not in game.ana.prompt(sel)
    game.ben.answer(sel, "clear", to=[15, 6], rolled=[18])
    assert outcome(game, sel) == ([12, 6], 50)
    game.rolls(9)
    game.gm.answer(imp, "stay")
    assert [outcome(game, sel), outcome(game, imp)] == [([15, 6], 50), ([10, 2], 41)]
    assert game.ana.view["pending"] == game.ana.view["prompts"] == {}


def test_damage_is_rolled_once_for_everyone(game, sel, imp):
    fireball(game, damage="2d6")
    game.rolls(3, 4, 6, 6)
    game.gm.answer(imp, "stay")
    game.gm.answer(sel, "stay")
    assert (game.hp(sel), game.hp(imp), game.chance.faces) == (43, 43, [6, 6])


def test_a_cell_goes_to_whoever_chose_it_first(game, sel):
    other = game.add("Other", [14, 6], game.ana, hp=50)
    fireball(game)
    game.ben.answer(sel, "clear", to=[15, 6], rolled=[20])
    prompt = game.ana.prompt(other)["id"]
    assert "Sel" in game.ana.refused(
        "occupied", "answer", prompt=prompt, choice="clear", to=[15, 6]
    )
    game.ana.answer(other, "clear", rolled=[20])
    assert game.token(sel)["at"] == [15, 6] != game.token(other)["at"]
    assert game.hp(sel) == game.hp(other) == 50


def test_a_prompt_is_answered_once_by_its_owner_or_the_gm(game, sel, imp):
    fireball(game)
    stay = {"prompt": game.ben.prompt(sel)["id"], "choice": "stay"}
    game.ana.refused("forbidden", "answer", **stay)
    game.gm.do("answer", **stay)
    game.ben.refused("not_found", "answer", **stay)


def test_the_gm_answers_for_all_monsters_with_their_best_choice(game, sel, imp):
    sheet = {"shield": True, "reaction": "1d2+13"}
    knight = game.add("Knight", [10, 6], hp=50, sheet=sheet)
    fireball(game)
    game.ben.refused("forbidden", "answer_all")
    game.gm.do("answer_all")
    assert game.waiting == ["Sel"]
    game.gm.refused("invalid", "answer_all")
    game.rolls(20, 1)
    game.ben.answer(sel, "stay")
    assert (game.hp(imp), outcome(game, knight)) == (50, ([10, 6], 29))


def test_a_roll_that_can_gain_nothing_is_not_the_best_choice(game, sel):
    crate(game)
    write(game, sel, shield=True, shield_durability=5, reaction="14")
    wall(game, [11, 5], [13, 5], [13, 8], [11, 8], [11, 5], kind="window")
    fireball(game)
    assert [name for name, each in game.ben.choices(sel).items() if each["best"]] == ["stay"]


@pytest.mark.parametrize("hidden", [False, True])
def test_monsters_answered_together_do_not_dive_into_each_other(game, hidden):
    wall(game, [6, 6], [20, 6], kind="window")
    wall(game, [6, 7], [20, 7], kind="window")
    rats = [game.add("Rat", [x, 6], hidden=hidden, sheet={"reaction": "30"}) for x in (13, 14)]
    game.add("Lurker", [15, 6], hidden=True)
    fireball(game)
    game.gm.do("answer_all")
    assert [game.hp(rat) for rat in rats] == [10, 10]


def test_meanwhile_nothing_moves_and_the_turn_cannot_end(game, sel, imp):
    game.gm.do("edit_token", token=imp, initiative=1)
    game.gm.do("start_combat")
    fireball(game)
    game.ben.answer(sel, "stay")
    game.ben.refused("waiting", "move", token=sel, to=[15, 6])
    game.ben.refused("waiting", "run", token=sel)
    game.ben.refused("waiting", "end_turn")
    game.gm.refused("waiting", "place", token=imp, to=[0, 0])
    game.gm.refused("waiting", "end_combat")
    game.gm.refused("waiting", "blast", **FIREBALL)


def test_nobody_walks_into_a_waiting_blast_or_onto_a_chosen_cell(game, sel, imp, mira):
    fireball(game)
    game.ben.answer(sel, "clear", to=[15, 6])
    game.ana.refused("waiting", "move", token=mira, to=[11, 6])
    game.ana.refused("occupied", "move", token=mira, to=[15, 6])
    assert game.ana.do("move", token=mira, to=[1, 1])["at"] == [1, 1]


def test_a_door_or_an_undo_is_no_way_out(game, sel):
    door = wall(game, [12, 5], [12, 8], kind="door")
    game.ben.do("set_door", wall=door, open=True)
    fireball(game)
    game.ben.refused("waiting", "set_door", wall=door, open=False)
    game.ben.refused("waiting", "undo")


def test_only_the_gm_cancels_and_then_nobody_is_harmed(game, sel, imp):
    fireball(game)
    game.ben.answer(sel, "clear", rolled=[20])
    game.ben.refused("forbidden", "cancel")
    game.gm.do("cancel")
    assert (game.waiting, outcome(game, sel), game.hp(imp)) == ([], ([12, 6], 50), 50)
    assert game.ben.do("move", token=sel, to=[12, 7])["at"] == [12, 7]


def test_removing_the_last_token_waited_for_sets_the_blast_off(game, sel, imp):
    fireball(game)
    game.ben.answer(sel, "stay")
    game.gm.do("remove_token", token=imp)
    assert (game.waiting, game.hp(sel)) == ([], 8)


def test_a_blast_outlives_its_caster(game, sel, orc):
    fireball(game, token=orc)
    game.gm.do("remove_token", token=orc)
    game.ben.answer(sel, "stay")
    assert game.hp(sel) == 8


def test_a_player_casts_only_with_their_own_token_and_within_range(game, mira, orc):
    game.ana.refused("forbidden", "blast", **FIREBALL)
    game.ana.refused("forbidden", "blast", token=orc, **FIREBALL)
    write(game, mira, blasts=[{"name": "Spark", "range_ft": 30}])
    game.ana.refused("too_far", "blast", token=mira, name="Spark", **FIREBALL)


def test_a_cone_spares_its_caster(game, mira, orc):
    fireball(game, game.ana, token=mira, shape="cone", centre=None, toward=[9, 5])
    assert game.waiting == ["Orc"]


def test_the_odds_of_a_blast_are_shown_before_it_is_cast(game, sel, imp):
    wall(game, [8, 4], [13, 4])
    assert game.gm.ask("blast_odds", **FIREBALL)["tokens"] == {
        sel: "30% to get clear",
        imp: "sheltered",
    }


@pytest.mark.parametrize(("hidden", "title"), [(False, "Witch’s Fireball"), (True, "Fireball")])
def test_the_prompt_names_a_caster_that_the_seat_knows(game, sel, hidden, title):
    fireball(game, name="Fireball", token=game.add("Witch", [2, 6], hidden=hidden))
    [waiting] = game.ben.view["pending"].values()
    assert waiting["title"].split(" · ")[0] == title


def test_cover_is_worked_out_after_the_dives(game, sel):
    behind = game.add("Behind", [13, 6], game.ana, hp=50)
    fireball(game)
    assert game.ana.choices(behind)["stay"]["detail"] == "half damage · the cover may dive away"
    game.ana.answer(behind, "stay")
    game.ben.answer(sel, "clear", to=[15, 6], rolled=[20])
    assert game.lost(sel, behind) == [0, 42]
    assert "The cover has gone" in game.ana.log[-2]


@pytest.mark.parametrize(("face", "lost"), [(1, 0), (20, 42)])
def test_someone_whose_full_cover_may_dive_away_is_asked_too(game, face, lost):
    giant = game.add("Giant", [11, 5], size="huge", hp=99)
    behind = game.add("Behind", [14, 6], game.ana, hp=50)
    assert game.gm.ask("area", centre=[10, 6], radius_ft=20)["tokens"][behind]["cover"] == "full"
    fireball(game)
    assert not game.ana.choices(behind)["stay"]["best"]
    game.ana.answer(behind, "stay")
    game.gm.answer(giant, "clear", rolled=[face])
    assert game.lost(behind) == lost


def test_full_cover_that_cannot_dive_needs_no_prompt(game):
    giant = game.add("Giant", [11, 5], size="huge", hp=99)
    game.add("Behind", [14, 6])
    game.gm.do("add_condition", token=giant, name="Petrified")
    fireball(game)
    assert game.waiting == ["Giant"]


def test_a_dive_behind_someone_who_gets_clear_gains_nothing(game, sel):
    other = game.add("Other", [13, 4], game.ana, hp=50)
    fireball(game)
    game.ana.answer(other, "half_cover", to=[13, 6], rolled=[20])
    game.ben.answer(sel, "clear", rolled=[20])
    assert outcome(game, other) == ([13, 6], 8)


def test_no_change_to_a_sheet_or_a_condition_alters_a_waiting_blast(game, sel, imp):
    game.gm.do("add_condition", token=imp, name="Asleep")
    fireball(game)
    cards = game.gm.view["prompts"]
    game.ben.do("edit_token", token=sel, sheet={"reaction": "+50", "shield": True})
    game.gm.do("remove_condition", token=imp, name="Asleep")
    assert game.gm.view["prompts"] == cards
    game.ben.answer(sel, "clear", rolled=[2])
    game.gm.do("answer_all")
    assert game.lost(sel, imp) == [42, 42]
    assert (sheet(game, sel)["reaction"], game.conditions(imp)) == ("1d20+50", [])


@pytest.mark.parametrize(
    ("changed", "improvised"),
    [({}, False), ({"name": "Other"}, True), ({"damage": "43"}, True), ({"radius_ft": 25}, True)],
)
def test_a_blast_that_is_not_on_the_sheet_is_logged_as_improvised(game, mira, changed, improvised):
    write(game, mira, blasts=[{"name": "Fireball", "damage": "42"}])
    fireball(game, game.ana, token=mira, **{"name": "Fireball"} | changed)
    assert ("improvised" in game.gm.log[-1]) == improvised


def test_a_blast_goes_past_creatures_and_low_walls(game, mira, sel):
    game.add("Giant", [2, 4], size="huge")
    wall(game, [5, 0], [5, 14], kind="low_wall")
    fireball(game, game.ana, token=mira)
    assert game.waiting == ["Sel"]


def test_a_dive_over_a_trap_springs_it_and_ends_there_inside_the_blast(game, sel):
    fireball(game)
    walk = game.ben.choices(sel)["clear"]["places"][0]["walk"]
    trap = game.gm.do("add_trap", cells=[walk[1]])["id"]
    game.ben.answer(sel, "clear", rolled=[20])
    assert outcome(game, sel) == (walk[1], 8)
    assert not game.gm.view["traps"][trap]["armed"]
    assert "stopped short on the way" in game.ben.log[-1]
