"""Size categories."""

from typing import Literal, get_args

Size = Literal["tiny", "small", "medium", "large", "huge", "gigantic", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)

# The side of the footprint, in cells.
SPAN: dict[Size, int] = dict(zip(SIZES, (1, 1, 1, 2, 3, 4, 6), strict=True))


def sizes_larger(size: Size, than: Size) -> int:
    return SIZES.index(size) - SIZES.index(than)


def squeezed(size: Size) -> Size | None:
    """What it fills while it squeezes. One cell is as little as anything takes."""
    return SIZES[SIZES.index(size) - 1] if SPAN[size] > 1 else None
