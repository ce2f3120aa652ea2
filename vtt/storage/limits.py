"""How large an upload may be."""

from combat.refusal import Refusal

MIB = 1024 * 1024

MAP_BYTES = 400 * MIB
MAP_FILE_BYTES = 150 * MIB  # JSON is read whole, and takes several times its size
MAP_PIXELS = 160_000_000
PORTRAIT_BYTES = 20 * MIB
PORTRAIT_PIXELS = 25_000_000
PICTURE_BYTES = 30 * MIB  # one to show, or for a page
PICTURE_PIXELS = 55_000_000  # as a phone's camera takes
LONGEST_SIDE = 30_000
# What a decoder may hold, so that it and the server stay under 1 GiB together.
DECODER_BYTES = 660 * MIB
# A form's own lines, around its file.
ENVELOPE_BYTES = 64 * 1024
# What even the smallest file counts as against a table's disk, which so bounds their number too.
FILE_BYTES = 16 * 1024


def too_many_bytes(what: str, limit: int) -> Refusal:
    return Refusal("too_large", f"{what} can be at most {limit // MIB} MiB.")
