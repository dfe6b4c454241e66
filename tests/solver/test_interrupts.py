"""Ctrl-C inside the SAT library."""

import subprocess
import sys

import pytest

PROGRAM = """
import os, signal, subprocess, sys, time
from pysat import solvers
from pysat.examples.genhard import PHP
from cogsweeper.sat import interruptible

def solve():
    with interruptible():
        getattr(solvers, sys.argv[1])(bootstrap_with=PHP(20).clauses).solve_limited()

signal.signal(signal.SIGINT, signal.default_int_handler)
for work in (solve, lambda: time.sleep(20)):
    subprocess.Popen(["sh", "-c", f"sleep 0.5; kill -INT {os.getpid()}"])
    try:
        work()
    except KeyboardInterrupt:
        print("interrupted")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("solver", ["Gluecard4", "Cadical153"])
def test_ctrl_c_is_a_keyboard_interrupt_and_works_again_afterwards(solver):
    done = subprocess.run([sys.executable, "-c", PROGRAM, solver], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["interrupted"] * 2, "")
