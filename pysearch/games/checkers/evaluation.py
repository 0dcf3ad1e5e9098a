"""The estimate, in hundredths of a man."""

from .squares import BOARD, ROWS, squares, steps

MAN, KING = 100, 135
CENTRE = squares(10, 11, 14, 15, 18, 19, 22, 23)
RIM = ROWS[0] | ROWS[7] | squares(5, 12, 13, 20, 21, 28)
DOUBLE_CORNERS = squares(1, 5, 28, 32)  # where a king holds out longest
# For Black, and for White:
HOME = ROWS[0], ROWS[7]
BRIDGE = squares(1, 3), squares(30, 32)  # two men that together guard the whole back row
FAR_HALF = sum(ROWS[4:]), sum(ROWS[:4])
FAR_ROWS = ROWS[5] | ROWS[6], ROWS[1] | ROWS[2]


def lead(mine: int, theirs: int, kings: int, player: int) -> int:
    """How much better the player to move stands."""
    my_material, their_material = material(mine, kings), material(theirs, kings)
    # The fewer pieces are left, the more an extra one counts, so the leader seeks exchanges.
    extra = my_material - their_material
    score = abs(extra) * 300 // (my_material + their_material)
    score = extra + (score if extra > 0 else -score)
    score += placement(mine, theirs, kings, player) - placement(theirs, mine, kings, 1 - player)
    if extra >= MAN // 2:
        score += pursuit(mine & kings, theirs)
    elif extra <= -MAN // 2:
        score -= pursuit(theirs & kings, mine)
    return score


def material(own: int, kings: int) -> int:
    return MAN * own.bit_count() + (KING - MAN) * (own & kings).bit_count()


def placement(own: int, other: int, kings: int, player: int) -> int:
    """What one side's squares are worth."""
    men, crowned, empty = own & ~kings, own & kings, BOARD & ~(own | other)
    reach = steps(crowned, own) if player else steps(own, crowned)
    score = 2 * (reach & empty).bit_count() + 3 * (men & CENTRE).bit_count()
    score += 6 * (crowned & CENTRE).bit_count() - 5 * (crowned & RIM).bit_count()
    score += (men & steps(men, men)).bit_count()  # men that stand together are hard to win
    if (other & ~kings).bit_count() >= 3:  # the back row keeps them from being crowned
        score += 4 * (men & HOME[player]).bit_count() + 5 * (men & BRIDGE[player]).bit_count()
    if other.bit_count() <= 7:  # the way is opening
        score += 4 * (men & FAR_HALF[player]).bit_count() + 6 * (men & FAR_ROWS[player]).bit_count()
    return score


def pursuit(hunters: int, prey: int) -> int:
    """The leader's kings must close in, and drive the last pieces from the double corners."""
    if not hunters or prey.bit_count() > 4:
        return 0
    score, near = -12 * (prey & DOUBLE_CORNERS).bit_count(), prey
    for distance in range(1, 7):
        near |= steps(near, near) & BOARD
        if distance >= 2:
            score += 3 * (hunters & near).bit_count()
    return score
