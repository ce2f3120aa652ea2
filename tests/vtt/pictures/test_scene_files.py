from base64 import b64decode

from tests.support.clients import done, refusal
from tests.support.uploads import CAVE, upload
from tests.vtt.pictures.samples import BLUE, GREEN, RED, WHITE, decoded, near


def exported(gm, scene=None):
    return gm.call("GET", f"scenes/{scene or gm.view()['scene']['id']}/uvtt")


def picture_in(file):
    pixels, resolution = decoded(b64decode(file["image"])), file["resolution"]
    density = resolution["pixels_per_grid"]
    assert pixels.shape[:2] == tuple(resolution["map_size"][axis] * density for axis in "yx")
    return lambda x, y: pixels[int(y * density), int(x * density)]


def test_a_bought_picture_goes_out_with_the_walls_drawn_on_it_and_comes_back(gm):
    first = gm.view()["scene"]["id"]
    scene = done(upload(gm, CAVE))["scene"]
    gm.do("add_wall", points=[[2, 2], [2, 9]])
    gm.do("add_wall", points=[[2, 9], [2, 10]], kind="door")
    gm.do("resize_scene", left=2)
    walls = [(it["points"], it["kind"]) for it in gm.view()["walls"].values()]
    gm.do("view_scene", scene=first)
    response = exported(gm, scene)
    at = picture_in(done(response))
    assert all(map(near, [at(16, 9), at(18, 9), at(16, 11), at(18, 11)], [RED, GREEN, BLUE, WHITE]))
    assert max(at(4, 5)) < 80
    assert max(at(1, 15)) < 80, "beside the picture there is no grass"
    done(upload(gm, response.content, "Back.dd2vtt"))
    view = gm.view()
    assert sorted((it["points"], it["kind"]) for it in view["walls"].values()) == sorted(walls)
    assert view["scene"]["backdrop"]["size"] == [32, 20]


def test_a_drawn_map_goes_out_with_a_plan_that_shows_no_secret_door(gm):
    gm.do("paint_box", corners=[[1, 1], [2, 2]], features=["water_knee"])
    gm.do("add_wall", points=[[5, 2], [5, 9]])
    before = done(exported(gm))
    gm.do("add_opening", points=[[5, 4], [5, 5]], kind="secret_door")
    after = done(exported(gm))
    assert after["image"] == before["image"]
    assert len(after["portals"]) == 1
    red, _, blue = picture_in(after)(2, 2)
    assert blue > red


def test_there_is_no_file_of_a_scene_that_is_not_there(gm):
    assert refusal(exported(gm, "nowhere")) == (404, "not_found")
