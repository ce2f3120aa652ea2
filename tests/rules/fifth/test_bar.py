"""The action bar, and the cards that its buttons open."""

import json

import pytest

from combat.rules.fifth.content.heroes import CLASSES
from combat.rules.fifth.content.spells import listed as spell_list
from combat.sdk import Bar
from combat.sdk.cards import listed
from tests.support.fifth import aimed, damage, give, hero, monster, save, table, weapon
from tests.support.game import gesture

AIMS = {
    "cell": {"centre": (7, 6)},
    "corner": {"centre": (7, 6)},
    "line": {"centre": (7, 6), "toward": (7, 9)},
}


def buttons(seat, token):
    return {each["label"]: each for each in seat.ask("actions", token=token)["buttons"]}


def parts(seat, token):
    shown = seat.ask("actions", token=token)["allowances"]
    return [each["label"] for each in shown if not each["spent"]]


def card(seat, type, token, name, **fields):
    return seat.ask("preview", command={"type": type, "token": token, "name": name} | fields)


def ready_made(game, name, level=5, at=(4, 5)):
    fields = {"class": name, "level": level, "owner": game.ana.id, "initiative": 20}
    return game.gm.do("add_hero", name=name.title(), at=at, **fields)["id"]


def test_the_parts_of_a_turn_are_shown_as_they_are_spent():
    game = table()
    fighter, orc = ready_made(game, "fighter"), monster(game, "Orc", (6, 5), hp=99)
    game.gm.do("start_combat")
    assert parts(game.ana, fighter) == ["Action", "Bonus", "Reaction", "2 attacks", "30 ft left"]
    game.ana.do("move", token=fighter, to=(5, 5))
    game.ana.do("attack", token=fighter, name="Longsword", target=orc, rolled=[1])
    game.ana.do("use", token=fighter, name="Second Wind")
    # Second Wind gives half its speed again.
    assert parts(game.ana, fighter) == ["Reaction", "1 attack left", "40 ft left"]
    offered = buttons(game.ana, fighter)
    assert offered["Longsword"]["why_not"] is None
    assert offered["Second Wind"]["hint"].split(" · ")[::3] == ["heals 1d10+5", "●●○"]
    assert "no bonus action" in offered["Second Wind"]["why_not"]
    assert offered["Second Wind"]["anyway"]


def test_spells_are_listed_by_level_with_the_slots_left():
    game = table()
    wizard = ready_made(game, "wizard")
    game.ana.do("cast", token=wizard, name="Fireball", centre=(15, 9))
    shown = game.ana.ask("actions", token=wizard)["buttons"]
    sections = dict.fromkeys(each["section"] for each in shown if each["group"] == "Spells")
    assert list(sections) == ["Cantrips", "1st level ●●●●", "2nd level ●●●", "3rd level ●○"]
    assert (shown[0]["label"], shown[0]["group"]) == ("Fire Bolt", None)
    assert buttons(game.ana, wizard)["Fireball"]["hint"] == "8d6 fire · Dex 15 · 20 ft sphere"


def test_a_button_says_where_it_is_only_text():
    game = table()
    mira = hero(game, "Mira", (4, 5), {"name": "Whistle", "text": "Dogs come."})
    assert buttons(game.ana, mira)["Whistle"]["hint"] == "text only"
    shown = card(game.ana, "use", mira, "Whistle")
    assert (shown["text"], shown["rows"]) == ("Dogs come.", [["By hand", "all of it"]])


def test_standing_up_and_escaping_are_offered_only_when_they_apply():
    game = table()
    mira = hero(game, "Mira", (4, 5))
    net = aimed("Net", give("Prone"), give("Restrained", escape="12"))
    orc = monster(game, "Orc", (6, 5), net)

    def urgent():
        return [label for label, each in buttons(game.ana, mira).items() if each["urgent"]]

    assert urgent() == []
    game.gm.do("use", token=orc, name="Net", target=mira)
    assert urgent() == ["Escape Net"]
    game.ana.do("use", token=mira, name="Escape Net", rolled=[20])
    assert urgent() == ["Stand up"]


