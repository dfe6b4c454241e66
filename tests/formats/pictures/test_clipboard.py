"""`--clipboard`, against a stand-in for xclip."""

import os

import pytest
from drawn_screens import ROWS, file_of, screen
from systems import linux_only

from cogsweeper.api.pictures import clipboard_bytes
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import read_data

pytestmark = linux_only("the stand-in is for X11")
XCLIP = """#!/bin/sh
case "$*" in *image/png*) form=png ;; *text/uri-list*) form=urls ;; *) form=txt ;; esac
cat "$0.$form" 2>/dev/null
"""


@pytest.fixture
def copied(tmp_path, monkeypatch):
    (tmp_path / "xclip").write_text(XCLIP)
    (tmp_path / "xclip").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return tmp_path


@pytest.mark.parametrize("cells", [b"1\t#\r\n#\t#\r\n", b"1\t#\t#", b"1#\n##\n"])
def test_a_spreadsheets_cells_come_before_its_picture_of_them(copied, cells):
    (copied / "xclip.txt").write_bytes(cells)
    (copied / "xclip.png").write_bytes(file_of(screen()[0]))
    assert clipboard_bytes() == cells


def test_a_copied_file_comes_before_its_name_and_its_icon(copied):
    board = copied / "my board #1 雷.txt"
    board.write_bytes(b"1#\n##\n")
    (copied / "xclip.urls").write_text(f"# a comment\r\n{board.as_uri()}\r\n")
    (copied / "xclip.txt").write_text(str(board))
    (copied / "xclip.png").write_bytes(file_of(screen()[0]))
    assert clipboard_bytes() == b"1#\n##\n"
    board.unlink()
    with pytest.raises(InputError, match=r"my board #1 雷\.txt: cannot be read"):
        clipboard_bytes()


def test_a_picture_comes_before_its_address(copied):
    for form in ("txt", "urls"):
        (copied / f"xclip.{form}").write_text("https://example.com/board.png\n")
    assert clipboard_bytes() == b"https://example.com/board.png\n"
    (copied / "xclip.png").write_bytes(file_of(screen()[0]))
    assert read_data(clipboard_bytes(), "the clipboard").content.lines() == ROWS


def test_an_empty_clipboard_and_no_desktop_each_get_a_message(copied, monkeypatch):
    with pytest.raises(InputError, match="neither a picture nor text"):
        clipboard_bytes()
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(InputError, match="needs a desktop"):
        clipboard_bytes()
