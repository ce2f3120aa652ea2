"""Pages, pictures and saved rolls are in the export and in the backup."""

import pytest

from tests.support.clients import Seat, done
from tests.support.server import Server
from tests.vtt.archive.campaigns import exported, imported, manage, upload
from tests.vtt.pictures.samples import quartered


def written_up(server):
    """A GM and two players, of whom Ana has been handed a letter and shown a picture."""
    gm = Seat.at_new_table(server)
    ana, ben = gm.invite_player("Ana"), gm.invite_player("Ben")
    seal, face = (done(upload(gm, "pictures", quartered(n, 60)))["picture"] for n in (90, 70))
    letter = gm.do("add_page", title="Letter", text=f"Come alone. ![Seal](picture:{seal})")["id"]
    gm.do("share_page", page=letter, seats=[ana.seat])
    gm.do("add_page", title="Plot", text="The butler did it.")
    gm.do("show_picture", picture=face, seats=[ana.seat])
    ben.do("add_page", title="Loot", text="3 gems")
    ana.do("save_roll", name="Stab", dice="1d4+3")
    return (gm, ana, ben), (seal, face)


def all_had_by(seat, pictures):
    view = seat.view()
    served = (seat.call("GET", f"pictures/{each}") for each in pictures)
    found = done(seat.ask("search_pages", text="alone"))
    sections = [view[name] for name in ("pages", "pictures", "saved_rolls")]
    return sections, found, [each.content for each in served if each.status_code == 200]


def check_same(old, new, pictures):
    had = [all_had_by(seat, pictures) for seat in new]
    assert had == [all_had_by(seat, pictures) for seat in old]
    counts = [(len(pages), len(rolls), len(files)) for (pages, _, rolls), _, files in had]
    assert counts == [(3, 0, 2), (2, 1, 2), (1, 0, 0)]


def test_they_survive_an_export_and_an_import(server):
    seats, pictures = written_up(server)
    check_same(seats, imported(server, exported(seats[0])), pictures)


@pytest.mark.sqlite
@pytest.mark.slow
def test_they_survive_a_backup(server, tmp_path):
    seats, pictures = written_up(server)
    assert manage(server, "backup", tmp_path / "data").returncode == 0
    with Server(tmp_path) as restored:
        check_same(seats, [Seat(restored, each.table, each.key) for each in seats], pictures)
