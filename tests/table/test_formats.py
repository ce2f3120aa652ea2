"""Tables saved in each released format still open. These files are never regenerated."""

import json
from pathlib import Path

from combat.table import record
from tests.table.play import Sitter


def test_a_table_of_format_1_opens_and_its_waiting_fireball_goes_off(game):
    saved = json.loads((Path(__file__).parent / "format_1.json").read_text())
    game.state = record.read_snapshot(saved["snapshot"])
    for entry in saved["entries"]:
        game.commit(record.read_entry(entry))
    gm, _, ben = (Sitter(game, seat) for seat in game.state.seats)

    [prompt] = ben.view["prompts"]
    ben.do("answer", prompt=prompt, choice="stay")
    view = gm.view
    tokens = {token["name"]: token for token in view["tokens"].values()}
    assert (tokens["Mira"]["at"], tokens["Mira"]["move_points_left"]) == ([8, 7], 2)
    assert (tokens["Brann"]["hp"], tokens["Lurker"]["hidden"]) == (32, True)
    assert [condition["name"] for condition in tokens["Ogre"]["conditions"]] == ["Chilled"]
    assert (len(view["walls"]), len(view["areas"]), view["turn"]["round"]) == (7, 1, 1)
    assert "Mira moves 20 ft · 4 points" in gm.log
