def test_a_new_scene_is_the_gms_alone(game):
    before = game.ana.view
    crypt = game.gm.do("add_scene", name="Crypt", width=12, height=9)["id"]
    assert game.gm.view["scene"]["id"] == crypt
    assert game.ana.view == before | {"seq": game.state.seq}
    game.gm.do("view_scene", scene=before["scene"]["id"])
    assert game.gm.view["scene"]["name"] == "Scene 1"
