from django.urls import path

from vtt.api import api
from vtt.archive import routes as archive
from vtt.door import routes as door
from vtt.history import routes as history
from vtt.pages import invite, joining, lobby, panels, rules, scenes, table
from vtt.pictures import pages as pictures

urlpatterns = [
    path("", lobby.home, name="home"),
    path("healthz", lobby.healthz),
    path("tables", lobby.new_table, name="new_table"),
    path("join", joining.join, name="join"),
    path("join/<str:invite>", joining.join, name="join"),
    path("invite", joining.look_up, name="look_up"),
    path("seat", lobby.seat, name="seat"),
    path("t/<slug:table>", table.screen, name="table"),
    path("t/<slug:table>/view", table.view, name="view"),
    path("t/<slug:table>/keys", table.keys),
    path("t/<slug:table>/invite", invite.dialog, name="invite"),
    path("t/<slug:table>/claims", invite.claims),
    path("t/<slug:table>/tokens", panels.tokens, name="tokens"),
    path("t/<slug:table>/sheet", panels.sheet, name="sheet"),
    path("t/<slug:table>/settings", panels.settings, name="settings"),
    path("t/<slug:table>/scenes", scenes.scenes, name="scenes"),
    path("t/<slug:table>/rules", rules.panel, name="rules_panel"),
    path("t/<slug:table>/maps", pictures.maps, name="maps"),
    path("t/<slug:table>/tokens/<slug:token>/picture", pictures.portraits, name="portraits"),
    path("t/<slug:table>/pictures/<slug:picture>", pictures.portrait, name="portrait"),
    path(
        "t/<slug:table>/pictures/<slug:picture>/<int:level>/<int:column>/<int:row>", pictures.tile
    ),
    *archive.urlpatterns,
    *door.urlpatterns,
    *history.urlpatterns,
    path("api/", api.urls),
]

handler400 = "vtt.errors.bad_request"
handler404 = "vtt.errors.not_found"
handler500 = "vtt.errors.server_error"
