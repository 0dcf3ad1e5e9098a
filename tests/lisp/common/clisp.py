"""Ask the real CLISP what a program prints, and what forms come to."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.lisp.common.tables import outcome

needed = pytest.mark.skipif(not shutil.which("clisp"), reason="CLISP is not installed")


def run(text, folder=None):
    """What CLISP prints for a script, with line wrapping off."""
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "script.lisp")
        script.write_text(f"(setq *print-pretty* nil)\n{text}", encoding="latin-1")
        return subprocess.run(
            ["clisp", "-q", "-norc", "-E", "iso-8859-1", script],
            cwd=folder or scratch,
            input="",
            capture_output=True,
            encoding="latin-1",
            timeout=300,
            check=True,
        ).stdout


def output(program):
    """What a file prints, when it is run from its own folder."""
    return run(f'(load "{program.name}")', program.parent)


# Each form's output and values are fenced by control characters that no case prints.
_JUDGE = """
(defun judge-case (text)
  (let* ((results :error)
         (printed (with-output-to-string (*standard-output*)
                    (ignore-errors
                      (let ((values (multiple-value-list (eval (read-from-string text)))))
                        (setq results (mapcar #'prin1-to-string values)))))))
    (write-string printed)
    (dolist (result (if (listp results) results '("ERROR")))
      (format t "~C~A" (code-char 31) result))
    (write-char (code-char 30))))
"""


def outcomes(forms):
    """The outcome of each form, evaluated in turn in one Lisp."""
    quoted = (form.replace("\\", "\\\\").replace('"', '\\"') for form in forms)
    reports = run(_JUDGE + "".join(f'(cl-user::judge-case "{form}")\n' for form in quoted)).split(
        "\x1e"
    )
    return [outcome(*report.split("\x1f")) for report in reports[:-1]]
