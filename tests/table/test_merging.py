from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.merging import merge

TEXTS = st.lists(st.sampled_from(["a", "bb", "c", " ", " ", "\n", "-"]), max_size=30).map("".join)


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged", "clashed"),
    [
        ("one two three", "One two three", "one two Three", "One two Three", False),
        ("Loot:\n", "Loot:\nrope", "Loot:\ngold", "Loot:\ngold\nrope", False),
        ("- rope", "- rope, 50 ft", "- rope\n- gold", "- rope, 50 ft\n- gold", False),
        ("- rope", "- rope\n- gold", "- rope, 50 ft", "- rope, 50 ft\n- gold", False),
        ("- a\n- ", "- a\n- rope", "- a\n- gold", "- a\n- gold\n- rope", False),
        ("", "rope", "gold", "gold\nrope", False),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd", False),
        ("a\nb\nc", "a\nB\nc\nd", "a\nB\nc", "a\nB\nc\nd", False),
        ("We owe 5 gp.", "We owe 7 gp.", "We owe 9 gp.", "We owe 9 7 gp.", True),
        ("x\nthe old mill\ny", "x\ny", "x\nthe red mill\ny", "x\nthe red mill\ny", True),
    ],
)
def test_both_peoples_changes_are_kept(base, mine, theirs, merged, clashed):
    assert merge(base, mine, theirs) == (merged, clashed)


@given(TEXTS, TEXTS)
def test_a_change_comes_through_exactly_beside_another_far_off(old, new):
    top = "Title\nof the page\nhere\n"
    assert merge(top + old, top + new, f"New {top}{old}").text == f"New {top}{new}"


@pytest.mark.parametrize("seed", range(40))
def test_no_new_word_is_lost_and_none_that_both_deleted_returns(seed):
    random = Random(seed)
    base = [f"old{number}" for number in range(30)]

    def edited(name):
        words = list(base)
        for number in range(random.randrange(1, 8)):
            at = random.randrange(len(words))
            words[at : at + random.randrange(4)] = [f"{name}{number}"][: random.randrange(3)]
        return words

    def written(words):
        return "".join(word + " \n"[word.endswith("3")] for word in words)

    mine, theirs = edited("mine"), edited("theirs")
    merged = set(merge(*map(written, (base, mine, theirs))).text.split())
    assert ({*mine, *theirs} - {*base}) | ({*mine} & {*theirs}) <= merged <= {*mine, *theirs}


@pytest.mark.parametrize("seed", range(20))
def test_three_who_type_at_the_end_at_once_each_get_their_own_line(seed):
    """Each saves at random moments, mid-word too, and never sees the others' text."""
    random, page = Random(seed), "Notes\n"
    lines = ["Ana met the miller", "Ben owes nine gold", "Cy kept the key"]
    sent = dict.fromkeys(lines, 0)
    while typing := [line for line in lines if sent[line] < len(line)]:
        line = random.choice(typing)
        before, sent[line] = sent[line], sent[line] + random.randint(1, 6)
        page = merge(f"Notes\n{line[:before]}", f"Notes\n{line[: sent[line]]}", page).text
    assert sorted(page.split("\n")) == [*lines, "Notes"]


def test_texts_too_unlike_to_compare_are_both_kept_whole():
    base, mine, theirs = ("".join(Random(seed).choices("ab \n", k=20_000)) for seed in range(3))
    merged = merge(f"<{base}>", f"<{mine}>", f"<{theirs}>").text
    assert [text[9:-9] in merged for text in (mine, theirs)] == [True, True]
