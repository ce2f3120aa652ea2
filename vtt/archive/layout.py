"""What is in an export, and how much of it an import will take. See docs/keeping.md."""

from typing import Final, Literal

from pydantic import AwareDatetime, ConfigDict, Field

from combat.model import Model, Whole
from combat.refusal import Refusal
from vtt.pictures.limits import MIB

KIND: Final = "battlemat-table"
VERSION = 1

MANIFEST = "manifest.json"
HISTORY = "history.jsonl"
PICTURES = "pictures"

MAX_FILES = 100_000
LISTING_BYTES = 16 * MIB  # the zip's own list of its files, which is read whole
UNPACKED_BYTES = 4096 * MIB
MAX_ENTRIES = 2_000_000
LINE_BYTES = 64 * MIB
SMALL_FILE_BYTES = 2 * MIB  # the manifest, a tile or a portrait
MAX_NESTING = 32

READER_BYTES = 1024 * MIB
STEP_SECONDS = 30  # of processor time, for one entry, picture or view
STALL_SECONDS = 600  # by the clock, since a step that hangs uses no processor time
READER_SECONDS = 1200


class Manifest(Model):
    model_config = ConfigDict(extra="ignore")

    format: Literal["battlemat-table"]
    version: Whole = Field(ge=1)
    name: str
    rules: str
    exported_at: AwareDatetime
    entries: Whole = Field(ge=1)
    pictures: frozenset[str]


def damaged(cause: str) -> Refusal:
    return Refusal("invalid", f"That export is damaged. {cause}")


def too_new() -> Refusal:
    return Refusal("invalid", "A newer Battlemat made that export. Upgrade this one to import it.")
