"""The hosting page's public server."""

import json
from contextlib import closing
from http.client import HTTPConnection
from itertools import count

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.clients import PATIENCE, done, message, refusal
from tests.support.services import backends
from tests.vtt.cluster.proxy import NAME, PASSWORD, documented, hosted, linux_only
from tests.vtt.pictures.samples import encoded, noise

pytestmark = linux_only

TABLES_PER_HOUR = 3
_addresses = (f"127.0.1.{number}" for number in count(1))


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis):
    env = backends(postgres, redis) | {"VTT_TABLES_PER_HOUR": str(TABLES_PER_HOUR)}
    with hosted(tmp_path_factory.mktemp("site"), documented(), 2, **env) as proxy:
        yield proxy


@pytest.fixture
def visitor(site):
    with site.client(next(_addresses)) as client:
        yield client


def found(client, **headers):
    return client.post("/api/tables", json={"name": "Crypt", "password": PASSWORD}, headers=headers)


def bearer(made):
    return {"Authorization": f"Bearer {made['key']}"}


def test_plain_http_is_sent_to_https(site, visitor):
    moved = visitor.get(f"http://{NAME}:{site.plain_port}/seat?a=b")
    assert (moved.status_code, moved.headers["Location"]) == (301, f"{site.url}/seat?a=b")
    assert "max-age" in visitor.get("/").headers["Strict-Transport-Security"]


def test_a_form_seats_a_browser_whose_cookie_opens_the_socket(site, visitor):
    visitor.get("/")
    form = {"csrfmiddlewaretoken": visitor.cookies["battlemat_csrf"], "password": PASSWORD}
    foreign = {"Origin": "https://other.test"}
    assert visitor.post("/tables", data=form, headers=foreign).status_code == 403
    page = visitor.post("/tables", data=form, headers={"Origin": site.url}, follow_redirects=True)
    assert (page.status_code, page.url.path[:3]) == (200, "/t/")
    assert [cookie.secure for cookie in visitor.cookies.jar] == [True] * 3  # CSRF, password, seat

    table, cookie = page.url.path[3:], {"Cookie": page.request.headers["Cookie"]}
    with site.socket(table, cookie | {"Origin": site.url}) as line:
        line.send(json.dumps(message("say", text="Hello")))
        heard = (json.loads(line.recv(PATIENCE)) for _ in range(8))
        assert next(each for each in heard if each["type"] == "reply")["seq"] == 2
    with pytest.raises(InvalidStatus, match="403"), site.socket(table, cookie | foreign):
        pass


@pytest.mark.slow
def test_a_large_map_passes_unless_it_is_a_strangers(visitor):
    made = done(found(visitor))
    maps, picture = f"/api/tables/{made['table']}/maps", encoded(noise(1400, 1400))
    assert len(picture) > 5 * 2**20
    assert done(visitor.post(maps, files={"file": picture}, headers=bearer(made)))["scene"]
    assert refusal(visitor.post(maps, files={"file": picture})) == (401, "unauthorized")


def test_the_cap_answers_as_battlemat_would(site):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)
    connection.connect()
    connection.sock = site.trust.wrap_socket(connection.sock, server_hostname=NAME)
    with closing(connection):
        connection.request("POST", "/api/imports", headers={"Content-Length": str(2**30 + 1)})
        answer = connection.getresponse()
        assert (answer.status, answer.headers["Content-Type"]) == (413, "application/json")
        error = json.load(answer)["error"]
    assert error == {"code": "too_large", "message": "This server takes at most 1 GiB."}


def test_the_limit_counts_the_real_address_and_no_forged_one(site, visitor):
    other = next(_addresses)
    for number in range(TABLES_PER_HOUR):
        done(found(visitor, **{"X-Forwarded-For": f"127.0.2.{number}"}))
    assert refusal(found(visitor, **{"X-Forwarded-For": other})) == (429, "too_fast")
    # More than both processes would allow, if they saw only the proxy's address.
    for address in other, *(next(_addresses) for _ in range(2 * TABLES_PER_HOUR)):
        with site.client(address) as neighbour:
            done(found(neighbour))


@pytest.mark.slow
def test_the_proxy_passes_over_dead_processes_and_logs_no_secret(site, visitor):
    made = done(found(visitor))
    invite = f"/join/{made['invite']}"

    def visit():
        visitor.get(f"http://{NAME}:{site.plain_port}{invite}")
        visitor.get(f"/static/favicon.svg?{made['key']}", headers={"Referer": site.url + invite})
        view = visitor.get(f"/api/tables/{made['table']}/view", headers=bearer(made))
        return visitor.get(invite, follow_redirects=True).status_code, view.status_code

    first, second = site.upstream
    first.kill()
    assert visit() == (200, 200)
    first.start()
    second.kill()
    assert visit() == (200, 200)
    first.kill()
    assert visit() == (502, 502)
    for server in site.upstream:
        server.start()
    assert visit() == (200, 200)
    assert "GET /join/- 502" in site.logs
    assert not [secret for secret in (made["key"], made["invite"], PASSWORD) if secret in site.logs]
