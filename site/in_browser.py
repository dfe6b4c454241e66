"""The Python side of a worker: it answers requests, and fetches large libraries when they are first needed."""

import gc
import importlib
import io
import json
import pickle
import site
import sys
import time
import traceback
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from jinja2 import ModuleLoader

from cogsweeper.progress import Task, Watcher, watched_by
from cogsweeper.rulebook import source

_REPORT_SECONDS = 0.1
_NOT_HERE = (
    "this needs {name}, which cannot run in a browser. Install Cogsweeper on your computer, as its README says, "
    "and run `cogsweeper serve`: it is the same app"
)


class _OnDemand:
    """Finds no module itself. It unpacks the archive that holds one, for the usual finders that come after it."""

    def __init__(self, archives: dict[str, str], fetch: Callable[[str], bytes]) -> None:
        self.archives = archives
        self.fetch = fetch

    def find_spec(self, name: str, *_: object) -> None:
        if wanted := self.archives.get(name):
            ZipFile(io.BytesIO(self.fetch(wanted))).extractall(site.getsitepackages()[0])
            self.archives = {module: archive for module, archive in self.archives.items() if archive != wanted}
            importlib.invalidate_caches()


class _Reporter:
    """Tells the page how far the work has come, though not so often that the telling slows the work."""

    def __init__(self, report: Callable[[str, float | None], None]) -> None:
        self._report = report
        self._last_reported = 0.0

    def __call__(self, task: Task) -> None:
        if time.monotonic() - self._last_reported > _REPORT_SECONDS:
            self._last_reported = time.monotonic()
            self._report(task.description, task.done / task.total if task.total else None)


def set_up(
    archives: str, fetch: Callable[[str], object], report: Callable[[str, float | None], None]
) -> Callable[[str, str, str], str]:
    """Prepare this worker, and return the function that answers its requests.

    `archives` is JSON that gives, for each module that is loaded on demand, its archive.
    """

    def fetched(name: str) -> bytes:
        content = fetch(name)
        if content is None:
            raise ConnectionError(name)
        return content.to_bytes()

    _use_parsed_yaml()
    # These two read rule files as they are imported, so they come only now.
    from cogsweeper.app.answering import answer
    from cogsweeper.pages.rendering import environment

    sys.meta_path.insert(0, _OnDemand(json.loads(archives), fetched))
    for each in (environment(), environment("cogsweeper.app")):
        each.loader = ModuleLoader(f"{site.getsitepackages()[0]}/templates")  # compiled by the build
    gc.freeze()
    gc.enable()
    return partial(_respond, answer, Watcher(_Reporter(report)))


def _use_parsed_yaml() -> None:
    """Take the built-in rule files as the build parsed them, since PyYAML is slow without its native code."""
    folder = Path(site.getsitepackages()[0], "parsed_yaml")
    parse = source.trusted_yaml

    def parsed(text: str) -> object:
        file = folder / f"{zlib.crc32(text.encode())}-{len(text)}.pickle"
        return pickle.loads(file.read_bytes()) if file.exists() else parse(text)

    source.trusted_yaml = parsed


def _respond(answer: Callable[..., tuple[int, str]], watcher: Watcher, name: str, body: str, language: str) -> str:
    """Three digits of status, and then the reply."""
    try:
        with watched_by(watcher):
            status, reply = answer(name, body, language)
        return f"{status}{reply}"
    except ModuleNotFoundError as error:
        text = _NOT_HERE.format(name=error.name)
    except ConnectionError:
        text = "a part of the engine could not be fetched. Try again when you are online"
    except MemoryError:
        text = "the work stopped before it was done, for lack of memory"
    except Exception:
        traceback.print_exc()
        text = "something went wrong in the app; the browser's console has the details"
    return f"500{json.dumps({'error': text})}"
