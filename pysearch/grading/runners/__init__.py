"""Running a solution within limits: in this process, in a child, or in a sandbox."""
