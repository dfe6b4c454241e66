"""Help with what differs between operating systems. CI lets these marks skip, as another system runs the test."""

import sys

import pytest

NOT_ON_THIS_SYSTEM = "not on this system"


def _only_if(can_run, reason):
    return pytest.mark.skipif(not can_run, reason=f"{NOT_ON_THIS_SYSTEM}: {reason}")


def posix_only(reason):
    return _only_if(sys.platform != "win32", reason)


def linux_only(reason):
    return _only_if(sys.platform == "linux", reason)


def windows_only(reason):
    return _only_if(sys.platform == "win32", reason)


def set_home(monkeypatch, folder):
    monkeypatch.setenv("USERPROFILE" if sys.platform == "win32" else "HOME", str(folder))
