"""Running the search as machine code. Importing any module here imports Numba."""
