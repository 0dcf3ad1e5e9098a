"""The backends of tabulation, which keep a game's whole graph where a search keeps one line."""
