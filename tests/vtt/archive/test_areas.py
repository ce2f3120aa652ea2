from tests.support.clients import Seat
from tests.vtt.archive.campaigns import exported, imported


def test_lasting_areas_are_exported_whole_and_go_on_acting(server):
    gm = Seat.at_new_table(server)
    ana = gm.invite_player("Ana")
    owner = ana.view()["you"]["seat"]
    mira = gm.do("add_token", name="Mira", at=[5, 5], owner=owner, hp=30, initiative=20)["id"]
    rat = gm.do("add_token", name="Rat", at=[15, 5], initiative=10)["id"]
    gm.do("start_combat")
    fire = {"damage": "5", "on": ["enter"], "rounds": 3, "look": "fire", "depth_ft": 10}
    area = gm.do("add_area", centre=[6, 5], radius_ft=0, effect=fire)["id"]
    aura = {"damage": "2", "spares": [rat], "ends_with_source": True}
    ana.do("add_area", token=mira, radius_ft=10, follows=True, effect=aura)
    cloud = {"blocks_sight": True}
    gm.do("add_area", centre=[12, 9], radius_ft=10, altitude_ft=20, hidden=True, effect=cloud)
    web = {"condition": "Restrained", "holds": True, "on": ["enter"], "save": {"difficulty": 99}}
    gm.do("add_area", centre=[6, 5], radius_ft=0, effect=web)
    ana.do("move", token=mira, to=[6, 5])

    new_gm, new_ana = imported(server, exported(gm))
    assert [len(each.view()["areas"]) for each in (new_gm, new_ana)] == [4, 3]
    for old, new in (gm, new_gm), (ana, new_ana):
        for section in "areas", "tokens", "turn", "prompts":
            assert new.view()[section] == old.view()[section]
    [prompt] = new_ana.view()["prompts"]
    new_ana.do("answer", prompt=prompt, choice="roll")
    token = new_gm.view()["tokens"][mira]
    assert (token["hp"], [each["name"] for each in token["conditions"]]) == (25, ["Restrained"])
    new_ana.do("end_turn")
    new_gm.do("end_turn")
    assert new_gm.view()["areas"][area]["rounds"] == 2
