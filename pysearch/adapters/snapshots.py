"""Any object's whole state as bytes, which serve both to copy it and to tell it from others."""

from collections.abc import Iterable
from io import BytesIO
from pickle import HIGHEST_PROTOCOL, Pickler
from types import FunctionType
from typing import Any
from weakref import WeakValueDictionary

CAMERAS: WeakValueDictionary[int, "Camera"] = WeakValueDictionary()


class Camera:
    """Takes snapshots that `pickle.loads` turns into copies, for as long as the camera lives.

    Copies share whatever is no part of a state: classes, functions, what cannot be copied (a file,
    a window), and the objects given here. So local classes and lambdas are no obstacle.
    """

    def __init__(self, shared: Iterable[object]) -> None:
        self.shared = {id(each): each for each in shared}
        CAMERAS[id(self)] = self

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
        if obj is shared_object:
            return NotImplemented
        shared = self.camera.shared
        is_sentinel = type(obj) is object
        if not (id(obj) in shared or isinstance(obj, type | FunctionType) or is_sentinel):
            try:
                return obj.__reduce_ex__(HIGHEST_PROTOCOL)
            except TypeError:
                pass
        shared[id(obj)] = obj
        return shared_object, (id(self.camera), id(obj))


def shared_object(camera: int, identity: int) -> object:
    return CAMERAS[camera].shared[identity]
