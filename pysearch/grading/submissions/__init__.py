"""From a download to its students, and from a student's files to the code to load."""
