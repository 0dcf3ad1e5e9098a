"""The tags of one program: which classes it knows, and how their instances lie in memory."""

import dataclasses
import dis
import enum
import sys
from collections.abc import Hashable, Iterable, Iterator
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

import numpy as np

from ..errors import CompileError
from ..primitives import MISSING, REPRESENTATIONS, Missing
from . import layout


class Form(enum.Enum):
    """What a payload is."""

    IMMEDIATE = enum.auto()  # the value itself
    SINGLETON = enum.auto()  # nothing, as the tag has only one value
    SEQUENCE = enum.auto()  # the address of a size, and of a pointer to that many cells
    BYTES = enum.auto()  # the same, with bytes for cells
    FIELDS = enum.auto()  # the address of a cell for each field
    CLOSURE = enum.auto()  # the address of its defaults and captured variables
    METHOD = enum.auto()  # the address of a cell with the receiver
    GENERATOR = enum.auto()  # the address of a frame
    OPAQUE = enum.auto()  # the number of an object that compiled code cannot look into


@dataclasses.dataclass(eq=False, repr=False)
class Tag:
    number: int
    cls: type
    form: Form
    detail: Any = None  # the singleton, the closure's code, or the method's name
    fields: tuple[str, ...] = ()
    live: bool = False  # whether any value may have it; a class that is only named is not live

    def __hash__(self) -> int:
        return self.number


class Unset:
    """The type of what a variable or field holds before it is assigned."""


UNSET_VALUE = Unset()

# Rules seldom use these methods of a position, yet they can bring in much code. So they are left
# out until a sample needs one.
SELDOM_USED = {"__eq__", "__hash__", "__str__", "__repr__", "__format__"}
FIELD_OF_MEMBER = "_name_", "_value_", "_number_"


class Tags:
    """Gives each class a tag when it is first met."""

    def __init__(self, needed: dict[type, list[str]]) -> None:
        self.needed = needed  # the attributes of each class that an earlier attempt was missing
        self.all: list[Tag] = []
        self.sealed = False
        self._by_key: dict[object, Tag] = {}
        self._originals = {holder: original for original, holder in REPRESENTATIONS.items()}
        self._add("failed", Unset, Form.OPAQUE)
        self.unset = self.singleton(UNSET_VALUE)
        self.none = self.singleton(None)
        self.bool, self.int, self.float = map(self.of_class, (bool, int, float))
        self.character = self._add("character", str, Form.IMMEDIATE)
        self.str, self.tuple, self.list = map(self.of_class, (str, tuple, list))
        self.cls = self._add(type, type, Form.IMMEDIATE)
        self.missing = self.singleton(MISSING)
        for tag in self.all[1:]:
            tag.live = tag.cls is not str
        self.has_percent = False  # whether `%` may format a str, which takes much code

    def of_class(self, cls: type, attributes: Iterable[str] = ()) -> Tag:
        """The tag of a class's instances, one of which may be known to have `attributes`."""
        cls = self.original(cls)
        tag = self._by_key.get(cls)
        if tag is None:
            form = form_of(cls)
            tag = self._add(cls, cls, form)
            if form is Form.FIELDS:
                needed = [name for name in self.needed.get(cls, ()) if name not in SELDOM_USED]
                names = *_field_names(cls), *attributes, *needed
                tag.fields = tuple(dict.fromkeys(names))
        return tag

    def original(self, cls: type) -> type:
        """The builtin class that a library class represents, or else the class itself."""
        return self._originals.get(cls, cls)

    def singleton(self, value: object) -> Tag:
        cls = type(value)
        key = cls if cls in ONE_OF_A_KIND else id(value)
        return self._by_key.get(key) or self._add(key, cls, Form.SINGLETON, value)

    def closure(self, code: Hashable) -> Tag:
        return self._by_key.get(code) or self._add(code, FunctionType, Form.CLOSURE, code)

    def method(self, name: str) -> Tag:
        key = MethodType, name
        return self._by_key.get(key) or self._add(key, MethodType, Form.METHOD, name)

    def of_value(self, value: Any) -> Tag:
        cls = type(value)
        self.has_percent |= cls is str and "%" in value
        if cls is str and len(value) == 1:
            return self.character
        if (tag := self._by_key.get(cls)) and tag.form is not Form.OPAQUE:
            return tag
        if isinstance(value, type):
            return self.cls
        if name := method_name(value):
            return self.method(name)
        if cls in ONE_OF_A_KIND or isinstance(value, ModuleType):
            return self.singleton(value)
        if form_of(cls) is Form.OPAQUE and callable(value):
            return self.singleton(value)
        plain = form_of(cls) is Form.FIELDS and not isinstance(value, enum.Enum)
        return self.of_class(cls, getattr(value, "__dict__", ()) if plain else ())

    def enliven(self, tag: Tag) -> Tag:
        """Note that values with this tag come to exist."""
        if not tag.live and self.sealed:
            raise Unforeseen(f"a {tag.cls.__name__} was not foreseen")
        tag.live = True
        return tag

    def _add(self, key: object, cls: type, form: Form, detail: object = None) -> Tag:
        if self.sealed:
            raise Unforeseen(f"a {cls.__name__} was not foreseen")
        if len(self.all) == layout.TAGS:
            raise CompileError(f"the rules use more than {layout.TAGS} classes and functions")
        tag = self._by_key[key] = Tag(len(self.all), cls, form, detail)
        self.all.append(tag)
        return tag


