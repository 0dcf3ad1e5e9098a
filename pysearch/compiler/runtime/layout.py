"""The numbers on which Python and machine code agree.

A value is two words, a tag and a payload, and in memory the pair is a cell. The low bits of the tag
say what the value is. The rest are zero, except in an int, which is `(tag >> 10 << 64) + payload`
with both parts signed. So an int has 118 bits, and one that fits a word has the plain tag INT.
"""

WORD, CELL = 8, 16
TAG_BITS = 10
TAGS = 1 << TAG_BITS

# The tags that every program has. FAILED is no value: a function returns it to raise or to trap.
FAILED, UNSET, NONE, BOOL, INT, FLOAT, CHARACTER, STR, TUPLE, LIST, CLASS, MISSING_TAG = range(12)

UNDONE = 1  # the payload of an attribute that is None or unset only because a cache was undone

SIGNED = -(1 << 63), (1 << 63) - 1
UNSIGNED = 0, (1 << 64) - 1
WIDE = -(1 << 116), (1 << 116) - 1

# A handle is odd if it holds a tag and a short payload itself. Otherwise it is a cell's address.
HANDLE_SHIFT = TAG_BITS + 1

# The words with which an arena begins. The first three are known to callers.
TOP, END, TRAP = 0, 1, 2
FLOOR, SPAN = 3, 4  # the memory that is new in this call, and so may be changed freely
REASON, PLACE = 5, 6  # why the last failure happened, and at which of the user's lines
STACK_LIMIT = 7
RECORDING = 8  # whether the general build adds what it sees to the profile
LOG_START, LOG_TOP, LOG_END = 9, 10, 11  # the undo log
SCRATCH, CURSOR = 12, 13  # where keys are written, and how far `unpack` has read
START = 14
UNRECORDED = 15  # how many values the general build has met while it was not recording
HEADER_WORDS = 16

SCRATCH_BYTES = 1 << 15
STACK_BYTES = 900 << 10  # about Python's own thousand frames, and safe on any thread
LOG_ENTRY = 5 * WORD  # a cell's address, what it first held, and what it last held

# Values of the word TRAP.
STOP, FULL, GAVE_UP = 1, 2, 3

# The reasons that every program has. The first sends an optimised build back to the general one.
GUARD_FAILED, STOPPED, ARENA_FULL, TOO_DEEP = range(4)


def signed(number: int) -> int:
    """The low 64 bits of a number, as a signed word."""
    return (number + (1 << 63) & UNSIGNED[1]) - (1 << 63)


def int_cell(number: int) -> tuple[int, int]:
    low = signed(number)
    return (number - low) >> 64 << TAG_BITS | INT, low
