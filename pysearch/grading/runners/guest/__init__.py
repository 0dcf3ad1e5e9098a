"""The code that shares a process with a submission.

This folder is all that a sandbox sees of pysearch. So it imports only itself and the standard
library, and it never learns a right answer.
"""
