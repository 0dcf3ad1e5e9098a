"""Where an algorithm runs: as Python, or as machine code. Storage and threads, and no policy."""
