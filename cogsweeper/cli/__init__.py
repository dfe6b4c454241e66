"""The `cogsweeper` command."""

import os
import sys

# `python -m cogsweeper` puts the current folder first on the import path, where a stray `pickle.py` would be run in
# place of Python's own. It is taken off before the commands import anything, unless Cogsweeper is run from it.
_program = getattr(sys.modules.get("__main__"), "__spec__", None)
_own_folder = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_is_run_as_module = _program is not None and _program.name == "cogsweeper.__main__"
if _is_run_as_module and sys.path[0] == os.getcwd() and os.getcwd() != _own_folder:
    del sys.path[0]
