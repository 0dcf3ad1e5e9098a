"""Where the site gets Pyodide, which is CPython for the browser: from its CDN, or from a copy."""

import json
from pathlib import Path

from lisp.reader.source import printable
from pysearch.errors import Error

VERSION = "0.29.5"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
FOLDER = f"pyodide-{VERSION}/"
FILES = [
    "package.json",
    "pyodide-lock.json",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "pyodide.js",
    "python_stdlib.zip",
]


def copy_of(package: Path) -> dict[str, bytes]:
    """The files of the npm package in this folder, by their names in the site."""
    advice = f"`npm install pyodide@{VERSION}` puts the right one in node_modules/pyodide"
    try:
        version = json.loads((package / "package.json").read_bytes())["version"]
        files = {FOLDER + name: (package / name).read_bytes() for name in FILES}
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        message = f"{printable(str(package))} is not the npm package of Pyodide {VERSION}"
        raise Error(f"{message}; {advice}") from None
    if version != VERSION:
        raise Error(f"this is Pyodide {printable(str(version))}, and not {VERSION}; {advice}")
    return files
