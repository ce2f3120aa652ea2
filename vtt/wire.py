"""JSON as it travels."""

from django.conf import settings
from pydantic_core import from_json, to_json

from combat.refusal import Refusal


def decode(message: str | bytes) -> object:
    try:
        return from_json(message, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal("invalid", f"That is not JSON: {error}.") from None


def encode(message: object) -> str:
    return to_json(message).decode()


def for_socket(message: object, instead: object) -> str:
    """Daphne closes a socket over a message past its limit, so that one gives way to another."""
    encoded = to_json(message)
    return encoded.decode() if len(encoded) < settings.MAX_MESSAGE_BYTES else encode(instead)
