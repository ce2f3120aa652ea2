"""The bestiary: looking creatures up, placing them, and what their traits and riders do."""

from pathlib import Path

import pytest

from combat.rules.fifth.content import bestiary
from combat.rules.fifth.content.icons import icon_for
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.creatures.combatant import Combatant
from tests.coverage_fifth import creatures
from tests.coverage_fifth.playing import arena, dummy_for, use
from tests.support.fifth import aimed, damage, give, hero, save, table, tally, turn_of, weapon
from tests.support.stat_blocks import BOOK_2014, NEWTS

ROOT = Path(__file__).parents[3]
REFERENCE = ROOT.parent / "shared" / "srd"
SPELL = aimed("Daze", save("wis", 15, give("Stunned")), level=0)


def place(game, name, at=(1, 0), **fields):
    return game.gm.do("place_creature", name=name, at=at, initiative=10, **fields)["id"]


def placed(game, name):
    token = place(game, name)
    return game.state.tokens[token]


def duel(name, *features, at=(1, 0)):
    """Mira has AC 10 and 200 HP, and the GM rolls her saves without being asked."""
    game = table()
    sheet = {"manners": {"Saving throws": "always"}}
    game.mira = hero(game, "Mira", (0, 0), weapon(), *features, hp=200, **sheet)
    if "\n" in name:
        saved = game.gm.do("read_creature", text=name)["saved"]
        game.foe = game.gm.do("place_saved", saved=saved, at=at)["id"]
    else:
        game.foe = place(game, name, at)
    return game


def act(game, name, *faces, **fields):
    game.rolls(*faces)
    aim = {} if fields.keys() & {"centre", "option"} else {"target": game.mira}
    return game.gm.do("use", token=game.foe, name=name, **aim, **fields)


def hurt(game, amount, kind):
    game.gm.do("damage", token=game.foe, amount=amount, kind=kind)


def test_a_group_is_numbered_and_stores_only_its_name():
    game = table()
    ids = game.gm.do("place_creature", name="goblin  WARRIOR", at=(5, 5), count=8)["ids"]
    goblins = [game.state.tokens[each] for each in ids]
    assert [each.name for each in goblins] == [f"Goblin Warrior {n}" for n in range(1, 9)]
    first = goblins[0]
    assert (first.hp, first.size, first.icon, first.darkvision_ft) == (10, "small", "goblin", 60)
    assert (first.sheet, first.turn_group) == ({"creature": "Goblin Warrior"}, None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("goblin", "Goblin Warrior"), ("goblins", "Goblin Warrior"), ("Owlbare", "Owlbear")],
)
def test_an_unknown_name_gets_a_suggestion(typed, meant):
    said = table().gm.refused("invalid", "place_creature", name=typed, at=(0, 0))
    assert f"Did you mean “{meant}”" in said


@pytest.mark.parametrize(
    "name", ["Wolves/Wolf", "zombies/Zombie", "harpies/Harpy", "Dire Wolves/Dire Wolf",
             "goblin warriors/Goblin Warrior", "octopuses/Octopus", "goblin bosses/Goblin Boss",
             "swarms of bats/Swarm of Bats", "liches/Lich", "werewolves/Werewolf"]
)  # fmt: skip
def test_a_plural_places_its_creature(name):
    game, (typed, meant) = table(), name.split("/")
    assert placed(game, typed).name == meant


def test_a_creature_of_the_library_is_placed_by_its_name():
    game = table()
    game.gm.do("read_creature", text=NEWTS["plain"])
    newt = placed(game, "mire newt")
    assert (newt.name, newt.hp, newt.side, newt.initiative) == ("Mire Newt", 30, "monsters", 10)
    played = place(game, "Mire Newts", (6, 6), owner=game.ana.id)
    assert game.state.tokens[played].side == "heroes"
    said = game.gm.refused("invalid", "place_creature", name="Mire Nwet", at=(0, 0))
    assert "Did you mean “Mire Newt”" in said


def test_what_is_left_by_hand_is_named_in_our_own_words():
    sheets = map(bestiary.creature, entries("creatures"))
    assert [it.by_hand for sheet in sheets for it in sheet.features if "“" in it.by_hand] == []


def test_the_bestiary_is_searched_by_name_type_and_challenge():
    def names(**fields):
        return [each["name"] for each in table().gm.ask("bestiary", **fields)["creatures"]]

    assert len(names()) == 330
    assert (names(search="wolf")[0], names(search="goblins")[0]) == ("Wolf", "Goblin Warrior")
    assert names(search="red young") == ["Young Red Dragon"]
    assert names(kind="Undead", challenge=0.25) == ["Skeleton", "Zombie"]


