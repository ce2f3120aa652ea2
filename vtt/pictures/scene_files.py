"""A scene as a file for another program."""

import asyncio
from base64 import b64encode

from django.http import HttpResponse
from pydantic_core import to_json

from combat.model import Json
from combat.table.views.printouts import Printout, UniversalVtt
from vtt.live.rates import count_history_read
from vtt.live.tables import LiveTable
from vtt.live.wire import attachment
from vtt.pictures.finishing import finish_table
from vtt.pictures.scene_picture import picture_of

# One at a time, since each holds a whole picture.
_drawing = asyncio.Semaphore(1)


async def universal_vtt(live: LiveTable, seat: str, scene: str) -> HttpResponse:
    live.check_gm(seat, "export a scene")
    count_history_read(live.table, seat)
    await finish_table(live.table)
    async with _drawing:
        file = await live.ask(seat, UniversalVtt.read({"scene": scene}))
        # Other programs show the picture to players as it is.
        printout = await live.ask(seat, Printout(scene=scene, version="players"))
        content = await asyncio.to_thread(_with_picture, live.table, file, printout)
    headers = attachment(f"{printout['scene']['name']}.dd2vtt")
    return HttpResponse(content, content_type="application/json", headers=headers)


def _with_picture(table: str, file: Json, printout: Json) -> bytes:
    size = file["resolution"]["map_size"]
    image, density = picture_of(table, printout, (size["x"], size["y"]))
    save = image.jpegsave_buffer if printout["scene"]["backdrop"] else image.pngsave_buffer
    resolution = file["resolution"] | {"pixels_per_grid": density}
    picture = b64encode(save(Q=90, keep="none")).decode()
    return to_json(file | {"resolution": resolution, "image": picture})
