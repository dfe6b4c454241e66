"""Compile the kernels where there is a C compiler. Without one, the same modules run as plain Python."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
}
# Fused multiply-adds round differently, and compiled kernels must give Python's answers.
GCC_AND_CLANG_FLAGS = ["-O2", "-ftree-vectorize", "-fno-wrapv", "-ffp-contract=off", "-g0", "-w"]
MSVC_FLAGS = ["/fp:precise"]
# Cython's run-time support, compiled once instead of into every kernel.
SUPPORT = "cogsweeper.kernels._support"


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        is_msvc = self.compiler.compiler_type == "msvc"
        if is_msvc and not self.compiler.initialized:
            self.compiler.initialize()  # It would otherwise be done by several threads at once.
        for extension in self.extensions:
            extension.extra_compile_args = MSVC_FLAGS if is_msvc else GCC_AND_CLANG_FLAGS
        super().build_extensions()

    def run(self) -> None:
        """All or nothing: a compiled kernel cannot use the classes of one that is not compiled."""
        try:
            super().run()
        except Exception as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []
            self.warn(f"the kernels were not compiled, and will run as plain Python: {error}")


def kernels() -> list[Extension]:
    if os.environ.get("COGSWEEPER_NO_COMPILE"):
        return []
    sources = [path.with_suffix(".py") for path in sorted(Path("cogsweeper/kernels").rglob("*.pxd"))]
    modules = [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sources]
    modules.append(Extension(SUPPORT, ["build/cython/_support.c"]))
    Path("build/cython").mkdir(parents=True, exist_ok=True)
    return cythonize(
        modules,
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SUPPORT,
        build_dir="build/cython",
        quiet=True,
    )


setup(
    packages=[*find_packages(include=["cogsweeper*"]), "cogsweeper.rules"],
    ext_modules=kernels(),
    cmdclass={"build_ext": BuildKernels},
)
