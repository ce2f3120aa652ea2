"""Size categories."""

from typing import Literal, get_args

Size = Literal["tiny", "small", "medium", "large", "huge", "gigantic", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)

# The side of the footprint, in cells.
SPAN: dict[Size, int] = dict(zip(SIZES, (1, 1, 1, 2, 3, 4, 6), strict=True))


def sizes_larger(size: Size, than: Size) -> int:
    return SIZES.index(size) - SIZES.index(than)
