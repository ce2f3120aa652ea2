"""Run as a script: runs the command in its arguments until its own input is closed.

The server holds the other end of that pipe, so the command ends however the server does.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_GRACE_SECONDS = 1


def _end(child: subprocess.Popen[bytes]) -> None:
    """With its own children, since a program on the PATH may be only a launcher."""
    if sys.platform == "win32":
        subprocess.run(
            ["taskkill", "/T", "/F", "/PID", str(child.pid)], capture_output=True, check=False
        )
    else:
        for each in (signal.SIGTERM, signal.SIGKILL):
            with suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(child.pid, each)
                child.wait(_GRACE_SECONDS)


def main() -> None:
    over = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: over.set())
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        sys.exit(str(error))

    def watch_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        over.set()

    def watch_child() -> None:
        child.wait()
        over.set()

    for watch in (watch_server, watch_child):
        threading.Thread(target=watch, daemon=True).start()
    over.wait()
    _end(child)


if __name__ == "__main__":
    main()
