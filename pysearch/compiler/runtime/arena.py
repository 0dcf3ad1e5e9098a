"""The memory in which one thread runs compiled rules."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import Trap
from . import layout
from .heap import Cell, Constants, Heap, MissingAttribute
from .layout import CELL, HANDLE_SHIFT, TOP, TRAP, WORD
from .tags import Unforeseen


class Reason(NamedTuple):
    """Why compiled code may fail."""

    text: str
    exception: type[BaseException] | None = None  # what Python raises there, if it does
    missing: tuple[type, str] | None = None  # an attribute of a class that the build has left out


class Arena(Heap):
    """Values are made in order, and freed all at once by setting the top back."""

    def __init__(
        self,
        size: int,
        constants: Constants,
        finish: Callable[[Heap], None],
        reasons: Sequence[Reason],
        places: Sequence[str],
    ) -> None:
        super().__init__(size, constants.tags, constants)
        self._finish, self._reasons, self._places = finish, reasons, places

    def store(self, value: object) -> int:
        """The handle of a copy of a value."""
        return self.store_all([value])[0]

    def store_all(self, values: Sequence[object]) -> list[int]:
        """The handles of copies that share whatever the values share."""
        seen: dict[int, tuple[Cell, object]] = {}
        self.unfinished.clear()
        try:
            handles = [handle_of(self, self.cell(value, seen)) for value in values]
        except RecursionError:
            raise Unforeseen("a value is nested too deeply") from None
        self._finish(self)
        return handles

    def load(self, handle: int) -> object:
        """The Python value of a handle."""
        if handle & 1:
            return self.value(((handle >> 1) % layout.TAGS, handle >> HANDLE_SHIFT), {})
        return self.value((self.read(handle), self.read(handle + WORD)), {}) if handle else None

    def counted(self, address: int) -> list[int]:
        """The words of a LIST or a KEY."""
        return [self.read(address + WORD * (1 + n)) for n in range(self.read(address))]

    def reset(self) -> None:
        """Free everything, and clear the trap."""
        self.words[TOP] = self.words[layout.START]
        self.words[layout.LOG_TOP] = self.words[layout.LOG_START]
        self.words[TRAP] = self.words[layout.REASON] = self.words[layout.PLACE] = 0

    def why(self) -> str:
        """The last trap, in words."""
        return str(self.failure())

    def failure(self) -> Trap | MissingAttribute:
        stopped = self.words[TRAP] == layout.STOP
        reason = self._reasons[layout.STOPPED if stopped else self.words[layout.REASON]]
        if reason.missing:
            return MissingAttribute(*reason.missing)
        return Trap(f"{self._places[self.words[layout.PLACE]]} {reason.text}", reason.exception)


def handle_of(heap: Heap, cell: Cell) -> int:
    tag, bits = cell
    if 0 <= tag < layout.TAGS and layout.signed(bits << HANDLE_SHIFT) >> HANDLE_SHIFT == bits:
        return bits << HANDLE_SHIFT | tag << 1 | 1
    address = heap.allocate(CELL)
    heap.write(address, [cell])
    return address
