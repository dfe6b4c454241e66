"""Reading users' files: bounded, in any common encoding, and with a record of which ones a command has read."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

from cogsweeper import limits
from cogsweeper.errors import InputError

# Western, Cyrillic and Chinese Windows. A short board gives too little evidence to choose among more.
_CODE_PAGES = ("cp1252", "cp1251", "gb18030")
_PLAIN_ASCII = re.compile(rb"[\x01-\x7f]*")
_CHUNK_BYTES = 2**20
_files_read: ContextVar[set[tuple[int, int]] | None] = ContextVar("files_read", default=None)


def source_name(path: str | Path) -> str:
    """What a message calls an input: its path, or `standard input` for `-`."""
    return "standard input" if str(path) == "-" else str(path)


def short_name(file: str) -> str:
    """A file's name without its folders, whichever system wrote the path."""
    return file.replace("\\", "/").rpartition("/")[2]


@contextmanager
def inputs_protected() -> Iterator[None]:
    """A context for one command, within which no file that has been read may be replaced."""
    token = _files_read.set(set())
    try:
        yield
    finally:
        _files_read.reset(token)


def protect_inputs(paths: Iterable[str | Path]) -> None:
    """Count these files as read already, so that an output which names one is refused before the work starts."""
    files_read = _files_read.get()
    if files_read is not None:
        files_read.update(_identity(os.stat(path)) for path in paths if os.path.isfile(path))


def is_input(path: str | Path) -> bool:
    """Whether the running command has read this existing file, under any name."""
    return _identity(os.stat(path)) in (_files_read.get() or ())


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`."""
    try:
        with _opened(path) as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {reason_for(error)}", source_name(path)) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit // 2**20} MB", source_name(path))
    return data


def encoding_of(data: bytes) -> str:
    """The encoding that chardet takes the bytes for. It is UTF-8 where there is nothing to go by."""
    if _PLAIN_ASCII.fullmatch(data):
        return "utf-8"  # Loading chardet would add a tenth of a second and 30 MB to nearly every command.
    import chardet

    # Only the form of Unicode that the first bytes allow is offered, or many an MBF layout would pass for UTF-16.
    offered = (json.detect_encoding(data), *_CODE_PAGES)
    return chardet.detect(data, include_encodings=offered, max_bytes=len(data))["encoding"] or "utf-8"


def decode(data: bytes, source: str) -> str:
    """The text of a file, with `\\n` line ends."""
    with suppress(UnicodeError):
        text = data.decode(encoding_of(data))
        if "\0" not in text:
            return plain_newlines(text)
    raise InputError("is not a text file in UTF-8 or UTF-16", source)


def text_if_any(data: bytes) -> str | None:
    """As `decode`, but None for a video, a picture or any other file that it refuses."""
    try:
        return decode(data, "")
    except InputError:
        return None


def plain_newlines(text: str) -> str:
    """The text with `\\n` line ends, and without a byte order mark or the end-of-file mark of DOS."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: str | Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), source_name(path))


def json_lines_in() -> Iterator[str]:
    """The lines of standard input, stripped, each as soon as it arrives."""
    with _opened("-") as stream:
        return _lines(stream)


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Yields a stream's lines, stripped, without waiting for more input than each needs.

    The form of Unicode is told from the first bytes, as JSON allows. Raises InputError for a line that is too long.
    """
    read_chunk = partial(cast(io.BufferedReader, stream).read1, _CHUNK_BYTES)
    first_chunk = read_chunk()
    chunks = chain([first_chunk], iter(read_chunk, b""))
    unfinished = ""
    for text in codecs.iterdecode(chunks, json.detect_encoding(first_chunk), "replace"):
        *lines, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > limits.FILE_BYTES:
            raise InputError(f"a line is longer than the limit of {limits.FILE_BYTES // 2**20} MB", source_name("-"))
        yield from (line.lstrip("\ufeff").strip() for line in lines)
    if unfinished:
        yield unfinished.strip()


def _opened(path: str | Path) -> AbstractContextManager[BinaryIO]:
    """Opens a file, or standard input for `-`, and records it as an input. Standard input is not closed afterwards."""
    stream: BinaryIO = sys.stdin.buffer if str(path) == "-" else open(path, "rb")  # noqa: SIM115
    files_read = _files_read.get()
    if files_read is not None:
        with suppress(io.UnsupportedOperation):
            files_read.add(_identity(os.fstat(stream.fileno())))
    return nullcontext(stream) if str(path) == "-" else stream


def _identity(status: os.stat_result) -> tuple[int, int]:
    """A file's device and inode, which are the same for every name, link or redirection that leads to it."""
    return status.st_dev, status.st_ino


def reason_for(error: Exception) -> str:
    """The system's own words for a failure, without its number or its path."""
    return str(getattr(error, "strerror", None) or error).lower()
