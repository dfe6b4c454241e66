"""Write the app as a folder of static files: `python site/build.py FOLDER`.

It needs Cogsweeper installed from this checkout, Node.js and npm. The packages that `package-lock.json` and
`requirements.txt` pin are fetched the first time, and kept in `site/node_modules`.
"""

import argparse
import hashlib
import json
import pickle
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from home_screen import home_screen_files

from cogsweeper.app import front_end
from cogsweeper.pages.rendering import environment
from cogsweeper.rulebook.source import trusted_yaml

SITE = Path(__file__).resolve().parent
ROOT = SITE.parent
PACKAGES = SITE / "node_modules"
KEPT = PACKAGES / ".cache" / "cogsweeper"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PYTHON = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32", "--platform", "manylinux2014_x86_64")
ON_DEMAND = {
    "numpy": ("numpy",),
    "networkx": ("networkx",),
    "python_sat": ("pysat", "pysolvers", "pycard", "pyformula"),
    "chardet": ("chardet",),
    "sweeping_view": ("sweeping_view",),
}
"""Wheels that are fetched only when one of these modules is first imported. The first answer needs none."""
NOT_IN_A_BROWSER = ("cogsweeper/cli/", "cogsweeper/server/", "cogsweeper/app/static/")
FOR_A_CONSOLE = ("_pyrepl/", "pdb.py", "doctest.py", "pydoc.py")
"""The parts of the standard library that only a person at a Python prompt needs."""
SERVICE_WORKER = "offline.js"
Files = dict[str, bytes]


class BuildError(Exception):
    pass


def run(program: str, *arguments: str | Path) -> None:
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"{program} is not on PATH; the site is built with Node.js and npm")
    if subprocess.run([found, *arguments], cwd=SITE, stdout=sys.stderr).returncode:
        raise BuildError(f"{program} {arguments[0]} failed, as it says above")


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:16]


def libraries() -> Path:
    """The folder of other people's Python, ready for the browser. It is made again when a pin or a step changes."""
    inputs = ("package-lock.json", "requirements.txt", "build.py", "bytecode.py")
    folder = KEPT / digest((SITE / name).read_bytes() for name in inputs)
    if folder.is_dir():
        return folder
    run("npm", "ci", "--ignore-scripts")
    with tempfile.TemporaryDirectory() as wheels:
        options = ("--quiet", "--no-deps", "--only-binary", ":all:", "--require-hashes", *PYTHON)
        run(sys.executable, "-m", "pip", "download", *options, "-r", "requirements.txt", "--dest", wheels)
        standard = unzipped(PACKAGES / "pyodide" / "python_stdlib.zip")
        standard = {path: content for path, content in standard.items() if not path.startswith(FOR_A_CONSOLE)}
        archives = {"python_stdlib": standard, "libraries": {}}
        for wheel in sorted(Path(wheels).glob("*.whl")):
            name = wheel.name.partition("-")[0].lower()
            needed = {path: content for path, content in unzipped(wheel).items() if is_needed(path)}
            archives.setdefault(name if name in ON_DEMAND else "libraries", {}).update(needed)
    partial = KEPT / "partial"
    partial.mkdir(parents=True)
    for name, files in compiled(archives).items():
        if name == "libraries":
            (partial / "libraries.bin").write_bytes(bundled(files))
        else:
            write_zip(partial / f"{name}.zip", files)
    return partial.rename(folder)


def is_needed(path: str) -> bool:
    """Whether a file of a wheel is used in the browser. PyYAML and MarkupSafe run there without their native code."""
    file = PurePosixPath(path)
    is_folder = path.endswith("/")
    is_native = file.suffix == ".so" and "emscripten" not in path
    is_for_compilers = file.suffix in (".pyi", ".pxd", ".h", ".c", ".a")
    is_unused_package = not {"tests", "f2py", "v1"}.isdisjoint(file.parts)
    is_script_or_data = file.parts[0].endswith(".data")
    return not (is_folder or is_native or is_for_compilers or is_unused_package or is_script_or_data)


