"""Replaces the source in each archive of /archives with bytecode, so that no visitor waits for it to be compiled."""

import marshal
import warnings
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

# With no source beside it, the twelve bytes that would date a file are never read.
HEADER = MAGIC_NUMBER + bytes(12)
# Docstrings are a large part of these, and nothing reads them but Pyodide, which reads its own.
WITHOUT_DOCSTRINGS = ("python_stdlib.zip", "libraries.zip", "networkx.zip")

warnings.simplefilter("ignore", SyntaxWarning)
for path in Path("/archives").glob("*.zip"):
    with ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            if name.endswith(".py"):
                is_stripped = path.name in WITHOUT_DOCSTRINGS and "pyodide" not in name
                code = compile(content, name, "exec", dont_inherit=True, optimize=2 if is_stripped else 0)
                archive.writestr(f"{name}c", HEADER + marshal.dumps(code))
            else:
                archive.writestr(name, content)
