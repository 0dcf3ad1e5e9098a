"""Loading files and opening streams on them, all through the environment's finder and store."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lisp.common.compiler.image import Image
from lisp.common.library.pathnames import Pathname, merge_pathnames
from lisp.common.library.system import SECONDS_FROM_1900_TO_1970
from lisp.common.runtime.data import MISSING, T, Value, expect, keyword, name_of, string, text_of
from lisp.common.runtime.errors import AccessError, ProgramError, unsupported
from lisp.common.runtime.files import InMemory, Store, anywhere, is_document
from lisp.common.runtime.operators import function
from lisp.common.runtime.printer import brief
from lisp.common.runtime.streams import InputStream, OutputStream
from lisp.common.runtime.world import World
from lisp.errors import LispError
from lisp.reader.source import Source, printable

_PENDING = 1 << 20  # characters that a stream may hold before they are saved


class FileInput(InputStream):
    kind = "FILE-STREAM"

    def __init__(self, text: str, path: Pathname) -> None:
        super().__init__(text)
        self.pathname = path


class FileOutput(OutputStream):
    """Holds its text until it is flushed or closed, or until Lisp stops running."""

    kind = "FILE-STREAM"

    def __init__(self, env: World, path: Pathname, append: bool) -> None:
        super().__init__(self._hold, self._save)
        self._env, self.pathname, self._append = env, path, append
        self._pieces: list[str] = []
        self._size = 0
        env.unsaved.add(self)

    def _hold(self, text: str) -> None:
        self._pieces.append(text)
        self._size += len(text)
        self._env.unsaved.add(self)
        if self._size > _PENDING:
            self._save()

    def _save(self) -> None:
        text, self._pieces, self._size = "".join(self._pieces), [], 0
        self._env.unsaved.discard(self)
        with _file_errors():
            _store(self._env).save(self.pathname.text, text, self._append)
        self._append = True

    def close(self) -> None:
        was_open, self.is_open = self.is_open, False
        self._env.unsaved.discard(self)
        if was_open:
            self._save()


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = printable(f"{error.filename}: {error.strerror}")
        raise ProgramError(message, kind="FILE-ERROR") from None
    except UnicodeError:
        raise ProgramError("a character has no form in UTF-8", kind="FILE-ERROR") from None


def _store(env: World) -> Store:
    if env.store is None:
        raise AccessError("opening files is turned off here; in Python, give lisp.load open=True")
    return env.store


def _find(env: Image, path: Pathname) -> Source | None:
    """A name is also tried as it would be from the folder of the file that is loading."""
    if kept := env.store and env.store.kept(path.text):
        return kept
    loader = env.loading[-1] if env.loading else env.last_loaded
    if not env.find or not path.file:
        return None
    folder = Pathname.parse(os.path.realpath(loader.name)).directory if loader else ""
    if loader and path.directory.startswith(folder) and not os.path.isabs(loader.name):
        with suppress(LispError), _file_errors():
            beside = os.path.join(os.path.dirname(loader.name), path.text.removeprefix(folder))
            if found := env.find(beside, loader):
                return found
    with _file_errors():
        return env.find(path.text, loader)


def _existing(env: Image, path: Pathname) -> Source | None:
    """The file of this very name, where LOAD would also try some suffixes."""
    try:
        found = _find(env, path)
    except LispError as refusal:  # a finder's way of saying that there is none
        if isinstance(refusal, ProgramError):
            raise
        return None
    is_other = (
        found
        and (Pathname.parse(found.name).type or "").lower()
        != (Pathname.parse(path.text).type or "").lower()
    )
    return None if is_other else found


def _truename(source: Source) -> Pathname:
    return Pathname.parse(os.path.realpath(source.name))


def _missing(env: World, path: Pathname, verb: str) -> ProgramError:
    why = "there is no such file here" if env.find else "reading files is turned off here"
    return ProgramError(f"cannot {verb} {brief(string(path.text))}: {why}", kind="FILE-ERROR")


@function("LOAD")
def load(
    env: Image,
    name: Value,
    *,
    if_does_not_exist: Value = T,
    verbose: Value = None,
    compiling: Value = None,
) -> Value:
    if source := _find(env, path := merge_pathnames(env, name)):
        env.load(source, is_document(source.name))
    elif if_does_not_exist is not None:
        raise _missing(env, path, "load")
    return source and _truename(source)


@function("COMPILE-FILE", multivalued=True)
def compile_file(
    env: Image, name: Value, *, output_file: Value = None, verbose: Value = None
) -> Value:
    """Every function is compiled when it is first called, so the source is all that LOAD needs."""
    if not (source := _find(env, path := merge_pathnames(env, name))):
        raise _missing(env, path, "compile")
    return env.values(_truename(source), None, None)


@function("PROVIDE")
def provide(env: World, name: Value) -> Value:
    env.table("modules")[text_of(name)] = T
    return T


@function("REQUIRE")
def require(env: Image, name: Value, path: Value = None) -> Value:
    return None if text_of(name) in env.table("modules") else load(env, path or name)


@function("OPEN")
def open_(
    env: Image,
    name: Value,
    *,
    direction: Value = keyword("INPUT"),  # noqa: B008
    if_exists: Value = keyword("SUPERSEDE"),  # noqa: B008
    if_does_not_exist: Value = MISSING,
    element_type: Value = MISSING,
    external_format: Value = None,
) -> Value:
    store, path = _store(env), merge_pathnames(env, name)
    if name_of(element_type) not in ("CHARACTER", "DEFAULT") and element_type is not MISSING:
        raise unsupported("a file of anything but characters")
    if name_of(direction) in ("INPUT", "PROBE"):
        if source := _existing(env, path):
            return FileInput(source.text, path)
        if if_does_not_exist is None or direction.name == "PROBE":
            return None
        raise _missing(env, path, "open")
    if name_of(direction) != "OUTPUT" or name_of(if_exists) in ("OVERWRITE", "RENAME"):
        raise unsupported(f"OPEN with {brief(direction)} and :IF-EXISTS {brief(if_exists)}")
    with _file_errors():
        store.check(path.text)
    append, old = name_of(if_exists) == "APPEND", store.has(path.text)
    if not old and isinstance(store, InMemory) and (source := _existing(env, path)):
        store.save(path.text, source.text, append=False)  # the copy is what changes
        old = True
    if old and name_of(if_exists) == "ERROR":
        raise ProgramError(f"{brief(string(path.text))} exists already", kind="FILE-ERROR")
    if (if_exists if old else if_does_not_exist) is None:
        return None
    if not old:
        if name_of(if_does_not_exist) == "ERROR" or (append and if_does_not_exist is MISSING):
            raise _missing(env, path, "open")
        with _file_errors():
            store.save(path.text, "", append=False)
    return FileOutput(env, path, append)


@function("PROBE-FILE")
def probe_file(env: Image, name: Value) -> Value:
    source = _existing(env, merge_pathnames(env, name))
    return source and _truename(source)


@function("TRUENAME")
def truename(env: Image, name: Value) -> Value:
    """A folder is not looked for, since a finder knows only of files."""
    if not (path := merge_pathnames(env, name)).file and "\0" not in path.text:
        return Pathname.parse(os.path.join(os.path.realpath(os.path.expanduser(path.text)), ""))
    if not (found := probe_file(env, path)):
        raise _missing(env, path, "find")
    return found


@function("FILE-WRITE-DATE")
def file_write_date(env: Image, name: Value) -> Value:
    path = truename(env, name)
    seconds = (
        os.path.getmtime(path.text) if env.find is anywhere and os.path.isfile(path.text) else 0
    )
    return int(seconds) + SECONDS_FROM_1900_TO_1970


@function("FILE-LENGTH")
def file_length(stream: Value) -> Value:
    text = expect(stream, FileInput, "a stream that reads a file").text
    return len(text.encode("utf-8", "replace"))


@function("DELETE-FILE")
def delete_file(env: World, name: Value) -> Value:
    path = merge_pathnames(env, name)
    with _file_errors():
        _store(env).delete(path.text)
    return Pathname.parse(os.path.abspath(path.text))


@function("ENSURE-DIRECTORIES-EXIST")
def ensure_directories_exist(env: World, name: Value) -> Value:
    with _file_errors():
        _store(env).make_folder(merge_pathnames(env, name).directory or ".")
    return name
