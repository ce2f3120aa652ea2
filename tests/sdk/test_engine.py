"""Steps, events, movement, zones and conditions, through a rule set that is made for it."""

from typing import ClassVar, Literal

import pytest
from brawl import Brawl

from combat import sdk
from combat.sdk import events
from combat.sdk.testing import Game
from combat.sdk.testing.properties import reloaded


class Scorch(sdk.Step):
    tag = "probe.scorch"
    token: str

    def run(self, draft, replies):
        sdk.deal_damage(draft, draft[self.token], 1, draft[self.token], " burns")


class Embers(sdk.ZoneKind):
    title = "Embers"
    name: sdk.Name = "Embers"

    def on(self, truth, zone, event):
        if isinstance(event, events.Entered | events.TurnEnded):
            yield Scorch(token=event.token.id)


class Hold(sdk.Step):
    tag = "probe.hold"
    token: str

    def asks(self, draft):
        yield sdk.Ask("hold", self.token)

    def run(self, draft, replies):
        return None


class Snare(sdk.ZoneKind):
    """It asks whoever enters."""

    title = "Snare"
    name: sdk.Name = "Snare"

    def on(self, truth, zone, event):
        if isinstance(event, events.Entered):
            yield Hold(token=event.token.id)


class Do(sdk.Command):
    label = "a trial"
    type: Literal["do"] = "do"
    token: str = ""
    move: dict | None = None
    gain: dict | None = None
    zone: dict | None = None

    def perform(self, draft):
        if self.gain:
            sdk.inflict(draft, draft[self.token], sdk.condition("Hexed", **self.gain))
        if self.zone:
            draft.put(sdk.Zone(id="zone", scene=draft.scene.id, details={"name": "Z"}, **self.zone))
        return sdk.play(draft, [sdk.Movement(token=self.token, **self.move)] if self.move else [])


class Probe(sdk.RuleSet):
    name, title = "probe", "Probe"
    commands = (Do,)
    zones: ClassVar = {"embers": Embers, "snare": Snare}

    def __init__(self):
        self.heard = []

    def on(self, truth, event):
        if not isinstance(event, events.CommandDone):
            self.heard.append(event)
        return ()

    def names(self):
        heard, self.heard = self.heard, []
        return [type(event).__name__ for event in heard]


class Cast(Game):
    """Mira goes first, and then the Thug beside her."""

    def __init__(self, rules):
        super().__init__(rules)
        self.rules = rules
        self.mira = self.add("Mira", (3, 1), self.ana, hp=10, initiative=9)
        self.thug = self.add("Thug", (2, 1), hp=10, initiative=1)
        self.gm.do("start_combat")


@pytest.fixture
def probe():
    return Cast(Probe())


@pytest.fixture
def brawl():
    return Cast(Brawl())


def test_a_walk_pauses_for_a_reaction_and_goes_on_after_a_restart(brawl):
    went = brawl.ana.do("move", token=brawl.mira, to=[3, 5], via=[[3, 2]])
    assert went == {"cost": 1, "at": [3, 2], "stopped": "waiting"}
    assert brawl.ana.refused("waiting", "move", token=brawl.mira, to=[4, 2])
    assert brawl.ana.refused("waiting", "end_turn")
    assert reloaded(brawl.state) == brawl.state
    brawl.gm.answer(brawl.thug, "swing", rolled=[20, 2])
    assert (brawl.at(brawl.mira), brawl.hp(brawl.mira)) == ((3, 5), 8)
    assert brawl.ana.view["tokens"][brawl.mira]["move_points_left"] == 2


def test_one_undo_takes_back_a_paused_walk_with_its_reaction(brawl):
    before = brawl.state.tokens
    brawl.ana.do("move", token=brawl.mira, to=[6, 1])
    brawl.gm.answer(brawl.thug, "swing", rolled=[20, 2])
    brawl.gm.do("undo", anyone=True)
    assert brawl.state.tokens == before


def test_a_walker_who_is_felled_on_the_way_stays_where_it_fell(brawl):
    brawl.gm.do("edit_token", token=brawl.mira, hp=1)
    brawl.ana.do("move", token=brawl.mira, to=[6, 1])
    brawl.gm.answer(brawl.thug, "swing", rolled=[20, 2])
    assert (brawl.at(brawl.mira), brawl.hp(brawl.mira)) == ((3, 1), 0)


def test_a_walk_that_goes_on_meets_what_was_put_in_its_way_meanwhile(brawl):
    brawl.ana.do("move", token=brawl.mira, to=[7, 1])
    brawl.gm.do("add_wall", points=[[6, 0], [6, 4]])
    brawl.gm.answer(brawl.thug, "decline")
    assert brawl.at(brawl.mira) == (5, 1)


