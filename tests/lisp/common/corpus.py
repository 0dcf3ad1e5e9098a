"""The programs in fixtures/programs/, each with CLISP's output beside it."""

from pathlib import Path

FOLDER = Path(__file__).parents[3] / "fixtures" / "programs"
QUICK = sorted(FOLDER.glob("*.lsp"))
SLOW = sorted(FOLDER.glob("slow/*.lsp"))
PROGRAMS = QUICK + SLOW


def recorded(program):
    return program.with_suffix(".out").read_text(encoding="utf-8")
