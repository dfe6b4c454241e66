"""A check's report as it may be shared, without the full paths that would tell the user's name."""

import os
from pathlib import Path

from cogsweeper.report_names import report_names
from cogsweeper.trace.report import CheckReport


def without_folders(report: CheckReport) -> CheckReport:
    """A copy of the report in which each file has only as much of its path as is needed to find it."""
    parts = report.reports or [report]
    short_names = report_names({part.source: os.path.dirname(part.source) for part in parts if part.source})
    # The report on several files repeats the first error of its parts, so errors are looked up by their text.
    short_errors = {}
    for part in parts:
        if part.error and part.source:
            short_errors[part.error] = _with_short_name(part.error, part.source, short_names[part.source])

    def shortened(original: CheckReport) -> CheckReport:
        """A copy of one report, with the short name of its file as its source and in its error."""
        copy = original.model_copy()
        if copy.source in short_names:
            copy.source = short_names[copy.source]
        if copy.error in short_errors:
            copy.error = short_errors[copy.error]
        return copy

    shared = shortened(report)
    shared.reports = [shortened(part) for part in report.reports]
    return shared


def _with_short_name(message: str, path: str, short_name: str) -> str:
    """An error message about the file at `path`, with the path at its start cut down to match `short_name`.

    A message starts with the path of the file at fault: this one, or a rule file that was looked for beside it.
    """
    if message.startswith(path):
        return short_name + message.removeprefix(path)
    folder = f"{Path(path).parent}{os.sep}"
    if message.startswith(folder):
        return os.path.join(os.path.dirname(short_name), message.removeprefix(folder))
    return message
