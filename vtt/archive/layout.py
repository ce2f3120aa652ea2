"""What is in an export, and how much of it an import will take. See docs/keeping.md."""

from typing import Final, Literal

from pydantic import AwareDatetime, ConfigDict, Field

from combat.model import Model, Whole
from combat.refusal import Refusal
from combat.table.commands.bundles.bundle import Kind
from combat.table.storage.codec import MAX_ENTRY_BYTES
from vtt.storage.limits import MIB

KIND: Final = "battlemat-table"
VERSION = 1

MANIFEST = "manifest.json"
HISTORY = "history.jsonl"
PICTURES = "pictures"

# A bundle is a hero, a library or a scene. It is a zip too, but Safari would unpack a `.zip`.
BUNDLE: Final = "battlemat-bundle"
BUNDLE_VERSION = 1
BUNDLE_SUFFIX = ".battlemat"
CONTENTS = "contents.json"
CONTENTS_BYTES = 128 * MIB
HERO_BYTES = 8 * MIB  # all that a player's file may unpack to

# An import takes what a table may store, in all (`storage/quota.py`) and in one line
# (`MAX_ENTRY_BYTES`). The rest grows with that, so as to refuse nothing that a table can hold.
LINE_BYTES = MAX_ENTRY_BYTES + MIB
LISTING_BYTES = 200  # for each file, in the zip's own list, which is read whole
SMALL_FILE_BYTES = 2 * MIB  # a tile or a portrait
MANIFEST_BYTES = 32 * MIB
MAX_NESTING = 32

READER_BYTES = 1024 * MIB  # or this share of the machine's memory, if that is more
READER_SHARE = 0.5
READER_SECONDS, SECONDS_PER_MIB = 1200, 2  # of processor time
STALL_SECONDS = 1200  # for one step, by the clock, since one that hangs uses no processor time


class Manifest(Model):
    model_config = ConfigDict(extra="ignore")

    format: Literal["battlemat-table"]
    version: Whole = Field(ge=1)
    name: str
    rules: str
    exported_at: AwareDatetime
    entries: Whole = Field(ge=1)
    pictures: frozenset[str]


class BundleManifest(Model):
    model_config = ConfigDict(extra="ignore")

    format: Literal["battlemat-bundle"]
    version: Whole = Field(ge=1)
    kind: Kind
    name: str
    pictures: frozenset[str]


def damaged(cause: str) -> Refusal:
    return Refusal("invalid", f"That export is damaged. {cause}")


def too_new() -> Refusal:
    return Refusal("invalid", "A newer Battlemat made that export. Upgrade this one to import it.")
