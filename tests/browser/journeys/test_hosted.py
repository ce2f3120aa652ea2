"""An evening over HTTPS: behind the hosting page's proxy, and behind nginx posing as a tunnel."""

import pytest

from tests.browser.screen import DESKTOP
from tests.vtt.cluster.proxy import PASSWORD, documented, hosted, linux_only

pytestmark = linux_only

TUNNEL = """
server {
    listen 443 ssl;
    ssl_certificate fullchain.pem;
    ssl_certificate_key privkey.pem;
    location / {
        proxy_pass http://127.0.0.1:8001;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        proxy_set_header %s;
    }
}
"""
WAYS = {
    "the proxy": (documented(), True),
    "a tunnel that only tells the scheme": (TUNNEL % "X-Forwarded-Proto https", True),
    "a tunnel that only keeps the host": (TUNNEL % "Host $http_host", False),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_gm_invites_a_player_who_moves(tmp_path, new_screen, way):
    text, public = WAYS[way]
    gm, ana = (new_screen(DESKTOP | {"ignore_https_errors": True}) for _ in range(2))
    with hosted(tmp_path, text, public=public) as site:
        gm.page.goto(site.url)
        gm.page.get_by_label("password").first.fill(PASSWORD)
        gm.click("Continue")
        gm.click("Try the demo fight")
        link = gm.seated().invite()
        assert link.startswith(f"{site.url}/join")
        x, y = ana.join(link, "Ana").token("Mira")["at"]
        ana.drag([x, y], [x + 1, y])
        gm.token_is("Mira", at=[x + 1, y])
        assert link[-32:] not in site.logs
        for screen in gm, ana:
            screen.page.close()
