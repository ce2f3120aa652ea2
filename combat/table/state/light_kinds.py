"""The usual kinds of light. A light keeps only its numbers, which tell its kind."""

from typing import Literal, NamedTuple

from combat.model import Json
from combat.table.state.entities import Beam, Token

LightKind = Literal["candle", "torch", "lantern", "cone", "magical_light", "magical_darkness"]


class Preset(NamedTuple):
    title: str
    icon: str
    range_ft: int
    beam: Beam

    @property
    def fields(self) -> Json:
        return {"range_ft": self.range_ft} | self.beam.model_dump(exclude={"on", "facing"})


LIGHT_KINDS: dict[LightKind, Preset] = {
    "candle": Preset("Candle", "flame-kindling", 10, Beam(bright_ft=5, colour="#ffb86b")),
    "torch": Preset("Torch", "flame", 40, Beam(bright_ft=20)),
    "lantern": Preset("Lantern", "lamp", 60, Beam(bright_ft=30, colour="#ffe3b0")),
    "cone": Preset(
        "Bullseye lantern", "flashlight", 120, Beam(bright_ft=60, colour="#ffe3b0", angle=60)
    ),
    "magical_light": Preset(
        "Magical light", "sparkles", 40, Beam(bright_ft=20, colour="#9fe0ff", magic="light")
    ),
    "magical_darkness": Preset(
        "Magical darkness", "eclipse", 15, Beam(colour="#5b3fa0", magic="darkness")
    ),
}


def _numbers(range_ft: int, beam: Beam) -> tuple[object, ...]:
    return range_ft, beam.bright_ft, beam.colour, beam.angle, beam.magic


_BY_NUMBERS = {_numbers(it.range_ft, it.beam): kind for kind, it in LIGHT_KINDS.items()}


def kind_of(token: Token) -> LightKind | None:
    """Of the light that it carries, if that is one of the usual kinds."""
    return _BY_NUMBERS.get(_numbers(token.light_ft, token.light))


def light_name(token: Token) -> str:
    kind = kind_of(token)
    if token.light.magic:
        return f"magical {token.light.magic}"
    return LIGHT_KINDS[kind].title.lower() if kind else "torch"
