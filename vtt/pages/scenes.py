"""The GM's Scenes panel."""

from django.http import HttpResponse

from vtt.pages.visit import Visit, seated


@seated
def scenes(visit: Visit) -> HttpResponse:
    return visit.render("panels/scenes.html")
