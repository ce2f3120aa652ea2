"""The GM looks at the table through a player's seat, with `?as=`."""

import pytest

from tests.support.clients import Browser, Seat, assert_refused, done, message, refusal
from tests.support.uploads import CAVE, picture_of, send_along, upload, uvtt
from tests.support.viewing_as import PAGES, socket_as
from tests.vtt.pictures.samples import GREEN, RED, decoded, near


@pytest.fixture
def mira(gm, player):
    """The player's token, in one of two pictured rooms. An ogre is in the other."""
    done(upload(gm, uvtt(CAVE), "halls.dd2vtt"))
    send_along(gm, player)
    gm.add_token("Ogre", (8, 1))
    return gm.add_token("Mira", (1, 1), owner=player.seat)


def test_the_gm_fetches_what_the_player_would(server, gm, player, mira):
    browser, table, as_player = Browser(server).sit(gm), f"/t/{gm.table}", {"as": player.seat}
    assert done(browser.get(f"{table}/view", params=as_player)) == player.view()
    assert "Ogre" in browser.get(f"{table}/tokens").text
    roster = browser.get(f"{table}/tokens", params=as_player).text
    assert "Mira" in roster
    assert "Ogre" not in roster
    assert browser.get(f"{table}/scenes", params=as_player).status_code == 403
    tile = f"pictures/{picture_of(gm)}/2/0/0"
    content = browser.get(f"{table}/{tile}", params=as_player).content
    assert content == player.call("GET", tile).content
    assert near(decoded(content)[20, 20], RED)
    assert not near(decoded(content)[20, 280], GREEN)


def test_the_gms_socket_hears_what_the_players_does(gm, player, mira):
    with player.socket() as own, socket_as(gm, player.seat) as looking:
        gm.add_token("Troll", (8, 5))
        own.do("move", token=mira, to=[2, 2])
        assert len(own.news("patch")) == 2
        assert looking.news("patch") == own.news("patch")
        assert looking.do("reach", token=mira) == own.do("reach", token=mira)


def test_nothing_can_be_done_while_looking(server, gm, player, mira):
    before, browser = gm.view(), Browser(server).sit(gm)
    acts = [message("move", token=mira, to=[2, 2]), message("ping", point=[1, 1])]
    with socket_as(gm, player.seat) as looking:
        assert [looking.send(act)["error"]["code"] for act in acts] == ["forbidden"] * 2
    settings = f"/t/{gm.table}/settings?as={player.seat}"
    assert browser.post(settings, field="seat.name", value="Bo").status_code == 403
    for route in ("maps", f"tokens/{mira}/picture"):
        sent = browser.client.post(
            f"/t/{gm.table}/{route}?as={player.seat}",
            files={"file": ("cave.png", CAVE)},
            headers={"X-CSRFToken": browser.client.cookies["battlemat_csrf"]},
        )
        assert refusal(sent) == (403, "forbidden")
    assert gm.view() == before


def test_looking_does_not_put_the_player_at_the_table(gm, player):
    alone = [gm.view()["you"]["seat"]]
    with gm.socket() as own, socket_as(gm, player.seat) as looking:
        assert looking.until(type="presence")["online"] == alone
        with player.socket():
            own.until(type="presence", online=[*alone, player.seat])
        assert own.until(type="presence")["online"] == alone
        # The player's leaving does not end the looker's news.
        seq = own.send(message("say", text="Hello"))["seq"]
        assert looking.until(type="patch")["to"] == seq


def test_a_player_cannot_look_as_anyone_else(server, gm, player, mira):
    browser, tile = Browser(server).sit(player), f"/pictures/{picture_of(gm)}/2/0/0"
    for other in (gm.view()["you"]["seat"], gm.invite_player("Bo").seat, "nobody"):
        assert_refused(lambda other=other: socket_as(player, other))
        for page in (*PAGES, tile):
            assert browser.get(f"/t/{gm.table}{page}", params={"as": other}).status_code == 403
        assert done(player.call("GET", "view", params={"as": other})) == player.view()


def test_the_gm_cannot_look_as_a_seat_of_another_table(server, gm):
    stranger = Seat.at_new_table(server).invite_player().seat
    assert_refused(lambda: socket_as(gm, stranger))
    page = Browser(server).sit(gm).get(f"/t/{gm.table}/view", params={"as": stranger})
    assert page.status_code == 404
