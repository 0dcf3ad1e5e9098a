"""The playground: a static site that runs this package in a student's browser.

`build` makes its files from `web/`, and `browser/` is the part that runs there, under Pyodide.
"""
