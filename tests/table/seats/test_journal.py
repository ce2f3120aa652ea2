import json

from combat.limits import MAX_PAGE_LENGTH
from combat.table.checks import totals
from combat.table.state.pages import MAX_CUTS
from tests.support.replays import replay, skirmish


def page(by, title="Letter", text="Meet at the mill", **more):
    return by.do("add_page", title=title, text=text, **more)["id"]


def text_of(seat, name):
    return seat.view["pages"][name]["text"]


def found(seat, words):
    return [each["title"] for each in seat.ask("search_pages", text=words)["pages"]]


def test_a_gms_page_is_secret_until_it_is_handed_out_and_after_it_is_taken_back(game):
    screen, letter = game.watch(), page(game.gm)

    def readers():
        return [letter in seat.view["pages"] for seat in (game.ana, game.ben, screen)]

    assert readers() == [False, False, False]
    game.gm.do("share_page", page=letter, seats=[game.ana.id])
    assert readers() == [True, False, False]
    assert game.ana.view["pages"][letter] == {
        "title": "Letter",
        "text": "Meet at the mill",
        "kind": "handout",
        "writable": False,
        "everyone": False,
    }
    assert game.gm.view["pages"][letter]["seats"] == [game.ana.id]
    game.gm.do("share_page", page=letter)
    assert readers() == [True, True, True]
    game.gm.do("share_page", page=letter, party=True)
    assert readers() == [True, True, False]
    game.gm.do("share_page", page=letter, seats=[])
    assert readers() == [False, False, False]
    assert game.gm.view["pages"][letter]["kind"] == "secret"


def test_a_seat_that_was_not_given_a_page_learns_nothing_of_it():
    game = skirmish()
    first = game.state.seq
    letter = page(game.gm, "Betrayal", "Befoul the well")
    game.gm.do("share_page", page=letter, seats=[game.ana.id])
    open_page = page(game.gm, "News", f"See [the rest](page:{letter}).", party=True)
    assert text_of(game.ben, open_page) == "See the rest."
    assert letter in text_of(game.ana, open_page)
    told = json.dumps([game.ben.view, replay(game.ben, first)])
    assert not [secret for secret in (letter, "Betrayal", "Befoul") if secret in told]
    assert (found(game.ben, "befoul"), found(game.ben, letter)) == ([], [])
    for kind, fields in ("edit_page", {"title": "Mine"}), ("remove_page", {}):
        answers = [
            game.ben.refused("not_found", kind, page=each, **fields) for each in (letter, "nothing")
        ]
        assert answers[0] == answers[1]


def test_those_who_are_handed_a_page_do_not_learn_of_each_other(game):
    game.gm.do("share_page", page=page(game.gm), seats=[game.ana.id, game.ben.id])
    assert game.ana.view["log"][-1]["text"] == "GM hands you the page Letter"
    assert game.gm.view["log"][-1]["text"] == "GM hands the page Letter to Ana, Ben"


def test_a_page_that_is_taken_back_is_in_no_replay():
    game = skirmish()
    first, letter = game.state.seq, page(game.gm)
    game.gm.do("share_page", page=letter)
    game.gm.do("share_page", page=letter, seats=[])
    assert "mill" not in json.dumps(replay(game.ana, first))


def test_players_write_the_partys_pages_and_no_others(game):
    notes, letter = page(game.ana, "Notes", "Loot:\n"), page(game.gm)
    game.gm.do("share_page", page=letter)
    game.ana.refused("forbidden", "edit_page", page=letter, title="Mine")
    game.ana.refused("forbidden", "remove_page", page=letter)
    game.ana.refused("forbidden", "add_page", title="Diary", party=False)
    game.ana.refused("invalid", "edit_page", page=notes, text="No base")
    game.gm.do("configure", paused=True)
    answers = [
        seat.do("edit_page", page=notes, base="Loot:\n", text=f"Loot:\n{loot}")["merged"]
        for seat, loot in ((game.ana, "gold"), (game.ben, "rope"))
    ]
    assert (answers, text_of(game.gm, notes)) == ([False, True], "Loot:\ngold\nrope")


