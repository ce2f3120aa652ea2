"""What one turn allows."""

import pytest

from tests.rules.ffd6.skirmish import CRITICAL, HIT, MISS, Skirmish

POTION = {"name": "Potion", "count": 3}


@pytest.fixture
def game():
    return Skirmish().start()


def cast_fire(game):
    return game.act(game.mira, "use", name="Fire", target=game.wolf, rolled=HIT)


def attack(game):
    return game.act(game.mira, "attack", target=game.wolf, rolled=HIT)


def left_of_turn(game):
    parts = game.ana.ask("actions", token=game.mira)["allowances"]
    return [each["label"] for each in parts if not each["spent"]]


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_a_short_move_is_three_points_before_or_after_the_action(grid):
    game = Skirmish(grid=grid).start()
    game.act(game.mira, "move", to=[2, 1])
    attack(game)
    assert left_of_turn(game) == ["Short move"]
    game.cannot("too_far", game.mira, "move", to=[5, 1])
    game.act(game.mira, "move", to=[4, 1])
    assert left_of_turn(game) == []
    game.next_round()
    assert left_of_turn(game) == ["Short move", "Standard action"]


def test_a_short_move_follows_the_table_unless_the_token_has_its_own_pace(game):
    game.edit(game.sel, move_points=2)
    game.configure(short=5)
    assert (game.points(game.mira), game.points(game.sel)) == (5, 2)


def test_instant_actions_are_not_counted(game):
    for _ in range(3):
        game.act(game.mira, "use", name="Taunt", target=game.wolf)
    attack(game)
    game.act(game.mira, "act", text="Laughs", takes="instant")
    assert game.told("Mira: Laughs")


@pytest.mark.parametrize("first", ["attack", "spell", "ability", "item", "gift", "swap", "run"])
def test_there_is_one_standard_action(game, first):
    knife = {"name": "Knife", "kind": "weapon"}
    game.write(game.mira, items=[POTION], inventory=[knife], abilities=[{"name": "Kick"}])
    command, fields = {
        "attack": ("attack", {"target": game.wolf, "rolled": MISS}),
        "spell": ("use", {"name": "Spark", "target": game.wolf, "rolled": MISS}),
        "ability": ("use", {"name": "Kick", "target": game.wolf, "rolled": MISS}),
        "item": ("use", {"name": "Potion", "target": game.mira}),
        "gift": ("use", {"name": "Potion", "target": game.sel}),
        "swap": ("swap", {"item": "Knife"}),
        "run": ("move_further", {}),
    }[first]
    game.act(game.mira, command, **fields)
    assert "standard action" in game.cannot("spent", game.mira, "attack", target=game.wolf)


def test_a_medium_move_is_in_place_of_the_short_one(game):
    game.act(game.mira, "move", to=[2, 0])
    game.act(game.mira, "move_further")
    assert game.points(game.mira) == 10
    game.cannot("forbidden", game.mira, "move_further")


def test_a_rider_moves_medium_and_keeps_the_standard_action(game):
    game.write(game.mira, properties=["rider"])
    assert (game.points(game.mira), left_of_turn(game)) == (12, ["Medium move", "Standard action"])
    game.cannot("forbidden", game.mira, "move_further")


def test_with_measuring_off_a_move_has_no_limit(game):
    game.configure(measured=False)
    assert game.act(game.mira, "move", to=[19, 13])["at"] == [19, 13]


def test_fire_begun_in_round_1_lands_in_round_2_and_a_second_in_round_3(game):
    cast_fire(game)
    assert game.ben.view["tokens"][game.mira]["tags"] == ["Fire…"]
    game.next_round()
    assert (game.lost(game.wolf), game.mp(game.mira)) == (0, 20)
    cast_fire(game)
    assert (game.round, game.lost(game.wolf), game.mp(game.mira)) == (2, 19, 14)
    game.next_round()
    game.act(game.mira, "begin_turn")
    assert (game.round, game.lost(game.wolf), game.token(game.mira)["tags"]) == (3, 38, [])
    assert left_of_turn(game) == ["Short move", "Standard action"]


@pytest.mark.parametrize(("command", "fields"), [("move", {"to": [1, 1]}), ("end_turn", {})])
def test_a_slow_action_lands_however_the_turn_begins(game, command, fields):
    cast_fire(game)
    game.next_round()
    game.act(game.mira, command, **fields)
    assert game.lost(game.wolf) == 19


def test_a_slow_action_takes_the_whole_turn_and_its_move(game):
    game.act(game.mira, "use", name="Taunt", target=game.wolf)
    cast_fire(game)
    assert "whole turn" in game.cannot("spent", game.mira, "move", to=[1, 1])
    game.cannot("spent", game.mira, "attack", target=game.wolf)
    game.turn_to(game.sel)
    game.act(game.sel, "move", to=[1, 4])
    assert "whole turn" in game.cannot("spent", game.sel, "use", name="Fire", target=game.imp)


def test_a_slow_action_stands_even_if_it_spoils_the_next(game):
    game.write(game.mira, mp=6)
    cast_fire(game)
    game.next_round()
    assert "MP" in cast_fire(game)["held"]
    assert (game.lost(game.wolf), left_of_turn(game)) == (19, ["Short move", "Standard action"])


