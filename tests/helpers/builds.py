"""Running one script on the kernels as they are installed, and on the same kernels as plain Python."""

import shutil
import subprocess
import sys
from pathlib import Path

import cogsweeper

_SAYS_ITS_BUILD = "from cogsweeper.kernels.build import are_compiled; print(are_compiled())\n"


def output_of_both_builds(script, folder):
    """What the script prints with plain kernels, and with the installed ones. `folder` must be empty."""
    package = Path(cogsweeper.__file__).parent
    shutil.copytree(package, folder / "plain" / "cogsweeper", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    is_compiled, plain = _run(script, folder / "plain")
    assert is_compiled == "False"
    _, installed = _run(script, folder)
    return plain, installed


def _run(script, folder):
    """The first line of the output, which tells the build, and the rest. A package in `folder` hides any other."""
    command = [sys.executable, "-c", _SAYS_ITS_BUILD + script]
    finished = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.split("\n", 1)