def test_a_player_looks_up_nothing():
    game = table()
    saved = game.gm.do("read_creature", text=NEWTS["plain"])["saved"]
    asked = [("creature", {"saved": saved}), ("creature", {"name": "Wolf"}), ("bestiary", {})]
    for query, fields in [*asked, ("encounter", {}), ("reading", {"text": NEWTS["plain"]})]:
        with pytest.raises(Exception, match="Only the GM"):
            game.ana.ask(query, **fields)
    assert "Newt" not in str(game.ana.view)


def test_a_reading_shows_each_part_beside_its_text_and_saves_nothing():
    game = table()
    bite, spit = game.gm.ask("reading", text=NEWTS["plain"])["parts"]
    assert bite["text"].startswith("Bite. Melee Weapon Attack: +5")
    assert bite["read"] == "reach 10 ft, +5 to hit, 2d6+3 piercing"
    assert spit["read"].endswith("15 ft cone, DC 12 Dexterity save, 2d6 acid, half on a success")
    assert not game.state.library


def test_pasting_again_replaces_unless_it_is_given_another_name():
    game = table()
    first, again = (game.gm.do("read_creature", text=NEWTS["plain"]) for _ in range(2))
    other = game.gm.do("read_creature", text=NEWTS["plain"], name="Old Newt")
    assert (again["saved"], again["replaced"], other["replaced"]) == (first["saved"], True, False)


def test_an_encounter_counts_the_living_against_the_party():
    game = duel("Ogre")
    hero(game, "Ash", (0, 5), level=3)
    place(game, "Wolf", (9, 9), count=5)
    game.gm.do("damage", token=place(game, "Troll", (15, 5)), amount=500)
    budgets = {"low": 650, "moderate": 975, "high": 1500}
    counts = {"xp": 700, "monsters": 6, "heroes": 2}
    assert game.gm.ask("encounter") == counts | {"budgets": budgets, "difficulty": "moderate"}


def test_the_gaps_in_the_package_are_mended():
    def feature(creature, name):
        return next(each for each in bestiary.creature(creature).features if each.name == name)

    resisting = ("Adult Red Dragon", "Ancient Red Dragon", "Lich", "Tarrasque")
    assert [feature(it, "Legendary Resistance").limit.most for it in resisting] == [*"3446"]
    sizes = [bestiary.stat_block(it).size for it in ("mage", "swarm of bats", "tarrasque")]
    assert sizes == ["medium", "large", "gigantic"]
    assert feature("Goblin Boss", "Redirect Attack").text.endswith("instead.")
    assert feature("Wererat", "Hand Crossbow").attack.bonus == "5"
    assert bestiary.creature("Rakshasa").spells[-1].name == "Plane Shift"


def test_every_creature_has_an_icon_that_exists():
    icons = {icon_for(it["name"], it["creature_type"]) for it in entries("creatures").values()}
    assert icons <= {path.stem for path in (ROOT / "static" / "icons").iterdir()}


@pytest.mark.parametrize(("damage_roll", "face", "hp"), [(6, 11, 1), (6, 10, 0)])
def test_a_zombie_with_2_hp_hit_for_9_saves_against_14(damage_roll, face, hp):
    game = duel("Zombie")
    game.gm.do("edit_token", token=game.foe, hp=2)
    game.rolls(15, damage_roll, face)
    game.ana.do("attack", token=game.mira, target=game.foe)
    assert game.hp(game.foe) == hp
    assert "against 14" in "".join(game.gm.log)


def test_radiant_damage_gives_a_zombie_no_save():
    game = duel("Zombie")
    game.rolls(20)
    hurt(game, 15, "radiant")
    assert game.hp(game.foe) == 0


def test_a_wolf_with_an_ally_has_advantage_and_knocks_prone():
    game = duel("Wolf")
    place(game, "Wolf", (0, 1))
    assert act(game, "Bite", 2, 15, 3)["total"] == 19
    assert game.conditions(game.mira) == ["Prone"]


def test_a_goblin_deals_more_with_advantage():
    game = duel("Goblin Warrior")
    assert act(game, "Scimitar", 15, 3)["damage"] == 5
    assert act(game, "Scimitar", 15, 15, 3, 4, edge="advantage")["damage"] == 9


def test_nimble_escape_is_a_bonus_action():
    game = duel("Goblin Warrior")
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    act(game, "Nimble Escape", option="Disengage")
    assert game.conditions(game.foe) == ["Disengaged"]
    assert act(game, "Scimitar", 15, 3)["hit"]


def test_a_grapple_restrains_until_it_is_escaped():
    game = duel("Crocodile")
    act(game, "Bite", 15, 1)
    assert game.conditions(game.mira) == ["Grappled", "Restrained"]
    game.ana.do("use", token=game.mira, name="Escape Bite", rolled=[11])
    assert game.conditions(game.mira) == ["Grappled", "Restrained"]
    game.ana.do("use", token=game.mira, name="Escape Bite", rolled=[12])
    assert game.conditions(game.mira) == []


