"""Ready, Hide, Search, Help, Dodge and grappling."""

from tests.rules.fifth.heroes.party import add_hero, duel, give, left, lost, strike, struck, use
from tests.support.fifth import kinds_asked, turn_of


def apart(hero_class="fighter", at=(8, 2)):
    game = duel(hero_class, fight=False)
    game.gm.do("move", token=game.ogre, to=at)
    game.gm.do("start_combat")
    return game


def readied(game, name, **fields):
    game.ana.do("ready", token=game.hero, name=name, **fields)
    turn_of(game, game.ogre)
    return game


def test_a_readied_attack_pauses_a_foe_as_it_comes_into_reach():
    game = readied(apart(), "Dagger")
    game.gm.do("move", token=game.ogre, to=(5, 2))
    assert not game.waiting
    game.gm.do("move", token=game.ogre, to=(3, 2))
    assert kinds_asked(game) == ["readied"]
    game.ana.answer(game.hero, "act", rolled=[15, 3])
    assert (lost(game), game.conditions(game.hero)) == (7, [])


def test_readying_takes_the_action_and_lapses():
    game = apart()
    game.ana.do("ready", token=game.hero, name="Longbow", when="other")
    game.ana.refused("spent", "attack", token=game.hero, target=game.ogre, name="Longbow")
    turn_of(game, game.hero)
    assert not game.conditions(game.hero)
    game.ana.refused("invalid", "ready", token=game.hero, name="Second Wind")


def test_a_readied_spell_is_paid_for_at_once_and_answers_an_attack():
    game = readied(duel("wizard"), "Magic Missile", when="attack", level=2)
    assert (left(game, "slot 2"), game.conditions(game.hero)) == (2, ["Concentrating", "Ready"])
    struck(game, 1)
    game.rolls(1, 1, 1, 1)
    game.ana.answer(game.hero, "act")
    assert (lost(game), left(game, "slot 2"), game.conditions(game.hero)) == (8, 2, [])


def test_a_readied_spell_is_lost_with_concentration_and_one_that_is_cast_keeps_its_own():
    game = readied(duel("wizard"), "Fire Bolt")
    game.gm.do("remove_condition", token=game.hero, name="Concentrating")
    assert not game.conditions(game.hero)
    game = readied(duel("cleric"), "Hold Person", when="other")
    strike(game, "Readied Hold Person", 1)
    assert (game.conditions(game.hero), game.conditions(game.ogre)) == (
        ["Concentrating"],
        ["Paralyzed"],
    )


def test_a_readied_area_falls_on_the_foe():
    game = readied(apart("wizard"), "Burning Hands")
    game.gm.do("move", token=game.ogre, to=(5, 2))
    game.rolls(1, 6, 6, 6)
    game.ana.answer(game.hero, "act")
    assert lost(game) == 18


def test_a_readied_move_is_taken_by_hand_on_anothers_turn():
    game = apart()
    game.ana.refused("invalid", "ready", token=game.hero, name="Move", when="reach")
    use(readied(game, "Move"), "Readied Move", to=(2, 7))
    assert game.at(game.hero) == (2, 7)


def test_neither_a_hidden_mover_nor_a_hidden_ambusher_causes_a_pause():
    game = readied(apart(), "Dagger")
    game.gm.do("edit_token", token=game.ogre, hidden=True)
    assert "pending" not in game.gm.do("move", token=game.ogre, to=(3, 2))
    game = apart()
    turn_of(game, game.ogre)
    game.gm.do("edit_token", token=game.ogre, hidden=True)
    game.gm.do("ready", token=game.ogre, name="Club")
    turn_of(game, game.hero)
    assert "pending" not in game.ana.do("move", token=game.hero, to=(7, 2))
    assert ("readied" in game.gm.log[-1], "read" in "".join(game.ana.log)) == (True, False)


def hidden():
    """With a Stealth total of 20."""
    game = apart("rogue")
    assert "can see" in game.ana.refused("forbidden", "use", token=game.hero, name="Hide")
    game.gm.do("add_wall", points=[(5, 0), (5, 5)])
    use(game, "Cunning Action: Hide", 10)
    assert game.conditions(game.hero) == ["Hiding", "Invisible"]
    return game


def test_a_hider_is_found_by_a_search_that_meets_its_total():
    game = hidden()
    for face, held in ((19, ["Hiding", "Invisible"]), (20, [])):
        turn_of(game, game.ogre)
        game.gm.do("use", token=game.ogre, name="Search", rolled=[face])
        assert game.conditions(game.hero) == held


def test_a_hider_can_step_out_and_strike_but_is_found_if_it_stays_in_the_open():
    game = hidden()
    game.ana.do("move", token=game.hero, to=(5, 6))
    strike(game, "Shortbow", 2, 15)
    game.ana.answer(game.hero, "Sneak Attack")
    assert not game.conditions(game.hero)
    game = hidden()
    game.ana.do("move", token=game.hero, to=(5, 6))
    turn_of(game, game.ogre)
    assert not game.conditions(game.hero)


def test_help_gives_an_ally_advantage_once_and_dodge_gives_a_foe_disadvantage():
    game = duel("fighter")
    friend = add_hero(game, "fighter", at=(4, 2), owner=game.ben, initiative=15)
    strike(game, "Help")
    turn_of(game, friend)
    attack = {"token": friend, "target": game.ogre, "name": "Dagger", "rolled": [2, 3]}
    assert [game.ben.do("attack", **attack)["total"] for _ in range(2)] == [10, 9]
    turn_of(game, game.hero)
    use(game, "Dodge")
    assert struck(game, 15, 2)["total"] == 7
    give(game, game.hero, "Grappled")
    assert struck(game, 10, 2)["total"] == 15


def test_a_medicine_check_of_ten_stabilises():
    game = duel("fighter", fight=False)
    friend = add_hero(game, "wizard", at=(2, 3), owner=game.ben)
    game.gm.do("damage", token=friend, amount=32)
    use(game, "Stabilise", 8, target=friend)
    game.ana.answer(game.hero, "decline")
    assert "Stable" not in game.conditions(friend)
    use(game, "Stabilise", 9, target=friend)
    assert "Stable" in game.conditions(friend)


def test_a_grappler_drags_at_double_cost_until_it_lets_go():
    game = duel("fighter")
    strike(game, "Grapple", 14)
    game.ana.do("move", token=game.hero, to=(2, 5))
    assert (game.at(game.ogre)[1], game.waiting) == (4, [])
    assert game.state.tokens[game.hero].spent == 6
    strike(game, "Let Go")
    assert not game.conditions(game.ogre)


def test_a_grappler_that_goes_too_far_leaves_its_victim():
    game = duel("fighter")
    strike(game, "Grapple", 14)
    game.ana.do("move", token=game.hero, to=(2, 6), anyway=True)
    assert (game.at(game.ogre), game.conditions(game.ogre)) == ((3, 2), [])


def test_healing_is_not_readied_against_a_foe():
    game = readied(apart("cleric"), "Cure Wounds")
    assert "pending" not in game.gm.do("move", token=game.ogre, to=(3, 2))