class Unforeseen(CompileError):
    """A value is unlike any for which the general build has code."""


ONE_OF_A_KIND = {type(None), type(NotImplemented), type(...), Missing, Unset}
BUILTIN_FORMS: dict[type, Form] = {
    **dict.fromkeys((bool, int, float), Form.IMMEDIATE),
    **dict.fromkeys((str, tuple, list, range, slice), Form.SEQUENCE),
    **dict.fromkeys((object, SimpleNamespace), Form.FIELDS),
    bytes: Form.BYTES,
    GeneratorType: Form.GENERATOR,
}


def form_of(cls: type) -> Form:
    if cls in BUILTIN_FORMS:
        return BUILTIN_FORMS[cls]
    if cls in REPRESENTATIONS or issubclass(cls, enum.Enum):
        return Form.FIELDS
    if issubclass(cls, np.bool_ | np.integer | np.float32 | np.float64):
        return Form.IMMEDIATE
    native = {base for base in cls.__mro__ if not is_written_in_python(base)} - {object}
    if is_standard(cls.__module__) and not hasattr(cls, "_fields"):
        return Form.OPAQUE
    if native == {tuple}:
        return Form.SEQUENCE
    return Form.OPAQUE if native else Form.FIELDS


def is_written_in_python(cls: type) -> bool:
    heap_type = 1 << 9
    own_layout = isinstance(vars(cls).get("__new__"), BuiltinFunctionType)
    return bool(cls.__flags__ & heap_type) and not own_layout


def is_standard(module: str | None) -> bool:
    """Whether a module is Python's own or NumPy's, and not a user's with the same name."""
    top = (module or "").partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None)
    at_home = file is None or file.startswith(enum.__file__.removesuffix("enum.py"))
    return top == "numpy" or (top in sys.stdlib_module_names and at_home)


def method_name(value: Any) -> str | None:
    """The name by which a bound method can be found again on its receiver."""
    if isinstance(value, MethodType | BuiltinFunctionType):
        receiver = value.__self__
        if receiver is None or isinstance(receiver, ModuleType | type):
            return None
        name = value.__name__
        if form_of(type(receiver)) is not Form.OPAQUE and getattr(receiver, name, None) == value:
            return name
    return None


def _field_names(cls: type) -> Iterator[str]:
    """The slots of a class, and every attribute that its methods assign."""
    if issubclass(cls, enum.Enum):
        yield from FIELD_OF_MEMBER
        for member in cls:
            yield from (name for name in vars(member) if not name.endswith("_"))
        return
    has_dict = cls not in REPRESENTATIONS and cls.__dictoffset__
    for base in reversed(REPRESENTATIONS.get(cls, cls).__mro__[:-1]):
        if has_dict:
            yield from _dataclass_fields(base)
        for name, member in vars(base).items():
            function = getattr(member, "fset", None) or getattr(member, "__func__", member)
            if (isinstance(member, MemberDescriptorType) and name != "__dict__") or (
                has_dict and type(member).__name__ == "cached_property"
            ):
                yield name
            elif has_dict and isinstance(function, FunctionType):
                steps = dis.get_instructions(function)
                yield from (step.argval for step in steps if step.opname == "STORE_ATTR")


def _dataclass_fields(cls: type) -> list[str]:

    return [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
