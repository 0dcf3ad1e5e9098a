"""Numbering the endgames of up to four pieces, which is what their tables need.

An endgame's four digits count Black's men, Black's kings, White's men and White's kings. An index
is their squares in that order, as digits in base 32, and then the player to move.
"""

from itertools import product
from typing import TYPE_CHECKING

from .squares import BITS, CROWNING

if TYPE_CHECKING:
    from . import Checkers

MOST_PIECES = 4


def groups(position: "Checkers") -> tuple[int, int, int, int]:
    (black, white), kings = position.sides(), position.kings
    return black & ~kings, black & kings, white & ~kings, white & kings


def counts_in(endgame: int) -> tuple[int, int, int, int]:
    return endgame // 1000, endgame // 100 % 10, endgame // 10 % 10, endgame % 10


def endgame_of(position: "Checkers") -> int | None:
    pieces = position.mine | position.theirs
    if pieces.bit_count() > MOST_PIECES or not position.mine or not position.theirs:
        return None
    endgame = 0
    for group in groups(position):
        endgame = 10 * endgame + group.bit_count()
    return endgame


def size_of(endgame: int) -> int:
    return 2 << 5 * sum(counts_in(endgame))


def index_of(position: "Checkers") -> int:
    index, shift = position.player, 1
    for group in groups(position):
        while group:
            bit = group.bit_length() - 1
            group ^= 1 << bit
            index, shift = index | bit - bit // 9 << shift, shift + 5
    return index


def position_at(example: "Checkers", endgame: int, index: int) -> "Checkers | None":
    player, index, sets = index & 1, index >> 1, []
    for count in counts_in(endgame):
        group, above = 0, 32
        for _ in range(count):
            if index & 31 >= above:  # each set of squares is numbered in one order alone
                return None
            above, index = index & 31, index >> 5
            group |= 1 << BITS[above]
        sets.append(group)
    black_men, black_kings, white_men, white_kings = sets
    black, white = black_men | black_kings, white_men | white_kings
    if black | white != sum(sets) or black_men & CROWNING[0] or white_men & CROWNING[1]:
        return None
    return example.of(black, white, black_kings | white_kings, player)


def smaller_than(endgame: int) -> list[int]:
    """The endgames after one side crowns a man, or captures, or both."""
    counts = counts_in(endgame)
    found = set()
    for mover in 0, 1:
        (men, kings), prey = (counts[2:], counts[:2]) if mover else (counts[:2], counts[2:])
        for crowned, *left in product(range(min(men, 1) + 1), *(range(n + 1) for n in prey)):
            own = [men - crowned, kings + crowned]
            if any(left):
                found.add(int("".join(map(str, left + own if mover else own + left))))
    return sorted(found - {endgame})
