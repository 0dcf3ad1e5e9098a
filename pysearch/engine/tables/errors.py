"""The ways in which a table can fail its user."""

from pysearch.errors import Error


class TableError(Error):
    """A table cannot be saved, or its file is damaged or was made under other rules."""


class NotInTableError(Error, LookupError):
    """A table was asked about a position that it does not hold."""