def test_legendary_actions_are_offered_off_its_turn():
    game = table()
    hero(game, "Mira", (4, 5))
    dragon = monster(game, "Dragon", (5, 5), weapon("Tail", cost="legendary"), legendary=3)
    game.gm.do("start_combat")
    assert buttons(game.gm, dragon)["Tail"]["why_not"] is None
    assert parts(game.gm, dragon) == ["Reaction", "Legendary ●●●"]
    game.ana.do("end_turn")
    assert "Tail" not in buttons(game.gm, dragon)


def test_an_attacks_card_gives_its_reasons_and_the_gm_its_chance():
    game = table()
    mira, orc = hero(game, "Mira", (4, 5), weapon()), monster(game, "Orc", (5, 5), ac=16)
    game.gm.do("add_condition", token=orc, name="Prone")
    shown = card(game.gm, "attack", mira, "Sword", target=orc)
    assert ["Advantage", "Prone target"] in shown["rows"]
    assert shown["confirm"] == "Attack: 75% to hit"
    assert (
        card(game.gm, "attack", mira, "Sword", target=orc, edge="none")["headline"] == "50% to hit"
    )
    assert card(game.ana, "attack", mira, "Sword", target=orc)["confirm"] == "Attack: d20+5"


def test_a_fireballs_card_groups_those_caught_by_their_odds():
    game = table()
    wizard = ready_made(game, "wizard", at=(10, 4))
    for number, at in enumerate([(8, 7), (9, 10), (12, 7), (13, 7)], 1):
        monster(game, f"Goblin {number}", at, abilities={"dex": 14})
    shown = card(game.gm, "cast", wizard, "Fireball", centre=(10, 8))
    assert shown["detail"] == "8d6 fire · Dex 15"
    assert shown["rows"][:2] == [
        ["Goblins 1, 2, 3", "40% to save"],
        ["Goblin 4", "half cover · 50%"],
    ]
    assert shown["rows"][2][0] == "⚠ Wizard"
    assert shown["inputs"][0]["options"] == [["3", "3rd ●●"]]
    assert len(shown["area"]["cells"]) == 52


@pytest.mark.parametrize(("spell", "covered"), [("Fireball", True), ("Shatter", False)])
def test_those_who_watch_an_aim_see_the_cover_that_its_card_has(spell, covered):
    game = table()
    wizard = ready_made(game, "wizard", at=(2, 7))
    for number, at in enumerate([(6, 7), (7, 7), (6, 8), (7, 8), (8, 7), (9, 7), (8, 9)], 1):
        monster(game, f"Goblin {number}", at)
    shown = card(game.ana, "cast", wizard, spell, centre=(7, 8), anyway=True)
    assert ("covers" in shown) == covered
    for seen in gesture(game.ana, "aim", **shown["area"]["aim"]).values():
        covers = {id: it["cover"] for id, it in seen["tokens"].items() if it["cover"] != "none"}
        assert covers == shown.get("covers", {})


def test_an_area_stays_on_the_mat_while_its_saves_are_asked_for():
    game = table()
    wizard = ready_made(game, "wizard", at=(10, 6))
    cells = card(game.ana, "cast", wizard, "Fireball", centre=(10, 8))["area"]["cells"]
    game.ana.do("cast", token=wizard, name="Fireball", centre=(10, 8))
    for seat in (game.gm, game.ana):
        [waiting] = seat.view["pending"].values()
        assert waiting["cells"] == cells


def test_like_names_are_listed_together():
    assert listed(["Wolf 10", "Ogre", "Wolf 2", "Imp 1"]) == "Ogre, Wolves 2, 10, Imp 1"


def test_a_card_tells_a_player_nothing_of_a_monsters_sheet():
    slippery = {"to": "attacked", "change": "disadvantage"}, {"to": "save", "change": "advantage"}
    secrets = {
        "ac": 19,
        "type": "undead",
        "abilities": {"dex": 20, "wis": 3},
        "immunities": ["fire"],
        "immune_to": ["Paralyzed"],
        "senses": {"truesight": 60},
    }
    seen = []
    for traits, sheet in (
        ((), {}),
        ([{"name": "Slick", "cost": "passive", "modifiers": slippery}], secrets),
    ):
        game = table()
        heroes = [
            ready_made(game, name, at=(4, y))
            for y, name in enumerate(("cleric", "wizard", "rogue"), 4)
        ]
        orc = monster(game, "Orc", (5, 5), *traits, hp=30 + len(sheet), **sheet)
        game.gm.do("start_combat")
        seen.append(
            [json.dumps(each) for token in heroes for each in cards_of(game.ana, token, orc)]
        )
    assert len(seen[0]) > 50
    assert seen[0] == seen[1]


