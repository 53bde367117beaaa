#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "This autograder needs Python 3.10 or later. Choose Ubuntu 22.04 as the base image." >&2
    exit 1
fi
if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv libseccomp2
fi

# Gradescope's own harness runs on the system's Python, so nothing is installed there.
python3 -m venv "$root/venv"
cd "$root/source"
"$root/venv/bin/python" -m pip install --no-cache-dir --quiet -r requirements.txt
"$root/venv/bin/python" -m compileall -q autograder
# A broken install should fail the build, not the first submission.
"$root/venv/bin/python" -c 'import pyseccomp, autograder.platforms.gradescope.run'
