"""Explicit trees: loading, searching, stepping through and generating them."""
