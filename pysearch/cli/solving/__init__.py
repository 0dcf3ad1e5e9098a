"""The pipeline behind `solve`: lines come in, become jobs, and run in batches."""