def test_a_move_waits_for_the_prompts_of_the_slow_action(game):
    game.act(game.mira, "use", name="Fire", target=game.wolf, rolled=CRITICAL)
    game.next_round()
    assert game.act(game.mira, "move", to=[1, 1]) == {"cost": 0, "at": [2, 2], "stopped": "waiting"}
    game.ana.answer(game.mira, "decline")
    assert game.act(game.mira, "move", to=[1, 1])["at"] == [1, 1]


def test_one_who_is_felled_by_their_own_slow_action_does_not_walk_on(game):
    blast = {"trigger": "element", "avoid": "none"}
    game.gm.do("add_fixture", kind="one_time", details=blast)
    game.edit(game.mira, hp=1)
    cast_fire(game)
    game.next_round()
    assert (game.act(game.mira, "move", to=[1, 1])["at"], game.hp(game.mira)) == ([2, 2], 0)


def _critical_hit(game):
    game.act(game.wolf, "attack", target=game.mira, rolled=CRITICAL)


def _limit_break(game):
    game.write(game.wolf, limit_break={"name": "Howl"})
    game.act(game.wolf, "use", name="Spark", target=game.mira, rolled=CRITICAL)
    game.gm.answer(game.wolf, "unleash", rolled=MISS)


def _teamwork(game):
    game.act(game.wolf, "attack", target=game.mira, teamwork="all", rolled=HIT)
    game.gm.do("end_turn")
    game.act(game.imp, "attack", target=game.mira, rolled=HIT)


def _knockback(game):
    game.write(game.wolf, weapon={"knockback": "short"})
    game.act(game.wolf, "attack", target=game.mira, rolled=HIT)


def _seal(game):
    game.give(game.mira, "Seal")


def _unconsciousness(game):
    game.edit(game.mira, hp=0)
    game.edit(game.mira, hp=50)


def _plain_hit(game):
    game.act(game.wolf, "attack", target=game.mira, rolled=HIT)


@pytest.mark.parametrize(
    "upset", [_critical_hit, _limit_break, _teamwork, _knockback, _seal, _unconsciousness]
)
def test_what_interrupts_a_spell(game, upset):
    cast_fire(game)
    game.turn_to(game.wolf)
    upset(game)
    assert game.told("Mira’s Fire is interrupted by")
    game.turn_to(game.mira)
    game.act(game.mira, "begin_turn")
    assert (game.lost(game.wolf), game.mp(game.mira)) == (0, 20)


@pytest.mark.parametrize("upset", [_plain_hit, _seal, _knockback])
def test_what_does_not_interrupt_a_large_creatures_slow_ability(game, upset):
    game.write(game.mira, properties=["large"], abilities=[{"name": "Heave", "speed": "slow"}])
    game.act(game.mira, "use", name="Heave", target=game.wolf, rolled=HIT)
    game.turn_to(game.wolf)
    upset(game)
    game.turn_to(game.mira)
    game.act(game.mira, "begin_turn")
    assert (game.lost(game.wolf), game.token(game.mira)["at"]) == (19, [2, 2])


def test_stop_holds_a_slow_action_back(game):
    cast_fire(game)
    game.next_round()
    game.give(game.mira, "Stop", rounds=1)
    game.next_round()
    assert game.lost(game.wolf) == 0
    game.next_round()
    assert game.lost(game.wolf) == 19


def test_the_end_of_the_fight_ends_a_slow_action(game):
    cast_fire(game)
    game.gm.do("end_combat")
    assert (game.token(game.mira)["tags"], game.mp(game.mira)) == ([], 20)


@pytest.fixture
def hasted(game):
    game.give(game.mira, "Haste")
    return game


def test_haste_gives_a_second_standard_action_each_turn(hasted):
    for _ in range(2):
        attack(hasted)
        assert left_of_turn(hasted) == ["Short move", "Haste"]
        attack(hasted)
        hasted.cannot("spent", hasted.mira, "attack", target=hasted.wolf)
        hasted.cannot("spent", hasted.mira, "move_further")
        hasted.next_round()


def test_or_an_extra_range_of_movement(hasted):
    attack(hasted)
    hasted.act(hasted.mira, "move_further")
    assert hasted.points(hasted.mira) == 12
    hasted.cannot("spent", hasted.mira, "attack", target=hasted.wolf)
    hasted.cannot("forbidden", hasted.mira, "move_further")


def test_which_makes_a_medium_move_long(hasted):
    hasted.act(hasted.mira, "move_further")
    hasted.act(hasted.mira, "move_further")
    assert hasted.points(hasted.mira) == 24
    hasted.cannot("spent", hasted.mira, "attack", target=hasted.wolf)
    hasted.cannot("forbidden", hasted.mira, "move_further")


def test_or_a_slow_action_finished_at_once(hasted):
    cast_fire(hasted)
    assert (hasted.lost(hasted.wolf), left_of_turn(hasted)) == (19, [])
    hasted.cannot("spent", hasted.mira, "attack", target=hasted.wolf)


def test_a_hasted_caster_can_let_a_spell_take_its_time(hasted):
    hasted.act(hasted.mira, "use", name="Fire", target=hasted.wolf, hasten=False)
    assert (hasted.lost(hasted.wolf), hasted.token(hasted.mira)["tags"]) == (0, ["Fire…"])


def test_the_gm_can_lift_the_limits_of_a_turn(game):
    game.edit(game.mira, waived=True)
    attack(game)
    attack(game)
    cast_fire(game)
    assert game.lost(game.wolf) == 57
