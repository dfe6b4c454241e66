"""A folder of screenshots that the user has chosen to open to requests, which may then name a picture in it."""

import base64
from pathlib import Path
from typing import Any

from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.files import read_bytes, reason_for

_KEY = "screenshot"
_NEWEST = "latest"
_PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_SCHEMA = {
    "type": "string",
    "description": f"In place of `board`: the file name of a user's screenshot, or `{_NEWEST}` for the newest.",
}


class ScreenshotFolder:
    def __init__(self, folder: Path) -> None:
        """Raises InputError if the folder cannot be read."""
        self._folder = folder
        self._pictures()

    def offered_in(self, schema: dict[str, Any]) -> dict[str, Any]:
        """The schema of a request, with the key that names a screenshot if it takes an image."""
        if "image" not in schema["properties"]:
            return schema
        return {**schema, "properties": {**schema["properties"], _KEY: _SCHEMA}}

    def resolved(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments of a request, with the image itself in place of any screenshot that they name."""
        others = {key: value for key, value in arguments.items() if key != _KEY}
        if arguments.get(_KEY) is None:
            return others
        picture = read_bytes(self._picture_named(str(arguments[_KEY])))
        return {**others, "image": base64.b64encode(picture).decode()}

    def _picture_named(self, name: str) -> Path:
        """The name is only looked up among those that the folder lists, so it cannot lead anywhere else."""
        pictures = self._pictures()
        if name in pictures:
            return pictures[name]
        if name == _NEWEST and pictures:
            return max(pictures.values(), key=lambda picture: picture.stat().st_mtime)
        raise InputError(f"the folder of screenshots has no picture {quoted(name)}.{nearest(name, pictures)}")

    def _pictures(self) -> dict[str, Path]:
        """By name. Links are left out, since they may lead out of the folder."""
        try:
            files = [path for path in self._folder.iterdir() if path.is_file() and not path.is_symlink()]
        except OSError as error:
            raise InputError(f"cannot be read as a folder: {reason_for(error)}", str(self._folder)) from None
        return {path.name: path for path in files if path.suffix.lower() in _PICTURE_ENDINGS}