def test_a_players_edit_keeps_the_links_that_they_are_not_shown(game):
    scene = game.gm.view["scene"]["id"]
    links = f"We saw [the mill](scene:{scene}) today.\nAnd [a well](pin:abc).\nThe end"
    notes = page(game.gm, text=links, party=True)
    base = text_of(game.ana, notes)
    assert base == "We saw the mill today.\nAnd a well.\nThe end"
    game.ana.do(
        "edit_page", page=notes, base=base, text="We saw the mill today. It burnt.\nThe end"
    )
    assert text_of(game.gm, notes) == f"We saw [the mill](scene:{scene}) today. It burnt.\nThe end"


def test_text_is_the_same_however_its_lines_end(game):
    notes = page(game.gm, text="\ufeffone\r\ntwo\rthree")
    game.gm.do("edit_page", page=notes, base="one\r\ntwo\r\nthree", text="one\r\n2\r\nthree")
    assert text_of(game.gm, notes) == "one\n2\nthree"


def test_undo_takes_back_sharing_and_deleting_but_never_writing():
    game = skirmish()
    letter = page(game.gm)
    game.gm.do("share_page", page=letter)
    game.gm.do("edit_page", page=letter, base="Meet at the mill", text="Meet at the inn")
    game.gm.do("undo")
    assert (game.ana.view["pages"], text_of(game.gm, letter)) == ({}, "Meet at the inn")
    notes = page(game.ana, "Notes")
    game.ben.do("remove_page", page=notes)
    game.gm.do("end_turn")
    game.ben.do("undo")
    assert text_of(game.ana, notes) == "Meet at the mill"


def test_a_page_that_is_wiped_can_be_had_back_but_not_what_the_gm_cut_before_sharing(game):
    kept, spoiler = (
        "We owe the miller nine gold.\n\nHe wants it by Friday.",
        "The miller is a vampire.",
    )
    notes = page(game.gm, text=f"{kept}\n{spoiler}")
    game.gm.do("edit_page", page=notes, base=f"{kept}\n{spoiler}", text=kept)
    game.gm.do("share_page", page=notes, party=True)
    game.ana.do("edit_page", page=notes, base=kept, text="x")
    text = "x"
    for number in range(2 * MAX_CUTS):
        base, text = text, f"{number:03}" * 7
        game.ben.do("edit_page", page=notes, base=base, text=text)
    for_ben, for_gm = (seat.ask("cut_text", page=notes)["cuts"] for seat in (game.ben, game.gm))
    assert for_ben[-1] == {"by": "Ana", "text": kept}
    assert (len(for_gm), for_gm[-1]["text"]) == (MAX_CUTS, spoiler)
    assert "vampire" not in str(for_ben)


def test_a_rewind_leaves_the_journal_alone():
    game = skirmish()
    first, notes = game.state.seq, page(game.ana)
    game.gm.do("rewind", to=first)
    assert notes in game.ana.view["pages"]


def test_a_search_finds_words_however_they_are_typed_and_titles_first(game):
    page(game.gm, "Rumours", "# Town\n\n- They say **Zoë’s** mill is haunted")
    page(game.gm, "Zoe's mill", "")
    assert found(game.gm, " MILL zoe's") == ["Zoe's mill", "Rumours"]
    [hit] = game.gm.ask("search_pages", text="haunted")["pages"]
    assert hit["excerpt"] == "They say Zoë’s mill is haunted"


def test_a_save_stores_only_the_lines_that_it_changes(game):
    text = "\n\n".join(f"Paragraph {number} of a long page." for number in range(1000))
    notes = page(game.gm, text=text)
    game.gm.do("edit_page", page=notes, base=text, text=text.replace("Paragraph 500", "Part"))
    assert len(json.dumps(next(iter(game.past(game.state.seq - 1))))) < 1000
    assert "Part of" in text_of(game.gm, notes)


def test_a_page_past_its_limit_is_refused_and_the_gms_do_not_count_against_the_party(game):
    full = "x" * MAX_PAGE_LENGTH
    game.gm.refused("too_large", "add_page", title="Long", text=f"{full}!")
    for by, most in (game.gm, totals.MAX_WRITTEN), (game.ana, totals.MAX_PARTY_WRITTEN):
        for _ in range(most // MAX_PAGE_LENGTH):
            page(by, text=full)
        by.refused("too_large", "add_page", title="More", text="x")
