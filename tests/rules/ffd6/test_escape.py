"""Running away."""

import pytest

from tests.rules.ffd6.skirmish import Skirmish

AWAY = [6, 6]
SMOKE = {"name": "Smoke", "effect": "escape", "target": "group"}


@pytest.fixture
def game():
    return Skirmish().start()


@pytest.mark.parametrize(("faces", "flees"), [([3, 4], True), ([3, 3], False)])
def test_the_escape_skill_must_meet_9(game, faces, flees):
    game.write(game.mira, skills={"escape": 2})
    assert game.act(game.mira, "run_away", rolled=faces)["success"] is flees
    assert game.conditions(game.mira) == (["Fled"] if flees else [])


def test_it_is_a_standard_action(game):
    game.act(game.mira, "run_away", rolled=[1, 1])
    game.cannot("spent", game.mira, "run_away")
    assert game.points(game.mira) == 3


def test_the_gm_sets_the_difficulty(game):
    game.cannot("forbidden", game.mira, "run_away", difficulty=2)
    assert game.gm.do("run_away", token=game.mira, difficulty=3, rolled=[1, 2])["success"]
    game.configure(escape=11)
    assert not game.act(game.sel, "run_away", rolled=[5, 5])["success"]


@pytest.mark.parametrize("kind", ["notorious", "boss"])
@pytest.mark.parametrize(("edit", "needs"), [({}, 14), ({"hp": 0}, 9), ({"hidden": True}, 9)])
def test_it_is_harder_from_a_notorious_or_boss_monster(game, kind, edit, needs):
    game.edit(game.wolf, sheet={"properties": [kind]}, **edit)
    game.act(game.mira, "run_away", rolled=AWAY)
    assert game.told(f"against {needs}")


def test_not_while_unconscious_under_stop_or_out_of_a_fight(game):
    game.give(game.mira, "Unconscious")
    game.cannot("forbidden", game.mira, "run_away")
    game.give(game.sel, "Stop")
    game.cannot("forbidden", game.sel, "run_away")
    game.gm.do("end_combat")
    game.cannot("invalid", game.wolf, "run_away")


def test_not_where_the_gm_has_ruled_it_out(game):
    game.write(game.mira, items=[SMOKE])
    game.configure(no_escape=True)
    assert "no way out" in game.cannot("forbidden", game.mira, "run_away")
    game.cannot("forbidden", game.mira, "use", name="Smoke", target=game.mira)
    game.edit(game.mira, waived=True)
    game.act(game.mira, "run_away", rolled=AWAY)
    assert game.conditions(game.mira) == ["Fled"]


@pytest.mark.parametrize("among", ["items", "spells"])
def test_an_item_or_a_spell_needs_no_roll(game, among):
    game.write(game.mira, **{among: [SMOKE | {"speed": "standard", "dice": False}]})
    game.act(game.mira, "use", name="Smoke", target=game.mira)
    assert game.gm.view["turn"] is None
    assert not [cue for cue in game.gm.cues if cue["kind"] == "dice"]


def test_whoever_has_fled_is_out_of_the_fight_and_earns_nothing(game):
    game.act(game.mira, "run_away", rolled=AWAY)
    assert game.up == ["Sel"]
    game.turn_to(game.wolf)
    game.cannot("forbidden", game.wolf, "attack", target=game.mira)
    game.next_round()
    assert game.up == ["Sel"]
    assert "run away" in game.cannot("not_your_turn", game.mira, "move", to=[1, 1])
    game.gm.do("end_combat")
    assert game.ana.log[-1] == "Mira fled · no gil, experience or Destiny for this fight"
    assert game.conditions(game.mira) == []


def test_a_hero_who_has_fled_can_be_sent_elsewhere_and_back_by_undo(game):
    game.act(game.mira, "run_away", rolled=AWAY)
    game.send_away(game.mira)
    assert game.conditions(game.mira) == []
    game.gm.do("undo")
    assert game.conditions(game.mira) == ["Fled"]


@pytest.mark.parametrize(
    ("edit", "summary"),
    [
        ({}, "All have fled, and the encounter is void"),
        ({"sheet": {"properties": ["boss"]}}, "Wolf is still out there"),
        ({"sheet": {"properties": ["notorious"]}}, "Wolf is still out there"),
        ({"sheet": {"properties": ["boss"]}, "hp": 0}, "All have fled, and the encounter is void"),
    ],
)
def test_the_summary_when_all_flee(game, edit, summary):
    game.edit(game.wolf, **edit)
    for hero in (game.mira, game.sel):
        game.gm.do("run_away", token=hero, difficulty=2)
    assert game.gm.view["turn"] is None
    assert game.ben.log[-1] == summary
    assert game.told("Sel fled · no gil")


def test_the_fallen_are_left_behind(game):
    game.edit(game.sel, hp=0)
    game.act(game.mira, "run_away", rolled=AWAY)
    assert game.gm.view["turn"] is None
    assert game.told("Sel is left behind")


def test_monsters_can_run_too_and_the_gm_ends_the_fight(game):
    game.turn_to(game.wolf)
    for monster in (game.wolf, game.imp):
        game.act(monster, "run_away", rolled=AWAY)
    assert (game.round, game.up) == (2, ["Mira", "Sel"])


def test_whoever_has_fled_gives_no_cover_and_takes_up_no_cell(game):
    game.edit(game.sel, sheet={"weapon": {"range": "medium"}})
    game.gm.do("place", token=game.sel, to=[0, 2])
    attack = {"type": "attack", "token": game.sel, "target": game.wolf}
    assert "cover" in game.ben.ask("preview", command=attack)["note"]
    game.act(game.mira, "run_away", rolled=AWAY)
    assert game.ben.ask("preview", command=attack)["note"] == ""
    assert game.act(game.sel, "move", to=[2, 2])["at"] == [2, 2]
    assert game.token(game.mira)["away"]


def test_they_come_back_to_the_nearest_free_place_as_the_fight_ends(game):
    game.act(game.mira, "run_away", rolled=AWAY)
    game.act(game.sel, "move", to=[2, 2])
    game.gm.do("end_combat")
    assert not game.token(game.mira)["away"]
    assert game.gm.vantage.grid.steps(game.at(game.mira), (2, 2)) == 1
    game.gm.do("undo")
    assert game.token(game.mira)["away"]


@pytest.mark.parametrize("status", ["Fled", "Petrified"])
def test_the_gm_is_offered_to_end_a_fight_whose_last_foe_is_out_of_it(game, status):
    game.enter("Chest", [9, 9], side="neutrals")
    game.edit(game.wolf, hp=0)
    assert not game.gm.view["turn"].get("decided")
    game.give(game.imp, status)
    assert game.gm.view["turn"]["decided"]