def test_a_walk_goes_on_if_whoever_held_it_up_is_removed(brawl):
    brawl.ana.do("move", token=brawl.mira, to=[6, 1])
    brawl.gm.do("remove_token", token=brawl.thug)
    assert (brawl.at(brawl.mira), brawl.waiting) == ((6, 1), [])


def test_a_walk_does_not_wait_for_a_monster_that_its_player_does_not_know(brawl):
    brawl.gm.do("edit_token", token=brawl.thug, hidden=True)
    assert brawl.ana.do("move", token=brawl.mira, to=[6, 1])["at"] == [6, 1]
    assert "Thug" not in str(brawl.ana.view)


def test_a_walk_pauses_short_of_an_ally_and_is_not_asked_about_twice(probe):
    probe.add("Sel", (5, 1), probe.ben)
    probe.gm.do("add_fixture", kind="snare", cells=[[5, 1]])
    assert probe.ana.do("move", token=probe.mira, to=[7, 1])["at"] == [4, 1]
    probe.ana.answer(probe.mira, "decline")
    assert (probe.at(probe.mira), probe.waiting) == ((7, 1), [])


@pytest.mark.parametrize("cause", ["walk", "push", "dive", "fall"])
def test_any_movement_pauses_and_goes_on(probe, cause):
    probe.gm.do("add_fixture", kind="snare", cells=[[4, 1]])
    probe.gm.do("do", token=probe.mira, move={"cells": [[3, 1], [4, 1], [5, 1]], "cause": cause})
    assert (probe.at(probe.mira), probe.waiting) == ((4, 1), ["Mira"])
    probe.ana.answer(probe.mira, "decline")
    assert probe.at(probe.mira) == (5, 1)


@pytest.mark.parametrize("cause", ["push", "dive"])
@pytest.mark.parametrize("obstacle", ["wall", "token"])
def test_any_movement_that_goes_on_stops_at_a_new_obstacle(probe, cause, obstacle):
    probe.gm.do("add_fixture", kind="snare", cells=[[4, 1]])
    cells = [[x, 1] for x in range(3, 8)]
    probe.gm.do("do", token=probe.mira, move={"cells": cells, "cause": cause})
    if obstacle == "wall":
        probe.gm.do("add_wall", points=[[6, 0], [6, 4]])
    else:
        probe.add("Ogre", (6, 1))
    probe.ana.answer(probe.mira, "decline")
    assert probe.at(probe.mira) == (5, 1)


@pytest.mark.parametrize(
    ("who", "cause", "sprung"),
    [
        *[("mira", cause, True) for cause in ("walk", "dive", "push", "fall")],
        *[("thug", cause, cause in ("push", "fall")) for cause in ("walk", "dive", "push", "fall")],
        ("mira", "place", False),
    ],
)
def test_a_trap_ends_any_movement_but_that_of_a_monster_which_knows_it(probe, who, cause, sprung):
    token = getattr(probe, who)
    x, _ = probe.at(token)
    trap = probe.gm.do("add_trap", cells=[[x, 2]])["id"]
    probe.gm.do("do", token=token, move={"cells": [[x, 1], [x, 2], [x, 3]], "cause": cause})
    assert probe.at(token) == (x, 2 if sprung else 3)
    assert probe.gm.view["traps"][trap]["armed"] is not sprung


def test_the_rules_hear_what_happens_in_order(probe):
    assert probe.rules.names() == ["RoundBegan", "TurnBegan"]
    probe.ana.do("move", token=probe.mira, to=[5, 1])
    assert probe.rules.names() == ["Leaving", "Entered"] * 2 + ["Moved"]
    probe.ana.do("end_turn")
    probe.gm.do("end_turn")
    assert probe.rules.names() == [
        *("TurnEnded", "TurnBegan"),
        *("TurnEnded", "RoundEnded", "RoundBegan", "TurnBegan"),
    ]
    probe.gm.do("edit_token", token=probe.thug, hp_change=-99)
    assert probe.rules.heard[1].amount == 10
    assert probe.rules.names() == ["Edited", "Damaged", "Downed", "HurtByHand"]
    probe.gm.do("undo")
    assert probe.rules.names() == []


def test_a_zone_hears_of_each_of_its_cells_and_of_a_turn_that_ends_in_it(probe):
    probe.gm.do("add_fixture", kind="embers", cells=[[4, 1], [5, 1], [9, 9]])
    probe.ana.do("move", token=probe.mira, to=[5, 1])
    assert probe.hp(probe.mira) == 8
    probe.ana.do("end_turn")
    assert probe.hp(probe.mira) == 7


