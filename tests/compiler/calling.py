"""Calls a compiled game from Python, as the engine does from machine code."""

import ctypes
import struct

from pysearch.compiler import Entry, Kind, compile_rules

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
