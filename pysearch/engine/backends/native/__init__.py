"""The backend that runs algorithms as machine code, on threads.

`worker`, `table`, `linked` and `inlined` are the part that is compiled along with an algorithm, by
the `toolchain`, in a process of its own. `binaries`, `games` and `machine` load and run the result.
"""
