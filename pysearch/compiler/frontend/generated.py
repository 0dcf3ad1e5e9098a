"""Source for the methods that `dataclass` and `namedtuple` generate, which have none."""

import ast
import dataclasses
import inspect
from types import FunctionType
from typing import Any

from ..primitives import MISSING as _SAME
from ..primitives import item

ORDER = {"__eq__": "==", "__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}
TREE = "__pysearch_tree__"


def replacement(cls: type, name: str, method: object) -> object:
    """A method that means the same and can be compiled, or else the method itself."""
    function = getattr(method, "__func__", method)
    if not isinstance(function, FunctionType):
        return method
    if "_fields" in vars(cls) and issubclass(cls, tuple):
        generated = "_tuple_new" in function.__globals__
        if generated or function.__globals__.get("__name__") == "collections":
            return _named_tuple_method(cls, name, function) or method
    if "__dataclass_fields__" in vars(cls) and is_generated(function):
        return _dataclass_method(cls, name, function) or method
    return method


def is_generated(function: object) -> bool:
    """Whether `dataclass` wrote a method."""
    code = getattr(function, "__code__", None)
    return bool(code and code.co_qualname.startswith("__create_fn__"))


def dataclass_replace(cls: type) -> FunctionType:
    """`dataclasses.replace` for one class."""
    names = [field.name for field in dataclasses.fields(cls) if field.init]
    keywords = "".join(f", {name}=_SAME" for name in names)
    values = ", ".join(f"{n}=_self.{n} if {n} is _SAME else {n}" for n in names)
    signature = f"_self, /{', *' * bool(names)}{keywords}"
    return _define(signature, [f"return _cls({values})"], _cls=cls)


def _named_tuple_method(cls: Any, name: str, original: FunctionType) -> object:
    fields = "".join(f"{field}, " for field in cls._fields)
    if name == "__new__":
        function = _define(f"_cls, {fields}", [f"return _new(_cls, ({fields}))"])
        function.__defaults__ = original.__defaults__
        return staticmethod(function)
    if name == "_make":
        lines = [f"[{fields}] = _items", f"return _new(_cls, ({fields}))"]
        return classmethod(_define("_cls, _items", lines))
    if name in ("_replace", "__replace__") and fields:
        keywords = ", ".join(f"{field}=_SAME" for field in cls._fields)
        parts = (f"_item(_self, {n}) if {f} is _SAME else {f}, " for n, f in enumerate(cls._fields))
        line = f"return _new(_type(_self), ({''.join(parts)}))"
        return _define(f"_self, /, *, {keywords}", [line])
    if name == "_asdict":
        pairs = ", ".join(f"{f!r}: _item(_self, {n})" for n, f in enumerate(cls._fields))
        return _define("_self", [f"return {{{pairs}}}"])
    return None


def _dataclass_method(cls: Any, name: str, original: FunctionType) -> object:
    fields = dataclasses.fields(cls)

    def values(owner: str, chosen: list[dataclasses.Field[object]]) -> str:
        return "(" + "".join(f"{owner}.{field.name}, " for field in chosen) + ")"

    compared = [field for field in fields if field.compare]
    if name == "__init__":
        return _dataclass_init(cls, original)
    if name in ORDER:
        test = f"{values('self', compared)} {ORDER[name]} {values('other', compared)}"
        lines = [f"return {test} if _type(other) is _type(self) else NotImplemented"]
        return _define("self, other", lines)
    if name == "__hash__":
        hashed = [f for f in fields if (f.compare if f.hash is None else f.hash)]
        return _define("self", [f"return hash({values('self', hashed)})"])
    return None


def _dataclass_init(cls: Any, original: FunctionType) -> FunctionType:
    _, *parameters = inspect.signature(original).parameters.values()
    names = {parameter.name: parameter for parameter in parameters}
    fields = dataclasses.fields(cls)
    lines: list[str] = []
    constants: dict[str, object] = {}
    for field in fields:
        name = value = field.name
        if field.default_factory is not dataclasses.MISSING:
            constants[f"_make_{name}"] = field.default_factory
            value = f"_make_{name}()"
            if field.init:
                value += f" if {name} is _SAME else {name}"
                names[name] = names[name].replace(default=_SAME)
        elif not field.init:
            if field.default is dataclasses.MISSING:
                continue
            constants[value := f"_default_{name}"] = field.default
        frozen = cls.__dataclass_params__.frozen
        lines.append(f"_set(_self, {name!r}, {value})" if frozen else f"_self.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        stored = {field.name for field in fields}
        passed = [name for name in cls.__dataclass_fields__ if name in names.keys() - stored]
        lines.append(f"_self.__post_init__({', '.join(passed)})")
    signature = ["_self"]
    for name, parameter in names.items():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in signature:
            signature.append("*")
        constants[f"_given_{name}"] = parameter.default
        signature.append(name if parameter.default is parameter.empty else f"{name}=_given_{name}")
    return _define(", ".join(signature), lines or ["pass"], **constants)


def _define(signature: str, lines: list[str], **constants: object) -> FunctionType:
    tree = ast.parse(f"def generated({signature}):\n" + "".join(f"    {line}\n" for line in lines))
    namespace: dict[str, Any] = {
        "__name__": __name__,
        "_SAME": _SAME,
        "_new": tuple.__new__,
        "_set": object.__setattr__,
        "_type": type,
        "_item": item,
        **constants,
    }
    exec(compile(tree, "<generated>", "exec"), namespace)
    function: FunctionType = namespace["generated"]
    setattr(function, TREE, tree.body[0])
    return function
