"""The Universal Chess Interface: reading a GUI's commands, and searching within its clocks."""
