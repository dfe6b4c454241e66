"""Keeping the current folder out of the import path of the Python processes that libraries start for us."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_SAFE_PATH = "PYTHONSAFEPATH"


@contextmanager
def safe_child_imports() -> Iterator[None]:
    """A Python process that is started meanwhile does not put the current folder on its import path.

    `multiprocessing` and AnyIO start theirs with `-c` and `-m`, under which a stray `pickle.py` there would be run.
    Neither takes options for the interpreter, so the environment has to say it.
    """
    was_set = bool(os.environ.get(_SAFE_PATH))
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop(_SAFE_PATH, None)
