"""Every command, query and gesture of every rule set, from every kind of sender."""

from itertools import product

import pytest

from combat.rules import installed
from combat.table.commands import COMMANDS
from combat.table.engine.requests import Command
from combat.table.views.gestures import GESTURES
from combat.table.views.queries import QUERIES
from tests.support.clients import message, refusal
from tests.support.sweeps import slow_if
from tests.vtt.access import examples, rule_examples
from tests.vtt.access.examples import SENDERS, May


def _examples(rules):
    return {
        "commands": examples.COMMANDS | rule_examples.COMMANDS[rules],
        "queries": examples.QUERIES | rule_examples.QUERIES[rules],
        "gestures": examples.GESTURES,
    }


CASES = [
    pytest.param(rules, part, name, example, id=f"{rules}-{name}", marks=slow_if(place % 16))
    for rules in rule_examples.COMMANDS
    for part, table in _examples(rules).items()
    for place, (name, example) in enumerate(table.items())
]


@pytest.mark.parametrize("rules", installed().values(), ids=installed())
def test_every_request_has_an_example(rules):
    offered = {
        "commands": (*COMMANDS, *rules.commands),
        "queries": (*QUERIES, *rules.queries),
        "gestures": GESTURES,
    }
    for part, covered in _examples(rules.name).items():
        assert {kind.type_name() for kind in offered[part]} == covered.keys()


@pytest.mark.parametrize("rules", installed().values(), ids=installed())
def test_a_socket_can_tell_a_command_from_a_query_and_a_gesture(rules):
    kinds = (*COMMANDS, *rules.commands), (*QUERIES, *rules.queries), GESTURES
    names = [name for part in kinds for name in {kind.type_name() for kind in part}]
    assert len(names) == len(set(names))


def _kinds_of(base):
    return {kind for each in base.__subclasses__() for kind in (each, *_kinds_of(each))}


def test_nobody_can_send_the_commands_that_the_server_makes_for_itself(cast):
    offered = {*COMMANDS, *(kind for rules in installed().values() for kind in rules.commands)}
    ours = [kind for kind in _kinds_of(Command) if kind.__module__.startswith("combat.")]
    named = {kind.type_name() for kind in ours if isinstance(kind.type_name(), str)}
    internal = named - {kind.type_name() for kind in offered}
    assert {"join", "add_spectator"} <= internal
    before = cast.view()
    for name, road in product(internal, (over_http, over_socket)):
        assert road(cast, cast.gm, "commands", message(name)) == "invalid", name
    assert cast.view() == before


def over_http(cast, seat, part, sent):
    """The refusal's code, or None."""
    response = cast.call(seat, "POST", part, json=sent)
    return None if response.status_code == 200 else response.json()["error"]["code"]


def over_socket(cast, seat, part, sent, looking_as=None):
    with cast.socket(seat, looking_as) as line:
        return line.send(sent).get("error", {}).get("code")


def _mat(view):
    return {section: view[section] for section in view.keys() - {"seq", "log", "you"}}


@pytest.mark.parametrize(("rules", "part", "name", "example"), CASES)
def test_a_request_works_for_those_who_may_and_for_nobody_else(
    new_cast, other_gm, rules, part, name, example
):
    roads = [over_socket] if part == "gestures" else [over_http, over_socket]
    allowed, refused = SENDERS[example.may]

    def arranged():
        cast = new_cast(rules)
        assert all(getattr(cast, seat) for seat in allowed + refused)
        return cast, message(name, **example.fields(cast)), cast.view()

    cast, sent, before = arranged()
    for seat, road in product(refused, roads):
        code = example.to_others if seat == "ben" else "forbidden"
        assert road(cast, getattr(cast, seat), part, sent) == code, (seat, road)
    if part != "gestures":
        assert refusal(cast.call(other_gm, "POST", part, json=sent)) == (403, "forbidden")
        assert refusal(cast.call(None, "POST", part, json=sent)) == (401, "unauthorized")
    may_look = part == "queries" and name != "written" and example.may != May.GM
    looking = over_socket(cast, cast.gm, part, sent, looking_as=cast.ana)
    assert looking == (example.answer if may_look else "forbidden")
    assert cast.view() == before

    for index, (seat, road) in enumerate(product(allowed, roads)):
        if index and part == "commands" and not example.answer:
            # Undo is quicker than a new table, where it puts things back.
            cast.call(cast.gm, "POST", "commands", json=message("undo", anyone=True))
            unseen = name in ("redo", "save_roll", "remove_roll")  # in the GM's view
            if unseen or _mat(cast.view()) != _mat(before):
                cast, sent, before = arranged()
        sent |= {"id": f"attempt {index}"}
        assert road(cast, getattr(cast, seat), part, sent) == example.answer, (seat, road)
