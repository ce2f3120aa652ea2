"""A hero, a library or a scene goes from one table to another, under any rules."""

from itertools import product

import pytest

from combat.limits import MAX_TOKEN_NOTES
from combat.refusal import Refusal
from combat.rules import listed
from combat.table.commands.bundles.adding import AddBundle
from combat.table.commands.bundles.bundle import Bundle
from combat.table.commands.bundles.saving import hero_bundle, library_bundle, scene_bundle
from combat.table.commands.tokens.fields import is_played
from combat.table.state.state import entities_of, on_scene
from tests.support.game import Game
from tests.vtt.archive.campaigns import RUNS, random_game


def add(player, bundle):
    """By way of JSON, as a file goes."""
    game, command = player.game, AddBundle(bundle=Bundle.read(bundle.as_json()), pictures={})
    return game.commit(game.session.decide(player.vantage.seat, command))


def refusal_of(player, bundle):
    with pytest.raises(Refusal) as raised:
        add(player, bundle)
    return raised.value.message


def hero_of(game, player=None, name="Mira", **fields):
    token = game.add(name, (3, 3), player or game.ana, **fields)
    return hero_bundle((player or game.ana).vantage, token)


def scene_of(game):
    return scene_bundle(game.gm.vantage, game.gm.vantage.seat.scene)


def all_in(game):
    return {(each.collection, each.id): each for each in entities_of(game.state)}


@pytest.mark.parametrize(("source", "target"), list(product(listed(), repeat=2)))
def test_a_demo_goes_to_a_table_of_any_rules_and_is_played_there(source, target):
    old, new = Game(rules=source, demo=True, players=False), Game(rules=target, seed=1)
    tokens = list(old.state.tokens.values())
    for token in tokens:
        old.gm.do("save_token", token=token.id, name=token.name)
    hero = next(token for token in tokens if token.unclaimed)

    made = add(new.gm, hero_bundle(old.gm.vantage, hero.id))
    new.ana.do("claim_token", token=made["id"])
    came = new.state.tokens[made["id"]]
    kept = {"name", "size", "icon", "max_hp", "move_points", "gait", "darkvision_ft"}
    assert came.model_dump(include=kept) == hero.model_dump(include=kept)
    if source == target != "plain":
        assert (came.sheet, made["lost"]) == (hero.sheet, [])
    for lost in made["lost"]:
        assert all(f"\n{title}" in came.notes for title in lost["what"])
        assert lost["what"][0] in " ".join(made["warnings"])
    assert new.ana.ask("stat_block", token=came.id)["title"] == hero.name

    saved = add(new.gm, library_bundle(old.gm.vantage))["ids"]
    assert len(saved) == len(old.state.library)
    scene = add(new.gm, scene_of(old))["scene"]
    monsters = on_scene(new.state.tokens, scene)
    assert [it.name for it in monsters] == [it.name for it in tokens if not is_played(it)]
    new.gm.do("send_players", scene=scene)
    new.gm.do("place_saved", saved=saved[-1], at=monsters[0].at, anyway=True)
    new.gm.do("start_combat")
    for token in new.gm.view["tokens"]:
        assert new.gm.ask("stat_block", token=token)


def test_a_fifth_edition_goblin_attacks_under_the_standard_rules_and_back():
    fifth, standard, again = Game(rules="fifth"), Game(), Game(rules="fifth")
    goblin = fifth.gm.do("place_creature", name="Goblin Warrior", at=[2, 2])["id"]
    made = add(standard.gm, hero_bundle(fifth.gm.vantage, goblin))
    token = standard.state.tokens[made["id"]]
    assert (token.hidden, token.max_hp, token.darkvision_ft) == (True, 10, 60)
    assert (token.sheet["defence"], token.sheet["initiative"]) == (15, "1d20+2")
    attacks = [(it["name"], it["attack"], it["damage"]) for it in token.sheet["attacks"]]
    assert attacks == [("Scimitar", "1d20+4", "1d6+2"), ("Shortbow", "1d20+4", "1d6+2")]
    assert "Nimble Escape" in token.notes
    assert "Numbers" in made["lost"][0]["what"]

    back = add(again.gm, hero_bundle(standard.gm.vantage, token.id))["id"]
    victim = again.add("Victim", (again.at(back)[0] + 1, again.at(back)[1]), hp=30)
    again.gm.do("edit_token", token=back, hidden=False)
    blow = again.gm.do("attack", token=back, target=victim, name="Scimitar", rolled=[10, 3])
    assert (blow["total"], blow["damage"]) == (14, 5)


