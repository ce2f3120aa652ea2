"""Twin tables that differ only in a secret send the same to everyone who may not know it."""

import json

import pytest

from combat.refusal import Refusal
from tests.rules.duel.bout import ATTACK, BLOCK, DODGE, FOLLOW, Bout, item, move, skill, talk, when
from tests.support.twins import Twin

ARMED = {
    "mana": 9,
    "skills": [
        {"name": "Bash", "damage": "2d6", "radius": 2, "mana": 2},
        {"name": "Mend", "heals": "1d6", "radius": 3},
        {"name": "Ward", "1trn": True, "safe": True},
    ],
    "items": [{"name": "Salve", "heals": 5}],
    "stones": ["health"],
}
PLANS = [
    [talk("Guess what I wrote"), move(3, 2), skill("Bash"), when("attack", BLOCK)],
    [skill("Ward")],
    [item("Health stone")],
]


def all_it_can_learn(bout, sitter):
    """Its view and cues, and the answer to all that it could ask or try from this state."""
    state, learnt = bout.state, [sitter.view, sitter.cues]
    tries = [("do", type, {}) for type in ("undo", "redo", "end_turn", "end_combat", "cancel")]
    tries.append(("do", "undo", {"anyone": True}))
    for token in (bout.mira, bout.ogre):
        declare = {"type": "declare", "token": token, "target": bout.sel}
        tries += [("ask", type, {"token": token}) for type in ("written", "actions", "planner")]
        tries += [("do", type, {"token": token}) for type in ("unlock", "declare", "remove_token")]
        tries += [("ask", "preview", {"command": declare}), ("ask", "reach", {"token": token})]
    for id, prompt in state.prompts.items():
        for actions in ([move(3, 2), DODGE], [ATTACK] * 3):
            tries.append(
                ("ask", "planner", {"prompt": id, "token": prompt.token, "actions": actions})
            )
        tries.append(("ask", "line_up", {"prompt": id}))
        tries.append(("do", "answer", {"prompt": id, "choice": "lock", "actions": [ATTACK] * 3}))
    for how, type, fields in tries:
        try:
            learnt.append(getattr(sitter, how)(type, **fields))
        except Refusal as refusal:
            learnt.append(refusal.as_json())
        if bout.state is not state:
            learnt += [sitter.view, sitter.cues]
            bout.state = state
    return learnt


def assert_alike(write, secrets, others):
    learnt = []
    for secret in secrets:
        bout = Bout(mira=ARMED, ogre=ARMED)
        write(bout, secret)
        learnt.append([all_it_can_learn(bout, getattr(bout, other)) for other in others])
    assert learnt == [learnt[0]] * len(secrets)


def test_a_locked_plan_reaches_no_other_seat_not_even_the_gms():
    def write(bout, plan):
        bout.declare()
        bout.lock(bout.mira, *plan)

    assert_alike(write, [[], *PLANS], ["gm", "ben"])


def test_the_gms_locked_counter_reaches_no_player():
    def write(bout, counter):
        bout.declare()
        bout.lock(bout.ogre, *counter)

    assert_alike(write, [[], [move(3, 2), skill("Bash")]], ["ana", "ben"])


@pytest.mark.parametrize("targeted", [False, True])
def test_a_standing_counter_reaches_no_other_seat(targeted):
    def write(bout, counter):
        bout.ana.do("standing_counter", token=bout.mira, actions=counter)
        if targeted:
            bout.declare(bout.ogre, bout.mira)

    assert_alike(write, [[], [FOLLOW, skill("Bash")]], ["gm", "ben"])


def test_its_writer_can_read_a_locked_plan_back():
    bout = Bout(mira=ARMED)
    bout.declare()
    bout.lock(bout.mira, *PLANS[0])
    assert bout.ana.ask("written", token=bout.mira)["locked"]["actions"] == PLANS[0]


def test_everyone_else_sees_only_who_is_still_choosing():
    bout = Bout()
    bout.declare()
    bout.lock(bout.mira, ATTACK)
    [waiting] = bout.ben.view["pending"].values()
    assert [(row["slots"], row["locked"]) for row in waiting["rows"]] == [(3, True), (2, False)]
    assert "choices" not in bout.ben.prompt(bout.ogre)


class TwinBout(Bout, Twin):
    pass