def test_an_aura_follows_its_owner_and_lasts_its_rounds(probe):
    outline = {"shape": "burst", "centre": [0, 0], "radius_ft": 5, "follows": True}
    aura = {"kind": "embers", "outline": outline, "token": probe.thug, "rounds": 2}
    probe.gm.do("do", zone=aura)
    assert [3, 1] in probe.ana.view["areas"]["zone"]["cells"]
    for _ in range(6):
        probe.gm.do("end_turn")
    assert (probe.hp(probe.mira), probe.ana.view["areas"]) == (8, {})


@pytest.mark.parametrize(
    ("gain", "turns"),
    [
        ({"rounds": 1}, 2),
        ({"ends": "turn_start"}, 1),
        ({"ends": "turn_start", "rounds": 2}, 3),
        ({"ends": "round_end"}, 2),
        ({"ends": "source_turn_start"}, 2),
        ({"ends": "source_turn_end"}, 3),
        ({"save": ["20", 20]}, 2),
        ({"save": ["19", 20]}, None),
        ({}, None),
    ],
    ids=str,
)
def test_a_condition_that_mira_gives_the_thug_ends_when_it_says(probe, gain, turns):
    probe.gm.do("do", token=probe.thug, gain=gain | {"source": probe.mira})
    held = []
    for _ in range(6):
        probe.gm.do("end_turn")
        held.append(bool(probe.conditions(probe.thug)))
    assert held == [turns is None or ended < turns for ended in range(1, 7)]


@pytest.mark.parametrize("fate", [{"type": "edit_token", "hp": 0}, {"type": "remove_token"}])
def test_a_sustained_condition_ends_with_its_source(probe, fate):
    probe.gm.do("do", token=probe.mira, gain={"source": probe.thug, "sustained": True})
    assert probe.thug not in str(probe.ana.view["tokens"][probe.mira])
    assert probe.conditions(probe.mira) == ["Hexed"]
    probe.gm.do(**fate, token=probe.thug)
    assert probe.conditions(probe.mira) == []


def test_an_answer_is_held_to_its_offer(brawl):
    brawl.ana.do("move", token=brawl.mira, to=[6, 1])
    [prompt] = brawl.gm.view["prompts"]
    for wrong in ({"choice": "kick"}, {"rolled": [21]}, {"hard": True}):
        brawl.gm.refused("invalid", "answer", prompt=prompt, **{"choice": "swing"} | wrong)


def test_a_button_lists_its_legal_targets_among_those_that_the_seat_knows(brawl):
    brawl.add("Far", (9, 9))
    brawl.add("Lurker", (4, 1), hidden=True)
    [punch] = brawl.ana.ask("actions", token=brawl.mira, targets=True)["buttons"]
    assert punch["targets"] == [brawl.thug]


def test_a_step_needs_a_tag_of_its_own():
    with pytest.raises(TypeError, match="needs a tag"):
        type("Untagged", (Scorch,), {"__module__": __name__})
    with pytest.raises(TypeError, match="Two steps"):
        type("Twin", (Scorch,), {"__module__": __name__, "tag": "core.movement"})


def test_rules_that_answer_themselves_for_ever_are_refused(probe, monkeypatch):
    class Again(sdk.Step):
        tag = "probe.again"

        def run(self, draft, replies):
            yield self

    monkeypatch.setattr(probe.rules, "on", lambda truth, event: [Again()])
    assert "probe.again" in probe.gm.refused("too_large", "end_turn")


@pytest.mark.parametrize("cause", ["push", "dive"])
def test_no_push_or_dive_leaves_the_map_or_passes_a_wall(probe, cause):
    probe.gm.do("add_wall", points=[[5, 0], [5, 4]])
    for cells, end in (([[3, 1], [4, 1], [5, 1]], (4, 1)), ([[4, 1], [4, 0], [4, -1]], (4, 0))):
        probe.gm.do("do", token=probe.mira, move={"cells": cells, "cause": cause})
        assert probe.at(probe.mira) == end


def test_a_condition_still_ends_if_its_source_is_down_and_has_no_turn(probe):
    probe.gm.do("do", token=probe.mira, gain={"source": probe.thug, "ends": "source_turn_start"})
    probe.gm.do("edit_token", token=probe.thug, hp=0)
    probe.gm.do("end_turn")
    assert probe.conditions(probe.mira) == []
