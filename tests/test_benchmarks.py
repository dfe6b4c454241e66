"""Each benchmark still runs. Only that is tested: speed is for the benchmarks to show."""

import subprocess
import sys

import pytest
from support import ROOT
from systems import linux_only

SCRIPTS = [
    path for path in sorted((ROOT / "benchmarks").glob("*.py")) if "__main__" in path.read_text(encoding="utf-8")
]


def as_parameter(script):
    marks = [pytest.mark.browser] if "playwright" in script.read_text(encoding="utf-8") else []
    return pytest.param(script, id=script.stem, marks=marks)


@linux_only("the benchmarks read time and memory as Linux reports them")
@pytest.mark.parametrize("script", [as_parameter(script) for script in SCRIPTS])
def test_a_benchmark_runs_at_a_tiny_size(script):
    result = subprocess.run([sys.executable, script, "--tiny"], cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stderr
    assert result.stdout.strip()


def test_every_kernel_is_compiled():
    sources = sorted((ROOT / "cogsweeper" / "kernels").rglob("*.pxd"))
    assert sources
    names = [".".join(source.relative_to(ROOT).with_suffix("").parts) for source in sources]
    plain = [name for name in names if pytest.importorskip(name).__file__.endswith(".py")]
    if plain == names:
        pytest.skip("the kernels are not compiled")
    assert plain == []
