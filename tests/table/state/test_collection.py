"""What a collection keeps up to date is what would be worked out afresh."""

from random import Random

import pytest

from combat.table.state.collection import Collection
from combat.table.state.entities import Seat
from combat.table.state.tracked_dict import TrackedDict, differing


def name_on(seat, scene, suffix):
    return seat.name + suffix if seat.scene == scene else None


def letters(seat):
    return len(seat.name)


def some_updates(random):
    def seat(key):
        name = "x" * random.randrange(9)
        return Seat(id=key, name=name, role="player", scene=random.choice("ab"))

    keys = random.sample("abcdefghijkl", random.randint(0, 3))
    return {key: seat(key) if random.random() < 0.7 else None for key in keys}


@pytest.mark.parametrize("seed", range(5))
def test_folds_hold_whichever_relative_was_asked_last(seed):
    random, family = Random(seed), [Collection()]
    for _ in range(400):
        family.append(random.choice(family[-3:]).changed(some_updates(random)))
        asked, other = random.choice(random.choice([family, family[-3:]])), random.choice(family)
        seats, suffix = list(asked.values()), random.choice("!!!!!?")
        names = {seat.id: seat.name + suffix for seat in seats if seat.scene == "a"}
        assert asked.project(name_on, "a", given=(suffix,)) == names
        assert asked.total(letters) == sum(map(letters, seats))
        assert asked.in_order(sorted(asked)) == seats
        pairs = {key: (other.get(key), asked.get(key)) for key in {*asked, *other}}
        assert asked.since(other) == {key: p for key, p in pairs.items() if p[0] is not p[1]}


def test_a_projection_asks_only_about_what_changed_even_on_a_side_branch():
    asked = []

    def show(seat):
        asked.append(seat.id)
        return seat.name

    seats = Collection({key: Seat(id=key, name="", role="gm", scene="") for key in "abcdef"})
    seats.changed({"a": None}).project(show)
    asked.clear()
    seats.changed({"b": seats["b"].but(name="Ben")}).project(show)
    assert sorted(asked) == ["a", "b"]


def test_ledgers_that_are_no_relation_are_compared_entry_by_entry():
    assert differing(TrackedDict({"a": 1, "b": 2}), TrackedDict({"b": 2, "c": 3})) == ["a", "c"]
