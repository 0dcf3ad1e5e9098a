"""The follow-up bound: a fixed strategy by which the player not on move stops the mover winning.

It is Victor Allis's *claimeven* rule, which Christophe Steininger showed to pay inside a search.

The *follower* claims the empty cells of even rows that are not yet playable, and pairs each with
the empty cell below. A playable cell of an even row is left over, or *loose*. If the empty cells
are even in number, so are the loose ones. The follower can then answer a lower cell with its claim,
and a loose cell with another, to the end of the game. So the mover never gets a claim, and can win
only with a four that holds none.

If the empty cells are odd in number, the follower needs a threat on an odd row that is not yet
playable, and in that column claims the odd rows instead. That leaves the column's top cell out of
the pairs, which makes the count even again. Nobody reaches that cell, as the threat is below it.
"""

from .bitboards import (
    BOARD,
    COLUMN,
    EVEN_ROWS,
    ODD_ROWS,
    STEPS,
    above,
    feet,
    fours,
    has_four,
    in_any_direction,
)

Outcome = tuple[int, int]
DRAW = (0, 0)


def against_follow_up(
    stones: int, threats: int, empty: int, playable: int, hope: Outcome
) -> Outcome:
    """The best for the mover against a follower with these stones and threats, or else `hope`."""
    left, waiting = empty.bit_count(), empty & ~playable
    claims = waiting & EVEN_ROWS
    if left & 1:
        odd_threats = threats & waiting & ODD_ROWS
        if not odd_threats:
            return hope
        claims ^= waiting & feet(odd_threats & -odd_threats) * COLUMN

    # A claimed threat is a *ceiling*: the follower wins there, so nothing above it is played.
    ceilings = claims & threats
    beyond = above(ceilings)
    theirs = (stones | claims) & BOARD
    mine = BOARD & ~theirs & ~beyond
    if in_any_direction(unanswered, STEPS, mine, theirs):
        return hope

    # The mover loses on playing under a ceiling. At the latest, that is when all else is full,
    # which leaves empty the cells beyond, and each other column's ceiling and the cell below.
    if ceilings:
        return -1, left - beyond.bit_count() - 2 * ((ceilings & ~beyond).bit_count() - 1)
    # With no ceiling the board fills, and the follower gets every claim.
    return (-1, left) if has_four(theirs) else DRAW


def unanswered(mine: int, theirs: int, step: int) -> int:
    """My fours in one direction, but for those over one of theirs, which must be filled first."""
    return fours(mine, step) & ~above(fours(theirs, step))
