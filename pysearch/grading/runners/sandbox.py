"""The command that starts a Python submission's process: under bubblewrap, or on trust."""

import os
import shutil
import stat
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pysearch.grading.faults import UngradableError

GUEST = Path(__file__).resolve().with_name("guest")
PACKAGES = ("hy", "funcparserlib", "hyrule", "numpy")  # all that a submission has beside Python's
NOBODY = 65534
NO_SANDBOX = (
    "Python and Hy need a sandbox, and bubblewrap (bwrap) is missing here or may not run; "
    "install it, or add --trust to run this code with your own rights"
)
# So that verdicts repeat, and NumPy reserves no memory for threads.
SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


class Launch(NamedTuple):
    """How to start the process, and the user that it is then to become, if any."""

    command: list[str]
    environment: dict[str, str]
    user: int | None = None


def launch(trust: bool) -> Launch:
    """The sandbox is used wherever it works, trust or no trust."""
    if sandboxed := _sandboxed():
        return sandboxed
    if not trust:
        raise UngradableError(NO_SANDBOX)
    kept = {name: value for name, value in os.environ.items() if name in ("SYSTEMROOT", "TZ")}
    path = os.pathsep.join(map(str, [GUEST.parent, *{folder.parent for folder in _packages()}]))
    command = [sys.executable, "-s", "-P", "-B", "-m", "guest"]
    return Launch(command, kept | SETTINGS | {"PYTHONPATH": path}, _unprivileged())


@cache
def _sandboxed() -> Launch | None:
    """A process with no network or terminal, which sees only Python and `PACKAGES`, read-only."""
    if not (bwrap := shutil.which("bwrap")):
        return None
    python = _interpreter()
    command = [bwrap, "--unshare-all", "--unshare-user", "--die-with-parent"]
    command += ["--cap-drop", "ALL", "--uid", str(NOBODY), "--gid", str(NOBODY)]
    command += [*_mounts(python), "--remount-ro", "/", "--chdir", "/", str(python), "-S", "-P"]
    environment = SETTINGS | {"PYTHONPATH": "/packages", "PYTHONHOME": sys.base_prefix}
    trial = subprocess.run(
        [*command, "-c", "import guest"], env=environment, input=b"", capture_output=True
    )
    return Launch([*command, "-m", "guest"], environment) if trial.returncode == 0 else None


def _interpreter() -> Path:
    """Python itself, and not a virtual environment's copy of it."""
    name = f"python{sysconfig.get_python_version()}"
    original = Path(sys.base_prefix, "bin", name)
    return (original if original.exists() else Path(sys.executable)).resolve()


def _mounts(python: Path) -> Iterator[str]:
    prefixes = ["/", "/usr", sys.base_prefix, os.path.realpath(sys.base_prefix)]
    libraries = [Path(prefix, name) for prefix in prefixes for name in ("lib", "lib64")]
    libraries = [folder for folder in dict.fromkeys(libraries) if folder.is_dir()]
    for path in *libraries, python, "/etc/ld.so.cache":
        yield from ("--ro-bind-try", str(path), str(path))
    for device in "/dev/null", "/dev/urandom":
        yield from ("--dev-bind", device, device)
    for package in GUEST, *_packages():
        yield from ("--ro-bind", str(package), f"/packages/{package.name}")
    # Installed packages may include pysearch, which holds a solution.
    installed = GUEST.parents[3]
    for library in libraries:
        hidden = {*library.glob("python*/*-packages")}
        if installed.is_relative_to(library.resolve()):
            hidden.add(library / installed.relative_to(library.resolve()))
        for folder in hidden:
            yield from ("--tmpfs", str(folder), "--remount-ro", str(folder))


def _packages() -> Iterator[Path]:
    for name in PACKAGES:
        if (spec := find_spec(name)) and spec.origin:
            folder = Path(spec.origin).parent
            yield from filter(Path.is_dir, [folder, folder.with_name(f"{name}.libs")])


def _unprivileged() -> int | None:
    """Root, as in a container, gives way to nobody, provided that nobody can read Python."""
    if not hasattr(os, "getuid") or os.getuid() != 0:
        return None
    needed = [Path(sysconfig.get_path("stdlib")).resolve(), *_packages()]
    folders = [folder for path in needed for folder in (path, *path.parents)]
    return NOBODY if all(folder.stat().st_mode & stat.S_IXOTH for folder in folders) else None
