"""One small class, as each course site hands it over."""

import io
import zipfile

from tests.grading.samples import GOOD, TIES

MAIN = '(load "tools.lsp")' + GOOD.replace("(first result)", "(value-of result)")
TOOLS = "(defun value-of (result) (first result))"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


OWN_ZIP = zipped({"hw5/hw5.lsp": MAIN, "hw5/tools.lsp": TOOLS, "__MACOSX/hw5/._hw5.lsp": b"\0"})

CANVAS = {
    "lovelaceada_1001_90001_hw5-1.lsp": MAIN,
    "lovelaceada_1001_90002_tools-1.lsp": TOOLS,
    "lovelaceada_1001_90003_report_2_final.pdf": "%PDF",
    "turingalan_LATE_1002_90004_hw5.lsp": TIES,
    "shannonclaude_1003_90005_hw5.lsp~": GOOD,
    "müllerzoë_1004_text.html": "<p>Sorry</p>",
    "hopper_grace_1005_90006_hw5.zip": OWN_ZIP,
}
MOODLE = {
    "Ada Lovelace_501_assignsubmission_file_/hw5.lsp": MAIN,
    "Ada Lovelace_501_assignsubmission_file_/tools.lsp": TOOLS,
    "Ada Lovelace_501_assignsubmission_onlinetext_/onlinetext.html": "<p>Done</p>",
    "Alan Turing_502_assignsubmission_file_hw5.lsp": TIES,
    "Alan Turing_502_assignsubmission_file_notes.pdf": "%PDF",
    "Claude Shannon_503_assignsubmission_file/hw5.pdf": "%PDF",
    "Grace Hopper_505_assignsubmission_file/hw5.zip": OWN_ZIP,
}
GRADESCOPE = {
    "assignment_42_export/submission_71/hw5.lsp": MAIN,
    "assignment_42_export/submission_71/tools.lsp": TOOLS,
    "assignment_42_export/submission_72/hw5.lsp": TIES,
    "assignment_42_export/submission_metadata.yml": """\
---
submission_71:
  :submitters:
  - :name: Ada Lovelace
    :sid: '007'
    :email: ada@example.edu
  - :name: Grace Hopper
    :sid:
    :email: grace@example.edu
  :created_at: 2026-03-01 10:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 0.0
submission_72:
  :submitters:
  - :name: Alan Turing
    :sid: '1002'
    :email: alan@example.edu
submission_73:
  :submitters:
  - :name: Claude Shannon
    :sid: '1003'
    :email: claude@example.edu
""",
}