@pytest.mark.parametrize("counter", [[DODGE, skill("Mend")], [skill("Bash"), ATTACK]])
def test_a_hidden_token_in_the_thick_of_it_changes_nothing_that_a_player_is_sent(counter):
    def sent(lurker):
        bout = TwinBout(mira=ARMED, ogre=ARMED)
        if lurker:
            fields = {"name": "Rat", "at": [3, 2], "hidden": True, "hp": 50, "max_hp": 60}
            bout.step(0, "gm", "do", "add_token", fields)
        yield bout.step(1, "ana", "do", "declare", {"token": bout.mira, "target": bout.ogre})
        plan, other = bout.state.prompts
        asked = {"token": bout.mira, "prompt": plan, "actions": [move(3, 2), skill("Bash")]}
        yield bout.step(2, "ana", "ask", "planner", asked)
        lock = {"prompt": plan, "choice": "lock", "actions": [skill("Bash"), ATTACK]}
        yield bout.step(3, "ana", "do", "answer", lock)
        yield bout.step(4, "gm", "do", "answer", lock | {"prompt": other, "actions": counter})
        assert bout.beats()

    assert list(sent(lurker=True)) == list(sent(lurker=False))


def test_a_monsters_numbers_stay_out_of_what_players_are_sent():
    bite = {"name": "Bite", "damage": "1d4+7101", "mana": 7102, "heals": "7103-7100"}
    ogre = {
        **{"hp": 7204, "mana": 7305, "damage": "7406-7400", "skills": [bite]},
        **{"bonuses": {"poison": 7507}, "defences": {"physical": 7608}},
    }
    bout = Bout(mira={"defences": {"physical": "immune", "poison": "immune"}}, ogre=ogre)
    bout.declare()
    asked = bout.planner(bout.mira, ATTACK)
    bout.lock(bout.mira, ATTACK)
    bout.lock(bout.ogre, ATTACK, skill("Bite"))
    numbers = ["7101", "7102", "7103", "7204", "7406", "7507", "7608", "203 left"]
    sent = json.dumps([asked, bout.ana.view, bout.ana.cues])
    assert [number for number in numbers if number in sent] == []
    assert all(number in str(bout.gm.log) for number in numbers)


class TestUnseen:
    """Mira stands in the dark, and sees no further than her own cell."""

    @pytest.fixture(params=["hidden", "fog"])
    def bout(self, request):
        bout = Bout("A . . . g . B", ogre=ARMED | {"reach": 5}, mira={"reach": 5})
        if request.param == "hidden":
            bout.edit(bout.ogre, hidden=True)
        else:
            bout.edit(bout.mira, sight_ft=5)
            bout.edit(bout.sel, sight_ft=15)
            bout.gm.do("configure", fog="sight", own_sight=True)
        bout.declare(bout.ogre, bout.mira)
        bout.since = len(bout.entries)
        return bout

    def test_the_target_of_an_unseen_attacker_counters_blind(self, bout):
        [waiting] = bout.ana.view["pending"].values()
        assert waiting["title"] == "Someone unseen targets Mira"
        sent = [bout.ana.view, bout.planner(bout.mira, FOLLOW, ATTACK)]
        bout.lock(bout.mira, DODGE, ATTACK)
        bout.lock(bout.ogre, skill("Bash"), ATTACK)
        assert bout.beats(bout.ana) == ["Mira dodges", "Mira attacks someone unseen"]
        assert "Someone unseen attacks\nMira takes 10 damage · 90 of 100 HP left" in bout.ana.log
        assert [row["token"] for row in bout.latest("cards", bout.ana)] == [bout.mira]
        sent = json.dumps([sent, bout.ana.view, bout.ana.cues])
        assert [secret for secret in (bout.ogre, "Ogre", "Bash") if secret in sent] == []
        assert bout.lost(bout.ogre) == 10

    def test_the_editor_does_not_confirm_a_guess_at_who_it_is(self, bout):
        bout.edit(bout.mira, sheet=ARMED)
        guesses = [skill("Bash", on=token) for token in (bout.ogre, "nobody")]
        assert len({bout.refused(bout.mira, guess) for guess in guesses}) == 1


def test_a_watcher_who_sees_one_side_gets_only_that_sides_cards_and_beats():
    bout = Bout("A . . . g . B", mira={"reach": 5}, ogre={"reach": 5})
    bout.edit(bout.sel, sight_ft=15)
    bout.gm.do("configure", fog="sight", own_sight=True)
    bout.exchange([talk("Psst"), ATTACK], [BLOCK, ATTACK], dice=[6])
    assert bout.beats(bout.ben) == ["Ogre blocks with a weapon", "Ogre attacks someone unseen"]
    sent = json.dumps([bout.ben.view, bout.ben.cues])
    assert [secret for secret in (bout.mira, "Mira", "Psst") if secret in sent] == []
