from tests.rules.fifth.heroes.party import add_hero, duel, give, left
from tests.support.fifth import kinds_asked


def check(game, *faces, **fields):
    return game.ana.do("check", token=game.hero, rolled=faces, **fields)["total"]


def test_checks_skills_and_saves_take_their_bonuses():
    game = duel("rogue", fight=False)
    assert [check(game, 10, of=it) for it in ("dex", "Acrobatics", "Sleight of Hand")] == [
        14,
        17,
        20,
    ]
    assert [check(game, 10, save=it) for it in ("Dexterity", "str")] == [17, 9]
    for fields in ({}, {"of": "dex", "save": "dex"}, {"of": "luck"}, {"of": "dex", "rolled": [21]}):
        game.ana.refused("invalid", "check", token=game.hero, **fields)
    game.ana.refused("forbidden", "check", token=game.ogre, of="dex")


def test_advantage_is_shown_with_its_reasons_and_can_be_changed():
    game = duel("fighter", fight=False)
    card = game.ana.ask("preview", command={"type": "check", "token": game.hero, "of": "stealth"})
    assert (card["headline"], card["rows"]) == (
        "d20+2 with disadvantage",
        [["Disadvantage", "Chain Mail"]],
    )
    assert check(game, 15, 5, of="stealth") == 7
    assert check(game, 15, 5, of="stealth", edge="advantage") == 17


def test_a_private_roll_reaches_its_player_and_the_gm():
    game = duel("rogue", fight=False)
    check(game, 10, of="stealth", private=True)
    assert ["Stealth" in "".join(it.log) for it in (game.ana, game.gm, game.ben)] == [1, 1, 0]


def test_the_gm_asks_everyone_at_once_and_keeps_the_dc():
    game = duel("rogue", fight=False)
    wizard = add_hero(game, "wizard", at=(5, 5), owner=game.ben)
    game.gm.do("ask_roll", tokens=[game.hero, wizard, game.ogre], save="dex", dc=63)
    assert game.waiting == ["Rogue", "Wizard"]
    assert "needs 63" in str(game.gm.prompt(wizard))
    assert "needs" not in str(game.ben.prompt(wizard))
    game.ana.answer(game.hero, "roll", rolled=[10])
    game.ben.answer(wizard, "roll", rolled=[10])
    assert "Rogue’s Dexterity save: 17 · fails" in game.ben.log[-3]
    assert ("against 63" in game.gm.log[-1], "against" in "".join(game.ben.log)) == (True, False)
    game.ana.refused("forbidden", "ask_roll", of="dex")


def test_inspiration_is_offered_on_a_failure_and_rerolls_one_die():
    game = duel("rogue", fight=False)
    give(game, game.hero, "inspiration")
    give(game, game.hero, "Poisoned")
    game.gm.do("ask_roll", of="wis", dc=15)
    game.ana.answer(game.hero, "roll", rolled=[2, 12])
    assert kinds_asked(game) == ["amend"]
    game.rolls(20)
    assert game.ana.answer(game.hero, "Heroic Inspiration")["total"] == 13
    assert game.conditions(game.hero) == ["Poisoned"]


def test_inspiration_can_be_spent_after_a_check_with_no_dc():
    game = duel("rogue", fight=False)
    game.gm.do("set_pool", token=game.hero, name="Inspiration", value=1)
    assert check(game, 3, of="stealth") == 13
    game.rolls(18)
    game.ana.do("use", token=game.hero, name="Heroic Inspiration")
    assert any("is now" in line and "= 28" in line for line in game.ben.log)
    assert left(game, "Inspiration") == 0


def initiative_of(game):
    [fight] = game.state.fights.values()
    return next(slot.initiative for slot in fight.slots if slot.token == game.hero)


def unfixed():
    game = duel("rogue", fight=False)
    game.gm.do("edit_token", token=game.hero, initiative=None)
    return game


def test_initiative_from_the_sheet_is_kept_for_the_fight():
    game = unfixed()
    check(game, 13, of="initiative")
    game.gm.do("start_combat")
    assert initiative_of(game) == 17
    game.ana.refused("forbidden", "check", token=game.hero, of="initiative")
    game.gm.do("check", token=game.hero, of="initiative", rolled=[2])
    assert initiative_of(game) == 6


def test_surprise_is_disadvantage_on_initiative():
    game = unfixed()
    give(game, game.hero, "Surprised")
    game.rolls(18, 3)
    game.gm.do("start_combat")
    assert (initiative_of(game), game.conditions(game.hero)) == (7, [])


def test_pools_are_set_within_their_bounds():
    game = duel("wizard")
    slot = {"token": game.hero, "name": "slot 3"}
    assert game.ana.do("set_pool", **slot, change=-5) == {"value": 0}
    assert game.ana.do("set_pool", **slot, value=1) == {"value": 1}
    for fields in ({"value": 3}, {}, {"value": 1, "change": 1}, {"name": "Luck", "value": 1}):
        game.ana.refused("invalid", "set_pool", **slot | fields)
    game.ben.refused("forbidden", "set_pool", **slot, value=2)


def test_death_saves_can_be_set_and_taken_back():
    game = duel("wizard", fight=False)
    game.gm.do("damage", token=game.hero, amount=32)
    game.gm.do("set_pool", token=game.hero, name="Death save failures", value=3)
    assert "Dead" in game.conditions(game.hero)
    game.gm.do("set_pool", token=game.hero, name="Death save failures", change=-1)
    assert {*game.conditions(game.hero)} == {"Prone", "Unconscious"}


def test_the_gm_shows_a_monsters_trait_and_anyone_a_spell():
    game = duel("wizard", fight=False)
    wolf = game.gm.do("place_creature", name="Wolf", at=(8, 8))["id"]
    game.ana.refused("forbidden", "show_text", token=wolf, name="Pack Tactics")
    game.gm.do("show_text", token=wolf, name="pack tactics")
    assert "Advantage" in game.ana.log[-1]
    game.ana.do("show_text", name="Fireball")
    assert "8d6" in game.ben.log[-1]
    game.ana.refused("invalid", "show_text", token=game.hero, name="Rage")


def test_a_manner_is_set_for_all_who_share_a_sheet():
    game = duel("wizard", fight=False)
    pack = game.gm.do("add_token", name="Wolf", at=(8, 8), count=2, linked=True)["ids"]
    game.gm.do("set_manner", token=pack[0], name="opportunity attacks", manner="always")
    assert game.sheet(pack[1])["manners"] == {"Opportunity attacks": "always"}
    game.ana.refused("invalid", "set_manner", token=game.hero, name="Dagger", manner="never")