def own_code() -> Files:
    """The package with its rule files parsed and its templates compiled, and the worker's Python."""
    files = {}
    for folder, place in ((ROOT / "cogsweeper", "cogsweeper"), (ROOT / "rules", "cogsweeper/rules")):
        for path in sorted(folder.rglob("*")):
            is_built = "__pycache__" in path.parts or path.suffix in (".so", ".pyd", ".c", ".pxd")
            name = f"{place}/{path.relative_to(folder).as_posix()}"
            if path.is_file() and not is_built and not name.startswith(NOT_IN_A_BROWSER):
                files[name] = path.read_bytes()
    for path in sorted((ROOT / "rules").rglob("*.yaml")):
        text = path.read_text(encoding="utf-8")
        # in_browser.py looks for it by the same name.
        files[f"parsed_yaml/{zlib.crc32(text.encode())}-{len(text)}.pickle"] = pickle.dumps(trusted_yaml(text), 4)
    with tempfile.TemporaryDirectory() as modules:
        environment("cogsweeper.app").compile_templates(modules, zip=None, ignore_errors=False)
        files |= {f"templates/{path.name}": path.read_bytes() for path in sorted(Path(modules).iterdir())}
    return files | {"in_browser.py": (SITE / "in_browser.py").read_bytes()}


def compiled(archives: dict[str, Files]) -> dict[str, Files]:
    """The same archives, with their Python turned into bytecode by Pyodide."""
    with tempfile.TemporaryDirectory() as folder:
        for name, files in archives.items():
            write_zip(Path(folder, f"{name}.zip"), files)
        run("node", "compile.mjs", folder)
        return {name: unzipped(Path(folder, f"{name}.zip")) for name in archives}


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path: Path, files: Files) -> None:
    """With no dates, so that the same sources give the same site, and a visitor's copy stays good."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def bundled(files: Files) -> bytes:
    """Files as `static/bundle.js` takes them: a line of JSON with each path and length, then their bytes, deflated."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return zlib.compress(b"".join([f"{index}\n".encode(), *files.values()]), 9)


def site_files() -> Files:
    """Every file of the site, by its path. The service worker comes last, since it lists the others."""
    files = {f"engine/{path.name}": path.read_bytes() for path in sorted(libraries().iterdir())}
    files |= {f"engine/{name}": (PACKAGES / "pyodide" / name).read_bytes() for name in PYODIDE_FILES}
    files["engine/cogsweeper.bin"] = bundled(compiled({"own": own_code()})["own"])
    # Hosts agree on the type of a .js file, and a browser runs a module of no other.
    for name in ("pyodide", "pyodide.asm"):
        files[f"engine/{name}.js"] = files.pop(f"engine/{name}.mjs")
    at_start = ("pyodide.asm.wasm", "python_stdlib.zip", "libraries.bin", "cogsweeper.bin")
    contents = {
        "bytesAtStart": sum(len(files[f"engine/{name}"]) for name in at_start),
        "onDemand": {module: f"{wheel}.zip" for wheel, modules in ON_DEMAND.items() for module in modules},
    }
    files["engine/contents.js"] = f"export default {json.dumps(contents)};\n".encode()

    files |= front_end.app_files("workers", front_end.POLICY)
    files |= {f"static/{path.name}": path.read_bytes() for path in sorted((SITE / "static").iterdir())}
    files |= home_screen_files()
    files["licences.txt"] = (SITE / "licences.txt").read_bytes()
    release = json.dumps({"version": digest(files.values()), "files": list(files)})
    files[SERVICE_WORKER] = f"const RELEASE = {release};\n".encode() + (SITE / SERVICE_WORKER).read_bytes()
    return files


def write(folder: Path) -> int:
    """Write the site into a folder that is new, empty or an earlier build, and return its size in bytes."""
    is_earlier_build = (folder / SERVICE_WORKER).is_file() and any(folder.glob("engine/cogsweeper.*"))
    is_empty = folder.is_dir() and all(map(is_hidden, folder.iterdir()))
    if folder.exists() and not is_earlier_build and not is_empty:
        raise BuildError(f"{folder} holds something other than this site; name a new or an empty folder")
    files = site_files()
    for outdated in ("libraries.zip", "cogsweeper.zip"):  # The first release's build had these.
        (folder / "engine" / outdated).unlink(missing_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sum(map(len, files.values()))


def is_hidden(path: Path) -> bool:
    return path.name.startswith(".")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or one that holds an earlier build")
    folder = parser.parse_args().folder
    try:
        size = write(folder)
    except (BuildError, OSError) as error:
        print(f"site/build.py: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {size / 1e6:.1f} MB. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
