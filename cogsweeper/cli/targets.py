"""The format to write, as `--to` or the ending of a file's name gives it."""

from pathlib import Path

from cogsweeper.english import listed
from cogsweeper.errors import InputError

_ALIASES = {
    "abf": "mbf",
    "jsonl": "log",
    "text": "text",
    "txt": "text",
    "board": "text",
    "native": "text",
    "html": "sheet",
}
BY_SUFFIX = {".mine": "mine", ".mbf": "mbf", ".abf": "mbf", ".jsonl": "log", ".txt": "text", ".html": "sheet"}
_NOT_WRITTEN = (
    *(".avf", ".rmv", ".evf", ".mvf", ".rawvf", ".sav", ".board", ".puz", ".hexcells", ".mgb"),
    *(".json", ".yaml", ".yml", ".xml", ".csv", ".tsv", ".xls", ".xlsx", ".ods"),
    *(".htm", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"),
)


def target_named(name: str) -> str:
    """The target that a value of --to stands for. A file's ending, such as `.jsonl`, will do."""
    name = name.lower().lstrip(".")
    return _ALIASES.get(name, name)


def target_for(out: str, to: str | None) -> str | None:
    """The target `to`, or else the one that the file's ending names, if any. Refuses an ending that is only read."""
    suffix = Path(out).suffix.lower()
    if to is None and suffix in _NOT_WRITTEN:
        endings = listed(BY_SUFFIX, "or")
        raise InputError(f"{suffix} files are not written; end the name in {endings}, or use --to", out)
    return to or BY_SUFFIX.get(suffix)