def from_the_demo(source, name, target):
    old, new = Game(rules=source, demo=True, players=False), Game(rules=target)
    [token] = (each for each in old.state.tokens.values() if each.name == name)
    made = add(new.gm, hero_bundle(old.gm.vantage, token.id))
    return new, new.state.tokens[made["id"]], " ".join(made["warnings"])


@pytest.mark.parametrize(
    ("source", "name", "target", "line"),
    [
        (
            "fifth",
            "Young White Dragon",
            "standard",
            "(recharge 5–6) 30 ft cone, Con 15 or 9d8 cold",
        ),
        ("fifth", "Mira", "duel", "Fire Bolt: 1d20+7 to hit, 120 ft, 2d10 fire"),
        ("fifth", "Mira", "standard", "You create three glowing darts"),
        ("fifth", "Brann", "standard", "Second Wind: 3 (one at a short rest)"),
        ("standard", "Mira", "fifth", "20 ft burst, within 150 ft, difficulty 14, 6d6 damage"),
        ("standard", "Mira", "fifth", "Mend: heals 2d4+2, reach 30 ft"),
        ("duel", "Oriel", "plain", "Thundaga: 5d6+32 +6 magus, 40 mana, reach 6, radius 1"),
        ("ffd6", "Ysolde", "duel", "Fire: 28 + 2d6 fire, 6 MP, slow, Medium range"),
    ],
)
def test_a_power_is_noted_in_the_words_of_its_stat_block(source, name, target, line):
    assert line in from_the_demo(source, name, target)[1].notes


def test_a_spell_attack_works_under_other_rules_and_the_rest_of_it_is_noted():
    _, mira, told = from_the_demo("fifth", "Mira", "standard")
    bolt = next(each for each in mira.sheet["attacks"] if each["name"] == "Fire Bolt")
    assert (bolt["attack"], bolt["damage"], bolt["reach_ft"]) == ("1d20+7", "2d10", 120)
    assert "Rules text is shortened" in told

    game, mira, told = from_the_demo("standard", "Mira", "fifth")
    victim = game.add("Victim", (mira.at[0] + 3, mira.at[1]), hp=30)
    blow = game.gm.do("attack", token=mira.id, target=victim, name="Frost ray", rolled=[10, 3, 4])
    assert (blow["total"], blow["damage"]) == (16, 7)
    assert "Chilled for 1 round" in mira.notes
    assert "in the notes: Frost ray." in told
    assert "shortened" not in told


def test_an_attack_that_becomes_the_basic_one_is_offered_once():
    game, dragon, _ = from_the_demo("fifth", "Young White Dragon", "standard")
    buttons = game.rules.bar(game.gm.vantage, dragon).buttons
    assert [each.label for each in buttons if each.needs == "target"] == ["Rend"]
    [actions, _] = game.gm.ask("stat_block", token=dragon.id)["parts"][-2:]
    assert [each["name"] for each in actions["entries"]] == ["Rend"]


def test_what_full_notes_have_no_room_for_is_named():
    hero = hero_of(Game(rules="ffd6"), sheet={"level": 40}, notes="a" * MAX_TOKEN_NOTES)
    made = add(Game().ana, hero)
    assert made["warnings"][1:] == ["There was no room in the notes for: Level."]


def test_a_taken_name_is_numbered_but_one_that_players_do_not_know_is_not_taken(game):
    mira = hero_of(Game())
    game.add("Mira", (9, 9), hidden=True)
    assert add(game.ana, mira)["summary"] == "You play Mira."
    made = add(game.ben, mira)
    assert made["summary"] == "You play Mira 2."
    assert made["warnings"] == ["It is called Mira 2, since Mira is here already."]
    assert add(game.gm, mira)["summary"] == "Mira 3 waits for a player."
    wolf = game.add("Wolf 1", (7, 7))
    assert (
        add(game.gm, hero_bundle(game.gm.vantage, wolf))["summary"]
        == "Wolf 2 is on the mat, hidden."
    )


