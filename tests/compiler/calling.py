"""Calls a compiled game or function from Python, as the engine does from machine code."""

import ctypes
import struct
from contextlib import suppress

from pysearch.compiler import Entry, Kind, compile_rules
from pysearch.compiler.builds import Builds
from pysearch.compiler.errors import Trap
from pysearch.compiler.program import POSITION_BYTES, with_all_attributes
from pysearch.compiler.runtime import layout

POSITION = (Kind.VALUE,)
ENTRIES = {
    "moves": Entry(lambda position: position.moves(), POSITION, Kind.LIST),
    "play": Entry(lambda position, move: position.play(move), POSITION * 2, Kind.VALUE),
    "result": Entry(lambda position: position.result(), POSITION, Kind.FLOAT),
    "key": Entry(lambda position: position, POSITION, Kind.KEY),
    "code": Entry(lambda move: move, POSITION, Kind.CODE),
}
FUNCTION = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 5)


def sample_calls(position):
    moves = list(position.moves())
    yield from [(name, (position,)) for name in ("moves", "key", "result")]
    for move in moves[:2]:
        yield from [("play", (position, move)), ("code", (move,))]


def compile_game(position):
    return compile_rules(position, ENTRIES, sample_calls)


def compile_function(function, samples=(), examples=()):
    """One function as machine code, called from Python.

    The function is optimised for `samples` of its arguments, if there are any. `examples` only show
    what else arguments may hold. A call gives the result, or raises Trap.
    """
    samples, examples = list(map(tuple, samples)), list(map(tuple, examples))
    entry = Entry(lambda arguments: function(*arguments), (Kind.VALUE,), Kind.VALUE, mutates=True)

    def attempt(needed):
        builds = Builds({"call": entry}, [*samples, *examples], needed)
        arena = builds.arena(POSITION_BYTES)

        def call(*arguments, kind="entry"):
            arena.reset()
            result = builds.call("call", arena, arena.store(arguments), kind=kind)
            if arena.words[layout.TRAP]:
                raise arena.failure()
            return arena.load(result)

        for sample in samples:
            with suppress(Trap):
                call(*sample, kind="retry")
        if samples:
            builds.install(builds.load(builds.optimise(["call"])))
        call.builds = builds
        return call

    return with_all_attributes(attempt)


class Caller:
    def __init__(self, program, size=1 << 22):
        self.program, self.arena = program, program.arena(size)
        self.header = (ctypes.c_int64 * 3).from_address(self.arena.address)

    @property
    def trap(self):
        return self.header[2]

    def raw(self, name, *words):
        return FUNCTION(self.program.address(name))(self.arena.address, *(*words, 0, 0, 0)[:3])

    def __call__(self, name, *values):
        word = self.raw(name, *map(self.arena.store, values))
        if self.trap or name == "code":
            return word
        if name == "result":
            return struct.unpack("d", struct.pack("q", word))[0]
        if name == "play":
            return self.arena.load(word)
        words = self.arena.counted(word) if word else None
        return list(map(self.arena.load, words)) if name == "moves" else words
