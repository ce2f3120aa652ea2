import json
import re

import pytest

from tests.support.clients import Seat, done, files_of, message, refusal, request

MIB = 1024 * 1024


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_a_new_table_is_open_ground(server, grid):
    view = Seat.at_new_table(server, grid=grid, width=12, height=7).view()
    assert view["scene"].items() >= {"width": 12, "height": 7, "grid": grid}.items()
    assert view["you"]["role"] == "gm"
    assert [view[part] for part in ("tokens", "walls", "turn", "prompts")] == [{}, {}, None, {}]


def test_the_whole_invite_link_joins_too(server, gm):
    arrival = {"invite": f"{server.url}/join/{gm.invite}", "name": "Ann"}
    player = Seat(server, **done(request(server, "POST", "/api/join", json=arrival)))
    assert player.table == gm.table
    assert player.view()["seats"][player.seat] == {"name": "Ann", "role": "player"}


def test_a_player_asks_and_moves(gm, player):
    hero, foe = gm.add_token("Hero", (0, 0), owner=player.seat), gm.add_token(at=(5, 0))
    route = done(player.ask("route", token=hero, to=[3, 0]))
    moved = done(player.send(message("move", token=hero, to=[3, 0])))
    assert route["cost"] == moved["result"]["cost"] == 3
    assert (gm.view()["seq"], gm.view()["tokens"][hero]["at"]) == (moved["seq"], [3, 0])
    assert done(player.ask("cover", token=hero, target=foe))["cover"] == "none"
    area = done(player.ask("area", shape="burst", centre=[5, 0], radius_ft=5))
    assert area["tokens"].keys() == {foe}


def test_the_rules_refuse_and_change_nothing(gm, player):
    hero = gm.add_token("Hero", (0, 0), owner=player.seat, initiative=1)
    foe, lurker = gm.add_token(initiative=20), gm.add_token(at=(9, 9), hidden=True, initiative=0)
    gm.do("start_combat")
    before = gm.view()
    for command, expected in [
        (message("add_token", name="Cheat", at=[4, 4]), (403, "forbidden")),
        (message("move", token=foe, to=[3, 3]), (403, "forbidden")),
        (message("move", token=lurker, to=[8, 8]), (404, "not_found")),
        (message("move", token=hero, to=[1, 0]), (409, "not_your_turn")),
        (message("join"), (400, "invalid")),
        (message("ping", point=[1, 1]), (400, "invalid")),
        ({"type": "say", "text": "No id"}, (400, "invalid")),
    ]:
        assert refusal(player.send(command)) == expected, command
    assert gm.view() == before


BAD_BODIES = {
    "empty": b"",
    "cut short": b'{"name": ',
    "not UTF-8": b'{"name": "\xff"}',
    "half a character": rb'{"id": "1", "type": "say", "text": "\ud800"}',
    "a list": b"[]",
    "null": b"null",
    "NaN": b'{"id": "1", "type": "add_wall", "points": [[NaN, 0], [1, 1]]}',
    "infinity": b'{"id": "1", "type": "add_wall", "points": [[1e999, 0], [1, 1]]}',
    "deep": b"[" * 100_000 + b"]" * 100_000,
    "endless digits": b'{"width": ' + b"9" * 10_000 + b"}",
    "wrong types": b'{"id": [], "type": {}, "name": 5, "invite": true}',
}


@pytest.fixture
def post_everywhere(server, gm):
    def post(body):
        own = f"/api/tables/{gm.table}"
        paths = ["/api/tables", "/api/join", f"{own}/commands", f"{own}/queries"]
        sent = (request(server, "POST", path, content=body(), headers=gm.headers) for path in paths)
        return set(map(refusal, sent))

    return post


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_bad_body_is_invalid(post_everywhere, name):
    assert post_everywhere(lambda: BAD_BODIES[name]) == {(400, "invalid")}


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_body_holds_at_most_1_mib(post_everywhere, send):
    assert post_everywhere(lambda: send(b" " * MIB + b"{}")) == {(413, "too_large")}


@pytest.mark.parametrize(
    "plan", [{"name": " "}, {"width": 0}, {"height": True}, {"grid": "x"}, {"rules": "x"}]
)
def test_a_bad_plan_names_its_field(server, plan):
    response = request(server, "POST", "/api/tables", json={"name": "Crypt"} | plan)
    assert refusal(response) == (400, "invalid")
    assert response.json()["error"]["message"].startswith(*plan)


@pytest.mark.parametrize("invite", ["0" * 32, "/", "é'%"])
def test_a_wrong_invite_is_not_found(server, invite):
    response = request(server, "POST", "/api/join", json={"invite": invite, "name": "Ann"})
    assert refusal(response) == (404, "not_found")


@pytest.mark.parametrize(
    ("method", "part"), [("GET", "view"), ("POST", "commands"), ("POST", "queries")]
)
def test_only_a_key_of_this_table_opens_it(server, gm, method, part):
    def with_header(value):
        headers = {"Authorization": value} if value else {}
        return refusal(request(server, method, f"/api/tables/{gm.table}/{part}", headers=headers))

    for value in (None, "Bearer", f"Basic {gm.key}", f"Bearer {gm.invite}", b"Bearer \xe9"):
        assert with_header(value) == (401, "unauthorized"), value
    assert with_header(f"Bearer {Seat.at_new_table(server).key}") == (403, "forbidden")


@pytest.mark.parametrize(
    ("method", "part", "allowed"), [("GET", "commands", "POST"), ("DELETE", "view", "GET")]
)
def test_a_wrong_method_is_told_the_right_one(gm, method, part, allowed):
    response = gm.call(method, part)
    assert refusal(response) == (405, "invalid")
    assert response.headers["allow"] == allowed


@pytest.mark.parametrize("path", ["/api/", "/api/tables/", "/api/tables/x/y"])
def test_a_wrong_address_is_not_found(server, path):
    assert refusal(request(server, "GET", path)) == (404, "not_found")


def test_an_unknown_host_name_is_told_the_remedy(server):
    response = request(server, "GET", "/api/openapi.json", headers={"Host": "other.test"})
    assert refusal(response) == (400, "invalid")
    assert "VTT_ALLOWED_HOSTS" in response.text


def test_openapi_describes_every_operation_and_its_references_resolve(server):
    spec = done(request(server, "GET", "/api/openapi.json"))
    assert spec["openapi"].startswith("3.1")
    schemas = spec["components"]["schemas"]
    references = set(re.findall(r'"\$ref": "([^"]*)"', json.dumps(spec)))
    assert references == {f"#/components/schemas/{name}" for name in schemas}
    assert all(re.fullmatch(r"[\w.-]+", name) for name in schemas)
    assert {"type", "id", "token", "to"} <= set(schemas["Move"]["required"])
    assert "id" not in schemas["RouteQuery"]["required"]
    answers = spec["paths"]["/api/tables/{table}/commands"]["post"]["responses"]
    reply = answers["200"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    assert schemas[reply]["required"] == ["seq", "result"]
    assert len(spec["paths"]) >= 5
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            assert operation["responses"].keys() == {"200", "4XX"}
            bare = path.endswith(("/invite", "/spectators", "/key"))
            assert ("requestBody" in operation) == (method == "post" and not bare)
            assert ("security" in operation) == ("{table}" in path)


def test_the_api_page_loads_only_local_files(server):
    files = files_of(request(server, "GET", "/api/docs").text)
    assert any("swagger-ui-bundle" in address for address in files)
    for address in files:
        assert address.startswith("/static/")
        assert request(server, "GET", address).status_code == 200
