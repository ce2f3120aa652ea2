"""The light on each block as a small picture, with nothing in it of what is not seen."""

import zlib
from base64 import b64encode
from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np

from combat.mat.geometry.polygons import Block
from combat.mat.vision.bitmaps import Bitmap, Bytes, Filling, Window, merged
from combat.mat.vision.light import NOTHING, PIXELS, UNLIT, BlockLight, Lighting
from combat.mat.vision.sight import BY_LIGHT, Gaze
from combat.mat.vision.sweep import Flags

# What the fourth plane says of a pixel. With 0, it is not seen.
SEEN, SENSED, DARKNESS = 1, 2, 3
_EDGE_BITS = 6

# The last picture that was made of each, and what of it was seen.
_Made = WeakKeyDictionary[BlockLight, tuple[object, str | None]]
_whole: _Made = WeakKeyDictionary()
_parts: _Made = WeakKeyDictionary()


def light_map(
    lighting: Lighting,
    seen: Mapping[Block, Bytes] | None = None,
    sensed: Mapping[Block, Bytes] | None = None,
    darkened: Mapping[Block, Bytes] | None = None,
) -> dict[str, str]:
    """Of the bits that are `seen`, or of all. Those that are `sensed` need no light.

    Those that are `darkened` are not seen, and show only that magical darkness lies there.
    """
    coloured, pictures = lighting.level != "bright", {}
    for block in sorted(lighting.blocks if seen is None else {*seen, *(darkened or ())}):
        light = lighting.blocks.get(block, UNLIT)
        own = None if seen is None else seen.get(block, NOTHING)
        masks = own, (sensed or {}).get(block), (darkened or {}).get(block)
        made = _whole if seen is None else _parts
        key = coloured, [None if mask is None else mask.tobytes() for mask in masks]
        if (last := made.get(light)) is None or last[0] != key:
            last = made[light] = key, _picture(light, coloured, *masks)
        if last[1]:
            pictures[f"{block[0]}:{block[1]}"] = last[1]
    return pictures


def _picture(
    light: BlockLight,
    coloured: bool,
    seen: Bytes | None,
    sensed: Bytes | None,
    darkened: Bytes | None,
) -> str | None:
    """None where there is only the scene's own light, so that no unseen lamp makes one."""
    planes = np.zeros((4, PIXELS, PIXELS), np.uint8)
    planes[3] = SEEN
    if coloured:
        planes[:3] = light.pixels
    if sensed is not None:
        planes[3] += _whole_pixels(sensed)
    if "darkness" in light.bits:
        planes[3][_whole_pixels(light.darkness)] = DARKNESS
    if seen is not None:
        planes *= _whole_pixels(seen)
    if darkened is not None:
        planes[3][_whole_pixels(darkened)] = DARKNESS
    if not (planes[:3].any() or planes[3].max() > SEEN):
        return None
    return b64encode(zlib.compress(planes.data, 1)).decode()


def _whole_pixels(bits: Bytes) -> Flags:
    """Those that have all four of their bits."""
    both = bits[::2] & bits[1::2]
    return np.unpackbits(np.asarray(both & both << 1, np.uint8), axis=1).view(bool)[:, ::2]


def darkness_in_view(
    lighting: Lighting, gaze: Gaze, explored: Mapping[Block, Bytes] | None
) -> dict[Block, Bytes]:
    """Of each darkness whose edge is seen: that edge, and its part over explored ground.

    The rest of it would show the walls inside. With no `explored`, all the ground is known.
    """
    found: list[tuple[Block, Bytes]] = []
    looks = [look for look in gaze.looks if look.sense in BY_LIGHT] if lighting.darkness else []
    in_line = merged(pair for look in looks for pair in look.scope.blocks.items())
    for fan in lighting.darkness:
        window = Window.round(fan.bounds, 1)
        dark = Filling([[fan.corners]], window).touched().within(Bitmap.of(window, in_line))
        dark = Bitmap(window, dark.bits & ~lighting.shows(window, in_the_dark=True).bits)
        near = Bitmap.of(window, gaze.blocks).grown()
        if dark.within(near).bits.any():
            for _ in range(_EDGE_BITS):
                near = near.grown().within(dark)
            near.add(dark if explored is None else Bitmap.of(window, explored))
            found += dark.within(near).blocks()
    return merged(found)
