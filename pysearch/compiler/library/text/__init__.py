"""Strings, and values written as text. Letter case and classes of character are those of ASCII."""

from . import characters, formatting, parsing, strings, templates

__all__ = ["characters", "formatting", "parsing", "strings", "templates"]
