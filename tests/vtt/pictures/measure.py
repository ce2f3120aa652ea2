"""Memory and time for a 9046 × 12050 picture in each format. Linux only, and takes minutes.

Run `.venv/bin/python -m tests.vtt.pictures.measure`, with the paths of other pictures if you like.
"""

import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pyvips

from tests.support.clients import Seat, http
from tests.support.server import Server

WIDTH, HEIGHT = 9046, 12050
CELL = 140.3  # of a faint grid, which the upload should find
FORMATS = {
    "map.jpg": {"Q": 90},
    "progressive.jpg": {"Q": 90, "interlace": True},
    "map.png": {"compression": 1},
    "map.webp": {"effort": 0},
}


def paint(folder, width=WIDTH, height=HEIGHT, cell=None):
    """Clouds with a grain, which compress worse than a real map."""
    clouds = (
        pyvips.Image.perlin(width // 4 + 1, height // 4 + 1, cell_size=size, uchar=True)
        for size in (40, 64, 100)
    )
    grain = pyvips.Image.gaussnoise(width, height, sigma=4, mean=0)
    red, *others = (each.resize(4).crop(0, 0, width, height) + grain for each in clouds)
    image = red.bandjoin(others)
    if cell:
        cells = (pyvips.Image.xyz(width, height) + 50) / cell
        on_line = (cells - cells.floor() < 2 / cell).bandor()
        image = on_line.ifthenelse(image * 0.9, image)
    image = image.cast("uchar").copy(interpretation="srgb").copy_memory()
    for name, options in FORMATS.items():
        image.write_to_file(str(folder / name), **options)
        yield folder / name


def peaks(pid):
    """The most that a process, and each of its children, has ever had resident, in MiB."""
    found = {}
    with suppress(OSError, TypeError):  # it may end at any moment
        status = Path(f"/proc/{pid}/status").read_text()
        found[pid] = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) // 1024
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                found |= peaks(int(child))
    return found


def job_seconds(server):
    """The processor time of the jobs that have ended, which other load changes little."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def is_cutting(server):
    return any(server.folder.glob("data/pictures/*/*/original-*"))


def measure(path, folder):
    with Server(folder) as server, ThreadPoolExecutor() as pool, path.open("rb") as file:
        gm, other = Seat.at_new_table(server), Seat.at_new_table(server)
        client, address = http(server, headers=gm.headers), f"/api/tables/{gm.table}/maps"
        start, most, waits = time.monotonic(), {}, []
        upload = pool.submit(client.post, address, files={"file": file}, timeout=600)
        coarse = []
        upload.add_done_callback(
            lambda _: coarse.extend([time.monotonic() - start, job_seconds(server)])
        )
        with other.socket() as socket:
            while not coarse or is_cutting(server):
                most = max(most, peaks(server.process.pid), key=lambda each: sum(each.values()))
                sent = time.monotonic()
                socket.do("roll", dice="d6")
                waits.append(time.monotonic() - sent)
                time.sleep(0.05)
        tiles = sum(each.stat().st_size for each in folder.glob("data/pictures/*/*/*.png"))
        waits.sort()
        print(
            f"{path.name}, {path.stat().st_size / 2**20:.0f} MiB: coarse in {coarse[0]:.1f} s"
            f" ({coarse[1]:.1f} s of processor), whole in {time.monotonic() - start:.0f} s"
            f" ({job_seconds(server):.0f} s),"
            f" peaks of {list(most.values())} = {sum(most.values())} MiB,"
            f" tiles {tiles / 2**20:.0f} MiB. A roll at another table: median"
            f" {waits[len(waits) // 2] * 1000:.0f} ms, worst {waits[-1] * 1000:.0f} ms."
            f"\n  {upload.result().text}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as pictures:
        for picture in (
            map(Path, sys.argv[1:]) if sys.argv[1:] else paint(Path(pictures), cell=CELL)
        ):
            with tempfile.TemporaryDirectory() as scratch:
                measure(picture, Path(scratch))
