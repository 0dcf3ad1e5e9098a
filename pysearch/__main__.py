"""`python -m pysearch`."""

from pysearch.cli import main

if __name__ == "__main__":
    main(prog_name="pysearch")
