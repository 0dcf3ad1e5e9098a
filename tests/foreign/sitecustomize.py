"""With this folder on PYTHONPATH, the project's code finds itself without POSIX, as on Windows.

Python imports this file as it starts, so it holds in spawned processes too. Libraries have paths of
their own for Windows, which cannot run here, so they lose only `fork` and `readline`.
"""

import builtins
import errno
import os
import select
import signal
import sys

ABSENT = {"fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "termios", "tty"}
POSIX_CALLS = [
    "getuid",
    "killpg",
    "mkfifo",
    "nice",
    "sched_getaffinity",
    "setsid",
    "sysconf",
    "uname",
    "wait4",
]
PORTABLE_SIGNALS = [
    "SIGABRT",
    "SIGINT",
    "SIGTERM",
    "SIG_DFL",
    "SIG_IGN",
    "getsignal",
    "raise_signal",
    "signal",
]


class Disguised:
    """A module with some names hidden and others replaced."""

    def __init__(self, module, hidden=(), **replaced):
        vars(self).update(replaced, _module=module, _hidden=hidden)

    def __getattr__(self, name):
        if name in self._hidden:
            raise AttributeError(f"Windows has no {self._module.__name__}.{name}")
        return getattr(self._module, name)

    def __setattr__(self, name, value):
        setattr(self._module, name, value)


def select_sockets(*_):
    raise OSError(errno.ENOTSOCK, "Windows selects only sockets")


DISGUISES = {
    "os": Disguised(os, POSIX_CALLS, name="nt"),
    "select": Disguised(select, ["epoll", "poll"], select=select_sockets),
    "signal": Disguised(signal, {*dir(signal)} - {*PORTABLE_SIGNALS}),
    "sys": Disguised(sys, platform="win32"),
}


def foreign_import(name, globals=None, locals=None, fromlist=(), level=0, *, real=__import__):
    importer = (globals or {}).get("__name__", "").partition(".")[0]
    if importer in ("lisp", "pysearch") and not level:
        if name in ABSENT:
            raise ModuleNotFoundError(f"Windows has no {name}", name=name)
        if name in DISGUISES:
            return DISGUISES[name]
    return real(name, globals, locals, fromlist, level)


builtins.__import__ = foreign_import
sys.modules["readline"] = None
vars(os).pop("fork", None)