def test_a_defence_means_nothing_where_successes_are_counted():
    fifth, pool = Game(rules="fifth"), Game()
    pool.set(attack_roll="pool")
    made = add(pool.ana, hero_of(fifth, sheet={"ac": 18}))
    assert (pool.sheet(made["id"])["defence"], made["lost"][0]["what"]) == (10, ["AC"])


def test_a_level_that_the_rules_do_not_have_is_named_and_noted():
    ffd6, duel = Game(rules="ffd6"), Game(rules="duel")
    made = add(duel.ana, hero_of(ffd6, sheet={"level": 40, "mp": 12}, notes="Owes 5 gil"))
    hero = duel.state.tokens[made["id"]]
    assert (hero.sheet["level"], hero.sheet["mana"]) == (1, 12)
    assert hero.notes == "Owes 5 gil\n\nFrom its FFd6 sheet:\nLevel: 40"
    assert made["lost"] == [{"name": "Mira", "what": ["Level"]}]


def test_bars_go_by_their_names():
    old, new = Game(rules="plain"), Game(rules="plain")
    old.set(gauges=[{"name": "Luck"}, {"name": "Stress"}])
    new.set(gauges=[{"name": "Stress"}])
    mira = old.add("Mira", (3, 3), old.ana)
    old.ana.do("set_gauge", token=mira, name="Luck", value=2)
    old.ana.do("set_gauge", token=mira, name="Stress", value=7, most=12)
    made = add(new.ana, hero_bundle(old.ana.vantage, mira))
    hero = new.token(made["id"])
    assert [(it["name"], it["value"], it["most"]) for it in hero["gauges"]] == [("Stress", 7, 12)]
    assert hero["notes"].endswith("Luck: 2 of 10")


def test_a_wizard_comes_rested_with_the_entries_that_it_needs():
    old, new = Game(rules="fifth"), Game(rules="fifth")
    plan = {"class": "wizard", "level": 5, "owner": old.ana.id}
    wizard = old.gm.do("add_hero", name="Mira", at=[3, 3], **plan)["id"]
    whole = old.state.tokens[wizard]
    spells = [{"name": "Aid"}, {"name": "Fire Bolt"}]
    old.gm.do("edit_token", token=wizard, sheet={"spells": spells})
    old.ana.do("cast", token=wizard, name="Aid", target=wizard)
    old.gm.do("damage", token=wizard, amount=9)
    assert old.state.tokens[wizard].max_hp == whole.max_hp + 5

    made = add(new.ben, hero_bundle(old.ana.vantage, wizard))
    hero = new.state.tokens[made["id"]]
    assert (hero.hp, hero.max_hp) == (whole.max_hp, whole.max_hp)
    assert (hero.conditions, hero.details, hero.owner) == ((), {}, new.ben.id)
    assert {"hero:wizard:5", "spell:aid"} <= new.state.references.keys()
    new.ben.do("cast", token=hero.id, name="Aid", target=hero.id)


def test_a_file_supplies_only_the_entries_that_the_server_lacks():
    old, new = Game(rules="fifth"), Game(rules="fifth")
    goblin = old.gm.do("place_creature", name="Goblin Warrior", at=[2, 2])["id"]
    bundle = hero_bundle(old.gm.vantage, goblin)
    [token], [entry] = bundle.entities.tokens, bundle.entities.references
    weak = entry.but(figures=entry.figures | {"ac": 1})

    def with_(**held):
        return bundle.but(entities=bundle.entities.but(**held))

    assert "uses its own: goblin warrior" in add(new.ana, with_(references=[weak]))["warnings"][0]
    assert new.state.references[entry.id].figures["ac"] == 15
    unknown = [token.but(sheet={"creature": "Grue"})]
    assert "needs “grue”" in refusal_of(new.gm, with_(tokens=unknown))
    grue = add(new.gm, with_(tokens=unknown, references=[weak.but(id="creature:grue")]))["id"]
    assert new.rules.whole_sheet(new.gm.vantage, new.state.tokens[grue]).ac == 1


