"""One file for each search, and the table and move ordering that they share.

Each is written once against `backends.interface`, and runs both as Python and as machine code. So
it keeps to what Numba compiles: numbers, tuples, loops, and calls in which only a function itself
recurses. It never raises or allocates.
"""
