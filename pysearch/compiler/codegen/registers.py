"""Values in registers: their two words, and what their types tell of them."""

from dataclasses import replace
from functools import singledispatch

from ..runtime import layout
from ..runtime.layout import SIGNED, TAG_BITS, UNSIGNED, WORD
from ..runtime.tags import Form, Tag
from .ir import Builder, Condition, Operand
from .module import POOL, Module
from .values import ANY, Constant, Dynamic, Type, Value, type_of_tag


@singledispatch
def materialise(value: Value, g: "Registers") -> Dynamic:
    """Put a value in registers. Each kind of virtual value registers its own way."""
    raise TypeError(value)


class Registers(Builder):
    """The first layer of an Emitter."""

    def __init__(self, module: Module, symbol: str) -> None:
        super().__init__()
        self.module, self.symbol = module, symbol
        self.unit, self.tags, self.optimising = module.unit, module.unit.tags, module.optimising
        self.frame_cells: int | None = None  # a generator keeps its slots in the arena

    def real(self, value: Value) -> Dynamic:
        return value if isinstance(value, Dynamic) else materialise(value, self)

    def type_of(self, value: Value) -> Type:
        if isinstance(value, Dynamic):
            return value.type
        if isinstance(value, Constant):
            if type(value.value) is int:
                return Type(frozenset([self.tags.int]), value.value, value.value)
            return type_of_tag(self.tags.of_value(value.value))
        return type_of_tag(value.tag)  # type: ignore[attr-defined]

    def tag_of(self, value: Dynamic) -> Operand:
        """The whole first word of a value."""
        if value.tag is not None:
            return value.tag
        tag = value.type.only
        assert tag
        if tag is not self.tags.int or value.type.fits(SIGNED):
            return tag.number
        if value.type.fits(UNSIGNED):
            high = self.op(f"lshr i64 {value.bits}, 63")
        else:
            rest = self.op(f"sub i128 {value.wide}, {self.op(f'sext i64 {value.bits} to i128')}")
            high = self.op(f"trunc i128 {self.op(f'lshr i128 {rest}, 64')} to i64")
        return self.op(f"or i64 {self.op(f'shl i64 {high}, {TAG_BITS}')}, {layout.INT}")

    def number_of(self, value: Dynamic) -> Operand:
        """The number of a value's tag."""
        if value.type.only:
            return value.type.only.number
        if value.type.fits(SIGNED):
            return self.tag_of(value)
        return self.op(f"and i64 {value.tag}, {layout.TAGS - 1}")

    def make(self, tag: Tag, bits: Operand) -> Dynamic:
        return Dynamic(type_of_tag(self.tags.enliven(tag)), bits)

    def integer(self, bits: Operand, low: int = SIGNED[0], high: int = SIGNED[1]) -> Value:
        if isinstance(bits, int) and high <= SIGNED[1]:
            return Constant(bits)
        return Dynamic(Type(frozenset([self.tags.int]), low, high), bits)

    def boolean(self, test: Condition) -> Value:
        if isinstance(test, bool):
            return Constant(test)
        return Dynamic(type_of_tag(self.tags.bool), self.op(f"zext i1 {test} to i64"), test=test)

    def retyped(self, value: Dynamic, type: Type) -> Value:
        """A value that is now known to have a narrower type."""
        tag = type.only
        if tag and tag.form is Form.SINGLETON:
            return Constant(tag.detail)
        derivable = tag and (tag is not self.tags.int or type.is_word)
        return replace(value, type=type, tag=None if derivable else value.tag, loose=False)

    def slot(self) -> str:
        """A pointer to a cell that lasts as long as this function runs."""
        name = self.register()
        if self.frame_cells is None:
            self.declarations.append(f"{name} = alloca [2 x i64]")
        else:
            self.declarations.append(
                f"{name} = getelementptr [2 x i64], ptr %frame, i64 {self.frame_cells}"
            )
            self.frame_cells += 1
        return name

    def header(self, word: int) -> str:
        """A pointer to one of the words with which the arena begins."""
        return self.op(f"getelementptr i8, ptr %arena, i64 {word * WORD}") if word else "%arena"


def in_order(tags: frozenset[Tag]) -> list[Tag]:
    return sorted(tags, key=lambda tag: tag.number)


def argument(n: int) -> Dynamic:
    return Dynamic(ANY, f"%bits{n}", f"%tag{n}")


@materialise.register
def _constant(value: Constant, g: Registers) -> Dynamic:
    constants = g.unit.constants
    word, bits = constants.add(value.value)
    tag = g.tags.all[word % layout.TAGS]
    if tag is g.tags.cls and not g.optimising:
        g.unit.named.add(g.tags.all[bits])
    if tag.form in (Form.IMMEDIATE, Form.SINGLETON, Form.OPAQUE):
        return Dynamic(g.type_of(value), bits, word)
    address = g.add(g.op(f"ptrtoint ptr @{POOL} to i64"), bits - constants.address)
    return Dynamic(g.type_of(value), address, among=(value.value,))
