#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root="${AUTOGRADER:-/autograder}"

# The sandbox for Python and Hy. Lisp is graded without it.
if ! command -v bwrap >/dev/null || ! python3 -m pip --version >/dev/null; then
  export DEBIAN_FRONTEND=noninteractive
  (apt-get update && apt-get install -y bubblewrap python3-pip) || echo "bubblewrap is not installed"
fi

# The default image has Python 3.10, which is too old. uv finds or downloads the version that
# made this zip, so that grades match the instructor's own.
python3 -m pip install --quiet --target "$root/uv" uv
export UV_PYTHON_INSTALL_DIR="$root/python" UV_LINK_MODE=copy
"$root/uv/bin/uv" venv --python @PYTHON@ "$root/venv"
"$root/uv/bin/uv" pip install --python "$root/venv/bin/python" --compile-bytecode \
  --requirements "$root/source/requirements.txt"

# This compiles the Hy files once, and fails the build if anything is amiss.
cd "$root/source"
"$root/venv/bin/python" -c '
import pysearch.grading
assert pysearch.check(pysearch.maximin, pysearch.minimax)
pysearch.grading.Assignment.load("assignment.toml")'

# A submission that runs without the sandbox does so as nobody, who must not read the answers.
chmod 700 "$root/source"
