"""More primitives, which only the runtime uses. Like the others, they exist only when compiled."""

from collections.abc import Callable
from enum import Enum

from ..primitives import REPRESENTATIONS, Value
from .tags import Form, Tag


def _is_record(tag: Tag) -> bool:
    if tag.form is Form.SEQUENCE:
        return hasattr(tag.cls, "_fields")
    return tag.form is Form.FIELDS and tag.cls is not object and not issubclass(tag.cls, Enum)


CATEGORIES: dict[str, Callable[[Tag], bool]] = {
    "member": lambda tag: issubclass(tag.cls, Enum),
    "represented": lambda tag: tag.cls in REPRESENTATIONS,
    "unordered": lambda tag: getattr(REPRESENTATIONS.get(tag.cls), "unordered", False),
    "record": _is_record,
    "sequence": lambda tag: tag.form is Form.SEQUENCE and not _is_record(tag),
    "immediate": lambda tag: tag.form in (Form.IMMEDIATE, Form.SINGLETON),
    "numpy": lambda tag: tag.form is Form.IMMEDIATE and tag.cls.__module__ == "numpy",
}


def category(value: Value, name: str) -> bool:
    """Whether a value is in one of the CATEGORIES, or is "keyed" by a method of its own."""
    raise NotImplementedError


def tag_word(value: Value) -> int:
    """The first of a value's two words."""
    raise NotImplementedError


def from_words(tag: int, payload: int) -> Value:
    """The value with these two words."""
    raise NotImplementedError


def header(index: int) -> int:
    """One of the words with which the arena begins."""
    raise NotImplementedError


def set_header(index: int, value: int) -> None:
    raise NotImplementedError


def fold_fields(
    record: Value, function: Callable[..., Value], state: Value, *extra: Value
) -> Value:
    """`state = function(field, state, *extra)` for each field, set or not; and then the state."""
    raise NotImplementedError


def rebuild(tag: int, read: Callable[[], Value]) -> Value:
    """The record with this tag whose fields, or contents if it is represented, `read` gives."""
    raise NotImplementedError


def members(cls: Value) -> Value:
    """The members of an enumeration, as a tuple."""
    raise NotImplementedError


def field_names(instance: Value) -> Value:
    """The names of the fields of an instance that keeps them all in its `__dict__`."""
    raise NotImplementedError


def field_at(instance: Value, number: int) -> Value:
    """What a field holds, or MISSING."""
    raise NotImplementedError


def set_field_at(instance: Value, number: int, value: Value) -> None:
    """Set a field, or with MISSING unset it."""
    raise NotImplementedError