def test_the_swallowed_take_damage_as_the_swallowers_turn_starts():
    game = duel("Behir")
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    act(game, "Constrict", 1, *[1] * 5)
    act(game, "Swallow", 1)
    assert [it.split()[0] for it in game.conditions(game.mira)] == [
        *("Swallowed", "Blinded", "Restrained")
    ]
    turn_of(game, game.mira)
    game.rolls(*[2] * 6)
    turn_of(game, game.foe)
    assert game.hp(game.mira) == 200 - 11 - 12


def swallowed_by(name, *bite):
    game = duel(name)
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    act(game, "Bite", 15, *bite)
    game.gm.do(
        "edit_token", token=game.mira, hp=200, **({"size": "small"} if "Frog" in name else {})
    )
    if name != "Purple Worm":
        turn_of(game, game.mira)
        turn_of(game, game.foe)
    act(game, "Swallow", *[1] * (name == "Purple Worm"))
    return game


def test_the_swallowed_go_along_fight_from_inside_and_come_out_prone():
    game = swallowed_by("Purple Worm", 1, 1, 1)
    assert game.conditions(game.mira) == ["Swallowed", "Blinded", "Restrained"]
    assert "no longer" not in game.gm.log[-1]
    game.gm.do("move", token=game.foe, to=(8, 0))
    assert game.at(game.mira) == (8, 0)
    turn_of(game, game.mira)
    game.rolls(19, 19, 1)
    assert game.gm.do("attack", token=game.mira, name="Sword", target=game.foe)["hit"]
    hurt(game, 999, "force")
    assert game.conditions(game.mira) == ["Prone"]


def test_a_toad_digests_as_each_of_its_turns_ends():
    game = swallowed_by("Giant Toad", 1, 1, 1)
    for hp in (194, 188):
        game.rolls(2, 2, 2)
        turn_of(game, game.mira)
        assert game.hp(game.mira) == hp
        turn_of(game, game.foe)


def test_a_frog_spits_its_meal_out_as_its_next_turn_ends():
    game = swallowed_by("Giant Frog", 1)
    turn_of(game, game.mira)
    assert (game.hp(game.mira), len(game.conditions(game.mira))) == (200, 3)
    turn_of(game, game.foe)
    game.rolls(2, 2)
    turn_of(game, game.mira)
    assert (game.hp(game.mira), game.conditions(game.mira)) == (196, ["Prone"])


@pytest.mark.parametrize(("face", "after"), [(10, ["Petrified"]), (11, [])])
def test_a_second_failure_petrifies(face, after):
    game = duel("Cockatrice")
    act(game, "Petrifying Bite", 15, 1, 1)
    assert game.conditions(game.mira) == ["Restrained"]
    game.gm.do("start_combat")
    game.rolls(face)
    game.gm.do("end_turn")
    assert game.conditions(game.mira) == after


@pytest.mark.parametrize(("face", "after"), [(8, ["Poisoned"]), (7, ["Poisoned", "Unconscious"])])
def test_failing_by_5_or_more(face, after):
    game = duel("Pseudodragon")
    act(game, "Sting", face, 1, 1)
    assert [it for it in game.conditions(game.mira) if it != "Prone"] == after


def test_a_charge_needs_a_run_up():
    game = duel("Boar", at=(5, 0))
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    game.gm.do("move", token=game.foe, to=(1, 0))
    assert (act(game, "Gore", 15, 1, 1)["damage"], game.conditions(game.mira)) == (3, ["Prone"])
    assert act(duel("Boar"), "Gore", 15, 1)["damage"] == 2


def test_a_vampires_bite_drains():
    game = duel("Vampire Spawn")
    hurt(game, 20, "fire")
    act(game, "Bite", 1, 1, 2, 2, 2)
    mira = game.state.tokens[game.mira]
    assert (mira.hp, mira.max_hp, game.hp(game.foe)) == (190, 194, 76)


def test_a_troll_regenerates_unless_it_was_burned():
    game = duel("Troll")
    game.gm.do("start_combat")
    for kind, hp in [("cold", 89), ("fire", 69), ("cold", 64)]:
        hurt(game, 20, kind)
        turn_of(game, game.foe)
        assert game.hp(game.foe) == hp
        turn_of(game, game.mira)
    hurt(game, 70, "cold")
    turn_of(game, game.foe)
    assert game.hp(game.foe) == 15


