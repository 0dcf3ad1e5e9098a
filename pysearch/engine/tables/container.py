"""The bytes of a table's file. `docs/table-format.md` is their specification."""

import json
import math
import mmap
import os
import struct
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from ..backends.graphs.workspace import Part
from .errors import TableError

MAGIC, VERSION = b"pysearch table\r\n", 1
PREAMBLE = struct.Struct("<16sQ32sQ")  # those two, a checksum of all after it, the header's length
CHECKED_FROM = PREAMBLE.size - 8
CODES: dict[str, Any] = {"uint8": "B", "uint16": "H", "uint32": "I", "float64": "d"}


class Contents(NamedTuple):
    facts: Mapping[str, Any]  # about the game
    parts: Mapping[int, Part]
    fingerprints: bytes | memoryview


def write(path: Path, contents: Contents) -> None:
    """Make a file, whole or not at all."""
    arrays = [*(part.entries for part in contents.parts.values()), contents.fingerprints]
    types = {code: name for name, code in CODES.items()}
    parts = [
        {"endgame": endgame, "type": types[part.entries.format], **part._asdict()}
        | {"entries": len(part.entries)}
        for endgame, part in contents.parts.items()
    ]
    header = json.dumps({**contents.facts, "parts": parts}, separators=(",", ":")).encode()
    pieces: list[bytes | memoryview] = [len(header).to_bytes(8, "little")]
    for piece in header, *arrays:
        pieces += [piece, bytes(-memoryview(piece).nbytes % 8)]
    checksum = sha256()
    for each in pieces:
        checksum.update(each)
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise TableError(f"{path} cannot be written, as it is not a file")
    draft = target.with_name(f".{token_hex(8)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(PREAMBLE.pack(MAGIC, VERSION, checksum.digest(), 0)[:CHECKED_FROM])
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise TableError(f"{path} cannot be written: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def read(path: Path) -> Contents:
    """Map a file into memory, once it is seen to be sound."""
    try:
        with path.open("rb") as file:
            start = file.read(PREAMBLE.size)
            if not start.startswith(MAGIC):
                raise TableError(f"{path} is not a pysearch table")
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise TableError(f"{path} cannot be read: {error.strerror}") from None
    _, version, checksum, length = PREAMBLE.unpack(start.ljust(PREAMBLE.size, b"\0"))
    if version > VERSION:
        raise TableError(f"{path} is damaged, or is in format {version} of a later pysearch")
    try:
        if version == VERSION and checksum == sha256(data[CHECKED_FROM:]).digest():
            return _contents(data[PREAMBLE.size :], length)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        pass
    raise TableError(f"{path} is damaged; make it again")


def _contents(data: memoryview, length: int) -> Contents:
    facts, parts = json.loads(bytes(data[:length])), {}
    for part in facts.pop("parts"):
        data, code = data[length + -length % 8 :], CODES[part["type"]]
        length = part["entries"] * struct.calcsize(code)
        outcomes = [(value, plies) for value, plies in part["outcomes"]]
        entries = data[:length].cast(code)
        parts[part["endgame"]] = Part(entries, outcomes, part["totals"], part["examples"])
        if len(entries) != part["entries"] or not _is_sound(parts[part["endgame"]]):
            raise ValueError
    return Contents(facts, parts, data[length + -length % 8 :])


def _is_sound(part: Part) -> bool:
    """Whether every number that picks something is in range, as machine code will not look."""
    entries, outcomes, totals, examples = part
    if not len(outcomes) == len(totals) == len(examples) or (entries.format == "d") == bool(
        outcomes
    ):
        return False
    if not outcomes:
        return not any(map(math.isnan, entries))
    for (value, plies), total, index in zip(outcomes, totals, examples, strict=True):
        length = 0 if plies is None else plies
        is_whole = all(type(each) is int and 0 <= each < 1 << 32 for each in (length, total, index))
        if not is_whole or index >= len(entries) or math.isnan(value) or (value and plies is None):
            return False
    if entries.format == "B":  # which is far quicker than `max`
        return not entries.tobytes().translate(None, bytes(range(len(outcomes))))
    return max(entries) < len(outcomes)
