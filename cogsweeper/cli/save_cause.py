"""`--save-cause`, for the commands that infer an engine's bug."""

import argparse

from cogsweeper.english import counted
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import warn
from cogsweeper.trace.report import CheckReport


def add_cause_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save-cause", metavar="FILE", help="write the simplest inferred cause as a rule file")


def save_cause(report: CheckReport, path: str | None, force: bool) -> None:
    if not path:
        return
    if not report.inferred:
        warn(f"No cause was inferred, so {path} was not written.")
        return
    cause = report.inferred[0]
    write_file(path, cause.rule_file, force=force)
    warn(f"Wrote {cause.name} to {path}; --rules {path} counts as such an engine does.")
    if rivals := len(set(report.causes) - {cause.name}):
        others = counted(rivals, "other cause", spell=True)
        warn(f"That may be wrong, as {others} fit as well. More games, or bot --play-on, would narrow them down.")
