"""Ctrl-C inside the SAT library."""

import subprocess
import sys

import pytest

# The solver holds the interpreter's lock, so the signal has to come from outside Python.
PROGRAM = """
import ctypes, os, signal, subprocess, sys, time
from pysat import solvers
from pysat.examples.genhard import PHP
from cogsweeper.sat import interruptible

def press_ctrl_c_soon():
    if sys.platform != "win32":
        subprocess.Popen(["sh", "-c", f"sleep 0.3; kill -INT {os.getpid()}"])
        return
    # As a console does, a timer calls the handler on another thread.
    timer, number = ctypes.c_void_p(), ctypes.c_void_p(signal.SIGINT)
    send = getattr(ctypes.cdll.ucrtbase, "raise")
    assert ctypes.windll.kernel32.CreateTimerQueueTimer(ctypes.byref(timer), None, send, number, 300, 0, 0)

solver = getattr(solvers, sys.argv[1])(bootstrap_with=PHP(20).clauses)

def solve():
    for _ in range(1_000):
        solver.conf_budget(20_000)
        with interruptible():
            solver.solve_limited()

signal.signal(signal.SIGINT, signal.default_int_handler)
for work in (solve, lambda: time.sleep(20)):
    press_ctrl_c_soon()
    try:
        work()
    except KeyboardInterrupt:
        print("interrupted")
"""


@pytest.mark.parametrize("solver", ["Gluecard4", "Cadical153"])
def test_ctrl_c_is_a_keyboard_interrupt_and_works_again_afterwards(solver):
    done = subprocess.run([sys.executable, "-c", PROGRAM, solver], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["interrupted"] * 2, "")
