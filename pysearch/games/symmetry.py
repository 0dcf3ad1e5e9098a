"""Turning a set of squares on an 8×8 board, in which a square is bit 8 × row + column."""


def upside_down(squares: int) -> int:
    """The rows in reverse order: swap neighbours, then pairs, then halves."""
    squares = exchange(squares, 0x00_FF_00_FF_00_FF_00_FF, 8)
    squares = exchange(squares, 0x00_00_FF_FF_00_00_FF_FF, 16)
    return exchange(squares, 0x00_00_00_00_FF_FF_FF_FF, 32)


def transposed(squares: int) -> int:
    """Rows for columns: swap the far corners of each block of 2×2, then of 4×4, then of 8×8."""
    squares = exchange(squares, 0x00_AA_00_AA_00_AA_00_AA, 7)
    squares = exchange(squares, 0x00_00_CC_CC_00_00_CC_CC, 14)
    return exchange(squares, 0x00_00_00_00_F0_F0_F0_F0, 28)


def exchange(bits: int, mask: int, distance: int) -> int:
    """Swap the bits in a mask with those that lie a distance above them."""
    differing = (bits ^ (bits >> distance)) & mask
    return bits ^ differing ^ (differing << distance)
