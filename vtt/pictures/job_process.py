"""The process that does one job. It reads a pickled call, and writes pickled reports."""

import logging
import os
import pickle
import signal
import sys

from combat.refusal import Refusal
from vtt.pictures.decoding import vips


def _send(kind: str, value: object) -> None:
    try:
        pickle.dump((kind, value), sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(1)  # the server has gone


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.disable(logging.WARNING)  # libvips remarks on every oddity of a file
    vips()
    job, arguments = pickle.load(sys.stdin.buffer)
    # Only now that its modules are loaded, which is most of the work for a small file.
    if sys.platform != "win32":
        os.nice(10)
    try:
        _send("done", job(*arguments, lambda share: _send("progress", share)))
    except Refusal as refusal:
        _send("refused", (refusal.code, refusal.message))
    except OSError as error:
        _send("unsaved", error)


if __name__ == "__main__":
    main()
