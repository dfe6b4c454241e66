"""Remembering between runs which of a user's rule files have been proven sound, since proving them takes seconds.

A lost or forged record can do no harm: it only spares the proof in advance. Each use of a deduction or a pattern is
checked again on the board.
"""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

from cogsweeper import __version__
from cogsweeper.rulebook.rulebook import Rulebook


def was_proven(rules: Rulebook) -> bool:
    """Whether an earlier run has proven just these rule files sound."""
    record = _record_of(rules)
    with suppress(OSError):
        return record is not None and record.is_file()
    return False


def remember_as_proven(rules: Rulebook) -> None:
    """Record in the user's cache that these rule files are sound, if the cache can be written."""
    if record := _record_of(rules):
        with suppress(OSError):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.touch()


def _record_of(rules: Rulebook) -> Path | None:
    """An empty file in the user's cache, named for all that the files in force say. None in a browser."""
    if sys.platform == "emscripten":
        return None
    from platformdirs import user_cache_path

    contents = [__version__, *(source.file.model_dump_json() for source in rules.sources)]
    digest = hashlib.sha256("\n".join(contents).encode()).hexdigest()
    return user_cache_path("cogsweeper", appauthor=False) / "proven-rules" / digest
