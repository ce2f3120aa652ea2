"""The audit can fail: each kind of fault is planted in the evidence of a clean run."""

from copy import deepcopy
from dataclasses import replace
from functools import reduce

import pytest

from combat.table.state.state import State
from tests.faults import audit
from tests.faults.client import Order
from tests.faults.figures import Figure, markdown, summed, zero
from tests.faults.party import Party, staying, wounding
from tests.support.clients import message

KINDS = ["say", "edit_token", "move", "add_token", "remove_token", "blast", "answer"]


@pytest.fixture(scope="module")
def clean(server):
    with Party([server], players=1) as party:
        [player] = party.players
        token = party.add("Imp", [20, 20], player)
        party.gm.do(staying(party.blast()))
        player.do(message("move", token=token, to=[21, 20]))
        player.do(wounding(token))
        party.gm.do(message("remove_token", token=token))
        player.do(party.chat())
        return audit.gather(party)


@pytest.fixture
def evidence(clean):
    return deepcopy(clean)


def faults(evidence):
    return {label: count for label, count in audit.audit(evidence).items() if count}


def last(evidence, kind):
    """The order, and its place in the log."""
    *_, order = (order for order in evidence.orders if order.message["type"] == kind)
    return order, order.answers[0]["seq"] - 1


def test_a_clean_run_has_no_fault(evidence):
    assert faults(evidence) == {}


def test_a_command_missing_from_the_end_of_the_log_is_lost(evidence):
    evidence.log.pop()
    assert faults(evidence) == {audit.LOST: 1, audit.UNTRUE: 2}


def test_one_missing_from_the_middle_leaves_a_gap(evidence):
    del evidence.log[last(evidence, "move")[1]]
    assert faults(evidence).items() >= {audit.LOST: 1, audit.GAPS: 1}.items()


@pytest.mark.parametrize("kind", KINDS)
def test_an_entry_that_did_nothing_is_a_lost_command(evidence, kind):
    _, place = last(evidence, kind)
    command, entry = evidence.log[place]
    evidence.log[place] = command, replace(entry, changes=(), story=())
    evidence.final = []
    assert faults(evidence) == {audit.LOST: 1}


@pytest.mark.parametrize("kind", KINDS)
def test_an_effect_under_a_second_id_is_doubled(evidence, kind):
    _, entry = evidence.log[last(evidence, kind)[1]]
    evidence.log.append(("another id", replace(entry, seq=len(evidence.log) + 1)))
    assert faults(evidence) == {audit.DOUBLED: 1}


@pytest.mark.parametrize("kind", KINDS)
def test_a_refusal_must_leave_no_trace(evidence, kind):
    order, _ = last(evidence, kind)
    evidence.orders.remove(order)
    refusal = {"error": {"code": "unavailable"}}
    evidence.orders.append(Order(order.seat, order.message | {"id": "another"}, [refusal]))
    assert faults(evidence) == {audit.REFUSED_IN_VAIN: 1}


def test_a_resend_must_get_the_first_answer(evidence):
    order, _ = last(evidence, "say")
    order.replies.append(order.replies[0] | {"seq": 99})
    assert faults(evidence) == {audit.MISANSWERED: 1}


def test_a_view_that_missed_a_change_is_stale(evidence):
    held, _ = evidence.final[1]
    held["log"].pop()
    assert faults(evidence) == {audit.STALE: 1}


def test_a_wrong_view_counts_even_if_a_fetch_mended_it(evidence):
    held, _ = evidence.final[0]
    evidence.earlier.append(held | {"tokens": {}})
    assert faults(evidence) == {audit.UNTRUE: 1}


def test_a_snapshot_must_agree_with_the_log(evidence):
    evidence.snapshot = reduce(State.after, (entry for _, entry in evidence.log[:-1]), State())
    assert faults(evidence) == {}
    evidence.snapshot = replace(evidence.snapshot, log=())
    assert faults(evidence) == {audit.BAD_SNAPSHOT: 1}


def test_a_figure_out_of_bounds_is_marked():
    figures = [zero("Lost", 1), Figure("Hits", 0, least=1), Figure("Ratio", 1.234, most=2)]
    assert markdown(figures).splitlines()[2:] == [
        "| Lost | 1 **FAILED** | 0 |",
        "| Hits | 0 **FAILED** | at least 1 |",
        "| Ratio | 1.23 | at most 2 |",
    ]


def test_one_fault_in_any_trial_fails_the_total():
    totals = summed([zero("Lost", 0), Figure("Kills", 3), zero("Lost", 1), zero("Lost", 0)])
    assert [(each.value, each.good) for each in totals] == [(1, False), (3, True)]
