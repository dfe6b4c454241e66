"""`cogsweeper convert`: write a position, a layout or a game in another format."""

import argparse
from dataclasses import replace
from pathlib import Path

from cogsweeper.board.cells import Mark
from cogsweeper.board.layout import Layout
from cogsweeper.cli.inputs import add_reading_options, load, read_options
from cogsweeper.english import listed
from cogsweeper.errors import InputError
from cogsweeper.files import source_name, write_file
from cogsweeper.formats.boards.mbf import write_mbf
from cogsweeper.formats.boards.mine_file import write_mine_file
from cogsweeper.formats.reader import Reading, layout_in, position_in
from cogsweeper.formats.writers import write_layout, write_log, write_position
from cogsweeper.game.log import GameLog
from cogsweeper.terminal.output import warn

TARGETS = ("position", "layout", "log", "mine", "mbf")
_ALIASES = {"abf": "mbf", "jsonl": "log", "text": "text", "txt": "text", "board": "text", "native": "text"}
_BY_SUFFIX = {".mine": "mine", ".mbf": "mbf", ".abf": "mbf", ".jsonl": "log", ".txt": "text"}
_NOT_WRITTEN = (
    *(".avf", ".rmv", ".evf", ".mvf", ".rawvf", ".sav", ".board"),
    *(".json", ".yaml", ".yml", ".xml", ".csv", ".tsv", ".xls", ".xlsx", ".ods"),
    *(".html", ".htm", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".svg"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="any position, layout or game; - for standard input")
    parser.add_argument("out", metavar="OUT", nargs="?", help="the file to write (default: standard output)")
    parser.add_argument("-o", "--output", metavar="OUT", help="the same")
    parser.add_argument(
        "--to",
        type=lambda name: _ALIASES.get(plain := name.lower().lstrip("."), plain),
        choices=(*TARGETS, "text"),
        help="the format; text is a position or a layout, as the file is (default: by OUT's ending, else our own)",
    )
    parser.add_argument("--first", metavar="SQUARE", help="for a layout, its first probe")
    parser.add_argument("--game", type=int, default=1, metavar="N", help="which game of a log that holds several")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.out and args.output:
        raise InputError("give the file to write once: after FILE, or with --output")
    out = args.out or args.output or "-"
    suffix = Path(out).suffix.lower()
    if args.to is None and suffix in _NOT_WRITTEN:
        endings = listed(_BY_SUFFIX, "or")
        raise InputError(f"{suffix} files are not written; end the name in {endings}, or use --to", out)
    if out != "-" and Path(out).resolve() == Path(args.file).resolve():
        raise InputError("is the file being read; give the new one another name", out)
    reading = load(args.file, args)
    try:
        if args.first:
            layout = _layout(reading)
            reading = replace(reading, content=replace(layout, first=layout.geometry.find(args.first)))
        content = _converted(reading, _target(reading, args.to or _BY_SUFFIX.get(suffix)), args, Path(out).parent)
    except InputError as error:
        raise error.within(source_name(args.file)) from None
    write_file(out, content)
    if args.to is None and suffix and suffix not in _BY_SUFFIX:
        form = "a game log" if isinstance(reading.content, GameLog) else "board text"
        warn(f"{out}: No format has the ending {suffix}, so it was written as {form}. --to chooses another.")
    return 0


def _target(reading: Reading, asked: str | None) -> str:
    if asked in TARGETS:
        return str(asked)
    if isinstance(reading.content, GameLog) and asked is None:
        return "log"
    return "layout" if isinstance(reading.content, Layout) else "position"


def _converted(reading: Reading, target: str, args: argparse.Namespace, folder: Path) -> str | bytes:
    if target == "log":
        if not isinstance(reading.content, GameLog):
            raise InputError("holds no moves, so it cannot be written as a game log")
        return write_log(reading.content, reading.rules)
    if target in ("mine", "mbf") and reading.rules.names:
        warn(f"A .{target} file cannot hold rules: read it with --rules {' --rules '.join(reading.rules.names)}.")
    if target == "layout":
        return write_layout(_layout(reading), folder)
    if target == "mbf":
        return write_mbf(_layout(reading))
    position = position_in(reading, read_options(args.file, args))
    if target == "mine" and Mark.MINE in position.cells:
        warn("A .mine file has no symbol for a shown mine, so each is written as a flag.")
    return write_mine_file(position) if target == "mine" else write_position(position, folder)


def _layout(reading: Reading) -> Layout:
    layout = layout_in(reading)
    if layout is None:
        raise InputError("does not say where the mines are, so it has no layout")
    return layout
