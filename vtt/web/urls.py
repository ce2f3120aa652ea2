from django.urls import path

from vtt.web import archive, history
from vtt.web.api import api
from vtt.web.pages import (
    heroes,
    invite,
    joining,
    journal,
    lobby,
    panels,
    pictures,
    scenes,
    sheet,
    table,
)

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
    path("t/<slug:table>/heroes", heroes.dialog),
    path("t/<slug:table>/claims", invite.claims),
    path("t/<slug:table>/tokens", panels.tokens, name="tokens"),
    path("t/<slug:table>/sheet", sheet.sheet, name="sheet"),
    path("t/<slug:table>/settings", panels.settings, name="settings"),
    path("t/<slug:table>/scenes", scenes.scenes, name="scenes"),
    path("t/<slug:table>/journal", journal.panel),
    path("t/<slug:table>/pages", journal.had),
    path("t/<slug:table>/pages/<slug:page>", journal.page),
    path("t/<slug:table>/rules", panels.rules_panel, name="rules_panel"),
    path("t/<slug:table>/maps", pictures.maps, name="maps"),
    path("t/<slug:table>/tokens/<slug:token>/picture", pictures.portraits, name="portraits"),
    path("t/<slug:table>/props/picture", pictures.prop_pictures, name="prop_pictures"),
    path("t/<slug:table>/pictures", pictures.pictures, name="pictures"),
    path("t/<slug:table>/pictures/<slug:picture>", pictures.portrait, name="portrait"),
    path(
        "t/<slug:table>/pictures/<slug:picture>/<int:level>/<int:column>/<int:row>", pictures.tile
    ),
    *archive.urlpatterns,
    *history.urlpatterns,
    path("api/", api.urls),
]

handler400 = "vtt.web.errors.bad_request"
handler404 = "vtt.web.errors.not_found"
handler500 = "vtt.web.errors.server_error"
