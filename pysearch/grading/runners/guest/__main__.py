"""A Python submission's process. It is sent pickles, and answers in lines of JSON.

The submission can write to the same pipe, so the grader trusts nothing that comes out of it.
"""

import json
import os
import pickle
import random
import site
import sys
from contextlib import suppress
from numbers import Rational

from .limits import Limits
from .python import FORBIDDEN, PythonGuest

PROCESSES = 32  # threads included


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def ratio(value: Rational) -> dict[str, list[int]]:
        return {"ratio": [int(value.numerator), int(value.denominator)]}

    def send(message: object) -> None:
        print(json.dumps(message, default=ratio), file=replies, flush=True)

    files, main, limits, user = pickle.load(requests)
    guest = PythonGuest(files, main, Limits(*limits))
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    sys.modules.update(dict.fromkeys(FORBIDDEN))  # type: ignore[arg-type]
    random.seed(0)
    site.setquit()  # Python was started without `exit` and `quit`

    def receive() -> object:
        with suppress(ImportError, ValueError, OSError):  # by now the timer has its thread
            import resource

            resource.setrlimit(resource.RLIMIT_NPROC, (PROCESSES, PROCESSES))
        return pickle.load(requests)

    with guest.installed():
        guest.serve(receive, send)


main()
