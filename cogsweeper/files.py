"""Reading and writing users' files: bounded, in any common encoding, never half-written and never lost."""

import codecs
import io
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from cogsweeper import limits
from cogsweeper.errors import InputError

PAGE, LOG, RULES, BOARD = "a page", "a game log", "a rule file", "board text"
# A file is of the first kind that its start matches. What a pattern captures must agree too.
_KINDS = {
    "a picture drawn by Cogsweeper": r"\A(?:.PNG|\s*<\?xml|\s*<svg).{0,2000}?(?:Cogsweeper|Matplotlib)",
    "a picture": r"\A(?:.PNG|\ufffd{3}|GIF8|RIFF|\s*<svg|\s*<\?xml[^>]*>\s*<svg)",
    "a PDF": r"\A%PDF",
    PAGE: r"\A\s*<!(?i:doctype html)",
    LOG: r'^\s*\[?\s*\{[^\n]*"type"\s*:\s*"(?i:game)"',
    "a JSON file": r'\A\s*[\[{]\s*(?:"format":\s*\d+,\s*)?("\w+"|\[)',
    "a Bayesian network": r"^network .*\{",
    BOARD: r"\Amines: \d|\A(?:[a-z]+: [^\n]*\n|\d+x\d+x\d+\n)*[-0-9#FH?_*~, ]+$(?!\n+(?:#|[a-z]+:))",
    RULES: r"^(?:name|use|board|clue|rules|patterns|deductions|guessing|checks|bugs):",
    "a table": r"\A([a-z_]+,[a-z_]+),",
}
_files_read: ContextVar[set[tuple[int, int]] | None] = ContextVar("files_read", default=None)


def source_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def short_name(file: str) -> str:
    """Without its folders, whichever system wrote them."""
    return file.replace("\\", "/").rpartition("/")[2]


@contextmanager
def inputs_protected() -> Iterator[None]:
    """One command: no file that is read within it may be replaced within it."""
    token = _files_read.set(set())
    try:
        yield
    finally:
        _files_read.reset(token)


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`."""
    try:
        with _opened(path) as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {_reason(error)}", source_name(path)) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit // 2**20} MB", source_name(path))
    return data


def decode(data: bytes, source: str) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32, Windows-1252 or Windows-1251."""
    from charset_normalizer import from_bytes

    # A board is all symbols, which the library takes for garbled prose. So no reading is dropped for how it looks:
    # one that finds whole multi-byte characters comes first, and Cyrillic must look clearly better than Western text.
    handicaps = {json.detect_encoding(data).removesuffix("-sig"): 1.0, "cp1252": 1.0, "cp1251": 1.25}
    readings = from_bytes(data, cp_isolation=list(handicaps), threshold=math.inf, preemptive_behaviour=False)
    text = str(
        max(
            readings,
            key=lambda each: (each.multi_byte_usage, -each.chaos * handicaps.get(each.encoding, 1)),
            default="\0",
        )
    )
    if "\0" in text:
        raise InputError("is not a text file in UTF-8 or UTF-16", source)
    return plain_newlines(text)


def text_if_any(data: bytes) -> str | None:
    """As `decode`, but None for a video, a picture or any other file that it refuses."""
    try:
        return decode(data, "")
    except InputError:
        return None


def plain_newlines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: str | Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), source_name(path))


def json_lines_in() -> Iterator[str]:
    """Standard input, a line at a time as it comes."""
    with _opened("-") as stream:
        return _lines(stream)


def _lines(stream: BinaryIO) -> Iterator[str]:
    arrived = partial(cast(io.BufferedReader, stream).read1, 2**20)
    start, unfinished = arrived(), ""
    for text in codecs.iterdecode(chain([start], iter(arrived, b"")), json.detect_encoding(start), "replace"):
        *lines, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > limits.FILE_BYTES:
            raise InputError(f"a line is longer than the limit of {limits.FILE_BYTES // 2**20} MB", source_name("-"))
        yield from (line.lstrip("\ufeff").strip() for line in lines)
    if unfinished:
        yield unfinished.strip()


def write_file(path: str | Path, content: str | bytes, keeps_old: bool = False) -> None:
    """Replace the file in one move, so that a failure leaves the old one whole. `-` is standard output.

    A file of another kind is never replaced, nor one that was read, unless `content` `keeps_old`: all that it held.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    target = Path(path)
    with _writing(path):
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _refuse_loss(path, _kind_of(data), keeps_old)
            _replace(target.resolve(), data)


@contextmanager
def growing_file(path: str | Path, kind: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that adds a line at once. The first line takes the place of an old file of the same kind."""
    require_writable(path, kind)
    with ExitStack() as stack:
        streams: list[TextIO] = []

        def add(line: str) -> None:
            with _writing(path):
                if not streams:
                    streams.append(stack.enter_context(open(path, "w", encoding="utf-8", newline="\n")))
                print(line, file=streams[0], flush=True)

        yield add


def require_writable(path: str | Path, kind: str | None = None, keeps_old: bool = False) -> None:
    """Fail before long work, rather than after it, when its result could not be kept. Call it after reading."""
    target = Path(path)
    if str(path) == "-" or (os.path.exists(target) and not os.path.isfile(target) and not os.path.isdir(target)):
        return
    if os.path.isdir(target) or not os.path.isdir(target.parent) or not os.access(target.parent, os.W_OK):
        cause = "it is a folder" if os.path.isdir(target) else "its folder is missing or read-only"
        raise InputError(f"cannot be written: {cause}", str(path))
    with _writing(path):
        _refuse_loss(path, None if kind is None else (kind,), keeps_old)


def _opened(path: str | Path) -> AbstractContextManager[BinaryIO]:
    stream: BinaryIO = sys.stdin.buffer if str(path) == "-" else open(path, "rb")  # noqa: SIM115
    files_read = _files_read.get()
    if files_read is not None:
        with suppress(io.UnsupportedOperation):
            files_read.add(_identity(os.fstat(stream.fileno())))
    return nullcontext(stream) if str(path) == "-" else stream


def _identity(status: os.stat_result) -> tuple[int, int]:
    """The same for every name, link or redirection that leads to one file."""
    return status.st_dev, status.st_ino


def _refuse_loss(path: str | Path, kind: tuple[str | None, ...] | None, keeps_old: bool) -> None:
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    if not keeps_old and _identity(os.stat(path)) in (_files_read.get() or ()):
        raise InputError("is being read, and would be lost; give the new file another name", str(path))
    with open(path, "rb") as stream:
        old = _kind_of(stream.read(limits.FILE_BYTES))
    if kind is not None and (old != kind or old[0] is None) and not (keeps_old and old == kind):
        held = old[0] if old[0] not in (None, kind[0]) else "something else"
        cause = f"holds {held}, which {kind[0] or 'the new file'} would replace; give another name, or delete it first"
        raise InputError(cause, str(path))


def _kind_of(data: bytes) -> tuple[str | None, ...]:
    if len(data) == 4 + 2 * int.from_bytes(data[2:4], "big"):
        return ("an MBF layout",)
    start = data[:20_000]
    text = plain_newlines(start.decode(json.detect_encoding(start), "replace"))
    for kind, pattern in _KINDS.items():
        if match := re.search(pattern, text, re.MULTILINE | re.DOTALL):
            return kind, *match.groups()
    return (None,)


@contextmanager
def _writing(path: str | Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be written: {_reason(error)}", str(path)) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".cogsweeper-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        os.replace(draft, target)
    finally:
        if draft.exists():
            draft.unlink()


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
