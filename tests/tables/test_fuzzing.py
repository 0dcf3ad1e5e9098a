"""Saved tables, changed at random. `python -m tests.tables.test_fuzzing SECONDS` goes on."""

import json
import sys
import time
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pysearch
from examples.pig import Pig
from pysearch.engine.tables.container import CHECKED_FROM, PREAMBLE
from pysearch.games import Chess
from tests.tables.loops import MuTorere

STORED = Path(__file__).parents[2] / "fixtures/tables"
STARTS = {"mu-torere": MuTorere(), "pig-5": Pig(5), "kqk": Chess.parse("8/8/8/5k2/8/8/1Q6/K7 w")}
ODD = [None, True, -1, 0, 1, 255, 1 << 30, 1 << 70, 10**400, 0.5, float("nan"), float("inf")]
ODD += ["", "uint16", "float64", "\ud800", [], [[]], [0, 0], {}]


def changed(value, random):
    """A JSON value with one of its parts replaced, dropped or doubled."""
    if not value or not isinstance(value, list | dict) or random.random() < 0.1:
        is_nudged = type(value) is int and random.random() < 0.5
        return value + random.randint(-9, 9) if is_nudged else random.choice(ODD)
    key = random.choice([*value, "parts"] if "parts" in value else list(keys(value)))
    if random.random() < 0.1:
        del value[key]
    elif isinstance(value, list) and random.random() < 0.1:
        value.append(value[key])
    else:
        value[key] = changed(value[key], random)
    return value


def keys(value):
    return value if isinstance(value, dict) else range(len(value))


def scrambled(data, random):
    at = random.randrange(len(data))
    return (
        data[:at] + random.randbytes(random.choice([0, 1, 8])) + data[at + random.choice([1, 8]) :]
    )


def forged(whole, random):
    """A file with other contents and their true checksum, so that the reader goes on."""
    length = PREAMBLE.unpack_from(whole)[-1]
    header, rest = whole[PREAMBLE.size :][:length], whole[PREAMBLE.size + length + -length % 8 :]
    if random.random() < 0.15:
        rest = scrambled(rest, random)
    elif random.random() < 0.15:
        header = scrambled(header, random)
    else:
        header = json.dumps(changed(json.loads(header), random)).encode()
    body = len(header).to_bytes(8, "little") + header + bytes(-len(header) % 8) + rest
    return whole[: CHECKED_FROM - 32] + sha256(body).digest() + body


def opens(seed, folder):
    """Whether a forgery opens. Nothing that is done with it may raise any other kind of error."""
    random, path = Random(seed), folder / "changed.table"
    name, start = random.choice([*STARTS.items()])
    path.unlink(missing_ok=True)  # the last one may still be mapped
    path.write_bytes(forged((STORED / f"{name}.table").read_bytes(), random))
    try:
        table = pysearch.open_table(path, start)
        table.counts(), table.line(start), repr(table), table.listing or table.longest_win()
        pysearch.analyze(start, 1, table=table, interpret=True)
    except pysearch.Error:
        return False
    return True


def test_a_forged_table_opens_or_is_refused(tmp_path):
    assert 0 < sum(opens(seed, tmp_path) for seed in range(40)) < 20


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        for seed in count(100):
            try:
                opens(seed, Path(name))
            except Exception as error:
                print(seed, repr(error), flush=True)
            if time.process_time() > float(sys.argv[1]):
                sys.exit(f"{seed - 99:,} files")
