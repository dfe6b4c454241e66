"""What the user last copied: a file, a picture, or text.

A program often offers one thing in several forms. A file comes with its name or its icon, a spreadsheet's cells with a
picture of them, and a picture from the web with its address.
"""

import io
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from cogsweeper.errors import InputError
from cogsweeper.files import read_bytes


class _Commands(NamedTuple):
    """The commands that print what one kind of desktop has on its clipboard."""

    text: list[str]
    file_urls: list[str] | None
    """None where Pillow finds a copied file by itself."""


_POWERSHELL_TEXT = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"
# The Finder names a file by a number, which this turns into its path.
_MACOS_FILE_URL = """
ObjC.import("AppKit");
const copied = $.NSPasteboard.generalPasteboard.stringForType("public.file-url");
copied.isNil() ? "" : $.NSURL.URLWithString(copied).filePathURL.absoluteString.js;
"""
_XCLIP = ["xclip", "-selection", "clipboard", "-o"]
_COMMANDS_BY_PLATFORM = {
    "darwin": _Commands(["pbpaste"], ["osascript", "-l", "JavaScript", "-e", _MACOS_FILE_URL]),
    "win32": _Commands(["powershell", "-NoProfile", "-Command", _POWERSHELL_TEXT], None),
}
_COMMANDS_BY_DISPLAY = {
    "WAYLAND_DISPLAY": _Commands(["wl-paste", "--type", "text"], ["wl-paste", "--type", "text/uri-list"]),
    "DISPLAY": _Commands(_XCLIP, [*_XCLIP, "-t", "text/uri-list"]),
}
"""On other platforms, by the environment variable that shows which kind of desktop is running."""
_TIMEOUT_SECONDS = 10


def clipboard_bytes() -> bytes:
    """The content of the file that was copied; or else a table of text; or else a picture, as PNG; or else any text."""
    commands = _commands()
    picture, files = _picture_and_files()
    if commands.file_urls is not None:
        files = _files_in(_output_of(commands.file_urls) or b"")
    if files:
        return read_bytes(files[0])

    text = _output_of(commands.text)
    if text and _is_a_table(text):
        return text
    if picture is not None:
        return picture
    if text is None:
        raise InputError(f"the clipboard could not be read: {commands.text[0]} did not answer")
    if not text.strip():
        raise InputError("the clipboard holds neither a picture nor text; copy a screenshot or a board first")
    return text


def _picture_and_files() -> tuple[bytes | None, list[str]]:
    """What Pillow finds on the clipboard: any picture, as a PNG file, and on Windows the paths of any files."""
    from PIL import Image, ImageGrab

    # Pillow raises these when the clipboard holds something other than a picture.
    with suppress(OSError, NotImplementedError):
        copied = ImageGrab.grabclipboard()
        if not isinstance(copied, Image.Image):
            return None, copied or []
        file = io.BytesIO()
        copied.save(file, "PNG", compress_level=1)
        return file.getvalue(), []
    return None, []


def _files_in(urls: bytes) -> list[str]:
    """The paths of the files on this computer that a list of URLs names."""
    local_urls = [url for url in urls.split() if url.startswith((b"file:///", b"file://localhost/"))]
    return [os.fsdecode(unquote_to_bytes(urlsplit(os.fsdecode(url)).path)) for url in local_urls]


def _is_a_table(text: bytes) -> bool:
    """Whether text has rows or cells, as a spreadsheet's has and the address or name of a picture has not."""
    return b"\t" in text or len(text.strip().splitlines()) > 1


def _output_of(command: list[str]) -> bytes | None:
    """What the command prints, which is nothing if the clipboard lacks that form. None if it does not answer."""
    try:
        return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_TIMEOUT_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None


def _commands() -> _Commands:
    """The commands that read this system's clipboard. Raises InputError if it has none."""
    if sys.platform in _COMMANDS_BY_PLATFORM:
        return _COMMANDS_BY_PLATFORM[sys.platform]
    for variable, commands in _COMMANDS_BY_DISPLAY.items():
        if os.environ.get(variable) and shutil.which(commands.text[0]):
            return commands
    raise InputError("reading the clipboard needs a desktop with wl-clipboard (Wayland) or xclip (X11) installed")
