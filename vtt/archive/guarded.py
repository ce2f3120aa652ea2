"""What reading any export takes: limits on time, memory and nesting, and naming what is wrong."""

import json
import os
import signal
import sys
import time
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from combat.model import Json
from combat.refusal import Refusal
from combat.table.storage import codec
from vtt.archive import layout
from vtt.archive.layout import MANIFEST, PICTURES, BundleManifest, Manifest, damaged, too_new
from vtt.archive.pictures import Claims, files_of
from vtt.archive.unzipping import A_BUNDLE, A_TABLE, Export
from vtt.pictures.cutting import Report
from vtt.storage.limits import MIB, too_many_bytes

M = TypeVar("M", Manifest, BundleManifest)

# For an export of either format that is brought to the other's place.
_WHERE_IT_GOES = {
    layout.KIND: "That is a whole table. Choose “Import a table” on the home page.",
    layout.BUNDLE: "That is a hero, a library or a scene. Open a table and drop it on the mat.",
}


class Budget:
    def __init__(self, max_bytes: int, report: Report, timed: bool) -> None:
        self.size, self.max_bytes = 0, max_bytes
        self._report, self._timed = report, timed
        self._reported = self._began = time.process_time()

    def spend(self, size: int) -> None:
        self.size += size
        if self.size > self.max_bytes:
            raise too_many_bytes("Unpacked, an export", self.max_bytes)

    def next_step(self) -> None:
        now = time.process_time()
        allowed = layout.READER_SECONDS + layout.SECONDS_PER_MIB * self.size / MIB
        if (left := self._began + allowed - now) <= 0:
            raise too_heavy()
        if self._timed:
            # Either one ends the process.
            signal.setitimer(signal.ITIMER_PROF, left)
            signal.setitimer(signal.ITIMER_REAL, layout.STALL_SECONDS)
        if now - self._reported > 0.2:
            self._reported = now
            self._report(0)  # which is how this process learns that the server has gone


def limit_memory() -> None:
    """Of the whole process."""
    if sys.platform == "linux":
        import resource

        # A table that needs more than this could not be played on this machine either.
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        most = max(layout.READER_BYTES, int(memory * layout.READER_SHARE))
        inherited, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= inherited <= most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def too_heavy() -> Refusal:
    return Refusal("too_large", "That export takes more memory or time to read than an import has.")


def manifest_of(export: Export, model: type[M]) -> M:
    kind, version, wanted = (
        (layout.KIND, layout.VERSION, A_TABLE)
        if model is Manifest
        else (layout.BUNDLE, layout.BUNDLE_VERSION, A_BUNDLE)
    )
    content = export.read(MANIFEST)
    with blaming(MANIFEST):
        fields = json.loads(content)
    found = str(fields.get("format")) if isinstance(fields, dict) else ""
    if found != kind:
        raise (
            Refusal("invalid", _WHERE_IT_GOES[found])
            if found in _WHERE_IT_GOES
            else wanted.missing()
        )
    if isinstance(fields.get("version"), int) and fields["version"] > version:
        raise too_new()
    with blaming(MANIFEST):
        return model.read(fields)


def parsed(text: bytes) -> Any:
    try:
        fields = from_json(text.removeprefix(BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        cause = str(error).replace("line 1 ", "")
        raise Refusal("invalid", f"It is not JSON: {cause}.") from None
    check_nesting(fields)
    return fields


def check_versions(record: Json) -> None:
    """For use while `blaming`."""
    versions = record.get("format"), record.get("rules_version", 1)
    if any(type(each) is not int or each < 1 for each in versions):
        raise Refusal("invalid", "Its format must be a whole number, 1 or more.")
    if record["format"] > codec.FORMAT:
        raise _Newer()


def check_nesting(value: object) -> None:
    level: list[Any] = [value] if isinstance(value, dict) else []
    for _ in range(layout.MAX_NESTING):
        inner = (each.values() if type(each) is dict else each for each in level)
        if not (level := [it for each in inner for it in each if type(it) in (dict, list)]):
            return
    raise Refusal("too_large", f"JSON can be nested at most {layout.MAX_NESTING} deep.")


def unpack_pictures(
    export: Export, claims: Claims, names: Mapping[str, str], folder: Path, budget: Budget
) -> None:
    """Each to the folder that `names` gives it. Any other was already lost where it came from."""
    for picture in claims.keys() & names.keys():
        home = folder / PICTURES / names[picture]
        home.mkdir(parents=True)
        for name, content in files_of(export, picture, claims[picture]):
            budget.next_step()
            budget.spend(len(content))
            (home / name).write_bytes(content)


class _Newer(Exception):
    pass


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Rules and records trust their data, so any error that they raise here is the export's."""
    try:
        yield
    except MemoryError:
        raise
    except _Newer:
        raise too_new() from None
    except json.JSONDecodeError as error:
        raise damaged(f"{place} cannot be read. It is not JSON: {error}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(str(part)[:40] for part in problem["loc"])
        cause = f"{place}: {error.title}.{field}: {problem['msg'][:200]}."
        if problem["type"] == "extra_forbidden":
            raise Refusal("invalid", f"{cause} If a newer Battlemat made it, upgrade.") from None
        raise damaged(cause) from None
    except Refusal as refusal:
        raise Refusal(
            "too_large" if refusal.code == "too_large" else "invalid",
            f"That export cannot be used. {place}: {refusal.message}",
        ) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {ascii(error.args[0] if error.args else '')[:120]}"
        raise damaged(f"{place} cannot be read ({cause}).") from None
