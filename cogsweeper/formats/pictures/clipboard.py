"""What the user last copied: a picture, a file, or text."""

import io
import os
import shutil
import subprocess
import sys
from contextlib import suppress

from cogsweeper.errors import InputError
from cogsweeper.files import read_bytes

_POWERSHELL = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"
_TEXT_COMMANDS_BY_PLATFORM = {
    "darwin": ["pbpaste"],
    "win32": ["powershell", "-NoProfile", "-Command", _POWERSHELL],
}
_TEXT_COMMANDS_BY_DISPLAY = {
    "WAYLAND_DISPLAY": ["wl-paste", "--type", "text"],
    "DISPLAY": ["xclip", "-selection", "clipboard", "-o"],
}
"""On other platforms, by the environment variable that shows which kind of desktop is running."""
_TIMEOUT_SECONDS = 10


def clipboard_bytes() -> bytes:
    """The clipboard's picture as a PNG file, or the file that was copied, or else its text."""
    text_command = _text_command()
    copied = _copied_picture_or_file()
    if copied is not None:
        return copied
    return _copied_text(text_command)


def _copied_picture_or_file() -> bytes | None:
    from PIL import Image, ImageGrab

    # Pillow raises these when the clipboard holds something other than a picture.
    with suppress(OSError, NotImplementedError):
        copied = ImageGrab.grabclipboard()
        if isinstance(copied, Image.Image):
            file = io.BytesIO()
            copied.save(file, "PNG", compress_level=1)
            return file.getvalue()
        if copied:
            return read_bytes(copied[0])
    return None


def _copied_text(command: list[str]) -> bytes:
    try:
        text = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_TIMEOUT_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        raise InputError(f"the clipboard could not be read: {command[0]} did not answer") from None
    if not text.strip():
        raise InputError("the clipboard holds neither a picture nor text; copy a screenshot or a board first")
    return text


def _text_command() -> list[str]:
    """The command that prints the clipboard's text. Raises InputError if this system has none."""
    if sys.platform in _TEXT_COMMANDS_BY_PLATFORM:
        return _TEXT_COMMANDS_BY_PLATFORM[sys.platform]
    for variable, command in _TEXT_COMMANDS_BY_DISPLAY.items():
        if os.environ.get(variable) and shutil.which(command[0]):
            return command
    raise InputError("reading the clipboard needs a desktop with wl-clipboard (Wayland) or xclip (X11) installed")
