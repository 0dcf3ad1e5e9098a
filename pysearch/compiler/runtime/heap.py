"""Python values written into machine memory, and read back."""

import struct
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from itertools import chain
from types import MemberDescriptorType
from typing import Any

import numpy as np

from ..errors import CompileError
from ..primitives import REPRESENTATIONS
from . import layout
from .layout import CELL, END, TOP, WORD
from .tags import UNSET_VALUE, Form, Tag, Tags, Unforeseen

Cell = tuple[int, int]


class MissingAttribute(Unforeseen):
    """The rules use a field or a method that the build has left out."""

    def __init__(self, cls: type, name: str) -> None:
        super().__init__(f"the attribute {cls.__name__}.{name} was not foreseen")
        self.cls, self.name = cls, name


class Heap:
    """A block of memory with a header (see `layout`), from which values are allocated in order."""

    def __init__(self, size: int, tags: Tags, constants: "Constants | None") -> None:
        self.tags, self.constants = tags, constants
        log_bytes = max(size // 8, 1 << 12) // CELL * CELL
        start = layout.HEADER_WORDS * WORD + layout.SCRATCH_BYTES
        end = start + size // CELL * CELL
        self.memory = np.zeros((end + log_bytes) // WORD, np.int64)
        self.words = self.memory.data.cast("B").cast("q")
        self.address: int = self.memory.ctypes.data
        self.words[layout.SCRATCH] = self.address + layout.HEADER_WORDS * WORD
        self.words[layout.START] = self.words[TOP] = self.address + start
        for word in END, layout.LOG_START, layout.LOG_TOP:
            self.words[word] = self.address + end
        self.words[layout.LOG_END] = self.address + end + log_bytes - layout.LOG_ENTRY
        self.unfinished: list[Cell] = []  # stored values whose `__stored__` has yet to run

    def allocate(self, size: int) -> int:
        address = self.words[TOP]
        if address + size > self.words[END]:
            raise Unforeseen("the rules hold more data than compiled code has room for")
        self.words[TOP] = address + size
        return address

    def write(self, address: int, cells: list[Cell]) -> None:
        layout_of_cells = f"{2 * len(cells)}q"
        struct.pack_into(layout_of_cells, self.words, address - self.address, *chain(*cells))

    def read(self, address: int) -> int:
        if self.constants and not 0 <= address - self.address < self.memory.nbytes:
            return self.constants.read(address)
        return self.words[(address - self.address) // WORD]

    def cell(self, value: Any, seen: dict[int, tuple[Cell, object]]) -> Cell:
        """Store a value. `seen` keeps what is shared in Python shared here."""
        if type(value) is int:
            if not layout.WIDE[0] <= value <= layout.WIDE[1]:
                raise Unforeseen("an integer is wider than 117 bits")
            return layout.int_cell(value)
        known = seen.get(id(value)) or (self.constants and self.constants.seen.get(id(value)))
        if known:
            return known[0]
        tag = self.tags.enliven(self.tags.of_value(value))
        if tag.form is Form.SINGLETON:
            return tag.number, 0
        if tag.form is Form.IMMEDIATE:
            return tag.number, self.immediate(value)
        return self.store_object(value, tag, seen)

    def immediate(self, value: Any) -> int:
        if isinstance(value, type):
            return self.tags.of_class(value).number
        if isinstance(value, str):
            return ord(value)
        if isinstance(value, float | np.floating):
            return int(struct.unpack("q", struct.pack("d", value))[0])
        return layout.signed(int(value))

    def store_object(self, value: Any, tag: Tag, seen: dict[int, tuple[Cell, object]]) -> Cell:
        if tag.form is Form.OPAQUE and self.constants and not self.tags.sealed:
            return self.constants.add(value)  # so that the first position's may be passed along
        if tag.form in (Form.OPAQUE, Form.GENERATOR):
            raise Unforeseen(f"compiled code cannot look into a {tag.cls.__name__}")
        parts = parts_of(value, tag)
        header = 0 if tag.form in (Form.FIELDS, Form.METHOD) else 2 if tag.cls is list else 1
        cells = -(-len(parts) // CELL) if tag.form is Form.BYTES else len(parts)
        address = self.allocate(max(header + cells, 1) * CELL)
        data = address + header * CELL
        cell = tag.number, address
        seen[id(value)] = cell, value
        self.write(address, [(len(parts), data), (len(parts), 0)][:header])
        if tag.form is Form.BYTES:
            at = data - self.address
            self.memory.view(np.uint8)[at : at + len(parts)] = np.frombuffer(parts, np.uint8)
        else:
            self.write(data, [_plain_cell(part) or self.cell(part, seen) for part in parts])
        if hasattr(REPRESENTATIONS.get(tag.cls), "__stored__"):
            self.unfinished.append(cell)
        return cell

    def value(self, cell: Cell, seen: dict[Cell, object]) -> object:
        """The Python value that a cell stands for."""
        word, bits = cell
        tag = self.tags.all[word % layout.TAGS]
        if tag is self.tags.int:
            return (word >> layout.TAG_BITS << 64) + bits
        if tag.form is Form.SINGLETON:
            return tag.detail
        if tag.form is Form.IMMEDIATE:
            return self._immediate_value(tag, bits)
        if self.constants and cell in self.constants.values:
            return self.constants.values[cell]
        if cell not in seen:
            seen[cell] = self._load_object(tag, bits, seen)
        return seen[cell]

    def _immediate_value(self, tag: Tag, bits: int) -> object:
        if tag is self.tags.cls:
            return self.tags.all[bits].cls
        if tag is self.tags.character:
            return chr(bits)
        cls: Any = tag.cls
        if issubclass(cls, float | np.floating):
            return cls(struct.unpack("d", struct.pack("q", bits))[0])
        return cls(bits % (1 << 64) if issubclass(cls, np.unsignedinteger) else bits)

    def _load_object(self, tag: Tag, address: int, seen: dict[Cell, object]) -> object:
        def load(start: int, count: int) -> list[Any]:
            places = range(start, start + count * CELL, CELL)
            return [self.value((self.read(at), self.read(at + WORD)), seen) for at in places]

        def fields() -> dict[str, object]:
            pairs = zip(tag.fields, load(address, len(tag.fields)), strict=True)
            return {name: part for name, part in pairs if part is not UNSET_VALUE}

        cls: Any = tag.cls
        if tag.form is Form.METHOD:
            return getattr(load(address, 1)[0], tag.detail)
        if cls in REPRESENTATIONS:
            return REPRESENTATIONS[cls].lift(fields())  # type: ignore[attr-defined]
        if tag.form is Form.FIELDS:
            instance = cls() if cls.__module__ == "types" else object.__new__(cls)
            seen[tag.number, address] = instance
            for name, part in fields().items():
                _set_field(instance, name, part)
            return instance
        if tag.form is not Form.SEQUENCE:
            raise CompileError(f"a {cls.__name__} that compiled code made cannot leave it")
        size, data = self.read(address), self.read(address + WORD)
        if cls is list:
            items: list[object] = []
            seen[tag.number, address] = items
            items += load(data, size)
            return items
        if cls is str:
            return "".join(load(data, size))
        return (
            tuple.__new__(cls, load(data, size)) if issubclass(cls, tuple) else cls(*load(data, 3))
        )


class Constants(Heap):
    """The globals and class attributes of a program, which compiled code can only read."""

    SIZE = 96 << 20

    def __init__(self, tags: Tags, watch: Callable[[object], None]) -> None:
        super().__init__(self.SIZE, tags, None)
        self.seen: dict[int, tuple[Cell, object]] = {}
        self.values: dict[Cell, object] = {}
        self._watch = watch
        self._texts: dict[str, str] = {}

    def add(self, value: object) -> Cell:
        """The cell of a constant. One that cannot be stored whole leaves nothing half made."""
        count, waiting = len(self.seen), len(self.unfinished)
        try:
            return self.cell(value, self.seen)
        except Unforeseen:
            while len(self.seen) > count:
                self.seen.popitem()
            del self.unfinished[waiting:]
            raise

    def cell(self, value: Any, seen: dict[int, tuple[Cell, object]]) -> Cell:
        if type(value) is str:
            value = self._texts.setdefault(value, value)
        return super().cell(value, seen)

    def store_object(self, value: Any, tag: Tag, seen: dict[int, tuple[Cell, object]]) -> Cell:
        if self.tags.sealed:
            raise Unforeseen(f"a constant {tag.cls.__name__} was not foreseen")
        if tag.form is Form.OPAQUE:
            cell = tag.number, len(self.values)
            seen[id(value)] = cell, value
        else:
            self._watch(value)
            cell = super().store_object(value, tag, seen)
        self.values[cell] = value
        return cell

    def contents(self) -> bytes:
        """All that is stored, with addresses made relative so that every process agrees."""
        start, top = ((self.words[at] - self.address) // WORD for at in (layout.START, TOP))
        words = self.memory[start:top]
        inside = (words >= self.address) & (words <= self.words[TOP])
        return bytes(np.where(inside, words - self.address, words).tobytes() + inside.tobytes())


def _plain_cell(value: object) -> Cell | None:
    """A short cut for what most cells of a board hold."""
    return (layout.INT, value) if type(value) is int and value.bit_length() < 64 else None


def parts_of(value: Any, tag: Tag) -> Any:
    """What a value's cells hold, in order."""
    if tag.form is Form.METHOD:
        return [value.__self__]
    if tag.form is Form.FIELDS:
        fields = fields_of(value)
        for name in fields.keys() - set(tag.fields):
            raise MissingAttribute(tag.cls, name)
        return [fields.get(name, UNSET_VALUE) for name in tag.fields]
    if isinstance(value, range | slice):
        return [value.start, value.stop, value.step]
    if getattr(value, "__dict__", None):
        raise Unforeseen(f"a {tag.cls.__name__} is a tuple with attributes of its own")
    return tuple.__getitem__(value, slice(None)) if isinstance(value, tuple) else value


def fields_of(value: Any) -> dict[str, Any]:
    """The attributes that an instance holds itself."""
    cls = type(value)
    if cls in REPRESENTATIONS:
        try:
            return dict(REPRESENTATIONS[cls].lower(value))  # type: ignore[attr-defined]
        except TypeError as error:
            raise Unforeseen(str(error)) from None
    fields = dict(getattr(value, "__dict__", {}))
    if isinstance(value, Enum):
        members = list(cls.__members__.values())
        number = next((n for n, member in enumerate(members) if member is value), None)
        own = {name: part for name, part in fields.items() if not name.endswith("_")}
        return {**own, "_name_": value._name_, "_value_": value._value_, "_number_": number}
    fields.pop("__orig_class__", None)
    for base in cls.__mro__:
        for name, slot in vars(base).items():
            if isinstance(slot, MemberDescriptorType) and name != "__dict__":
                with suppress(AttributeError):
                    fields[name] = slot.__get__(value)
    return fields


def _set_field(instance: object, name: str, value: object) -> None:
    slot = getattr(type(instance), name, None)
    if isinstance(slot, MemberDescriptorType):
        slot.__set__(instance, value)
    else:
        vars(instance)[name] = value
