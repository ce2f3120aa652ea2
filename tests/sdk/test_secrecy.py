"""What is sent to a seat can be built only from what that seat knows."""

import subprocess
import sys

import pytest
from brawl import Brawl

from combat import sdk
from combat.sdk.testing import Game
from tests.support.game import draft_of
from tests.support.server import ROOT

HEAD = """
from combat import sdk
from combat.table.views.view import view

def leaks(draft: sdk.Draft, known: sdk.Known, step: sdk.Step, action: sdk.Action) -> None:
    rules, token = draft.rules, draft["a"]
    view(draft.known()), action.preview(draft.known()), rules.bar(draft.known(draft.seat), token)
"""
LEAKS = [
    "view(draft)",
    "action.preview(draft)",
    "action.check(draft.snapshot())",
    "step.offer(draft, 'a')",
    "step.title(draft)",
    "rules.bar(draft, token)",
    "known.state",
    "known.known(draft.seat)",
    "known.witnesses([token])",
    "sdk.Result({'hp': token.hp})",
    "sdk.play(draft, [{'hp': token.hp}])",
    "draft.cue({'hp': token.hp})",
]


@pytest.mark.slow
def test_mypy_rejects_each_way_from_the_truth_to_a_seat(tmp_path):
    source = tmp_path / "leaks.py"
    source.write_text(HEAD + "".join(f"    {line}\n" for line in LEAKS))
    command = [sys.executable, "-m", "mypy", "--no-error-summary", str(source)]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    rejected = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    first = HEAD.count("\n") + 1
    assert rejected == set(range(first, first + len(LEAKS))), said


@pytest.fixture
def game():
    game = Game(Brawl())
    game.thug = game.add("Thug", (2, 1), hp=77, sheet={"guard": 88}, initiative=66)
    game.lurker = game.add("Lurker", (5, 5), hidden=True)
    game.gm.do("start_combat")
    return game


def test_a_monster_is_known_by_its_looks_alone(game):
    thug = game.ana.vantage[game.thug]
    assert (thug.name, thug.at, thug.down) == ("Thug", (2, 1), False)
    assert (thug.hp, thug.max_hp, thug.initiative, thug.sheet["guard"]) == (1, 1, None, 12)
    game.gm.do("edit_token", token=game.thug, shown=True)
    assert game.ana.vantage[game.thug].sheet["guard"] == 88


def test_a_hidden_token_is_a_blank(game):
    known = game.ana.vantage
    assert known.find(game.lurker) is None
    assert (known[game.lurker].name, known[game.lurker].at) == ("Something", (0, 0))
    assert [token.id for token in known.tokens()] == [game.thug]
    assert [slot.token for slot in known.fight.slots] == [game.thug]


def test_a_token_without_its_secrets_is_never_stored(game):
    with pytest.raises(TypeError, match="Take it from the draft"):
        draft_of(game).put(game.ana.vantage[game.thug].but(name="Bully"))


def test_a_line_for_nobody_reaches_nobody(game):
    draft = draft_of(game)
    draft.tell("The password", to=sdk.both((game.ana.id,), (game.ben.id,)))
    game.commit(draft.entry("a line", {}))
    assert "The password" not in game.ana.log + game.ben.log
