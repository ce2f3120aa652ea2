import pytest

from tests.support.limits import lower_limit

THINGS = {
    "mark": {"points": [[1, 1], [2.5, 3]]},
    "note": {"at": [2.5, 2.5], "text": "The key is under the mat."},
    "trap": {"cells": [[3, 3]]},
    "light": {"at": [4.5, 4.5]},
}


@pytest.mark.parametrize("kind", THINGS)
def test_only_the_gm_dresses_a_map_and_nobody_is_told(game, kind):
    log = game.gm.log
    game.ana.refused("forbidden", f"add_{kind}", **THINGS[kind])
    added = game.gm.do(f"add_{kind}", **THINGS[kind])["id"]
    assert THINGS[kind].items() <= game.gm.view[f"{kind}s"][added].items()
    game.ana.refused("forbidden", f"edit_{kind}", **{kind: added})
    assert game.gm.log == log
    game.gm.do("undo")
    assert game.gm.view[f"{kind}s"] == {}
    game.gm.refused("not_found", f"edit_{kind}", **{kind: added})


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("mark", {"colour": "#b3261e", "size": 0.2}),
        ("note", {"label": "12"}),
        ("note", {"label": ""}),
        ("note", {"text": "Two lines,\nand <b>tags</b>. " + "x" * 9_000}),
        ("trap", {"armed": False, "shown": True}),
        ("light", {"on": False, "range_ft": 600}),
    ],
)
def test_an_edit_changes_only_the_fields_given(game, kind, change):
    added = game.gm.do(f"add_{kind}", **THINGS[kind])["id"]
    before = game.gm.view[f"{kind}s"][added]
    game.gm.do(f"edit_{kind}", **{kind: added}, **change)
    assert game.gm.view[f"{kind}s"][added] == before | change


def test_text_is_large_enough_to_read_unless_sized(game):
    mark = game.gm.do("add_mark", points=[[3, 3]], text="Crypt")["id"]
    assert game.gm.view["marks"][mark]["size"] == 0.6


@pytest.mark.parametrize(
    ("code", "kind", "fields"),
    [
        ("invalid", "mark", {"points": [[1, 1], [40, 1]]}),
        ("invalid", "mark", {"text": "On a line"}),
        ("invalid", "mark", {"colour": "url(evil)"}),
        ("too_large", "mark", {"points": [[1, 1]] * 2_001}),
        ("too_large", "mark", {"points": [[1, 1]], "text": "x" * 201}),
        ("invalid", "note", {"text": "  "}),
        ("invalid", "note", {"at": [-5, 0]}),
        ("too_large", "note", {"text": "x" * 10_001}),
        ("too_large", "note", {"label": "x" * 9}),
        ("invalid", "trap", {"cells": [[20, 0]]}),
        ("invalid", "trap", {"cells": []}),
        ("invalid", "light", {"range_ft": 601}),
        ("invalid", "light", {"range_ft": 0}),
    ],
)
def test_bad_dressing_is_refused(game, code, kind, fields):
    game.gm.refused(code, f"add_{kind}", **THINGS[kind] | fields)


@pytest.mark.parametrize(
    ("kind", "limit", "room"),
    [
        ("mark", "drawings", 1),
        ("mark", "points of pen strokes", 3),
        ("note", "notes", 1),
        ("note", "characters of writing", 30),
        ("trap", "traps", 1),
        ("trap", "cells of trap", 1),
        ("light", "lights", 1),
    ],
)
def test_a_table_holds_only_so_much(game, monkeypatch, kind, limit, room):
    lower_limit(monkeypatch, limit, room)
    game.gm.do(f"add_{kind}", **THINGS[kind])
    assert f"at most {room}" in game.gm.refused("too_large", f"add_{kind}", **THINGS[kind])
