"""Building an encounter, and the demo's."""

import pytest

from combat.refusal import Refusal
from combat.rules.duel.encounter.balance import MAX_HEROES
from tests.rules.duel.bout import Bout
from tests.support.game import Game


@pytest.fixture
def game():
    return Game(rules="duel")


def add(game, name, side="monsters", hp=10, **sheet):
    at = divmod(len(game.state.tokens), 14)
    return game.add(name, at, side=side, hp=hp, sheet=sheet)


@pytest.fixture
def monsters(game):
    add(game, "Knight", "heroes", 120, mana=500)
    add(game, "Archer", "heroes", 80, role="missile")
    add(game, "Sage", "heroes", 40, role="magus", mana=90)
    add(game, "Novice", "heroes", 30, role="magus", mana=30)
    add(game, "Goat", "neutrals", 7)
    return [add(game, name) for name in ("Ogre", "Wolf", "Rat")]


def panel(game, **entered):
    return game.rules.panel(game.gm.vantage, entered)


def section(game, title, **entered):
    return next(each for each in panel(game, **entered).sections if each.title == title)


def warnings(game):
    return [(each["kind"], each["types"]) for each in game.gm.ask("encounter")["warnings"]]


def test_the_pool_is_hp_and_the_mean_mana_of_the_magi(game, monsters):
    assert game.gm.ask("encounter")["pool"] == 260
    assert section(game, "Health pool").working == "HP 120 + 80 + mana (90 + 30) ÷ 2"


def test_with_no_magus_the_pool_is_full_hp_alone(game):
    hero = add(game, "Knight", "heroes", 120, mana=50)
    game.gm.do("edit_token", token=hero, hp=3)
    assert game.gm.ask("encounter")["pool"] == 120


def test_even_shares_add_up_and_are_one_step_of_undo(game, monsters):
    game.gm.do("share_pool")
    assert [game.hp(each) for each in monsters] == [87, 87, 86]
    assert [game.token(each)["max_hp"] for each in monsters] == [87, 87, 86]
    assert game.gm.log[-1] == "260 HP shared among 3 monsters"
    assert "260" not in " ".join(game.ana.log)
    game.gm.do("undo")
    assert [game.hp(each) for each in monsters] == [10, 10, 10]


@pytest.mark.parametrize(
    ("by_hand", "shares", "left"),
    [
        ([199], [199, 31, 30], 0),
        ([100, 50, 22], [100, 50, 22], 88),
        ([200, 60, 5], [200, 60, 5], -5),
    ],
)
def test_shares_by_hand(game, monsters, by_hand, shares, left):
    given = dict(zip(monsters, by_hand, strict=False))
    assert game.gm.ask("encounter", shares=given)["left_over"] == left
    game.gm.do("share_pool", shares=given)
    assert [game.hp(each) for each in monsters] == shares


def test_the_fallen_get_no_share(game, monsters):
    game.gm.do("edit_token", token=monsters[0], hp=0)
    game.gm.do("share_pool")
    assert [game.hp(each) for each in monsters] == [0, 130, 130]


def test_bad_shares_are_refused(game, monsters):
    assert "no HP for Wolf" in game.gm.refused("invalid", "share_pool", shares={monsters[0]: 260})
    game.gm.refused("invalid", "share_pool", shares={monsters[0]: 0})
    game.gm.refused("not_found", "share_pool", shares={"nobody": 5})
    assert "no monster" in Game(rules="duel").gm.refused("invalid", "share_pool")


def test_only_the_gm_builds_an_encounter(game, monsters):
    game.ana.refused("forbidden", "share_pool")
    with pytest.raises(Refusal, match="Only the GM"):
        game.ana.ask("encounter")


@pytest.mark.parametrize(("numbers", "top"), [((170, 29, 3, 17), 1649), ((5, 3, 1, 17), 56)])
def test_top_damage(game, numbers, top):
    given = dict(zip(("base", "bonus", "effects", "items"), numbers, strict=True))
    assert game.gm.ask("encounter", top_damage=given)["top_damage"] == top
    typed = {name: str(number) for name, number in given.items()}
    assert section(game, "Top damage", **typed).figure == str(top)


