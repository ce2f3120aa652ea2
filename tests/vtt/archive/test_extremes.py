"""Every table that can be built exports and imports."""

from contextlib import suppress
from random import Random
from typing import Literal

import pytest

from combat.mat.geometry.grid import Cell
from combat.model import Model
from combat.refusal import Refusal
from combat.table.checks.bounds import _bounds_of
from combat.table.checks.integrity import IntegrityFault
from combat.table.engine.requests import Command
from tests.random_play.extremes import go_to_extremes
from tests.support.game import Game, draft_of
from tests.support.sweeps import sweep
from tests.vtt.archive.campaigns import RUNS, files_of_game, read_in, snapshot, zipped


def assert_imports(game, folder):
    assert snapshot(read_in(folder, zipped(files_of_game(game)))) == snapshot(game.state)


@pytest.mark.parametrize("kind", RUNS)
@pytest.mark.parametrize("seed", sweep(range(5)))
def test_random_play_with_extreme_values_imports(tmp_path, monkeypatch, kind, seed):
    run = RUNS[kind](seed, 80)
    first = next(run)
    game = first if isinstance(first, Game) else first[0]
    accepted = go_to_extremes(monkeypatch, Random(seed))
    for token in [*game.state.tokens.values()] * 4:
        with suppress(Refusal):
            game.gm.do("edit_token", token=token.id, hp=9, max_hp=9, sheet=game.sheet(token.id))
    for _ in run:
        pass
    assert accepted
    assert_imports(game, tmp_path)


def test_a_hundred_of_the_largest_areas_import(tmp_path):
    game = Game(width=130, height=130)
    for number in range(100):
        game.gm.do("add_area", centre=[15 + number, 65], radius_ft=300)
    assert_imports(game, tmp_path)


@pytest.mark.slow
@pytest.mark.slow
def test_sixty_revealed_scenes_import_after_eight_players_split_their_sight(tmp_path):
    game = Game()
    for number in range(6):
        game.join(f"Player {number}")
    for _ in range(60):
        game.gm.do("add_scene", width=100, height=100)
        game.gm.do("configure", fog="sight")
        game.gm.do("paint", cells=[[x, x] for x in range(100)], features=["water_knee"])
        game.gm.do("reveal", everything=True)
    one_scene = len(game.entries[-1].changes)
    game.gm.do("configure", own_sight=True)
    assert len(game.entries[-1].changes) < 10 * one_scene + 60
    assert_imports(game, tmp_path)


def unchecked(game, *entities):
    """As an earlier Battlemat stored them."""
    draft = draft_of(game)
    draft.put(*entities)
    game.commit(draft.entry("an old command", {}))


def test_a_table_that_was_given_more_hp_than_a_sheet_takes_plays_on_and_imports(tmp_path):
    game = Game(rules="duel")
    game.add("Ogre", [3, 3])
    [ogre] = game.state.tokens.values()
    unchecked(game, ogre.but(hp=20_000_010, max_hp=20_000_010))
    game.gm.do("edit_token", token=ogre.id, hp_change=-5)
    assert game.hp(ogre.id) == 20_000_005
    assert_imports(game, tmp_path)


def test_a_pool_of_the_largest_heroes_leaves_a_table_that_imports(tmp_path):
    game = Game(rules="duel")
    for row, player in enumerate((game.ana, game.ben)):
        game.add("Hero", [1, row], player, hp=10_000_000)
    game.add("Ogre", [3, 3])
    with suppress(Refusal):
        game.gm.do("share_pool")
    assert_imports(game, tmp_path)


class Careless(Command):
    label = "a slip"
    type: Literal["careless"] = "careless"
    changes: dict | None

    def perform(self, draft):
        [token] = draft.tokens()
        if self.changes:
            draft.put(token.but(**self.changes))
        else:
            draft.drop(token)


@pytest.mark.parametrize(
    "changes",
    [{"max_hp": 0}, {"at": [40, 0]}, {"climb_from": [10**6, 0]}, {"sheet": {"wings": 2}}, None],
    ids=str,
)
def test_a_command_cannot_make_what_an_import_would_refuse(game, changes):
    game.gm.do("add_area", token=game.add("Ogre", [3, 3]), radius_ft=10)
    with pytest.raises(IntegrityFault):
        game.session.decide(game.gm.vantage.seat, Careless(changes=changes))


def test_a_table_that_has_a_fault_already_plays_on(game):
    ogre = game.add("Ogre", [3, 3])
    unchecked(game, game.state.tokens[ogre].but(sight_ft=601))
    game.gm.do("move", token=ogre, to=[4, 3])
    assert game.at(ogre) == (4, 3)


def test_a_new_field_that_holds_cells_is_bounded_with_no_more_said():
    class Novel(Model):
        trail: dict[str, tuple[tuple[str, Cell | None], ...]]

    _bounds_of(Novel).read(Novel(trail={"a": [("b", None), ("c", (3, 4))]}))
    with pytest.raises(Refusal, match=r"trail\.a\.0\.1\.0"):
        _bounds_of(Novel).read(Novel(trail={"a": [("b", (10**9, 0))]}))
