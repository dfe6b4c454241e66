"""What the solver and the independent checker both need from the SAT library. It holds no reasoning."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pysolvers
from pysat import solvers


class _NeverTheMainThread:
    """Stands in for the library's test of whether it may install its own handler of Ctrl-C."""

    @staticmethod
    def check() -> bool:
        return False


if sys.platform == "win32":
    # The library's handler jumps back into the interrupted call. Windows runs a handler on another thread, from which
    # that jump ends the process. So Python's handler stays, and raises when the call, which has a budget, returns.
    solvers.MainThread = _NeverTheMainThread


@contextmanager
def interruptible() -> Iterator[None]:
    """A context for a call of the SAT library, in which Ctrl-C raises KeyboardInterrupt as it does anywhere else."""
    try:
        yield
    except pysolvers.error as error:
        if "keyboard interrupt" not in str(error):
            raise
        # The library jumps out of its own signal handler, which leaves that installed and the signal blocked.
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        raise KeyboardInterrupt from None