def test_a_player_saves_only_their_own_and_brings_one_as_they_would_make_one(game):
    lurker = game.add("Lurker", (9, 9), hidden=True)
    shown = game.add("Ogre", (7, 7), shown=True)
    for token, message in ((lurker, "no such token"), (shown, "not your token")):
        with pytest.raises(Refusal, match=message):
            hero_bundle(game.ana.vantage, token)
    hero = hero_of(game, side="monsters")
    assert "a hero already" in refusal_of(game.ana, hero)
    assert "only the GM can add" in refusal_of(game.ben, scene_of(game))
    game.gm.do("configure", sheets_locked=True)
    assert "locked the sheets" in refusal_of(game.ben, hero)
    game.gm.do("configure", sheets_locked=False)
    assert game.token(add(game.ben, hero)["id"])["side"] == "heroes"
    assert game.token(add(game.gm, hero)["id"])["unclaimed"]


def test_a_player_brings_nothing_that_only_the_gm_may_write():
    game = Game(rules="duel")
    bundle = hero_of(Game(rules="duel"))
    learned = [
        token.but(sheet=token.sheet | {"seen": ["Fire"]}) for token in bundle.entities.tokens
    ]
    made = add(game.ben, bundle.but(entities=bundle.entities.but(tokens=learned)))
    assert game.sheet(made["id"])["seen"] == []
    assert made["warnings"] == ["Not taken onto the sheet here: Skills it has seen."]


def test_a_library_keeps_both_creatures_of_one_name(game):
    game.gm.do("save_token", token=game.add("Wolf", (2, 2)))
    made = add(game.gm, library_bundle(game.gm.vantage))
    assert [each.token.name for each in game.state.library.values()] == ["Wolf", "Wolf 2"]
    assert made["warnings"][0].endswith("Wolf 2.")


def test_a_scene_comes_whole_and_unseen_under_new_ids_and_one_undo_takes_it_back(game):
    cellar = game.gm.do("add_scene", name="Cellar")["id"]
    first = game.gm.do("generate_map", kind="dungeon", size="small", seed=3)["id"]
    game.gm.do("send_players", scene=first)
    at = game.state.scenes[first].entrance
    game.add("Mira", at, game.ana)
    wolves = game.gm.do("add_token", name="Wolf", at=at, count=2, linked=True, anyway=True)["ids"]
    game.gm.do("add_condition", token=wolves[0], name="Invisible")
    game.gm.do("set_height", cells=[at], feet=5)
    game.gm.do("add_light", at=at)
    game.gm.do("add_trap", cells=[at], text="Pit")
    game.gm.do("add_passage", at=at, scene=cellar, to=[1, 1])
    game.gm.do("start_combat")
    before, seen, old = all_in(game), game.ana.view, scene_of(game)

    made = add(game.gm, old)
    assert made["warnings"] == [
        "Players’ tokens stayed behind: Mira.",
        "1 passage to other scenes stayed behind.",
    ]
    assert game.ana.view | {"seq": 0} == seen | {"seq": 0}
    added = [each for key, each in all_in(game).items() if key not in before]
    assert not {each.collection for each in added} & {"fights", "explored", "known_walls", "seats"}
    assert all(each.id not in str([it.as_json() for it in added]) for each in old.entities.entities)

    def bare(bundle, name):
        ties = {"id", "scene", "part_of", "turn_group", "sheet_group", "name"}
        return sorted(it.model_dump_json(exclude=ties) for it in getattr(bundle.entities, name))

    copy = scene_of(game)
    for name in ("scenes", "terrain", "walls", "props", "lights", "notes", "zones", "tokens"):
        assert bare(copy, name) == bare(old, name) != [], name
    one, other = copy.entities.tokens
    assert one.invisible
    assert one.sheet_group == other.sheet_group != old.entities.tokens[0].sheet_group
    game.gm.do("undo")
    assert all_in(game) == before


@pytest.mark.parametrize("kind", RUNS)
def test_the_scenes_of_random_play_go_to_their_own_table_and_to_other_rules(kind):
    game, other = random_game(kind, 1, 40), Game(rules="fifth", seed=9)
    for scene in list(game.state.scenes):
        bundle = scene_bundle(game.gm.vantage, scene)
        for table in (game, other):
            added = add(table.gm, bundle)["scene"]
            assert len(on_scene(table.state.tokens, added)) == len(bundle.entities.tokens)
            assert len(table.gm.view["walls"]) == len(bundle.entities.walls)
