"""The reader of binary replays in plain Python, which the static site uses, held to the one in native code."""

from importlib.util import find_spec

import pytest
from drawn_replays import lost_evf
from spellings import REPLAYS, with_real_replays

from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import read_data
from cogsweeper.formats.replays import video

REAL = ["beginner.avf", "expert.avf", "lost.avf", "tall.avf", "expert.evf"]
REAL += ["beginner.rmv", "intermediate.rmv", "flags-first.rmv"]


def without_native_code(monkeypatch):
    monkeypatch.setattr(video, "find_spec", lambda name: None if name == "ms_toollib" else find_spec(name))


def replay_named(name):
    return lost_evf() if name == "drawn.evf" else (REPLAYS / name).read_bytes()


def in_evf_version(data, version):
    """An EVF replay as ms-toollib writes it in another version."""
    replay = pytest.importorskip("ms_toollib").EvfVideo("game.evf", data)
    replay.parse()
    replay.analyse()
    getattr(replay, f"generate_evf_v{version}_raw_data")()
    return bytes([version, *replay.raw_data[1:]])  # The library calls its version 2 version 0.


@pytest.mark.parametrize("name", ["drawn.evf", *(pytest.param(name, marks=with_real_replays) for name in REAL)])
def test_both_readers_give_the_same_game(name, monkeypatch):
    check_that_both_readers_agree(replay_named(name), name, monkeypatch)


@pytest.mark.parametrize("version", [0, 2, 4])
@pytest.mark.parametrize("name", ["drawn.evf", pytest.param("expert.evf", marks=with_real_replays)])
def test_both_readers_give_the_same_game_in_each_version_of_evf(name, version, monkeypatch):
    check_that_both_readers_agree(in_evf_version(replay_named(name), version), name, monkeypatch)


def check_that_both_readers_agree(data, name, monkeypatch):
    pytest.importorskip("ms_toollib")
    native = read_data(data, name).content
    without_native_code(monkeypatch)
    plain = read_data(data, name).content
    assert (plain.header, plain.moves) == (native.header, native.moves) and plain.moves
    assert plain.end.mouse.path == pytest.approx(native.end.mouse.path)
    plain.end.mouse.path = native.end.mouse.path
    assert plain.end == native.end


def test_a_file_that_is_cut_short_anywhere_is_refused(monkeypatch):
    without_native_code(monkeypatch)
    # The library would look for ever for the bracket that this AVF file lacks.
    files = [("a.avf", bytes([52, 0, 0, 0, 0, 3, *[1] * 60])), ("a.rmv", b"*rmv\0\1\0")]
    files += [("a.evf", lost_evf()[:length]) for length in range(21, len(lost_evf()))]
    for name, data in files:
        with pytest.raises(InputError, match="cut short"):
            read_data(data, name)


def test_a_format_that_needs_native_code_says_what_to_do(monkeypatch):
    without_native_code(monkeypatch)
    with pytest.raises(InputError, match="cogsweeper serve"):
        read_data(b"\x11M" + bytes(80), "a.mvf")
