"""JSON as it travels."""

import struct

from django.conf import settings
from django.utils.http import content_disposition_header
from pydantic_core import from_json, to_json

from combat.refusal import Refusal

MAX_FIELDS = 20_000  # each unknown one costs far more to refuse than to send
_START_BYTES = 4096


def decode(message: str | bytes) -> object:
    if (message.encode() if isinstance(message, str) else message).count(b":") > MAX_FIELDS:
        raise Refusal("too_large", f"A request or a message holds at most {MAX_FIELDS:,} fields.")
    try:
        return from_json(message, allow_inf_nan=False)
    except ValueError as error:
        if str(error).startswith("recursion limit"):
            raise Refusal("invalid", "JSON can be nested at most 200 deep.") from None
        raise Refusal("invalid", f"That is not JSON: {error}.") from None


def decode_start(message: bytes) -> object:
    """As much as can be read of a message that was cut short."""
    try:
        return from_json(message[:_START_BYTES], allow_partial=True)
    except ValueError:
        return None


def too_long() -> Refusal:
    return Refusal("too_large", "A request or a message holds at most 1 MiB.")


def encode(message: object) -> str:
    return to_json(message).decode()


def for_socket(message: object, instead: object) -> str:
    return if_it_fits(to_json(message), instead)


def if_it_fits(encoded: bytes, instead: object) -> str:
    """Clients close a socket over a message past the limit, so that one gives way to another."""
    return encoded.decode() if len(encoded) < settings.MAX_MESSAGE_BYTES else encode(instead)


def attachment(name: str) -> dict[str, str]:
    """The headers of a file that is saved from a table."""
    saved_as = content_disposition_header(True, name.replace("/", "-").replace("\\", "-"))
    return {"Content-Disposition": saved_as or "", "Cache-Control": "no-store"}


def text_frame(text: str) -> bytes:
    """A whole message from a server, as RFC 6455 has it."""
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload
