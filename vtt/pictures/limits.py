"""How large an upload may be."""

from combat.refusal import Refusal

MIB = 1024 * 1024

MAP_BYTES = 400 * MIB
EXPORT_BYTES = 4096 * MIB
MAP_FILE_BYTES = 150 * MIB  # JSON is read whole, and takes several times its size
MAP_PIXELS = 160_000_000
PORTRAIT_BYTES = 20 * MIB
PORTRAIT_PIXELS = 25_000_000
LONGEST_SIDE = 30_000
# What a decoder may hold, so that it and the server stay under 1 GiB together.
DECODER_BYTES = 660 * MIB
# A form's own lines, around its file.
ENVELOPE_BYTES = 64 * 1024

# The routes that take a file, by name: what they call it, and its limit.
UPLOADS = {
    "maps": ("A map", MAP_BYTES),
    "portraits": ("A token’s picture", PORTRAIT_BYTES),
    "imports": ("An export", EXPORT_BYTES),
}


def too_many_bytes(what: str, limit: int) -> Refusal:
    return Refusal("too_large", f"{what} can be at most {limit // MIB} MiB.")
