"""A fork in the middle of another thread's compiling would hang the child, so it waits its turn."""

import atexit
import os
from threading import RLock

LLVM = RLock()  # held inside LLVM, where an exit would crash too
COMPILING = RLock()  # held for a whole build and its imports, and always taken first

atexit.register(LLVM.acquire)
if hasattr(os, "register_at_fork"):
    for lock in LLVM, COMPILING:  # a fork takes them in the reverse order
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
