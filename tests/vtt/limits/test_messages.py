"""Messages within the size limit that are costly or odd, over HTTP and on a socket alike."""

import json

import pytest

from tests.support.clients import message, refusal


def answers(gm, kind, fields):
    """The error on each road, for fields that are given as JSON text."""
    before = gm.view()
    sent = f'{{"id": "odd", "type": "{kind}", {fields}}}'.encode(errors="surrogatepass")
    response = gm.call("POST", "queries" if kind == "preview" else "commands", content=sent)
    assert refusal(response)[0] < 500
    with gm.socket() as socket:
        socket.line.send(sent)
        assert socket.until(type="reply")["error"] == response.json()["error"]
    assert gm.view() == before
    return response.json()["error"]


FREE_FORM = [
    ("add_token", '"name": "A", "at": [1, 1], "sheet": {"attacks": %s}'),
    ("configure", '"settings": {"any": %s}'),
    ("configure", '"options": {"diagonals": %s}'),
    ("answer", '"prompt": "none", "choice": "stay", "any": %s'),
    ("preview", '"command": {"type": "attack", "token": %s}'),
]


@pytest.mark.parametrize(("kind", "fields"), FREE_FORM)
def test_nesting(gm, kind, fields):
    def nested(depth):
        return answers(gm, kind, fields % ("[" * depth + "]" * depth))["message"]

    assert "nested" not in nested(195)
    assert nested(205) == nested(500_000) == "JSON can be nested at most 200 deep."


@pytest.mark.parametrize(("kind", "fields"), [*FREE_FORM, ("paint", '"features": [], "cells": %s')])
@pytest.mark.slow
def test_a_megabyte_of_faults_is_refused_in_little_memory(gm, kind, fields):
    many_fields = json.dumps({f"{n:x}": 1 for n in range(80_000)})
    with gm.server.growing_at_most(40):
        assert answers(gm, kind, fields % f"[{'1,' * 500_000}1]")["code"] != "too_fast"
        assert "20,000 fields" in answers(gm, kind, fields % many_fields)["message"]


@pytest.mark.parametrize(
    "number", ["1e999", "-1e308", "NaN", "Infinity", "9" * 400, "9" * 500_000], ids=len
)
def test_huge_numbers(gm, number):
    for kind, fields in (
        ("add_wall", '"points": [[0, 0], [%s, 1]]'),
        ("add_note", '"text": "A", "at": [%s, 1]'),
        ("add_token", '"name": "A", "at": [1, 1], "hp": %s'),
        ("paint", '"cells": [[1, 1]], "features": ["steep_slope"], "grade": %s'),
    ):
        assert answers(gm, kind, fields % number)["code"] in ("invalid", "too_large")


@pytest.mark.parametrize("text", [r"\u0000", r"\ud800", "\ud800", "\0"], ids=ascii)
def test_text_that_no_database_could_keep(gm, text):
    assert answers(gm, "say", f'"text": "a{text}"')["code"] == "invalid"
    assert answers(gm, "configure", f'"name": "a{text}"')["code"] == "invalid"


def test_any_other_text_comes_back_as_it_was_sent(gm):
    name = "\u202e\U0001f409e\u0301\uffff\u2028İ\ufeff."
    sent = message("add_token", name=name, at=[1, 1]) | {"id": name}
    answer = gm.send(sent).json()
    assert gm.view()["tokens"][answer["result"]["id"]]["name"] == name
    assert gm.send(sent).json() == answer
