"""A server that cannot start."""

import os
import subprocess
import sys

from tests.support.clients import PATIENCE
from tests.support.server import ROOT, free_port


def manage(folder, *arguments, **env):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *arguments],
        env=os.environ | {"VTT_DATA_DIR": str(folder), **env},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PATIENCE,
    )


def failure_to_play(folder, port=None, *flags, **env):
    flags = "--no-browser", "--port", str(port or free_port()), *flags
    ended = manage(folder, "play", *flags, **env)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1), ended.stderr
    return ended.stderr
