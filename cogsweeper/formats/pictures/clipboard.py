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
_SECONDS = 10


def clipboard_bytes() -> bytes:
    """The clipboard's picture as a PNG file, or the file that was copied, or else its text."""
    from PIL import Image, ImageGrab

    command = _text_command()
    # Pillow raises these when the clipboard holds something other than a picture.
    with suppress(OSError, NotImplementedError):
        copied = ImageGrab.grabclipboard()
        if isinstance(copied, Image.Image):
            file = io.BytesIO()
            copied.save(file, "PNG", compress_level=1)
            return file.getvalue()
        if copied:
            return read_bytes(copied[0])
    try:
        text = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        raise InputError(f"the clipboard could not be read: {command[0]} did not answer") from None
    if not text.strip():
        raise InputError("the clipboard holds neither a picture nor text; copy a screenshot or a board first")
    return text


def _text_command() -> list[str]:
    known = {"darwin": ["pbpaste"], "win32": ["powershell", "-NoProfile", "-Command", _POWERSHELL]}
    if sys.platform in known:
        return known[sys.platform]
    for display, command in (("WAYLAND_DISPLAY", "wl-paste --type text"), ("DISPLAY", "xclip -selection clipboard -o")):
        if os.environ.get(display) and shutil.which(command.split()[0]):
            return command.split()
    raise InputError("reading the clipboard needs a desktop with wl-clipboard (Wayland) or xclip (X11) installed")