def test_a_monsters_aim_is_not_shown_to_the_table():
    game = table()
    cone = {"aim": "area", "area": {"shape": "cone", "feet": 15}, "range_ft": None}
    dragon = monster(game, "Dragon", (5, 5), aimed("Breath", save("dex", 9, damage("1")), **cone))
    assert card(game.gm, "use", dragon, "Breath", centre=(9, 5))["area"]["aim"] is None


def cards_of(seat, token, target):
    """Of each button, aimed as the browser would."""
    for button in seat.ask("actions", token=token)["buttons"]:
        if needs := button["needs"]:
            aim = {"target": target} if needs == "target" else AIMS.get(needs, {})
            yield seat.ask("preview", command=button["command"] | {"token": token} | aim)


def check_cards(game, token, target):
    for shown in cards_of(game.gm, token, target):
        assert (shown["refusal"] or {}).get("code") != "invalid" or not shown["confirm"], shown


@pytest.mark.parametrize("name", CLASSES)
def test_every_button_of_a_hero_opens_its_card(name):
    game = table()
    check_cards(game, ready_made(game, name, 9), monster(game, "Orc", (5, 5)))


@pytest.mark.slow
def test_every_spell_and_every_creatures_button_opens_its_card():
    game = table(width=40, height=40)
    spells = [{"name": each["name"]} for each in spell_list()]
    mira = hero(game, "Mira", (4, 5), weapon(), spells=spells, casting={"slots": [1] * 9})
    check_cards(game, mira, monster(game, "Orc", (5, 5)))
    for each in game.gm.ask("bestiary")["creatures"]:
        copy = game.branch()
        check_cards(copy, copy.gm.do("place_creature", name=each["name"], at=(9, 9))["id"], mira)


def test_an_escape_keeps_a_monsters_dc_from_a_player():
    seen = []
    for dc in ("12", "17"):
        game = table()
        mira = hero(game, "Mira", (4, 5))
        orc = monster(game, "Orc", (5, 5), aimed("Net", give("Restrained", escape=dc)))
        game.gm.do("use", token=orc, name="Net", target=mira)
        assert buttons(game.gm, mira)["Escape Net"]["hint"] == f"Athletics {dc}"
        seen.append((buttons(game.ana, mira), card(game.ana, "use", mira, "Escape Net")))
    assert seen[0] == seen[1]


def test_rests_are_offered_outside_a_fight_and_ready_in_one():
    game = table()
    fighter = ready_made(game, "fighter")
    monster(game, "Orc", (9, 5))
    rare = {"Short rest", "Long rest", "Ready", "Let Go", "Stabilise"}
    assert rare & {*buttons(game.ana, fighter)} == {"Short rest", "Long rest"}
    game.gm.do("damage", token=fighter, amount=5)
    game.ana.do(**buttons(game.ana, fighter)["Long rest"]["command"])
    assert game.hp(fighter) == game.state.tokens[fighter].max_hp
    game.gm.do("start_combat")
    assert rare & {*buttons(game.ana, fighter)} == {"Ready"}
    game.ana.do(**buttons(game.ana, fighter)["Ready"]["command"], token=fighter)
    assert buttons(game.ana, fighter)["Readied Longsword"]["mark"] == "diamond"


def shortcuts(seat, token):
    return [each["label"] for each in seat.ask("actions", token=token).get("shortcuts", ())]


