"""Seeded play over several floors, under every rule set."""

from random import Random

import pytest

from combat.refusal import Refusal
from combat.table.checks.integrity import check_state
from combat.table.indexes.floors import has_eyes_on
from combat.table.views.patch import diff, patched
from tests.random_play.runs import GRIDS
from tests.support.replays import replay
from tests.support.sweeps import sweep
from tests.table.floors.house import RULES, House


def cell(random):
    return [random.randint(1, 6), random.randint(2, 6)]


def building(house, random):
    state, pick = house.state, random.choice
    scene, token = pick([*state.scenes]), pick([*state.tokens])
    passage = pick([*state.passages, "none"])
    flags = {flag: random.random() < 0.1 for flag in ("locked", "secret", "one_way")}
    return pick(
        [
            *[("add_passage", {"at": house.at(token), "scene": scene, "to": cell(random)} | flags)]
            * 3,
            ("edit_passage", {"passage": passage, "scene": scene}),
            ("remove_passage", {"passage": passage}),
            ("add_floor", {"where": pick(["above", "below"])}),
            ("edit_floor", {"height_ft": pick([10, 25])}),
            ("paint", {"cells": [cell(random) for _ in range(9)], "features": ["planks"]}),
            ("add_trap", {"cells": [cell(random)]}),
            ("add_token", {"name": "Rat", "at": cell(random), "size": pick(["tiny", "large"])}),
            (
                "add_token",
                {"name": "Owl", "at": cell(random), "owner": house.ana.id, "gait": "fly"},
            ),
            ("resize_scene", {"left": pick([-2, 2]), "top": pick([0, 2])}),
            ("configure", {"fog": pick(["off", "sight"])}),
            ("remove_scene", {"scene": scene}),
            ("send_token", {"token": token, "scene": scene}),
            ("send_players", {"scene": scene}),
            ("place", {"token": token, "to": cell(random)}),
            ("edit_token", {"token": token, "hp": pick([0, 5])}),
            ("rewind", {"to": random.randint(max(1, state.seq - 15), state.seq)}),
            (pick(["join_fight", "leave_fight"]), {"token": token}),
            (pick(["start_combat", "start_combat", "end_combat", "cancel"]), {}),
            *[
                ("undo", {"anyone": True}),
                ("redo", {}),
                ("undo", {}),
                ("view_scene", {"scene": scene}),
            ],
        ]
    )


def playing(house, random):
    state, pick = house.state, random.choice
    turn, prompt = house.gm.view["turn"], next(iter(state.prompts.values()), None)
    token = prompt.token if prompt else pick((turn and turn["up"]) or [*state.tokens])
    seat, scene = house.player_of(token), state.tokens[token].scene
    if seat.vantage.seat.scene != scene:
        return seat, "view_scene", {"scene": scene}
    if prompt and not prompt.for_gm:
        choices = seat.prompt(token)["choices"] or [{"reply": {"choice": "none"}}]
        return seat, "answer", {"prompt": prompt.id, **pick(choices)["reply"]}
    ends = [end["at"] for end in seat.view["passages"].values()]
    buttons = seat.ask("actions", token=token)["buttons"]
    aimed = {"target": pick([*seat.view["tokens"]])}
    deeds = [each["command"] | (aimed if each["needs"] else {}) for each in buttons]
    deed = pick(
        [
            *[{"type": "take_passage"}] * 3,
            *[{"type": "move", "to": pick([*ends, *ends, cell(random)])}] * 2,
            *[{"type": "end_turn"}] * 2,
            *random.sample(deeds, min(2, len(deeds))),
        ]
    )
    return (
        seat,
        deed["type"],
        {name: it for name, it in deed.items() if name != "type"} | {"token": token},
    )


def check_view(house, seat, view):
    state, turn = house.state, view["turn"] or {"order": []}
    named = {row["token"] for row in turn["order"]}
    assert named <= {*view["tokens"], *view["elsewhere"]}
    if seat is not house.gm:
        assert all(state.tokens[each].owner for each in view["elsewhere"])
        strange = (it for it in state.scenes if not has_eyes_on(state, seat.vantage.seat, it))
        assert not [scene for scene in strange if scene in str(view)]


@pytest.mark.parametrize("seed", sweep(range(20), quick=1))
@pytest.mark.parametrize("rules", RULES)
def test_the_table_stays_whole_and_views_keep_to_their_floors(rules, seed):
    house, random = House(rules, seed=seed, grid=GRIDS[seed % 4], width=14, height=9), Random(seed)
    house.gm.do("start_combat")
    views = {seat: seat.view for seat in (house.gm, house.ana, house.ben)}
    for _ in range(150):
        builds = random.random() < 0.45
        seat, name, fields = (
            (house.gm, *building(house, random)) if builds else playing(house, random)
        )
        try:
            seat.do(name, **fields)
        except Refusal:
            continue
        if not house.state.tokens:
            break
        check_state(house.state, house.rules)
        for each, old in views.items():
            views[each] = new = each.view
            assert patched(old, diff(old, new)) | {"log": []} == new | {"log": []}
            check_view(house, each, new)
    assert replay(house.ana, 4)["steps"]
