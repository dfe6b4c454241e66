"""What the solver and the independent checker both need from the SAT library. It holds no reasoning."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import pysolvers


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
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        raise KeyboardInterrupt from None
