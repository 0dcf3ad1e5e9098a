"""The submission's side of its process: it answers the grader, and says where it is stuck."""

import faulthandler
import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from traceback import walk_stack
from types import FrameType
from typing import NamedTuple

from lisp.common import place_of
from lisp.reader.source import Place
from pysearch.grading.answers import Fault, Outcome, Trouble
from pysearch.grading.guest import Guest, Statement
from pysearch.grading.processes import Limits
from pysearch.grading.submissions import Program
from pysearch.parallel import follow_parent

SAMPLES = 40  # of the stack, to find the line on which a program is stuck


class Sighting(NamedTuple):
    """Where a program is, what its present call has printed, and the outcomes not yet sent."""

    place: Place | None = None
    printed: int = 0
    outcomes: Sequence[Outcome] = ()


def serve(
    pipe: Connection, probe: Connection, program: Program, left_out: set[Statement], limits: Limits
) -> None:
    """The whole life of a submission's process, which the grader ends.

    Calls come in batches. A reply ends early at a fault that is slow to come by, since the grader
    may want no more.
    """
    follow_parent()
    # The last resort, for a grader that is killed while one huge operation starves the threads.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    faulthandler.dump_traceback_later(600 + 30 * limits.seconds, exit=True, file=nowhere)
    guest = Guest(program, limits.depth, left_out, pipe.send)
    outcomes: list[Outcome] = []
    threading.Thread(target=_report_sighting, args=(probe, guest, outcomes), daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        pipe.recv()
        pipe.send(("loaded", guest.load()))
        while True:
            calls = pipe.recv()
            outcomes.clear()
            for call in calls:
                outcomes.append(outcome := guest.call(*call))
                if isinstance(outcome, Fault) and outcome.trouble is not Trouble.ERROR:
                    break
            pipe.send(outcomes)


def _report_sighting(probe: Connection, guest: Guest, outcomes: list[Outcome]) -> None:
    """When asked, say where the program is stuck: in the deepest call that does not return."""
    with suppress(EOFError, OSError):
        probe.recv()
        done, printed = list(outcomes), guest.sink.recent
        sys.setswitchinterval(1e-4)
        stuck = _stack()
        for _ in range(SAMPLES):
            now = set(_stack())
            stuck = [frame for frame in stuck if frame in now]
        # A loop may span lines. Its first is the one to give, so that the verdict repeats.
        places = [place for _ in range(SAMPLES) if _stack() and (place := place_of(stuck[0]))]
        place = min(places, key=lambda place: place.offset, default=guest.place)
        probe.send(Sighting(place, printed, done))


def _stack() -> list[FrameType]:
    """The program's frames, innermost first, once it has had a moment to move on."""
    time.sleep(1e-4)
    innermost = sys._current_frames()[threading.main_thread().ident or 0]
    return [frame for frame, _ in walk_stack(innermost)]
