from tests.rules.fifth.heroes.party import add_hero, duel, give, left, me, use


def worn_out():
    game = duel("fighter", fight=False)
    game.wizard = add_hero(game, "wizard", at=(6, 6), owner=game.ben)
    game.ben.do("cast", token=game.wizard, name="Mage Armor", target=game.wizard)
    for token, names in {
        game.hero: ("Second Wind", "Action Surge"),
        game.wizard: ("slot 2", "slot 3"),
    }.items():
        game.gm.do("edit_token", token=token, hp=10)
        for name in names:
            game.gm.do("set_pool", token=token, name=name, value=0)
    return game


def test_a_short_rest_asks_each_player_at_once_and_undoes_in_one_step():
    game = worn_out()
    before = dict(game.state.tokens)
    game.gm.do("take_rest", kind="short")
    assert game.waiting == ["Fighter", "Wizard"]
    game.ana.answer(game.hero, "rest", dice="2", rolled=[10, 4])
    game.ben.answer(game.wizard, "rest", dice="0", use="2nd and down")
    assert (game.hp(game.hero), game.hp(game.wizard)) == (28, 10)
    assert [left(game, it) for it in ("Hit dice", "Second Wind", "Action Surge")] == [3, 1, 1]
    names = "slot 1", "slot 2", "slot 3", "Arcane Recovery"
    assert [left(game, it, game.wizard) for it in names] == [4, 1, 0, 0]
    assert me(game, game.wizard).ac == 15
    game.gm.do("undo")
    assert dict(game.state.tokens) == before


def test_no_hit_die_is_spent_on_the_unhurt_or_past_those_that_it_has():
    game = duel("fighter", fight=False)
    game.gm.do("edit_token", token=game.hero, hp=40)
    game.gm.do("take_rest", kind="short")
    prompt = game.ana.prompt(game.hero)["id"]
    game.ana.refused("invalid", "answer", prompt=prompt, choice="rest", dice=6)
    game.rolls(5)
    game.ana.answer(game.hero, "rest", dice=5)
    assert (game.hp(game.hero), left(game, "Hit dice")) == (44, 4)
    assert "pending" not in game.gm.do("take_rest", kind="short")


def test_a_long_rest_restores_the_party_and_outlasts_eight_hours():
    game = worn_out()
    game.gm.do("set_pool", token=game.hero, name="Hit dice", value=0)
    game.gm.do("edit_token", token=game.ogre, hp=1)
    give(game, game.hero, "Exhaustion 2")
    give(game, game.hero, "Poisoned", rounds=10)
    give(game, game.hero, "Cursed")
    before = dict(game.state.tokens)
    game.gm.do("take_rest", kind="long")
    assert [game.hp(it) for it in (game.hero, game.wizard, game.ogre)] == [44, 32, 1]
    assert [left(game, it) for it in ("Hit dice", "Second Wind")] == [5, 3]
    assert (left(game, "slot 3", game.wizard), game.conditions(game.wizard)) == (2, [])
    assert {*game.conditions(game.hero)} == {"Cursed", "Exhaustion 1"}
    game.gm.do("undo")
    assert dict(game.state.tokens) == before


def test_a_long_rest_gives_back_a_lost_maximum_and_ends_a_raised_one():
    game = duel("cleric", fight=False)
    drain = {"do": "damage", "dice": "7", "lowers_max": True}
    bite = {"name": "Drain", "aim": "creature", "effects": [drain]}
    game.gm.do("edit_token", token=game.ogre, sheet={"features": [bite]})
    game.gm.do("use", token=game.ogre, name="Drain", target=game.hero)
    use(game, "Aid", target=game.hero)
    assert me(game).token.max_hp == 36
    game.gm.do("take_rest", kind="long")
    assert (game.hp(game.hero), me(game).token.max_hp) == (38, 38)


def test_a_warlocks_slots_come_back_at_a_short_rest():
    game = duel("warlock", fight=False)
    game.ana.do("set_pool", token=game.hero, name="slot 3", value=0)
    game.ana.do("take_rest", kind="short")
    assert left(game, "slot 3") == 2


def test_nobody_rests_in_a_fight_or_while_dying():
    duel("fighter").gm.refused("forbidden", "take_rest", kind="long")
    game = duel("fighter", fight=False)
    game.gm.do("damage", token=game.hero, amount=44)
    game.gm.refused("invalid", "take_rest", kind="long")
    give(game, game.hero, "Stable")
    game.gm.do("take_rest", kind="long")
    assert (game.hp(game.hero), game.conditions(game.hero)) == (44, [])