def test_only_the_gm_is_reminded_of_legendary_actions_while_there_are_any():
    game = table()
    mira = hero(game, "Mira", (2, 2))
    tail = weapon("Tail", 0, damage("1")) | {"cost": "legendary"}
    dragon = monster(game, "Dragon", (3, 2), tail, legendary=2)
    assert shortcuts(game.gm, mira) == []
    game.gm.do("start_combat")
    for left in (2, 1):
        assert shortcuts(game.gm, mira) == [f"Dragon: {left} legendary"]
        assert shortcuts(game.ana, mira) == []
        game.gm.do("attack", token=dragon, name="Tail", target=mira, rolled=[1])
    assert shortcuts(game.gm, mira) == []
    game.gm.do("end_turn")
    assert shortcuts(game.gm, mira) == []
    game.gm.do("end_turn")
    assert shortcuts(game.gm, mira) == ["Dragon: 2 legendary"]


def test_the_next_of_a_group_is_one_that_has_not_acted():
    game = table()
    one, two, three = game.gm.do("place_creature", name="Wolf", at=(5, 5), count=3, linked=True)[
        "ids"
    ]
    game.gm.do("start_combat")
    assert shortcuts(game.gm, one) == ["Next: Wolf 2"]
    game.gm.do("use", token=two, name="Dodge")
    assert (shortcuts(game.gm, one), shortcuts(game.gm, three)) == (
        ["Next: Wolf 3"],
        ["Next: Wolf 1"],
    )
    game.gm.do("use", token=one, name="Dodge")
    assert shortcuts(game.gm, three) == []


def test_a_shared_sheet_is_shown_for_all_who_share_it():
    game = table()
    ids = game.gm.do("place_creature", name="Wolf", at=(5, 5), count=3, linked=True)["ids"]
    for shown in (True, False):
        game.gm.do("edit_token", token=ids[0], shown=shown)
        assert [game.state.tokens[each].shown for each in ids] == [shown] * 3


def test_a_card_has_odds_only_for_the_option_that_rolls():
    game = table()
    goblin = game.gm.do("place_creature", name="Goblin Warrior", at=(5, 5))["id"]
    assert card(game.gm, "use", goblin, "Nimble Escape", option="Disengage")["confirm"] == "Use it"
    assert "to succeed" in card(game.gm, "use", goblin, "Nimble Escape", option="Hide")["confirm"]


def test_real_dice_are_offered_where_they_count():
    game = table()
    wind = buttons(game.ana, ready_made(game, "fighter"))["Second Wind"]
    assert (wind["needs"], wind["dice"]) == ("card", True)
    cleric = hero(
        game, "Oswin", (8, 8), spells=[{"name": "Hold Person"}], casting={"slots": [1, 1]}
    )
    assert not buttons(game.ana, cleric)["Hold Person"]["dice"]


def test_a_dying_hero_has_a_death_save_outside_a_fight():
    game = table()
    mira = hero(game, "Mira", (2, 2))
    assert "Death save" not in buttons(game.ana, mira)
    game.gm.do("damage", token=mira, amount=20)
    button = buttons(game.ana, mira)["Death save"]
    assert (button["urgent"], button["why_not"]) == (True, None)
    game.ana.do(**button["command"], token=mira)
    game.ana.answer(mira, "roll", rolled=[1])
    assert game.ana.view["tokens"][mira]["tags"] == ["✓0 ✗2"]


def test_one_who_only_answered_an_attack_is_offered_no_undo():
    game = table()
    mira = hero(game, "Mira", (2, 2))
    orc = monster(game, "Orc", (3, 2), aimed("Spit", save("dex", 30, damage("1"))))
    game.gm.do("use", token=orc, name="Spit", target=mira)
    game.ana.answer(mira, "roll")
    assert (game.ana.view["you"]["undo"], bool(game.gm.view["you"]["undo"])) == (None, True)


def test_brief_answers_lack_only_defaults():
    game = table()
    wizard = ready_made(game, "wizard")
    whole, brief = (game.ana.ask("reach", token=wizard, brief=it) for it in (False, True))
    assert [{"climb": False, "footing": 0} | it for it in brief["nodes"]] == whole["nodes"]
    whole, brief = (game.ana.ask("actions", token=wizard, brief=it) for it in (False, True))
    assert Bar.read(brief).as_json() == whole
    assert len(json.dumps(brief)) < len(json.dumps(whole))
