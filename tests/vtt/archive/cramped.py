"""Jobs for an import's own process, with limits low enough to be met at once."""

import signal

from vtt.archive import layout, reading
from vtt.storage.limits import MIB


def read_in_little_memory(*arguments):
    layout.READER_BYTES, layout.READER_SHARE = 256 * MIB, 0
    return reading.read_apart(*arguments)


def read_and_hang(*arguments):
    layout.STALL_SECONDS = 0.1
    reading.check_entry = lambda state, entry: signal.pause()
    return reading.read_apart(*arguments)


def read_and_spin(*arguments):
    layout.READER_SECONDS = 0.1
    reading.check_entry = lambda state, entry: any(iter(bool, True))
    return reading.read_apart(*arguments)
