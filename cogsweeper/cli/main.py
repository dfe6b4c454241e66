"""The `cogsweeper` command: picks a subcommand, and turns every failure into one message and a status."""

import argparse
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from copy import copy
from importlib import import_module
from typing import Any, NoReturn

from cogsweeper import __version__
from cogsweeper.child_processes import safe_child_imports
from cogsweeper.english import printable
from cogsweeper.errors import CogsweeperError, ImpossibleBoardError, RuleWarning, nearest, quoted, with_flags
from cogsweeper.files import inputs_protected
from cogsweeper.terminal.progress_bar import progress_shown

COMMANDS = {
    "explain": "every certain move with its proof, the odds, and a guess if one is needed",
    "grade": "judge a move and the reason for it, or mark a file of answers",
    "verify": "check the proofs in the JSON of an explanation, a grade, a check, a review, a puzzle or a drill",
    "check": "find what is wrong with a position, a layout or a game log",
    "replay": "review a saved game move by move, or report on many",
    "play": "play in the terminal with the assistant, or watch the agent",
    "bot": "play and audit someone else's game over standard input and output",
    "simulate": "play many games and measure the win rate",
    "generate": "make a puzzle with one solution, or a board that needs no guess",
    "rules": "list, show and test rule files",
    "learn": "find patterns, or try guess metrics",
    "bayes": "the Bayesian network of a position",
    "convert": "write a board or a game in another format, or a puzzle as a sheet to print",
    "train": "drills, by pattern or from your own games",
    "serve": "the browser app, and answers to other programs over HTTP",
    "mcp": "tools for an AI assistant, by the Model Context Protocol",
}
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    _is_intermixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Options may stand between file names. This is the method that a subcommand's parser is called by, too."""
        parsed, left_over = super().parse_known_args(args, copy(namespace))
        if not left_over or self._is_intermixing or self._subparsers:
            return parsed, left_over
        # Intermixed parsing comes second, as it loses `--` and refuses FILE in a group. The groups were just checked.
        self._is_intermixing = True
        self._mutually_exclusive_groups = []
        return self.parse_known_intermixed_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, printable(f"{self.prog}: {message} (see {self.prog} --help)\n"))


def main(argv: Sequence[str] | None = None) -> int:
    # A large board makes millions of objects and no cycles, which the default would keep rescanning. Start-up
    # alone makes over 100,000.
    gc.set_threshold(300_000, 20, 50)
    # Our matrices are small, so more threads only spin: with two, a screenshot takes half as long again.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # No command uses a pydantic plugin, and looking for them reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    _mend_streams()
    if sys.stdout is None:
        return _fail("standard output is closed", BAD_INPUT)
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        if argv is None:
            gc.freeze()  # The process is about to end, and a last collection would only delay that.
    except CogsweeperError as error:
        return _fail(str(error), 1 if isinstance(error, ImpossibleBoardError) else BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except MemoryError:
        return _fail("there is not enough memory for this", BAD_INPUT)
    except OSError as error:
        _discard_output()
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        return _fail(f"{error.filename or 'output'}: {str(error.strerror or error).lower()}", BAD_INPUT)
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone. Windows reports that as an invalid argument, with no file's name."""
    is_as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_as_on_windows


def _mend_streams() -> None:
    """Set up the standard streams, so that neither a closed one nor an unprintable character raises an error."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BytesIO())
    # Windows would give a pipe or a file its old code page, which lacks most letters. Its console is UTF-8 already.
    encoding = "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=encoding, errors="replace")


def _run(arguments: list[str]) -> int:
    """Parse the arguments and run the command that they name. Returns its exit status."""
    if not arguments or arguments[0] not in COMMANDS:
        return _overview(arguments)
    name = arguments[0]
    # Only the chosen command is imported, which keeps start-up short.
    command = import_module(f"cogsweeper.cli.commands.{name}")
    parser = _Parser(prog=f"cogsweeper {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.")
    command.configure(parser)
    with (
        inputs_protected(),
        safe_child_imports(),
        progress_shown(),
        warnings.catch_warnings(action="default", category=RuleWarning),
    ):
        warnings.showwarning = _warn
        status: int = command.run(parser.parse_args(arguments[1:]))
    return status


def _overview(arguments: list[str]) -> int:
    """For arguments that name no command: print the version, the list of commands or an error. Returns the status."""
    if arguments[:1] == ["--version"]:
        from cogsweeper.api.build import describe_build

        print(f"cogsweeper {__version__} ({describe_build()})")
        return 0
    if arguments and arguments[0] not in ("-h", "--help", "help"):
        hint = nearest(arguments[0], COMMANDS) or " See cogsweeper --help."
        return _fail(f"there is no command {quoted(arguments[0])}.{hint}", BAD_INPUT)
    commands = "\n".join(f"  {name:<9} {job}" for name, job in COMMANDS.items())
    text = f"usage: cogsweeper COMMAND [options]\n\nA Minesweeper agent that says why.\n\n{commands}"
    print(f"{text}\n\nEach command has its own --help.", file=sys.stdout if arguments else sys.stderr)
    return 0 if arguments else BAD_INPUT


def _warn(message: Warning | str, *_: object, **__: object) -> None:
    print(printable(f"cogsweeper: warning: {message}"), file=sys.stderr)


def _fail(message: str, status: int) -> int:
    print(printable(f"cogsweeper: {with_flags(message)}"), file=sys.stderr)
    return status


def _discard_output() -> None:
    """Flush standard output, or if that fails send it nowhere, so that Python's own last flush cannot fail too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
