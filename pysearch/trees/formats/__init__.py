"""The forms in which people write trees, each read without running any code."""
