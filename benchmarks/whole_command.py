"""Running `cogsweeper` in a process of its own, start-up included. It needs a Unix-like system."""

import os
import subprocess
import sys
import tempfile
from typing import NamedTuple


class Run(NamedTuple):
    output: str
    seconds: float
    """Of CPU."""
    megabytes: int


def run(*arguments: object, python: str = sys.executable) -> Run:
    """Run the `cogsweeper` that this Python has installed, with these arguments. A failure ends the benchmark."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        command = [python, "-P", "-m", "cogsweeper", *map(str, arguments)]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output, stderr=errors).pid, 0)
        output.seek(0)
        errors.seek(0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed: {errors.read()}")
        return Run(output.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)