def test_a_breath_is_spent_until_it_recharges_and_multiattack_is_counted():
    game = duel("Young Red Dragon")
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    act(game, "Fire Breath", centre=(0, 0))
    turn_of(game, game.mira)
    game.rolls(4)
    turn_of(game, game.foe)
    said = game.gm.refused("spent", "use", token=game.foe, name="Fire Breath", centre=(0, 0))
    assert "not recharged" in said
    for _ in range(3):
        act(game, "Rend", 1)
    game.gm.refused("spent", "attack", token=game.foe, target=game.mira)


def test_legendary_actions_and_resistance():
    game = duel("Adult Red Dragon", SPELL)
    game.gm.do("start_combat")
    game.rolls(1)
    game.ana.do("use", token=game.mira, name="Daze", target=game.foe)
    game.gm.answer(game.foe, "Legendary Resistance")
    assert act(game, "Pounce", 10)["total"] == 24
    act(game, "Fiery Rays")
    spent = {"Legendary Resistance": 1, "Legendary actions": 2, "Fiery Rays": 1}
    assert (tally(game, game.foe)["spent"], game.conditions(game.foe)) == (spent, [])


def test_magic_resistance_gives_advantage_against_a_spell():
    game = duel("Imp", SPELL)
    game.rolls(1, 19)
    game.ana.do("use", token=game.mira, name="Daze", target=game.foe)
    assert game.conditions(game.foe) == []


@pytest.mark.parametrize(
    ("name", "face", "reaction"), [("Knight", 14, "Parry"), ("Mage", 14, "Shield")]
)
def test_a_reaction_turns_a_hit(name, face, reaction):
    game = duel(name)
    game.rolls(face)
    game.ana.do("attack", token=game.mira, target=game.foe)
    game.gm.answer(game.foe, reaction)
    assert game.hp(game.foe) == game.state.tokens[game.foe].max_hp
    assert tally(game, game.foe).get("spent") == (
        {"Protective Magic": 1} if name == "Mage" else None
    )


def test_a_death_burst_and_an_aura_hurt_those_near():
    game = duel("Magmin")
    game.rolls(1, 3, 3)
    hurt(game, 50, "cold")
    assert game.hp(game.mira) == 194
    game = duel("Azer Sentinel")
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    game.rolls(7)
    game.gm.do("end_turn")
    assert (game.hp(game.mira), game.state.tokens[game.foe].light_ft) == (193, 20)


def test_a_stench_is_saved_against_once():
    game = duel("Ghast")
    game.rolls(20)
    game.gm.do("start_combat")
    turn_of(game, game.foe)
    game.rolls(1)
    turn_of(game, game.mira)
    assert game.conditions(game.mira) == ["Immune to Stench"]


def test_lightning_heals_a_shambling_mound():
    game = duel("Shambling Mound")
    hurt(game, 30, "acid")
    hurt(game, 10, "lightning")
    assert game.hp(game.foe) == 90


def test_an_invisible_stalker_is_placed_invisible():
    game = duel("Invisible Stalker")
    assert game.state.tokens[game.foe].invisible


def test_a_pasted_creature_resists_only_what_is_not_magical():
    blade = weapon("Blade", 20, damage("10", "slashing"), tags=["weapon", "magic"])
    game = duel(BOOK_2014, blade, weapon("Club", 20, damage("10", "bludgeoning")))
    for name, hp in [("Club", 1202), ("Blade", 1192)]:
        game.ana.do("attack", token=game.mira, target=game.foe, name=name, rolled=[19])
        assert game.hp(game.foe) == hp


def test_a_pasted_creatures_riders_and_choices_play():
    game = duel(BOOK_2014)
    assert act(game, "Spear", 15, 8, option="Two hands", target=game.mira)["damage"] == 14
    act(game, "Claw", 15, 1, 1, 18)
    assert game.conditions(game.mira) == ["Prone"]


@pytest.mark.slow
@pytest.mark.parametrize("name", entries("creatures"))
def test_every_automated_feature_plays(name):
    game = arena("place_creature", name=name)
    me = Combatant(game.gm.vantage.known(), game.state.tokens[game.monster])
    dummy = dummy_for(game)
    game.gm.do("start_combat")
    own = [it for it in me.features if it.prepared or it.feature in me.sheet.features]
    assert own
    for held in (it for it in own if it.feature.effects):
        trial = game.branch()
        use(trial, held, dummy)
        assert held.feature.cost == "passive" or held.name in "".join(trial.gm.log)
        for _ in range(4):
            if not trial.state.prompts:
                trial.gm.do("end_turn", anyway=True)


@pytest.mark.slow
@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference files are not beside the project")
def test_the_coverage_meets_its_targets():
    placed, played, read, wrong = (done / of for _, done, of, _ in creatures.rows(REFERENCE))
    assert (placed, wrong) == (1, 0)
    assert min(played, read) >= 0.98
