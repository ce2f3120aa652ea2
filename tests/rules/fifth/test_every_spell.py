"""All of the compendium's spells, each played the same way."""

import pytest

from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.spells import listed, rows_of, spell
from combat.sdk.testing.properties import check_export, check_replay
from combat.table.state.entities import KINDS
from tests.coverage_fifth import spells as coverage
from tests.coverage_fifth.spell_figures import faults
from tests.support.fifth import hero, monster, table, tally
from tests.support.fifth_spells import answer_all, mage, tries

LEVELS = range(10)
OGRE = (6, 5)


def of_level(level):
    return [each["name"] for each in listed(level=level)]


def skirmish(name, fog="off", **plan):
    game = table(**plan)
    game.gm.do("configure", fog=fog) if fog != "off" else None
    mira = mage(game, name)
    bran = hero(game, "Bran", (7, 6), owner=game.ben, hp=300, initiative=15)
    ogre = monster(game, "Ogre", OGRE, hp=300)
    game.gm.do("start_combat")
    return game, mira, bran, ogre


def use_what_it_granted(game, token, target):
    for held in game.state.tokens[token].conditions:
        for granted in held.details.get("grants", ()):
            if granted.get("cost") != "passive" and token in game.state.tokens:
                aim = {"target": target} if granted.get("aim", "self") != "self" else {}
                refusal = tries(
                    game.gm, "use", token=token, name=granted["name"], anyway=True, **aim
                )
                assert refusal is None or "has no “" in refusal.message, (granted["name"], refusal)
                answer_all(game)


def differences(state, other):
    return [kind for kind in KINDS if getattr(state, kind) != getattr(other, kind)]


def play(name, level, aim, **plan):
    game, mira, _, ogre = skirmish(name, **plan)
    start = game.state
    fields = {"target": ogre} if aim == "target" else {"centre": OGRE}
    if aim == "centre" and spell(name).aim == "place":
        fields = {"centre": (5, 6)}
    game.gm.do("cast", token=mira, name=name, level=level, anyway=True, **fields)
    answer_all(game)
    assert tally(game, mira).get("spent", {}) == ({f"slot {level}": 1} if level else {})
    for _ in range(3):
        game.gm.do("end_turn")
        answer_all(game)
    if not game.state.tokens[ogre].away:
        use_what_it_granted(game, mira, ogre)
    if "Concentrating" in game.conditions(mira):
        game.gm.do("remove_condition", token=mira, name="Concentrating")
        answer_all(game)
        assert (len(game.state.zones), len(game.state.walls), len(game.state.tokens)) == (0, 0, 3)
    assert not any("is not laid" in line for line in game.gm.log)
    return game, start


@pytest.mark.parametrize("level", LEVELS)
def test_every_spell_is_cast_played_on_and_undone(level):
    for name in of_level(level):
        for slot, aim in ((level, "target"), (level and min(level + 2, 9), "centre")):
            try:
                game, start = play(name, slot, aim)
                while differences(game.state, start):
                    game.gm.do("undo", anyone=True)
            except Exception as error:
                error.add_note(f"{name}, at level {slot}, by {aim}")
                raise
            assert game.state.fights == start.fights, name


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_every_spell_plays_on_hexes_under_fog_and_is_stored_whole(level):
    for name in of_level(level):
        game, _ = play(name, level, "target", grid="hex_pointy", fog="sight")
        check_replay(game)
        check_export(game)


def _seen_by_ana(name, lurker):
    game = table()
    mira, ogre = mage(game, name), monster(game, "Ogre", OGRE, hp=300)
    hidden = monster(game, "Lurker", (6, 4), hp=300, hidden=True, initiative=1)
    if not lurker:
        game.gm.do("remove_token", token=hidden)
    game.gm.do("start_combat")
    # Whoever rolls first, everyone rolls the same.
    game.rolls(*[2] * 400)
    result = game.ana.do("cast", token=mira, name=name, target=ogre, anyway=True)
    waiting = game.waiting
    answer_all(game)
    game.gm.do("end_turn")
    answer_all(game)
    assert hidden not in str(game.ana.view)
    return (
        result and result | {"pending": "pending" in result},
        waiting,
        game.ana.log,
        game.conditions(mira),
    )


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_learns_nothing_of_a_hidden_creature_that_a_spell_catches(level):
    spreads = [
        it for it in of_level(level) if spell(it).area or "around" in str(spell(it).as_json())
    ]
    for name in spreads:
        assert _seen_by_ana(name, lurker=True) == _seen_by_ana(name, lurker=False), name


def test_every_row_is_for_a_spell_of_its_level():
    levels = {key: entry["level"] for key, entry in entries("spells").items()}
    assert len(levels) == 339
    assert all(levels[key] == level for level in LEVELS for key in rows_of(level))


def test_the_figures_of_every_row_agree_with_its_text():
    names = [each["name"] for each in listed() if each["automated"]]
    assert {name: found for name in names if (found := faults(name))} == {}


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("Fireball", "(8+up)d6", "(7+up)d6"),
        ("Fireball", "(8+up)d6", "(8+2*up)d6"),
        ("Fireball", "(8+up)d6", "8d6"),
        ("Fireball", '"fire"', '"cold"'),
        ("Fireball", '"dex"', '"con"'),
        ("Fireball", '"20"', '"15"'),
        ("Fireball", '"half":true', '"half":false'),
        ("Cure Wounds", "(2+2*up)d8", "(1+up)d8"),
        ("Fire Bolt", "(tier)d10", "1d10"),
        ("Hold Person", '"1+up"', '"1"'),
    ],
)
def test_a_wrong_figure_would_be_found(name, right, wrong):
    feature = spell(name).but(text="")
    changed = feature.model_validate_json(feature.model_dump_json().replace(right, wrong))
    assert faults(name, changed)


@pytest.mark.slow
def test_coverage_is_at_least_as_documented():
    castable, early, overall, _, _ = coverage.rows()
    assert castable[1:] == (339, 339, [])
    assert early[3] == ["Druidcraft", "Elementalism", "Purify Food and Drink"]
    assert overall[1] / overall[2] >= 0.85
