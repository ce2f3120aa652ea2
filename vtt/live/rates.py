"""How often something may be done. Each process counts for itself."""

from collections import OrderedDict
from collections.abc import Hashable
from math import ceil
from threading import Lock
from time import monotonic

from django.conf import settings

from combat.model import count_of
from combat.refusal import Refusal

COMMAND_BURST = 1_000
# A drag on the quickest screen makes 240 a second, and many screens may share a seat.
LOOKS_PER_SECOND, LOOK_BURST = 600, 10_000
HISTORY_READS_PER_SECOND, HISTORY_READ_BURST = 2, 200
MAX_COUNTED = 20_000


class TooFast(Refusal):
    def __init__(self, problem: str, wait: float) -> None:
        self.seconds = ceil(wait)
        super().__init__("too_fast", f"{problem} Try again in {count_of(self.seconds, 'second')}.")


class Allowance:
    """Starts at `burst` for each spender, and fills up again at a steady rate."""

    def __init__(self, problem: str) -> None:
        self._problem = problem
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()  # how much, when
        self._counting = Lock()

    def __len__(self) -> int:
        return len(self._left)

    def spend(self, spender: Hashable, per_second: float, burst: int) -> None:
        if per_second <= 0:
            return
        with self._counting:
            now = monotonic()
            left, then = self._left.pop(spender, (burst, now))
            left = min(burst, left + (now - then) * per_second)
            self._left[spender] = left - 1 if left >= 1 else left, now
            if len(self._left) > MAX_COUNTED:
                self._left.popitem(last=False)  # the one that has been quiet for longest
        if left < 1:
            raise TooFast(self._problem, (1 - left) / per_second)


_commands = Allowance("This seat is sending commands too fast.")
_looks = Allowance("This seat is asking too fast.")
_history_reads = Allowance("This seat is looking back through the history too fast.")


def count_command(table: str, seat: str) -> None:
    rate = settings.COMMANDS_PER_SECOND
    _commands.spend((table, seat), rate, max(rate, COMMAND_BURST))


def count_look(table: str, seat: str) -> None:
    """A view, a query, a gesture, a page or a picture."""
    if settings.COMMANDS_PER_SECOND:
        _looks.spend((table, seat), LOOKS_PER_SECOND, LOOK_BURST)


def count_history_read(table: str, seat: str) -> None:
    """A replay, a search or anything else that reads old entries."""
    if settings.COMMANDS_PER_SECOND:
        _history_reads.spend((table, seat), HISTORY_READS_PER_SECOND, HISTORY_READ_BURST)


def retry_header(refusal: Refusal) -> dict[str, str]:
    return {"Retry-After": str(refusal.seconds)} if isinstance(refusal, TooFast) else {}
