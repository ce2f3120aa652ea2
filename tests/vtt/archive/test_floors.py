from tests.support.clients import Seat
from tests.vtt.archive.campaigns import exported, imported


def test_a_fight_on_two_floors_is_exported_whole_and_goes_on(server):
    gm = Seat.at_new_table(server)
    ana, hall = gm.invite_player("Ana"), gm.view()["scene"]["id"]
    gm.do("add_floor", where="above")
    gm.do("add_room", points=[[3, 3], [8, 8]])
    gm.do("add_passage", at=[5, 5], kind="ladder")
    gm.do("view_scene", scene=hall)
    owner = ana.view()["you"]["seat"]
    mira = gm.do("add_token", name="Mira", at=[5, 5], owner=owner, initiative=20)["id"]
    goblin = gm.do("add_token", name="Goblin", at=[9, 5], initiative=10)["id"]
    gm.do("start_combat")
    ana.do("take_passage", token=mira)

    new_gm, new_ana = imported(server, exported(gm))
    for old, new in (gm, new_gm), (ana, new_ana):
        for section in "scene", "tokens", "turn", "passages", "floors", "elsewhere":
            assert new.view()[section] == old.view()[section]
    new_ana.do("take_passage", token=mira)
    new_ana.do("end_turn")
    assert (new_ana.view()["scene"]["id"], new_ana.view()["turn"]["token"]) == (hall, goblin)
