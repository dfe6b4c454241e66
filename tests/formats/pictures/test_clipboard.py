"""`--clipboard`, against a stand-in for xclip."""

import os
import sys

import pytest
from drawn_screens import ROWS, file_of, screen

from cogsweeper.api.pictures import clipboard_bytes
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import read_data

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is for X11")
XCLIP = """#!/bin/sh
case "$*" in *image/png*) cat "$0.png" 2>/dev/null ;; *) cat "$0.txt" 2>/dev/null ;; esac
"""


@pytest.fixture
def copied(tmp_path, monkeypatch):
    (tmp_path / "xclip").write_text(XCLIP)
    (tmp_path / "xclip").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return tmp_path


def test_a_picture_comes_before_text(copied):
    (copied / "xclip.txt").write_text("1#\n##\n")
    assert clipboard_bytes() == b"1#\n##\n"
    (copied / "xclip.png").write_bytes(file_of(screen()[0]))
    assert read_data(clipboard_bytes(), "the clipboard").content.lines() == ROWS


def test_an_empty_clipboard_and_no_desktop_each_get_a_message(copied, monkeypatch):
    with pytest.raises(InputError, match="neither a picture nor text"):
        clipboard_bytes()
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(InputError, match="needs a desktop"):
        clipboard_bytes()
