"""Any object's whole state as bytes, which serve both to copy it and to tell it from others."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from io import BytesIO
from pickle import HIGHEST_PROTOCOL, Pickler
from types import FunctionType
from typing import Any
from weakref import WeakValueDictionary

Reference = tuple[Callable[[int, int], object], tuple[int, int]]

CAMERAS: WeakValueDictionary[int, "Camera"] = WeakValueDictionary()


class Camera:
    """Takes snapshots that `pickle.loads` turns into copies, for as long as the camera lives.

    Copies share whatever is no part of a state: classes, functions, what cannot be copied (a file,
    a window), and the objects given here. So local classes and lambdas are no obstacle.
    """

    def __init__(self, shared: Iterable[object]) -> None:
        self.shared: dict[int, object] = {}
        self.references: dict[int, Reference] = {}
        CAMERAS[id(self)] = self
        for each in shared:
            self.share(each)

    def share(self, subject: object) -> Reference:
        self.shared[id(subject)] = subject
        return self.references.setdefault(id(subject), (shared_object, (id(self), id(subject))))

    def snapshot(self, subject: object) -> bytes:
        film = BytesIO()
        pickler = SharingPickler(film, HIGHEST_PROTOCOL)
        pickler.camera = self
        pickler.dump(subject)
        return film.getvalue()


class SharingPickler(Pickler):
    camera: Camera

    def reducer_override(self, obj: Any) -> Any:
        """Pickle asks this about all but the built-in numbers, strings and containers."""
        if reference := self.camera.references.get(id(obj)):
            return reference
        if obj is shared_object:
            return NotImplemented
        kind: type = type(obj)
        if not is_constant(kind):
            try:
                return obj.__reduce_ex__(HIGHEST_PROTOCOL)
            except TypeError:
                pass
        return self.camera.share(obj)


@lru_cache
def is_constant(kind: type) -> bool:
    """Whether a type's objects are classes, functions, bare sentinels or NumPy's types."""
    return (
        kind in (object, FunctionType)
        or issubclass(kind, type)
        or kind.__module__ == "numpy.dtypes"
    )


def shared_object(camera: int, identity: int) -> object:
    return CAMERAS[camera].shared[identity]
