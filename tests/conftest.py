import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, as would every process that a test then sent it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    """The folder of other people's files: the handout and the Connect 4 sets."""
    if "PYSEARCH_DATA" not in os.environ:
        pytest.skip("PYSEARCH_DATA does not name the folder with the handout and Connect 4 sets")
    return Path(os.environ["PYSEARCH_DATA"]).resolve()


@pytest.fixture(scope="session")
def cli():
    """Run the real command in a process of its own, and see that it shows no traceback."""

    def run(*arguments, input="", cwd=None, env=None, timeout=300):
        done = subprocess.run(
            [sys.executable, "-m", "pysearch", *map(str, arguments)],
            input=input,
            cwd=cwd,
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            timeout=timeout,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    return run
