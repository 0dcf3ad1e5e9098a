"""From a function object to a syntax tree whose names are resolved."""
