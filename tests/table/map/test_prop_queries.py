from combat.mat.board.prop_kinds import PICTURE, PROP_KINDS


def test_each_kind_on_offer_is_placed_with_the_rules_and_cells_that_were_shown(game):
    offered = game.gm.ask("prop_kinds")
    assert {each["kind"] for each in offered["kinds"]} == PROP_KINDS.keys() - {PICTURE}
    for each in offered["kinds"]:
        shape = {"kind": each["kind"], "at": [5.3, 5.5], "size": each["size"], "turn": 30}
        cells = game.gm.ask("prop_cells", **shape)["cells"]
        prop = game.gm.do("add_prop", **shape)["id"]
        placed = game.gm.view["props"][prop]
        assert placed["cells"] == cells
        for rule in "cover", "cost", "height_ft", "light_ft", "bridge":
            assert placed[rule] == each[rule]
        assert not any(placed[rule] for rule in offered["unsuited"][placed["cover"]])
        game.gm.do("undo")


def test_a_prop_off_the_map_would_take_no_cells(game):
    assert game.gm.ask("prop_cells", kind="rug", at=[-1, 5], size=[8, 8]) == {"cells": []}
