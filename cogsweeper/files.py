"""Reading and writing users' files: bounded, in any common encoding, and never half-written."""

import codecs
import os
import sys
from pathlib import Path

from cogsweeper import limits
from cogsweeper.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def source_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(path, "rb") as stream:
                data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {_reason(error)}", source_name(path)) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit // 2**20} MB", source_name(path))
    return data


def decode(data: bytes, source: str) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return plain_newlines(text)
    raise InputError("is not a text file in UTF-8 or UTF-16", source)


def plain_newlines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    head = data[:400]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > 0.8 * len(zeros):
            return (encoding,)
    return ("utf-8", "cp1252")


def read_text(path: str | Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), source_name(path))


def write_file(path: str | Path, content: str | bytes) -> None:
    """Replace the file in one move, so that a failure leaves the old one whole. `-` is standard output."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _replace(target.resolve(), data)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be written: {_reason(error)}", str(path)) from None


def require_writable(path: str | Path) -> None:
    """Fail before long work, rather than after it, when its result could not be kept."""
    target = Path(path)
    if str(path) == "-" or (os.path.exists(target) and not os.path.isfile(target) and not os.path.isdir(target)):
        return
    if os.path.isdir(target) or not os.path.isdir(target.parent) or not os.access(target.parent, os.W_OK):
        cause = "it is a folder" if os.path.isdir(target) else "its folder is missing or read-only"
        raise InputError(f"cannot be written: {cause}", str(path))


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
