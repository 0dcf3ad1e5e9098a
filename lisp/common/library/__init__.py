"""The standard functions, by topic. Importing a topic enters its functions in the table.

A topic is imported when a program first names something that `runtime/topics.txt` lists for it.
A function that needs the environment names its first parameter `env`, and Python's keyword-only
parameters are Lisp's keyword arguments.
"""
