"""`--save-cause`, for the commands that infer an engine's bug."""

import argparse

from cogsweeper.api.checks import CheckReport
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import warn


def add_cause_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save-cause", metavar="FILE", help="write the simplest inferred cause as a rule file")


def save_cause(report: CheckReport, path: str | None, force: bool) -> None:
    """If there is a path, write the report's simplest inferred cause there as a rule file, and tell the user."""
    if not path:
        return
    words = report.wording
    if not report.inferred:
        warn(words.say("cause.not_saved", path=path))
        return
    cause = report.inferred[0]
    write_file(path, cause.rule_file, force=force)
    warn(words.say("cause.saved", name=cause.name, path=path))
    other_causes = len(set(report.causes) - {cause.name})
    if other_causes:
        warn(words.plural("cause.others_fit", other_causes, count=words.spelled(other_causes)))
