"""Where the site gets Pyodide, which is CPython for the browser: from its CDN, or from a copy."""

import json
from pathlib import Path

from lisp.reader.source import printable
from pysearch.errors import Error

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
FOLDER = f"pyodide-{VERSION}/"
MODULES = "pyodide.mjs", "pyodide.asm.mjs"
FILES = *MODULES, "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json", "package.json"


def location(copied: bool) -> dict[str, object]:
    """What the worker needs to know to load it."""
    if copied:
        return {"url": FOLDER, "modules": [_served_as(name) for name in MODULES]}
    return {"url": CDN, "modules": MODULES}


def copy_of(package: Path) -> dict[str, bytes]:
    """The files of the npm package in this folder, by their names in the site."""
    advice = f"`npm install pyodide@{VERSION}` puts the right one in node_modules/pyodide"
    try:
        version = json.loads((package / "package.json").read_bytes())["version"]
        files = {FOLDER + _served_as(name): (package / name).read_bytes() for name in FILES}
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        message = f"{printable(str(package))} is not the npm package of Pyodide {VERSION}"
        raise Error(f"{message}; {advice}") from None
    if version != VERSION:
        raise Error(f"this is Pyodide {printable(str(version))}, and not {VERSION}; {advice}")
    return files


def _served_as(name: str) -> str:
    """Many web servers give .mjs a type with which no browser will run it."""
    return name.replace(".mjs", ".js")