def test_a_heros_own_top_damage_comes_from_the_sheet(game):
    piece = {"effects": [{"amount": 29}] * 3}
    add(game, "Champion", "heroes", damage="1d21+149", equipment=[piece] * 17)
    bolt = {"name": "Bolt", "damage": "2d6", "damage_type": "magus"}
    add(game, "Gambler", "heroes", damage="1d6!", bonuses={"magus": 3, "poison": 2}, skills=[bolt])
    champion, gambler = game.gm.ask("encounter")["party"]
    assert champion["top_damage"] == 1649
    assert champion["damage"] == {"physical": {"min": 1629, "max": 1649}}
    assert (gambler["top_damage"], gambler["top_skill"]) == (None, {"name": "Bolt", "damage": 15})


@pytest.mark.parametrize(
    ("defences", "expected"),
    [
        ({"physical": 21, "poison": "immune"}, []),
        ({"physical": 22}, []),
        ({"physical": 22, "poison": 5}, [("cancels_damage", ["poison", "physical"])]),
        ({"physical": "immune", "poison": "immune"}, [("cancels_damage", ["poison", "physical"])]),
        ({"physical": 6}, [("equals_bonus", ["physical"])]),
        ({"physical": 5, "magus": 6}, []),
    ],
)
def test_warnings(game, defences, expected):
    blade = {"effects": [{"type": "poison", "amount": 4}, {"amount": 6}]}
    add(game, "Knight", "heroes", damage="2d8", equipment=[blade])
    add(game, "Ogre", defences=defences)
    assert warnings(game) == expected


def test_a_monster_meant_for_others_gives_no_warning(game):
    champion = add(game, "Champion", "heroes", damage=1000)
    novice = add(game, "Novice", "heroes", damage=8)
    ogre = add(game, "Ogre", defences={"physical": 800})
    assert section(game, "Party against monsters").warnings == (
        "Ogre’s defence cancels all of Novice’s base damage.",
    )
    game.gm.do(**panel(game).command_of(f"{ogre} for {novice}"))
    assert game.gm.ask("encounter")["monsters"][0]["meant_for"] == [champion]
    assert warnings(game) == []


@pytest.mark.parametrize("text", ["0", "-3", "1.5", "many", "²", "9" * 5000])
def test_a_mistyped_share_cannot_be_applied(game, monsters, text):
    with pytest.raises(Refusal, match="Ogre: type a whole number"):
        panel(game, **{monsters[0]: text}).command_of("share")


def test_a_crowd_is_refused_and_the_panel_says_why(game):
    game.add("Guard", (9, 7), side="heroes", count=MAX_HEROES + 1)
    assert game.gm.refused("too_large", "share_pool") == panel(game).note


def test_the_demo_is_built_by_these_rules():
    game = Game(rules="duel", demo=True)
    encounter = game.gm.ask("encounter")
    assert sum(monster["hp"] for monster in encounter["monsters"]) == encounter["pool"]
    assert encounter["warnings"] == []
    assert [len(monster["meant_for"]) for monster in encounter["monsters"]] == [3, 3, 1]
    turn = game.ana.view["turn"]
    assert game.token(turn["token"])["owner"] == game.ana.id
    assert [game.token(slot["token"])["name"] for slot in turn["order"]].count("Wren") == 2


@pytest.mark.parametrize(("share", "top"), [("full", 13), ("half", 8), ("none", 3)])
def test_a_broken_weapon_counts_as_it_would_in_the_fight(share, top):
    bout = Bout("A g", mira={"weapon_broken": True, "bonuses": {"physical": 3}})
    bout.set(broken_weapon=share)
    [hero] = bout.gm.ask("encounter")["party"]
    assert (hero["top_damage"], hero["weapon_broken"]) == (top, True)
    assert "Mira (weapon broken)" in str(bout.rules.panel(bout.gm.vantage, {}))
    bout.exchange([{"do": "attack"}])
    assert bout.lost(bout.ogre) == top


def test_a_pool_too_large_for_one_monster_is_refused():
    bout = Bout("A g B", mira={"hp": 10_000_000})
    assert "at most 10,000,000 HP" in bout.gm.refused("invalid", "share_pool")
