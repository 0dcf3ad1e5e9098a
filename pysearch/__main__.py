"""The start of the `pysearch` command, which comes before its slower imports."""

import gc
import sys


def main() -> None:
    # Imports make no garbage, and a fifth of a short run would go on looking for some.
    gc.disable()
    try:
        from pysearch import cli

        cli.main(prog_name="pysearch")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
