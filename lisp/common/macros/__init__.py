"""The standard macros. Each returns a sketch of its expansion, for `data.code` to fill in.

They are loaded by topic, as the library's functions are.
"""
